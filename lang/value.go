package lang

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/mem"
)

// Value is one value of the language. The zero Value is null.
//
// It is four words, the most that the Go compiler keeps in registers, and making
// one never allocates. Text and collections are views of the row they came from.
type Value struct {
	tag   uint64      // kind, marks, notation, and the nanoseconds of a time
	word  uint64      // a scalar's bits, or a length
	data  mem.Pointer // bytes of text, a collection's content, or a *Problem
	shape *Shape
}

const (
	markFloat   = 1 << (8 + iota)
	markFloat32 // beside markFloat: compare at single precision
	markBig     // an integer beyond int64, held as its digits
	markCell    // text from a CSV cell, or the null of an empty one
	markLasting // text in a Go string, which outlives its row

	decimalShift = 16
	datesShift   = 20
	notationBits = 0xff << decimalShift
	nanosShift   = 32
)

// BoolValue returns true or false.
func BoolValue(b bool) Value {
	if b {
		return Value{tag: uint64(Boolean), word: 1}
	}
	return Value{tag: uint64(Boolean)}
}

// IntValue returns a whole number.
func IntValue(n int64) Value { return Value{tag: uint64(Number), word: uint64(n)} }

// UintValue returns a whole number that may lie beyond int64.
func UintValue(n uint64) Value {
	if n > math.MaxInt64 {
		return bigValue(strconv.FormatUint(n, 10))
	}
	return IntValue(int64(n))
}

// FloatValue returns a number, or null for NaN.
func FloatValue(f float64) Value {
	if math.IsNaN(f) {
		return Value{}
	}
	return Value{tag: uint64(Number) | markFloat, word: math.Float64bits(f)}
}

// Float32Value returns a number that is compared at single precision.
func Float32Value(f float32) Value {
	v := FloatValue(float64(f))
	if !v.IsNull() {
		v.tag |= markFloat32
	}
	return v
}

// bigValue takes digits without leading zeros, perhaps after a minus.
func bigValue(digits string) Value { return view(uint64(Number)|markBig, digits) }

// TextValue returns a text, which may be a view of a buffer.
func TextValue(s string) Value { return view(uint64(Text), s) }

// StringValue returns a text that is known not to be a view of a buffer.
func StringValue(s string) Value { return view(uint64(Text)|markLasting, s) }

// CellValue returns a CSV cell: text that is read by its column's notation.
// An empty cell is null, yet also blank and equal to the empty text.
func CellValue(s string, n Notation) Value {
	if s == "" {
		return Value{tag: markCell}
	}
	return view(uint64(Text)|markCell|uint64(n.Decimal)<<decimalShift|uint64(n.Dates)<<datesShift, s)
}

func view(tag uint64, s string) Value {
	return Value{tag: tag, word: uint64(len(s)), data: mem.StringData(s)}
}

// TimeValue returns an instant. The zone of t is not kept.
func TimeValue(t time.Time) Value { return unixValue(t.Unix(), t.Nanosecond()) }

func unixValue(seconds int64, nanos int) Value {
	return Value{tag: uint64(Time) | uint64(nanos)<<nanosShift, word: uint64(seconds)}
}

// DurationValue returns a length of time.
func DurationValue(d time.Duration) Value { return Value{tag: uint64(Duration), word: uint64(d)} }

// Kind returns the value's one kind.
func (v Value) Kind() Kind { return Kind(v.tag) }

// IsNull reports whether v is null or missing.
func (v Value) IsNull() bool { return v.Kind() == Null }

// IsEmptyCell reports whether v is the null that an empty CSV cell gives.
func (v Value) IsEmptyCell() bool { return v.tag == markCell }

// IsInt reports whether v is a number held as an int64.
func (v Value) IsInt() bool { return v.tag == uint64(Number) }

// IsFloat reports whether v is a number held as a float64.
func (v Value) IsFloat() bool { return v.tag == uint64(Number)|markFloat }

// IsFloat32 reports whether v is a number that is compared at single precision.
func (v Value) IsFloat32() bool { return v.tag&markFloat32 != 0 }

// IsBig reports whether v is a whole number beyond int64.
func (v Value) IsBig() bool { return v.tag&markBig != 0 }

// Bool returns the content of a Boolean.
func (v Value) Bool() bool { return v.word != 0 }

// Int returns the content of a value for which IsInt holds.
func (v Value) Int() int64 { return int64(v.word) }

// Text returns the content of a Text.
func (v Value) Text() string { return mem.StringAt(v.data, int(v.word)) }

// Time returns the content of a Time, in UTC.
func (v Value) Time() time.Time { return time.Unix(int64(v.word), int64(v.tag>>nanosShift)).UTC() }

// Duration returns the content of a Duration.
func (v Value) Duration() time.Duration { return time.Duration(v.word) }

// Problem returns why v could not be computed, or nil if it could.
func (v Value) Problem() *Problem {
	if v.Kind() != Failure {
		return nil
	}
	return (*Problem)(v.data)
}

// Notation returns how numbers and dates are spelled in the text v.
func (v Value) Notation() Notation {
	return Notation{DecimalMark(v.tag >> decimalShift & 0xf), DateOrder(v.tag >> datesShift & 0xf)}
}

// Respelled returns the text s, to be read by the notation of the text v.
func (v Value) Respelled(s string) Value { return view(uint64(Text)|v.tag&notationBits, s) }

// Detached returns a scalar that stays good after its row has gone.
func (v Value) Detached() Value {
	if v.Kind() == Text && v.tag&markLasting == 0 {
		return view(v.tag|markLasting, strings.Clone(v.Text()))
	}
	return v
}
