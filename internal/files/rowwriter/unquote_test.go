package rowwriter

import (
	"math/rand/v2"
	"testing"

	"github.com/rowsift/rowsift/internal/base/rawjson"
)

func TestDelimitedStringEqualsDecodedText(t *testing.T) {
	pieces := []string{
		"a", "word", "7", "é", " ", ",", ";", "=", "-", "+", "@", `\"`, `\\`, `\/`, `\n`, `\t`, `\u002c`, `\u003d`,
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		quoted := `"`
		for range random.IntN(7) {
			quoted += pieces[random.IntN(1+random.IntN(len(pieces)))]
		}
		quoted += `"`
		delimiter, guard := ",;\t"[random.IntN(3)], random.IntN(2) == 0
		got := appendDelimitedString([]byte("x,"), quoted, delimiter, guard)
		if want := appendDelimited([]byte("x,"), rawjson.Text(quoted), delimiter, guard); string(got) != string(want) {
			t.Fatalf("%s with %q: got %q, want %q", quoted, delimiter, got, want)
		}
	}
}
