package value

import (
	"math/rand/v2"
	"testing"
)

func TestEstimateCellsEqualsEstimateText(t *testing.T) {
	random, read := rand.New(rand.NewPCG(3, 4)), 0
	for range 2000 {
		text, edges := []byte{'\n'}, []uint16{0}
		for range 64 {
			for range random.IntN(11) {
				text = append(text, "0123456789012345678901234567890123456789..,- \"e\xff"[random.IntN(48)])
			}
			edges, text = append(edges, uint16(len(text))), append(text, ';')
		}
		point, out := ".,"[random.IntN(2)], make([]Estimate, 64)
		left := EstimateCells(out, append(text, "12345678"...), edges, 1, point)
		for i, got := range out {
			if left>>i&1 != 0 {
				continue
			}
			read++
			cell := string(text[edges[i]+1 : edges[i+1]])
			if want := EstimateText(cell, point); got != want {
				t.Fatalf("%q with %c: got %v, want %v", cell, point, got, want)
			}
		}
	}
	if read < 10_000 {
		t.Errorf("only %d cells were read", read)
	}
}
