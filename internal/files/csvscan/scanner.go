package csvscan

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
)

// An index covers at most usualWindow bytes, so that it stays in the fastest
// caches beside them. It takes up to maxWindow if that few hold too few rows for a batch.
const (
	minWindow   = 4 * bitmap.Span
	usualWindow = 256 * bitmap.Span
	maxWindow   = bitmap.MaxIndexed
)

// A Scanner reads the rows of one block after another, passing over blank
// ones and the header if it comes again.
// Regular rows come from an index; any other is read as a Record.
type Scanner struct {
	// The current row, which shares the block's bytes.
	Text    []byte   // without the line end
	LineEnd string   // "" if the block ends without one
	Line    int      // where it starts
	Start   int      // its place in the block
	Cells   []string // one for each column; only the wanted ones are set
	Count   int      // of its cells, if it is Ragged
	Fault   Fault

	shape          Shape
	header         header
	wanted         []wantedCell
	data           []byte
	next, nextLine int
	record         Record

	window    []byte // that the index describes
	base      int    // of the window in data
	cell, row int    // the next entries of the index
	index     bitmap.Cells
	room      *bitmap.Cells // that the index has its memory from, while it has any

	batch      []uint16 // where the rows of the last batch end
	batchStart int
	batchCells arena
	suspects   [256]uint64
}

// A wantedCell is a column, and the place of its cell in a row.
type wantedCell struct{ column, place int }

// NewScanner returns a scanner that fills the wanted cells of each row.
func NewScanner(shape Shape, wanted []int) *Scanner {
	wanted = slices.Compact(slices.Sorted(slices.Values(wanted)))
	if len(wanted) > 0 && (wanted[0] < 0 || wanted[len(wanted)-1] >= shape.Columns) {
		panic("rows: a plan asks for a cell that the layout lacks")
	}
	s := &Scanner{Cells: mem.SliceApart[string](shape.Columns), shape: shape}
	for _, column := range wanted {
		s.wanted = append(s.wanted, wantedCell{column, shape.Place(column)})
	}
	s.header.init(shape.Header)
	s.findSuspects()
	return s
}

// Reset starts on a block of whole rows whose first line has the given number.
func (s *Scanner) Reset(data []byte, line int) {
	s.data, s.nextLine, s.next = data, line, 0
	s.base, s.window, s.row, s.index.RowEnds = -usualWindow, nil, 0, s.index.RowEnds[:0]
}

// Scan moves to the next row and reports whether there is one.
func (s *Scanner) Scan() bool {
	x, count := &s.index, s.shape.Stride()
	if s.row >= len(x.RowEnds) || s.cell+count >= len(x.CellEnds) {
		return s.scanSlowly()
	}
	ends := x.CellEnds[s.cell : s.cell+count+1] // from the end of the row before
	start, end := s.next-s.base, int(x.RowEnds[s.row])
	if !s.isRegular(ends, start, end) {
		return s.scanRecord() || s.scanSlowly()
	}
	ends[0] = uint16(start - 1) // the LF, if that was a CRLF
	s.Text, s.LineEnd, s.Line = s.window[start:end], "\n", s.nextLine
	s.Start, s.next, s.Fault = s.next, s.base+end+1, Sound
	s.cell += count
	s.row++
	s.nextLine++
	plain := s.window[end] == '\n' && !x.QuotedLines
	if !s.cut(mem.SliceData(s.window), mem.SliceData(ends)) || !plain {
		s.finishRow()
	}
	return true
}

// isRegular reports whether the row from start to end has just these edges, and is surely neither blank nor the header.
func (s *Scanner) isRegular(edges []uint16, start, end int) bool {
	window, last := mem.String(s.window), s.shape.Columns
	fits := int(edges[len(edges)-1]) == end && end-int(edges[last]) == s.shape.Padding
	if !fits || mayBeBlank(window[start:end], s.shape.Delimiter) {
		return false
	}
	first := window[start:edges[1]]
	return !s.header.mayStart(first) || !s.header.holds(first) || !s.header.holds(window[edges[last-1]+1:edges[last]])
}

// cut sets the wanted cells, and reports whether none has quotes or padding to
// remove. It is the hottest loop of all, and checks no bounds: NewScanner has
// seen that the cells exist, and every place in an index lies in its window.
func (s *Scanner) cut(window, ends mem.Pointer) (bare bool) {
	const entry = 2 // bytes
	bare = true
	for _, w := range s.wanted {
		from := uintptr(mem.Load[uint16](ends, uintptr(w.place)*entry) + 1)
		to := uintptr(mem.Load[uint16](ends, uintptr(w.place)*entry+entry))
		if from < to && (mem.Load[byte](window, from) <= '"' || mem.Load[byte](window, to-1) <= ' ') {
			bare = false
		}
		s.Cells[w.column] = mem.StringAt(mem.Add(window, from), int(to-from))
	}
	return bare
}

