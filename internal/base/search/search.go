// Package search looks for many words in a text at once.
//
// A quick filter names the few places where a word may stand, and only there are words compared. For a few words
// the filter is vector code that tests 32 places at a time (nibbles.go). For more, it hashes a few bytes at every
// second or fourth place, which takes about as long for ten thousand words as for twenty (grams.go).
package search

import (
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// A Finder looks for a list of words. It is safe for concurrent use.
type Finder struct {
	// only is the word, if there is just one and its case counts.
	only   string
	groups []group
	// rare is empty unless case is ignored.
	rare rareLetters
	// worstCase is the most bytes that are compared for one place in a text.
	worstCase int
}

// A word is one of those that a Finder looks for.
type word struct {
	// text is in folded form if ignoresCase.
	text        string
	ignoresCase bool
	// index is the word's place in the caller's list.
	index int
}

// isAt reports whether the word starts at a place, which may lie outside the text.
func (w *word) isAt(text string, start int) bool {
	if start < 0 || start+len(w.text) > len(text) {
		return false
	}
	there := text[start : start+len(w.text)]
	return there == w.text || w.ignoresCase && foldsTo(there, w.text)
}

// A group is the words that one pass over the text looks for. It has one of the two filters.
type group struct {
	nibbles *nibbleFilter
	grams   *gramFilter
}

// New returns a Finder for words that are not empty. With ignoreCase, letters match as in strings.EqualFold,
// and the words must be UTF-8 without U+FFFD.
func New(texts []string, ignoreCase bool) *Finder {
	return newFinder(texts, ignoreCase, bitmap.HasVectors)
}

func newFinder(texts []string, ignoreCase, useVectors bool) *Finder {
	f, words := new(Finder), make([]word, len(texts))
	for i, text := range texts {
		if ignoreCase {
			text = strings.Map(fold, text)
			f.rare.add(text)
		}
		words[i] = word{text, ignoreCase, i}
	}
	if len(words) == 1 && !ignoreCase {
		f.only = texts[0]
		if !useVectors || len(f.only) > longWord {
			return f
		}
	}
	for _, words := range byLength(words) {
		var g group
		var worstCase int
		switch {
		case len(words) == 0:
			continue
		case useVectors && len(words) <= maxNibbleWords:
			g.nibbles, worstCase = newNibbleFilter(words)
		default:
			g.grams, worstCase = newGramFilter(words)
		}
		f.groups, f.worstCase = append(f.groups, g), f.worstCase+worstCase
	}
	return f
}

const (
	// The standard library is as quick for one word in a text below shortText bytes.
	shortText = 32
	// It also stays linear for a word above longWord bytes, however much the text repeats itself.
	longWord = 64
)

// byLength parts the short words from the long. A filter can look at no more
// bytes than its shortest word has, so one short word would blunt it for all.
func byLength(words []word) [][]word {
	if len(words) <= buckets {
		return [][]word{words}
	}
	groups := make([][]word, 3)
	for _, w := range words {
		class := min((utf8.RuneCountInString(w.text)-1)/2, len(groups)-1)
		groups[class] = append(groups[class], w)
	}
	return groups
}

// WorstCase returns the most bytes that are compared for one byte of a text, which only a contrived text comes near.
func (f *Finder) WorstCase() int { return f.worstCase }

// Contains reports whether any of the words is in text.
func (f *Finder) Contains(text string) bool {
	if f.only != "" && len(text) < shortText {
		return strings.Contains(text, f.only)
	}
	return f.Find(text, nil)
}

// Find calls accept with the index of each word in text, at least once and in no order, until it returns true.
// It reports whether that happened. A nil accept takes any word.
func (f *Finder) Find(text string, accept func(word int) bool) bool {
	if f.groups == nil {
		return f.only != "" && strings.Contains(text, f.only) && (accept == nil || accept(0))
	}
	if f.rare.leads != nil {
		text = f.rare.replace(text)
	}
	for _, g := range f.groups {
		if g.nibbles != nil && g.nibbles.find(text, accept) || g.grams != nil && g.grams.find(text, accept) {
			return true
		}
	}
	return false
}
