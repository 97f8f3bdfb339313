package rowformat

import (
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
)

// This file has what the dialects of all formats with columns share.

// CompileColumns compiles a plan for rows of cells. Its error is a [*lang.Error].
func (l *Layout) CompileColumns(n plan.Node) (*Program, error) {
	records, err := l.Programs.Records(l.Columns, n)
	if err != nil {
		return nil, err
	}
	program := &Program{Program: records, Plan: n, Cells: records.Used()}
	program.NewLoader = func(w eval.Worker) Loader {
		return func(_ []byte, cells []string) error {
			w.LoadRecord(cells)
			return nil
		}
	}
	program.NullFields = func(_ []byte, cells []string) (names []string) {
		for _, i := range program.Cells {
			if l.Columns[i].Value(cells[i]).IsNull() {
				names = append(names, lang.QuoteName(l.Columns[i].Name))
			}
		}
		return names
	}
	return program, nil
}

// Misfit words the mistakes that a condition or an expression has under the source's columns.
func (l *Layout) Misfit(n plan.Node, mistakes error) *rowerr.Error {
	noun := "condition"
	if !plan.IsCondition(n) {
		noun = "expression"
	}
	return rowerr.New(rowerr.Columns, "the %s does not fit the columns of %s:\n%v", noun, l.Name, mistakes)
}

// AppendObject appends a row's cells as a JSON object of texts.
func (l *Layout) AppendObject(dst []byte, cells []string) []byte {
	dst = append(dst, '{')
	for i, column := range l.Columns {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = rawjson.AppendQuoted(append(rawjson.AppendQuoted(dst, column.Name), ':'), cells[i])
	}
	return append(dst, '}')
}

// PlacesOf returns where each of another source's columns is among l's, or -1, and the names of l's
// that are left over. Names match in any letter case, and columns that share a name keep their order.
func (l *Layout) PlacesOf(other *Layout) (places []int, extra []string) {
	unmatched := map[string][]int{}
	for place, column := range l.Columns {
		name := strings.ToLower(column.Name)
		unmatched[name] = append(unmatched[name], place)
	}
	for _, column := range other.Columns {
		name, place := strings.ToLower(column.Name), -1
		if left := unmatched[name]; len(left) > 0 {
			place, unmatched[name] = left[0], left[1:]
		}
		places = append(places, place)
	}
	for _, column := range l.Columns {
		if len(unmatched[strings.ToLower(column.Name)]) > 0 {
			extra = append(extra, column.Name)
		}
	}
	return places, extra
}

// SelectColumns finds fields among the columns. With none, it selects them all.
func (l *Layout) SelectColumns(fields []Field) (*Selection, error) {
	columns := l.AllCells()
	if len(fields) > 0 {
		columns = make([]int, len(fields))
	}
	header := eval.HeaderType(l.Columns)
	for i, field := range fields {
		found := header.Find(field.Name)
		if len(found) != 1 {
			return nil, l.NotOneColumn(header, field.Name)
		}
		columns[i] = found[0]
	}
	selection := &Selection{Cells: columns, NewPicker: func() Picker {
		picked := mem.SliceApart[rowwriter.Cell](len(columns))
		return func(_ []byte, cells []string) []rowwriter.Cell {
			for i, column := range columns {
				picked[i].Text = cells[column]
			}
			return picked
		}
	}}
	for _, column := range columns {
		selection.Names = append(selection.Names, l.Columns[column].Name)
	}
	return selection, nil
}

// NotOneColumn returns the error for a selected name that no column of the header has, or that several have.
func (l *Layout) NotOneColumn(header *lang.Type, name string) error {
	before, _, renames := strings.Cut(strings.ToLower(name), " as ")
	computes := strings.ContainsAny(before, "*(+") && len(before) > 1
	has := rowerr.Phrase("no column %s", rowerr.Quoted(name))
	switch found, nearest := header.Find(name), words.Nearest(name, header.Names()); {
	case len(found) > 1:
		has = rowerr.Phrase("%d columns named %s", len(found), rowerr.Quoted(name))
		if l.Delimiter != 0 {
			has = rowerr.Phrase("%v; with %v %v they are c%d and c%d",
				has, rowerr.NoHeaderOption, rowerr.SkipOption.With(l.HeaderLine), found[0]+1, found[1]+1)
		}
	case renames, computes:
		has = rowerr.Phrase("%v; to rename or compute one, write NAME=EXPRESSION", has)
	case nearest != "":
		has = rowerr.Phrase("%v; did you mean %s?", has, rowerr.Quoted(nearest))
	}
	return rowerr.New(rowerr.Select, "%v: %s has %v", rowerr.SelectOption, l.Name, has)
}
