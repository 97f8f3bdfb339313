package csvformat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// takenSuffix follows the name of a place if the header has given that name to another column.
const takenSuffix = "_2"

// placeOf returns the place, from 1, that a name such as c3 stands for, or 0.
func placeOf(name string) int {
	digits, ok := strings.CutPrefix(strings.TrimSuffix(strings.ToLower(name), takenSuffix), "c")
	place, err := strconv.Atoi(digits)
	if !ok || err != nil || digits != strconv.Itoa(place) || place > csvscan.MaxCells {
		return 0
	}
	return max(0, place)
}

// nameColumns returns a name for each column: the header's, or else one after its place.
// Ragged rows have as many columns as the widest, if that is known, and as the job names that way.
func (r *reader) nameColumns(header []string) []eval.Column {
	count := len(header)
	if r.NoHeader {
		header = nil
	}
	known := columnType(header)
	if r.Ragged {
		count = max(count, r.Width)
		if r.NoHeader && r.first != nil {
			count = max(count, len(r.first.Columns))
		}
		for _, name := range r.Expects {
			if known.Find(name) == nil {
				count = max(count, placeOf(name))
			}
		}
	}
	columns := make([]eval.Column, count)
	for i := range columns {
		var name string
		if i < len(header) {
			name = strings.Clone(strings.TrimSpace(header[i]))
		}
		if name == "" {
			if name = "c" + strconv.Itoa(i+1); known.Find(name) != nil {
				name += takenSuffix
			}
		}
		columns[i] = eval.Column{Name: name, Notation: r.Notation, Nulls: r.Nulls}
	}
	return columns
}

// joinNames returns the names in a header of several rows. If the first row names every column,
// the others only describe them, as units do. Otherwise the upper rows name groups of columns, each
// once at its left end, and a column's name is all that stands above it: "2024 Sales".
func joinNames(rows []record, width int) []string {
	top := rows[0].Cells
	if rows[0].nonEmpty() == width && len(slices.Compact(slices.Sorted(slices.Values(top)))) == width {
		return top
	}
	names, groups := make([]string, width), make([]string, len(rows))
	for i := range names {
		for level, row := range rows {
			if i < len(row.Cells) && row.Cells[i] != "" {
				groups[level] = row.Cells[i]
				clear(groups[level+1:]) // A new group ends those inside the old one.
			}
		}
		above := slices.DeleteFunc(slices.Clone(groups), func(cell string) bool { return cell == "" })
		names[i] = strings.Join(above, " ")
		groups[len(groups)-1] = "" // The last row names single columns.
	}
	return names
}

// matchColumns puts the columns in the order of the first source's, if they have the same names.
func (r *reader) matchColumns() error {
	layout := &r.Layout
	order, extra := layout.PlacesOf(r.first)
	differs := func(how, name string) error {
		if r.MixedColumns {
			return nil
		}
		return rowerr.At(layout.Name, layout.HeaderLine, rowerr.New(rowerr.Columns,
			"the header differs from that of %s: it %s column %s", r.first.Name, how, rowerr.Quoted(name)))
	}
	if missing := slices.Index(order, -1); missing >= 0 {
		return differs("lacks the", r.first.Columns[missing].Name)
	}
	if extra != nil {
		return differs("has the extra", extra[0])
	}
	if !slices.IsSorted(order) {
		columns := make([]eval.Column, len(order))
		for i, place := range order {
			columns[i] = layout.Columns[place]
		}
		layout.Columns, r.dialect.shape.Order = columns, order
	}
	return nil
}

func (d *dialect) cellsAsWritten(text []byte) []string {
	var record csvscan.Record
	record.Read(text, d.shape.Syntax)
	return record.Cells
}

// Cells returns a cell for each column, and then any more that a ragged row has.
func (d *dialect) Cells(text []byte) []string {
	written, cells := d.cellsAsWritten(text), make([]string, d.shape.Columns)
	d.shape.Arrange(cells, written)
	for len(written) > len(cells) && written[len(written)-1] == "" {
		written = written[:len(written)-1]
	}
	return append(cells, written[min(len(cells), len(written)):]...)
}

func (d *dialect) AppendRow(dst, text []byte) []byte { return d.shape.AppendArranged(dst, text) }
