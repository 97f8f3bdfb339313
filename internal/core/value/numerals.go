package value

import (
	"encoding/binary"
	"math/bits"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// Cells are the cells of one column in up to 64 rows, as they are written. The vector code knows its fields.
type Cells struct {
	// Text goes on for CellsPadding bytes after the last cell.
	Text []byte
	// The cell of row r lies between Edges[r*Stride] and the next edge, without either.
	Edges  []uint16
	Stride int
	// Mark is the decimal mark.
	Mark byte
	// Quoting says that a cell which starts with a quote also ends with one, and that they are no part of it.
	Quoting bool
}

const (
	// maxNumeral is the length of the longest number that is read from Cells, without its sign.
	maxNumeral = 32
	// CellsPadding lets so much be read after a line feed, a quote and a sign, wherever a cell starts.
	CellsPadding = maxNumeral + 3
)

// Estimate estimates the usual numbers among a set of rows, and returns the rows that it has left.
func (c *Cells) Estimate(rows uint64, out *[bitmap.Span]Estimate) (left uint64) {
	if rows == 0 {
		return 0
	}
	// Edges only grow, so if the last cell can be read then all can.
	last := c.Edges[(bits.Len64(rows)-1)*c.Stride:][:2]
	_ = c.Text[int(last[0]+1)+CellsPadding-1]
	return c.estimate(rows, out)
}

// estimateShort is [Cells.Estimate] in plain Go. It takes only unsigned numbers that fit in a word.
func (c *Cells) estimateShort(rows uint64, out *[bitmap.Span]Estimate) (left uint64) {
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		start := int(c.Edges[row*c.Stride] + 1)
		size := int(c.Edges[row*c.Stride+1]) - start
		n, places, ok := readWord(binary.LittleEndian.Uint64(c.Text[start:]), size, c.Mark)
		if !ok || uint(size-1) >= 8 {
			left |= 1 << row
		}
		number := float64(n) * steps[places]
		out[row] = Estimate{number, number*roundingError + underflowError, steps[places]}
	}
	return left
}
