package sqlgen

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// answers says how faithful a condition must be. WHERE drops false and unknown
// alike, and SQL that need not tell them apart is often much shorter.
type answers bool

const (
	onlyTruth  answers = false
	allAnswers answers = true
)

// condition writes a node that gives an answer.
func (w *writer) condition(n plan.Node, need answers) fragment {
	defer w.pointAt(n)()
	if w.constant[n] || !w.spend(nodeCost) {
		return w.truthOf(w.term(n))
	}
	if not, ok := n.(*plan.Not); ok && not.Inline {
		return w.test(not.X, true, allAnswers)
	}
	return w.test(n, false, need)
}

// test writes n or its negation, for which SQL has <>, IS NOT NULL and so on.
func (w *writer) test(n plan.Node, negated bool, need answers) fragment {
	if !negated && need == onlyTruth {
		switch contains, looped, ok := w.containment(n); {
		case ok && looped:
			return contains
		case ok: // A path may have an index of its own instead.
			return w.and(contains, w.plainTest(n, false, need))
		}
	}
	return w.plainTest(n, negated, need)
}

func (w *writer) plainTest(n plan.Node, negated bool, need answers) fragment {
	var c fragment
	switch n := n.(type) {
	case *plan.Compare:
		return w.comparison(n, negated, need)
	case *plan.Is:
		return w.is(n, negated)
	case *plan.Logic:
		c = w.logic(n, need)
	case *plan.Not:
		c = w.not(w.condition(n.X, allAnswers))
	case *plan.In:
		c = w.in(n, need)
	case *plan.Search:
		sought := w.term(n.Subject)
		c = w.search(w.listOf(n.List), sought, need)
	case *plan.Match:
		c = w.match(n, need)
	case *plan.Loop:
		c = w.quantifier(n)
	case *plan.Truth:
		c = w.truthOf(w.term(n.X))
	default:
		panic(plan.Unknown(n))
	}
	return w.notIf(negated, c)
}

func (w *writer) truthOf(t term) fragment {
	if t.constant {
		return w.answer(t.value.Truth())
	}
	if t.test != nil {
		return *t.test
	}
	return w.asCondition(w.as(t, lang.Boolean))
}

// answer writes what is the same in every row.
func (w *writer) answer(a value.Answer) fragment {
	if a.Truth > lang.True {
		return w.unknown()
	}
	return w.truth(a.Truth == lang.True)
}

func (w *writer) logic(n *plan.Logic, need answers) fragment {
	parts := make([]fragment, len(n.Parts))
	for i, part := range n.Parts {
		w.muted = false
		parts[i] = w.condition(part, need)
	}
	return w.junction(n.Op, parts)
}

func (w *writer) comparison(n *plan.Compare, negated bool, need answers) fragment {
	subject, op, operand := w.term(n.Subject), n.Bounds[0].Op, w.term(n.Bounds[0].Operand)
	switch {
	case len(n.Bounds) == 2:
		return w.notIf(negated, w.between(subject, operand, w.term(n.Bounds[1].Operand)))
	case op == lang.OpEqual:
		return w.equal(subject, operand, negated, need)
	case op == lang.OpIsDistinct:
		return w.distinct(subject, operand, !negated)
	case op.IsOrdering():
		return w.notIf(negated, w.ordered(op, subject, operand))
	}
	panic(plan.Unknown(op))
}

func (w *writer) is(n *plan.Is, negated bool) fragment {
	switch n.Op {
	case lang.OpIsTrue:
		return w.isTrue(w.condition(n.X, onlyTruth), !negated)
	case lang.OpIsFalse:
		return w.isTrue(w.not(w.condition(n.X, allAnswers)), !negated)
	case lang.OpIsNull:
		return w.isNull(w.term(n.X), !negated)
	case lang.OpIsBlank:
		return w.notIf(negated, w.isBlank(w.term(n.X)))
	case lang.OpIsNullOrBlank:
		t := w.term(n.X)
		if t.rows != nil {
			return w.notIf(negated, w.isBlank(t))
		}
		t.cell = false
		return w.notIf(negated, w.or(w.isNull(t, true), w.isBlank(t)))
	}
	panic(plan.Unknown(n.Op))
}

func (w *writer) isBlank(t term) fragment {
	switch {
	case t.constant:
		return w.answer(t.value.IsBlank())
	case t.items != nil:
		return w.truth(false)
	case t.rows != nil:
		return w.not(w.overRows(t, w.some(), func(term) fragment { return w.truth(true) }))
	case t.coding != nil: // which is a number in Go, however it is kept
		return w.and(w.isNull(t, true), w.unknown())
	case t.cell && !t.kinds.Has(lang.Text):
		return w.isNull(t, true)
	case !t.kinds.Has(lang.Text | lang.List | lang.Object):
		return w.and(w.isNull(t, true), w.unknown())
	case t.column != nil && t.isUntyped() && w.texts.isEmpty != "":
		text := w.castToText(t)
		text.cell = t.cell
		return w.or(w.isBlank(text), w.fill(w.texts.isEmpty, *t.column))
	case t.document == nil && t.kinds.Has(lang.Text):
		return w.isAmong(t, lang.Text, []term{constantTerm(w.at, value.Constant, value.Text(""))}, false)
	}
	return w.compared(w.length(t), "=", integer(0))
}
