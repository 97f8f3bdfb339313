package pattern

import "strings"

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
	switch want := p.text; {
	case p.openStart && p.openEnd:
		return &Matcher{func(text string) bool { return strings.Contains(text, want) }, 2}
	case p.openStart:
		return &Matcher{Match: func(text string) bool { return strings.HasSuffix(text, want) }}
	case p.openEnd:
		return &Matcher{Match: func(text string) bool { return strings.HasPrefix(text, want) }}
	default:
		return &Matcher{Match: func(text string) bool { return text == want }}
	}
}
