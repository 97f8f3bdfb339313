package sqlgen

import (
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A cast is guarded by the shape of its text. Even one that cannot fail takes
// more than the language does: NaN, 1_000, 'today'.
const (
	numberShape = `^\s*[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-2]?[0-9]?[0-9])?\s*$`
	// amountShape has $1,200.50, 5 €, -$5, (5.00) and 5-. In $1,200 the comma could be a decimal mark.
	amountShape = `^\s*(-?` + moneyShape + `|` + currency + `-` + digitsShape + `|[(](` + moneyShape + `|` +
		digitsShape + `)[)]|(` + moneyShape + `|` + digitsShape + `)-)\s*$`
	moneyShape = `(` + currency + ` ?(` + digitsShape + `|` + groupsShape + `)|(` + digitsShape + `|` + groupsShape +
		`) ?` + currency + `)`
	unsignedShape = `^[^-(]*$`
	// Only number() reads these two.
	percentShape      = `^\s*-?` + digitsShape + ` ?%\s*$`
	currencyCodeShape = `^\s*([A-Z]{3} -?` + digitsShape + `|-?` + digitsShape + ` ?[A-Z]{3})\s*$`
	currency          = `[$¢-¥฿₠-₿]`
	digitsShape       = `[0-9]+([.][0-9]+)?`
	groupsShape       = `[0-9]{1,3}(,[0-9]{3})+([.][0-9]+|,[0-9]{3})`
	dateShape         = `[0-9]{4}-[0-9][0-9]-[0-9][0-9]`
	// realDate is for an engine whose cast fails on 30 February.
	realDate = `([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)` +
		`|([1-9][0-9](0[48]|[2468][048]|[13579][26])|([2468][048]|[13579][26])00)-02-29)`
	minuteShape = `[T ]([01][0-9]|2[0-3]):[0-5][0-9]`
	secondShape = `:[0-5][0-9]([.][0-9]+)?`
	offsetShape = `(Z| ?[-+](0[0-9]|1[0-4])(:?[0-5][0-9])?)`
)

const durationHint = "multiply a number by its unit, as in seconds * 1s, or compare characters with text()"

// read writes a text read as another kind. It is null if the text is not of that kind.
func (w *writer) read(text fragment, u use) fragment {
	switch u.kind {
	case lang.Number:
		return w.let(text, func(text fragment) fragment { return w.readNumber(text, u) })
	case lang.Time:
		return w.let(text, w.readTime)
	case lang.Duration:
		return w.unsupported("it cannot read a text as a duration", durationHint)
	case lang.Boolean:
		return w.truthByWords(text, value.TrueWords, value.FalseWords)
	}
	return text
}

func (w *writer) readNumber(text fragment, u use) fragment {
	sqlType, form := w.types.double, wide|floating
	greatest := "1.7976931348623157e308" // stands for infinity, which not every engine has
	switch {
	case w.types.decimal == "": // such an engine keeps each number in the type that fits it
		form = wide
	case u.exact:
		sqlType, greatest = w.types.decimal, strings.Repeat("9", 38)
	case u.computed && w.types.anyDecimal != "":
		sqlType, form = w.types.anyDecimal, wide
	}
	number := w.readFinite(text, atom(sqlType), u.withUnits)
	if u.computed { // Arithmetic on infinity is invalid.
		return number.having(form)
	}
	return w.fill("COALESCE({4}, CASE WHEN {0} THEN {2} WHEN {1} THEN {3} END)",
		w.isOneOf(text, "inf", "+inf", "infinity", "+infinity"), w.isOneOf(text, "-inf", "-infinity"),
		w.cast(w.quote(greatest), sqlType), w.cast(w.quote("-"+greatest), sqlType), number).having(form)
}

func (w *writer) readFinite(text, sqlType fragment, withUnits bool) fragment {
	cast := func(digits fragment) fragment { return w.fill(w.reading.number, digits, sqlType) }
	if w.patterns.regexp == nil && withUnits {
		isPercentage := w.fits(text, pattern.Pattern{Op: lang.OpEndsWith, Text: "%"})
		hundredths := w.call("REPLACE", text, w.quote("%"), w.quote("e-2"))
		return w.let(w.fill("CASE WHEN {0} THEN {1} ELSE {2} END", isPercentage, hundredths, text), cast)
	}
	if w.patterns.regexp == nil {
		return cast(text)
	}
	signed := func(digits fragment) fragment {
		return w.fill("CASE WHEN {0} THEN 1 ELSE -1 END * {1}", w.matchesShape(text, unsignedShape), cast(digits))
	}
	digits := w.fill(w.reading.digitsOnly, text)
	number := w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} END", w.matchesShape(text, numberShape), cast(text),
		w.matchesShape(text, amountShape), signed(digits))
	if !withUnits {
		return number
	}
	return w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} ELSE {4} END",
		w.matchesShape(text, percentShape), signed(w.concat(digits, w.quote("e-2"))),
		w.matchesShape(text, currencyCodeShape), signed(digits), number)
}

