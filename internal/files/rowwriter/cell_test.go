package rowwriter

import (
	"strings"
	"testing"
)

func TestACellIsQuotedForAnySpecialByteAtAnyPlace(t *testing.T) {
	for size := 3; size < 27; size++ {
		for at := 1; at < size-1; at++ {
			for c := range 256 {
				text := strings.Repeat("x", at) + string([]byte{byte(c)}) + strings.Repeat("#", size-at-1)
				want := text
				if strings.ContainsAny(text, ";\"\r\n") {
					want = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
				}
				if got := appendDelimited(nil, text, ';', true); string(got) != want {
					t.Fatalf("%q is written as %q, want %q", text, got, want)
				}
			}
		}
	}
}
