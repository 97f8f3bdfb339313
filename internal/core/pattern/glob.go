package pattern

import (
	"strings"
	"unicode/utf8"

	"github.com/gobwas/glob"
)

// suitsGlob reports whether gobwas/glob matches the pieces without backtracking,
// as it does IMG_????.jpg and test*.go. It then reads no more of a text than the
// pattern is long, where *a*b*c* would take it quadratic time.
func suitsGlob(pieces []Piece) bool {
	for i, piece := range pieces {
		switch rest := pieces[i+1:]; {
		case piece.Kind == Class || piece.Kind == Choice:
			return false
		case piece.Kind == AnyText && (len(rest) > 1 || len(rest) == 1 && rest[0].Kind != Literal):
			return false
		case strings.ContainsRune(piece.Text, utf8.RuneError) || strings.ContainsRune(piece.Text, 0):
			return false // Its lexer takes these for an error and for the end.
		}
	}
	return true
}

func compileGlob(pieces []Piece) (*Matcher, error) {
	var b strings.Builder
	for _, piece := range pieces {
		switch piece.Kind {
		case AnyText:
			b.WriteByte('*')
		case AnyChar:
			b.WriteByte('?')
		default:
			b.WriteString(glob.QuoteMeta(piece.Text))
		}
	}
	compiled, err := glob.Compile(b.String())
	if err != nil {
		return nil, err
	}
	// Each piece takes a step, and a byte of the text at least.
	return &Matcher{compiled.Match, min(4*len(pieces), 64)}, nil
}
