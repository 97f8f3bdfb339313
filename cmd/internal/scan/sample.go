package scan

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

const (
	// sampleRows take some tens of milliseconds to read, and show all but rare fields.
	sampleRows = 10_000
	// Beyond these, keys are data rather than fields, and nobody types the path.
	maxFields, maxFieldDepth = 2000, 8
	// sampledValues of each field are more than completion lists.
	sampledValues = 500
)

// Sample is what the first rows show of the fields.
type Sample struct {
	Rows int
	// Partial says that more rows follow, and MoreFields that the rows have more fields than are listed.
	Partial, MoreFields bool
	Notices             Notices
	// Layout is nil if the file is empty.
	Layout *rows.Layout
	// Fields lists each field before those inside it.
	Fields []*Field

	survey survey.Survey[Field]
}

// Field is one path into the rows.
type Field struct {
	Path lang.Path
	// Kinds are those of its values. A text counts as what it reads as, unless others in the field do not.
	Kinds lang.Kind
	// Filled counts the values that are not null, of the Places where one could be.
	Filled, Places int

	elements int // of its lists
	values   *counter
	children []*Field
}

// Commonest lists common values, the commonest first.
func (f *Field) Commonest() []Frequency { return f.values.commonest() }

// Children lists the fields directly inside f, with [*] for the elements of a list.
func (f *Field) Children() []*Field { return f.children }

// Sample reads the first rows.
func (d Data) Sample(ctx context.Context) (*Sample, error) {
	s := &Sample{survey: survey.Survey[Field]{Note: noteJSON, MaxPlaces: maxFields, MaxDepth: maxFieldDepth}}
	root := &s.survey.Root
	root.Notes.Kinds = lang.Object
	d.onLayout = func(layout *rows.Layout) { s.Layout = layout }
	first, more, notices, err := d.First(ctx, plan.Join(lang.OpAnd), sampleRows)
	if err != nil {
		return nil, err
	}
	s.Rows, s.Partial, s.Notices = len(first), more, notices
	columns := s.columns()
	for _, row := range first {
		if row.Layout.Columns == nil {
			s.survey.Add(root, row.JSON())
			continue
		}
		for i, cell := range row.Cells {
			columns[i].note(rowformat.Of(row.Layout).Columns[i].Value(cell))
		}
	}
	s.MoreFields = s.survey.Partial
	s.list(root, s.Rows)
	return s, nil
}

// columns returns the field of each column of a CSV file. A name that comes again has none.
func (s *Sample) columns() (fields []*Field) {
	for i := 0; s.Layout != nil && i < len(s.Layout.Columns); i++ {
		fields = append(fields, nil)
		if name, root := s.Layout.Columns[i], &s.survey.Root; root.Field(name) == nil {
			fields[i] = fieldAt(s.survey.Field(root, name, i))
		}
	}
	return fields
}

// fieldAt returns the field of a place, or nil for no place.
func fieldAt(place *survey.Place[Field]) *Field {
	if place == nil {
		return nil
	}
	if place.Notes.values == nil {
		place.Notes.Path, place.Notes.values = place.Path, newCounter(sampledValues)
	}
	return &place.Notes
}

func noteJSON(place *survey.Place[Field], json string) (changed bool) {
	fieldAt(place).note(value.FromJSON(json))
	return false
}

func (f *Field) note(v value.Value) {
	if f == nil || v.IsNull() {
		return
	}
	f.Filled++
	switch {
	case v.Kind() == lang.List:
		f.elements += v.Len()
	case v.Kind() == lang.Object:
	case len(f.values.counts) < sampledValues || f.values.counts[keyOf(v, nil)] != nil:
		f.values.add(v, nil) // A full counter would forget the examples of a field whose values all differ.
	}
	if !f.Kinds.Has(lang.Text) || v.Kind() != lang.Text {
		f.Kinds |= readsAs(v)
	}
}

// readsAs returns the kind that a text spells, or the kind of any other value.
func readsAs(v value.Value) lang.Kind {
	if v.Kind() != lang.Text {
		return v.Kind()
	}
	switch quantity, reading := v.ReadQuantity(nil); {
	case reading == value.Ambiguous:
		return lang.Time
	case reading != value.Unreadable:
		return quantity.Kind()
	case slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(v.Text())):
		return lang.Boolean
	}
	return lang.Text
}

// list lists the fields inside a place, where there could have been so many values.
func (s *Sample) list(place *survey.Place[Field], places int) {
	parent := fieldAt(place)
	parent.Places = places
	add := func(child *survey.Place[Field], places int) {
		s.Fields, parent.children = append(s.Fields, fieldAt(child)), append(parent.children, fieldAt(child))
		s.list(child, places)
	}
	for _, field := range place.Fields {
		add(field, places)
	}
	if place.Element != nil {
		add(place.Element, parent.elements)
	}
}

// Find returns the field at a path, or nil. Any index stands for [*], and the empty path for the row.
func (s *Sample) Find(path lang.Path) *Field {
	if s.Layout != nil && s.Layout.Columns != nil && len(path) > 0 {
		return s.column(path)
	}
	place := &s.survey.Root
	for i := 0; i < len(path) && place != nil; i++ {
		if path[i].Kind == lang.NameStep {
			place = place.Field(path[i].Name)
		} else {
			place = place.Element
		}
	}
	return fieldAt(place)
}

func (s *Sample) column(path lang.Path) *Field {
	names := make([]string, len(path))
	for i, step := range path {
		names[i] = step.Name
	}
	found := eval.HeaderType(rowformat.Of(s.Layout).Columns).Find(strings.Join(names, "."))
	if len(found) != 1 {
		return nil
	}
	return fieldAt(s.survey.Root.Field(s.Layout.Columns[found[0]]))
}
