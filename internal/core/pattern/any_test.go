package pattern

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

func TestLiterals(t *testing.T) {
	for source, want := range map[string]string{
		`colou?r`:                    "color colour suffice",
		`(?i)error|errand`:           "ERRAND ERROR suffice",
		`\berror\b`:                  "error",
		`(refused|reset) by 10\.\d+`: " by 10.",
		`^id-\d+(foo.*|bar)`:         "id-",
		`[Tt]ime`:                    "Time",
		`a*|b`:                       "",
	} {
		found := mustCompile(t, lang.OpMatches, source).literals
		got := slices.Sorted(slices.Values(found.words))
		if found.suffice {
			got = append(got, "suffice")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has the literals %q, want %q", source, got, want)
		}
	}
}

func TestIndexAndAnyAgreeWithEachPatternAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	spell := func(n int, pieces ...string) (text string) {
		for range n {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	letters := []string{"a", "b", "B", "s", "ſ", "é", "e\u0301", "e", "Я", "я", " "}
	wildcards := map[lang.Op][]string{
		lang.OpContains: nil, lang.OpStartsWith: nil, lang.OpEndsWith: nil,
		lang.OpLike: {"%", "%", "_"}, lang.OpILike: {"%", "%", "%"}, lang.OpMatches: {"|", ".", `\b`, "[ab]+", "(?i)"},
	}
	ops := []lang.Op{lang.OpContains, lang.OpStartsWith, lang.OpEndsWith, lang.OpLike, lang.OpILike, lang.OpMatches}
	for range 150 {
		var matchers []*Matcher
		for length, count := 2+random.IntN(5), 1+random.IntN(1<<random.IntN(9)); len(matchers) < count; {
			op := ops[random.IntN(len(ops))]
			p := Pattern{Op: op, Text: spell(length, slices.Concat(letters, wildcards[op])...)}
			if m, err := p.Compile(unlimited); err == nil && m.literals.areTelling() {
				matchers = append(matchers, m)
			}
		}
		index, joined := newIndex(matchers), Any(matchers)
		for range 30 {
			text, named, want := spell(random.IntN(1<<random.IntN(8)), letters...), map[int]bool{}, false
			index.find(text, func(m int) bool {
				named[m] = true
				return false
			})
			for i, m := range matchers {
				if m.Match(text) && !named[i] {
					t.Fatalf("the index misses %+v in %+q", m.literals, text)
				}
				want = want || m.Match(text)
			}
			if joined.Match(text) != want {
				t.Fatalf("for %+q, Any of %d patterns should give %v", text, len(matchers), want)
			}
		}
	}
}
