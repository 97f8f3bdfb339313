package value

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

// Value is one value of the language. The zero Value is null.
//
// It is four words, the most that the Go compiler keeps in registers, and making
// one never allocates. Text and collections are views of the row they came from.
type Value struct {
	tag   uint64      // the kind, the flags, a text's notation, and one more number in the upper half
	word  uint64      // a scalar's bits, or a length
	data  mem.Pointer // bytes of text, a collection's content, or an *Invalid
	shape *Shape
}

// A number without a flag is an int64. A number written with a fraction or an
// exponent has the first of flagFloat, flagDecimal and flagLong that holds it exactly.
const (
	flagFloat   = 1 << (8 + iota) // a float64, which stands for its shortest form: 0.1 is one tenth
	flagFloat32                   // beside flagFloat: compare at single precision
	flagDecimal                   // up to 18 digits in word, times a power of ten
	flagLong                      // more digits than that, held as text
	flagBig                       // an integer beyond int64, held as text

	flagCell         // text from a CSV cell or computed from one, or the null of an empty one
	flagNumberColumn // beside flagCell: the column holds nothing but numbers
	flagArgument     // text from a command line, which has no kinds either, and so compares as a cell does
	flagOwned        // text in a Go string, which outlives its row
	flagVersion      // text that version() has checked

	flagPeriod    // a date without a time of day, or a text such as 2024-01
	flagShortTime // a duration read from 9:30, which a stopwatch would mean as minutes and seconds
	flagStopwatch // a duration read from 9:30.25, which is minutes and seconds

	flagOffset // a time that was written with an offset other than 0, and so on another clock than UTC's

	flagNil // a list or object that was a nil slice or map

	decimalShift = 24
	datesShift   = 28
	// upperShift finds a time's nanoseconds, a decimal's exponent, or the first year of a text's notation.
	upperShift   = 32
	notationBits = 1<<64 - 1<<decimalShift
)

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{tag: uint64(lang.Boolean), word: 1}
	}
	return Value{tag: uint64(lang.Boolean)}
}

// Int returns a whole number.
func Int(n int64) Value { return Value{tag: uint64(lang.Number), word: uint64(n)} }

// Uint returns a whole number that may lie beyond int64.
func Uint(n uint64) Value {
	if n > math.MaxInt64 {
		return bigValue(strconv.FormatUint(n, 10))
	}
	return Int(int64(n))
}

// Float returns a number, or null for NaN.
func Float(f float64) Value {
	if math.IsNaN(f) {
		return Value{}
	}
	return Value{tag: uint64(lang.Number) | flagFloat, word: math.Float64bits(f)}
}

// Float32 returns a number that is compared at single precision.
func Float32(f float32) Value {
	v := Float(float64(f))
	if !v.IsNull() {
		v.tag |= flagFloat32
	}
	return v
}

// bigValue takes digits without leading zeros, perhaps after a minus.
func bigValue(digits string) Value { return view(uint64(lang.Number)|flagBig, digits) }

// Text returns a text, which may be a view of a buffer.
func Text(s string) Value { return view(uint64(lang.Text), s) }

// OwnedText returns a text that is known not to be a view of a buffer.
func OwnedText(s string) Value { return view(uint64(lang.Text)|flagOwned, s) }

// Cell returns a CSV cell: text that is read by its column's notation.
// An empty cell is null, yet also blank and equal to the empty text.
func Cell(s string, n lang.Notation) Value {
	if s == "" {
		return Value{tag: flagCell}
	}
	return view(uint64(lang.Text)|flagCell|notationTag(n), s)
}

// TextIn returns a text whose numbers and dates are spelled in a notation.
func TextIn(s string, n lang.Notation) Value { return view(uint64(lang.Text)|notationTag(n), s) }

// WithNotation returns the text v, to be read in another notation.
func (v Value) WithNotation(n lang.Notation) Value {
	v.tag = v.tag&^notationBits | notationTag(n)
	return v
}

func notationTag(n lang.Notation) uint64 {
	return uint64(n.Decimal)<<decimalShift | uint64(n.Dates)<<datesShift | uint64(n.FirstYear)<<upperShift
}

// InNumberColumn returns the cell v, marked as coming from a column of numbers.
func (v Value) InNumberColumn() Value {
	if v.Kind() == lang.Text {
		v.tag |= flagNumberColumn
	}
	return v
}

// NullCell returns a cell that stands for null, such as NA. It is like an empty one, but also equals its own text.
func NullCell(s string) Value { return view(flagCell, s) }

// Argument returns a parameter from a command line: a text that equals others as a cell does, so that 10.5
// equals 10.50.
func Argument(s string) Value { return view(uint64(lang.Text)|flagArgument|flagOwned, s) }

