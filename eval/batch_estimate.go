package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// estimated is [compiler.estimated] for a comparison of several columns, such as
// price * qty > total. It computes each step of the arithmetic for all the rows at once.
func (c *batchCompiler) estimated(n plan.Node, full testMaker) testMaker {
	subject, operand, holds, ok := estimable(n, false)
	source := c.compilers[n.Info().Source]
	if !ok || source.estimator(subject) == nil || source.estimator(operand) == nil {
		return full
	}
	newLeft, newRight := c.estimator(subject), c.estimator(operand)
	return func(w *batchWorker) batchTest {
		left, right, exactly := newLeft(w), newRight(w), full(w)
		a, b := new(vector[value.Estimate]), new(vector[value.Estimate])
		return func(rows uint64) Answers {
			left(rows, a)
			right(rows, b)
			below, same, above := compareAll(rows, a, b)
			var answers Answers
			if rest := rows &^ (below | same | above); rest != 0 {
				answers = exactly(rest)
			}
			yes := below&-uint64(holds.ifBelow) | same&-uint64(holds.ifSame) | above&-uint64(holds.ifAbove)
			return Answers{
				True: answers.True | yes, False: answers.False | (below|same|above)&^yes, Unknown: answers.Unknown,
			}
		}
	}
}

// compareAll returns the rows in which a is surely below b, the same, and above.
func compareAll(rows uint64, a, b *vector[value.Estimate]) (below, same, above uint64) {
	var apart uint64
	for row := len(a) - 1; row >= 0; row-- {
		isBelow, _, isApart := a[row].Apart(b[row])
		below, apart = 2*below+uint64(truth(isBelow)), 2*apart+uint64(truth(isApart))
	}
	apart &= rows
	for row, near := 0, rows&^apart; near != 0; row, near = row+1, near>>1 {
		if near&1 != 0 && a[row].Same(b[row]) {
			same |= 1 << row
		}
	}
	return apart & below, same, apart &^ below
}

// estimator compiles a node that [compiler.estimator] takes.
func (c *batchCompiler) estimator(n plan.Node) kernelMaker[value.Estimate] {
	arithmetic, ok := n.(*plan.Arithmetic)
	switch {
	case len(columnsOf(n)) <= 1:
		return perRow(c, n, value.Value{}.Estimate(), c.compilers[n.Info().Source].estimator(n), c.plainNumbers(n))
	case ok && len(arithmetic.Args) == 2:
		return c.arithmetic(arithmetic)
	case ok:
		return mapped(value.Estimate.Negate, c.estimator(arithmetic.Args[0]))
	}
	function := n.(*plan.Call)
	return mapped(function.Func.Estimate, c.estimator(function.Args[0]))
}

// plainNumbers returns the loop that reads the plain numbers of a column, or nil if n is no such column.
func (c *batchCompiler) plainNumbers(n plan.Node) cellLoop[value.Estimate] {
	field, ok := n.(*plan.Field)
	if !ok || len(c.binding.columns[field.Column].Nulls) > 0 {
		return nil
	}
	point := decimalMarkOf(&c.binding.columns[field.Column])
	return func(b *Batch, out *vector[value.Estimate]) uint64 {
		return value.EstimateCells(out[:b.Count], b.Text, b.Edges[b.Places[field.Column]:], b.Stride, point)
	}
}

func mapped(
	apply func(value.Estimate) value.Estimate, operand kernelMaker[value.Estimate],
) kernelMaker[value.Estimate] {
	return func(w *batchWorker) kernel[value.Estimate] {
		estimate := operand(w)
		return func(rows uint64, out *vector[value.Estimate]) {
			estimate(rows, out)
			for row := range out {
				out[row] = apply(out[row])
			}
		}
	}
}

func (c *batchCompiler) arithmetic(n *plan.Arithmetic) kernelMaker[value.Estimate] {
	newLeft, newRight := c.estimator(n.Args[0]), c.estimator(n.Args[1])
	return func(w *batchWorker) kernel[value.Estimate] {
		left, right, b := newLeft(w), newRight(w), new(vector[value.Estimate])
		return func(rows uint64, a *vector[value.Estimate]) {
			left(rows, a)
			right(rows, b)
			estimateAll(n.Op, a, b)
		}
	}
}

// estimateAll leaves its results in a.
func estimateAll(op lang.Op, a, b *vector[value.Estimate]) {
	for row := range a {
		switch op {
		case lang.OpAdd:
			a[row] = a[row].Add(b[row])
		case lang.OpSubtract:
			a[row] = a[row].Add(b[row].Negate())
		case lang.OpMultiply:
			a[row] = a[row].Multiply(b[row])
		case lang.OpDivide:
			a[row] = a[row].Divide(b[row])
		default:
			panic(plan.Unknown(op))
		}
	}
}
