//go:build !purego

package value

import (
	"math"
	"sync"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

func (c *Cells) estimate(rows uint64, out *[bitmap.Span]Estimate) (left uint64) {
	if !bitmap.HasVectors {
		return c.estimateShort(rows, out)
	}
	return estimateVector(c, tablesOfNumerals(), rows, out)
}

// estimateVector takes signs, quotes, long fractions and exponents too. The set of rows is not empty.
//
//go:noescape
func estimateVector(c *Cells, t *numeralTables, rows uint64, out *[bitmap.Span]Estimate) (left uint64)

const (
	// keptCharacters is how much of a number gives its estimate. The mark, or else the end, must lie
	// within them, so they hold at most 15 digits, which a float64 keeps exactly.
	keptCharacters = 16
	// minPower is what the last of them may stand for, with an exponent of two digits.
	minPower = -99 - keptCharacters
)

// numeralTables are the constants of the vector code.
type numeralTables struct {
	// shuffles has, by the characters that are kept and by those before the mark, the places of
	// the digits. They stand at the right, and a place with its top bit set gives a zero.
	shuffles [keptCharacters + 1][keptCharacters][keptCharacters]int8
	// powers are those of ten, from minPower up.
	powers                           [keptCharacters - minPower]float64
	eightDigits, rounding, underflow float64
}

var tablesOfNumerals = sync.OnceValue(func() *numeralTables {
	t := &numeralTables{eightDigits: 1e8, rounding: roundingError, underflow: underflowError}
	for i := range t.powers {
		t.powers[i] = math.Pow10(minPower + i)
	}
	for kept := range t.shuffles {
		for whole := range t.shuffles[kept] {
			for i := range keptCharacters {
				place := kept - keptCharacters + i
				if whole < kept && place <= whole {
					place--
				}
				t.shuffles[kept][whole][i] = int8(place)
			}
		}
	}
	return t
})
