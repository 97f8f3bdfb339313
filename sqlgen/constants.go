package sqlgen

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// What a comparison with constants means is not worked out here. A [value.Test] gives it as data: what
// to read the subject as, the intervals in which it is true or invalid, and the texts that it may equal.

// rules returns how the language compares two terms.
func (w *writer) rules(a, b term) value.Comparison {
	c := value.Comparison{Left: a.origin, Right: b.origin, Zone: w.env.Zone}
	if !a.constant && (c.Left == value.Constant || c.Left == value.Handed) { // as now() is, which only the engine knows
		c.Left = value.FromRow
	}
	return c
}

// against returns a constant as the subject a has it read. Beside what is never a text, a text is read as that.
func (w *writer) against(a, constant term) value.Value {
	v := constant.value
	if v.Kind() != lang.Text || v.IsVersion() || a.kinds.Has(lang.Text) {
		return v
	}
	for _, kind := range []lang.Kind{lang.Number, lang.Time, lang.Duration, lang.Boolean} {
		if read := v.As(kind, w.zone()); a.kinds.Has(kind) && read.Kind() == kind {
			return read
		}
	}
	return v
}

// equality returns the test of whether a equals one of the constants, which are all of one origin.
func (w *writer) equality(a term, constants ...term) *value.Test {
	values := make([]value.Value, len(constants))
	for i, constant := range constants {
		values[i] = w.against(a, constant)
	}
	return w.rules(a, constants[0]).EqualTo(values...)
}

// equalsConstants writes = or in. The constants must be alike, as [writer.inItems] groups them.
func (w *writer) equalsConstants(a term, constants []term, negated bool, need answers) fragment {
	test := w.equality(a, constants...)
	switch {
	case isVersion(a) || isVersion(constants[0]):
		return w.notIf(negated, w.anyOf(constants, func(b term) fragment {
			return w.comparedVersions(lang.OpEqual, a, b)
		}))
	case test.Texts != nil && a.kinds.Has(lang.Text):
		return w.equalsTexts(a, test, constants, negated)
	case need == onlyTruth || !a.needsParsing():
		return w.onScale(a, test, constants[0], negated)
	}
	return w.notIf(negated, w.and(w.onScale(a, test, constants[0], false), w.mayEqual(a, constants[0], test.Kind())))
}

func isVersion(t term) bool { return t.origin == value.ForcedVersion || t.value.IsVersion() }

func (w *writer) anyOf(constants []term, test func(term) fragment) fragment {
	tests := make([]fragment, len(constants))
	for i, constant := range constants {
		tests[i] = test(constant)
	}
	return w.or(tests...)
}

// equalsTexts writes = or in for constant texts, and a subject that may be a text.
func (w *writer) equalsTexts(a term, test *value.Test, constants []term, negated bool) fragment {
	first, texts := constants[0], make([]term, len(test.Texts))
	for i, text := range test.Texts {
		texts[i] = constantTerm(first.node, value.ForcedText, value.Text(text))
	}
	sameText := func(t term) fragment { return w.isAmongTexts(t, texts, false) }
	orRespelled := func(t term, respelled fragment) fragment {
		return w.notIf(negated, w.or(sameText(t), w.isTrue(respelled, true)))
	}
	asText := w.castToText(a)
	asText.node = a.node
	// Where nothing tells what a column holds, it is taken to hold what a typed constant spells.
	isAssumed := a.isUntyped() && a.document == nil
	times, areTimes := w.readAll(constants, lang.Time)
	sameTime := func(t term) fragment { return w.onScale(t, w.equality(t, times...), first, false) }
	isRespelled := test.Respelled == value.Anywhere || test.Respelled == value.InCells && a.cell

	switch {
	case !isRespelled && isAssumed && a.column != nil && test.Class == value.TimeClass && w.times.isTemporal != "":
		// A program's string must not be taken for a time, unless the column's own type says so.
		return orRespelled(asText, w.and(w.fill(w.times.isTemporal, *a.column), sameTime(w.reader(a, lang.Time))))
	case !isRespelled, value.IsMonth(test.Texts[0]), !areTimes && value.MayBeCode(test.Texts[0]):
		return w.isAmongTexts(a, texts, negated)
	case areTimes && isAssumed && !mayBeCode(test.Texts[0]):
		return w.notIf(negated, sameTime(a))
	case areTimes:
		return orRespelled(asText, sameTime(asText))
	case test.Class == value.DurationClass && isAssumed && strings.Contains(test.Texts[0], ":"):
		return w.onScale(a, test, first, negated)
	case test.Class == value.DurationClass:
		return w.unsupported("it cannot tell which other texts spell the same duration",
			"to compare the characters, put the field in text(); for a column of durations, leave out the quotes")
	case strings.HasPrefix(test.Unit, "Ki"):
		return w.unsupported("it cannot tell which other texts spell the same size",
			"to compare the characters, put the field in text()")
	case test.Class == value.BooleanClass:
		return w.notIf(negated, w.or(sameText(a), w.sameTruth(asText, test)))
	case test.Class == value.NumberClass && test.Unit == "" && (isAssumed || !first.value.IsArgument()):
		return w.isAmongTexts(a, texts, negated) // A quoted number is invalid against any other spelling.
	case test.Class == value.NumberClass:
		return orRespelled(asText, w.sameAmount(asText, test, first))
	}
	return w.unsupported("its date could have the day or the month first",
		"write a date as 2024-01-31, or to compare the characters, put the field in text()")
}

