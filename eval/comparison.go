package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func isComparison(n plan.Node) bool {
	switch n.(type) {
	case *plan.Compare, *plan.In, *plan.Match:
		return true
	}
	return false
}

// comparison compiles a node for which isComparison holds, or its negation,
// with a fast path in front where there is one.
func (c *compiler) comparison(n plan.Node, negated bool) test {
	_, isIn := n.(*plan.In)
	if b, _ := c.binding.(slotBinding); b.runsRarely && !isIn {
		return c.fullComparison(n, negated)
	}
	path, fast := c.fastCompare(n, negated)
	if fast == nil {
		return c.estimated(n, negated, c.fullComparison(n, negated))
	}
	// What the fast path leaves is rare, so only that pays for a scratch.
	needed := c.needsScratch
	c.needsScratch = false
	fast.full = c.fullComparison(n, negated)
	if c.needsScratch && !c.metered {
		fast.full = withOwnScratch(&c.Settings, fast.full)
	}
	c.needsScratch = needed
	return c.specialize(path, fast)
}

func (c *compiler) fullComparison(n plan.Node, negated bool) test {
	switch n := n.(type) {
	case *plan.Compare:
		return negatedIf(negated, c.compare(n))
	case *plan.In:
		return negatedIf(negated, c.in(n))
	case *plan.Match:
		return negatedIf(negated, c.match(n))
	}
	panic(plan.Unknown(n))
}

// bound is a compiled [plan.Bound].
type bound struct {
	op      lang.Op
	operand getter
	rules   value.Comparison
	at      *site
	metered bool
}

func (c *compiler) bound(whole, subject plan.Node, op lang.Op, operand plan.Node) bound {
	return bound{op, c.operand(operand), plan.Comparison(subject, operand), c.site(whole, subject, operand), c.metered}
}

func (b *bound) answer(s *scratch, subject, operand value.Value) value.Answer {
	if b.metered && !b.op.IsOrdering() && value.AreWholes(subject, operand) {
		return b.paidAnswer(s, subject, operand)
	}
	switch b.op {
	case lang.OpEqual:
		return b.at.answer(s, b.rules.Equal(subject, operand))
	case lang.OpLess, lang.OpLessOrEqual, lang.OpGreater, lang.OpGreaterOrEqual:
		return b.at.answer(s, b.rules.Answer(b.op, subject, operand))
	case lang.OpIsDistinct:
		a := b.at.answer(s, b.rules.Distinct(subject, operand))
		if a.Truth == lang.Unknown { // An invalid side has become null, which differs from a value.
			return value.AnswerOf(true)
		}
		return a
	}
	panic(plan.Unknown(b.op))
}

// paidAnswer compares two lists or objects, and pays for their parts.
func (b *bound) paidAnswer(s *scratch, subject, operand value.Value) value.Answer {
	equal, steps := b.rules.EqualWholes(subject, operand)
	if !s.Spend(steps) {
		equal = s.OutOfWork().Truth()
	}
	equal = b.at.answer(s, equal)
	if b.op == lang.OpIsDistinct && equal.Truth == lang.Unknown {
		return value.AnswerOf(true)
	}
	if b.op == lang.OpIsDistinct {
		return equal.Not()
	}
	return equal
}

func (c *compiler) compare(n *plan.Compare) test {
	subject, bounds := c.operand(n.Subject), make([]bound, len(n.Bounds))
	for i, b := range n.Bounds {
		bounds[i] = c.bound(n, n.Subject, b.Op, b.Operand)
	}
	var test *value.Test
	if b, _ := c.binding.(slotBinding); !b.runsRarely && !plan.IsPath(n.Subject) { // A path has been tried already.
		_, test = plan.TestOf(n)
	}
	return func(row rowRef, s *scratch) value.Answer {
		v := subject(row, s)
		if test != nil {
			if t := test.Of(v); t != undecided {
				return value.Answer{Truth: t}
			}
		}
		answer := bounds[0].answer(s, v, bounds[0].operand(row, s))
		for i := 1; i < len(bounds) && answer.Truth != lang.False; i++ {
			answer = answer.And(bounds[i].answer(s, v, bounds[i].operand(row, s)))
		}
		return answer
	}
}

func (c *compiler) is(n *plan.Is) test {
	switch n.Op {
	case lang.OpIsTrue, lang.OpIsFalse:
		operand, want := c.test(n.X), truth(n.Op == lang.OpIsTrue)
		return func(row rowRef, s *scratch) value.Answer {
			a := operand(row, s)
			if a.Truth == lang.Invalid {
				return a
			}
			return value.AnswerOf(a.Truth == want)
		}
	case lang.OpIsNull:
		operand, at := c.operand(n.X), c.site(n, n.X)
		return func(row rowRef, s *scratch) value.Answer {
			v := at.value(s, operand(row, s))
			if v.Kind() == lang.InvalidKind {
				return v.Invalid().AsAnswer()
			}
			return value.AnswerOf(v.CountsAsNull())
		}
	case lang.OpIsBlank, lang.OpIsNullOrBlank:
		operand, at, orNull := c.operand(n.X), c.site(n, n.X), n.Op == lang.OpIsNullOrBlank
		return func(row rowRef, s *scratch) value.Answer {
			a := at.answer(s, operand(row, s).IsBlank())
			if a.Truth == lang.Unknown && orNull {
				return value.AnswerOf(true)
			}
			return a
		}
	}
	panic(plan.Unknown(n.Op))
}
