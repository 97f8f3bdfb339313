package pattern

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// search is a regular expression as the parts that a text must hold in a row,
// and whether other text may stand before and after them.
type search struct {
	parts              []*syntax.Regexp
	openStart, openEnd bool
}

// searchOf takes the anchors off an expression, and drops what a search makes
// needless: .*error.* is found in just the texts in which error is.
func searchOf(tree *syntax.Regexp) search {
	s := search{[]*syntax.Regexp{tree}, true, true}
	if tree.Op == syntax.OpConcat {
		s.parts = slices.Clone(tree.Sub)
	}
	s.parts, s.openStart = trimStart(s.parts, syntax.OpBeginText)
	slices.Reverse(s.parts)
	s.parts, s.openEnd = trimStart(s.parts, syntax.OpEndText)
	slices.Reverse(s.parts)
	return s
}

func trimStart(parts []*syntax.Regexp, anchor syntax.Op) (rest []*syntax.Regexp, open bool) {
	for open = true; len(parts) > 0; parts = parts[1:] {
		switch first := parts[0]; {
		case first.Op == anchor:
			open = false
		case first.Op == syntax.OpStar && (open || first.Sub[0].Op == syntax.OpAnyChar):
			open = true
		default:
			return parts, open
		}
	}
	return nil, open
}

func (s search) tree() *syntax.Regexp {
	parts := s.parts
	if !s.openStart {
		parts = slices.Concat([]*syntax.Regexp{{Op: syntax.OpBeginText}}, parts)
	}
	if !s.openEnd {
		parts = slices.Concat(parts, []*syntax.Regexp{{Op: syntax.OpEndText}})
	}
	return &syntax.Regexp{Op: syntax.OpConcat, Sub: parts}
}

// longestLiteral returns the longest text that every match holds.
func (s search) longestLiteral() (longest string) {
	for _, part := range s.parts {
		if text := literalOf(part); len(text) > len(longest) {
			longest = text
		}
	}
	return longest
}

// literalOf returns the text of a literal that matches only those very bytes, else "".
// U+FFFD also matches a byte that is not UTF-8, and a surrogate matches nothing.
func literalOf(tree *syntax.Regexp) string {
	inexact := func(r rune) bool { return r == utf8.RuneError || !utf8.ValidRune(r) }
	if tree.Op != syntax.OpLiteral || tree.Flags&syntax.FoldCase != 0 || slices.ContainsFunc(tree.Rune, inexact) {
		return ""
	}
	return string(tree.Rune)
}

// reversed returns the expression that matches the same texts written backwards.
func reversed(tree *syntax.Regexp) *syntax.Regexp {
	r := &syntax.Regexp{Op: tree.Op, Flags: tree.Flags, Rune: tree.Rune, Min: tree.Min, Max: tree.Max}
	for _, sub := range slices.Backward(tree.Sub) {
		r.Sub = append(r.Sub, reversed(sub))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		r.Rune = slices.Clone(tree.Rune)
		slices.Reverse(r.Rune)
	case syntax.OpBeginText:
		r.Op = syntax.OpEndText
	case syntax.OpEndText:
		r.Op = syntax.OpBeginText
	case syntax.OpBeginLine:
		r.Op = syntax.OpEndLine
	case syntax.OpEndLine:
		r.Op = syntax.OpBeginLine
	}
	return r
}
