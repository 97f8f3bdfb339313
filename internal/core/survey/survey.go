// Package survey learns the shape of rows: which fields they have, nested how, and of
// what kinds. Inferred schemas, flatten's columns, the columns of a conversion, the
// REPL's list of fields and the suggestions for a misspelled one all come from it.
package survey

import (
	"iter"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// A Survey is a tree of the places that values have been seen in. Its user
// keeps notes of type T on each. It belongs to one goroutine.
//
// Adding a value reports whether it showed anything new. That lets workers share the
// work: each keeps a survey of its own, and passes on to a common one only such rows.
type Survey[T any] struct {
	// Root is the place of the rows themselves.
	Root Place[T]

	// Note, if set, is shown every value but null, and reports whether it showed anything new.
	Note func(place *Place[T], json string) (changed bool)
	// Skims lets the first element of a list of scalars stand for all of them.
	Skims bool

	// Each of these limits holds if it is positive. MaxPlaces is for the whole tree, MaxDepth
	// for the length of a path, and MaxFields for one object, whose keys are otherwise data.
	MaxPlaces, MaxDepth, MaxFields int
	// Partial says that a limit has left some place out.
	Partial bool

	places  int
	waiting []*Place[T] // a stack of the fields that have a value to be looked at
}

// A Place is all that has been seen at one path.
type Place[T any] struct {
	Path lang.Path
	// Kinds are those of its JSON values, and HasNull says that one was null.
	Kinds   lang.Kind
	HasNull bool
	// Fields are in order of first appearance. Element is the place of a list's elements, once there has been one.
	Fields  []*Place[T]
	Element *Place[T]
	// Partial says that a limit has left out a place directly inside this one.
	Partial bool
	Notes   T

	byName map[string]*Place[T]
	value  string // that waits to be looked at
}

// Name returns the key of a field.
func (p *Place[T]) Name() string { return p.Path[len(p.Path)-1].Name }

// Names returns the keys of the place's fields.
func (p *Place[T]) Names() []string {
	var names []string
	for _, field := range p.Fields {
		names = append(names, field.Name())
	}
	return names
}

// Field returns the field of that name, or nil.
func (p *Place[T]) Field(name string) *Place[T] { return p.byName[name] }

// Inside yields every place below p, each before those inside it.
func (p *Place[T]) Inside() iter.Seq[*Place[T]] {
	return func(yield func(*Place[T]) bool) { p.walk(yield) }
}

func (p *Place[T]) walk(yield func(*Place[T]) bool) (more bool) {
	for _, field := range p.Fields {
		if !yield(field) || !field.walk(yield) {
			return false
		}
	}
	return p.Element == nil || yield(p.Element) && p.Element.walk(yield)
}

// Add looks at a valid JSON value, which stands in a place.
func (s *Survey[T]) Add(p *Place[T], json string) (changed bool) {
	kind := kindOf(json)
	if kind == lang.Null {
		changed, p.HasNull = !p.HasNull, true
		return changed
	}
	changed, p.Kinds = !p.Kinds.Has(kind), p.Kinds|kind
	switch isDeepest := s.MaxDepth > 0 && len(p.Path) >= s.MaxDepth; {
	case isDeepest && p.Partial: // There is nothing more to learn of what is inside.
	case kind == lang.Object:
		changed = s.addMembers(p, json) || changed
	case kind == lang.List:
		changed = s.addElements(p, json) || changed
	}
	return s.Note != nil && s.Note(p, json) || changed
}

func kindOf(json string) lang.Kind {
	switch json[0] {
	case 'n':
		return lang.Null
	case 't', 'f':
		return lang.Boolean
	case '"':
		return lang.Text
	case '[':
		return lang.List
	case '{':
		return lang.Object
	}
	return lang.Number
}

// addMembers reads all the keys first, since only the last value of a repeated key counts.
func (s *Survey[T]) addMembers(p *Place[T], object string) (changed bool) {
	base, wasPartial := len(s.waiting), p.Partial
	for key, value, pos := rawjson.NextMember(object, 0); key != ""; key, value, pos = rawjson.NextMember(object, pos) {
		field := s.Field(p, rawjson.Text(key), len(s.waiting)-base)
		if field == nil {
			continue
		}
		if field.value == "" {
			s.waiting = append(s.waiting, field)
		}
		field.value = value
	}
	for _, field := range s.waiting[base:] {
		value := field.value
		field.value = ""
		changed = s.Add(field, value) || changed
	}
	s.waiting = s.waiting[:base]
	return changed || p.Partial != wasPartial
}

func (s *Survey[T]) addElements(p *Place[T], list string) (changed bool) {
	oneIsEnough := s.Skims && !strings.ContainsAny(list[1:], "{[n")
	for element, pos := rawjson.NextElement(list, 0); element != ""; element, pos = rawjson.NextElement(list, pos) {
		if p.Element == nil {
			p.Element = s.newPlace(p, lang.Step{Kind: lang.EachStep})
		}
		if p.Element == nil {
			break
		}
		changed = s.Add(p.Element, element) || changed
		if oneIsEnough {
			break
		}
	}
	return changed
}

// Field returns the field of that name in a place, or nil if it is new and a limit leaves no room for it.
// Rows mostly keep their order, so it looks first at the index that the field has in this row.
func (s *Survey[T]) Field(p *Place[T], name string, index int) *Place[T] {
	if index < len(p.Fields) && p.Fields[index].Name() == name {
		return p.Fields[index]
	}
	if field := p.byName[name]; field != nil {
		return field
	}
	field := s.newPlace(p, lang.Step{Name: name})
	if field != nil {
		if p.byName == nil {
			p.byName = map[string]*Place[T]{}
		}
		p.Fields, p.byName[field.Name()] = append(p.Fields, field), field
	}
	return field
}

func (s *Survey[T]) newPlace(parent *Place[T], step lang.Step) *Place[T] {
	reached := func(count, limit int) bool { return limit > 0 && count >= limit }
	isCrowded := step.Kind == lang.NameStep && reached(len(parent.Fields), s.MaxFields)
	if isCrowded || reached(s.places, s.MaxPlaces) || reached(len(parent.Path), s.MaxDepth) {
		s.Partial, parent.Partial = true, true
		return nil
	}
	s.places++
	step.Name = strings.Clone(step.Name) // It may be a view of the row.
	return &Place[T]{Path: parent.Path.With(step)}
}
