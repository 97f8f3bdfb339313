package pattern

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/search"
)

// plain is a pattern that is one text, with anything before or after it or not.
type plain struct {
	text               string
	openStart, openEnd bool
}

func plainOf(pieces []Piece) (p plain, ok bool) {
	if len(pieces) > 0 && pieces[0].Kind == AnyText {
		p.openStart, pieces = true, pieces[1:]
	}
	if len(pieces) > 0 && pieces[0].Kind == Literal {
		p.text, pieces = pieces[0].Text, pieces[1:]
	}
	if len(pieces) > 0 && pieces[0].Kind == AnyText {
		p.openEnd, pieces = true, pieces[1:]
	}
	return p, len(pieces) == 0
}

func (p plain) matcher() *Matcher {
	m, want := new(Matcher), p.text
	if want != "" {
		m.literals = literals{words: []string{want}, suffice: p.openStart && p.openEnd}
	}
	switch {
	case m.literals.suffice:
		m.Match, m.Weight = search.New(m.literals.words, false).Contains, weightOfSearch
	case p.openStart:
		m.Match = func(text string) bool { return strings.HasSuffix(text, want) }
	case p.openEnd:
		m.Match = func(text string) bool { return strings.HasPrefix(text, want) }
	default:
		m.Match = func(text string) bool { return text == want }
	}
	return m
}
