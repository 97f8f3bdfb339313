package rows

import (
	"bytes"
	"fmt"

	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A Layout is what was decided about one source before its rows were read.
type Layout struct {
	Name   string // of the source
	Format Format // JSONLines stands for JSON in any layout, and CSV for a sheet too
	// Preamble is what comes before the rows, as it was: the byte order mark and
	// the header with its line end, if there are any.
	Preamble []byte

	// Columns is nil if each row names its own fields, which [Row.JSON] gives. The rest is set only if it is not.
	Columns    []string
	Delimiter  byte
	HeaderLine int
	Titled     bool // lines above the header were taken for a title
	// NullMarks are the texts, such as NA, that stand for null in the first rows.
	NullMarks []string

	handle
}

// handle lets rowformat.Of find the format's own layout, without showing it to callers.
type handle = rowformat.Handle

func publicLayout(l *rowformat.Layout) *Layout {
	return &Layout{
		Name: l.Name, Format: Format(l.Format), Preamble: l.Preamble, handle: l.Handle(),
		Columns: l.Names(), Delimiter: l.Delimiter, HeaderLine: l.HeaderLine, Titled: l.Titled, NullMarks: l.NullMarks,
	}
}

// A Row is one row of a source. It and all it points to are good only until
// the function that was given it returns.
type Row struct {
	Layout *Layout
	Line   int      // where it starts, from 1
	Text   []byte   // as it was, without the line end; but in JSON, NaN is null and Infinity is 1e999
	Cells  []string // of CSV and TSV, one for each column; only those that the Plan asks for are set

	lineEnd  string             // "" if it had none of its own
	matches  bool               // the condition is already known to be true for it
	original []byte             // nil unless Text has been rewritten
	splitter rowformat.Splitter // that found it; nil in a clone
	object   []byte             // the JSON of a clone that has no columns
}

// JSON returns the row's fields as a JSON object, whatever its format. Cells are texts.
func (r *Row) JSON() []byte {
	switch {
	case r.splitter != nil:
		return r.splitter.JSON(r.Text)
	case r.object != nil:
		return r.object
	}
	return rowformat.Of(r.Layout).AppendObject(nil, r.Cells)
}

// Clone returns a copy that stays good, and has all its cells.
func (r *Row) Clone() Row {
	clone := Row{Layout: r.Layout, Line: r.Line, Text: bytes.Clone(r.Text), lineEnd: r.lineEnd}
	clone.original = bytes.Clone(r.original)
	if layout := rowformat.Of(r.Layout); layout.HasColumns() {
		clone.Cells = layout.Cells(clone.Text)[:len(r.Cells)]
	} else if object := r.JSON(); bytes.Equal(object, r.Text) {
		clone.object = clone.Text
	} else if layout.Converted { // Its text may have only some of the columns.
		clone.Text = bytes.Clone(object)
		clone.object = clone.Text
	} else {
		clone.object = bytes.Clone(object)
	}
	return clone
}

func (r *Row) asWritten() []byte {
	if r.original != nil {
		return r.original
	}
	return r.Text
}

// AppendTo appends the row as it was, with a line end. A JSON row that was
// spread over lines is put on one, and cells are put in the order of the first source's columns.
func (r *Row) AppendTo(dst []byte) []byte {
	if r.lineEnd != "" {
		return append(append(dst, r.asWritten()...), r.lineEnd...)
	}
	layout := rowformat.Of(r.Layout)
	if layout.Converted && !layout.HasColumns() {
		return append(append(dst, r.JSON()...), layout.LineEnd...)
	}
	return append(layout.AppendRow(dst, r.asWritten()), layout.LineEnd...)
}

// An Error is something wrong with a file, or with how it was asked to be read or
// written. Find it in what [Run] and [Filter] return with errors.AsType[rows.Error].
type Error interface {
	error
	// Code is the kind of error, such as "delimiter" or "ragged". The manual's page on files lists them.
	Code() string
	// Options lists the fields that could settle the matter, such as "Input.Delimiter".
	Options() []string
}

// A RowError is a row that is malformed, or for which the Work returned an error.
type RowError struct {
	Layout *Layout
	Line   int
	Text   []byte // the row as it was, with a line end
	Err    error
}

func (e *RowError) Error() string { return fmt.Sprintf("%s:%d: %v", e.Layout.Name, e.Line, e.Err) }

func (e *RowError) Unwrap() error { return e.Err }
