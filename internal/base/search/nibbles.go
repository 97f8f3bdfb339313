package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// A nibbleFilter is the method known as Teddy. The words are dealt into eight buckets, the bits of a byte. For each
// of four offsets from a word's start, two tables say which buckets allow a byte's low half and its high half.
// One vector instruction looks up a whole step of bytes in such a table, and a place where some bucket
// passes all eight lookups is a candidate.
type nibbleFilter struct {
	// The vector code knows these two fields.
	tables  [probes]struct{ low, high [16]byte }
	offsets [probes]int

	words []word
	// shortest is the length of the shortest word. The offsets lie within it.
	shortest int
}

const (
	buckets = 8
	probes  = 4
	// With more than two words in a bucket, its tables let too many places through.
	maxNibbleWords = 2 * buckets
	// step is how many places the vector code tests at a time, and maxReach bounds the offsets.
	step     = 32
	maxReach = 16
)

func newNibbleFilter(words []word) (f *nibbleFilter, worstCase int) {
	// Words that start alike do least harm in one bucket.
	slices.SortFunc(words, func(a, b word) int { return cmp.Compare(a.text, b.text) })
	f = &nibbleFilter{words: words, shortest: len(words[0].text)}
	for _, w := range words {
		f.shortest, worstCase = min(f.shortest, len(w.text)), worstCase+len(w.text)
	}
	f.chooseOffsets()
	for i := range words {
		bucket := byte(1) << (i * buckets / len(words))
		for probe, offset := range f.offsets {
			spellings, start := words[i].spellings(offset)
			for _, spelling := range spellings {
				c := spelling[offset-start]
				f.tables[probe].low[c&15] |= bucket
				f.tables[probe].high[c>>4] |= bucket
			}
		}
	}
	return f, worstCase
}

// commonBytes are those that fill most text, the most frequent last.
const commonBytes = "vbpgfwmcu10dlrhsnioate "

// chooseOffsets takes the places where the words have their rarest bytes. If there are too few, it repeats them.
func (f *nibbleFilter) chooseOffsets() {
	var offsets, frequency [maxReach]int
	reach := min(f.shortest, maxReach)
	for offset := range reach {
		offsets[offset] = offset
		for _, w := range f.words {
			if c := w.text[offset]; c >= 0xc0 { // The first byte of a letter is the same for most of its alphabet.
				frequency[offset] += 2 * len(commonBytes)
			} else {
				frequency[offset] += 1 + strings.IndexByte(commonBytes, c|caseBit)
			}
		}
	}
	slices.SortStableFunc(offsets[:reach], func(a, b int) int { return frequency[a] - frequency[b] })
	for probe := range f.offsets {
		f.offsets[probe] = offsets[probe%reach]
	}
}

// find is [Finder.Find] for the filter's words.
func (f *nibbleFilter) find(text string, accept func(int) bool) bool {
	places := len(text) - f.shortest + 1 // at which a word may start
	if places <= 0 {
		return false
	}
	if places < step {
		var padded [step + maxReach]byte
		copy(padded[:], text)
		_, candidates := nextCandidates(f, &padded[0], 0, 0)
		return f.verify(text, 0, candidates, accept)
	}
	// The last step overlaps the one before it, so that nothing is read past the text.
	for from := 0; from < places; {
		at, candidates := nextCandidates(f, &mem.Bytes(text)[0], from, places-step)
		if candidates != 0 && f.verify(text, at, candidates, accept) {
			return true
		}
		from = at + step
	}
	return false
}

// verify compares the words with the text at the candidates, which are the bits for the places from at on.
func (f *nibbleFilter) verify(text string, at int, candidates uint32, accept func(int) bool) bool {
	for ; candidates != 0; candidates &= candidates - 1 {
		start := at + bits.TrailingZeros32(candidates)
		if start >= len(text) {
			break
		}
		for i := range f.words {
			w := &f.words[i]
			mayStart := (w.text[0]^text[start])&^caseBit == 0 || w.text[0] >= 0x80
			if mayStart && w.isAt(text, start) && (accept == nil || accept(w.index)) {
				return true
			}
		}
	}
	return false
}
