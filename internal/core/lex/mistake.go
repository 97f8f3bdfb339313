package lex

import (
	"fmt"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Mistake is a diagnostic on its way out of the parser.
type Mistake struct{ lang.Diagnostic }

// MistakeAt returns a mistake whose message has the args, shortened and made printable, for its verbs.
func MistakeAt(code lang.Code, span lang.Span, format string, args ...string) *Mistake {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i] = words.Excerpt(arg)
	}
	return &Mistake{lang.Diagnostic{Code: code, Span: span, Message: fmt.Sprintf(format, quoted...)}}
}

// WithHint sets the hint, and returns m.
func (m *Mistake) WithHint(text string) *Mistake {
	m.Hint = text
	return m
}

// WithFix adds a fix, and returns m.
func (m *Mistake) WithFix(span lang.Span, text string) *Mistake { return m.WithChoice(span, text, "") }

// WithChoice adds one of several fixes, with what it means, and returns m.
func (m *Mistake) WithChoice(span lang.Span, text, meaning string) *Mistake {
	m.Fixes = append(m.Fixes, lang.Fix{Span: span, Text: text, Meaning: meaning})
	return m
}

// TooDeep is the mistake of nesting past the limit.
func TooDeep(span lang.Span, nesting int) *Mistake {
	return MistakeAt(lang.CodeDepthLimit, span, "the condition nests more than %s deep", fmt.Sprint(nesting)).
		WithHint("chains of and or or, and lists after in, can be of any length")
}
