package parser

import (
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// The grammar never looks past one token, and each bracket has one production,
// so parsing is linear. Precedence is not here but in [lang.Operators].

type expression struct {
	First term   `parser:"@@"`
	Links []link `parser:"@@*"`
}

type link struct {
	Plain   *plainLinks `parser:"  @@"`
	Postfix *postfix    `parser:"| @@"`
	Infix   *infix      `parser:"| @@"`
	Term    *term       `parser:"  @@"`
}

type term struct {
	Prefixes []prefix `parser:"@@*"`
	Leaf     *leaf    `parser:"(   @@"`
	Round    *round   `parser:"  | @@"`
	Call     *call    `parser:"  | @@"`
	Square   *square  `parser:"  | @@ )"`
	Steps    []step   `parser:"((?= '.' | '[') @@)*"`
}

type call struct {
	Name lexer.Token `parser:"@Word"`
	Args round       `parser:"@@"`
}

type round struct {
	Open  lexer.Token  `parser:"@'('"`
	Plain *plainItems  `parser:"@@?"`
	Items []expression `parser:"( @@ ( ',' @@ )* )?"`
	Close lexer.Token  `parser:"@')'"`
}

type square struct {
	Open  lexer.Token  `parser:"@'['"`
	Plain *plainItems  `parser:"@@?"`
	Items []expression `parser:"( @@ ( ',' @@ )* )?"`
	Close lexer.Token  `parser:"@']'"`
}

type step struct {
	Name  lexer.Token `parser:"  '.' @( Word | Reserved | Backticked | Gap | '*' )"`
	Each  bool        `parser:"| '[' ( @'*'"`
	Key   *expression `parser:"      | @@ )?"`
	Close lexer.Token `parser:"  @']'"`
}

// leaf is a literal, a parameter or a name.
type leaf struct{ expr lang.Expr }

// Parse implements [participle.Parseable].
func (l *leaf) Parse(tokens *lexer.PeekingLexer) error {
	start := tokens.MakeCheckpoint()
	token := tokens.Next()
	span, text := lex.SpanOf(token), token.Value
	switch token.Type {
	case lex.Literal:
		literal := &lang.Literal{Span: span, Value: lex.LiteralValue(text).Literal()}
		// A text such as "\n" needs its double quotes, and is no field's name.
		literal.DoubleQuoted = text[0] == '"' && words.Printable(literal.Value.Text()) == literal.Value.Text()
		if literal.Value.Kind() != lang.Text {
			literal.Spelling = text
		}
		l.expr = literal
	case lex.Typed:
		l.expr = typedLiteral(token)
	case lex.Star:
		l.expr = &lang.Each{Span: span, X: &lang.Row{Span: span}, Over: lang.Scalars}
	case lex.Gap:
		l.expr = &lang.Bad{Span: span}
	case lex.Param:
		l.expr = &lang.Param{Span: span, Name: text[1:]}
	case lex.Word, lex.Keyword, lex.Backticked:
		if token.Type == lex.Backticked || tokens.Peek().Value != "(" {
			l.expr = &lang.Name{Span: span, Name: nameOf(token)}
		}
	case lex.Reserved:
		if value, ok := constants[strings.ToLower(text)]; ok {
			l.expr = &lang.Literal{Span: span, Value: value.Literal()}
		}
	}
	if l.expr == nil {
		tokens.LoadCheckpoint(start)
		return participle.NextMatch
	}
	return nil
}

var constants = map[string]value.Value{"null": {}, "true": value.Bool(true), "false": value.Bool(false)}

func nameOf(token *lexer.Token) string {
	if token.Type == lex.Backticked {
		return lex.Unquote(token.Value)
	}
	return token.Value
}

var grammar = sync.OnceValue(func() *participle.Parser[expression] {
	return participle.MustBuild[expression](participle.Lexer(definition{}), participle.UseLookahead(0))
})

type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Word": lex.Word, "Reserved": lex.Reserved, "Backticked": lex.Backticked, "Gap": lex.Gap,
	}
}

func (definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	source, err := io.ReadAll(r)
	return lex.NewScanner(string(source), lang.DefaultNesting), err
}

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
