package lang

import (
	"strings"
	"time"
)

// Notation is how a source spells numbers and dates. The zero Notation has a
// decimal point, no thousands marks and no known order for slash dates.
type Notation struct {
	Decimal DecimalMark
	Dates   DateOrder
}

// DecimalMark says which marks a number may hold.
type DecimalMark uint8

// The ways to write numbers. Spaces and apostrophes also group thousands in the last two.
const (
	PlainDecimal DecimalMark = iota // 1234.5
	DecimalPoint                    // 1,234.5
	DecimalComma                    // 1.234,5
)

// DateOrder says how to read a date such as 01/02/2024.
type DateOrder uint8

// The orders. Under AnyOrder a date is read only if it has one reading.
const (
	AnyOrder DateOrder = iota
	DayFirst
	MonthFirst
)

// Reading is how reading a text as another kind ended.
type Reading uint8

// The ways a reading ends.
const (
	Readable   Reading = iota
	Missing            // the text is a mark such as NA
	Unreadable         // the text is not of that kind
	Ambiguous          // the text is a date, but which one is not known
)

// IsMissingMark reports whether s is one of the usual ways to write "no value".
func IsMissingMark(s string) bool {
	s = trim(s)
	return s == "" || len(s) <= 4 && !isDigit(s[0]) && isOneOf(s, "na", "n/a", "#n/a", "nan", "null", `\n`, "-")
}

// notRead is the end of a reading that found no value in s.
func notRead(s string) (Value, Reading) {
	if IsMissingMark(s) {
		return Value{}, Missing
	}
	return Value{}, Unreadable
}

// ReadBool reads true/false, t/f, yes/no, y/n or 1/0 in any case.
func ReadBool(s string) (Value, Reading) {
	switch s = trim(s); {
	case isOneOf(s, "true", "t", "yes", "y", "1"):
		return BoolValue(true), Readable
	case isOneOf(s, "false", "f", "no", "n", "0"):
		return BoolValue(false), Readable
	}
	return notRead(s)
}

// Read reads the text v as a boolean, number, time or duration. A time that
// names no zone is in zone; nil is UTC.
func (v Value) Read(kind Kind, zone *time.Location) (Value, Reading) {
	switch kind {
	case Number:
		return ReadNumber(v.Text(), v.Notation())
	case Time:
		return ReadTime(v.Text(), v.Notation(), zone)
	case Duration:
		return ReadDuration(v.Text())
	}
	return ReadBool(v.Text())
}

// ReadQuantity reads the text v as whichever of number, time and duration it spells.
func (v Value) ReadQuantity(zone *time.Location) (Value, Reading) {
	for _, kind := range [...]Kind{Number, Time, Duration} {
		if read, reading := v.Read(kind, zone); reading != Unreadable {
			return read, reading
		}
	}
	return Value{}, Unreadable
}

// As returns v as a boolean, number, time or duration, reading it if it is
// text. The result is of that kind, null, or a failure.
func (v Value) As(kind Kind, zone *time.Location) Value {
	switch v.Kind() {
	case kind, Failure:
		return v
	case Null:
		return Value{}
	case Text:
		read, reading := v.Read(kind, zone)
		if reading > Missing {
			return unreadable(v, kind, reading)
		}
		return read
	case Number:
		if n, whole := v.Whole(); kind == Boolean && whole && (n == 0 || n == 1) {
			return BoolValue(n == 1)
		}
	}
	return WrongKind(v, kind)
}

// AsQuantity returns v as a number, time or duration, or else null or a failure.
func (v Value) AsQuantity(zone *time.Location) Value {
	switch v.Kind() {
	case Number, Time, Duration:
		return v
	case Text:
		read, reading := v.ReadQuantity(zone)
		if reading == Ambiguous {
			return unreadable(v, Time, reading)
		}
		if reading != Unreadable {
			return read
		}
	}
	return v.As(Number, zone)
}

// trim is strings.TrimSpace, made cheap for text that needs no trimming.
func trim(s string) string {
	if s != "" && s[0]-'!' < 0x5e && s[len(s)-1]-'!' < 0x5e {
		return s
	}
	return strings.TrimSpace(s)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// isOneOf compares s with ASCII words, whatever its case.
func isOneOf(s string, words ...string) bool {
	for _, word := range words {
		if len(word) == len(s) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}
