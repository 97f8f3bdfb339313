package pattern

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/search"
	"github.com/rowsift/rowsift/internal/base/words"
)

// Literals returns words of which every text that the pattern matches holds one, when it is read
// in that way. There are none if no words are known that would rule out many texts.
func (m *Matcher) Literals() ([]string, Reading) {
	if !m.literals.areTelling() {
		return nil, Reading{}
	}
	return m.literals.words, Reading{m.literals.ignoresCase, m.composes}
}

// A Reading is how a text is searched for literals.
type Reading struct {
	IgnoresCase bool
	// Composes says that the text is brought to NFC first.
	Composes bool
}

// An index finds, in one pass over a text for each way to read it, which of many patterns could match.
type index []wordList

// A wordList is the literals of the patterns that read a text in one way.
type wordList struct {
	Reading
	finder *search.Finder
	// owners has, for each word, the patterns that need it.
	owners [][]int
}

func newIndex(matchers []*Matcher) (x index) {
	for _, way := range []Reading{{false, false}, {true, false}, {false, true}, {true, true}} {
		list, places := wordList{Reading: way}, map[string]int{}
		var texts []string
		for i, m := range matchers {
			literals, reading := m.Literals()
			if reading != way {
				continue
			}
			for _, word := range literals {
				place, known := places[word]
				if !known {
					place, places[word] = len(texts), len(texts)
					texts, list.owners = append(texts, word), append(list.owners, nil)
				}
				list.owners[place] = append(list.owners[place], i)
			}
		}
		if texts != nil {
			list.finder = search.New(texts, way.IgnoresCase)
			x = append(x, list)
		}
	}
	return x
}

// find calls accept with the places of the matchers that could match text, until it returns true, and
// reports whether that happened. The same matcher may come more than once. A nil accept takes any.
func (x index) find(text string, accept func(matcher int) bool) bool {
	for i := range x {
		list, within := &x[i], text
		if list.Composes {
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

func (x index) weight() (weight int) {
	for _, list := range x {
		weight += weightOf(list.finder)
		if list.Composes {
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
	decisive := newIndex(sure)
	weight := decisive.weight()
	var others []index
	for set := range slices.Chunk(unsure, setSize) {
		others = append(others, newIndex(set))
		weight += others[len(others)-1].weight()
		for _, m := range set {
			weight += m.Weight
		}
	}
	return &Matcher{Weight: min(weight, apart), Match: func(text string) bool {
		if decisive.find(text, nil) {
			return true
		}
		for i, other := range others {
			var tried uint64
			if other.find(text, func(m int) bool {
				isNew := tried>>m&1 == 0
				tried |= 1 << m
				return isNew && unsure[i*setSize+m].Match(text)
			}) {
				return true
			}
		}
		return false
	}}
}
