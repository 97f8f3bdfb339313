package eval

import (
	"math/bits"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// A cellCache remembers what was computed from the short cells of one column.
// Most columns repeat a few thousand values, so most rows cost only a lookup.
type cellCache[T any] struct {
	batch   *Batch
	column  int
	compute func(row int) T
	// loop, if set, takes the place of the cache while that rests.
	loop cellLoop[T]

	// A key is in the slot that it hashes to, or else in that slot's neighbour.
	keys     []bitmap.Key
	results  []T
	maxSlots int
	// added counts the keys that have ever been stored.
	added int
	// batches counts those that it has been asked about.
	batches int
	// resting is how many batches are yet to be computed without looking, as few cells were found.
	resting int
	slots   vector[uint16]
}

const (
	// A cache starts small, and grows up to its share of maxCacheSlots: about 1 MiB for a worker.
	minCacheSlots = 64
	maxCacheSlots = 32 << 10
	// slotsPerKey keeps collisions rare while there is room.
	slotsPerKey = 16
	// It grows only as batches earn it, since a small file would end before a large cache had paid for itself.
	slotsPerBatch = 16

	// A cache rests if it lacked three quarters of the cells in a batch that was large enough to tell.
	restingBatches = 128
	minJudgedRows  = 16
	// Beside a quick loop it has so many batches to fill, and then rests if it lacks even an eighth of the cells.
	trialBatches = 32
)

func newCellCache[T any](rows *Batch, column, maxSlots int, compute func(row int) T) *cellCache[T] {
	c := &cellCache[T]{batch: rows, column: column, compute: compute, maxSlots: maxSlots}
	c.resize(minCacheSlots)
	return c
}

func (c *cellCache[T]) run(rows uint64, out *vector[T]) {
	if c.resting > 0 {
		c.resting--
		if c.loop.run != nil {
			rows = c.loop.run(c.batch, rows, out)
		}
		computeAll(c.compute, rows, out)
		return
	}
	c.batches++
	b, results := c.batch, c.results
	edges := b.Edges[b.Places[c.column]:]
	missed := bitmap.Probe(c.keys, b.Text, edges, b.Stride, rows, &c.slots)
	// The other rows get the results of earlier batches, which is quicker than leaving them out.
	for row, slot := range &c.slots {
		out[row] = results[slot]
	}
	if missed == 0 {
		return
	}
	computed, stored := 0, c.added
	for ; missed != 0; missed &= missed - 1 {
		row, found := firstRow(missed), false
		out[row], found = c.fetch(row, edges[row*b.Stride], edges[row*b.Stride+1])
		if !found {
			computed++
		}
	}
	switch canGrow := 2*len(c.keys) <= c.maxSlots; {
	case c.loop.isQuick && c.batches > trialBatches && 8*computed > bits.OnesCount64(rows):
		c.resting = restingBatches
	case canGrow && c.added*slotsPerKey > len(c.keys):
		if c.batches*slotsPerBatch >= len(c.keys) {
			c.resize(min(4*len(c.keys), 1<<(bits.Len(uint(c.maxSlots))-1)))
		}
	case computed >= minJudgedRows && 4*computed > 3*bits.OnesCount64(rows) && (!canGrow || c.added == stored):
		c.resting = restingBatches
	}
}

// fetch looks in both slots for the cell between two edges, and else computes and stores its result.
func (c *cellCache[T]) fetch(row int, before, after uint16) (result T, found bool) {
	if after-before-1 >= bitmap.KeySize {
		return c.compute(row), false
	}
	key, own := bitmap.KeyBetween(c.batch.Text, before, after), c.slots[row]
	if neighbour := own ^ 1; c.keys[own] != key {
		c.keys[own], c.keys[neighbour] = c.keys[neighbour], c.keys[own]
		c.results[own], c.results[neighbour] = c.results[neighbour], c.results[own]
	}
	found = c.keys[own] == key
	if !found {
		c.keys[own], c.results[own] = key, c.compute(row)
		c.added++
	}
	return c.results[own], found
}

func (c *cellCache[T]) resize(size int) {
	keys, results := make([]bitmap.Key, size), make([]T, size)
	for i, key := range c.keys {
		if key != (bitmap.Key{}) {
			keys[key.Slot(size)], results[key.Slot(size)] = key, c.results[i]
		}
	}
	c.keys, c.results = keys, results
}
