package sqlgen

import (
	"cmp"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A column's own = may ignore case, accents or trailing spaces, or fail on a text
// that is not in its enum. So texts are compared in an exact form. An index may
// not serve that form, so where it is safe the column's own test stands before it.

var (
	uuidText   = words.Regexp(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	numberText = words.Regexp(`^-?[0-9]+(\.[0-9]+)?$`)
)

// isAmongTexts compares a text with one other term, or with several constants.
func (w *writer) isAmongTexts(a term, others []term, negated bool) fragment {
	if !others[0].constant {
		right := w.optional(w.texts.equal, w.as(others[0], lang.Text))
		return w.among(w.optional(w.texts.equal, w.as(a, lang.Text)), []fragment{right}, negated)
	}
	texts := make([]string, len(others))
	for i, other := range others {
		texts[i] = other.value.Text()
	}
	if a.cell && slices.Contains(texts, "") {
		a.cell = false
		return w.notIf(negated, w.or(w.isNull(a, true), w.isAmongTexts(a, others, false)))
	}
	if a.holdsBytes() {
		return w.isAmongBytes(a, texts, negated)
	}
	all := func(test func(string) bool) bool {
		return a.column != nil && !slices.ContainsFunc(texts, func(s string) bool { return !test(s) })
	}
	isUnknown := a.column != nil && a.isUntyped()
	// Without a schema, price = '5' may be about a column of numbers, which holds 5.00.
	mayBeNumbers := isUnknown && all(numberText().MatchString)
	areUUIDs := all(uuidText().MatchString)
	if w.texts.hasStrictTypes && (mayBeNumbers || areUUIDs && a.held.is(uuidClass)) {
		return w.amongConstants(*a.column, others, "", negated)
	}
	// Where a cast would turn any column into a text, the column's own test fails the query for one that holds none.
	ownTestHelps := w.texts.isLoose && all(isInBasicPlane) ||
		w.texts.hasStrictTypes && !a.held.is(textClass) && (isUnknown || areUUIDs || all(a.isInEnum))
	text := a
	if isUnknown && ownTestHelps {
		text = w.castToText(a)
	}
	left := w.optional(w.texts.equal, w.write(text, use{kind: lang.Text, letters: lettersOf(others)}))
	booleans := w.equalAsBooleans(a, texts)
	if !ownTestHelps && booleans == nil {
		return w.amongConstants(left, others, w.texts.equalConstant, negated)
	}
	test := w.amongConstants(left, others, w.texts.equalConstant, false)
	if mayBeNumbers && w.texts.isNotText != "" {
		test = w.or(w.fill(w.texts.isNotText, *a.column), test)
	}
	if isUnknown && w.times.isTemporal != "" && ownTestHelps && all(spellsDuration) {
		test = w.or(w.fill(w.times.isTemporal, *a.column), test)
	}
	if w.texts.isUUID != "" && areUUIDs {
		test = w.or(w.fill(w.texts.isUUID, *a.column), test)
	}
	if ownTestHelps {
		var wrap template
		if isUnknown && !w.options.Inline {
			wrap = w.texts.staysText
		}
		test = w.and(w.amongConstants(*a.column, others, wrap, false), test)
	}
	return w.notIf(negated, w.or(append(booleans, test)...))
}

func spellsDuration(s string) bool { return value.Text(s).Classify(nil).Class == value.DurationText }

// equalAsBooleans returns a test for each of true and false that a text spells, if a may hold booleans.
func (w *writer) equalAsBooleans(a term, texts []string) (tests []fragment) {
	inColumn := a.column != nil && w.texts.isBoolean != ""
	inJSON := a.document != nil && a.document.isBoolean != ""
	if !a.isUntyped() || !inColumn && !inJSON {
		return nil
	}
	for _, truth := range []bool{true, false} {
		spellsIt := func(s string) bool {
			v := value.Text(s).As(lang.Boolean, nil)
			return v.Kind() == lang.Boolean && v.Bool() == truth
		}
		switch {
		case !slices.ContainsFunc(texts, spellsIt):
		case inJSON:
			hasIt := w.compared(a.scalar(), "=", w.quote(strconv.FormatBool(truth)))
			tests = append(tests, w.isTrue(w.and(w.fill(a.document.isBoolean, a.write(asStored)), hasIt), true))
		default:
			spelling := w.cast(w.boolean(truth), w.types.text)
			hasIt := w.compared(w.cast(*a.column, w.types.text), "=", spelling)
			tests = append(tests, w.and(w.fill(w.texts.isBoolean, *a.column), hasIt))
		}
	}
	return tests
}

// A column of bytes need not hold UTF-8, so it is never read as a text. It is compared with the bytes of a constant.

func (t term) holdsBytes() bool { return t.column != nil && t.held.is(bytesClass) }

func (w *writer) bytesOf(s string) fragment {
	return w.fill(w.bytes.fromHex, w.text(hex.EncodeToString([]byte(s))))
}

func (w *writer) isAmongBytes(a term, texts []string, negated bool) fragment {
	constants := make([]fragment, len(texts))
	for i, s := range texts {
		constants[i] = w.bytesOf(s)
	}
	return w.among(*a.column, constants, negated)
}

func (w *writer) hexOf(t term) fragment {
	if t.holdsBytes() {
		return w.fill(cmp.Or(w.bytes.hex, w.texts.hex), *t.column)
	}
	return w.fill(w.texts.hex, w.as(t, lang.Text))
}

// matchesBytes writes contains, starts with or ends with. At either end, the hexadecimal digits line up.
func (w *writer) matchesBytes(t term, p pattern.Pattern) fragment {
	if p.Op == lang.OpContains {
		return w.fill(w.bytes.contains, *t.column, w.bytesOf(p.Text))
	}
	return w.fits(w.hexOf(t), pattern.Pattern{Op: p.Op, Text: hex.EncodeToString([]byte(p.Text))})
}

// isInBasicPlane reports whether a column of MySQL's older utf8 could hold the text.
// To compare it with any other fails the query.
func isInBasicPlane(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > math.MaxUint16 })
}

func (t term) isInEnum(s string) bool {
	return t.declared != nil && slices.ContainsFunc(t.declared.Enum, func(v lang.Value) bool {
		return v.Kind() == lang.Text && v.Text() == s
	})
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
func (w *writer) columnText(t term) fragment {
	column, asText := *t.column, w.texts.column
	switch {
	case t.holdsBytes():
		return w.unsupported("its bytes need not be text", "compare it with a constant, or test hex() of it")
	case t.held.is(textClass) && w.texts.hasStrictTypes:
		return column
	case t.held.is(addressClass), t.held.is(unknownClass) && t.layout.Form == govalue.Address:
		asText = cmp.Or(w.texts.address, asText)
	case t.held.is(unknownClass) && t.layout.Form == govalue.Identifier:
		asText = cmp.Or(w.bytes.anyText, asText)
	case t.isUntyped():
		asText = cmp.Or(w.texts.assumed, asText)
	}
	text := w.optional(asText, column)
	text.isBinary = w.texts.column == w.texts.binary
	return text
}

// equalsOnlyItself reports whether t equals a constant text only where it is a text of the same characters.
func (w *writer) equalsOnlyItself(t, constant term) bool {
	test := w.equality(t, constant)
	mayBeOtherKind := test.Class != value.Characters && t.kinds != lang.Text
	return t.kinds.Has(lang.Text) && test.Respelled != value.Anywhere && !mayBeOtherKind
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
