package sqlgen

import (
	"regexp/syntax"
	"slices"

	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/lang"
)

// extract writes the first group of a regular expression, or its whole match if it has none.
func (w *writer) extract(args []term, _ use) fragment {
	switch {
	case w.patterns.regexp == nil || w.patterns.regexp.extract == "":
		return w.unsupported("", "")
	case !args[1].constant:
		return w.unsupported("the pattern must be a constant", "")
	}
	tree, err := patternOf(lang.OpMatches, args).Syntax()
	if err != nil {
		return w.unsupported("the pattern is invalid", "")
	}
	if tree.MaxCap() == 0 {
		tree = &syntax.Regexp{Op: syntax.OpCapture, Cap: 1, Sub: []*syntax.Regexp{tree}}
	}
	isFirstGroup := func(part *syntax.Regexp) bool { return part.Op == syntax.OpCapture && part.Cap == 1 }
	switch {
	case !isFirstGroup(tree) && (tree.Op != syntax.OpConcat || !slices.ContainsFunc(tree.Sub, isFirstGroup)):
		return w.unsupported("the first group must be part of every match", "")
	case w.patterns.regexp.findsLongest && !hasOneMatch(pattern.Sequence(tree)):
		return w.unsupported("where the pattern can match in several ways, it chooses another",
			"repeat single characters that cannot also match what follows them")
	}
	s := regexpWriter{regexpSyntax: w.patterns.regexp, w: w, capturing: true}
	s.spell(tree)
	return w.fill(s.extract, w.as(args[0], lang.Text), w.text(s.String()))
}

// hasOneMatch reports whether the parts leave no choice but where to stop, as id=(\d+);
// does. The longest match from a place is then also the first that Go's regexp finds.
func hasOneMatch(parts []*syntax.Regexp) bool {
	var open []rune // the ranges of the repeats that could take the next character
	for _, part := range parts {
		least, repeats := 1, true
		switch part.Op {
		case syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpBeginLine, syntax.OpEndLine:
			continue
		case syntax.OpStar, syntax.OpQuest:
			least = 0
		case syntax.OpPlus:
		case syntax.OpRepeat:
			least, repeats = part.Min, part.Min != part.Max
		default:
			part, repeats = &syntax.Regexp{Sub: []*syntax.Regexp{part}}, false
		}
		unit := part.Sub[0]
		first := firstRanges(unit)
		isLazy, isWord := part.Flags&syntax.NonGreedy != 0, unit.Op == syntax.OpLiteral && len(unit.Rune) > 1
		if first == nil || overlap(open, first) || repeats && (isLazy || isWord) {
			return false
		}
		if least > 0 {
			open = nil
		}
		if repeats {
			open = append(open, first...)
		}
	}
	return true
}

func overlap(a, b []rune) bool {
	for x := range slices.Chunk(a, 2) {
		for y := range slices.Chunk(b, 2) {
			if x[0] <= y[1] && y[0] <= x[1] {
				return true
			}
		}
	}
	return false
}
