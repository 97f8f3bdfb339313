package sqlgen

import (
	"cmp"
	"slices"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// bound is one test of a subject: = or an ordering.
type bound struct {
	op    lang.Op
	limit term
}

// comparedAs returns the kind that two sides are compared as, where neither is a constant. That is AnyKind
// for two columns that the engine can compare as it holds them, and Null after reporting a mistake.
func (w *writer) comparedAs(a, b term, ordering bool) lang.Kind {
	ka, kb := a.kinds, b.kinds
	shared := ka & kb & lang.Scalar
	switch {
	case isVersion(a) || isVersion(b):
		w.unsupported("a version can only be compared with a constant", "")
	case ka == lang.Null || kb == lang.Null: // a field that a schema has only seen empty
		return cmp.Or(likeliestKind(ka|kb), lang.AnyKind)
	case ka|kb == lang.Number|lang.Boolean:
		return lang.Number
	case shared == lang.Null && (!(ka | kb).Has(lang.Text) || !ka.Has(lang.Scalar) || !kb.Has(lang.Scalar)):
		w.unsupported("it compares "+ka.Phrase()+" with "+kb.Phrase(), "")
	case !shared.Has(lang.Text): // A text is read as the other side. That may have several kinds, as a - b has.
		return cmp.Or(likeliestKind(shared), likeliestKind((ka|kb)&^lang.Text))
	case a.origin == value.ForcedText || b.origin == value.ForcedText,
		!ordering && (ka == lang.Text || kb == lang.Text):
		return lang.Text
	case ka == lang.Text || kb == lang.Text:
		w.ordersTwoTexts()
	case a.document != nil || b.document != nil || !ordering && w.texts.isLoose:
		w.report(CodeNeedsKind, "the SQL for "+w.quoted(w.at)+" depends on what its sides hold",
			"give a schema or the columns' types, or put one side in text(), number() or timestamp()")
	default:
		return lang.AnyKind
	}
	return lang.Null
}

func (w *writer) ordersTwoTexts() fragment {
	return w.report(CodeNeedsKind, w.quoted(w.at)+" orders two texts, which in each row may be numbers, times or words",
		"put one side in text(), number() or timestamp()")
}

// side writes one side of a comparison with others.
func (w *writer) side(t term, kind lang.Kind, others ...term) fragment {
	if t.constant {
		t.value = w.comparable(t.value, kind)
		if len(others) == 1 && others[0].column != nil && w.takesBare(others[0].held, t.value) {
			return w.bareNumber(t.value)
		}
		return w.as(t, kind)
	}
	u := use{kind: kind}
	for _, other := range others {
		u.exact = u.exact || other.constant && kind == lang.Number && exceedsDouble(w.comparable(other.value, kind))
	}
	return w.write(t, u)
}

// comparable returns a constant in the form in which engines compare it exactly.
func (w *writer) comparable(v value.Value, kind lang.Kind) value.Value {
	if number := v.As(lang.Number, nil); kind == lang.Number && number.Kind() == lang.Number {
		if n, isWhole := number.Whole(); isWhole && !number.IsFloat32() {
			return value.Int(n)
		}
		return number
	}
	return v
}

// exceedsDouble reports whether v is a whole number that a double cannot tell from its neighbours.
func exceedsDouble(v value.Value) bool {
	return v.IsBig() || v.IsInt() && (v.Int() >= 1<<53 || v.Int() <= -1<<53)
}

func (w *writer) equal(a, b term, negated bool, need answers) fragment {
	a, b = w.encoded(a, b, false)
	switch {
	case a.constant && b.constant:
		return w.notIf(negated, w.answer(w.rules(a, b).Equal(a.value, b.value)))
	case a.isNull() || b.isNull():
		return w.unknown()
	case a.constant || a.rowFree && !b.rowFree:
		a, b = b, a
	}
	switch {
	case b.constant && a.cell && !a.kinds.Has(lang.Text) && b.kinds == lang.Text && b.value.Text() == "":
		return w.isNull(a, !negated)
	case b.constant:
		return w.equalsConstants(a, []term{b}, negated, need)
	}
	kind := w.comparedAs(a, b, false)
	switch {
	case kind == lang.Null:
		return atom("NULL")
	case kind == lang.Time && hasCalendarForm(a, b):
		return w.notIf(negated, w.within(a, kind, bound{lang.OpEqual, b}))
	case need == onlyTruth || kind == lang.Text || !a.needsParsing() && !b.needsParsing():
		return w.isAmong(a, kind, []term{b}, negated)
	}
	return w.notIf(negated, w.and(w.isAmong(a, kind, []term{b}, false), w.mayEqual(a, b, kind), w.mayEqual(b, a, kind)))
}

// isAmong writes = or IN.
func (w *writer) isAmong(a term, kind lang.Kind, others []term, negated bool) fragment {
	if kind == lang.Text {
		return w.isAmongTexts(a, others, negated)
	}
	left := w.side(a, kind, others...)
	if kind == lang.AnyKind && !w.texts.isLoose {
		left = w.optional(w.texts.equal, left)
	}
	if list, ok := w.asOneArgument(others, kind); ok {
		return w.notIf(negated, w.fill(w.lists.contains, left, list))
	}
	right := make([]fragment, len(others))
	for i, other := range others {
		right[i] = w.side(other, kind, a)
	}
	if w.mayBeShortYear(a, others[0]) {
		return w.notIf(negated, w.asFullYear(lang.OpEqual, a, others[0], w.among(left, right, false)))
	}
	return w.among(left, right, negated)
}

func (w *writer) among(left fragment, right []fragment, negated bool) fragment {
	switch {
	case len(right) == 1 && negated:
		return w.compared(left, "<>", right[0])
	case len(right) == 1:
		return w.compared(left, "=", right[0])
	}
	return w.notIf(negated, w.negatable(left, "IN", w.call("", right...)))
}

func (w *writer) distinct(a, b term, wanted bool) fragment {
	switch {
	case a.isNull():
		return w.isNull(b, !wanted)
	case b.isNull():
		return w.isNull(a, !wanted)
	case a.constant || b.constant:
		return w.isTrue(w.equal(a, b, false, onlyTruth), !wanted)
	}
	return w.isTrue(w.or(w.equal(a, b, false, onlyTruth), w.and(w.isNull(a, true), w.isNull(b, true))), !wanted)
}

func (w *writer) ordered(op lang.Op, a, b term) fragment {
	a, b = w.encoded(a, b, true)
	switch {
	case a.constant && b.constant:
		return w.answer(w.rules(a, b).Answer(op, a.value, b.value))
	case a.isNull() || b.isNull():
		return w.unknown()
	case a.constant || a.rowFree && !b.rowFree:
		op, a, b = op.Mirror(), b, a
	}
	if b.constant {
		return w.withinConstants(a, bound{op, b})
	}
	return w.within(a, w.comparedAs(a, b, true), bound{op, b})
}

func (w *writer) between(t, low, high term) fragment {
	isPlain := func(limit term) bool { return limit.constant && !limit.isNull() && !limit.isEnum() }
	if !t.constant && t.coding == nil && isPlain(low) && isPlain(high) {
		return w.withinConstants(t, bound{lang.OpGreaterOrEqual, low}, bound{lang.OpLessOrEqual, high})
	}
	return w.and(w.ordered(lang.OpGreaterOrEqual, t, low), w.ordered(lang.OpLessOrEqual, t, high))
}

// within tests a term against one bound, or against a lower and an upper one, as one kind.
func (w *writer) within(a term, kind lang.Kind, bounds ...bound) fragment {
	first, last := bounds[0], bounds[len(bounds)-1]
	hasOwnForm := func(b bound) bool { return hasCalendarForm(a, b.limit) || w.mayBeShortYear(a, b.limit) }
	// MySQL 9.6 ignores case in BETWEEN, even for bytes.
	suitsBetween := first.op == lang.OpGreaterOrEqual && last.op == lang.OpLessOrEqual &&
		!slices.ContainsFunc(bounds, hasOwnForm) && (kind != lang.Text || !w.texts.isLoose)
	switch {
	case kind == lang.Null:
		return atom("NULL")
	case len(bounds) > 1 && isTimeColumn(a, first.limit) && !a.holdsDates():
		return w.columnWithin(a, bounds...)
	case len(bounds) > 1 && suitsBetween:
		from, to := w.orderedSide(first.limit, kind, a), w.orderedSide(last.limit, kind, a)
		ends := atom(from.within(lang.PrecSum) + " AND " + to.within(lang.PrecSum))
		return w.negatable(w.orderedSide(a, kind, first.limit, last.limit), "BETWEEN", ends)
	case len(bounds) > 1:
		return w.and(w.within(a, kind, first), w.within(a, kind, last))
	}
	if bare, ok := w.byCalendar(first.op, a, first.limit); ok {
		return bare
	}
	test := w.compared(w.orderedSide(a, kind, first.limit), first.op.String(), w.orderedSide(first.limit, kind, a))
	return w.asFullYear(first.op, a, first.limit, test)
}

// orderedSide is side, in a form that the engine orders as the language does.
func (w *writer) orderedSide(t term, kind lang.Kind, others ...term) fragment {
	switch {
	case kind != lang.Text:
		return w.side(t, kind, others...)
	case w.texts.ordered == "":
		return w.unsupported("it cannot order texts by code point", "")
	}
	return w.fill(w.texts.ordered, w.side(t, kind))
}

// mayBeShortYear reports whether the column a may be a YEAR, which would take the constant b for a year in two digits.
func (w *writer) mayBeShortYear(a, b term) bool {
	n := b.value.As(lang.Number, nil)
	isShort := b.constant && n.Kind() == lang.Number && n.Float() > 0 && n.Float() < 100
	mayBeInteger := a.layout.Form == govalue.AsRead || a.layout.Form == govalue.Integer
	return w.numbers.hasYears && isShort && a.isColumn && a.column != nil && a.held.is(unknownClass) && mayBeInteger &&
		a.kinds.Has(lang.Number)
}

// asFullYear mends a test for a column that may be a YEAR. Any year but 0 is above the constant, and for
// a column of other numbers what is added changes nothing.
func (w *writer) asFullYear(op lang.Op, a, b term, test fragment) fragment {
	switch {
	case !w.mayBeShortYear(a, b):
		return test
	case op == lang.OpGreater || op == lang.OpGreaterOrEqual:
		return w.or(test, w.compared(*a.column, ">=", integer(100)))
	}
	return w.and(test, w.compared(*a.column, "<", integer(100)))
}
