package pattern

import (
	"regexp"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

// allTexts returns every text of at most the given number of the characters.
func allTexts(length int, characters ...string) []string {
	texts := []string{""}
	if length > 0 {
		for _, rest := range allTexts(length-1, characters...) {
			for _, first := range characters {
				texts = append(texts, first+rest)
			}
		}
	}
	return texts
}

// CI runs this with the oldest gobwas/glob that go.mod allows, and with the newest.
func TestGlobAgreesWithRegexp(t *testing.T) {
	texts := append(allTexts(5, "a", "b", "é"), "a\xffb", "a\x00b", "a\nb", "{a,b}", "a-!]")
	tried := 0
	for _, source := range append(allTexts(6, "a", "b", "?", "*"), `\{?,?\}`, `?-!\]`) {
		p := Pattern{Op: lang.OpGlob, Text: source, FromRow: true}
		if pieces, _ := p.Pieces(); !suitsGlob(pieces) {
			continue
		}
		tried++
		matcher, err := p.Compile(unlimited)
		if err != nil {
			t.Fatalf("%q: %v", source, err)
		}
		expression, _ := p.Regexp()
		want := regexp.MustCompile(expression)
		for _, text := range texts {
			if got := matcher.Match(text); got != want.MatchString(text) {
				t.Fatalf("%+q glob %q is %v", text, source, got)
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d patterns suit glob", tried)
	}
}
