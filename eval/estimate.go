package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// An estimator computes a number in float64, with a bound on its error.
type estimator func(row rowRef, s *scratch) value.Estimate

// estimated first tries a comparison on estimates of its sides, if both have one.
// It leaves to the full comparison only what they are too close to decide.
func (c *compiler) estimated(n plan.Node, negated bool, full test) test {
	subject, operand, holds, ok := estimable(n, negated)
	if !ok {
		return full
	}
	left, right := c.estimator(subject), c.estimator(operand)
	if left == nil || right == nil {
		return full
	}
	return func(row rowRef, s *scratch) value.Answer {
		a, b := left(row, s), right(row, s)
		if below, above, apart := a.Apart(b); apart {
			return value.Answer{Truth: holds.ofApart(below, above)}
		}
		if a.Same(b) {
			return value.Answer{Truth: holds.ifSame}
		}
		return full(row, s)
	}
}

// outcomes are the answers of a comparison for each order of its sides.
type outcomes struct{ ifBelow, ifSame, ifAbove lang.Truth }

func (h outcomes) ofApart(below, above bool) lang.Truth {
	return truth(below)&h.ifBelow | truth(above)&h.ifAbove
}

// estimable returns the sides of a comparison whose answer follows from their order as numbers.
func estimable(n plan.Node, negated bool) (subject, operand plan.Node, holds outcomes, ok bool) {
	compare, ok := n.(*plan.Compare)
	if !ok || len(compare.Bounds) > 1 || compare.Bounds[0].Op == lang.OpIsDistinct {
		return nil, nil, holds, false
	}
	op, operand, flip := compare.Bounds[0].Op, compare.Bounds[0].Operand, truth(negated)
	// Two fields that hold '07' and '7' are in order as numbers, but are equal only as texts.
	ok = op != lang.OpEqual || !plan.IsPath(compare.Subject) || !plan.IsPath(operand)
	byOrder := outcomes{truth(op.Holds(-1)) ^ flip, truth(op.Holds(0)) ^ flip, truth(op.Holds(1)) ^ flip}
	return compare.Subject, operand, byOrder, ok
}

// estimator returns nil unless n is made of paths, numbers and arithmetic.
func (c *compiler) estimator(n plan.Node) estimator {
	if plan.IsPath(n) {
		if field, ok := c.accessor(n); ok && field.estimate != nil {
			return field.estimate
		}
		return estimateValue(c.operand(n))
	}
	switch n := n.(type) {
	case *plan.Const:
		if n.Value.Kind() == lang.Number {
			estimate := value.EstimateConstant(n.Value)
			return func(rowRef, *scratch) value.Estimate { return estimate }
		}
	case *plan.Arithmetic:
		if len(n.Args) == 2 {
			return estimateArithmetic(n.Op, c.estimator(n.Args[0]), c.estimator(n.Args[1]))
		}
		return estimateUnary(value.Estimate.Negate, c.estimator(n.Args[0]))
	case *plan.Call:
		if n.Func.Estimate != nil {
			return estimateUnary(n.Func.Estimate, c.estimator(n.Args[0]))
		}
	}
	return nil
}

func estimateValue(get getter) estimator {
	return func(row rowRef, s *scratch) value.Estimate { return get(row, s).Estimate() }
}

func estimateUnary(apply func(value.Estimate) value.Estimate, a estimator) estimator {
	if a == nil {
		return nil
	}
	return func(row rowRef, s *scratch) value.Estimate { return apply(a(row, s)) }
}

//go:noinline
func estimateArithmetic(op lang.Op, a, b estimator) estimator {
	switch {
	case a == nil || b == nil:
	case op == lang.OpAdd:
		return func(row rowRef, s *scratch) value.Estimate { return a(row, s).Add(b(row, s)) }
	case op == lang.OpSubtract:
		return func(row rowRef, s *scratch) value.Estimate { return a(row, s).Add(b(row, s).Negate()) }
	case op == lang.OpMultiply:
		return func(row rowRef, s *scratch) value.Estimate { return a(row, s).Multiply(b(row, s)) }
	case op == lang.OpDivide:
		return func(row rowRef, s *scratch) value.Estimate { return a(row, s).Divide(b(row, s)) }
	}
	return nil
}
