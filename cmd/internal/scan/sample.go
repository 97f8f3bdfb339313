package scan

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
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

	root Field
	size int
}

// Field is one path into the rows.
type Field struct {
	Path lang.Path
	// Kinds are those of its values. A text counts as what it reads as, unless others in the field do not.
	Kinds lang.Kind
	// Filled counts the values that are not null, of the Places where one could be.
	Filled, Places int

	values   *counter
	children []*Field
	byStep   map[lang.Step]*Field
}

// Commonest lists common values, the commonest first.
func (f *Field) Commonest() []Frequency { return f.values.commonest() }

// Children lists the fields directly inside f, with [*] for the elements of a list.
func (f *Field) Children() []*Field { return f.children }

// Sample reads the first rows.
func (d Data) Sample(ctx context.Context) (*Sample, error) {
	s := &Sample{root: Field{Kinds: lang.Object, values: newCounter(0)}}
	d.onLayout = func(layout *rows.Layout) { s.Layout = layout }
	first, more, notices, err := d.First(ctx, plan.Join(lang.OpAnd), sampleRows)
	if err != nil {
		return nil, err
	}
	s.Rows, s.Partial, s.Notices = len(first), more, notices
	columns := s.columns()
	for _, row := range first {
		if row.Layout.Columns == nil {
			s.note(&s.root, value.FromJSON(row.JSON()))
			continue
		}
		for i, cell := range row.Cells {
			s.note(columns[i], rowformat.Of(row.Layout).Columns[i].Value(cell))
		}
	}
	s.list(&s.root, s.Rows)
	return s, nil
}

// columns returns the field of each column of a CSV file. A name that comes again has none.
func (s *Sample) columns() (fields []*Field) {
	for i := 0; s.Layout != nil && i < len(s.Layout.Columns); i++ {
		step := lang.Step{Name: s.Layout.Columns[i]}
		fields = append(fields, nil)
		if s.root.byStep[step] == nil {
			fields[i] = s.child(&s.root, step)
		}
	}
	return fields
}

// child returns the field one step inside parent, or nil if there is no room for it.
func (s *Sample) child(parent *Field, step lang.Step) *Field {
	if known := parent.byStep[step]; known != nil {
		return known
	}
	if s.size == maxFields || len(parent.Path) == maxFieldDepth {
		s.MoreFields = true
		return nil
	}
	s.size++
	if parent.byStep == nil {
		parent.byStep = map[lang.Step]*Field{}
	}
	step.Name = strings.Clone(step.Name)
	f := &Field{Path: append(slices.Clip(parent.Path), step), values: newCounter(sampledValues)}
	parent.byStep[step], parent.children = f, append(parent.children, f)
	return f
}

func (s *Sample) note(f *Field, v value.Value) {
	if f == nil || v.IsNull() {
		return
	}
	f.Filled++
	switch v.Kind() {
	case lang.Object:
		for name, member := range v.Members() {
			s.note(s.child(f, lang.Step{Name: name}), member)
		}
	case lang.List:
		for element := range v.Elements() {
			if each := s.child(f, lang.Step{Kind: lang.EachStep}); each != nil {
				each.Places++
				s.note(each, element)
			}
		}
	default:
		// A full counter would forget the examples of a field whose values all differ.
		if len(f.values.counts) < sampledValues || f.values.counts[keyOf(v, nil)] != nil {
			f.values.add(v, nil)
		}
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

func (s *Sample) list(parent *Field, places int) {
	for _, f := range parent.children {
		if f.Path[len(f.Path)-1].Kind != lang.EachStep {
			f.Places = places
		}
		s.Fields = append(s.Fields, f)
		s.list(f, f.Places)
	}
}

// Find returns the field at a path, or nil. Any index stands for [*], and the empty path for the row.
func (s *Sample) Find(path lang.Path) *Field {
	if s.Layout != nil && s.Layout.Columns != nil && len(path) > 0 {
		return s.column(path)
	}
	f := &s.root
	for _, step := range path {
		if step.Kind == lang.IndexStep {
			step = lang.Step{Kind: lang.EachStep}
		}
		f = f.byStep[step]
		if f == nil {
			break
		}
	}
	return f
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
	return s.root.byStep[lang.Step{Name: s.Layout.Columns[found[0]]}]
}
