package value

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

const (
	// exactDigits is how many significant digits a decimal has at most: all that an int64 always holds.
	exactDigits = 18
	// floatDigits is how many significant digits always come back from a float64 as they went in.
	floatDigits = 15
	// maxExactFloat is where float64 starts to skip whole numbers.
	maxExactFloat = 1 << 53
)

// These are the powers of ten that each type holds exactly.
var (
	intPowers = [...]int64{
		1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
	}
	floatPowers = [...]float64{
		1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12,
		1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
	}
)

// A decimal is digits × 10^exponent: 1.25 is {125, -2}.
type decimal struct {
	digits   int64
	exponent int
}

// decimal returns the number v exactly, if its digits fit an int64.
func (v Value) decimal() (decimal, bool) {
	switch {
	case v.IsInt():
		return decimal{v.Int(), 0}, true
	case v.tag&flagDecimal != 0:
		return v.heldDecimal(), true
	case v.tag&flagFloat == 0 || v.isInfinite():
		return decimal{}, false
	}
	return shortest(v.Float()), true
}

func (v Value) heldDecimal() decimal { return decimal{v.Int(), int(int32(v.tag >> upperShift))} }

// shortest returns the decimal with the fewest digits that rounds to the finite f.
func shortest(f float64) decimal {
	// Most floats were written with a few decimal places. Only one decimal of up
	// to floatDigits rounds to f, so a guess that does is the right one.
	for _, places := range [...]int{2, 6} {
		guess := math.RoundToEven(f * floatPowers[places])
		if math.Abs(guess) < floatPowers[floatDigits] && guess/floatPowers[places] == f {
			return decimal{int64(guess), -places}
		}
	}
	if d, ok := shortestOfOrdinary(f); ok {
		return d.withoutZeros()
	}
	var text, buffer [32]byte
	digits, exponent := significantDigits(buffer[:0], mem.String(strconv.AppendFloat(text[:0], f, 'e', -1, 64)))
	return decimalOf(f < 0, digits, exponent)
}

// significantDigits takes apart a number in Go's syntax that is within the range
// of float64. It leaves out the zeros at both ends: -0.0120 gives "12" and -3.
func significantDigits(buffer []byte, number string) (digits []byte, exponent int) {
	whole, rest := cutDigits(cutSign(number))
	fraction, rest := cutDigits(strings.TrimPrefix(rest, "."))
	if rest != "" {
		exponent, _ = strconv.Atoi(rest[len("e"):])
	}
	padded := bytes.TrimLeft(append(append(buffer, whole...), fraction...), "0")
	digits = bytes.TrimRight(padded, "0")
	return digits, exponent - len(fraction) + len(padded) - len(digits)
}

// decimalOf takes at most exactDigits digits.
func decimalOf(negative bool, digits []byte, exponent int) decimal {
	var n int64
	for _, digit := range digits {
		n = n*10 + int64(digit-'0')
	}
	if negative {
		n = -n
	}
	return decimal{n, exponent}
}

// appendScaled writes digits × 10^exponent without an exponent.
func appendScaled(dst []byte, negative bool, digits []byte, exponent int) []byte {
	if negative {
		dst = append(dst, '-')
	}
	point := len(digits) + exponent
	if point <= 0 {
		return append(appendZeros(append(dst, "0."...), -point), digits...)
	}
	if exponent >= 0 {
		return appendZeros(append(dst, digits...), exponent)
	}
	return append(append(append(dst, digits[:point]...), '.'), digits[point:]...)
}

func appendZeros(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '0')
	}
	return dst
}

func (d decimal) withoutZeros() decimal {
	for d.digits%10 == 0 && d.digits != 0 {
		d = decimal{d.digits / 10, d.exponent + 1}
	}
	return d
}

func (d decimal) hasAtMost(digits int) bool {
	return -intPowers[digits] < d.digits && d.digits < intPowers[digits]
}

// float returns the float64 nearest to d.
func (d decimal) float() float64 {
	// One operation on two exact floats rounds rightly.
	switch exact := isExactFloat(d.digits); {
	case exact && d.exponent <= 0 && -d.exponent < len(floatPowers):
		return float64(d.digits) / floatPowers[-d.exponent]
	case exact && d.exponent > 0 && d.exponent < len(floatPowers):
		return float64(d.digits) * floatPowers[d.exponent]
	case d.exponent <= 0 && -d.exponent < len(fivePowers):
		return nearestRatio(d.digits, int64(fivePowers[-d.exponent]), d.exponent)
	}
	var buffer [32]byte
	text := strconv.AppendInt(append(strconv.AppendInt(buffer[:0], d.digits, 10), 'e'), int64(d.exponent), 10)
	return parseFloat(mem.String(text))
}

// valueNear returns d, whose nearest float64 is f. It is exact up to exactDigits, and f beyond.
func (d decimal) valueNear(f float64) Value {
	if d.hasAtMost(floatDigits) || !isNormal(f) {
		return Float(f)
	}
	d = d.withoutZeros()
	if d.hasAtMost(floatDigits) || !d.hasAtMost(exactDigits) || d == shortest(f) {
		return Float(f)
	}
	exponent := uint64(uint32(d.exponent)) << upperShift
	return Value{tag: uint64(lang.Number) | flagDecimal | exponent, word: uint64(d.digits)}
}

// result returns d as the result of arithmetic.
func (d decimal) result() Value {
	f := d.float()
	if math.IsInf(f, 0) {
		return tooLarge()
	}
	return d.valueNear(f)
}

// decimalArithmetic returns x op y, unless that takes more than 64 bits to compute.
func decimalArithmetic(op lang.Op, x, y decimal) (Value, bool) {
	exponent := x.exponent + y.exponent
	if op != lang.OpMultiply {
		exponent = min(x.exponent, y.exponent)
		if !x.lowerTo(exponent) || !y.lowerTo(exponent) {
			return Value{}, false
		}
	}
	if op == lang.OpDivide {
		return Float(nearestRatio(x.digits, y.digits, 0)), true
	}
	digits, ok := exactInt(op, x.digits, y.digits)
	result := decimal{digits, exponent}
	if !result.hasAtMost(exactDigits) {
		result = result.withoutZeros()
	}
	if !ok || !result.hasAtMost(exactDigits) {
		return Value{}, false
	}
	return result.result(), true
}

// lowerTo adds zeros to d's digits until it has that exponent, and reports whether they fit.
func (d *decimal) lowerTo(exponent int) (ok bool) {
	if d.exponent-exponent >= len(intPowers) {
		return false
	}
	d.digits, ok = multiply(d.digits, intPowers[d.exponent-exponent])
	d.exponent = exponent
	return ok
}

func isExactFloat(n int64) bool { return -maxExactFloat <= n && n <= maxExactFloat }

// isNormal reports whether f is neither infinite nor so near zero that it has lost precision.
func isNormal(f float64) bool { return math.Abs(f) >= 0x1p-1022 && math.Abs(f) <= math.MaxFloat64 }
