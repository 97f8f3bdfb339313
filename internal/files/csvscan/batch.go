package csvscan

import (
	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
)

// MaxBatchedRow is the size in bytes that no row of a batch exceeds.
const MaxBatchedRow = maxWindow

// Batch looks ahead, without moving, at the rows that Scan would take from the index and find
// sound. It stops after maxRows, or where fewer than padding bytes, which must be 2 or more, would follow.
//
// Each row has [Shape.Stride] edges: the places in text of what stands before its cells.
// One more follows the last row. [Scanner.BatchCell] reads what lies between two edges.
func (s *Scanner) Batch(maxRows, padding int) (rows int, text []byte, edges []uint16) {
	x, stride := &s.index, s.shape.Stride()
	if s.row >= len(x.RowEnds) {
		return 0, nil, nil
	}
	text, edges = s.data[s.base:], x.CellEnds[s.cell:]
	start := s.next - s.base
	edges[0] = uint16(start - 1)
	rowEnds := x.RowEnds[s.row:min(len(x.RowEnds), s.row+maxRows, s.row+(len(edges)-1)/stride)]
	for len(rowEnds) > 0 && int(rowEnds[len(rowEnds)-1])+padding > len(text) {
		rowEnds = rowEnds[:len(rowEnds)-1]
	}
	s.batch, s.batchStart, s.batchCells = rowEnds, start, s.batchCells[:0]
	for row := 0; x.QuotedLines && row < len(rowEnds); row++ {
		if s.shape.joinsRows(mem.String(text[s.startInBatch(row):rowEnds[row]])) {
			rowEnds = rowEnds[:row]
		}
	}
	for rows < len(rowEnds) {
		rows += countOrdinary(text, edges[rows*stride:], rowEnds[rows:], stride, s.startInBatch(rows), &s.suspects)
		// Spaces, padding or a likeness to the header need a closer look.
		for suspect := true; suspect && rows < len(rowEnds); rows++ {
			start := s.startInBatch(rows)
			if !s.isRegular(edges[rows*stride:][:stride+1], start, int(rowEnds[rows])) {
				return rows, text, edges
			}
			suspect = text[start] != '"' && s.suspects[text[start]] == ^uint64(0)
		}
	}
	return rows, text, edges
}

// countOrdinary counts the rows that have the right number of cells, and whose first cell is not suspect.
func countOrdinary(text []byte, edges, rowEnds []uint16, stride, start int, suspects *[256]uint64) int {
	at := 0
	for i, end := range rowEnds {
		firstEnd := int(edges[at+1])
		at += stride
		if text[start] == '"' && firstEnd-start > len(`""`) && text[firstEnd-1] == '"' {
			start, firstEnd = start+1, firstEnd-1
		}
		lengths := suspects[text[start]]
		// A space after the first cell could hide a name.
		if edges[at] != end || lengths>>((firstEnd-start)&63)&1 != 0 || text[firstEnd-1] <= ' ' {
			return i
		}
		start = afterLineEnd(text, int(end))
	}
	return len(rowEnds)
}

// findSuspects notes, for each first byte of a row, the lengths of the first cell with
// which it may be blank or the header. Padding is checked on the slower way too.
func (s *Scanner) findSuspects() {
	s.suspects = s.header.lengths
	for c := range s.suspects {
		if c <= '"' || c == int(s.shape.Delimiter) || s.shape.Padding > 0 {
			s.suspects[c] = ^uint64(0)
		}
	}
}

func afterLineEnd(text []byte, end int) int {
	if text[end] == '\r' && text[end+1] == '\n' {
		return end + 2
	}
	return end + 1
}

func (s *Scanner) startInBatch(row int) int {
	if row == 0 {
		return s.batchStart
	}
	return afterLineEnd(s.data[s.base:], int(s.batch[row-1]))
}

// BatchText returns the rows of the last batch from i up to j, with their line ends.
func (s *Scanner) BatchText(i, j int) []byte {
	return s.data[s.base:][s.startInBatch(i):s.startInBatch(j)]
}

// Skip passes over the next rows, which must belong to the last batch.
func (s *Scanner) Skip(rows int) {
	if rows == 0 {
		return
	}
	start, lines := s.next, rows
	s.row, s.cell = s.row+rows, s.cell+rows*s.shape.Stride()
	s.next = s.base + afterLineEnd(s.data[s.base:], int(s.index.RowEnds[s.row-1]))
	if s.index.QuotedLines {
		lines = bitmap.CountLines(s.data[start:s.next])
	}
	s.nextLine += lines
}

// Cell returns the content of what lies between two edges of the index.
func (s *Scanner) Cell(written string) string {
	if written == "" || written[0] > '"' && written[len(written)-1] > ' ' {
		return written
	}
	return s.unwrap(written, nil)
}

// BatchCell is Cell for a text that is needed only until the next batch.
func (s *Scanner) BatchCell(written string) string { return s.unwrap(written, &s.batchCells) }

func (s *Scanner) unwrap(cell string, spare *arena) string {
	switch {
	case cell == "":
		return ""
	case cell[0] == '\n': // of the CRLF before the row
		return s.unwrap(cell[1:], spare)
	case cell[0] != '"' || s.shape.Quoting == NoQuotes:
		return trim(cell)
	case s.index.DoubledQuotes, cell == `"NA"`:
		return s.shape.content(cell[1:len(cell)-1], true, spare)
	}
	return cell[1 : len(cell)-1]
}
