package search

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cases yields r and its other cases.
func cases(r rune) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		other := unicode.SimpleFold(r)
		for yield(other) && other != r {
			other = unicode.SimpleFold(other)
		}
	}
}

// fold returns the lowest of a letter's cases, which stands for them all. None of them takes fewer bytes.
func fold(r rune) rune {
	lowest := r
	for other := range cases(r) {
		lowest = min(lowest, other)
	}
	return lowest
}

// foldsTo reports whether a text is a folded word in some case. The two are of one length.
func foldsTo(text, word string) bool {
	for i := range len(word) {
		c := text[i]
		if c >= utf8.RuneSelf {
			return strings.EqualFold(text[i:], word[i:])
		}
		if c-'a' < 26 {
			c -= 'a' - 'A'
		}
		if c != word[i] {
			return false
		}
	}
	return true
}

// spellings returns the ways to write the character that holds a byte of the word, and where that character starts.
func (w *word) spellings(at int) (spellings []string, start int) {
	if !w.ignoresCase {
		return []string{w.text[at : at+1]}, at
	}
	start = at
	for !utf8.RuneStart(w.text[start]) {
		start--
	}
	r, size := utf8.DecodeRuneInString(w.text[start:])
	for other := range cases(r) {
		if utf8.RuneLen(other) == size {
			spellings = append(spellings, string(other))
		}
	}
	return spellings, start
}

// rareLetters are the cases that take more bytes than the others of their letter, as the Kelvin sign does beside
// K and k. The filters count on each byte of a word having a fixed place, so these are replaced before the search.
type rareLetters struct {
	letters []rareLetter
	// leads are the distinct first bytes of the letters.
	leads []byte
}

type rareLetter struct{ written, folded string }

// add notes the rare cases of the letters in a folded word.
func (l *rareLetters) add(word string) {
	for _, r := range word {
		for other := range cases(r) {
			if utf8.RuneLen(other) == utf8.RuneLen(r) {
				continue
			}
			letter := rareLetter{string(other), string(r)}
			if !slices.Contains(l.letters, letter) {
				l.letters = append(l.letters, letter)
			}
			if !slices.Contains(l.leads, letter.written[0]) {
				l.leads = append(l.leads, letter.written[0])
			}
		}
	}
}

func (l *rareLetters) replace(text string) string {
	for _, lead := range l.leads {
		if strings.IndexByte(text, lead) < 0 {
			continue
		}
		for _, letter := range l.letters {
			if letter.written[0] == lead {
				text = strings.ReplaceAll(text, letter.written, letter.folded)
			}
		}
	}
	return text
}
