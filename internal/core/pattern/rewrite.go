package pattern

import (
	"regexp/syntax"
	"slices"
)

// shape is a regular expression as the parts that a text must hold in a row,
// and whether other text may stand before and after them.
type shape struct {
	parts              []*syntax.Regexp
	openStart, openEnd bool
}

// shapeOf takes the anchors off an expression, and drops what a search makes
// needless: .*error.* is found in just the texts in which error is.
func shapeOf(tree *syntax.Regexp) shape {
	s := shape{[]*syntax.Regexp{tree}, true, true}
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

func (s shape) tree() *syntax.Regexp {
	parts := s.parts
	if !s.openStart {
		parts = slices.Concat([]*syntax.Regexp{{Op: syntax.OpBeginText}}, parts)
	}
	if !s.openEnd {
		parts = slices.Concat(parts, []*syntax.Regexp{{Op: syntax.OpEndText}})
	}
	return &syntax.Regexp{Op: syntax.OpConcat, Sub: parts}
}

// plain returns the expression as a plain test, if it is one literal that matches only its very bytes.
func (s shape) plain() (p plain, ok bool) {
	if len(s.parts) != 1 {
		return p, false
	}
	part := s.parts[0]
	if part.Op != syntax.OpLiteral || part.Flags&syntax.FoldCase != 0 || slices.ContainsFunc(part.Rune, isInexact) {
		return p, false
	}
	return plain{string(part.Rune), s.openStart, s.openEnd}, true
}

// sharingStarts returns the expression with the choices that start alike joined, to so many letters: cat|dog|cow
// becomes c(at|ow)|dog. The parser does that only for neighbours. Each state of a DFA has to follow all
// the choices that a match can start with, so for a long list of words this saves most of the building.
func sharingStarts(tree *syntax.Regexp, letters int) *syntax.Regexp {
	const fewChoices = 8
	shared := *tree
	shared.Sub = nil
	if tree.Op != syntax.OpAlternate || len(tree.Sub) <= fewChoices || letters == 0 {
		for _, sub := range tree.Sub {
			shared.Sub = append(shared.Sub, sharingStarts(sub, letters))
		}
		return &shared
	}
	rests, joined := map[letter]*syntax.Regexp{}, []*syntax.Regexp(nil)
	for _, choice := range tree.Sub {
		first, rest, ok := cutLetter(choice)
		if !ok {
			shared.Sub = append(shared.Sub, sharingStarts(choice, letters))
			continue
		}
		if rests[first] == nil {
			rests[first] = &syntax.Regexp{Op: syntax.OpAlternate}
			start := &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{first.character}, Flags: first.flags}
			joined = append(joined, &syntax.Regexp{Op: syntax.OpConcat, Sub: []*syntax.Regexp{start, rests[first]}})
		}
		rests[first].Sub = append(rests[first].Sub, rest)
	}
	for _, choice := range joined {
		choice.Sub[1] = sharingStarts(choice.Sub[1], letters-1)
	}
	shared.Sub = append(shared.Sub, joined...)
	return &shared
}

type letter struct {
	character rune
	flags     syntax.Flags
}

// cutLetter divides an expression that starts with a literal into its first letter and the rest.
func cutLetter(tree *syntax.Regexp) (first letter, rest *syntax.Regexp, ok bool) {
	switch {
	case tree.Op == syntax.OpLiteral && len(tree.Rune) > 0:
		rest = &syntax.Regexp{Op: syntax.OpLiteral, Rune: tree.Rune[1:], Flags: tree.Flags}
		return letter{tree.Rune[0], tree.Flags & syntax.FoldCase}, rest, true
	case tree.Op == syntax.OpConcat && len(tree.Sub) > 0:
		first, rest, ok = cutLetter(tree.Sub[0])
		return first, &syntax.Regexp{Op: syntax.OpConcat, Sub: append([]*syntax.Regexp{rest}, tree.Sub[1:]...)}, ok
	}
	return first, nil, false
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
