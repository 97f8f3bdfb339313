package sqlgen

import (
	"regexp/syntax"
	"slices"

	"github.com/rowsift/rowsift/internal/core/pattern"
)

// MySQL and MariaDB match by backtracking. ^(a+)+$ can run there for minutes, in spite of a statement's
// timeout, or give up and say that there is no match. So they get only patterns whose effort is bounded.
//
// Backtracking costs nothing where the next character decides each choice, as in \d+-\w+. A choice
// that it leaves open multiplies the effort: by the length of the text for the .* of a.*b, and by a
// constant for the a? of a?a. Inside a repeat, an open choice can be made anew in each round, without bound.

const (
	// maxDegree allows an effort of the square of the text's length, which a plain search for \d+x already takes.
	maxDegree = 2
	// maxWays bounds the product of the constants.
	maxWays = 64
)

// effort bounds the steps of a match by ways times the text's length to the power of degree.
type effort struct {
	ways, degree int
	// scans says that after the last open repeat there is one that is decided, which is a pass over the text.
	scans bool
	// spend pays for comparing classes, of which a hostile pattern has many.
	spend func(bytes int) bool
}

// backtracksLittle reports whether the effort of finding tree in any text is within the limits.
func (w *writer) backtracksLittle(tree *syntax.Regexp) bool {
	parts := pattern.Sequence(tree)
	if last := parts[len(parts)-1]; isUnbounded(last) && firstRanges(last.Sub[0]) != nil {
		// Once this is reached and has begun, the match has succeeded.
		parts[len(parts)-1] = last.Sub[0]
	}
	e := effort{ways: 1, spend: w.spend}
	e.addSequence(parts, nil, false)
	if e.scans {
		e.degree++
	}
	if parts[0].Op != syntax.OpBeginText { // The engine tries each place in the text.
		e.degree++
	}
	return e.ways <= maxWays && e.degree <= maxDegree
}

func isUnbounded(tree *syntax.Regexp) bool {
	_, most, isRepeat := boundsOf(tree)
	return isRepeat && most < 0
}

// boundsOf returns how often a repeat may match. With no limit, most is negative.
func boundsOf(tree *syntax.Regexp) (least, most int, isRepeat bool) {
	switch tree.Op {
	case syntax.OpStar:
		return 0, -1, true
	case syntax.OpPlus:
		return 1, -1, true
	case syntax.OpQuest:
		return 0, 1, true
	case syntax.OpRepeat:
		return tree.Min, tree.Max, true
	}
	return 1, 1, false
}

// addSequence goes from the last part to the first, to know the characters that may come next after each.
func (e *effort) addSequence(parts []*syntax.Regexp, next []rune, repeated bool) {
	for _, part := range slices.Backward(parts) {
		e.add(part, next, repeated)
		next = startsOf(part, next)
	}
}

func (e *effort) add(tree *syntax.Regexp, next []rune, repeated bool) {
	switch least, most, isRepeat := boundsOf(tree); {
	case e.ways > maxWays:
	case !e.spend(nodeCost + len(next)):
		e.ways = maxWays + 1
	case isRepeat:
		e.addRepeat(tree.Sub[0], least, most, next, repeated)
	case tree.Op == syntax.OpAlternate:
		var earlier []rune
		isOpen, empty := false, 0
		for _, choice := range tree.Sub {
			e.add(choice, next, repeated)
			starts := startsOf(choice, next)
			isOpen, earlier = isOpen || e.overlap(earlier, starts), append(earlier, starts...)
			if mayBeEmpty(choice) {
				empty++
			}
		}
		if isOpen || empty > 1 {
			e.choose(len(tree.Sub), repeated)
		}
	default:
		e.addSequence(tree.Sub, next, repeated)
	}
}

func (e *effort) addRepeat(body *syntax.Regexp, least, most int, next []rune, repeated bool) {
	starts := startsOf(body, nil)
	isOpen := least != most && (mayBeEmpty(body) || e.overlap(starts, next))
	if most == 1 {
		e.add(body, next, repeated)
	} else {
		e.add(body, slices.Concat(starts, next), true)
	}
	switch {
	case isOpen && most < 0 && !repeated && !mayBeEmpty(body):
		e.degree++
	case isOpen:
		e.choose(most-least+1, repeated || most < 0)
	case most < 0 && e.degree == 0:
		e.scans = true
	}
}

// choose adds a choice that the next character leaves open.
func (e *effort) choose(ways int, repeated bool) {
	if e.ways *= ways; repeated || e.ways > maxWays {
		e.ways = maxWays + 1
	}
}

func (e *effort) overlap(a, b []rune) bool { return !e.spend(len(a)*len(b)/4) || overlap(a, b) }

// startsOf returns the ranges of the characters that may come first, if those of next may come after tree.
func startsOf(tree *syntax.Regexp, next []rune) []rune {
	starts, empty := firstOf(tree)
	if empty {
		return slices.Concat(starts, next)
	}
	return starts
}

func mayBeEmpty(tree *syntax.Regexp) bool {
	_, empty := firstOf(tree)
	return empty
}

// firstOf returns the ranges of the characters that a match may start with, and whether it may have none.
func firstOf(tree *syntax.Regexp) (starts []rune, empty bool) {
	if len(tree.Sub) == 0 {
		starts = firstRanges(tree)
		return starts, starts == nil
	}
	least, _, _ := boundsOf(tree)
	for _, sub := range tree.Sub {
		first, subIsEmpty := firstOf(sub)
		starts, empty = append(starts, first...), empty || subIsEmpty
		if tree.Op != syntax.OpAlternate && !subIsEmpty {
			return starts, least == 0
		}
	}
	return starts, empty
}
