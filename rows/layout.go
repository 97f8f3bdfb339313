package rows

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows/internal/csvscan"
)

// A Column is the name of a column, and how its cells are read.
type Column = eval.Column

// A Layout is what was decided about one source before its rows were read.
type Layout struct {
	Name   string // of the source
	Format Format // CSV, TSV or JSONLines, which stands for JSON in any layout
	BOM    bool
	// Reading is how JSON values are read: nil, unless the input has a Notation or Nulls.
	Reading eval.JSONReading

	// The rest is for CSV and TSV.
	Columns    []Column
	Delimiter  byte
	Header     []byte // as it was, with a line end; nil under NoHeader
	HeaderLine int
	Titled     bool // lines above the header were taken for a title

	padding    int // empty cells that may follow the last column
	lineEnd    string
	repeated   repeatedHeader
	eitherMark []int // the columns that leave open whether 1.234 is more than a thousand
}

// Names returns the names of the columns.
func (l *Layout) Names() []string {
	names := make([]string, len(l.Columns))
	for i, column := range l.Columns {
		names[i] = column.Name
	}
	return names
}

// Preamble returns what comes before the rows in a file like this one: the byte
// order mark and the header, if it has them.
func (l *Layout) Preamble() (text []byte) {
	if l.BOM {
		text = []byte(byteOrderMark)
	}
	return append(text, l.Header...)
}

func (l *Layout) shape() csvscan.Shape {
	return csvscan.Shape{Delimiter: l.Delimiter, Columns: len(l.Columns), Padding: l.padding}
}

// Split returns all the cells of a CSV or TSV row, given its [Row.Text], whose
// bytes they share. It is for the few rows of which a job wants more than its Plan asked for.
func (l *Layout) Split(text []byte) []string {
	var record csvscan.Record
	record.Read(text, l.Delimiter)
	cells := make([]string, len(l.Columns))
	copy(cells, record.Cells)
	return cells
}

// A HeaderError is a condition that does not fit a source's columns.
type HeaderError struct {
	Layout *Layout
	Err    error
}

func (e *HeaderError) Error() string {
	l := e.Layout
	text := fmt.Sprintf("the condition does not fit the columns of %s:\n%v", l.Name, e.Err)
	mistakes, _ := errors.AsType[*lang.Error](e.Err)
	switch {
	case mistakes == nil || l.Header == nil:
	case mistakes.Diagnostics[0].Code == lang.CodeAmbiguousField:
		text += fmt.Sprintf("\n  with --no-header --skip %d the columns are c1, c2, … by their places", l.HeaderLine)
	case mistakes.Diagnostics[0].Code == lang.CodeUnknownField && (mistakes.Diagnostics[0].Nearest == "" || len(l.Columns) == 1),
		slices.ContainsFunc(l.Names(), isQuantity):
		text += fmt.Sprintf("\n  line %d was taken for the header and split at %s; if that is wrong, see --skip, --no-header, --delimiter and --format",
			l.HeaderLine, delimiterName(l.Delimiter))
	}
	return text
}

func (e *HeaderError) Unwrap() error { return e.Err }
