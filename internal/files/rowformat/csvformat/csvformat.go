// Package csvformat reads CSV and TSV. It finds the delimiter and the header,
// and learns from the first rows how each column writes its numbers, dates and nulls.
package csvformat

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// Format is CSV with any delimiter.
type Format struct{}

// Recognizes reports true: any text is CSV, if only of one column.
func (Format) Recognizes(*rowformat.Reader) bool { return true }

// Read reads the header, the sample and then the other rows.
func (Format) Read(source *rowformat.Reader) error {
	if source.RowsPath != "" {
		return rowerr.New(rowerr.RowsPath, "%v is for JSON, and %s is read as %s (see %v)",
			rowerr.RowsOption, source.Layout.Name,
			strings.ToUpper(cmp.Or(source.Format, source.Named, "csv")), rowerr.FormatOption)
	}
	r := &reader{Reader: source, first: source.First()}
	r.Layout.Dialect = new(dialect) // enough to say why a row is long
	if found, err := r.readHeader(); !found {
		return err
	}
	if r.first != nil {
		if err := r.matchColumns(); err != nil {
			return err
		}
	}
	if err := r.readSample(); err != nil {
		return err
	}
	if err := r.EmitUntilEnd(r.wholeRows); err != nil {
		return err
	}
	return r.emitLast()
}

// A reader reads one source.
type reader struct {
	*rowformat.Reader
	first   *rowformat.Layout // that of the first source that had columns, if that was an earlier one
	dialect dialect           // so far

	started *rowformat.Layout // that the job was last started on
	needs   rowformat.Needs

	// These find the rows of a footer.
	counter *csvscan.Scanner
	starts  []int
}

// A dialect is how one source writes its rows.
type dialect struct {
	layout *rowformat.Layout
	shape  csvscan.Shape

	noHeader   bool
	usesQuotes bool // its first lines have a well-formed quoted cell
	// If totalRows is positive, the rows are only these last ones: labelled as totals, or notes below those.
	totalRows   int
	totalLabel  string // of the first of them
	rowWidth    int    // the number of cells that all its first rows have, or 0
	maxRowBytes int
	// ambiguous lists the columns that leave open whether 1.234 is more than a thousand.
	ambiguous []int
}

// start starts the job on these columns, unless it is running on them.
func (r *reader) start(columns []eval.Column) error {
	same := func(a, b eval.Column) bool {
		sameNulls := a.NullWords == b.NullWords && a.BareNA == b.BareNA && slices.Equal(a.Nulls, b.Nulls)
		sameKind := a.Numbers == b.Numbers && a.CompactDates == b.CompactDates
		return a.Notation == b.Notation && a.Shown == b.Shown && sameNulls && sameKind
	}
	if r.started != nil && r.dialect.ambiguous == nil && slices.EqualFunc(r.started.Columns, columns, same) &&
		slices.Equal(r.started.NullMarks, r.Layout.NullMarks) {
		return nil
	}
	return r.restart(columns)
}

func (r *reader) restart(columns []eval.Column) (err error) {
	layout, dialect := r.Layout, r.dialect
	layout.Columns, layout.Dialect, dialect.layout = slices.Clone(columns), &dialect, &layout
	r.started = &layout
	r.needs, err = r.Start(&layout)
	return err
}

func (d *dialect) WhyLong(text []byte) error {
	if bytes.IndexByte(text, '"') < 0 || !bytes.ContainsAny(text, "\r\n") {
		return nil
	}
	return rowerr.Phrase("a quote opens a cell and has not closed by then; if the cell is that long, ")
}

func delimiterName(delimiter byte) string {
	if delimiter == '\t' {
		return "tabs"
	}
	return fmt.Sprintf("'%c'", delimiter)
}
