package lang

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/base/words"
)

func TestHeaderFindsWhatASearchDoes(t *testing.T) {
	pieces := []string{
		"a", "A", "é", "e\u0301", "É", "σ", "ς", "Σ", "ß", "ẞ", "İ", "i", "ı", "k", "\u212a", "ſ", "s", "1", " ", "_",
		"-", ".",
	}
	random := rand.New(rand.NewPCG(5, 6))
	names := make([]string, 300)
	for i := range names {
		for range random.IntN(4) {
			names[i] += pieces[random.IntN(len(pieces))]
		}
	}
	header := HeaderOf(names)
	searched := &Type{Columns: true, Fields: header.Fields}
	for _, column := range names {
		for _, name := range []string{
			column, strings.ToUpper(column), words.LooseName(column),
			strings.ToUpper(words.LooseName(column)),
		} {
			if got, want := header.Find(name), searched.Find(name); !slices.Equal(got, want) {
				t.Errorf("%q finds %v, want %v", name, got, want)
			}
		}
	}
}
