package lex_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/parser"
)

func TestTokens(t *testing.T) {
	// One letter stands under each byte, in the order of the kinds.
	for source, want := range map[string]string{
		"lower(a.in) not like 'x%' -- why": "fffffpnpnnp ooo oooo tttt ------",
		"like like $like escape '!'":       "nnnn oooo $$$$$ oooooo ttt",
		"x is not null or blank or -1d":    "n oo ooo oooo oo ooooo oo occ",
		"any(l[*], x -> not x) = true":     "fffpnpppp n pp ooo np o cccc",
		"`a b` in (1, 'unclosed":           "nnnnn oo pcp ttttttttt",
		"a ~ b @ 2024-13-45":               "n ! n ! !!!!!!!!!!",
	} {
		got := []byte(strings.Repeat(" ", len(source)))
		for _, token := range lex.Tokens(source) {
			for i := token.Start; i < token.End; i++ {
				got[i] = "nf$tcop-!"[token.Kind]
			}
		}
		if string(got) != want {
			t.Errorf("\n     %s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"a.b[0] >= 1e3 -- c\nor `d", "\"\\q\" ‘x’ \xff $", "1.2.3 2024-01-01T ((("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := parser.Parse(source)
		end := 0
		isSpace := func(s string) bool { return strings.TrimSpace(strings.ReplaceAll(s, "\ufeff", "")) == "" }
		for _, token := range lex.Tokens(source) {
			if token.Start < end || token.End <= token.Start || !isSpace(source[end:token.Start]) {
				t.Fatalf("%+v does not follow offset %d", token, end)
			}
			if end = token.End; err == nil && token.Kind == lex.BadToken {
				t.Fatalf("%+v is bad in a source that parses", token)
			}
		}
		if !isSpace(source[end:]) {
			t.Fatalf("%q is in no token", source[end:])
		}
	})
}
