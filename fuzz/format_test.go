package fuzz_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func TestFormatKeepsMeaningAndComments(t *testing.T) {
	parsed := 0
	for seed := range uint64(3000) {
		if checkFormat(t, withComments(fuzz.New(seed).Condition(), seed), int(seed%90)) {
			parsed++
		}
	}
	if parsed < 2500 {
		t.Errorf("only %d conditions parsed", parsed)
	}
}

func FuzzFormat(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(withComments(fuzz.New(seed).Condition(), seed), uint8(seed))
	}
	f.Fuzz(func(t *testing.T, source string, width uint8) { checkFormat(t, source, int(width)) })
}

// withComments puts comments and line breaks between some of the tokens.
func withComments(source string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var b strings.Builder
	from := 0
	for i, token := range append(lex.Tokens(source), lex.Token{Span: lang.Span{Start: len(source)}}) {
		b.WriteString(source[from:token.Start])
		if from = token.Start; random.IntN(12) == 0 {
			note := "-- note " + strconv.Itoa(i)
			fillers := []string{" " + note + "\n", "\n" + note + " \r\n", "\n\n\t" + note + "\n--\n", "\n"}
			b.WriteString(fillers[random.IntN(4)])
		}
	}
	return b.String()
}

// checkFormat reports whether the source parsed.
func checkFormat(t *testing.T, source string, width int) bool {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		return false
	}
	formatted := lang.Format(tree, width)
	again, err := parser.Parse(formatted)
	switch {
	case err != nil:
		t.Fatalf("%q at width %d gives\n%s\nwhich does not parse: %v", source, width, formatted, err)
	case lang.Print(again.Root) != lang.Print(tree.Root):
		t.Fatalf("%q at width %d gives\n%s\nwhich means something else", source, width, formatted)
	case !slices.Equal(commentsOf(again), commentsOf(tree)):
		t.Fatalf("%q at width %d gives\n%s\nwhich has other comments", source, width, formatted)
	case lang.Format(again, width) != formatted:
		t.Fatalf("%q at width %d gives\n%s\nand then\n%s", source, width, formatted, lang.Format(again, width))
	}
	return true
}

func commentsOf(tree *lang.Tree) (texts []string) {
	for _, comment := range tree.Comments {
		texts = append(texts, strings.TrimRightFunc(comment.Text, unicode.IsSpace))
	}
	return texts
}
