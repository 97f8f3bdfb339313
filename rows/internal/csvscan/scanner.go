package csvscan

import (
	"bytes"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/rows/internal/bitmap"
)

// A Shape is what the rows of one file look like.
type Shape struct {
	Delimiter byte
	Columns   int
	Padding   int // empty cells that may follow the last column
}

// A Scanner reads the rows of one block after another, passing over blank
// ones. Regular rows come from an index; any other is read as a Record.
type Scanner struct {
	// The current row, which shares the block's bytes.
	Start, End int      // of its text in the block
	Next       int      // the place after its line end
	Line       int      // where it starts
	Cells      []string // one for each column; only the wanted ones are set
	Count      int      // of its cells, if it is Ragged
	Fault      Fault

	shape    Shape
	wanted   []int
	data     []byte
	nextLine int
	record   Record

	base      int // of the index's window in data
	cell, row int // the next entries of the index
	index     index
}

// NewScanner returns a scanner that fills the wanted cells of each row.
func NewScanner(shape Shape, wanted []int) *Scanner {
	return &Scanner{shape: shape, wanted: wanted, Cells: make([]string, shape.Columns)}
}

// Reset starts on a block of whole rows whose first line has the given number.
func (s *Scanner) Reset(data []byte, line int) {
	s.data, s.nextLine, s.Next = data, line, 0
	s.base, s.row, s.index.rowEnds = -maxWindow, 0, nil
}

// Scan moves to the next row and reports whether there is one.
func (s *Scanner) Scan() bool {
	for s.Next < len(s.data) {
		s.Start, s.Line = s.Next, s.nextLine
		if s.row == len(s.index.rowEnds) {
			s.reindex()
		}
		if s.scanIndexed() || s.scanRecord() {
			return true
		}
	}
	return false
}

// reindex looks twice as far ahead as the last index reached, so that little
// work is thrown away where stray quotes are frequent.
func (s *Scanner) reindex() {
	size := min(max(2*(s.Start-s.base), minWindow), maxWindow, len(s.data)-s.Start)
	s.base, s.cell, s.row = s.Start, 0, 0
	s.index.build(s.data[s.base:s.base+size], s.shape.Delimiter)
}

func (s *Scanner) scanIndexed() bool {
	x, count := &s.index, s.shape.Columns+s.shape.Padding
	if s.row == len(x.rowEnds) || s.cell+count > len(x.cellEnds) {
		return false
	}
	ends, window := x.cellEnds[s.cell:s.cell+count], mem.String(s.data[s.base:])
	start, end := s.Start-s.base, int(ends[count-1])
	if end != int(x.rowEnds[s.row]) || end-int(ends[s.shape.Columns-1]) != s.shape.Padding ||
		mayBeBlank(window[start:end], s.shape.Delimiter) {
		return false
	}
	for _, i := range s.wanted {
		from := start
		if i > 0 {
			from = int(ends[i-1]) + 1
		}
		cell := window[from:ends[i]]
		if cell == "" || cell[0] != '"' {
			cell = trim(cell)
		} else if cell = cell[1 : len(cell)-1]; x.doubledQuotes {
			cell = unescape(cell)
		}
		s.Cells[i] = cell
	}
	s.End, s.Fault = s.base+end, Sound
	s.Next = s.End + len(LineEnd(s.data[s.End:]))
	s.cell += count
	s.row++
	s.nextLine++
	if x.quotedLines {
		s.nextLine += bitmap.CountLines(s.data[s.Start:s.End])
	}
	return true
}

func mayBeBlank(row string, delimiter byte) bool {
	for i := range len(row) {
		if c := row[i]; c != delimiter && c != '"' && c != ' ' && c != '\t' {
			return false
		}
	}
	return true
}

// scanRecord reads one row the slow way, and reports false if it is blank. In a
// file of one column "" is not: it is how an empty cell is written there.
func (s *Scanner) scanRecord() bool {
	r, x := &s.record, &s.index
	r.Read(s.data[s.Start:], s.shape.Delimiter)
	s.End, s.Next = s.Start+r.Length, s.Start+r.Size
	s.nextLine += bitmap.CountLines(s.data[s.Start:s.Next])
	if s.row < len(x.rowEnds) {
		s.cell += r.Count
		s.row++
	}
	if r.Filled == 0 && !(s.shape.Columns == 1 && r.Count == 1 && bytes.Contains(s.data[s.Start:s.End], []byte(`""`))) {
		return false
	}
	s.Count, s.Fault = r.Count, r.Fault
	columns := s.shape.Columns
	if r.Fault == Sound && (r.Count < columns || r.Count > columns+s.shape.Padding || r.Filled > columns) {
		s.Fault = Ragged
	}
	copy(s.Cells, r.Cells)
	return true
}
