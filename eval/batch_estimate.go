package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// estimated is [compiler.estimated] for a comparison of several columns, such as
// price * qty > total. It computes each step of the arithmetic for all the rows at once.
func (c *batchCompiler) estimated(n plan.Node, full testMaker) testMaker {
	subject, operand, holds, ok := estimable(n, false)
	var newLeft, newRight kernelMaker[value.Estimate]
	switch {
	case ok && isTimeBetween(subject, operand):
		times := subject.(*plan.Arithmetic).Args
		newLeft = combined(lang.OpSubtract, c.seconds(times[0]), c.seconds(times[1]))
		length := operand.(*plan.Const).Value.EstimateSeconds()
		constant := func(rowRef, *scratch) value.Estimate { return length }
		newRight = perRow(c, operand, length, constant, cellLoop[value.Estimate]{})
	case ok && c.hasEstimator(subject) && c.hasEstimator(operand):
		newLeft, newRight = c.estimator(subject), c.estimator(operand)
	default:
		return full
	}
	return func(w *batchWorker) batchTest { return compareEstimates(newLeft(w), newRight(w), holds, full(w)) }
}

// TestByEstimates speeds up the test of a part for [TestByParts], if the part compares arithmetic on numbers.
// It asks column how to estimate each operand. If that gives nil for one, it returns exactly as it is.
func TestByEstimates(
	n plan.Node, column func(plan.Node) func(rows uint64, out *[BatchRows]value.Estimate),
	exactly func(rows uint64) Answers,
) func(rows uint64) Answers {
	subject, operand, holds, ok := estimable(n, false)
	if !ok {
		return exactly
	}
	var compile func(n plan.Node) kernelMaker[value.Estimate]
	compile = func(n plan.Node) kernelMaker[value.Estimate] {
		if isEstimatedStep(n) {
			return estimateStep(n, compile)
		}
		fill := column(n)
		if constant, isConstant := n.(*plan.Const); isConstant && constant.Value.Kind() == lang.Number {
			fill = repeated(value.EstimateConstant(constant.Value))
		}
		ok = ok && fill != nil
		return func(*batchWorker) kernel[value.Estimate] { return fill }
	}
	newLeft, newRight := compile(subject), compile(operand)
	if !ok {
		return exactly
	}
	return compareEstimates(newLeft(nil), newRight(nil), holds, exactly)
}

// compareEstimates leaves to exactly only the rows whose estimates are too close, or missing.
func compareEstimates(left, right kernel[value.Estimate], holds outcomes, exactly batchTest) batchTest {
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

// compareAll returns the rows in which a is surely below b, the same, and above.
func compareAll(rows uint64, a, b *vector[value.Estimate]) (below, same, above uint64) {
	var apart uint64
	for ; rows != 0; rows &= rows - 1 {
		row := firstRow(rows)
		isBelow, _, isApart := a[row].Apart(b[row])
		below, apart = below|uint64(truth(isBelow))<<row, apart|uint64(truth(isApart))<<row
		if !isApart && a[row].Same(b[row]) {
			same |= 1 << row
		}
	}
	return apart & below, same, apart &^ below
}

// isTimeBetween reports whether a comparison is like end - start > 30m, with at most one column in each time.
func isTimeBetween(subject, operand plan.Node) bool {
	difference, isArithmetic := subject.(*plan.Arithmetic)
	length, isConstant := operand.(*plan.Const)
	return isArithmetic && isConstant && difference.Op == lang.OpSubtract && length.Value.Kind() == lang.Duration &&
		len(columnsOf(difference.Args[0])) <= 1 && len(columnsOf(difference.Args[1])) <= 1
}

// seconds compiles an operand of arithmetic that should be a time.
func (c *batchCompiler) seconds(n plan.Node) kernelMaker[value.Estimate] {
	source := c.compilers[n.Info().Source]
	get := source.operand(n)
	return perRow(c, n, value.Value{}.Estimate(), func(row rowRef, s *scratch) value.Estimate {
		return secondsOfTime(get(row, s).AsQuantity(source.Zone))
	}, c.plainTimes(n))
}

func secondsOfTime(v value.Value) value.Estimate {
	if v.Kind() != lang.Time {
		v = value.Value{}
	}
	return v.EstimateSeconds()
}

// hasEstimator reports whether n is made of paths, numbers and arithmetic. An operand of the arithmetic may also be
// anything else that reads one column, such as coalesce(discount, 0), which is computed once for each distinct cell.
func (c *batchCompiler) hasEstimator(n plan.Node) bool {
	if len(columnsOf(n)) <= 1 {
		return c.compilers[n.Info().Source].estimator(n) != nil
	}
	return isEstimatedStep(n) && !slices.ContainsFunc(plan.Children(n), func(operand plan.Node) bool {
		return len(columnsOf(operand)) > 1 && !c.hasEstimator(operand)
	})
}

// isEstimatedStep reports whether the estimate of n follows from those of its operands.
func isEstimatedStep(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Arithmetic:
		return n.Op != lang.OpRemainder
	case *plan.Call:
		return n.Func.Estimate != nil
	}
	return false
}

// estimator compiles a node that has one, or an operand inside it.
func (c *batchCompiler) estimator(n plan.Node) kernelMaker[value.Estimate] {
	source, columns := c.compilers[n.Info().Source], len(columnsOf(n))
	// Arithmetic on one column is taken apart too, so that the column's numbers can be read in a loop.
	if columns > 1 || columns == 1 && isEstimatedStep(n) && source.estimator(n) != nil {
		return estimateStep(n, c.estimator)
	}
	estimate := source.estimator(n)
	if estimate == nil {
		estimate = estimateValue(source.operand(n))
	}
	return perRow(c, n, value.Value{}.Estimate(), estimate, c.plainNumbers(n))
}

// estimateStep compiles a node for which [isEstimatedStep] holds.
func estimateStep(n plan.Node, operand func(plan.Node) kernelMaker[value.Estimate]) kernelMaker[value.Estimate] {
	arithmetic, ok := n.(*plan.Arithmetic)
	switch {
	case ok && len(arithmetic.Args) == 2:
		return combined(arithmetic.Op, operand(arithmetic.Args[0]), operand(arithmetic.Args[1]))
	case ok:
		return mapped(value.Estimate.Negate, operand(arithmetic.Args[0]))
	}
	function := n.(*plan.Call)
	return mapped(function.Func.Estimate, operand(function.Args[0]))
}

func mapped(
	apply func(value.Estimate) value.Estimate, operand kernelMaker[value.Estimate],
) kernelMaker[value.Estimate] {
	return func(w *batchWorker) kernel[value.Estimate] {
		estimate := operand(w)
		return func(rows uint64, out *vector[value.Estimate]) {
			estimate(rows, out)
			for ; rows != 0; rows &= rows - 1 {
				row := firstRow(rows)
				out[row] = apply(out[row])
			}
		}
	}
}

func combined(op lang.Op, newLeft, newRight kernelMaker[value.Estimate]) kernelMaker[value.Estimate] {
	return func(w *batchWorker) kernel[value.Estimate] {
		left, right, b := newLeft(w), newRight(w), new(vector[value.Estimate])
		return func(rows uint64, a *vector[value.Estimate]) {
			left(rows, a)
			right(rows, b)
			estimateAll(op, rows, a, b)
		}
	}
}

// estimateAll leaves its results in a. It must pass over the other rows, whose
// stale numbers would shrink at each batch until the processor is slow with them.
func estimateAll(op lang.Op, rows uint64, a, b *vector[value.Estimate]) {
	for ; rows != 0; rows &= rows - 1 {
		switch row := firstRow(rows); op {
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
