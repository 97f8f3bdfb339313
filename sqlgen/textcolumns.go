package sqlgen

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A column's own = may ignore case, accents or trailing spaces, or fail on a text
// that is not in its enum. So texts are compared in an exact form. An index may
// not serve that form, so where it is safe the column's own test stands before it.

var (
	uuidText   = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	numberText = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?$`)
)

// isAmongTexts compares a text with one other term, or with several constants.
func (w *writer) isAmongTexts(a term, others []term, negated bool) fragment {
	if !others[0].constant {
		right := w.optional(w.texts.equal, w.as(others[0], lang.Text))
		return w.among(w.optional(w.texts.equal, w.as(a, lang.Text)), []fragment{right}, negated)
	}
	texts := make([]string, len(others))
	for i, other := range others {
		texts[i] = words.NFC(string(other.value.AppendText(nil, w.env.Zone)))
	}
	if a.cell && slices.Contains(texts, "") {
		a.cell = false
		return w.notIf(negated, w.or(w.isNull(a, true), w.isAmongTexts(a, others, false)))
	}
	all := func(test func(string) bool) bool {
		return a.column != nil && !slices.ContainsFunc(texts, func(s string) bool { return !test(s) })
	}
	// Without a schema, price = '5' may be about a column of numbers, which holds 5.00.
	mayBeNumbers := a.isUntyped() && all(numberText.MatchString)
	if mayBeNumbers && w.texts.hasStrictTypes {
		return w.amongConstants(*a.column, others, "", negated)
	}
	left := w.optional(w.texts.equal, w.write(a, use{kind: lang.Text, letters: lettersOf(others)}))
	ownTestHelps := w.texts.isLoose && all(isInBasicPlane) || w.texts.hasStrictTypes && (all(uuidText.MatchString) || all(a.isInEnum))
	if !ownTestHelps {
		return w.amongConstants(left, others, w.texts.equalConstant, negated)
	}
	exact := w.amongConstants(left, others, w.texts.equalConstant, false)
	if mayBeNumbers && w.texts.isNotText != "" {
		exact = w.or(w.fill(w.texts.isNotText, *a.column), exact)
	}
	if w.texts.isUUID != "" && all(uuidText.MatchString) {
		exact = w.or(w.fill(w.texts.isUUID, *a.column), exact)
	}
	return w.notIf(negated, w.and(w.amongConstants(*a.column, others, "", false), exact))
}

// isInBasicPlane reports whether a column of MySQL's older utf8 could hold the text. To compare it with any other fails the query.
func isInBasicPlane(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > math.MaxUint16 })
}

func (t term) isInEnum(s string) bool {
	return t.declared != nil && slices.ContainsFunc(t.declared.Enum, func(v lang.Value) bool { return v.Kind() == lang.Text && v.Text() == s })
}

// amongConstants compares with constant texts, each in the form that wrap gives it.
func (w *writer) amongConstants(left fragment, constants []term, wrap template, negated bool) fragment {
	if list, ok := w.asOneArgument(constants, lang.Text); ok {
		return w.notIf(negated, w.fill(w.lists.contains, left, list))
	}
	right := make([]fragment, len(constants))
	for i, constant := range constants {
		right[i] = w.optional(wrap, w.side(constant, lang.Text))
	}
	return w.among(left, right, negated)
}

// columnText writes a column where a text is needed.
func (w *writer) columnText(column fragment) fragment {
	text := w.optional(w.texts.column, column)
	text.isBinary = w.texts.column == w.texts.binary
	return text
}

// binary makes patterns and searches go by a text's characters, whatever its collation.
func (w *writer) binary(text fragment) fragment {
	if !text.isBinary {
		text = w.optional(w.texts.binary, text)
		text.isBinary = true
	}
	return text
}

// indexedPrefix is the column's own test for the text that a pattern starts with. It passes all that the pattern does.
func (w *writer) indexedPrefix(t term, pieces []pattern.Piece) fragment {
	if !w.texts.hasLooseLike || t.column == nil || len(pieces) == 0 ||
		pieces[0].Kind != pattern.Literal || !isInBasicPlane(pieces[0].Text) {
		return w.truth(true)
	}
	return w.like(*t.column, []pattern.Piece{pieces[0], {Kind: pattern.AnyText}})
}

// equalsArgument compares a text with a number from the command line. As in CSV, 10.5 equals 10.50, but 4100 is not the code 04100.
func (w *writer) equalsArgument(a, argument term) fragment {
	if !numberText.MatchString(argument.value.Text()) {
		return w.unsupported("it compares amounts that are held as text", "to compare the characters, put one side in text()")
	}
	sameText := w.isAmongTexts(a, []term{argument}, false)
	a.kinds, a.cell = lang.Text, false
	isCode := w.fits(w.as(a, lang.Text), pattern.Pattern{Op: lang.OpGlob, Text: "{0[0-9]*,-0[0-9]*,+*,*e*,*E*}"})
	return w.or(sameText, w.isTrue(w.and(w.isAmong(a, lang.Number, []term{argument}, false), w.not(isCode)), true))
}

// comparedWithPeriod orders a text against one such as '2024-01' by characters, if it starts with a year.
// For <= the period counts whole, as a day does in throughDay.
func (w *writer) comparedWithPeriod(op lang.Op, a, period term) fragment {
	if w.env.InvalidAsNull || w.trying {
		return w.unsupported("it cannot tell which texts are written like the period", "to order by characters, put one side in text()")
	}
	period.value, period.origin = value.Text(strings.TrimSpace(period.value.Text())), value.ForcedText
	test := w.ordered(op, a, period)
	if op == lang.OpLessOrEqual {
		test = w.or(test, w.matches(lang.OpStartsWith, []term{a, period}))
	}
	hasYear := w.fits(w.as(a, lang.Text), pattern.Pattern{Op: lang.OpGlob, Text: "[0-9][0-9][0-9][0-9]*"})
	return w.asCondition(w.fill("CASE WHEN {0} THEN {1} END", hasYear, w.asValue(test)))
}