// readAll reads constant texts as another kind, and reports whether all of them read.
func (w *writer) readAll(constants []term, kind lang.Kind) (read []term, ok bool) {
	for _, constant := range constants {
		if v := constant.value.As(kind, w.zone()); v.Kind() == kind {
			read = append(read, constantTerm(constant.node, constant.origin, v))
		}
	}
	return read, len(read) == len(constants)
}

// mayBeCode reports whether a date is as likely an id or a version: 20240115, 2024.1.15.
func mayBeCode(date string) bool {
	return strings.Trim(date, "0123456789.") == "" || value.MayBeCode(date)
}

// sameTruth is for a cell, whose true and false may have any case.
func (w *writer) sameTruth(a term, test *value.Test) fragment {
	words := make([]term, len(test.Texts))
	for i, text := range test.Texts {
		words[i] = constantTerm(a.node, value.ForcedText, value.Text(strings.ToLower(text)))
	}
	return w.isAmongTexts(termOf(lang.Text, w.recase(w.as(a, lang.Text), false, lettersOf(words))), words, false)
}

// sameAmount finds the test's amounts in a text that spells them otherwise: $980.00 for '$980', and 10.50
// for an argument of 10.5. With a leading zero or an exponent, a number is a code and equals no other.
func (w *writer) sameAmount(a term, test *value.Test, constant term) fragment {
	a.kinds, a.cell = lang.Text, false
	text := w.as(a, lang.Text)
	fits := func(text fragment, op lang.Op, s string) fragment {
		return w.fits(text, pattern.Pattern{Op: op, Text: s})
	}
	if test.Unit == "" {
		isCode := fits(text, lang.OpGlob, "{0[0-9]*,-0[0-9]*,+*,*e*,*E*}")
		return w.and(w.onScale(a, test, constant, false), w.not(isCode))
	}
	without := func(text fragment, s string) fragment { return w.call("REPLACE", text, w.text(s), w.quote("")) }
	number := w.fill("LTRIM(RTRIM({0}))", without(w.binary(text), test.Unit))
	var tests []fragment
	for _, amount := range test.Intervals(lang.True) {
		// The number has the same digits, or those and then zeros after its point.
		digits, grouped := string(amount.Low.AppendDigits(nil)), number
		padded := digits
		if !strings.Contains(digits, ".") {
			padded += ".0"
		}
		if strings.Index(strings.TrimPrefix(padded, "-"), ".") > len("999") {
			grouped = without(number, ",")
		}
		hasOnlyZeros := w.compared(without(grouped, "0"), "=", w.text(strings.ReplaceAll(padded, "0", "")))
		tests = append(tests, w.compared(number, "=", w.text(digits)),
			w.and(fits(grouped, lang.OpStartsWith, padded), hasOnlyZeros))
	}
	if _, needsNoUnit := test.Read(value.Int(0)); needsNoUnit { // as for a currency sign
		return w.or(tests...)
	}
	hasUnit := w.or(fits(text, lang.OpEndsWith, test.Unit), fits(text, lang.OpStartsWith, test.Unit+" "))
	return w.and(hasUnit, w.or(tests...))
}

// withinConstants writes an ordering or between, whose bounds are constants.
func (w *writer) withinConstants(a term, bounds ...bound) fragment {
	first, given := bounds[0].limit, make([]value.Bound, len(bounds))
	for i, b := range bounds {
		given[i] = value.Bound{Op: b.op, Value: w.against(a, b.limit), Origin: b.limit.origin}
		// A known field has no say, so its text is assumed.
		if b.limit.origin == value.FromRow && b.limit.kinds == lang.Text {
			given[i].Value = given[i].Value.QuantityOrText(w.zone())
		}
	}
	test := w.rules(a, first).Within(given...)
	switch {
	case test.Ranked != nil && !isVersion(a):
		return w.ranked(a, test.Ranked)
	case len(bounds) > 1 && (test.Class == 0 || test.Class == value.VersionClass || isVersion(a)):
		return w.and(w.withinConstants(a, bounds[0]), w.withinConstants(a, bounds[1]))
	case isVersion(a) || isVersion(first):
		return w.comparedVersions(bounds[0].op, a, first)
	case test.Class == 0 && first.kinds == lang.Text && value.HasOwnOrder(first.value.Text()):
		return w.unsupported("it would put these names in alphabetical order",
			"list the names that you mean after in; for alphabetical order, put the field in text()")
	case test.Class == 0 && first.kinds == lang.Text && first.origin == value.FromRow:
		return w.ordersTwoTexts()
	case test.Unit != "" && test.Class == value.NumberClass:
		return w.unsupported("it compares amounts that are held as text", "for a column of numbers, leave out the unit")
	case test.Class != value.Period:
		return w.onScale(a, test, first, false)
	case w.invalidIsNull():
		return w.unsupported("it cannot tell which texts are written like the period",
			"to order by characters, put one side in text()")
	}
	hasYear := w.fits(w.as(a, lang.Text), pattern.Pattern{Op: lang.OpGlob, Text: "[0-9][0-9][0-9][0-9]*"})
	return w.asCondition(w.fill("CASE WHEN {0} THEN {1} END", hasYear, w.asValue(w.onScale(a, test, first, false))))
}

