package pattern

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/search"
	"github.com/rowsift/rowsift/internal/base/words"
)

// An Index finds, in one pass over a text, which of many patterns could match it. It is safe for concurrent use.
type Index struct{ lists []wordList }

// A wordList is the literals of the patterns that read a text in one way.
type wordList struct {
	reading
	finder *search.Finder
	// owners has, for each word, the patterns that need it.
	owners [][]int32
}

type reading struct{ ignoresCase, composes bool }

// HasLiterals reports whether an [Index] can take the pattern, because each of its matches holds some known word.
func (m *Matcher) HasLiterals() bool { return m.literals.words != nil }

// NewIndex indexes matchers that have literals.
func NewIndex(matchers []*Matcher) *Index {
	x := new(Index)
	for _, way := range []reading{{false, false}, {true, false}, {false, true}, {true, true}} {
		list, places := wordList{reading: way}, map[string]int{}
		var texts []string
		for i, m := range matchers {
			if way != (reading{m.literals.ignoresCase, m.composes}) {
				continue
			}
			for _, word := range m.literals.words {
				place, known := places[word]
				if !known {
					place, places[word] = len(texts), len(texts)
					texts, list.owners = append(texts, word), append(list.owners, nil)
				}
				list.owners[place] = append(list.owners[place], int32(i))
			}
		}
		if texts != nil {
			list.finder = search.New(texts, way.ignoresCase)
			x.lists = append(x.lists, list)
		}
	}
	return x
}

// Find calls accept with the places of the matchers that could match text, until it returns true, and
// reports whether that happened. The same matcher may come more than once. A nil accept takes any.
func (x *Index) Find(text string, accept func(matcher int32) bool) bool {
	for i := range x.lists {
		list, within := &x.lists[i], text
		if list.composes {
			within = words.NFC(text)
		}
		if list.finder.Find(within, func(word int) bool {
			return accept == nil || slices.ContainsFunc(list.owners[word], accept)
		}) {
			return true
		}
	}
	return false
}

func (x *Index) weight() (weight int) {
	for _, list := range x.lists {
		weight += weightOf(list.finder)
		if list.composes {
			weight += composingWeight
		}
	}
	return weight
}

// Any returns a matcher of the texts that any of the given ones matches. They must have literals.
func Any(matchers []*Matcher) *Matcher {
	const setSize = 64 // the bits of a word
	var sure, unsure []*Matcher
	apart := 0 // is the weight of trying them one by one, which is never less work
	for _, m := range matchers {
		apart += m.Weight
		if m.literals.suffice {
			sure = append(sure, m)
		} else {
			unsure = append(unsure, m)
		}
	}
	index := NewIndex(sure)
	weight := index.weight()
	var others []*Index
	for set := range slices.Chunk(unsure, setSize) {
		others = append(others, NewIndex(set))
		weight += others[len(others)-1].weight()
		for _, m := range set {
			weight += m.Weight
		}
	}
	return &Matcher{Weight: min(weight, apart), Match: func(text string) bool {
		if index.Find(text, nil) {
			return true
		}
		for i, other := range others {
			var tried uint64
			if other.Find(text, func(m int32) bool {
				isNew := tried>>m&1 == 0
				tried |= 1 << m
				return isNew && unsure[i*setSize+int(m)].Match(text)
			}) {
				return true
			}
		}
		return false
	}}
}
