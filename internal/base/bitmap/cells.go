package bitmap

import "math/bits"

// Cells is where the cells and rows of a CSV text end. It counts quotes to tell what
// is inside them, and so stops at the first quote that is not where RFC 4180 puts one.
type Cells struct {
	// CellEnds has a spare entry in front. A CRLF is one end, at its CR.
	CellEnds, RowEnds []uint16
	DoubledQuotes     bool // whether any cell holds one
	QuotedLines       bool // whether any cell holds a line break
}

// MaxIndexed is the longest text whose places fit in 16 bits.
const MaxIndexed = 1<<16 - Span

// An indexer is the state of [Cells.Find] between two spans. The vector code knows its fields.
type indexer struct {
	// The ends have room for one from every byte, and for a span more.
	cellEnds, rowEnds []uint16
	cells, rows       int
	offset            int // of the next span

	delimiter byte
	// quoting has all bits set if quotes enclose cells, and else none.
	quoting uint64

	// inside is all bits or none. The others say in their lowest bit what the byte before the span was.
	inside, wasCR, wasClosing, wasEnd uint64
	// These are not zero once one has been seen.
	doubled, quotedLines, stray uint64
}

// Find indexes a text that starts at a row, and has at most MaxIndexed bytes. It reuses c's memory.
func (c *Cells) Find(text []byte, delimiter byte, quoting bool) {
	c.find(text, delimiter, quoting, HasVectors)
}

func (c *Cells) find(text []byte, delimiter byte, quoting, vector bool) {
	if room := 1 + len(text) + 2*Span; cap(c.CellEnds) < room {
		c.CellEnds, c.RowEnds = make([]uint16, room), make([]uint16, room)
	}
	x := indexer{cells: 1, delimiter: delimiter, wasEnd: 1}
	x.cellEnds, x.rowEnds = c.CellEnds[:cap(c.CellEnds)], c.RowEnds[:cap(c.RowEnds)]
	if quoting {
		x.quoting = ^uint64(0)
	}
	whole := len(text) / Span * Span
	x.add(text[:whole], vector)
	if whole < len(text) && x.stray == 0 {
		var last [Span]byte
		for i := copy(last[:], text[whole:]); i < Span; i++ {
			last[i] = ^delimiter | 0x40 // which is no delimiter, quote or line end
		}
		x.add(last[:], vector)
	}
	*c = Cells{x.cellEnds[:x.cells], x.rowEnds[:x.rows], x.doubled != 0, x.quotedLines != 0}
}

// add indexes whole spans, up to the first stray quote.
func (x *indexer) add(spans []byte, vector bool) {
	if vector {
		indexVector(x, spans)
		return
	}
	for ; len(spans) > 0 && x.stray == 0; spans = spans[Span:] {
		ends, quotes, cr, lf := matchPlain(spans, x.delimiter, '"', '\r', '\n')
		ends, quotes = ends|cr|lf, quotes&x.quoting
		if quotes|x.inside|x.wasClosing != 0 {
			quoted := Between(quotes) ^ x.inside
			opening, closing := quotes&quoted, quotes&^quoted
			afterClosing := closing<<1 | x.wasClosing
			ends &^= quoted
			x.stray = opening&^(ends<<1|x.wasEnd|afterClosing) | afterClosing&^(ends|opening)
			x.doubled |= opening & afterClosing
			x.quotedLines |= (cr | lf) & quoted
			x.inside, x.wasClosing = -(quoted >> 63), closing>>63
			ends &= x.stray&-x.stray - 1 // nothing from the first stray quote on
		}
		x.wasEnd = ends >> 63
		ends &^= lf & (cr<<1 | x.wasCR) // CRLF ends one row
		x.wasCR = cr >> 63
		x.cells += places(x.cellEnds[x.cells:], ends, x.offset)
		x.rows += places(x.rowEnds[x.rows:], ends&(cr|lf), x.offset)
		x.offset += Span
	}
}

// places lists the bits that are set in mask, and returns how many they are.
func places(dst []uint16, mask uint64, offset int) (n int) {
	for ; mask != 0; mask &= mask - 1 {
		dst[n] = uint16(offset + bits.TrailingZeros64(mask))
		n++
	}
	return n
}
