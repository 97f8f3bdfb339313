package value

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

// maxOperandDigits keeps arithmetic quick, since its time grows with the square of
// the digits. It is past every float64 and every database's decimal type.
const maxOperandDigits = 1000

// wide is room for arithmetic that does not fit 64 bits. Its integers keep their
// memory from one use to the next, so that a row does not allocate.
type wide struct{ x, y, result, rest, factor big.Int }

var widePool = sync.Pool{New: func() any { return new(wide) }}

// wideArithmetic is numberArithmetic for any two numbers. A divisor must not be zero.
func wideArithmetic(op lang.Op, a, b Value) Value {
	w := widePool.Get().(*wide)
	defer widePool.Put(w)
	exponentA, okA := load(&w.x, a)
	exponentB, okB := load(&w.y, b)
	if !okA || !okB {
		return tooLarge()
	}
	exponent := exponentA + exponentB
	if op != lang.OpMultiply {
		exponent = min(exponentA, exponentB)
		w.addZeros(&w.x, exponentA-exponent)
		w.addZeros(&w.y, exponentB-exponent)
	}
	integers := a.IsInteger() && b.IsInteger()
	switch op {
	case lang.OpAdd:
		w.result.Add(&w.x, &w.y)
	case lang.OpSubtract:
		w.result.Sub(&w.x, &w.y)
	case lang.OpMultiply:
		w.result.Mul(&w.x, &w.y)
	case lang.OpRemainder:
		w.rest.QuoRem(&w.x, &w.y, &w.result)
	case lang.OpDivide:
		w.result.QuoRem(&w.x, &w.y, &w.rest)
		if !integers || w.rest.Sign() != 0 || !w.result.IsInt64() {
			return w.nearestQuotient()
		}
	default:
		panic("value: " + op.String() + " is not arithmetic")
	}
	switch {
	case !integers:
		return w.scaledResult(exponent)
	case w.result.IsInt64():
		return Int(w.result.Int64())
	}
	return Overflow()
}

// load sets n to the digits of v and returns their exponent, unless v is too long or infinite.
func load(n *big.Int, v Value) (exponent int, ok bool) {
	if d, fits := v.decimal(); fits {
		n.SetInt64(d.digits)
		return d.exponent, true
	}
	if v.isInfinite() || len(v.Text()) > maxOperandDigits {
		return 0, false
	}
	whole, fraction, _ := strings.Cut(v.Text(), ".")
	n.SetString(whole+fraction, 10)
	return -len(fraction), true
}

// addZeros multiplies n, which is w.x or w.y, by 10^count.
func (w *wide) addZeros(n *big.Int, count int) {
	for ; count > 0; count -= maxWidePower {
		n.Set(w.rest.Mul(n, &widePowers()[min(count, maxWidePower)]))
	}
}

// maxWidePower covers every float64.
const maxWidePower = 350

var widePowers = sync.OnceValue(func() *[maxWidePower + 1]big.Int {
	powers := new([maxWidePower + 1]big.Int)
	powers[0].SetInt64(1)
	for i := range maxWidePower {
		powers[i+1].Mul(&powers[i], big.NewInt(10))
	}
	return powers
})

// maxExactDigits is how many significant digits a result keeps exactly: as many as the decimals of most databases hold.
const maxExactDigits = 38

// scaledResult returns w.result × 10^exponent: exactly up to maxExactDigits, and beyond as the nearest float64.
func (w *wide) scaledResult(exponent int) Value {
	for w.factor.SetInt64(10); w.result.CmpAbs(&widePowers()[exactDigits]) >= 0; exponent++ {
		w.x.QuoRem(&w.result, &w.factor, &w.rest)
		if w.rest.Sign() != 0 {
			return w.longResult(exponent)
		}
		w.result.Set(&w.x)
	}
	return decimal{w.result.Int64(), exponent}.result()
}

// longResult is scaledResult for more digits than a [decimal] holds, of which the last is not 0.
// An exact result is held as text, which is the one allocation in arithmetic.
func (w *wide) longResult(exponent int) Value {
	w.x.Set(&w.result)
	w.y.SetInt64(1)
	w.addZeros(&w.x, exponent)
	w.addZeros(&w.y, -exponent)
	// The digits are written as two halves that each fit 64 bits, since big.Int would allocate to write them.
	const half = maxExactDigits / 2
	var buffer [2 * (half + 1)]byte
	digits, negative := buffer[:0], w.result.Sign() < 0
	if w.result.CmpAbs(&widePowers()[maxExactDigits]) < 0 {
		w.factor.QuoRem(w.result.Abs(&w.result), &widePowers()[half], &w.rest)
		var lowBuffer [half]byte
		low := strconv.AppendUint(lowBuffer[:0], w.rest.Uint64(), 10)
		digits = appendZeros(strconv.AppendUint(digits, w.factor.Uint64(), 10), half-len(low))
		digits = bytes.TrimLeft(append(digits, low...), "0")
	}
	nearest := w.nearestQuotient()
	if len(digits) == 0 || nearest.Kind() != lang.Number || !isNormal(nearest.Float()) {
		return nearest
	}
	text := make([]byte, 0, len("-0.")+len(digits)+max(exponent, -exponent))
	return view(uint64(lang.Number)|flagLong, mem.String(appendScaled(text, negative, digits, exponent)))
}

