package parser

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// Most of a condition, and nearly all of a long one, is bare leaves. These two
// productions accept nothing that the rest of the grammar would not, but take a
// whole stretch at once, where participle would reflect and branch at each token.

// plainLinks is a stretch of infix operators, each followed by a leaf.
type plainLinks struct{ items run }

// Parse implements [participle.Parseable].
func (p *plainLinks) Parse(tokens *lexer.PeekingLexer) error {
	for {
		var o infix
		var l leaf
		start := tokens.MakeCheckpoint()
		if o.Parse(tokens) != nil || tokens.Peek().Type == lex.Keyword || l.Parse(tokens) != nil || tokens.Peek().Value == "." || tokens.Peek().Value == "[" {
			tokens.LoadCheckpoint(start)
			return matchedIf(len(p.items) > 0)
		}
		p.items = append(p.items, item{operator: o.operator}, item{operand: l.expr})
	}
}

// plainItems is the leaves at the start of a list, each followed by a comma and another item.
type plainItems struct{ exprs []lang.Expr }

// Parse implements [participle.Parseable].
func (p *plainItems) Parse(tokens *lexer.PeekingLexer) error {
	for {
		var l leaf
		start := tokens.MakeCheckpoint()
		if l.Parse(tokens) != nil || tokens.Next().Value != "," || lex.IsClosing(tokens.Peek()) {
			tokens.LoadCheckpoint(start)
			return matchedIf(len(p.exprs) > 0)
		}
		p.exprs = append(p.exprs, l.expr)
	}
}

func matchedIf(matched bool) error {
	if matched {
		return nil
	}
	return participle.NextMatch
}
