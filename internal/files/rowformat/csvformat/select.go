package csvformat

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
)

func (d *dialect) Select(fields []rowformat.Field) (_ *rowformat.Selection, err error) {
	columns := d.layout.AllCells()
	if len(fields) > 0 {
		if columns, err = d.findColumns(fields); err != nil {
			return nil, err
		}
	}
	selection := &rowformat.Selection{Cells: columns, NewPicker: func() rowformat.Picker {
		picked := mem.SliceApart[rowwriter.Cell](len(columns))
		return func(_ []byte, cells []string) []rowwriter.Cell {
			for i, column := range columns {
				picked[i].Text = cells[column]
			}
			return picked
		}
	}}
	for _, column := range columns {
		selection.Names = append(selection.Names, d.layout.Columns[column].Name)
	}
	return selection, nil
}

// findColumns finds columns by their names, as a condition does.
func (d *dialect) findColumns(fields []rowformat.Field) ([]int, error) {
	names := d.layout.Names()
	header, columns := columnType(names), make([]int, len(fields))
	for i, field := range fields {
		found := header.Find(field.Name)
		if len(found) == 1 {
			columns[i] = found[0]
			continue
		}
		has := rowerr.Phrase("no column %s", rowerr.Quoted(field.Name))
		if len(found) > 1 {
			has = rowerr.Phrase("%d columns named %s; with %v %v they are c%d and c%d", len(found), rowerr.Quoted(field.Name),
				rowerr.NoHeaderOption, rowerr.SkipOption.With(d.layout.HeaderLine), found[0]+1, found[1]+1)
		} else if name, _, renames := strings.Cut(strings.ToLower(field.Name), " as "); renames || strings.ContainsAny(name, "*(+") && len(name) > 1 {
			has = rowerr.Phrase("%v; to rename or compute one, write NAME=EXPRESSION", has)
		} else if nearest := words.Nearest(field.Name, names); nearest != "" {
			has = rowerr.Phrase("%v; did you mean %s?", has, rowerr.Quoted(nearest))
		}
		return nil, rowerr.New(rowerr.Select, "%v: %s has %v", rowerr.SelectOption, d.layout.Name, has)
	}
	return columns, nil
}
