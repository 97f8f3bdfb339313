package fuzz_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var patternOps = []lang.Op{
	lang.OpLike, lang.OpILike, lang.OpSimilarTo, lang.OpGlob,
	lang.OpMatches, lang.OpStartsWith, lang.OpEndsWith, lang.OpContains,
}

// Short texts of few letters find the overlaps that a shortcut may miss.
func TestPatterns(t *testing.T) {
	letters := []string{"a", "a", "a", "b", "b", "é", "K", "\u212a", "\n"}
	wildcards := map[lang.Op]string{
		lang.OpLike: `% % % _ _ \% \\`, lang.OpILike: "% % % _ A É k",
		lang.OpSimilarTo: "% _ | * + ? ( ) (a|b) {2} {1,} [^a] . $ \\w \\b",
		lang.OpGlob:      `* * * ? ? {a,b} {ab,b} {a,} {é,a,ba} { } , [ab] [!a] \*`,
		lang.OpMatches:   `^ $ . .* (?i) | (a) + \b`,
	}
	random := rand.New(rand.NewPCG(*firstSeed, 0))
	some := func(parts []string) (text string) {
		for range random.IntN(7) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	for range 10 * *seedCount {
		op := patternOps[random.IntN(len(patternOps))]
		texts := make([]string, 12)
		for i := range texts {
			texts[i] = some(letters)
		}
		checkPattern(t, op, some(append(strings.Fields(wildcards[op]), letters...)), texts...)
	}
}

// namedClass finds [:alpha:], \d and the like within brackets, which the reference leaves out.
var namedClass = regexp.MustCompile(`(?s)\[.*(\[:|\\[[:alnum:]])`)

func FuzzPatterns(f *testing.F) {
	for i, source := range []string{
		`ab%b_\%`, "É%k", "(a|b)+[^c]{1,2}%", "*a?{b,c*}[!x-z]", `^a.*b$`, "é", "a", "b", "a%", "%a%", "a", "a*{b,c}?",
	} {
		f.Add(uint8(i), source, "abba%")
	}
	f.Fuzz(func(t *testing.T, op uint8, source, text string) {
		// The reference backtracks, so it is given only short work.
		isShort := len(source) <= 20 && len(text) <= 10
		if isShort && utf8.ValidString(source) && utf8.ValidString(text) && !namedClass.MatchString(source) {
			checkPattern(t, patternOps[int(op)%len(patternOps)], source, text)
		}
	})
}

// checkPattern wants every pattern that the product takes to match as the reference's does.
func checkPattern(t *testing.T, op lang.Op, source string, texts ...string) {
	anyCost := func(int64) bool { return true }
	matcher, err := pattern.Pattern{Op: op, Text: source, Escape: pattern.DefaultEscape}.Compile(anyCost)
	test := &lang.Operation{
		Op: op, Args: []lang.Expr{&lang.Name{Name: "text"}, &lang.Literal{Value: lang.ValueOf(source)}},
	}
	for _, text := range texts {
		want := reference.Env{Row: map[string]any{"text": text}}.Test(test)
		got := lang.Invalid
		if err == nil {
			got = value.AnswerOf(matcher.Match(text)).Truth
		}
		if got != want {
			t.Fatalf("%+q %v %+q is %v (%v), want %v", text, op, source, got, err, want)
		}
	}
}
