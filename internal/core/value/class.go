package value

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A Class is what a value is, as far as comparing goes. Classes are bits, so one Class may also be a set of them.
type Class uint32

// The classes. Each value has just one.
const (
	NullClass Class = 1 << iota // null, or invalid
	BooleanClass
	NumberClass
	EnumClass // a Go integer that also has a name
	TimeClass
	DurationClass
	VersionClass // what version(x) gives
	ListClass
	ObjectClass
	SpelledClass // an object that also stands for a text, as a Go error does

	// A text has one of these, by what it spells.

	NullWord     // NA, or the empty text
	Word         // Moss, B20, a UUID
	Numeral      // 12, or 3.50
	WithUnit     // $5, or 20 kg
	TimeText     // 31 Jan 2024
	DurationText // 90m, or 9:30
	Period       // 2024-01, or 2024-Q1
	DateInDoubt  // 01/02/2024
	NumberLike   // 1.10.0, 1,000 or Jan 2024, which mean values but cannot be read

	// A text takes one of these in place of its own class, by the way that the condition uses it.

	WordBound  // the 'M' of name >= 'M'
	RankBound  // the 'WARN' of level >= 'WARN'
	Characters // a text of which only the characters count

	endOfClasses
)

// The sets of classes that the table names.
const (
	anything = endOfClasses - 1
	anyText  = endOfClasses - NullWord
	objects  = ObjectClass | SpelledClass
	numbers  = NumberClass | EnumClass
	// mayBeDate has the numerals, since 20240131 is a date too.
	mayBeDate = Numeral | TimeText | DateInDoubt
)

// Has reports whether the two sets have a class in common.
func (c Class) Has(other Class) bool { return c&other != 0 }

// A Meaning is what a text spells.
type Meaning struct {
	Class Class
	// Value is the number, time or duration. A text that spells none of those stands for itself.
	Value Value
	// Unit is that of an amount.
	Unit string
	// Code says that a number is written as codes are: 007, +4420 or 1E5. It equals no other spelling.
	Code bool
}

// Classify returns what the text v spells in its notation. Nothing else decides that.
func (v Value) Classify(zone *time.Location) Meaning {
	s := v.Text()
	switch {
	case IsNullWord(s):
		return Meaning{Class: NullWord, Value: v}
	case !HasDigit(s), isPlainCode(s):
		return Meaning{Class: Word, Value: v}
	}
	switch amount, reading := ReadAmount(s, v.Notation()); {
	case reading == Readable && amount.Unit == "":
		return Meaning{Class: Numeral, Value: amount.Number, Code: amount.isCode()}
	case reading == Readable:
		return Meaning{Class: WithUnit, Value: amount.Number, Unit: amount.Unit, Code: amount.isCode()}
	}
	switch instant, reading := v.Read(lang.Time, zone); reading {
	case Readable:
		return Meaning{Class: TimeText, Value: instant}
	case Ambiguous:
		return Meaning{Class: DateInDoubt, Value: v}
	case Missing: // as 0000-00-00 is
		return Meaning{Class: NullWord, Value: v}
	}
	if duration, reading := v.Read(lang.Duration, zone); reading == Readable {
		return Meaning{Class: DurationText, Value: duration}
	}
	switch s = trim(s); {
	case isPeriod(s):
		return Meaning{Class: Period, Value: v}
	case isNumberLike(s), isDateLike(s), isISODuration(s):
		return Meaning{Class: NumberLike, Value: v}
	}
	return Meaning{Class: Word, Value: v}
}

var kindClasses = [256]Class{
	lang.Null: NullClass, lang.InvalidKind: NullClass,
	lang.Boolean: BooleanClass, lang.Number: NumberClass, lang.Time: TimeClass, lang.Duration: DurationClass,
	lang.List: ListClass, lang.Object: ObjectClass, lang.Text: Word,
}

// class returns the class of v without reading it, so any text counts as a word.
// That will do against all but another text.
func (v Value) class() Class {
	switch {
	case v.IsVersion():
		return VersionClass
	case v.IsEnum():
		return EnumClass
	case v.IsSpelled():
		return SpelledClass
	}
	return kindClasses[v.Kind()]
}

// isTruthWord reports whether s is true or false in any case, as spreadsheets and programs variously write them.
func isTruthWord(s string) bool { return words.EqualsAnyFold(s, "true", "false") }

// IsPlainWord is a quick test for the usual text that a [WordBound] orders by its characters.
func IsPlainWord(s string) bool { return s != "" && isLetter(s[0]) && !Text(s).isTime() }

// isTime reports whether the text v can only be a time or a clock time, though perhaps an ambiguous one.
func (v Value) isTime() bool {
	s := v.Text()
	if !HasDigit(s) || isDotted(trim(s), isDigit) && !strings.Contains(s, ".") {
		return false
	}
	_, reading := v.Read(lang.Time, nil)
	_, isClock := ReadClock(s)
	return reading == Readable || reading == Ambiguous || isClock
}

// MayBeCode reports whether a text that reads as a date is as likely a sort code
// or a version: 40-11-18 or 10.12.45. A row's 20-11-12 is then just another code,
// and not a date in doubt.
func MayBeCode(date string) bool {
	var r timeReader
	return strings.Trim(date, "0123456789-. ") == "" && r.read(date, lang.AnyOrder) && r.shortYear
}

// isPlainCode is a quick test for the usual word with digits: letters and then digits, such as B20, but not v2
// or Jan24.
func isPlainCode(s string) bool {
	r := timeReader{rest: s}
	letters := r.word()
	_, rest := cutDigits(r.rest)
	return letters != "" && rest == "" && letters != "v" && nameIndex(letters, monthNames) == 0
}

// isWeekday reports whether s is the name of a weekday, whole or cut short in a usual way.
func isWeekday(s string) bool {
	s = trim(s)
	i := nameIndex(s, weekdayNames)
	return i > 0 && (len(s) == 3 || len(s) == len(weekdayNames[i-1]) || words.EqualsAnyFold(s, "tues", "thur", "thurs"))
}

// HasOwnOrder reports whether s is a ranked word or a weekday, which are not ordered by their characters.
func HasOwnOrder(s string) bool { return IsRanked(s) || isWeekday(s) }

// QuantityOrText returns the bare number, time or duration that the text v spells, else v.
// It is how the constant of an ordering is read once, and not in every row.
func (v Value) QuantityOrText(zone *time.Location) Value {
	if v.IsVersion() {
		return v
	}
	if m := v.Classify(zone); m.Class != WithUnit {
		return m.Value
	}
	return v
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
		case word == "" || !mayStandInDate(word):
			return false
		}
	}
	return hasMonth
}

// mayStandInDate also takes any short word in capitals, which may be PM or a zone.
func mayStandInDate(word string) bool {
	isShortCapitals := len(word) <= 4 && word == strings.ToUpper(word)
	return isShortCapitals || nameIndex(word, weekdayNames) > 0 || hasWord("st nd rd th am pm", word)
}
