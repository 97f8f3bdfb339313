package rows

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/rawjson"
	"github.com/rowsift/rowsift/rows/internal/csvscan"
)

// A Column is the name of a column, and how its cells are read.
type Column = eval.Column

// A Layout is what was decided about one source before its rows were read.
type Layout struct {
	Name   string // of the source
	Format Format // CSV, TSV or JSONLines, which stands for JSON in any layout
	BOM    bool

	// The rest is for CSV and TSV.
	Columns    []Column
	Delimiter  byte
	Header     []byte // as it was, with a line end; nil under NoHeader
	HeaderLine int
	Titled     bool // lines above the header were taken for a title

	padding    int // empty cells that may follow the last column
	lineEnd    string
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

// A Row is one row of a source. It and all it points to are good only until
// the function that was given it returns.
type Row struct {
	Layout *Layout
	Line   int      // where it starts, from 1
	Text   []byte   // as it was, without the line end
	Cells  []string // of CSV and TSV, one for each column; only those that the Plan asks for are set

	lineEnd string // "" if it had none of its own
}

// AppendTo appends the row as it was, with a line end. A JSON row that was
// spread over lines is put on one.
func (r *Row) AppendTo(dst []byte) []byte {
	if r.lineEnd != "" {
		return append(append(dst, r.Text...), r.lineEnd...)
	}
	return append(r.appendText(dst), r.Layout.lineEnd...)
}

func (r *Row) appendText(dst []byte) []byte {
	if r.Layout.Format.IsJSON() && (bytes.IndexByte(r.Text, '\n') >= 0 || bytes.IndexByte(r.Text, '\r') >= 0) {
		return rawjson.AppendCompact(dst, mem.String(bytes.TrimSpace(r.Text)))
	}
	return append(dst, r.Text...)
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
	case mistakes.Diagnostics[0].Code == lang.CodeUnknownField && mistakes.Diagnostics[0].Nearest == "", slices.ContainsFunc(l.Names(), isQuantity):
		text += fmt.Sprintf("\n  line %d was taken for the header and split at %s; if that is wrong, see --skip, --no-header and --delimiter",
			l.HeaderLine, delimiterName(l.Delimiter))
	}
	return text
}

func isQuantity(cell string) bool {
	isNumber, isTime := readsAs(cell)
	return isNumber || isTime
}

func (e *HeaderError) Unwrap() error { return e.Err }

// A RowError is a row that is malformed, or that the Work refused.
type RowError struct {
	Layout *Layout
	Line   int
	Text   []byte // the row as it was, with a line end
	Err    error
}

func (e *RowError) Error() string { return fmt.Sprintf("%s:%d: %v", e.Layout.Name, e.Line, e.Err) }

func (e *RowError) Unwrap() error { return e.Err }
