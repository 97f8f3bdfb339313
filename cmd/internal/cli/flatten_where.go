package cli

import (
	"errors"
	"fmt"
	"iter"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/jsonformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/rows"
)

// A flatCondition is --where, checked against the columns.
type flatCondition struct {
	program eval.Program
	columns map[string]int
	valueOf func(span string) value.Value
}

var columnKinds = map[flatten.Type]lang.Kind{
	flatten.Untyped: lang.AnyKind, flatten.JSON: lang.AnyKind,
	flatten.Integer: lang.Number, flatten.Number: lang.Number, flatten.Boolean: lang.Boolean,
	flatten.Text: lang.Text, flatten.Date: lang.Text, flatten.Timestamp: lang.Text,
}

func bindFlat(filter *rowsift.Filter, columns []flatten.Column, in rows.Input) (c *flatCondition, err error) {
	c = &flatCondition{columns: map[string]int{}, valueOf: jsonformat.Values(in.Notation, in.Nulls)}
	row := &lang.Type{Kinds: lang.Object, Closed: true, Columns: true}
	for i, column := range columns {
		c.columns[column.Name] = i
		row.Fields = append(row.Fields, lang.Field{Name: column.Name, Type: lang.TypeOf(columnKinds[column.Type])})
	}
	if c.program, err = eval.Objects(row, plan.Of(filter)); err != nil {
		if mistakes, ok := errors.AsType[*lang.Error](err); ok {
			offerColumns(mistakes, filter.AST(), columns)
		}
		return nil, fmt.Errorf("--where: %w", err)
	}
	return c, nil
}

// offerColumns corrects an unknown field that is the path of a column. The name
// that is nearest in spelling may be that of another.
func offerColumns(mistakes *lang.Error, tree *lang.Tree, columns []flatten.Column) {
	names := map[string]string{}
	for _, column := range columns {
		names[column.Path] = lang.QuoteName(column.Name)
	}
	for e := range lang.Walk(tree.Root) {
		path, ok := lang.PathOf(e)
		if !ok || names[path.String()] == "" {
			continue
		}
		for i, d := range mistakes.Diagnostics {
			if d.Code == lang.CodeUnknownField && d.Span.Start == e.Where().Start && d.Span.End <= e.Where().End {
				name := names[path.String()]
				mistakes.Diagnostics[i] = lang.Diagnostic{
					Code: d.Code, Span: e.Where(), Line: d.Line, Column: d.Column, Nearest: name,
					Message: fmt.Sprintf("%s is a path; its column is named %s", path, name),
					Fixes:   []lang.Fix{{Span: e.Where(), Text: name}},
				}
			}
		}
	}
}

// A flatRow shows a flat row to a condition as an object.
type flatRow struct {
	*flatCondition
	object value.Value
	cells  []string
	// The first cells may be copies of a CSV record's, and are read as those are.
	record  *rows.Row
	sources []int
}

// asObject returns the object that shows a condition each flat row in turn.
func (r *flatRow) asObject() value.Value {
	shape := &value.Shape{Len: func(value.Value) int { return len(r.cells) }}
	shape.Field = func(_ value.Value, name string) (value.Value, bool) {
		if i, ok := r.columns[name]; ok {
			return r.value(i), true
		}
		return value.Value{}, false
	}
	shape.Members = func(value.Value) iter.Seq2[string, value.Value] {
		return func(yield func(string, value.Value) bool) {
			for name, i := range r.columns {
				if !yield(name, r.value(i)) {
					return
				}
			}
		}
	}
	return shape.Object(nil, 0)
}

func (r *flatRow) value(column int) value.Value {
	if column < len(r.sources) {
		source := r.sources[column]
		return rowformat.Of(r.record.Layout).Columns[source].Value(r.record.Cells[source])
	}
	return r.valueOf(r.cells[column])
}

func (r *flatRow) matches(cells []string) (bool, error) {
	r.cells = cells
	answer := r.program.TestObject(r.object)
	return answer.Truth == lang.True, eval.Err(answer)
}
