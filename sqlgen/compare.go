package sqlgen

import (
	"cmp"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// textOrTime is the kind of comparison that a text has with a quoted time:
// they are equal if they are the same text, or the same time.
const textOrTime = lang.Text | lang.Time

const kindHint = "give a schema, or put one side in text(), number() or timestamp()"

// comparedAs returns the kind that two sides are compared as, by the language's
// rule for the kinds that their columns hold. That is AnyKind for two columns that
// the engine can compare as it holds them, and Null after reporting a mistake.
func (w *writer) comparedAs(a, b term, ordering bool) lang.Kind {
	if a.constant {
		a, b = b, a
	}
	switch rule := w.ruleOf(a, b, ordering); rule {
	case value.AsText, value.AsNumber, value.AsTime, value.AsDuration, value.AsBoolean:
		return rule.Kind()
	case value.AsTextOrNumber: // A column of unknown kind gets the characters, which a number column reads too.
		return lang.Text
	case value.AsTextOrMonth:
		return lang.Text
	case value.AsAmount:
		w.unsupported("it compares amounts that are held as text", "for a column of numbers, leave out the unit")
		return lang.Null
	case value.AsCalendarName:
		w.unsupported("it would put the names of months or weekdays in alphabetical order", "list the names that you mean after in; for alphabetical order, put the field in text()")
		return lang.Null
	case value.AsDateInDoubt:
		w.unsupported("its date could have the day or the month first", "write a date as 2024-01-31, or to compare the characters, put one side in text()")
		return lang.Null
	case value.AsPeriod, value.AsVersion:
		w.unsupported("it compares a period or a version with what is not a constant", "")
		return lang.Null
	case value.AsTextOrTime:
		if _, isClock := value.ReadClock(b.value.Text()); isClock {
			return lang.Duration
		}
		if !a.needsParsing() && a.kinds.Has(lang.Time) {
			return lang.Time
		}
		return textOrTime
	case value.ByValue:
		return w.assumedKind(a, b, ordering)
	case value.Never:
		w.unsupported("it compares "+a.kinds.Phrase()+" with "+b.kinds.Phrase(), "")
		return lang.Null
	default:
		panic(plan.Unknown(rule))
	}
}

func (w *writer) ruleOf(a, b term, ordering bool) value.Rule {
	side := func(t term) value.Side { return value.Side{Kinds: t.kinds, Origin: t.origin, Value: t.value} }
	return value.RuleOf(side(a), side(b), ordering, w.zone())
}

// inOwnForm writes = or an ordering if it is not a plain comparison of two sides in SQL.
func (w *writer) inOwnForm(op lang.Op, a, b term) (fragment, bool) {
	if a.constant || a.rowFree && !b.rowFree {
		op, a, b = op.Mirror(), b, a
	}
	switch rule := w.ruleOf(a, b, op != lang.OpEqual); {
	case rule == value.AsVersion:
		return w.comparedVersions(op, a, b), true
	case rule == value.AsPeriod:
		return w.comparedWithPeriod(op, a, b), true
	case isAmountInText(rule, a, b):
		return w.equalsArgument(a, b), true
	case mayBeCode(rule, a, b): // The text of a column serves for a date as well as for a code.
		a = term{node: a.node, origin: a.origin, kinds: lang.Text, write: w.castToText(a).write}
		return w.equal(a, b, false, allAnswers), true
	}
	return w.byCalendar(op, a, b)
}

// hasOwnForm reports whether inOwnForm may apply to a comparison of a with b.
func (w *writer) hasOwnForm(a, b term, ordering bool) bool {
	rule := w.ruleOf(a, b, ordering)
	return rule == value.AsVersion || rule == value.AsPeriod || isAmountInText(rule, a, b) || mayBeCode(rule, a, b) || w.hasCalendarForm(a, b)
}

// mayBeCode reports whether nothing tells if a holds times, and the date b is as likely an id or a version: 20240115, 2024.1.15.
func mayBeCode(rule value.Rule, a, b term) bool {
	return rule == value.AsTextOrTime && a.kinds == lang.AnyKind && a.document == nil &&
		(strings.Trim(b.value.Text(), "0123456789.") == "" || value.MayBeCode(b.value.Text()))
}

// isAmountInText reports whether a is a text that may spell the amount b in another way. Only a text can hold a percentage.
func isAmountInText(rule value.Rule, a, b term) bool {
	return rule == value.AsTextOrNumber && (a.needsParsing() || strings.Contains(b.value.Text(), "%"))
}

// compare writes = or an ordering, with all its answers.
func (w *writer) compare(op lang.Op, a, b term) fragment {
	if op == lang.OpEqual {
		return w.equal(a, b, false, allAnswers)
	}
	return w.ordered(op, a, b)
}

// assumedKind is comparedAs where the language would look at each row's values.
func (w *writer) assumedKind(a, b term, ordering bool) lang.Kind {
	switch ka, kb := a.kinds, b.kinds; {
	case ka == lang.Null || kb == lang.Null: // a field that a schema has only seen empty
		return cmp.Or(likeliestKind(ka|kb), lang.AnyKind)
	case !(ka & kb).Has(lang.Text): // as for a - b, which is a number or a duration
		return cmp.Or(likeliestKind(ka&kb), likeliestKind((ka|kb)&^lang.Text))
	case !ordering && (ka == lang.Text || kb == lang.Text):
		return lang.Text
	case b.constant && b.value.QuantityOrText(w.zone()).Kind().Has(quantity):
		return b.value.QuantityOrText(w.zone()).Kind()
	case ka == lang.Text || kb == lang.Text:
		w.report(CodeNeedsKind, w.quoted(w.at)+" orders two texts, which in each row may be numbers, times or words",
			"put one side in text(), number() or timestamp()")
	case a.document != nil || b.document != nil || !ordering && w.texts.isLoose:
		w.report(CodeNeedsKind, "the SQL for "+w.quoted(w.at)+" depends on what its sides hold", kindHint)
	default:
		return lang.AnyKind
	}
	return lang.Null
}

// side writes one side of a comparison with others.
func (w *writer) side(t term, kind lang.Kind, others ...term) fragment {
	if t.constant {
		t.value = w.comparable(t, kind)
		if len(others) == 1 && others[0].column != nil && w.takesBare(others[0].held, t.value) {
			return w.bareNumber(t.value)
		}
		return w.as(t, kind)
	}
	u := use{kind: kind}
	for _, other := range others {
		u.exact = u.exact || other.constant && kind == lang.Number && exceedsDouble(w.comparable(other, kind))
	}
	return w.write(t, u)
}

// comparable returns a constant in the form in which engines compare it exactly.
func (w *writer) comparable(constant term, kind lang.Kind) value.Value {
	v := constant.value
	if kind == lang.Text && v.Kind() == lang.Text {
		return value.Text(words.NFC(v.Text()))
	}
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

func (w *writer) rules(a, b term) value.Comparison {
	return value.Comparison{Left: a.origin, Right: b.origin, Zone: w.env.Zone}
}

func (w *writer) equal(a, b term, negated bool, need answers) fragment {
	a, b = w.encoded(a, b, false)
	switch {
	case a.constant && b.constant:
		return w.notIf(negated, w.answer(w.rules(a, b).Equal(a.value, b.value)))
	case a.isNull() || b.isNull():
		return w.unknown()
	case a.constant:
		a, b = b, a
	}
	if a.cell && !a.kinds.Has(lang.Text) && b.constant && b.kinds == lang.Text && b.value.Text() == "" {
		return w.isNull(a, !negated)
	}
	if bare, ok := w.inOwnForm(lang.OpEqual, a, b); ok {
		return w.notIf(negated, bare)
	}
	return w.equalToAny(a, w.comparedAs(a, b, false), []term{b}, negated, need)
}

// equalToAny compares a with one other term, or with several constants, as one kind.
func (w *writer) equalToAny(a term, kind lang.Kind, others []term, negated bool, need answers) fragment {
	switch {
	case kind == lang.Null:
		return atom("NULL")
	case kind == textOrTime:
		sameTime := w.isTrue(w.isAmong(a, lang.Time, others, false), true)
		return w.notIf(negated, w.or(w.isAmong(a, lang.Text, others, false), sameTime))
	case need == onlyTruth || kind == lang.Text || !a.needsParsing() && !others[0].needsParsing():
		return w.isAmong(a, kind, others, negated)
	}
	return w.notIf(negated, w.and(w.isAmong(a, kind, others, false), w.mayEqual(a, others[0], kind), w.mayEqual(others[0], a, kind)))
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

// orderedSides writes two terms so that the engine orders them as the language does.
func (w *writer) orderedSides(a, b term) (left, right fragment) {
	kind := w.comparedAs(a, b, true)
	if kind == lang.Null {
		return atom("NULL"), atom("NULL")
	}
	left, right = w.side(a, kind, b), w.side(b, kind, a)
	switch {
	case kind != lang.Text:
		return left, right
	case w.texts.ordered == "":
		return w.unsupported("it cannot order texts by code point", ""), right
	}
	return w.fill(w.texts.ordered, left), w.fill(w.texts.ordered, right)
}

func (w *writer) ordered(op lang.Op, a, b term) fragment {
	a, b = w.encoded(a, b, true)
	switch {
	case a.constant && b.constant:
		return w.answer(w.rules(a, b).Answer(op, a.value, b.value))
	case a.isNull() || b.isNull():
		return w.unknown()
	}
	if bare, ok := w.inOwnForm(op, a, b); ok {
		return bare
	}
	left, right := w.orderedSides(a, b)
	if a.constant {
		return w.asFullYear(op.Mirror(), b, a, w.compared(left, op.String(), right))
	}
	return w.asFullYear(op, a, b, w.compared(left, op.String(), right))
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

func (w *writer) between(t, low, high term) fragment {
	needsBoth := func(bound term) bool { return bound.isNull() || bound.isEnum() || w.mayBeShortYear(t, bound) }
	if t.constant || t.coding != nil || needsBoth(low) || needsBoth(high) {
		return w.and(w.ordered(lang.OpGreaterOrEqual, t, low), w.ordered(lang.OpLessOrEqual, t, high))
	}
	if w.isTimeColumn(t, low) && w.isTimeColumn(t, high) && !t.holdsDates() && !w.isWholeDay(t, high) {
		return w.columnWithin(t, bound{lang.OpGreaterOrEqual, low}, bound{lang.OpLessOrEqual, high})
	}
	if !w.hasOwnForm(t, low, true) && !w.hasOwnForm(t, high, true) {
		left, from := w.orderedSides(t, low)
		again, to := w.orderedSides(t, high)
		// MySQL 9.6 ignores case in BETWEEN, even for bytes.
		if again.text == left.text && (!w.texts.isLoose || w.comparedAs(t, low, true) != lang.Text) {
			return w.negatable(left, "BETWEEN", atom(from.within(lang.PrecSum)+" AND "+to.within(lang.PrecSum)))
		}
	}
	return w.and(w.ordered(lang.OpGreaterOrEqual, t, low), w.ordered(lang.OpLessOrEqual, t, high))
}
