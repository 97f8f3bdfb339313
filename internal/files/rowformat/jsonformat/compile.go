package jsonformat

import (
	"slices"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

func (d *dialect) Compile(query rowformat.Query) (*rowformat.Program, error) {
	compile := func() (eval.Program, error) { return eval.JSON(d.reading, query.Plan) }
	objects, err := d.programs.Compiled(query.Plan, d.reading == nil, compile)
	if err != nil {
		return nil, err
	}
	program, watch := &rowformat.Program{Program: objects, Plan: query.Plan}, query.Watch
	program.NewLoader = func(w eval.Worker) rowformat.Loader {
		w.Scanner().CheckUTF8With(bulk.ValidUTF8)
		see := watch.NewObserver()
		return func(text []byte, _ []string) error {
			err := w.LoadJSON(text)
			if err == nil && watch.IsWatching() {
				see(object(text))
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
