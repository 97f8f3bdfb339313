package words

import (
	"slices"
	"strings"
	"unicode"
)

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
