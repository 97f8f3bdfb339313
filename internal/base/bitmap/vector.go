//go:build (amd64 || arm64) && !purego

package bitmap

// censusVector takes whole spans and one byte more, which only tells whether a CR before it is alone.
// All its results but lines say something only by being zero or not.
//
//go:noescape
func censusVector(data []byte) (lines int, loneCRs, quotes, highBits uint32)

// indexVector is the loop of [indexer.add].
//
//go:noescape
func indexVector(x *indexer, spans []byte)

// probeRows is probePlain without a branch that depends on a cell.
//
//go:noescape
func probeRows(table *Key, shift int, text *byte, edges *uint16, stride int, rows uint64, slots *[Span]uint16) uint64

// markVector is [Classes.Mark] for a span without its first bytes, of which it skips less than all.
//
//go:noescape
func markVector(c *Classes, span *[Span]byte, marks *Marks, skipped int)

// A byteTable lists the bits that are set in each byte, and how many bytes their places take.
type byteTable struct { //nolint:unused // The assembly code reads it.
	places [256][8]uint8
	sizes  [256]uint64
}

var inByte = func() (t byteTable) { //nolint:unused // The assembly code reads it.
	for b := range t.places {
		var list [8]uint16
		n := places(list[:], uint64(b), 0)
		for i := range n {
			t.places[b][i] = uint8(list[i])
		}
		t.sizes[b] = 2 * uint64(n)
	}
	return t
}()
