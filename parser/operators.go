package parser

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// operator is a phrase where it was found.
type operator struct {
	*lex.Phrase
	span lang.Span
}

type (
	prefix  struct{ operator }
	infix   struct{ operator }
	postfix struct{ operator }
)

func (o *prefix) Parse(tokens *lexer.PeekingLexer) error  { return o.take(tokens, lang.Prefix) }
func (o *infix) Parse(tokens *lexer.PeekingLexer) error   { return o.take(tokens, lang.Infix) }
func (o *postfix) Parse(tokens *lexer.PeekingLexer) error { return o.take(tokens, lang.Postfix) }

func (o *operator) take(tokens *lexer.PeekingLexer, fixity lang.Fixity) error {
	first := tokens.Peek()
	start := tokens.MakeCheckpoint()
	for _, p := range lex.PhrasesAt(first) {
		if p.Fixity != fixity {
			continue
		}
		if last := takeWords(tokens, p.Words); last != nil {
			o.Phrase, o.span = p, lex.SpanOf(first).To(lex.SpanOf(last))
			return nil
		}
		tokens.LoadCheckpoint(start)
	}
	return participle.NextMatch
}

func takeWords(tokens *lexer.PeekingLexer, words []string) (last *lexer.Token) {
	for _, word := range words {
		last = tokens.Next()
		if len(last.Value) != len(word) || !strings.EqualFold(last.Value, word) {
			return nil
		}
	}
	return last
}
