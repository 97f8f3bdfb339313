package csvscan

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// Quoting is how a cell that holds a delimiter, a line break or a quote is written.
type Quoting uint8

// The ways of quoting.
const (
	// UsualQuotes is DoubledQuotes, but lines that look like rows of their own
	// are not joined by quotes: they have the fault JoinedLines.
	UsualQuotes Quoting = iota
	// DoubledQuotes is RFC 4180: "a ""big"" one".
	DoubledQuotes
	// BackslashQuotes also lets a backslash, inside quotes or not, make text of
	// the quote, delimiter, line break or backslash after it: "a \"big\" one".
	BackslashQuotes
	// NoQuotes makes a quote an ordinary character.
	NoQuotes
)

// Syntax is what it takes to cut text into cells.
type Syntax struct {
	Delimiter byte
	Quoting   Quoting
}

// A Shape is what the rows of one file look like.
type Shape struct {
	Syntax
	Columns int
	Padding int  // empty cells that may follow the last column
	Ragged  bool // a row may have any number of cells
	// Header has the names as the file gives them, if it does.
	Header []string
	// Order, if set, has for each column the place of its cell in a row.
	Order []int
}

// Stride is how many cells a regular row has.
func (s *Shape) Stride() int { return s.Columns + s.Padding }

// Place returns where in a row a column's cell stands.
func (s *Shape) Place(column int) int {
	if s.Order == nil {
		return column
	}
	return s.Order[column]
}

// Arrange sets a cell for each column from those of a row, which may be too few or too many.
func (s *Shape) Arrange(cells, written []string) {
	for column := range cells {
		cells[column] = ""
		if place := s.Place(column); place < len(written) {
			cells[column] = written[place]
		}
	}
}

// AppendArranged appends a sound row with its cells in the order of the columns, each as it was written.
func (s *Shape) AppendArranged(dst, row []byte) []byte {
	text := mem.String(row)
	if s.Order == nil || s.isRowOfNulls(text) {
		return append(dst, row...)
	}
	ends := s.appendEnds(make([]int, 0, 64), text)
	for column, place := range s.Order {
		if column > 0 {
			dst = append(dst, s.Delimiter)
		}
		if place+1 < len(ends) {
			dst = append(dst, text[ends[place]+1:ends[place+1]]...)
		}
	}
	return append(dst, text[ends[min(s.Columns, len(ends)-1)]:]...)
}

// appendEnds finds the cells of a sound row. Cell i lies between ends[i] and ends[i+1].
func (s *Shape) appendEnds(ends []int, row string) []int {
	var record Record
	ends = append(ends, -1)
	for end := -1; end < len(row); {
		_, end = record.readCell(row, end+1, s.Syntax)
		ends = append(ends, end)
	}
	return ends
}

// FindQuoted sets, for each column, whether its cell in a sound row is in quotes.
func (s *Shape) FindQuoted(quoted []bool, row []byte) {
	clear(quoted)
	text := mem.String(row)
	if s.Quoting == NoQuotes || !strings.Contains(text, `"`) {
		return
	}
	ends := s.appendEnds(make([]int, 0, 64), text)
	for column := range quoted {
		if place := s.Place(column); place+1 < len(ends) {
			quoted[column] = strings.HasPrefix(trim(text[ends[place]+1:ends[place+1]]), `"`)
		}
	}
}

// isRowOfNulls reports whether a row is "" and then only its delimiters. That
// is how a row of empty cells is written so as not to be taken for a blank line.
func (s *Shape) isRowOfNulls(row string) bool {
	rest, quoted := strings.CutPrefix(row, `""`)
	return quoted && len(rest) == s.Columns-1 && strings.Count(rest, string(rune(s.Delimiter))) == len(rest)
}

// joinsRows reports whether a row that quotes carry over several lines is more
// likely so many rows, of which one starts a cell with a quote and another ends one.
//
// Each line must have the cells of a row. Text seldom holds tabs, but it often
// holds commas. So with other delimiters some column must also be numeric in every line.
func (s *Shape) joinsRows(row string) bool {
	if s.Quoting != UsualQuotes || s.Columns < 2 {
		return false
	}
	// Two lines would have twice the delimiters of a row, which rules out nearly all rows in one quick count.
	delimiter := mem.String([]byte{s.Delimiter})
	if strings.Count(row, delimiter) < 2*(s.Columns-1) {
		return false
	}
	firstLine, _, hasLF := strings.Cut(row, "\n")
	if !hasLF && !strings.Contains(row, "\r") || strings.Count(firstLine, delimiter) < s.Columns-1 {
		return false
	}
	if lastLine := row[strings.LastIndexByte(row, '\n')+1:]; strings.Count(lastLine, delimiter) < s.Columns-1 {
		return false
	}
	lines := strings.FieldsFuncSeq(row, func(c rune) bool { return c == '\n' || c == '\r' })
	for line := range lines {
		if cells := strings.Count(line, delimiter) + 1; cells < s.Columns || cells > s.Columns+s.Padding {
			return false
		}
	}
	hasText := make([]bool, s.Columns+s.Padding)
	for line := range lines {
		for i, cell := range strings.Split(line, delimiter) {
			hasText[i] = hasText[i] || cell == "" || strings.Trim(cell, "0123456789.,:/-") != ""
		}
	}
	return s.Delimiter == '\t' || slices.Contains(hasText[:s.Columns], false)
}