func (w *writer) readTime(text fragment) fragment {
	if w.patterns.regexp == nil {
		instant := w.fill(w.reading.instant, text) // which takes a time without a zone as UTC
		if isSameZone(w.zone(), time.UTC) {
			return instant
		}
		return w.fill("CASE WHEN {0} THEN {1} ELSE {2} END", w.fill(w.times.isZoned, text), instant,
			w.instant(w.wall(instant, time.UTC), w.zone()))
	}
	date := `^\s*` + dateShape
	if w.reading.fails {
		date = `^\s*` + realDate
	}
	return w.fill("CASE WHEN {0} THEN {1} WHEN {2} THEN {3} END",
		w.matchesShape(text, date+minuteShape+secondShape+offsetShape+`\s*$`), w.fill(w.reading.instant, text),
		w.matchesShape(text, date+`(`+minuteShape+`(`+secondShape+`)?)?\s*$`),
		w.instant(w.fill(w.reading.wall, text), w.zone()))
}

// matchesShape tests a text against one of the shapes above, which every engine reads alike.
// Each must fit the whole text, since Snowflake cannot search.
func (w *writer) matchesShape(text fragment, shape string) fragment {
	return w.fill(w.patterns.regexp.test, w.binary(text), w.quote(strings.ReplaceAll(shape, "?", "{0,1}")))
}

// truthByWords writes a boolean value that is null for a text in neither list.
func (w *writer) truthByWords(text fragment, trueWords, falseWords []string) fragment {
	return w.fill("CASE WHEN {0} THEN {2} WHEN {1} THEN {3} END",
		w.isOneOf(text, trueWords...), w.isOneOf(text, falseWords...), w.boolean(true), w.boolean(false))
}

func (w *writer) isOneOf(text fragment, words ...string) fragment {
	if len(words) == 0 {
		return w.truth(false)
	}
	list := make([]fragment, len(words))
	for i, s := range words {
		list[i] = w.quote(s)
	}
	return w.compared(w.fill("LOWER(TRIM({0}))", w.binary(text)), "IN", w.call("", list...))
}

// mayEqual is false for a text that is a plain word: that is not equal to any
// number or time, whereas its null reading would leave equality unknown.
func (w *writer) mayEqual(t, other term, kind lang.Kind) fragment {
	if !t.needsParsing() || kind == lang.Text {
		return w.truth(true)
	}
	t.kinds = lang.Text
	text := w.as(t, lang.Text)
	missing := w.isOneOf(text, append([]string{""}, value.NullWords...)...)
	if other.constant && kind != lang.Boolean {
		return w.or(missing, w.fits(text, pattern.Pattern{Op: lang.OpGlob, Text: "*[0-9]*"}))
	}
	if kind == lang.Number && w.env.InvalidAsNull {
		return w.unsupported("it cannot tell a text such as 5 kg, which is null here, from a word, which is unequal",
			"put the text in number()")
	}
	return w.or(missing, w.fill("{0} IS NOT NULL", w.as(t, kind)), w.isNull(other, true))
}
