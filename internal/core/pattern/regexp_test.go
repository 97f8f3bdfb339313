package pattern

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

func unlimited(int64) bool { return true }

func mustCompile(t testing.TB, op lang.Op, source string) *Matcher {
	t.Helper()
	m, err := Pattern{Op: op, Text: source}.compile(unlimited)
	if err != nil {
		t.Fatalf("%+q: %v", source, err)
	}
	return m
}

// checkAgainstRegexp tries the matcher as it is compiled, and with a DFA that is cut short at the given effort.
func checkAgainstRegexp(t *testing.T, source string, effort int, texts ...string) {
	want, err := regexp.Compile(source)
	if err != nil {
		if _, err := (Pattern{Op: lang.OpMatches, Text: source}).compile(unlimited); err == nil {
			t.Fatalf("%+q compiles, but regexp refuses it", source)
		}
		return
	}
	tree, _ := syntax.Parse(source, syntax.Perl)
	partial, _, err := shapeOf(tree).matcher(source, effort)
	if err != nil {
		t.Fatal(err)
	}
	whole := mustCompile(t, lang.OpMatches, source)
	for _, text := range texts {
		if want := want.MatchString(text); whole.Match(text) != want || partial.Match(text) != want {
			t.Fatalf("%+q matches %+q is %v, and %v at effort %d; want %v",
				text, source, whole.Match(text), partial.Match(text), effort, want)
		}
	}
}

func TestMatchesAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var expression func(depth int) string
	expression = func(depth int) (source string) {
		for range random.IntN(5) {
			part := pick("a", "a", "b", "ab", "k", "(ab|ba|bab|k|aé|bk|éa|a1|ab1|1b|aa)", "[Kk]", "é", " ", ".",
				`\n`, "[ab]", "[^a]", `\w`, `\W`, `\d`, `\p{Greek}`, `[^\x00-\x{10ffff}]`,
				`\x{fffd}`, "^", "$", `\A`, `\z`, `\b`, `\B`, ".*", "(?s:.*)")
			if depth > 0 && random.IntN(4) == 0 {
				part = pick("(", "(?:", "(?i:", "(?m:", "(?s:") + expression(depth-1)
				part += pick("", "|"+expression(depth-1)) + ")"
			}
			source += part + pick("", "", "", "", "", "*", "+", "?", "*?", "{2}", "{1,3}")
		}
		return source
	}
	texts := make([]string, 30)
	for range 4000 {
		for i := range texts {
			texts[i] = ""
			for range random.IntN(7) {
				texts[i] += pick("a", "a", "a", "b", "b", "A", "K", "\u212a", "é", "É", "λ",
					"1", " ", "\n", "\xff", "\xc3", "\xa9", "\ufffd")
			}
		}
		source := pick("", "", "(?i)", "(?m)") + pick("", "^") + expression(2) + pick("", "$")
		checkAgainstRegexp(t, source, random.IntN(600), texts...)
	}
}

var surrogate = regexp.MustCompile(`(?i)\\x\{0*d[89a-f]`)

func FuzzMatches(f *testing.F) {
	for _, source := range []string{
		`^N[0-9]{3}(AA|UA)$`, `(?i)\bk\w*\b`, `(?m)^a.*é$`, `\.(jpg|png)$`, `a.{12}b`, `(?s)^.*a*\B`,
		`[\p{Greek}\x{fffd}]+`, `(?i)cat|car|[Cc]ow|dogs?|\bduck`,
	} {
		f.Add(source, uint16(300), "N123AA\nak é.png\xff")
	}
	f.Fuzz(func(t *testing.T, source string, effort uint16, text string) {
		// regexp takes a surrogate such as \x{d800} for U+FFFD in some places, and for no character in others.
		if len(source) <= 60 && parsingSteps(source) < stepsPerFolding && !surrogate.MatchString(source) {
			checkAgainstRegexp(t, source, int(effort), text, text[:len(text)/2], text[len(text)/2:], source)
		}
	})
}

func randomWords(n int) string {
	random, words := rand.New(rand.NewPCG(3, 4)), make([]string, n)
	for i := range words {
		for range 4 + random.IntN(5) {
			words[i] += string(rune('a' + random.IntN(26)))
		}
	}
	return strings.Join(words, "|")
}

var usualExpressions = []string{
	`^N[0-9]{3}(AA|UA|JB)$`, `(?i)\b(error|warn(ing)?|fatal)\b`, `[\w.+-]+@[\w-]+\.[a-z]{2,}`,
	`^\pL+( \pL+)*$`, `a.{20}$`,
	`\d{1,3}(\.\d{1,3}){3}`, `^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`, `(?i)timeout.*retry`, randomWords(200),
	`\b(` + randomWords(2000) + `)\b`, `(?i)(` + randomWords(1000) + `) \d+$`,
}

// The weight is what a row's budget pays, so it is small only where no text can reach regexp.
func TestWeightShowsWhetherTheDFAIsWhole(t *testing.T) {
	const maxWeightOfDFA = 64
	for _, source := range usualExpressions {
		if m := mustCompile(t, lang.OpMatches, source); m.Weight > maxWeightOfDFA {
			t.Errorf("%.40s has the weight %d", source, m.Weight)
		}
	}
	if m := mustCompile(t, lang.OpMatches, `a[ab]{20}c`); m.Weight < 20*weightPerInstruction {
		t.Errorf("an expression with a million states has the weight %d", m.Weight)
	}
}

func TestBuildingIsBounded(t *testing.T) {
	var ideographs strings.Builder
	for r := range rune(5000) {
		fmt.Fprintf(&ideographs, "%c.?", 0x4e00+r)
	}
	for _, source := range []string{
		`a[ab]{20}c`, `(a?){1000}b.{1000}c`, randomWords(5000), ideographs.String(), ideographs.String()[:2500],
	} {
		tree, _ := syntax.Parse(source, syntax.Perl)
		prog, _ := syntax.Compile(tree.Simplify())
		b := buildDFA(prog, maxEffort)
		if b.complete || b.effort > 3*maxEffort || len(b.next) > maxEffort/effortPerSurplus+1 {
			t.Errorf("%.40s: complete is %v after an effort of %d, with %d entries",
				source, b.complete, b.effort, len(b.next))
		}
		checkAgainstRegexp(t, source, baseEffort, "", "ab",
			strings.Repeat("ab", 15)+"bc", strings.Repeat("ba", 15)+"bc")
	}
}

func TestMatchingDoesNotAllocate(t *testing.T) {
	for _, source := range usualExpressions {
		m := mustCompile(t, lang.OpMatches, source)
		if n := testing.AllocsPerRun(5, func() { m.Match("Warning: zoë@example.org timed out at 10.0.0.1") }); n != 0 {
			t.Errorf("%.40s: %v allocations", source, n)
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	text := strings.Repeat("the quick brown fox, 12 of them, ", 6) + "@"
	for _, source := range append(usualExpressions, `a[ab]{20}c`) {
		m, re := mustCompile(b, lang.OpMatches, source), regexp.MustCompile(source)
		for name, run := range map[string]func(){
			"match": func() { m.Match(text) }, "regexp match": func() { re.MatchString(text) },
			"compile":        func() { mustCompile(b, lang.OpMatches, source) },
			"regexp compile": func() { regexp.MustCompile(source) },
		} {
			b.Run(fmt.Sprintf("%.20s/%s", source, name), func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}
