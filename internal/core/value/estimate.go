package value

import (
	"math"

	"github.com/rowsift/rowsift/lang"
)

// An Estimate is a number computed in float64, with enough beside it to tell when
// exact arithmetic would compare the same way. That is nearly always, so most
// rows never need [Arithmetic]. An Estimate of anything else is NaN, which every
// operation passes on.
type Estimate struct {
	value float64
	// slack bounds the distance from value to the exact number.
	slack float64
	// step is a power of ten that the exact number is a multiple of, or 0 if none
	// is known. It shows that 1.10 * 3 and 3.30 are equal: they are multiples of 0.01
	// that lie closer together than that.
	step float64
}

const (
	// roundingError is generous: it covers the rounding of the estimate, of the exact
	// rules beyond exactDigits, and of the arithmetic on the bounds themselves.
	roundingError = 0x1p-50
	// underflowError covers results so near zero that their error is no longer relative.
	// Its square is still a normal float64, on which processors do not slow down.
	underflowError = 0x1p-500
)

var steps = [maxPlainDigits]float64{
	1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17,
}

// noEstimate returns the estimate that decides nothing.
func noEstimate() Estimate { return Estimate{value: math.NaN()} }

// rounded adds the error of one more rounding. It gives up on large numbers,
// for which the exact rules may report an overflow.
func rounded(value, slack, step float64) Estimate {
	size := math.Abs(value)
	if size < maxExactFloat {
		return Estimate{value, slack + size*roundingError + underflowError, step}
	}
	return noEstimate()
}

// EstimateInt returns the estimate of an integer.
func EstimateInt(n int64) Estimate { return rounded(float64(n), 0, 1) }

// estimateFloat returns the estimate of a float64.
func estimateFloat(f float64) Estimate {
	if f == float64(int64(f)) {
		return rounded(f, 0, 1)
	}
	// Most fractions are prices. See shortest for why the guess is sure.
	if cents := math.RoundToEven(f * 100); cents/100 == f && math.Abs(cents) < floatPowers[floatDigits] {
		return rounded(f, 0, steps[2])
	}
	return rounded(f, 0, 0)
}

// EstimateText returns the estimate of a text such as -12, 3.25 or 5e-08, whose decimal mark is point.
func EstimateText(s string, point byte) Estimate {
	if e := len(s) - len("e-08"); e > 0 && s[e]|0x20 == 'e' {
		return estimateScientific(s[:e], s[e+1:], point)
	}
	return estimateDigits(s, point)
}

func estimateDigits(s string, point byte) Estimate {
	sign := 1.0
	if s != "" && s[0] == '-' {
		sign, s = -1, s[1:]
	}
	kept := s[:min(len(s), maxPlainDigits)]
	n, places, ok := readDigits(kept, point)
	if !ok {
		return noEstimate()
	}
	value, step := sign*float64(n)*steps[places], steps[places]
	if len(kept) == len(s) {
		return rounded(value, 0, step)
	}
	// The digits that a long fraction has beyond these add less than one step.
	if _, rest := cutDigits(s[len(kept):]); rest != "" || places == 0 {
		return noEstimate()
	}
	return rounded(value, step, 0)
}

// estimateScientific is [EstimateText] for an exponent as programs write it, with a sign and two digits.
func estimateScientific(mantissa, exponent string, point byte) Estimate {
	power, ok := WholeNumber(exponent[1:])
	switch {
	case !ok || exponent[0] != '-' && exponent[0] != '+':
		return noEstimate()
	case exponent[0] == '-':
		power = -power
	}
	scale := math.Pow10(int(power))
	return estimateDigits(mantissa, point).Multiply(rounded(scale, 0, scale))
}

// Estimate returns the estimate of a number, or of a text that is plainly one.
func (v Value) Estimate() Estimate {
	switch {
	case v.IsInt():
		return EstimateInt(v.Int())
	case v.IsFloat():
		return estimateFloat(v.Float())
	case v.Kind() != lang.Text || v.IsVersion():
		return noEstimate()
	case v.Notation().Decimal == lang.DecimalComma:
		return EstimateText(v.Text(), ',')
	}
	return EstimateText(v.Text(), '.')
}

// EstimateConstant is [Value.Estimate] with more care, for a number that is estimated only once.
func EstimateConstant(v Value) Estimate {
	e := v.Estimate()
	if d, ok := v.decimal(); ok && e.step == 0 {
		e.step = math.Pow10(d.withoutZeros().exponent)
	}
	return e
}

// Add estimates a + b.
func (a Estimate) Add(b Estimate) Estimate {
	return rounded(a.value+b.value, a.slack+b.slack, finer(a.step, b.step))
}

// Negate estimates -a.
func (a Estimate) Negate() Estimate { return Estimate{-a.value, a.slack, a.step} }

// Abs estimates abs(a).
func (a Estimate) Abs() Estimate { return Estimate{math.Abs(a.value), a.slack, a.step} }

// Multiply estimates a * b.
func (a Estimate) Multiply(b Estimate) Estimate {
	return rounded(a.value*b.value, math.Abs(a.value)*b.slack+(math.Abs(b.value)+b.slack)*a.slack, a.step*b.step)
}

// Divide estimates a / b. It gives up if b may be zero.
func (a Estimate) Divide(b Estimate) Estimate {
	size, quotient := math.Abs(b.value), a.value/b.value
	if size <= 2*b.slack {
		return noEstimate()
	}
	return rounded(quotient, 2*(a.slack+math.Abs(quotient)*b.slack)/size, 0)
}

// Apart reports whether the exact numbers surely differ, and if so whether a is below or above b.
func (a Estimate) Apart(b Estimate) (below, above, apart bool) {
	difference := a.value - b.value
	return difference < 0, difference > 0, math.Abs(difference) > a.slack+b.slack
}

// Same reports whether the exact numbers are surely equal.
func (a Estimate) Same(b Estimate) bool {
	return 4*(math.Abs(a.value-b.value)+a.slack+b.slack) < finer(a.step, b.step)
}

// finer is min without its care for NaN, which a step never is.
func finer(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}
