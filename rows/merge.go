package rows

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
)

// This file lets the rows of several sources share an output, as long as none loses a cell or changes its meaning.

// admit refuses a source whose form cannot follow that of the first.
func (d *destination) admit(layout *rowformat.Layout) error {
	asCSV, wayOut := rowerr.ToOption.With(CSV), error(nil)
	hasNamedColumns := len(d.selection) > 0 && !d.discovered
	switch format := d.options.Format; {
	case layout.HasColumns() != d.first.HasColumns() && !format.IsJSON() && !hasNamedColumns:
		wayOut = rowerr.Phrase("%v, or %v with the columns named by %v",
			rowerr.ToOption.With(JSONLines), asCSV, rowerr.SelectOption)
	case format == Auto && layout.Form != d.first.Form:
		wayOut = rowerr.Phrase("%v, or another format", asCSV)
	case d.writer == nil && layout.Converted:
		return rowerr.New(rowerr.Output, "%s is not text, but %s is; to write them as one, use %v",
			layout.Name, d.first.Name, asCSV)
	case d.writer == nil && layout.Padding > d.first.Padding:
		return rowerr.New(rowerr.Output,
			"the lines of %s end in a delimiter that those of %s lack; to write them as one, use %v",
			layout.Name, d.first.Name, asCSV)
	default:
		return nil
	}
	return rowerr.New(rowerr.Output, "%s is %s, but %s is %s; to write them as one, use %v",
		layout.Name, layout.Form, d.first.Name, d.first.Form, wayOut)
}

// withOtherColumns returns the way of whole rows whose columns are not the header's. places and extra
// are as [rowformat.Layout.PlacesOf] gives them. An object has its own keys, and a table gets empty cells.
func (d *destination) withOtherColumns(layout *rowformat.Layout, places []int, extra []string) (way, error) {
	writer, lineEnd := d.writer, "\n"
	switch {
	case d.options.Format.IsJSON():
		writer, places = d.options.newWriter(io.Discard), layout.AllCells()
		_ = writer.Start(layout.Names()) // JSON has no header to write.
	case extra != nil:
		return way{}, d.extraColumnError(layout, places, extra[0])
	case writer == nil && d.header.Delimiter == 0: // A log's lines can only be passed through.
		return way{}, rowerr.At(layout.Name, max(1, layout.HeaderLine), rowerr.New(rowerr.Columns,
			"the columns differ from those that %s began with; "+
				"to write the rows as one table, name the columns with %v",
			d.header.Name, rowerr.SelectOption))
	case writer == nil:
		asTheyWere := WriteOptions{Delimiter: d.header.Delimiter, RawCells: true}
		writer, lineEnd = asTheyWere.newWriter(io.Discard), d.header.LineEnd
	}
	selection, err := layout.Select(nil)
	if err != nil {
		return way{}, err
	}
	newEncoder := func() encoder {
		pick, cells := selection.NewPicker(), mem.SliceApart[rowwriter.Cell](len(places))
		return func(dst []byte, row *Row) ([]byte, error) {
			picked := pick(row.Text, row.Cells)
			for i, place := range places {
				if place >= 0 {
					cells[i] = picked[place]
				}
			}
			if dst = writer.Append(dst, cells); lineEnd != "\n" {
				dst = append(dst[:len(dst)-1], lineEnd...)
			}
			return dst, nil
		}
	}
	return way{newEncoder, selection.Cells, viaWork}, nil
}

func (d *destination) extraColumnError(layout *rowformat.Layout, places []int, name string) error {
	keepsAll := rowerr.Phrase("%v keeps every column", rowerr.ToOption.With(JSONLines))
	if !slices.Contains(places, -1) {
		keepsAll = rowerr.Phrase("%v, and so does naming %s first", keepsAll, layout.Name)
	}
	return rowerr.At(layout.Name, max(1, layout.HeaderLine), rowerr.New(rowerr.Columns,
		"the extra column %s would be lost under the header of %s\n  hint: %v; %v writes only those that it names",
		rowerr.Quoted(name), d.header.Name, keepsAll, rowerr.SelectOption))
}

// A notationKey is one thing that a column's cells have to agree on: the order of dates, or the decimal mark.
type notationKey struct{ column, reader string }

// A notationSeen is how the first source that showed it wrote that.
type notationSeen struct{ source, how string }

var (
	dateOrders = map[lang.DateOrder]string{
		lang.DayFirst: "the day first", lang.MonthFirst: "the month first", lang.YearFirst: "the year first",
	}
	decimalMarks = map[lang.DecimalMark]string{
		lang.DecimalPoint: "a decimal point", lang.DecimalComma: "a decimal comma",
	}
)

// admitNotations refuses a source whose cells would be misread below those of an earlier one. Each source is
// read in its own way, but the output will be read in one, and 01/02/2024 would then change its meaning.
func (d *destination) admitNotations(layout *rowformat.Layout) error {
	if d.notations == nil {
		d.notations = map[notationKey]notationSeen{}
	}
	for _, place := range d.copiedColumns(layout) {
		column := layout.Columns[place]
		for _, shown := range [...]struct{ reader, how string }{
			{"timestamp", dateOrders[column.Shown.Dates]}, {"number", decimalMarks[column.Shown.Decimal]},
		} {
			if shown.how == "" {
				continue
			}
			key := notationKey{strings.ToLower(column.Name), shown.reader}
			first := cmp.Or(d.notations[key], notationSeen{layout.Name, shown.how})
			if d.notations[key] = first; first.how == shown.how || first.source == layout.Name {
				continue
			}
			name := lang.QuoteName(column.Name)
			return rowerr.New(rowerr.Output,
				"the column %s has %s in %s, but %s in %s, so one output would be misread\n"+
					"  hint: name the columns with %v, and this one as %s=%s(%s); "+
					"or write each file to an output of its own",
				name, first.how, first.source, shown.how, layout.Name, rowerr.SelectOption, name, shown.reader, name)
		}
	}
	return nil
}

// copiedColumns returns the columns whose cells are written as they are.
func (d *destination) copiedColumns(layout *rowformat.Layout) (places []int) {
	if len(d.selection) == 0 || !layout.HasColumns() {
		return layout.AllCells()
	}
	header := lang.HeaderOf(layout.Names())
	for _, s := range d.selection {
		if s.expression == nil {
			places = append(places, header.Find(s.Name)...)
		}
	}
	return places
}
