package parser

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// The productions in this file accept nothing that the rest of the grammar would not, but
// take a whole stretch at once, where participle would reflect and branch at each token.
// That would be most of the time that compiling takes.

// plainSource is a whole source that has no mistake, and no step in square brackets. It is folded as it is read.
type plainSource struct {
	folder
	tokens *lexer.PeekingLexer
	root   lang.Expr
	// stack holds the runs that are being read, the innermost last.
	stack run
}

// Parse implements [participle.Parseable].
func (p *plainSource) Parse(tokens *lexer.PeekingLexer) error {
	start := tokens.MakeCheckpoint()
	p.tokens, p.stack = tokens, make(run, 0, 16)
	if p.root = p.expression(); p.root != nil && tokens.Peek().EOF() {
		if p.verify(p.root, 0); p.mistake == nil {
			return nil
		}
	}
	tokens.LoadCheckpoint(start)
	return participle.NextMatch
}

// expression returns nil for what is not plain, as term does.
func (p *plainSource) expression() lang.Expr {
	start := len(p.stack)
	for more := true; more; more = p.operator(lang.Infix) {
		for p.operator(lang.Prefix) {
		}
		operand := p.term()
		if operand == nil || p.mistake != nil {
			return nil
		}
		p.stack = append(p.stack, item{operand: operand})
		for p.operator(lang.Postfix) {
		}
	}
	e := p.whole(p.stack[start:])
	p.stack = p.stack[:start]
	return e
}

func (p *plainSource) operator(fixity lang.Fixity) bool {
	var o operator
	if o.take(p.tokens, fixity) != nil {
		return false
	}
	p.stack = append(p.stack, item{operator: o})
	return true
}

func (p *plainSource) term() lang.Expr {
	var l leaf
	if l.Parse(p.tokens) != nil {
		l.expr = p.bracketed()
	}
	for l.expr != nil && p.tokens.Peek().Value == "." {
		p.tokens.Next()
		name := p.tokens.Next()
		if name.Type != lex.Word && name.Type != lex.Backticked {
			return nil
		}
		l.expr = p.step(p.settled(l.expr), &step{Name: *name})
	}
	return l.expr
}

// bracketed takes a call, or what stands in round or square brackets.
func (p *plainSource) bracketed() lang.Expr {
	first := p.tokens.Next()
	closing := ")"
	switch {
	case first.Type == lex.Word: // It is no leaf, so a bracket follows.
		p.tokens.Next()
	case first.Value == "[":
		closing = "]"
	case first.Value != "(":
		return nil
	}
	items := []lang.Expr{}
	for p.tokens.Peek().Value != closing {
		if len(items) > 0 && p.tokens.Next().Value != "," {
			return nil
		}
		item := p.expression()
		if item == nil {
			return nil
		}
		items = append(items, item)
	}
	return bracketed(first, p.tokens.Next(), items)
}

// plainLinks is a stretch of infix operators, each followed by a leaf.
type plainLinks struct{ items run }

// Parse implements [participle.Parseable].
func (p *plainLinks) Parse(tokens *lexer.PeekingLexer) error {
	for {
		var o infix
		var l leaf
		start := tokens.MakeCheckpoint()
		isLink := o.Parse(tokens) == nil && tokens.Peek().Type != lex.Keyword && l.Parse(tokens) == nil
		if next := tokens.Peek().Value; !isLink || next == "." || next == "[" {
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
