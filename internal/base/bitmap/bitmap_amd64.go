//go:build !purego

package bitmap

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasPCLMULQDQ

// TakeCensus returns the census of data.
func TakeCensus(data []byte) Census {
	if !hasAVX2 || len(data) <= Span {
		return censusPlain(data)
	}
	whole := (len(data) - 1) / Span * Span
	lines, loneCRs, quotes, highBits := censusAVX2(data[:whole+1])
	rest := censusPlain(data[whole:])
	return Census{lines + rest.Lines, loneCRs != 0 || rest.HasLoneCR, quotes != 0 || rest.HasQuote, highBits == 0 && rest.IsASCII}
}

// censusAVX2 takes whole spans and one byte more, which only tells whether a CR before it is alone.
// All its results but lines say something only by being zero or not.
//
//go:noescape
func censusAVX2(data []byte) (lines int, loneCRs, quotes, highBits uint32)

// indexAVX2 is the loop of [indexer.add].
//
//go:noescape
func indexAVX2(x *indexer, spans []byte)

//go:noescape
func probeBMI(table *Key, shift int, text *byte, edges *uint16, stride int, rows uint64, slots *[Span]uint16) (missed uint64)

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