// ranked writes an ordering of words that have ranks, such as level >= 'WARN'. Any other word is invalid.
func (w *writer) ranked(a term, answers map[string]bool) fragment {
	words := map[bool][]string{}
	for _, word := range slices.Sorted(maps.Keys(answers)) {
		words[answers[word]] = append(words[answers[word]], word)
	}
	return w.asCondition(w.let(w.as(a, lang.Text), func(text fragment) fragment {
		return w.truthByWords(text, words[true], words[false])
	}))
}

func (w *writer) invalidIsNull() bool { return w.env.InvalidAsNull || w.trying }

// onScale writes the intervals of a test. A mistake in one of their ends points at constant.
//
// A stretch is invalid where a bare date or a period stands for more than its first instant, as in
// at <= 2024-01-31. A clause cannot report that. So it takes in the stretch, as nearly everyone
// means, unless what is invalid is to be null.
func (w *writer) onScale(a term, test *value.Test, constant term, negated bool) fragment {
	kind := test.Kind()
	switch {
	case kind == lang.Null:
		return w.unsupported("the engine has nothing that compares as "+w.quoted(constant.node)+" does", "")
	case a.kinds == lang.Number && kind == lang.Boolean && !test.IsQuoted():
		kind = lang.Number // 2 is not true, and not unknown either.
	case kind == lang.Text && !a.kinds.Has(lang.Text) && a.kinds != lang.Null:
		return w.unsupported("it compares "+a.kinds.Phrase()+" with a text that does not read as one", "")
	}
	in := func(negated bool, answers ...lang.Truth) fragment {
		return w.inIntervals(a, kind, test.Intervals(answers...), constant, negated)
	}
	invalid := test.Intervals(lang.Invalid)
	// 9999-12-31 stands for "never", and engines have no day after it.
	endsCalendar := kind == lang.Time && invalid != nil && !hasNextDay(invalid[len(invalid)-1].Low.Time())
	switch {
	case invalid == nil || a.holdsDates() || a.isDay || endsCalendar:
		return in(negated, lang.True)
	case w.invalidIsNull():
		return w.notIf(negated, w.or(in(false, lang.True), w.and(in(false, lang.Invalid), w.unknown())))
	}
	return in(negated, lang.True, lang.Invalid)
}

func (w *writer) inIntervals(a term, kind lang.Kind, intervals []value.Interval, constant term, negated bool) fragment {
	end := func(v value.Value) term { return constantTerm(constant.node, value.ForcedText, v) }
	var points []term
	var tests []fragment
	for _, interval := range intervals {
		low, high := bound{lang.OpGreaterOrEqual, end(interval.Low)}, bound{lang.OpLessOrEqual, end(interval.High)}
		if interval.LowOpen {
			low.op = lang.OpGreater
		}
		if interval.HighOpen {
			high.op = lang.OpLess
		}
		switch {
		case !interval.IsPoint():
			bounds := slices.DeleteFunc([]bound{low, high}, func(b bound) bool { return b.limit.isNull() })
			tests = append(tests, w.within(a, kind, bounds...))
		case hasCalendarForm(a, low.limit) && len(intervals) <= maxRanges:
			tests = append(tests, w.within(a, kind, bound{lang.OpEqual, low.limit}))
		default:
			points = append(points, low.limit)
		}
	}
	switch {
	case intervals == nil: // as for between 5 and 1, which is still unknown for null
		tests = append(tests, w.and(w.fill("{0} IS NULL", w.as(a, kind)), w.unknown()))
	case tests == nil:
		return w.isAmong(a, kind, points, negated)
	case points != nil:
		tests = append(tests, w.isAmong(a, kind, points, false))
	}
	return w.notIf(negated, w.or(tests...))
}

// maxRanges is how many dates or years after in are each compared with the bare column.
const maxRanges = 31
