package pattern

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// alphabet sorts characters into the classes that one expression cannot tell
// apart. For [a-z]+@ there are three: small letters, @ and all the rest.
type alphabet struct {
	size  int
	ascii [utf8.RuneSelf]uint8
	// ranges cover what lies beyond ASCII, in order.
	ranges []classRange
}

// classRange is the characters from first up to the next range's first.
type classRange struct {
	first rune
	class int32
}

func (a *alphabet) classOf(r rune) int {
	ranges := a.ranges
	for len(ranges) > 1 {
		if half := len(ranges) / 2; r < ranges[half].first {
			ranges = ranges[:half]
		} else {
			ranges = ranges[half:]
		}
	}
	return int(ranges[0].class)
}

// boundaries lists in order each character at which some set begins or ends.
func boundaries(sets []*syntax.Inst) []rune {
	firsts := []rune{0, utf8.RuneSelf}
	for _, set := range sets {
		if len(set.Rune) != 1 {
			for i, r := range set.Rune {
				firsts = append(firsts, r+rune(i%2)) // pairs of first and last
			}
			continue
		}
		r := set.Rune[0]
		firsts = append(firsts, r, r+1)
		if syntax.Flags(set.Arg)&syntax.FoldCase != 0 {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				firsts = append(firsts, other, other+1)
			}
		}
	}
	slices.Sort(firsts)
	return slices.Compact(firsts)
}

// newAlphabet gives two characters one class if they are in just the same sets.
// It also returns a character of each class.
func newAlphabet(sets []*syntax.Inst, firsts []rune) (a alphabet, examples []rune) {
	classes, membership := map[string]int{}, make([]byte, len(sets))
	for i, first := range firsts {
		for j, set := range sets {
			membership[j] = 0
			if set.MatchRune(first) {
				membership[j] = 1
			}
		}
		class, known := classes[string(membership)]
		if !known {
			class = len(examples)
			classes[string(membership)] = class
			examples = append(examples, first)
		}
		if first >= utf8.RuneSelf {
			a.ranges = append(a.ranges, classRange{first, int32(class)})
			continue
		}
		for c := first; c < firsts[i+1]; c++ {
			a.ascii[c] = uint8(class) // ASCII comes first, so its classes are below 128.
		}
	}
	a.size = len(examples)
	return a, examples
}
