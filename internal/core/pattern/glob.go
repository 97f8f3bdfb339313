package pattern

import (
	"strings"
	"unicode/utf8"

	"github.com/gobwas/glob"

	"github.com/rowsift/rowsift/internal/base/words"
)

// gobwas/glob compiles faster than a DFA is built, and matches more slowly, so it serves the patterns
// that come from a row. A program may link v0.2.3 or any later version, and all must give one answer.

// v0.2.3 takes cubic time to compile many pieces, and may read the whole pattern at each byte of a text.
const (
	maxGlobPieces = 12
	maxGlobLength = 64
)

// suitsGlob reports whether the pieces are few, and are ASCII literals, ? and at most one *, as in IMG_????.jpg
// and test*.go. A second * would take quadratic time, and v0.2.3 lets the literals around it overlap.
func suitsGlob(pieces []Piece) bool {
	stars := 0
	for _, piece := range pieces {
		switch {
		case piece.Kind == Class, piece.Kind == Choice:
			return false
		case !words.IsASCII(piece.Text), strings.ContainsRune(piece.Text, standIn):
			return false
		case piece.Kind == AnyText:
			stars++
		}
	}
	return stars <= 1 && len(pieces) <= maxGlobPieces && shortestMatch(pieces) <= maxGlobLength
}

// shortestMatch returns the number of characters in the shortest text that the pieces match.
func shortestMatch(pieces []Piece) (length int) {
	for _, piece := range pieces {
		length += len(piece.Text)
		if piece.Kind == AnyChar {
			length++
		}
	}
	return length
}

// standIn takes the place of each character beyond ASCII, on which the ? of v0.2.3 fails.
// No pattern that suits glob holds it, so only a wildcard can match it.
const standIn = 0

func asASCII(char rune) rune {
	if char >= utf8.RuneSelf {
		return standIn
	}
	return char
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
	shortest := shortestMatch(pieces)
	match := func(text string) bool {
		if !words.IsASCII(text) {
			text = strings.Map(asASCII, text)
		}
		// Without the test of the length, v0.2.3 lets ab*ba match aba, and ? match the empty text.
		return len(text) >= shortest && compiled.Match(text)
	}
	const baseWeight, weightPerCharacter = 32, 4
	return &Matcher{Match: match, Weight: baseWeight + weightPerCharacter*shortest}, nil
}
