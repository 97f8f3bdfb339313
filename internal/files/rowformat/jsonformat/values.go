package jsonformat

import (
	"iter"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Values returns the function that gives a span of valid JSON its value. At
// any depth, texts are read in the notation and with the nulls given, as cells are.
func Values(notation lang.Notation, nulls []string) func(span string) value.Value {
	if notation == (lang.Notation{}) && len(nulls) == 0 {
		return value.FromJSON
	}
	r := &cellReading{column: eval.Column{Notation: notation, Nulls: nulls}}
	r.shape = value.Shape{
		Len: func(v value.Value) int { return plain(v).Len() }, Next: r.next, Field: r.field, Members: r.members,
	}
	return r.value
}

// A cellReading opens lists and objects as raw JSON is opened, and reads the texts in them as cells.
type cellReading struct {
	column eval.Column
	shape  value.Shape
}

func (r *cellReading) value(span string) value.Value { return r.read(value.FromJSON(span)) }

func (r *cellReading) read(v value.Value) value.Value {
	switch v.Kind() {
	case lang.List:
		return r.shape.List(v.Content())
	case lang.Object:
		return r.shape.Object(v.Content())
	case lang.Text:
		if v.Text() != "" || slices.Contains(r.column.Nulls, "") { // JSON can tell "" from null
			return r.column.Value(v.Text())
		}
	}
	return v
}

func spanOf(v value.Value) string { return mem.StringAt(v.Content()) }

func plain(v value.Value) value.Value { return value.FromJSON(spanOf(v)) }

func (r *cellReading) next(list value.Value, cursor int) (value.Value, int) {
	element, next := rawjson.NextElement(spanOf(list), cursor)
	if element == "" {
		return value.Value{}, -1
	}
	return r.value(element), next
}

func (r *cellReading) field(object value.Value, name string) (value.Value, bool) {
	v, found := plain(object).Field(name)
	return r.read(v), found
}

func (r *cellReading) members(object value.Value) iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		for name, v := range plain(object).Members() {
			if !yield(name, r.read(v)) {
				return
			}
		}
	}
}
