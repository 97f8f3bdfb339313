package words

import (
	"slices"
	"strings"
	"unicode"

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

// IsTypo reports whether written can hardly be meant for anything but name. That is so if they differ
// only in letter case and separators, or in two letters that are swapped (emial), a letter
// that is doubled (emaill), or a letter left out of the middle of a longer word (emal).
// It is stricter than [Nearest]: one letter in place of another turns max_x into max_y.
func IsTypo(written, name string) bool {
	a, b := skeleton(written), skeleton(name)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	restA, restB := a[same:], b[same:]
	switch len(a) - len(b) {
	case 0:
		if len(restA) == 0 {
			return letters(written) == letters(name)
		}
		return len(a) > 2 && len(restA) > 1 && restA[0] == restB[1] && restA[1] == restB[0] &&
			unicode.IsLetter(restA[0]) && unicode.IsLetter(restA[1]) && slices.Equal(restA[2:], restB[2:])
	case 1:
		return same > 0 && a[same] == a[same-1] && unicode.IsLetter(a[same]) && slices.Equal(restA[1:], restB)
	case -1:
		return len(a) > 3 && same > 0 && len(restA) > 0 && unicode.IsLetter(b[same]) && slices.Equal(restA, restB[1:])
	}
	return false
}

// letters drops what separates words, but keeps the signs that tell A+ from A and 1.5 from 15.
func letters(name string) string {
	return strings.ToLower(wordSeparator().ReplaceAllString(name, "$1$2"))
}

var wordSeparator = Regexp(`(\pL)[ _-]([\pL\pN])`)
