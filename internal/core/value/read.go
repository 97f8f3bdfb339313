package value

import (
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Reading is how reading a text as another kind ended.
type Reading uint8

// The ways a reading ends.
const (
	Readable   Reading = iota
	Missing            // the text is a word for null, such as NA
	Unreadable         // the text is not of that kind
	Ambiguous          // the text is a date, but which one is not known
)

// IsNullWord reports whether s is one of the usual ways to write "no value".
func IsNullWord(s string) bool {
	s = trim(s)
	return s == "" || len(s) <= 4 && (s[0]|0x20 == 'n' || !isLetter(s[0]) && !isDigit(s[0])) &&
		words.EqualsAnyFold(s, NullWords...)
}

// The words that stand for a value, in any case. SQL reads a text by the same lists.
var (
	NullWords  = []string{"na", "n/a", "#n/a", "nan", "null", `\n`, "-"}
	TrueWords  = []string{"true", "t", "yes", "y", "1"}
	FalseWords = []string{"false", "f", "no", "n", "0"}
)

// notRead is the end of a reading that found no value in s.
func notRead(s string) (Value, Reading) {
	if IsNullWord(s) {
		return Value{}, Missing
	}
	return Value{}, Unreadable
}

// ReadBool reads true/false, t/f, yes/no, y/n or 1/0 in any case.
func ReadBool(s string) (Value, Reading) {
	switch s = trim(s); {
	case words.EqualsAnyFold(s, TrueWords...):
		return Bool(true), Readable
	case words.EqualsAnyFold(s, FalseWords...):
		return Bool(false), Readable
	}
	return notRead(s)
}

// Read reads the text v as a boolean, number, time or duration. A number may
// have a currency sign, and a duration may be a clock time. A time that names no
// zone is in zone; nil is UTC.
func (v Value) Read(kind lang.Kind, zone *time.Location) (Value, Reading) {
	switch kind {
	case lang.Number:
		amount, reading := ReadAmount(v.Text(), v.Notation())
		if !amount.isNumber() {
			return Value{}, Unreadable
		}
		return amount.Number, reading
	case lang.Time:
		return ReadTime(v.Text(), v.Notation(), zone)
	case lang.Duration:
		if clock, ok := ReadClock(v.Text()); ok {
			return clock, Readable
		}
		return ReadDuration(v.Text())
	}
	return ReadBool(v.Text())
}

// ReadQuantity reads the text v as whichever of number, time and duration it spells.
func (v Value) ReadQuantity(zone *time.Location) (Value, Reading) {
	if s := v.Text(); len(s) >= len("2006-01-02") && isoStart.fits(s) { // It is no number, and no duration.
		return ReadTime(s, v.Notation(), zone)
	}
	for _, kind := range [...]lang.Kind{lang.Number, lang.Time, lang.Duration} {
		if read, reading := v.Read(kind, zone); reading != Unreadable {
			return read, reading
		}
	}
	return Value{}, Unreadable
}

// ReadDate reads a text as a time, or a number such as 20060426 as that date.
func (v Value) ReadDate(zone *time.Location) (Value, Reading) {
	if v.Kind() == lang.Text {
		return v.Read(lang.Time, zone)
	}
	n, whole := v.Whole()
	if !whole || n/10000 < firstCompactYear || n/10000 > lastCompactYear {
		return Value{}, Unreadable
	}
	d := date{int(n / 10000), int(n / 100 % 100), int(n % 100)}
	if !d.exists() {
		return Value{}, Unreadable
	}
	return d.start(zone), Readable
}

// As returns v as a boolean, number, time or duration, reading it if it is
// text. The result is of that kind, null, or invalid.
func (v Value) As(kind lang.Kind, zone *time.Location) Value {
	switch v.Kind() {
	case kind, lang.InvalidKind:
		return v
	case lang.Null:
		return Value{}
	case lang.Text:
		read, reading := v.Read(kind, zone)
		if reading > Missing {
			return unreadable(v, kind, reading)
		}
		return read
	case lang.Number:
		n, whole := v.Whole()
		if kind == lang.Boolean && whole && (n == 0 || n == 1) {
			return Bool(n == 1)
		}
		date, reading := v.ReadDate(zone)
		if kind == lang.Time && reading == Readable {
			return date
		}
	}
	return WrongKind(v, kind)
}

// AsQuantity returns v as a number, time or duration, or else null or invalid.
func (v Value) AsQuantity(zone *time.Location) Value {
	switch v.Kind() {
	case lang.Number, lang.Time, lang.Duration:
		return v
	case lang.Text:
		read, reading := v.ReadQuantity(zone)
		if reading == Ambiguous {
			return unreadable(v, lang.Time, reading)
		}
		if reading != Unreadable {
			return read.withoutClockShape()
		}
	}
	return v.As(lang.Number, zone)
}

// AsTimeOrDuration returns the text v as a time, or else as a clock time or a duration.
func (v Value) AsTimeOrDuration(zone *time.Location) Value {
	read, reading := v.Read(lang.Time, zone)
	if reading == Unreadable {
		read, reading = v.Read(lang.Duration, zone)
	}
	if reading > Missing {
		return unreadable(v, lang.Time, reading)
	}
	return read.withoutClockShape()
}

// trim is strings.TrimSpace, made cheap for text that needs no trimming.
func trim(s string) string {
	if s != "" && s[0]-'!' < 0x5e && s[len(s)-1]-'!' < 0x5e {
		return s
	}
	return strings.TrimSpace(s)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// HasDigit reports whether s has a digit, as every number, time and duration does.
func HasDigit(s string) bool {
	for i := range len(s) {
		if isDigit(s[i]) {
			return true
		}
	}
	return false
}
