package repl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// maxColumns are more than the widest terminal shows.
const maxColumns = 200

// column is one column of a table of rows.
type column struct {
	name string
	cell func(*scan.Row) string
}

// showRows prints rows with the numbers that :explain and :row take, after skipped earlier ones.
func (s *Session) showRows(shown []*scan.Row, skipped int, columns []column) {
	s.shown, s.skipped = shown, skipped
	if len(shown) == 0 {
		return
	}
	header, cells := []string{"#"}, make([][]string, len(shown))
	for _, c := range columns {
		header = append(header, c.name)
	}
	for i, row := range shown {
		cells[i] = []string{strconv.Itoa(skipped + i + 1)}
		for _, c := range columns {
			cells[i] = append(cells[i], c.cell(row))
		}
	}
	s.Out.Table(header, cells)
}

// fieldColumns returns the fields that the source reads, and then if asked the others.
func fieldColumns(shown []*scan.Row, source plan.Node, others bool) []column {
	if len(shown) == 0 {
		return nil
	}
	paths := rowformat.Paths(source)
	if layout := shown[0].Layout; layout.Columns != nil {
		return recordColumns(rowformat.Of(layout).Columns, paths, others)
	}
	if rowformat.Of(shown[0].Layout).Untyped { // Such rows are flat, and a.b is one key.
		for i, path := range paths {
			paths[i] = lang.Path{{Name: rowformat.KeyOf(path)}}
		}
	}
	// Of any(items, i -> i.price > 5), the prices say more than the whole list.
	parents := map[string]bool{}
	for _, path := range paths {
		for n := 1; n < len(path); n++ {
			parents[path[:n].String()] = true
		}
	}
	paths = slices.DeleteFunc(paths, func(path lang.Path) bool { return parents[path.String()] })
	paths = paths[:min(len(paths), maxColumns)]
	for _, row := range shown {
		if others {
			paths = appendLeaves(paths, nil, value.FromJSON(row.JSON()))
		}
	}
	columns := make([]column, len(paths))
	for i, path := range paths {
		columns[i] = column{path.String(), func(row *scan.Row) string { return showPath(row.JSON(), path) }}
	}
	return columns
}

func recordColumns(header []eval.Column, first []lang.Path, others bool) []column {
	var order []int
	headerType := eval.HeaderType(header)
	for _, path := range first {
		order = append(order, headerType.Find(path[0].Name)...)
	}
	for i := 0; others && i < len(header); i++ {
		order = append(order, i)
	}
	var columns []column
	taken := make([]bool, len(header))
	for _, i := range order {
		if !taken[i] {
			cell := func(row *scan.Row) string { return row.Cells[i] }
			taken[i], columns = true, append(columns, column{header[i].Name, cell})
		}
	}
	return columns
}

// appendLeaves adds the new paths to all that is not an object, or is an empty one.
func appendLeaves(paths []lang.Path, at lang.Path, object value.Value) []lang.Path {
	for name, member := range object.Members() {
		path := append(slices.Clip(at), lang.Step{Name: strings.Clone(name)})
		switch {
		case len(paths) >= maxColumns:
			return paths
		case member.Kind() == lang.Object && member.Len() > 0:
			paths = appendLeaves(paths, path, member)
		case !slices.ContainsFunc(paths, func(known lang.Path) bool { return slices.Equal(known, path) }):
			paths = append(paths, path)
		}
	}
	return paths
}

// showPath returns a cell for the value at a path, or for the list of its values if the path has [*].
func showPath(json string, path lang.Path) string {
	var found []value.Value
	for span := range nested.Values(json, path) {
		found = append(found, value.FromJSON(span))
	}
	if len(found) == 1 && (found[0].IsNull() || !slices.ContainsFunc(path, lang.Step.Expands)) {
		return scan.Show(found[0], nil)
	}
	return scan.Show(value.List(found), nil)
}
