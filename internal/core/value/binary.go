package value

import (
	"math"
	"math/bits"
)

// Exact arithmetic goes from float64 to decimal and back at every step. For numbers of ordinary size, the
// functions here do that in integers of 128 bits, several times as fast as printing and parsing would.
// They rest on 10ⁿ being 5ⁿ × 2ⁿ, of which the second factor is only a shift.

// fivePowers are all that fit an int64.
var fivePowers = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

const (
	fractionBits = 52
	exponentBias = 1023
)

// nearestRatio returns the float64 nearest to x / y × 2^scale. y is not 0, and the result must be of normal size.
func nearestRatio(x, y int64, scale int) float64 {
	if x == 0 {
		return 0
	}
	// With both shifted to the top, the quotient has 62 or 63 bits.
	// Made odd if inexact, it rounds as the true one does.
	top, bottom := magnitude(x), magnitude(y)
	topShift, bottomShift := bits.LeadingZeros64(top), bits.LeadingZeros64(bottom)
	top, bottom = top<<topShift, bottom<<bottomShift
	quotient, rest := bits.Div64(top>>2, top<<62, bottom)
	power := math.Float64frombits(uint64(exponentBias+scale+bottomShift-topShift-62) << fractionBits)
	return math.Copysign(float64(int64(quotient|min(rest, 1)))*power, float64(x^y))
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// shortestOfOrdinary is [shortest] for most floats from about 10⁻⁶ to 10¹⁵. It may leave zeros at the end.
func shortestOfOrdinary(f float64) (d decimal, ok bool) {
	const maxShift = 55 // leaves room in an int64 for a hundred units
	word := math.Float64bits(f)
	fraction, binade := word&(1<<fractionBits-1), int(word<<1>>(fractionBits+1))-exponentBias
	// With so many decimal places f has 17 or 18 digits, which tell any two floats apart. 78913 / 2¹⁸ is log₁₀ 2.
	places := 16 - binade*78913>>18
	shift := fractionBits - binade - places
	// Below a power of two the floats lie closer than above it, which is left to strconv.
	if fraction == 0 || places < 0 || places >= len(fivePowers) || shift < 1 || shift > maxShift {
		return d, false
	}
	// f × 10^places is whole + part / 2^shift, and the next float lies gap / 2^shift away.
	gap := fivePowers[places]
	high, low := bits.Mul64(fraction|1<<fractionBits, gap)
	whole, part := int64(high<<(64-shift)|low>>shift), int64(low&(1<<shift-1))
	// A decimal rounds to f if it is nearer than half the gap. The gap is below 100 units, so
	// only one that ends in two zeros can be, and any shorter decimal is that one.
	for _, cut := range [...]struct{ unit, digits int64 }{{100, whole / 100}, {10, whole / 10}, {1, whole}} {
		unit, digits := cut.unit, cut.digits
		over := (whole-digits*unit)<<shift + part
		under := unit<<shift - over
		switch {
		case over == under:
			return d, false
		case 2*uint64(min(over, under)) > gap:
			continue
		case under < over:
			digits++
		}
		if f < 0 {
			digits = -digits
		}
		return decimal{digits * unit, -places}, true
	}
	return d, false
}
