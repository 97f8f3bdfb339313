package pattern

import (
	"strings"

	"github.com/rowsift/rowsift/lang"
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

// foldingMatcher ignores case. Short ASCII texts are lowered on the stack; the
// rest go to general, since a few other letters fold to ASCII ones.
func (p plain) foldingMatcher(general *Matcher) *Matcher {
	p.text = strings.ToLower(p.text)
	return &Matcher{Weight: general.Weight, Match: func(text string) bool {
		var buffer [lang.ShortText]byte
		lower, ok := lang.LowerASCII(&buffer, text)
		switch {
		case !ok:
			return general.Match(text)
		case p.openStart && p.openEnd:
			return strings.Contains(lower, p.text)
		case p.openStart:
			return strings.HasSuffix(lower, p.text)
		case p.openEnd:
			return strings.HasPrefix(lower, p.text)
		}
		return lower == p.text
	}}
}