// nearestQuotient returns the float64 nearest to w.x / w.y, unless that overflows.
func (w *wide) nearestQuotient() Value {
	f := w.quotient()
	if math.IsInf(f, 0) {
		return tooLarge()
	}
	return Float(f)
}

// quotient returns the float64 nearest to w.x / w.y. big.Rat would give the same, but allocates.
func (w *wide) quotient() float64 {
	// A quotient of about 62 bits, made odd if it is inexact, rounds as the true one does.
	// So near zero that a float64 counts in units of 2⁻¹⁰⁷⁴, two more bits than that are enough.
	size := w.x.BitLen() - w.y.BitLen()
	shift, tiny := 62-size, size <= -1022
	if tiny {
		shift = 1074 + 2
	}
	w.x.Lsh(&w.x, uint(max(shift, 0)))
	w.y.Lsh(&w.y, uint(max(-shift, 0)))
	sign := float64(w.x.Sign() * w.y.Sign())
	w.result.QuoRem(&w.x, &w.y, &w.rest)
	magnitude := max(w.result.Int64(), -w.result.Int64())
	if w.rest.Sign() != 0 {
		magnitude |= 1
	}
	if tiny {
		units := (magnitude + 1 + magnitude>>2&1) >> 2 // A tie goes to the even one.
		return math.Copysign(math.Float64frombits(uint64(units)), sign)
	}
	return math.Copysign(math.Ldexp(float64(magnitude), -shift), sign)
}

// Rounding says which way [Round] goes.
type Rounding uint8

// The ways to round.
const (
	HalfAwayFromZero Rounding = iota
	Down
	Up
)

var floatRoundings = [...]func(float64) float64{HalfAwayFromZero: math.Round, Down: math.Floor, Up: math.Ceil}

func roundedQuotient(n, unit int64, way Rounding) int64 {
	quotient, rest := n/unit, n%unit
	switch {
	case way == Down && rest < 0, way == HalfAwayFromZero && 2*rest <= -unit:
		return quotient - 1
	case way == Up && rest > 0, way == HalfAwayFromZero && 2*rest >= unit:
		return quotient + 1
	}
	return quotient
}

// Round rounds the number v, as it is written, to that many decimal places: 1.005
// to two places is 1.01. Negative places round to tens, hundreds and so on.
func Round(v Value, places int64, way Rounding) Value {
	switch {
	case v.IsInteger() && places >= 0, v.isInfinite():
		return v
	case v.IsFloat() && places == 0 && math.Abs(v.Float()) < maxExactFloat:
		return Int(int64(floatRoundings[way](v.Float())))
	}
	if d, fits := v.decimal(); fits && places > 0 && places <= exactDigits {
		if dropped := -d.exponent - int(places); dropped > 0 && dropped < len(intPowers) {
			return decimal{roundedQuotient(d.digits, intPowers[dropped], way), -int(places)}.result()
		}
	}
	w := widePool.Get().(*wide)
	defer widePool.Put(w)
	exponent, ok := load(&w.x, v)
	if !ok {
		return tooLarge()
	}
	const beyondAnyNumber = 2 * maxOperandDigits
	wanted := max(exponent, -int(max(-beyondAnyNumber, min(places, beyondAnyNumber))))
	w.y.SetInt64(1)
	w.addZeros(&w.y, wanted-exponent)
	w.result.QuoRem(&w.x, &w.y, &w.rest)
	sign := w.rest.Sign()
	if way == Down && sign < 0 || way == Up && sign > 0 ||
		way == HalfAwayFromZero && w.rest.Lsh(&w.rest, 1).CmpAbs(&w.y) >= 0 {
		w.result.Add(&w.result, w.factor.SetInt64(int64(sign)))
	}
	if places <= 0 {
		w.x.Set(&w.result)
		w.addZeros(&w.x, wanted)
		if w.x.IsInt64() {
			return Int(w.x.Int64())
		} else if v.IsInteger() {
			return bigValue(w.x.String())
		}
	}
	return w.scaledResult(wanted)
}
