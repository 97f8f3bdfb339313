package value

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestParseFloatAgreesWithStrconv(t *testing.T) {
	texts := []string{
		"5e-324", "2e-324", "3e-324", "-1e-329", "1.8e308", "1.7976931348623158e308",
		"1.7976931348623159e308", "0e-320", "1e99999999999999999999", "1e-99999999999999999999",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		exponent := []uint64{0, 0, 1, 2, 2046, random.Uint64N(2046)}[random.IntN(6)]
		f := math.Float64frombits(exponent<<52 | random.Uint64()>>(12+random.IntN(52)))
		// The midpoint of two neighbours, cut short or not, is as hard to round as a number can be.
		midpoint := new(big.Float).SetPrec(60).SetFloat64(f)
		midpoint.Add(midpoint, big.NewFloat(math.Nextafter(f, 0))).SetMantExp(midpoint, -1)
		texts = append(texts, midpoint.Text('e', random.IntN(30)), midpoint.Text('e', 900),
			midpoint.Text('f', 1200)+"1", fmt.Sprint(-f))
	}
	for _, text := range texts {
		if want, _ := strconv.ParseFloat(text, 64); math.Float64bits(parseFloat(text)) != math.Float64bits(want) {
			t.Fatalf("parseFloat(%s) = %v, want %v", text, parseFloat(text), want)
		}
	}
}