// IsArgument reports whether v is an [Argument], or a part of one.
func (v Value) IsArgument() bool { return v.tag&flagArgument != 0 }

// IsString reports whether v is a text of Go, JSON or protobuf, and so neither a cell nor a version.
func (v Value) IsString() bool {
	return v.tag&(0xff|flagCell|flagArgument|flagVersion) == uint64(lang.Text)
}

// IsCell reports whether v is a cell or an [Argument], or is computed from one.
func (v Value) IsCell() bool { return v.tag&(flagCell|flagArgument) != 0 }

func view(tag uint64, s string) Value {
	return Value{tag: tag, word: uint64(len(s)), data: mem.StringData(s)}
}

// Time returns an instant. The zone of t is not kept.
func Time(t time.Time) Value { return unixValue(t.Unix(), t.Nanosecond()) }

func unixValue(seconds int64, nanos int) Value {
	return Value{tag: uint64(lang.Time) | uint64(nanos)<<upperShift, word: uint64(seconds)}
}

// Duration returns a length of time.
func Duration(d time.Duration) Value { return Value{tag: uint64(lang.Duration), word: uint64(d)} }

// Kind returns the value's one kind.
func (v Value) Kind() lang.Kind { return lang.Kind(v.tag) }

// IsNull reports whether v is null or missing.
func (v Value) IsNull() bool { return v.Kind() == lang.Null }

// IsEmptyCell reports whether v is the null that an empty CSV cell gives.
func (v Value) IsEmptyCell() bool { return v.tag == flagCell }

// IsInt reports whether v is a number held as an int64.
func (v Value) IsInt() bool { return v.tag == uint64(lang.Number) }

// IsFloat reports whether v is a number held as a float64.
func (v Value) IsFloat() bool { return v.tag == uint64(lang.Number)|flagFloat }

// IsFloat32 reports whether v is a number that is compared at single precision.
func (v Value) IsFloat32() bool { return v.tag&flagFloat32 != 0 }

// IsBig reports whether v is a whole number beyond int64.
func (v Value) IsBig() bool { return v.tag&flagBig != 0 }

// IsLong reports whether v is a number, not written as an integer, that has
// more digits than a float64 keeps, such as 1.000000000000000001.
func (v Value) IsLong() bool { return v.tag&(flagDecimal|flagLong) != 0 }

// IsInteger reports whether v is a number that was written, or computed, without
// a fraction or an exponent. Only arithmetic on two of those can overflow.
func (v Value) IsInteger() bool { return v.IsInt() || v.IsBig() }

// Bool returns the content of a Boolean.
func (v Value) Bool() bool { return v.word != 0 }

// Int returns the content of a value for which IsInt holds.
func (v Value) Int() int64 { return int64(v.word) }

// Text returns the content of a Text.
func (v Value) Text() string { return mem.StringAt(v.data, int(v.word)) }

// Time returns the content of a Time, in UTC.
func (v Value) Time() time.Time { return time.Unix(int64(v.word), int64(v.tag>>upperShift)).UTC() }

// Duration returns the content of a Duration.
func (v Value) Duration() time.Duration { return time.Duration(v.word) }

// AsValue returns the invalid value that carries p.
func (p *Invalid) AsValue() Value { return Value{tag: uint64(lang.InvalidKind), data: mem.Pointer(p)} }

// Invalid returns why v could not be computed, or nil if it could.
func (v Value) Invalid() *Invalid {
	if v.Kind() != lang.InvalidKind {
		return nil
	}
	return (*Invalid)(v.data)
}

// Notation returns how numbers and dates are spelled in the text v.
func (v Value) Notation() lang.Notation {
	return lang.Notation{
		Decimal:   lang.DecimalMark(v.tag >> decimalShift & 0xf),
		Dates:     lang.DateOrder(v.tag >> datesShift & 0xf),
		FirstYear: uint16(v.tag >> upperShift),
	}
}

// WithText returns the text s, which is computed from the text v. It has the notation of v, and is a cell if v is.
func (v Value) WithText(s string) Value {
	return view(uint64(lang.Text)|v.tag&(notationBits|flagCell|flagArgument), s)
}

// Inside returns v, a part of the JSON in whole, with the notation of whole.
func (v Value) Inside(whole Value) Value {
	if v.Kind().Has(lang.Text | lang.List | lang.Object) {
		v.tag |= whole.tag & notationBits
	}
	return v
}

// Clone returns a scalar that stays good after its row has gone.
func (v Value) Clone() Value {
	if v.Kind() == lang.Text && v.tag&flagOwned == 0 {
		return view(v.tag|flagOwned, strings.Clone(v.Text()))
	}
	if v.IsEmptyCell() {
		return NullCell(strings.Clone(v.Text()))
	}
	return v
}
