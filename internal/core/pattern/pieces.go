package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
)

// Piece is one part of a wildcard pattern.
type Piece struct {
	Kind PieceKind
	// Text is the characters of a Literal, or a Class in the syntax of RE2.
	Text    string
	Choices [][]Piece
}

// PieceKind tells the pieces apart.
type PieceKind uint8

// The pieces.
const (
	Literal PieceKind = iota
	AnyText
	AnyChar
	Class
	Choice
)

// IgnoresCase reports whether the pattern's letters match in either case.
func (p Pattern) IgnoresCase() bool { return p.Op == lang.OpILike }

// Pieces parses any pattern but those of matches and similar to.
func (p Pattern) Pieces() ([]Piece, error) {
	var pieces sequence
	switch p.Op {
	case lang.OpLike, lang.OpILike:
		return likePieces(p.Text, p.Escape)
	case lang.OpGlob:
		g := globParser{rest: p.Text}
		return g.sequence(0), g.err
	case lang.OpContains, lang.OpEndsWith:
		pieces.add(Piece{Kind: AnyText})
	case lang.OpStartsWith:
	default:
		panic("pattern: " + p.Op.String() + " has no pieces")
	}
	pieces.literal.WriteString(p.Text)
	if p.Op != lang.OpEndsWith {
		pieces.add(Piece{Kind: AnyText})
	}
	return pieces.done(), nil
}

// sequence gathers pieces, joining literals and dropping repeats of AnyText.
type sequence struct {
	pieces  []Piece
	literal strings.Builder
}

func (s *sequence) add(piece Piece) {
	s.done()
	if last := len(s.pieces) - 1; piece.Kind != AnyText || last < 0 || s.pieces[last].Kind != AnyText {
		s.pieces = append(s.pieces, piece)
	}
}

func (s *sequence) done() []Piece {
	if s.literal.Len() > 0 {
		s.pieces = append(s.pieces, Piece{Text: s.literal.String()})
		s.literal.Reset()
	}
	return s.pieces
}

// cutChar returns the first character of s, or "" if there is none.
func cutChar(s string) (char, rest string) {
	_, width := utf8.DecodeRuneInString(s)
	return s[:width], s[width:]
}

var errLastEscape = errors.New("it ends with its escape character")

func likePieces(rest, escape string) ([]Piece, error) {
	var pieces sequence
	for rest != "" {
		var char string
		switch char, rest = cutChar(rest); char {
		case escape:
			if char, rest = cutChar(rest); char == "" {
				return nil, errLastEscape
			}
			pieces.literal.WriteString(char)
		case "%":
			pieces.add(Piece{Kind: AnyText})
		case "_":
			pieces.add(Piece{Kind: AnyChar})
		default:
			pieces.literal.WriteString(char)
		}
	}
	return pieces.done(), nil
}

type globParser struct {
	rest string
	err  error
}

// maxBraceDepth is beyond any real pattern, and keeps the recursion shallow.
const maxBraceDepth = 100

func (g *globParser) next() (char string) {
	char, g.rest = cutChar(g.rest)
	return char
}

func (g *globParser) fail(err error) {
	if g.rest = ""; g.err == nil {
		g.err = err
	}
}

// sequence reads pieces up to the end or, inside braces, up to a comma or the closing brace.
func (g *globParser) sequence(depth int) []Piece {
	var pieces sequence
	for g.rest != "" && (depth == 0 || g.rest[0] != ',' && g.rest[0] != '}') {
		switch char := g.next(); char {
		case `\`:
			if char = g.next(); char == "" {
				g.fail(errLastEscape)
			}
			pieces.literal.WriteString(char)
		case "*":
			pieces.add(Piece{Kind: AnyText})
		case "?":
			pieces.add(Piece{Kind: AnyChar})
		case "[":
			class, rest, err := cutClass(g.rest, `\`, "!^")
			if g.rest = rest; err != nil {
				g.fail(err)
			}
			pieces.add(Piece{Kind: Class, Text: class})
		case "{":
			pieces.add(g.choice(depth + 1))
		default:
			pieces.literal.WriteString(char)
		}
	}
	return pieces.done()
}

func (g *globParser) choice(depth int) Piece {
	if depth > maxBraceDepth {
		g.fail(fmt.Errorf("its braces nest more than %d deep", maxBraceDepth))
	}
	choice := Piece{Kind: Choice}
	for {
		choice.Choices = append(choice.Choices, g.sequence(depth))
		if char := g.next(); char != "," {
			if char == "" {
				g.fail(errors.New("a { is never closed"))
			}
			return choice
		}
	}
}

func writeRegexp(b *strings.Builder, pieces []Piece) {
	for _, piece := range pieces {
		switch piece.Kind {
		case Literal:
			b.WriteString(regexp.QuoteMeta(piece.Text))
		case AnyText:
			b.WriteString(".*")
		case AnyChar:
			b.WriteString(".")
		case Class:
			b.WriteString(piece.Text)
		case Choice:
			separator := "(?:"
			for _, choice := range piece.Choices {
				b.WriteString(separator)
				writeRegexp(b, choice)
				separator = "|"
			}
			b.WriteString(")")
		}
	}
}
