package words

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWordsAtATimeAgreeWithLetters(t *testing.T) {
	pieces := []string{"@AZ[", "`az{", "\x7f", "M", strings.Repeat("Fox ", 9), "é", "語", "😀", "\xff", "\xe2\x82"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var s string
		for range random.IntN(12) {
			s += pieces[random.IntN(1+random.IntN(len(pieces)))]
		}
		if got, want := Length(s), utf8.RuneCountInString(s); got != want {
			t.Fatalf("Length(%q) = %d, want %d", s, got, want)
		}
		for from, change := range map[byte]func(string) string{'A': strings.ToLower, 'a': strings.ToUpper} {
			start, rest := AppendShifted(nil, s, from)
			if got, want := string(start)+change(rest), change(s); got != want {
				t.Fatalf("%q from %c is %q, want %q", s, from, got, want)
			}
		}
	}
}
