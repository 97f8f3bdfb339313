package value

import (
	"math"
	"regexp"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// This file words why a text could not be read. Each hint gives a way to read
// the text, and following it gives the rows that were meant or another error.

const (
	byCharacters = "to order by characters, write text({x})"
	notAValue    = "if it holds one, take that out with extract() or replace(); " +
		"if it stands for no value, write try({whole})"
	formatHint = "give its format, as in timestamp({x}, '%d.%m.%Y %H:%M')"
)

// unreadable returns the invalid value for a text that could not be read as a kind.
func unreadable(text Value, want lang.Kind, reading Reading) Value {
	if reading == Ambiguous {
		return ambiguous(text)
	}
	why := isNot(want)
	hint := notAValue
	switch m := text.Classify(nil); {
	case want == lang.Boolean:
		hint = "compare it with the text that means true, as in {x} = 'on'"
	case m.Class == TimeText && want == lang.Duration:
		why = "has a date, and is compared with a duration or a time of day"
		hint = "take its time of day with time({x})"
	case m.Class == TimeText:
		hint = "it is a time: compare it with one such as 2024-01-31, or take a part, as in year({x})"
	case m.Class == DurationText:
		hint = "it is a duration or a time of day: compare it with one such as 90m or '9:30'"
	case m.Class == Numeral && serialDateHint(m.Value, want) != "":
		hint = serialDateHint(m.Value, want)
	case m.Class == Numeral && want == lang.Time:
		hint = "read seconds since 1970 with from_unix({x}), milliseconds with from_unix_ms({x}), " +
			"and other digits by their format, as in timestamp({x}, '%d%m%Y')"
	case m.Class == Numeral:
		hint = KindHint(lang.Number, want)
	case want == lang.Time && HasDigit(text.Text()):
		hint = formatHint
	case m.Class == WithUnit && want == lang.Duration:
		hint = "give the number its length, as in replace({x}, '{unit}', '') * 1m for minutes"
	case m.Class == WithUnit && strings.Contains(text.Text(), "%"):
		hint = "number({x}) reads 12% as 0.12, and replace({x}, '%', '') as 12"
	case m.Class == WithUnit:
		hint = "take the unit off with replace({x}, '{unit}', '')"
	case want == lang.Number && hasOtherMarks(text):
		return otherMarks(text)
	case m.Class == NumberLike && MayBeVersion(text):
		hint = "if it is a version, write version({x}), and put the other side in quotes"
	}
	return NewInvalid(lang.CodeUnreadable, text, why, hint)
}

// unreadableAgainst is unreadable for the text on the left of a comparison. If that
// is a constant, the row's value on the right is the one to show.
func (c Comparison) unreadableAgainst(text, other Value, reading Reading) Value {
	hasUnit := other.Kind() == lang.Number && text.hasUnit()
	switch {
	case c.Left.isFixed() && hasUnit:
		return NewInvalid(lang.CodeUnit, other, "has no unit, and is compared with an amount that has one",
			"write the amount as a bare number, in the row's unit").From(1)
	case c.Left.isFixed() && other.Kind() == lang.Time && isDuration(text.Text()):
		return NewInvalid(lang.CodeIncomparable, other, "has a date, and is compared with a duration or a time of day",
			"take its time of day with time({x})").From(1)
	case c.Left.isFixed() && reading != Ambiguous:
		return NewInvalid(lang.CodeIncomparable, other, "cannot be compared with a text that "+isNot(other.Kind()),
			"to compare characters, write text({x})").From(1)
	case c.Right.isFixed() && hasUnit:
		invalid := Invalid{Code: lang.CodeUnreadable, Value: text, Why: isNot(lang.Number), Bound: other.String()}
		invalid.Hint = "it has a unit, so compare it with an amount such as '{y} {unit}'"
		if strings.Contains(text.Text(), "%") {
			invalid.Hint = "write '{y}%' for that many percent"
			if math.Abs(other.Float()) <= 1 {
				invalid.Hint += "; if {y} is a fraction of the whole, write number({x})"
			}
		}
		return invalid.AsValue()
	}
	return unreadable(text, other.Kind(), reading)
}

// DifferentUnits returns the invalid value for an amount that meets one with another unit.
func DifferentUnits(amount Value, otherUnit string) Value {
	hint := "units are not converted: write one test for {unit} and one for each other unit, " +
		"put each in try(), and join them with or; if these are codes, write text({x})"
	switch unit := writtenUnit(amount); {
	case isSizeUnit(unit):
		hint = "to read sizes in any unit, write quantity({x})"
	case unit == "" && isSizeUnit(otherUnit):
		hint = "if it counts bytes or single things, write quantity({x})"
	case unit == "":
		hint = "it has no unit, so compare it with a plain number in the unit that it is counted in"
	}
	return NewInvalid(lang.CodeUnit, amount, "is not in the same unit as the other amount", hint)
}

func isSizeUnit(unit string) bool {
	return unit == "B" || hasWord("k K M G T P Ki Mi Gi Ti Pi", strings.TrimSuffix(unit, "B"))
}

func notAnAmount(text Value) Value {
	if hasOtherMarks(text) {
		return otherMarks(text)
	}
	return NewInvalid(lang.CodeUnreadable, text, "is not an amount, and is compared with one", byCharacters)
}

// Unordered returns the invalid value for a text that is empty or [NumberLike], which is not ordered by its characters.
func Unordered(text Value) Value {
	s := trim(text.Text())
	_, reading := text.Read(lang.Time, nil)
	why := "looks like a number or a date, but cannot be read as one"
	hint := "if it is a date, " + formatHint + "; " + byCharacters
	switch {
	case s == "":
		why, hint = "is empty, and so would be below every text", byCharacters
	case reading == Ambiguous:
		return ambiguous(text)
	case hasOtherMarks(text):
		return otherMarks(text)
	case MayBeVersion(text):
		hint = "to order versions or IPv4 addresses, write version({x}); " + byCharacters
	}
	return NewInvalid(lang.CodeNoOrder, text, why, hint)
}

// MayBeVersion reports whether the text reads as a version, and not just because 2010-02-30 could be one.
func MayBeVersion(text Value) bool {
	v, ok := readVersion(text.Text())
	return ok && (strings.Contains(v.release, ".") || !isDigit(trim(text.Text())[0]))
}

// hasOtherMarks reports whether the text would be a number or an amount under another decimal mark.
func hasOtherMarks(text Value) bool {
	_, byPoint := ReadAmount(text.Text(), lang.Notation{Decimal: lang.DecimalPoint})
	_, byComma := ReadAmount(text.Text(), lang.Notation{Decimal: lang.DecimalComma})
	return byPoint == Readable || byComma == Readable
}

func otherMarks(text Value) Value {
	why := [...]string{
		lang.PlainDecimal: "is a number with a decimal comma or thousands marks",
		lang.DecimalPoint: "does not fit its column's numbers, which have a decimal point",
		lang.DecimalComma: "does not fit its column's numbers, which have a decimal comma",
	}[text.Notation().Decimal]
	return NewInvalid(lang.CodeDecimalMark, text, why,
		"say which mark is the decimal one, or read 1,234.5 with replace({x}, ',', '') "+
			"and 1.234,5 with replace(replace({x}, '.', ''), ',', '.')")
}

func ambiguous(text Value) Value {
	notation := text.Notation()
	notation.FirstYear = 1930
	if _, reading := ReadTime(text.Text(), notation, nil); reading == Readable {
		return UnknownCentury(text)
	}
	why := [...]string{
		lang.AnyOrder:   "could have its day or its month first",
		lang.DayFirst:   "does not fit its column's dates, which have the day first",
		lang.MonthFirst: "does not fit its column's dates, which have the month first",
		lang.YearFirst:  "does not fit its column's dates, which have the year first",
	}[notation.Dates]
	if orders := DateOrdersOf(text.Text()); notation.Dates == lang.AnyOrder && orders.Has(lang.YearFirst) {
		why = "could have its day, its month or its year first"
		if !orders.Has(lang.MonthFirst) {
			why = "could have its day or its year first"
		}
	}
	return NewInvalid(lang.CodeAmbiguousDate, text, why, "say which order dates have, or give its format: {formats}")
}

// formatsOf returns a call of timestamp for each order in which the date in a text can be read.
func formatsOf(text, subject string) string {
	var calls []string
	orders := DateOrdersOf(text)
	for order, codes := range [...]string{lang.DayFirst: "dmY", lang.MonthFirst: "mdY", lang.YearFirst: "Ymd"} {
		if codes != "" && orders.Has(lang.DateOrder(order)) {
			calls = append(calls, "timestamp("+subject+", "+lang.QuoteText(formatOf(trim(text), codes))+")")
		}
	}
	return strings.Join(calls, " or ")
}

var formatParts = regexp.MustCompile(`(?i)[+-]\d\d:?\d\d$|z$|\d+|[ap]m`)

// formatOf puts strftime's codes in the place of a time's parts, and those of its date in the order given.
func formatOf(text, dateCodes string) string {
	codes := dateCodes + "HMSf"
	if strings.Contains(strings.ToLower(text), "m") {
		codes = dateCodes + "IMSf"
	}
	return formatParts.ReplaceAllStringFunc(text, func(part string) string {
		inDate := len(codes) > len("HMSf")
		sign := ""
		switch {
		case strings.HasSuffix(strings.ToLower(part), "m"):
			return "%p"
		case !isDigit(part[0]) && inDate: // The -2024 of 01-02-2024 is no offset.
			sign, part = part[:1], part[1:]
		case !isDigit(part[0]):
			return "%z"
		case codes == "":
			return part
		}
		code := codes[:1]
		if codes = codes[1:]; code == "Y" && len(part) <= 2 {
			code = "y"
		}
		return sign + "%" + code
	})
}

// UnknownCentury returns the invalid value for a date whose year [FullYear] does not know.
func UnknownCentury(text Value) Value {
	return NewInvalid(lang.CodeShortYear, text,
		"has a two-digit year from 30 to 68, which could be in the 1900s or the 2000s",
		"say in which year the hundred years start, or write the year in full")
}

// otherSpelling returns the invalid value for a cell that is the number in a quoted text, but is spelled otherwise.
func otherSpelling(cell, quoted Value) Value {
	return (&Invalid{
		Code: lang.CodeOtherSpelling, Value: cell, Bound: trim(quoted.Text()),
		Why:  "is the quoted number in another spelling",
		Hint: "to mean the number, write {y} without quotes; to mean just those characters, write text({x})",
	}).AsValue()
}

func mixedClocks() Value {
	return NewInvalid(lang.CodeIncomparable, Value{},
		"compares minutes and seconds, as in 1:23.4, with what may be hours and minutes",
		"write minutes and seconds as '1:30.0', and hours and minutes as '1:30:00'")
}
