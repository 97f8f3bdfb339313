package bitmap

import (
	"encoding/binary"
	"math/bits"
)

// A Key is the bytes of a short cell, and in the last byte its length plus one. The zero Key is no cell's.
type Key struct{ low, high uint64 }

// KeySize is how many bytes are read from the start of a cell, however short it is.
// Cells of that length or more share one key, which must not be put in a table.
const KeySize = 16

// keyMasks has, by length, the bits of a key that come from its cell, and those that are set.
var keyMasks = func() (masks [KeySize + 1]struct{ keep, set Key }) {
	for n := range masks {
		masks[n].set.high = uint64(n+1) << 56
		if n < KeySize {
			masks[n].keep = Key{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
		}
	}
	return masks
}()

// KeyBetween returns the key of the cell that lies between two edges, without either.
func KeyBetween(text []byte, before, after uint16) Key {
	words, mask := text[before+1:][:KeySize], &keyMasks[min(after-before-1, KeySize)]
	low, high := binary.LittleEndian.Uint64(words), binary.LittleEndian.Uint64(words[8:])
	return Key{low & mask.keep.low, high&mask.keep.high | mask.set.high}
}

const keyMultiplier = 0x61c8864680b583eb

// Slot returns where the key belongs in a table whose size is a power of two, from 2 to 2¹⁶.
func (k Key) Slot(size int) int {
	return int((k.high*keyMultiplier + k.low) * keyMultiplier >> slotShift(size))
}

func slotShift(size int) int { return 65 - bits.Len(uint(size)) }

// Probe looks in a table for one cell of each of a set of rows. The cell of row r lies between
// edges[r*stride] and the next edge. It sets the slot of each, and returns the rows whose key is not there.
func Probe(table []Key, text []byte, edges []uint16, stride int, rows uint64, slots *[Span]uint16) (missed uint64) {
	if !HasVectors || rows == 0 {
		return probePlain(table, text, edges, stride, rows, slots)
	}
	// Edges only grow, so if the last cell can be read then all can.
	last := edges[(bits.Len64(rows)-1)*stride:][:2]
	_ = text[int(last[0]+1)+KeySize-1]
	return probeRows(&table[0], slotShift(len(table)), &text[0], &edges[0], stride, rows, slots)
}

func probePlain(
	table []Key, text []byte, edges []uint16, stride int, rows uint64, slots *[Span]uint16,
) (missed uint64) {
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		key := KeyBetween(text, edges[row*stride], edges[row*stride+1])
		slot := key.Slot(len(table))
		slots[row] = uint16(slot)
		if table[slot] != key {
			missed |= 1 << row
		}
	}
	return missed
}
