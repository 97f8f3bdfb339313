package value

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
)

// A Look is what a text appears to be, which decides how it is ordered against another text.
type Look uint8

// The looks.
const (
	Word       Look = iota // Moss, B20, a UUID: ordered by its characters
	NullWord               // NA, or the empty text
	Quantity               // a bare number, a time or a duration
	WithUnit               // an amount such as $5 or 20 kg
	Period                 // 2024-01 or 2024-Q1
	NumberLike             // 1.10.0, 1,000 or 01/02/2024: it means a value, but which is not known
)

// Look returns what the text v appears to be. For a [Quantity] it also returns the
// number, time or duration; for any other look, v.
func (v Value) Look(zone *time.Location) (Look, Value) {
	s := v.Text()
	switch {
	case IsNullWord(s):
		return NullWord, v
	case !HasDigit(s), isPlainCode(s):
		return Word, v
	}
	amount, reading := ReadAmount(s, v.Notation())
	switch {
	case reading == Readable && amount.Unit == "":
		return Quantity, amount.Number
	case reading == Readable:
		return WithUnit, v
	}
	read, reading := v.Read(lang.Time, zone)
	if reading == Unreadable {
		read, reading = v.Read(lang.Duration, zone)
	}
	switch s = trim(s); {
	case reading == Readable:
		return Quantity, read
	case reading == Missing:
		return NullWord, v
	case isPeriod(s):
		return Period, v
	case reading == Ambiguous, isNumberLike(s), isDateLike(s):
		return NumberLike, v
	}
	return Word, v
}

// isPlainCode is a quick test for the usual word with digits: letters and then digits, such as B20, but not v2 or Jan24.
func isPlainCode(s string) bool {
	r := timeReader{rest: s}
	letters := r.word()
	_, rest := cutDigits(r.rest)
	return letters != "" && rest == "" && letters != "v" && nameIndex(letters, monthNames) == 0
}

var longAbbreviations = strings.Fields("Sept Tues Thur Thurs")

// calendarNamesOf returns the names of the months or those of the weekdays if s is one of them,
// whole or cut short in a usual way. It returns nil for any other text, such as Marc.
func calendarNamesOf(s string) []string {
	s = trim(s)
	spellsIt := func(name string) bool { return strings.EqualFold(s, name) }
	for _, names := range [...][]string{monthNames, weekdayNames} {
		i := nameIndex(s, names)
		if i > 0 && (len(s) == 3 || len(s) == len(names[i-1]) || slices.ContainsFunc(longAbbreviations, spellsIt)) {
			return names
		}
	}
	return nil
}

// IsCalendarName reports whether s is the name of a month or of a weekday.
func IsCalendarName(s string) bool { return calendarNamesOf(s) != nil }

// QuantityOrText returns the bare number, time or duration that the text v spells, else v.
// It is how the constant of an ordering is read once, and not in every row.
func (v Value) QuantityOrText(zone *time.Location) Value {
	if v.IsVersion() {
		return v
	}
	_, read := v.Look(zone)
	return read
}

// startsWithYear reports whether s starts with four digits, and no more, from 1000 to 2999.
func startsWithYear(s string) bool {
	digits, _ := cutDigits(s)
	return len(digits) == 4 && (s[0] == '1' || s[0] == '2')
}

// isPeriod reports whether s is a year and then a month, a quarter, a half, a week
// or a second year: 2024-01, 2024Q1, 2024-H2, 2024-W05, 2024M01 or 2023/24.
func isPeriod(s string) bool {
	if !startsWithYear(s) || len(s) < len("2024Q1") {
		return false
	}
	rest := s[4:]
	if strings.IndexByte("-/_ ", rest[0]) >= 0 {
		rest = rest[1:]
	}
	if strings.IndexByte("QHWMqhw", rest[0]) >= 0 {
		digits, after := cutDigits(rest[1:])
		return after == "" && (len(digits) == 1 || len(digits) == 2)
	}
	digits, after := cutDigits(rest)
	return after == "" && s[4] != ' ' && (len(digits) == 2 || startsWithYear(digits))
}

// isNumberLike reports whether s is digits joined by marks, with at most a sign, a
// currency or v before them, and a unit or a pre-release tag after.
func isNumberLike(s string) bool {
	if isUUID(s) {
		return false
	}
	r := amountReader{rest: s}
	for r.prefix() {
		r.rest = trim(r.rest)
	}
	// A capital V needs three parts, since V20.1 is a diagnosis code.
	tagged := strings.HasPrefix(s, "v") || strings.HasPrefix(s, "V") && strings.Count(s, ".") >= 2
	if tagged {
		r.rest = s[1:]
	}
	digits, rest := cutDigits(r.rest)
	if digits == "" {
		return false
	}
	for {
		next := strings.TrimLeft(rest, ".,:/-+T"+thousandsMarks)
		joint := rest[:len(rest)-len(next)]
		if next == "" || !isDigit(next[0]) || utf8.RuneCountInString(joint) > len(" - ") {
			break
		}
		tagged = tagged || joint == "."
		_, rest = cutDigits(next)
	}
	if tagged && !strings.ContainsFunc(rest, func(r rune) bool {
		return r >= utf8.RuneSelf || !isTagByte(byte(r)) && !strings.ContainsRune(".+_~", r)
	}) {
		return true
	}
	_, rest = cutUnit(trim(rest))
	return strings.Trim(rest, ".,-) ") == ""
}

func isUUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-'
}

// isDateLike reports whether s, which has a digit, is a date that lacks a part or
// does not exist: "Jun 14 15:16:01", "Jan 2024", "31 Feb 2024" or "Q1 2024".
func isDateLike(s string) bool {
	if len(s) >= len("Q1 24") && s[0] == 'Q' && s[1] >= '1' && s[1] <= '4' && strings.IndexByte(" -/", s[2]) >= 0 {
		_, rest := cutDigits(s[3:])
		return rest == ""
	}
	hasMonth := false
	for r := (timeReader{rest: s}); r.rest != ""; {
		word := r.word()
		switch {
		case word == "" && strings.IndexByte("0123456789 .,:/-+'", r.rest[0]) >= 0:
			r.rest = r.rest[1:]
		case nameIndex(word, monthNames) > 0:
			hasMonth = true
		case word == "", nameIndex(word, weekdayNames) == 0 && !hasWord("st nd rd th am pm", word) && (len(word) > 4 || word != strings.ToUpper(word)):
			return false // Short words in capitals pass, as they may be PM or a zone.
		}
	}
	return hasMonth
}
