package words

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that name is most likely a slip for, or "" if
// none is close. Letter case, spaces and punctuation count least.
func Nearest(name string, candidates []string) string {
	const longest = 100 // beyond any slip of the hand; distance is quadratic
	if len(name) > longest {
		return ""
	}
	want := skeleton(name)
	best, least := "", 2*max(1, len(want)/3)+2
	for _, candidate := range candidates {
		if len(candidate) > longest || candidate == name || areOpposites(name, candidate) {
			continue
		}
		if d := slip(want, skeleton(candidate)); d < least {
			best, least = candidate, d
		}
	}
	return best
}

func skeleton(name string) []rune { return []rune(strings.ReplaceAll(LooseName(name), "_", "")) }

// slip is twice the edit distance, but less for swapped letters and for a name cut short.
func slip(a, b []rune) int {
	x, y := string(a), string(b)
	d := 2 * levenshtein.ComputeDistance(x, y)
	switch {
	case d >= 2*max(len(a), len(b)):
		return d + 4 // nothing in common
	case d == 4 && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))):
		return 2
	case min(len(a), len(b)) >= 3 && (strings.HasPrefix(x, y) || strings.HasPrefix(y, x) || strings.HasSuffix(y, x)):
		return min(d, 3)
	}
	return d
}

// areOpposites reports whether one name is the other with a negating affix, as unpaid is paid.
// To offer it would turn an answer round.
func areOpposites(a, b string) bool {
	short, long := string(skeleton(a)), string(skeleton(b))
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < len("set") { // "non" is a slip for "none", not the opposite of "n".
		return false
	}
	for _, affix := range [...]string{"un", "in", "im", "il", "ir", "non", "not", "no", "dis", "de", "anti", "less"} {
		for i := 0; i <= len(short); i++ { // The affix may be inside, as in is_not_paid.
			standsAlone := i == 0 || len(affix) > 2 || slices.Contains([]string{"is", "has", "was"}, short[:i])
			if standsAlone && long == short[:i]+affix+short[i:] {
				return true
			}
		}
	}
	return false
}
