package ruleset

import (
	"hash/maphash"
	"math"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/internal/base/search"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
)

// A pattern such as contains 'refund', or matches '(?i)error \d+', is keyed by the words that it requires.
// One search of a row's text for the words of all the rules gives the row's keys.

// A vocabulary is the words that the rules look for in one column. It never changes.
type vocabulary struct {
	reading pattern.Reading
	words   []string
	keys    []uint64 // of the words
	// The first words are settled, and the rest are recent. With a finder for each part, adding
	// a word builds only the small one anew. Neither is built until a row needs it.
	settled int
	finders [2]func() *search.Finder
}

func keyOfWord(word string) uint64 { return maphash.String(seed, word) }

// with returns a vocabulary that has one more word. They share their arrays, but v sees nothing past its own end.
func (v vocabulary) with(word string) *vocabulary {
	v.words, v.keys = append(v.words, word), append(v.keys, keyOfWord(word))
	finder := func(part []string) func() *search.Finder {
		ignoresCase := v.reading.IgnoresCase
		return sync.OnceValue(func() *search.Finder { return search.New(part, ignoresCase) })
	}
	// At the square root, building the two finders takes the least time in all.
	if recent := v.words[v.settled:]; float64(len(recent)) < math.Sqrt(float64(v.settled)) {
		v.finders[1] = finder(recent)
	} else {
		v.settled, v.finders = len(v.words), [2]func() *search.Finder{finder(v.words), nil}
	}
	return &v
}

// appendKeys appends the key of each word that is in a text.
func (v *vocabulary) appendKeys(keys []uint64, text string) []uint64 {
	if v.reading.Composes {
		text = words.NFC(text)
	}
	for part, first := range [...]int{0, v.settled} {
		if finder := v.finders[part]; finder != nil {
			finder().Find(text, func(word int) bool {
				if len(keys) > 2*len(v.words) { // A long text may have the same words again and again.
					keys = distinct(keys)
				}
				keys = append(keys, v.keys[first+word])
				return false
			})
		}
	}
	return keys
}

func distinct(keys []uint64) []uint64 {
	slices.Sort(keys)
	return slices.Compact(keys)
}

// A columnWord is a word in the vocabulary of the reader with that id.
type columnWord struct {
	reader int
	word   string
}

// learn puts a word in the vocabulary of a column.
func (b *builder) learn(c *reader, word string) {
	if b.words[columnWord{c.id, word}] {
		return
	}
	b.words[columnWord{c.id, word}] = true
	all := slices.Clone(b.next.vocabularies)
	for len(all) <= c.id {
		all = append(all, nil)
	}
	if all[c.id] == nil {
		all[c.id] = &vocabulary{reading: c.reading}
	}
	all[c.id], b.next.vocabularies = all[c.id].with(word), all
}
