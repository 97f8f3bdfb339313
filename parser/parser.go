// Package parser turns the source of a condition or expression into a [lang.Tree].
//
// A participle grammar finds the brackets, and between them flat runs of operands
// and operators. Precedence climbing over the operator table then folds each run
// into a tree.
package parser

import (
	"fmt"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// Parse parses source within the default limits. Its error is a [*lang.Error].
func Parse(source string) (*lang.Tree, error) { return ParseWithin(source, lang.Limits{}) }

// ParseWithin is Parse with the caller's limits on length and nesting.
func ParseWithin(source string, limits lang.Limits) (*lang.Tree, error) {
	limits = limits.OrDefault()
	if len(source) > limits.Source {
		return nil, lang.NewError("", lang.Diagnostic{
			Code:    lang.CodeSourceLimit,
			Message: fmt.Sprintf("the condition is %d bytes long, and the limit is %d", len(source), limits.Source),
			Hint:    "pass long lists and texts as parameters",
		})
	}
	tree, err := parse(source, limits.Nesting)
	if err != nil {
		return nil, lang.NewError(source, orIdiom(withLaterNames(err, source, limits.Nesting), source).Diagnostic)
	}
	return tree, nil
}

func parse(source string, nesting int) (*lang.Tree, *lex.Mistake) {
	s := lex.NewScanner(source, nesting)
	tokens, _ := lexer.Upgrade(s) // s keeps the error
	if s.Mistake != nil {
		return nil, s.Mistake
	}
	if tokens.Peek().EOF() {
		empty := lex.MistakeAt(lang.CodeEmpty, lang.Span{}, "the condition is empty")
		return nil, empty.WithHint("true matches every row")
	}
	if plain := (plainSource{folder: folder{nesting: nesting}}); plain.Parse(tokens) == nil {
		return &lang.Tree{Source: source, Root: plain.root, Comments: s.Comments}, nil
	}
	start := *tokens
	flat, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		return nil, explain(source, &start, err)
	}
	root, mistake := (&folder{nesting: nesting}).fold(flat)
	if mistake != nil {
		return nil, mistake
	}
	return &lang.Tree{Source: source, Root: root, Comments: s.Comments}, nil
}
