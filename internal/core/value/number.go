package value

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
)

// Float returns the float64 nearest to the number v. A float32 gives the
// decimal that it prints as, so 0.1 stays 0.1.
func (v Value) Float() float64 {
	if v.IsFloat() {
		return math.Float64frombits(v.word)
	}
	return v.convertedFloat()
}

func (v Value) convertedFloat() float64 {
	switch {
	case v.IsInt():
		return float64(v.Int())
	case v.tag&(flagBig|flagLong) != 0:
		return parseFloat(v.Text())
	case v.tag&flagDecimal != 0:
		return v.heldDecimal().float()
	}
	var buffer [32]byte
	f, _ := strconv.ParseFloat(mem.String(v.appendNumber(buffer[:0])), 64)
	return f
}

func (v Value) isInfinite() bool {
	return v.tag&flagFloat != 0 && math.IsInf(math.Float64frombits(v.word), 0)
}

// Whole returns the number v as an int64, if it is exactly one.
func (v Value) Whole() (int64, bool) {
	if v.IsInt() {
		return v.Int(), true
	}
	return v.convertedWhole()
}

func (v Value) convertedWhole() (int64, bool) {
	switch f := v.Float(); {
	case math.Abs(f) < maxExactFloat:
		return int64(f), f == math.Trunc(f) && !v.IsLong()
	case math.Abs(f) > 1<<63:
		return 0, false
	}
	var buffer [32]byte
	n, err := strconv.ParseInt(mem.String(v.AppendDigits(buffer[:0])), 10, 64)
	return n, err == nil
}

// appendNumber writes the shortest form, with an exponent only where JSON
// encoders use one.
func (v Value) appendNumber(dst []byte) []byte {
	switch {
	case v.tag&flagFloat32 != 0:
		return words.AppendFloat(dst, math.Float64frombits(v.word), 32)
	case v.IsFloat():
		return words.AppendFloat(dst, math.Float64frombits(v.word), 64)
	}
	return v.AppendDigits(dst)
}

// AppendDigits writes the number v in its shortest form that has no exponent.
func (v Value) AppendDigits(dst []byte) []byte {
	switch {
	case v.IsInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.tag&(flagBig|flagLong) != 0:
		return append(dst, v.Text()...)
	case v.tag&flagDecimal != 0:
		var buffer [20]byte
		d := v.heldDecimal()
		return appendScaled(dst, d.digits < 0, strconv.AppendInt(buffer[:0], max(d.digits, -d.digits), 10), d.exponent)
	case v.IsFloat32():
		return strconv.AppendFloat(dst, math.Float64frombits(v.word)+0, 'f', -1, 32)
	}
	return strconv.AppendFloat(dst, math.Float64frombits(v.word)+0, 'f', -1, 64) // Adding 0 turns -0 into 0.
}

// compareNumbers is exact: neither side is rounded to the other's form, except
// that a float32 sets the precision.
func compareNumbers(a, b Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case (a.tag|b.tag)&flagFloat32 != 0:
		return cmp.Compare(a.single(), b.single())
	}
	// Rounding never turns an order round, so only numbers that round to one float64 need their digits.
	x, y := a.Float(), b.Float()
	switch {
	case x != y, a.IsFloat() && b.IsFloat():
		return cmp.Compare(x, y)
	case math.Abs(x) < maxExactFloat && !a.IsLong() && !b.IsLong():
		return 0
	case a.isInfinite():
		return cmp.Compare(x, 0)
	case b.isInfinite():
		return cmp.Compare(0, y)
	}
	var bufferA, bufferB [48]byte
	order := compareDigits(mem.String(a.AppendDigits(bufferA[:0])), mem.String(b.AppendDigits(bufferB[:0])))
	if x < 0 {
		return -order
	}
	return order
}

// compareDigits orders the sizes of two numbers of one sign, as AppendDigits writes them.
func compareDigits(a, b string) int {
	wholeA, _, _ := strings.Cut(a, ".")
	wholeB, _, _ := strings.Cut(b, ".")
	return cmp.Or(cmp.Compare(len(wholeA), len(wholeB)), cmp.Compare(a, b))
}

func (v Value) single() float32 {
	if v.tag&flagFloat != 0 {
		return float32(math.Float64frombits(v.word))
	}
	return float32(v.Float())
}

// Scaled returns the number digits × 10^exponent, or null if only its text would hold it exactly.
func Scaled(digits int64, exponent int) Value {
	d := decimal{digits, exponent}
	switch {
	case exponent == 0:
		return Int(digits)
	case exponent > 0 || -exponent >= len(floatPowers) || !d.hasAtMost(exactDigits):
		return Value{}
	}
	return d.result()
}
