package value

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortestAgreesWithStrconv(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	const trials = 200_000
	for range trials {
		f := math.Ldexp(random.NormFloat64(), random.IntN(90)-30)
		if digits := random.IntN(34); digits < 17 { // Short decimals, and their neighbours, are the hard cases.
			f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', digits, 64), 64)
			f = math.Nextafter(f, f*float64(random.IntN(3)))
		}
		digits, exponent := significantDigits(nil, strconv.FormatFloat(f, 'e', -1, 64))
		if got, ok := shortestOfOrdinary(f); ok {
			taken++
			if want := decimalOf(f < 0, digits, exponent); got.withoutZeros() != want {
				t.Fatalf("%v is %v, want %v", f, got, want)
			}
		}
	}
	if taken < trials/2 {
		t.Errorf("only %d floats were ordinary", taken)
	}
}

func TestNearestFloatsAgreeWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	integer := func() int64 { return int64(random.Uint64()) >> random.IntN(64) << random.IntN(12) }
	for range 50_000 {
		x, y := integer(), integer()
		if y != 0 {
			if want, _ := big.NewRat(x, y).Float64(); nearestRatio(x, y, 0) != want {
				t.Fatalf("%d / %d is %v, want %v", x, y, nearestRatio(x, y, 0), want)
			}
		}
		d := decimal{x, random.IntN(60) - 40}
		if want, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.digits, d.exponent), 64); d.float() != want {
			t.Fatalf("%v is %v, want %v", d, d.float(), want)
		}
	}
}
