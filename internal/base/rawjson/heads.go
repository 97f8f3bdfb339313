package rawjson

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// A head is the text before a member's value: the key, the colon and any space
// around them. The heads of {"a": 1, "b":2} are `"a": ` and ` "b":`.
//
// Rows tend to repeat their keys in the same order, so a scanner remembers
// which head followed which. When it guesses right, one comparison both
// validates the key and finds its slot.
type head struct {
	text   [maxHeadSize]byte
	size   int     // of text; 0 in an unused head
	parent Slot    // of the object that has the member
	slot   Slot    // of the member's value
	next   guesses // for the member after this one
	first  guesses // for the first member of an object in the value
	hash   uint64  // of text and of the heads that enclose it
}

// guesses are the last two heads seen at one position. With two, a key that
// only some rows have does not cause a miss.
type guesses [2]*head

// match returns the guess that rest starts with, if any.
func (g *guesses) match(rest string, parent Slot) *head {
	for _, h := range g {
		if h != nil && h.parent == parent && strings.HasPrefix(rest, mem.String(h.text[:h.size])) {
			return h
		}
	}
	return nil
}

// add makes h the first guess.
func (g *guesses) add(h *head) {
	if g[0] != h {
		*g = guesses{h, g[0]}
	}
}

const (
	// maxHeadSize makes a head two cache lines. Longer ones are read each time.
	maxHeadSize = 64
	// A table starts small, since most rows have few keys, and stops growing
	// at 1 MiB, since keys that are data (ids, say) never stop coming.
	minHeads = 64
	maxHeads = 8192
)

// A headTable is an open-addressed table, at most half full, of the heads seen.
type headTable struct {
	table []head
	used  int
	root  head // encloses the row
	spare head // stands in for any head that is not kept
	// byName has the vector code's further guesses, for rows whose keys come in many orders.
	byName    []guesses
	nameShift int
}

const (
	nameMultiplier = 0x61c8864680b583eb
	// With so many places in byName, few heads share one.
	namesPerHead = 8
)

// named returns the place of a head in byName. It hashes the parent, and the first
// and the last eight bytes before the colon, as the assembly code does.
func (hs *headTable) named(h *head) *guesses {
	name, _, _ := bytes.Cut(h.text[:], []byte(":"))
	var start, end [8]byte
	copy(start[:], name)
	copy(end[:], name[max(len(name)-len(end), 0):])
	first, last := binary.LittleEndian.Uint64(start[:]), binary.LittleEndian.Uint64(end[:])
	return &hs.byName[(first*nameMultiplier^(last+uint64(h.parent)))*nameMultiplier>>hs.nameShift]
}

// resize starts on an empty table. Heads of the old one stay good for as long as guesses lead to them.
func (hs *headTable) resize(size int) {
	hs.table, hs.used = make([]head, size), 0
	hs.byName, hs.nameShift = make([]guesses, namesPerHead*size), 64-bits.TrailingZeros(uint(namesPerHead*size))
}

var headSeed = maphash.MakeSeed()

// startRow makes room if earlier rows have filled the table. That cannot be
// done within a row, while the parser holds heads.
func (hs *headTable) startRow() {
	if hs.used >= maxHeads/2 {
		hs.forget()
	}
}

func (hs *headTable) forget() {
	clear(hs.table)
	clear(hs.byName)
	hs.used, hs.root, hs.spare = 0, head{}, head{}
}

// find returns the head for text in the object that is owner's value, and adds
// it if it is new. The caller must set the slot of a head that was not known.
func (hs *headTable) find(owner *head, parent Slot, text string) (h *head, known bool) {
	if len(text) > maxHeadSize {
		return &hs.spare, false
	}
	if hs.used >= len(hs.table)/2 && len(hs.table) < maxHeads {
		hs.resize(2 * len(hs.table))
	}
	hash := maphash.String(headSeed, text) + 3*owner.hash + uint64(parent)*nameMultiplier
	for i := hash; ; i++ {
		h = &hs.table[i&uint64(len(hs.table)-1)]
		switch {
		case h.hash == hash && h.parent == parent && string(h.text[:h.size]) == text:
			return h, true
		case h.size != 0:
		case hs.used >= maxHeads/2:
			return &hs.spare, false
		default:
			hs.used++
			*h = head{size: len(text), parent: parent, hash: hash}
			copy(h.text[:], text)
			return h, false
		}
	}
}
