package pattern

import (
	"regexp/syntax"

	"github.com/rowsift/rowsift/lang"
)

// Syntax returns the pattern as a parsed regular expression.
func (p Pattern) Syntax() (*syntax.Regexp, error) {
	source, err := p.Regexp()
	if err != nil {
		return nil, err
	}
	return syntax.Parse(source, syntax.Perl)
}

// Sequence lists the parts that a regular expression matches one after another.
func Sequence(tree *syntax.Regexp) (parts []*syntax.Regexp) {
	if tree.Op != syntax.OpConcat && tree.Op != syntax.OpCapture {
		return []*syntax.Regexp{tree}
	}
	for _, sub := range tree.Sub {
		parts = append(parts, Sequence(sub)...)
	}
	return parts
}

// Needs returns a plainer pattern that every match also fits: the text that it
// must start with, or else the longest that it must contain.
func (p Pattern) Needs() (needed Pattern, ok bool) {
	tree, err := p.Syntax()
	if err != nil {
		return needed, false
	}
	needed.Op = lang.OpContains
	parts := Sequence(tree)
	for i, part := range parts {
		switch literal := string(part.Rune); {
		case part.Op != syntax.OpLiteral || part.Flags&syntax.FoldCase != 0:
		case i == 1 && parts[0].Op == syntax.OpBeginText:
			return Pattern{Op: lang.OpStartsWith, Text: literal}, true
		case len(literal) > len(needed.Text):
			needed.Text = literal
		}
	}
	return needed, needed.Text != ""
}
