package rows

import (
	"cmp"
	"io"
	"slices"
	"sync/atomic"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/outfile"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
)

// WriteOptions say how rows are written.
type WriteOptions struct {
	Format    Format
	Delimiter byte // of CSV, if not a comma
	RawCells  bool // leaves text that a spreadsheet would run as a formula as it is
	Width     int  // of the terminal that a table must fit, if any
}

func (o WriteOptions) newWriter(dst io.Writer) *rowwriter.Writer {
	return rowwriter.New(dst, rowwriter.Options{
		Format: string(o.Format), Delimiter: o.Delimiter, RawCells: o.RawCells, Width: o.Width,
	})
}

// An encoder appends a row in the form that a destination takes. It belongs to one worker.
type encoder func(dst []byte, row *Row) ([]byte, error)

// A destination is where matching rows go, or the rest, and the form they take there.
type destination struct {
	dst       io.Writer
	options   WriteOptions
	promised  Format // by the name of its file
	selection []selected

	discovered bool        // the selection is the keys that were found
	lostRows   atomic.Bool // rows could not be written, as none has a key
	first      *rowformat.Layout
	writer     *rowwriter.Writer // nil if rows pass through as they were, or are copied
	copier     rowformat.Copier
	header     *rowformat.Layout // the first that had columns
	notations  map[notationKey]notationSeen
}

func newDestination(dst io.Writer, options WriteOptions, selection []selected) *destination {
	d := &destination{dst: dst, options: options, selection: selection}
	if file, ok := dst.(*File); ok {
		d.promised, d.options.Width = FormatOf(file.name), 0
	}
	if format, ok := rowformat.Linked[string(Parquet)].(rowformat.CopiedFormat); ok && d.isCopied() {
		d.copier = format.NewCopier(dst)
	}
	return d
}

// chooseFormat decides by the first source whether the file's name asks for a conversion.
func (d *destination) chooseFormat(first *rowformat.Layout) {
	if d.options.Format == Auto && !slices.Contains(first.Suits, string(d.promised)) {
		d.options.Format = d.promised
	}
}

// mayFindColumns reports whether whole rows may have to be converted, for which all their columns must be known.
func (d *destination) mayFindColumns() bool {
	return d != nil && len(d.selection) == 0 && cmp.Or(d.options.Format, d.promised) != Auto
}

// needsKeys reports whether columns must be discovered before rows of this layout can be written.
func (d *destination) needsKeys(layout *rowformat.Layout) bool {
	isTable := d.options.Format != Auto && !d.options.Format.IsJSON() && !d.isCopied()
	return isTable && !layout.HasColumns() && len(d.selection) == 0
}

// isCopied reports whether the rows are to be written as Parquet, for which they are taken from their source again.
func (d *destination) isCopied() bool {
	return d != nil && cmp.Or(d.options.Format, d.promised) == Parquet
}

func (d *destination) startCopying(layout *rowformat.Layout) (way, error) {
	var fields []rowformat.Field
	for _, s := range d.selection {
		if s.label != "" {
			return way{}, rowformat.ErrNotWhole
		}
		fields = append(fields, s.Field)
	}
	encode := func(dst []byte, row *Row) ([]byte, error) { return rowformat.AppendCopied(dst, row.Line), nil }
	return byEncoder(encode, viaWork), d.copier.Start(layout, fields)
}

// A way is how the rows of one layout reach a destination.
type way struct {
	newEncoder func() encoder
	cells      []int // the columns that an encoder reads
	route      route
}

// byEncoder returns the way of an encoder that all workers can share.
func byEncoder(encode encoder, route route) way {
	return way{newEncoder: func() encoder { return encode }, route: route}
}

// start writes the header if it is the first. The destination is nil if the rows go nowhere.
func (d *destination) start(layout *rowformat.Layout) (way, error) {
	if d == nil {
		return byEncoder(nil, onlyCounted), nil
	}
	if d.copier != nil {
		return d.startCopying(layout)
	}
	if d.first == nil {
		if err := d.begin(layout); err != nil {
			return way{}, err
		}
	}
	if err := d.admit(layout); err != nil {
		return way{}, err
	}
	if layout.HasColumns() && len(d.selection) == 0 {
		if d.header == nil {
			d.header = layout
		}
		if places, extra := layout.PlacesOf(d.header); extra != nil || !slices.Equal(places, d.header.AllCells()) {
			return d.withOtherColumns(layout, places, extra)
		}
	}
	var encode encoder
	switch {
	case d.writer == nil:
		return byEncoder(func(dst []byte, row *Row) ([]byte, error) { return row.AppendTo(dst), nil }, copied), nil
	case layout.HasColumns() || len(d.selection) > 0:
		p, err := project(layout, d.selection)
		if err != nil {
			return way{}, err
		}
		newEncoder := func() encoder { return p.newEncoder(d.writer, d.hasDecimalComma()) }
		return way{newEncoder, p.cells, viaWork}, d.writer.Start(p.names)
	case d.needsKeys(layout): // and no row has one
		encode = func(dst []byte, _ *Row) ([]byte, error) {
			d.lostRows.Store(true)
			return dst, nil
		}
	case slices.Contains(layout.Suits, string(JSONLines)):
		encode = func(dst []byte, row *Row) ([]byte, error) {
			return d.writer.EndObject(layout.AppendRow(d.writer.StartObject(dst), row.asWritten())), nil
		}
	default:
		encode = func(dst []byte, row *Row) ([]byte, error) {
			return d.writer.EndObject(append(d.writer.StartObject(dst), row.JSON()...)), nil
		}
	}
	return byEncoder(encode, viaWork), nil
}

func (d *destination) begin(first *rowformat.Layout) error {
	d.first = first
	options := d.options
	if options.Format == Auto {
		if len(d.selection) == 0 && !first.Converted {
			return outfile.WriteHeader(d.dst, first.Preamble)
		}
		options.Format, options.Delimiter = Format(cmp.Or(first.ConvertsTo, first.Format)), first.Delimiter
	}
	if !options.Format.isWritten() {
		return rowerr.New(rowerr.Output, "rows cannot be written as %s; use csv, tsv, jsonl or json", options.Format)
	}
	d.writer = options.newWriter(d.dst)
	return nil
}

// hasDecimalComma reports whether computed numbers stand among cells such as 2,5. There 1.125 would be read as 1125.
func (d *destination) hasDecimalComma() bool {
	hasComma := func(c eval.Column) bool { return c.Notation.Decimal == lang.DecimalComma }
	return !d.options.Format.IsJSON() && slices.ContainsFunc(d.first.Columns, hasComma)
}

func (d *destination) Write(encoded []byte) (int, error) {
	if d.copier != nil {
		return d.copier.Write(encoded)
	}
	if d.writer != nil {
		return d.writer.Write(encoded)
	}
	return d.dst.Write(encoded)
}

func (d *destination) close() error {
	if d.copier != nil {
		return d.copier.Close()
	}
	if d.first != nil && d.writer == nil {
		return nil
	}
	return cmp.Or(d.writer, d.options.newWriter(d.dst)).Close()
}

// warnings tells of rows that were not written as they were.
func (d *destination) warnings() (warnings []Error) {
	if d.lostRows.Load() {
		warnings = append(warnings, rowerr.New(rowerr.Output,
			"the rows are empty objects, so there are no columns and nothing was written; %v keeps them",
			rowerr.ToOption.With(JSONLines)))
	}
	if d.writer != nil && d.writer.Warning() != nil {
		warnings = append(warnings, d.writer.Warning())
	}
	return warnings
}
