package parser

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/lang"
)

// phrase is one spelling of an operator.
type phrase struct {
	words      []string
	op         lang.Op
	negated    bool
	fixity     lang.Fixity
	precedence lang.Precedence
}

// Two phrases stand between operands without being operators. Both bind
// loosest, so that every operator stops at them.
var (
	arrow  = &phrase{words: []string{"->"}, precedence: lang.PrecLambda}
	escape = &phrase{words: []string{"escape"}, precedence: lang.PrecLambda}
)

// phrases are listed by their first word, the longest first.
var phrases = func() map[string][]*phrase {
	byWord := map[string][]*phrase{"->": {arrow}, "escape": {escape}}
	for _, operator := range lang.Operators {
		for i, spelling := range slices.Concat(operator.Spellings, operator.Negations) {
			words := strings.Fields(spelling)
			p := &phrase{words, operator.Op, i >= len(operator.Spellings), operator.Fixity, operator.Precedence}
			byWord[words[0]] = append(byWord[words[0]], p)
		}
	}
	for _, list := range byWord {
		slices.SortStableFunc(list, func(a, b *phrase) int { return len(b.words) - len(a.words) })
	}
	return byWord
}()

// operator is a phrase where it was found.
type operator struct {
	*phrase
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
	if first.Type == literalToken {
		return participle.NextMatch
	}
	start := tokens.MakeCheckpoint()
	for _, p := range phrases[strings.ToLower(first.Value)] {
		if p.fixity != fixity {
			continue
		}
		if last := takeWords(tokens, p.words); last != nil {
			o.phrase, o.span = p, spanOf(first).To(spanOf(last))
			return nil
		}
		tokens.LoadCheckpoint(start)
	}
	return participle.NextMatch
}

func takeWords(tokens *lexer.PeekingLexer, words []string) (last *lexer.Token) {
	for _, word := range words {
		if last = tokens.Next(); len(last.Value) != len(word) || !strings.EqualFold(last.Value, word) {
			return nil
		}
	}
	return last
}
