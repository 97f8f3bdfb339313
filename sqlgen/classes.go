package sqlgen

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// rangesOf returns the first and last character of each range of a class.
func rangesOf(class string) []rune {
	tree, err := syntax.Parse(class, syntax.Perl)
	if err != nil {
		return nil
	}
	return firstRanges(tree)
}

// firstRanges returns the ranges of a class, or of a literal's first character. Any other expression has none.
func firstRanges(tree *syntax.Regexp) []rune {
	switch tree.Op {
	case syntax.OpLiteral:
		var ranges []rune
		if tree.Flags&syntax.FoldCase != 0 {
			for _, r := range otherCases(tree.Rune[0]) {
				ranges = append(ranges, r, r)
			}
		}
		return append(ranges, tree.Rune[0], tree.Rune[0])
	case syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	case syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}
	case syntax.OpCharClass:
		return tree.Rune
	}
	return nil
}

// isAlphanumericClass reports whether a class is of plain letters and
// digits, which every engine with brackets reads alike.
func isAlphanumericClass(class string) bool {
	return !slices.ContainsFunc(rangesOf(class), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// bracketClass writes a class where nothing can be escaped, so that ] ^ and - are told by their places.
func bracketClass(class string) string {
	ranges, negated := positive(rangesOf(class))
	var first, middle, last string
	for pair := range slices.Chunk(ranges, 2) {
		low, high := pair[0], pair[1]
		peel := func(r rune) bool {
			switch {
			case low > high || !strings.ContainsRune("]^-", r):
				return false
			case r == ']':
				first = "]"
			case r == '^':
				last = "^" + last
			default:
				last += "-"
			}
			return true
		}
		for peel(low) {
			low++
		}
		for peel(high) {
			high--
		}
		if low == high {
			middle += string(low)
		} else if low < high {
			middle += string(low) + "-" + string(high)
		}
	}
	switch members := first + middle + last; {
	case negated && members == "":
		return "?"
	case negated:
		return "[^" + members + "]"
	case members == "^":
		return members
	case members == "^-":
		return "[-^]"
	default:
		return "[" + members + "]"
	}
}

// positive returns the ranges that a class lists, and whether it is their negation.
// No text holds NUL, so that is left out.
func positive(ranges []rune) (listed []rune, negated bool) {
	if len(ranges) == 0 || ranges[len(ranges)-1] != unicode.MaxRune {
		listed = slices.Clone(ranges)
	} else {
		negated = true
		next := rune(0)
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] > next {
				listed = append(listed, next, pair[0]-1)
			}
			next = pair[1] + 1
		}
	}
	if len(listed) > 0 && listed[0] == 0 {
		listed[0] = 1
		if listed[1] == 0 {
			listed = listed[2:]
		}
	}
	return listed, negated
}
