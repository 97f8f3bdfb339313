package bitmap

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// FuzzTwins holds the vector routines, their plain twins and a byte loop equal.
func FuzzTwins(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		data := make([]byte, size*7)
		for i := range data {
			data[i] = ",,\"\r\n\x00\xac-a"[random.IntN(1+size%9)]
		}
		f.Add(data, ",\x00\xac"[size%3])
	}
	f.Fuzz(func(t *testing.T, data []byte, first byte) {
		data = data[:min(len(data), 1<<16)]
		wanted := [4]byte{first, '"', '\r', '\n'}
		want := make([]Word, (len(data)+Span-1)/Span)
		var wantPlaces []uint16
		for at, b := range data {
			for i := range wanted {
				if b == wanted[i] {
					want[at/Span][i] |= 1 << (at % Span)
				}
			}
			if b == first {
				wantPlaces = append(wantPlaces, uint16(at))
			}
		}
		plain := make([]Word, len(data)/Span)
		matchPlain(plain, data, wanted)
		if got := Match(make([]Word, len(want)), data, wanted); !slices.Equal(got, want) || !slices.Equal(plain, want[:len(plain)]) {
			t.Fatalf("Match gave %x, its twin %x, want %x", got, plain, want)
		}

		masks := make([]uint64, len(want))
		for i := range want {
			masks[i] = want[i][0]
		}
		twin := make([]uint16, len(masks)*Span)
		twin = twin[:placesPlain(twin, masks)]
		for _, list := range []func([]uint16, []uint64) []uint16{Places, FewPlaces} {
			if got := list(make([]uint16, len(masks)*Span), masks); !slices.Equal(got, wantPlaces) || !slices.Equal(twin, wantPlaces) {
				t.Fatalf("got places %v, the twin %v, want %v", got, twin, wantPlaces)
			}
		}

		lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
		if got, want := CountLines(data), bytes.Count([]byte(lines), []byte("\n")); got != want {
			t.Fatalf("CountLines gave %d, want %d", got, want)
		}
	})
}
