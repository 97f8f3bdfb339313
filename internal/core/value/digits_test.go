package value

import (
	"math/rand/v2"
	"testing"
)

func TestReadDigitsAgreesWithItsLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 8))
	for range 200_000 {
		text, mark := make([]byte, random.IntN(10)), ".,"[random.IntN(2)]
		for i := range text {
			text[i] = "0123456789.,"[random.IntN(12)]
			if random.IntN(20) == 0 {
				text[i] = byte(random.Uint32())
			}
		}
		n, places, ok := readDigits(string(text), mark)
		if wantN, wantPlaces, wantOK := readDigitsByLoop(string(text), mark); n != wantN || places != wantPlaces || ok != wantOK {
			t.Fatalf("%q with %c gave %d, %d, %v; want %d, %d, %v", text, mark, n, places, ok, wantN, wantPlaces, wantOK)
		}
	}
}
