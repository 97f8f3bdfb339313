package jsonformat

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// Select finds all the fields in one scan of a row.
func (d *dialect) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	selection, plan := new(rowformat.Selection), rawjson.NewPlan(rawjson.DefaultDepth)
	// The scanner follows a path's leading keys to a slot, and leaves the tail from its first index on.
	slots, tails := make([]rawjson.Slot, len(fields)), make([]lang.Path, len(fields))
	for i, field := range fields {
		if slices.ContainsFunc(field.Path, lang.Step.Expands) {
			return nil, rowerr.New(rowerr.Select, "%v takes one value from a row, and [*] gives many; select the list itself, or use 'rowsift flatten'", rowerr.SelectOption)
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
