package rows

import (
	"iter"
	"slices"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// hasMarks reports whether the input says how its numbers, dates or nulls are written.
func (in Input) hasMarks() bool { return in.Notation != lang.Notation{} || len(in.Nulls) > 0 }

// JSONValues returns the function that gives a span of valid JSON its value. At
// any depth, texts are read under the input's Notation and Nulls, as cells are.
func (in Input) JSONValues() func(span string) lang.Value {
	if !in.hasMarks() {
		return nested.FromJSON
	}
	m := &markedJSON{column: Column{Notation: in.Notation, Nulls: in.Nulls}}
	m.shape = lang.Shape{Len: func(v lang.Value) int { return unmarked(v).Len() }, Next: m.next, Field: m.field, Members: m.members}
	return m.value
}

// markedJSON opens lists and objects as raw JSON is opened, and marks the texts in them.
type markedJSON struct {
	column Column
	shape  lang.Shape
}

func (m *markedJSON) value(span string) lang.Value { return m.mark(nested.FromJSON(span)) }

func (m *markedJSON) mark(v lang.Value) lang.Value {
	switch v.Kind() {
	case lang.List:
		return m.shape.List(v.Content())
	case lang.Object:
		return m.shape.Object(v.Content())
	case lang.Text:
		if v.Text() != "" || slices.Contains(m.column.Nulls, "") { // JSON can tell "" from null
			return m.column.Value(v.Text())
		}
	}
	return v
}

func spanOf(v lang.Value) string { return mem.StringAt(v.Content()) }

func unmarked(v lang.Value) lang.Value { return nested.FromJSON(spanOf(v)) }

func (m *markedJSON) next(list lang.Value, cursor int) (lang.Value, int) {
	element, next := rawjson.NextElement(spanOf(list), cursor)
	if element == "" {
		return lang.Value{}, -1
	}
	return m.value(element), next
}

func (m *markedJSON) field(object lang.Value, name string) (lang.Value, bool) {
	v, found := unmarked(object).Field(name)
	return m.mark(v), found
}

func (m *markedJSON) members(object lang.Value) iter.Seq2[string, lang.Value] {
	return func(yield func(string, lang.Value) bool) {
		for name, v := range unmarked(object).Members() {
			if !yield(name, m.mark(v)) {
				return
			}
		}
	}
}