// finishRow does what the plainest rows can go without.
func (s *Scanner) finishRow() {
	end := s.next - 1
	s.LineEnd = LineEnd(s.data[end:])
	s.next = end + len(s.LineEnd)
	if s.index.QuotedLines {
		s.nextLine += bitmap.CountLines(s.Text)
		if s.shape.joinsRows(mem.String(s.Text)) {
			s.Fault = JoinedLines
		}
	}
	for _, w := range s.wanted {
		s.Cells[w.column] = s.Cell(s.Cells[w.column])
	}
}

// scanSlowly finds the next row where the index has run out or does not fit.
func (s *Scanner) scanSlowly() bool {
	for s.next < len(s.data) {
		if s.row == len(s.index.RowEnds) && s.reindex() {
			return s.Scan()
		}
		if s.scanRecord() {
			return true
		}
	}
	if s.room != nil {
		*s.room, s.index = s.index, bitmap.Cells{}
		indexes.Put(s.room)
		s.room, s.row = nil, 0
	}
	return false
}

// indexes are borrowed for a block at a time, since an index takes more memory than a small file does.
var indexes = sync.Pool{New: func() any { return new(bitmap.Cells) }}

// reindex looks twice as far ahead as the last index reached, so that little
// work is thrown away where stray quotes are frequent. It reports whether the
// first row may be regular.
func (s *Scanner) reindex() bool {
	reached, limit := s.next-s.base, usualWindow
	if len(s.index.RowEnds)*usualWindow/bitmap.Span < len(s.window) {
		limit = maxWindow
	}
	size := min(max(2*reached, minWindow), limit, len(s.data)-s.next)
	s.base, s.window, s.cell, s.row = s.next, s.data[s.next:s.next+size], 0, 0
	if s.shape.Quoting == BackslashQuotes { // The index knows no escapes.
		s.window, _, _ = bytes.Cut(s.window, []byte{'\\'})
	}
	if s.room == nil {
		s.room = indexes.Get().(*bitmap.Cells)
		s.index = *s.room
	}
	s.index.Find(s.window, s.shape.Delimiter, s.shape.Quoting != NoQuotes)
	if len(s.index.RowEnds) == 0 {
		return false
	}
	// If Scan were given rows to pass over, it and scanSlowly would call each other ever deeper.
	first := mem.String(s.window[:s.index.CellEnds[1]])
	mayBeHeader := s.header.mayStart(first) && s.header.holds(first)
	return !mayBeHeader && !mayBeBlank(mem.String(s.window[:s.index.RowEnds[0]]), s.shape.Delimiter)
}

func mayBeBlank(row string, delimiter byte) bool {
	for i := range len(row) {
		if c := row[i]; c != delimiter && c != '"' && c != ' ' && c != '\t' {
			return false
		}
	}
	return true
}

// scanRecord reads one row the slow way, and reports false if it is blank or the header again.
func (s *Scanner) scanRecord() bool {
	r, x, rest := &s.record, &s.index, s.data[s.next:]
	r.Read(rest, s.shape.Syntax)
	s.Text, s.LineEnd, s.Line = rest[:r.Length], LineEnd(rest[r.Length:]), s.nextLine
	s.Start, s.next = s.next, s.next+r.Size
	s.nextLine += bitmap.CountLines(s.Text) + 1
	if s.row < len(x.RowEnds) {
		s.cell += r.Count
		s.row++
	}
	text, columns := mem.String(s.Text), s.shape.Columns
	isHeader, inOrder := s.header.compare(r.Cells)
	if inOrder || r.Filled == 0 && !s.shape.isRowOfNulls(strings.Trim(text, " ")) {
		return false
	}
	s.Count, s.Fault = r.Count, r.Fault
	switch {
	case r.Fault != Sound:
	case isHeader:
		s.Fault = OtherHeader
	case s.shape.joinsRows(text):
		s.Fault = JoinedLines
	case r.Count > MaxCells,
		!s.shape.Ragged && (r.Count < columns || r.Count > columns+s.shape.Padding || r.Filled > columns):
		s.Fault = Ragged
	}
	s.shape.Arrange(s.Cells, r.Cells)
	return true
}
