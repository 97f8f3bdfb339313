package eval

import (
	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/core/value"
)

// A Batch is CSV rows whose cells have been found, but not yet cut out.
type Batch struct {
	// Count is at most BatchRows.
	Count int
	// Text goes on for BatchPadding bytes after the last row.
	Text []byte
	// The cell in the pth place of row r lies between Edges[r*Stride+p] and the next edge, without either.
	Edges  []uint16
	Stride int
	// Quoting says that quotes enclose cells. Otherwise they are ordinary characters.
	Quoting bool
	// Places has the place of each column's cell.
	Places []int
	// Cell returns the content of a cell as it is written, or false to leave its row undecided. It is
	// not asked about a cell with no quote or space at either end, unless its column is among Checked.
	Cell    func(column int, written string) (string, bool)
	Checked []int

	estimates vector[value.Estimate] // of the column that is being tested
}

// Answers has a bit for each row of a batch that has the answer. A row in none
// of the sets is undecided, and must be tested by itself.
type Answers struct{ True, False, Unknown uint64 }

// Not swaps true and false.
func (a Answers) Not() Answers { return Answers{a.False, a.True, a.Unknown} }

const (
	// BatchRows is the bits of a word.
	BatchRows = bitmap.Span
	// BatchPadding lets the start of any cell be read as whole words or as a vector.
	BatchPadding = max(bitmap.KeySize, value.CellsPadding)
)
