package csvformat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// placeOf returns the place, from 1, that a name such as c3 stands for, or 0.
func placeOf(name string) int {
	digits, ok := strings.CutPrefix(strings.ToLower(name), "c")
	place, err := strconv.Atoi(digits)
	if !ok || err != nil || digits != strconv.Itoa(place) || place > csvscan.MaxCells {
		return 0
	}
	return max(0, place)
}

// nameColumns returns a name for each column: the header's, or else one after
// its place. Ragged rows have as many columns as the job names that way.
func (r *reader) nameColumns(header []string) []eval.Column {
	count := len(header)
	if r.Ragged {
		if r.NoHeader && r.first != nil {
			count = len(r.first.Columns)
		}
		known := columnType(header)
		for _, name := range r.Expects {
			if r.NoHeader || known.Find(name) == nil {
				count = max(count, placeOf(name))
			}
		}
	}
	columns := make([]eval.Column, count)
	for i := range columns {
		columns[i] = eval.Column{Name: "c" + strconv.Itoa(i+1), Notation: r.Notation, Nulls: r.Nulls}
		if i < len(header) && !r.NoHeader {
			columns[i].Name = cmp.Or(strings.Clone(strings.TrimSpace(header[i])), columns[i].Name)
		}
	}
	return columns
}

// matchColumns puts the columns in the order of the first source's, which must
// have the same names in any letter case. Columns that share a name keep their order.
func (r *reader) matchColumns() error {
	layout, places := &r.Layout, map[string][]int{}
	for place, column := range layout.Columns {
		name := strings.ToLower(column.Name)
		places[name] = append(places[name], place)
	}
	differs := func(how, name string) error {
		return rowerr.At(layout.Name, layout.HeaderLine,
			rowerr.New(rowerr.Columns, "the header differs from that of %s: it %s column %s", r.first.Name, how, rowerr.Quoted(name)))
	}
	var order []int
	var columns []eval.Column
	for _, wanted := range r.first.Columns {
		name := strings.ToLower(wanted.Name)
		if len(places[name]) == 0 {
			return differs("lacks the", wanted.Name)
		}
		order, columns = append(order, places[name][0]), append(columns, layout.Columns[places[name][0]])
		places[name] = places[name][1:]
	}
	for _, column := range layout.Columns {
		if len(places[strings.ToLower(column.Name)]) > 0 {
			return differs("has the extra", column.Name)
		}
	}
	if !slices.IsSorted(order) {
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
