package search

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// A gramFilter hashes a gram, which is up to eight bytes in a row, and looks whether any word has one with that
// hash. Each word enters several grams that start one byte after another. One of them is then sure to be met
// even if the text is sampled only once in so many bytes.
type gramFilter struct {
	// mask keeps the bytes of a gram, and leaves out the bit that tells the cases of ASCII apart if case is ignored.
	mask   uint64
	stride int

	// seen is 1 for the hashes that occur, and 0 for the rest. A product shifted right by shift is a hash.
	seen  []byte
	shift uint

	// entries are in the order of their hashes. Those whose hash is in the ith run start at firsts[i].
	entries []entry
	firsts  []int32
}

// An entry says that a word has a gram at an offset from its start.
type entry struct {
	gram   uint64
	offset int
	word   *word
}

const (
	caseBit        = 'a' - 'A'
	maxGram        = 8
	maxStride      = 4
	gramMultiplier = 0x61c8864680b583eb

	// Each gram has 2⁸ hashes to itself, as long as the table stays within the processor's second cache.
	sparseness  = 8
	maxHashBits = 19
	// A run is so many hashes that it holds about one entry.
	runBits = 5
)

func newGramFilter(words []word) (f *gramFilter, worstCase int) {
	size, stride := gramSize(words)
	f = &gramFilter{mask: ^uint64(0) >> (8 * (maxGram - size)), stride: stride}
	if words[0].ignoresCase {
		f.mask &^= caseBit * 0x0101010101010101
	}
	for i, first := range f.rarestOffsets(words, size) {
		for offset := first; offset < first+stride; offset++ {
			for _, gram := range f.spellings(&words[i], offset, size) {
				f.entries = append(f.entries, entry{gram, offset, &words[i]})
			}
		}
	}
	slices.SortFunc(f.entries, func(a, b entry) int {
		return cmp.Compare(a.gram*gramMultiplier, b.gram*gramMultiplier)
	})
	countBits := bits.Len(uint(len(f.entries)))
	hashBits := max(min(countBits+sparseness, maxHashBits), countBits+3)
	f.seen, f.shift = make([]byte, 1<<hashBits), uint(64-hashBits)
	f.firsts = make([]int32, len(f.seen)>>runBits+1)
	compared := 0 // for the gram at hand
	for i, e := range f.entries {
		hash := e.gram * gramMultiplier >> f.shift
		f.seen[hash] = 1
		f.firsts[hash>>runBits+1]++
		if i > 0 && e.gram != f.entries[i-1].gram {
			compared = 0
		}
		compared += len(e.word.text)
		worstCase = max(worstCase, compared/stride)
	}
	for run := 1; run < len(f.firsts); run++ {
		f.firsts[run] += f.firsts[run-1]
	}
	return f, worstCase
}

// gramSize shares out the bytes of the shortest word. First a gram gets enough
// letters to be rare in a text, which takes more for more words. The rest lengthens the stride.
func gramSize(words []word) (size, stride int) {
	shortest, bytes, letters := len(words[0].text), 0, 0
	for _, w := range words {
		shortest = min(shortest, len(w.text))
		bytes, letters = bytes+len(w.text), letters+utf8.RuneCountInString(w.text)
	}
	// A letter tells about ten words apart.
	lettersNeeded := 3
	for n := len(words); n >= 20; n /= 10 {
		lettersNeeded++
	}
	needed := min(max(lettersNeeded, 4)*bytes/letters, maxGram, shortest)
	stride = min(shortest-needed+1, maxStride)
	return min(shortest-stride+1, maxGram), stride
}

// rarestOffsets returns, for each word, where its grams should start: at the part that fewest other words have.
// Addresses that all begin with https://www. would otherwise all be compared at each such place.
func (f *gramFilter) rarestOffsets(words []word, size int) []int {
	users := map[uint64]int{}
	for _, w := range words {
		for offset := 0; offset+size <= len(w.text); offset++ {
			users[f.gramAt(w.text, offset)]++
		}
	}
	offsets := make([]int, len(words))
	for i, w := range words {
		fewest := 0
		for first := 0; first+f.stride-1+size <= len(w.text); first++ {
			sum := 0
			for offset := first; offset < first+f.stride; offset++ {
				sum += users[f.gramAt(w.text, offset)]
			}
			if first == 0 || sum < fewest {
				offsets[i], fewest = first, sum
			}
		}
	}
	return offsets
}

// spellings returns the grams that a word may have at an offset, in all its cases.
func (f *gramFilter) spellings(w *word, offset, size int) []uint64 {
	grams := []uint64{f.gramAt(w.text, offset)}
	for at := offset; w.ignoresCase && at < offset+size; at++ {
		startsLetter := at == offset || utf8.RuneStart(w.text[at])
		if w.text[at] < utf8.RuneSelf || !startsLetter { // The mask sees to the cases of ASCII.
			continue
		}
		spellings, start := w.spellings(at)
		others := grams
		for _, spelling := range spellings {
			// change has the bits in which this spelling differs from the word's own.
			var change uint64
			for i := at; i < start+len(spelling); i++ {
				change |= uint64(spelling[i-start]^w.text[i]) << (8 * (i - offset))
			}
			for _, gram := range others {
				if gram ^= change & f.mask; !slices.Contains(grams, gram) {
					grams = append(grams, gram)
				}
			}
		}
	}
	return grams
}

// gramAt takes the text to go on with zeros.
func (f *gramFilter) gramAt(text string, at int) uint64 {
	if len(text) < maxGram {
		var padded [maxGram]byte
		copy(padded[:], text[at:])
		return binary.LittleEndian.Uint64(padded[:]) & f.mask
	}
	from := min(at, len(text)-maxGram)
	return binary.LittleEndian.Uint64(mem.Bytes(text[from:])) >> (8 * (at - from) & 63) & f.mask
}

// find is [Finder.Find] for the filter's words.
func (f *gramFilter) find(text string, accept func(int) bool) bool {
	for at := 0; at < len(text); {
		at = f.skip(text, at)
		for end := min(at+samples*f.stride, len(text)); at < end; at += f.stride {
			gram := f.gramAt(text, at)
			hash := gram * gramMultiplier >> (f.shift & 63)
			if f.seen[hash] == 0 {
				continue
			}
			for _, e := range f.entries[f.firsts[hash>>runBits]:f.firsts[hash>>runBits+1]] {
				if e.gram == gram && e.word.isAt(text, at-e.offset) && (accept == nil || accept(e.word.index)) {
					return true
				}
			}
		}
	}
	return false
}

// samples is how many grams skip looks up for each branch.
const samples = 4

// skip passes over samples whose hash no word has, and stops short of the end of the text. It is the
// hottest loop of the search. Its masks change no number, but show the compiler that no bounds need checking.
func (f *gramFilter) skip(text string, at int) int {
	const reach = (samples-1)*maxStride + maxGram
	seen, mask, shift, stride := f.seen, f.mask, f.shift&63, (f.stride-1)&(maxStride-1)+1
	if len(seen) == 0 {
		return at
	}
	lookUp := func(gram []byte) byte {
		return seen[int(binary.LittleEndian.Uint64(gram)&mask*gramMultiplier>>shift)&(len(seen)-1)]
	}
	for bytes := mem.Bytes(text); at+reach <= len(bytes); at += samples * stride {
		window := (*[reach]byte)(bytes[at : at+reach])
		if lookUp(window[:])|lookUp(window[stride:])|lookUp(window[2*stride:])|lookUp(window[3*stride:]) != 0 {
			break
		}
	}
	return at
}
