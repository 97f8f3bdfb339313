package jsonformat

import (
	"slices"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

func (d *dialect) Compile(query rowformat.Query) (*rowformat.Program, error) {
	compile := func() (eval.Program, error) { return eval.JSON(d.reading, query.Plan) }
	objects, err := d.programs.Compiled(query.Plan, d.reading == nil, compile)
	if err != nil {
		return nil, err
	}
	program, watch := &rowformat.Program{Program: objects, Plan: query.Plan}, query.Watch
	program.NewLoader = func(w eval.Worker) rowformat.Loader {
		see := watch.NewObserver(w.Scanner().CheckUTF8With(bulk.ValidUTF8))
		return func(text []byte, _ []string) error {
			err := w.LoadJSON(text)
			if err == nil && see != nil && !see() {
				see = nil
			}
			return err
		}
	}
	// The fields are found in one scan, however many they are.
	fields := sync.OnceValue(func() *rowformat.Selection {
		var single []rowformat.Field
		for _, path := range rowformat.Paths(query.Plan) {
			if !slices.ContainsFunc(path, lang.Step.Expands) {
				single = append(single, rowformat.Field{Name: path.String(), Path: path})
			}
		}
		selection, _ := d.Select(single) // only a path that expands is refused
		return selection
	})
	program.NullFields = func(text []byte, _ []string) (names []string) {
		for i, cell := range fields().NewPicker()(text, nil) {
			if cell.Text == "" || cell.Text == "null" {
				names = append(names, fields().Names[i])
			}
		}
		return names
	}
	return program, nil
}

// Select finds all the fields in one scan of a row.
func (d *dialect) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	selection, plan := new(rowformat.Selection), rawjson.NewPlan(rawjson.DefaultDepth)
	// The scanner follows a path's leading keys to a slot, and leaves the tail from its first index on.
	slots, tails := make([]rawjson.Slot, len(fields)), make([]lang.Path, len(fields))
	for i, field := range fields {
		if slices.ContainsFunc(field.Path, lang.Step.Expands) {
			return nil, rowerr.New(rowerr.Select, "%v takes one value from a row, and [*] gives many; "+
				"select the list itself, or use 'rowsift flatten'", rowerr.SelectOption)
		}
		for tails[i] = field.Path; len(tails[i]) > 0 && tails[i][0].Kind == lang.NameStep; tails[i] = tails[i][1:] {
			slots[i] = plan.Key(slots[i], tails[i][0].Name)
		}
		selection.Names = append(selection.Names, field.Name)
	}
	selection.NewPicker = func() rowformat.Picker {
		scanner, picked := plan.NewScanner().CheckUTF8With(bulk.ValidUTF8), mem.SliceApart[rowwriter.Cell](len(slots))
		return func(text []byte, _ []string) []rowwriter.Cell {
			_ = scanner.Scan(text) // the condition has validated it
			for i, slot := range slots {
				picked[i] = rowwriter.Cell{Text: nested.Find(scanner.Spans[slot], tails[i]), JSON: true}
			}
			return picked
		}
	}
	return selection, nil
}
