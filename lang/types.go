package lang

import (
	"reflect"
	"regexp"
	"strings"
)

// Type is what is known of a value before any row is read. A nil *Type knows
// nothing. Every type allows null, and a type may refer to itself.
type Type struct {
	Kinds Kind
	// Doc is the schema's description of the value, for people.
	Doc string
	// Deprecated says that the schema advises against using the value.
	Deprecated bool
	// AsText says that it is text which always reads as the one other kind in Kinds.
	AsText bool
	// Marshaled says that it is text which a Go type makes of itself, as a decimal does, and no plain string.
	Marshaled bool
	// Whole says that its numbers have no fraction, and its times no time of day.
	Whole bool
	// Named says that it is a Go enum: a number, which against text goes by its name.
	Named bool
	// Enum, if not empty, lists the only values that occur.
	Enum []Value
	// Minimum and Maximum, if set, bound its numbers, and its texts match the regular expression Pattern.
	// They serve only for warnings.
	Minimum, Maximum *float64
	Pattern          string
	// Element is the type of a list's elements.
	Element *Type
	// Fields are an object's known fields, in order.
	Fields []Field
	// Closed says that no other field may be named; otherwise they are of type Other.
	Closed bool
	Other  *Type
	// Patterns say more than Other does of the fields whose names fit them.
	Patterns []PatternField
	// Absent holds a hint for each name that looks as if it should be a field, and is none.
	Absent map[string]string
	// Columns says that the fields are a CSV header, whose names match loosely.
	Columns bool
	// Go is the struct type that the fields come from, if any. It tells how a database keeps them.
	// For a Go enum it is the integer type, which knows the names.
	Go reflect.Type

	// similar lists the fields by their likeness, in a type from HeaderOf.
	similar map[string][]int
}

// Field is one field of an object type.
type Field struct {
	Name string
	Type *Type
}

// PatternField is the type of the fields whose names fit a regular expression.
type PatternField struct {
	Names *regexp.Regexp
	Type  *Type
}

// Unlisted returns the type of a field that is not among the Fields.
func (t *Type) Unlisted(name string) *Type {
	for _, pattern := range t.Patterns {
		if pattern.Names.MatchString(name) {
			return pattern.Type
		}
	}
	return t.Other
}

// TypeOf returns a new type that knows only the kinds.
func TypeOf(kinds Kind) *Type { return &Type{Kinds: kinds & AnyKind} }

// Either returns a type for a value that has one of two types.
func Either(a, b *Type) *Type {
	switch {
	case a == b, b.Possible() == Null:
		return a
	case a.Possible() == Null:
		return b
	}
	return TypeOf(a.Possible() | b.Possible())
}

// Possible returns the kinds that a value of this type may have.
func (t *Type) Possible() Kind {
	if t == nil {
		return AnyKind
	}
	return t.Kinds
}

// Meant returns the kinds that a value of this type stands for: a time, if it is a text that spells one.
func (t *Type) Meant() Kind {
	if t != nil && t.AsText {
		return t.Kinds &^ Text
	}
	return t.Possible()
}

// Names returns the names of the known fields.
func (t *Type) Names() []string {
	if t == nil {
		return nil
	}
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// Elements returns the type of what [*] ranges over: a list's elements or an object's values.
func (t *Type) Elements() *Type {
	if t == nil {
		return nil
	}
	all := TypeOf(Null)
	if t.Kinds.Has(List) {
		all = t.Element
	}
	if t.Kinds.Has(Object) {
		for _, field := range t.Fields {
			all = Either(all, field.Type)
		}
		if !t.Closed {
			all = Either(all, t.Other)
		}
	}
	return all
}

// At returns the type of the values that a path leads to, or nil if nothing is known of them.
func (t *Type) At(path Path) *Type {
	if t != nil && t.Columns && len(path) > 1 { // http.code may be the name of one column
		names := make([]string, len(path))
		for i, step := range path {
			names[i] = step.Name
		}
		path = Path{{Name: strings.Join(names, ".")}}
	}
	for _, step := range path {
		switch found := t.Find(step.Name); {
		case t == nil:
		case step.Kind != NameStep:
			t = t.Elements()
		case len(found) > 0:
			t = t.Fields[found[0]].Type
		default:
			t = t.Unlisted(step.Name)
		}
	}
	return t
}
