// Package schema says what fields rows have, so that a condition can be checked
// before it meets one. A [Schema] comes from a Go struct ([For]), a JSON Schema
// ([Parse], [Load]) or the rows themselves ([Survey]).
//
// A schema never changes an answer, and no row is validated against it. It is an
// allow-list: a condition cannot reach what it leaves out.
package schema

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Schema is what conditions may name: fields, parameters and the caller's functions.
type Schema struct {
	// Row is the type of a row, as rowsift.WithSchema takes it. Text that is
	// known to spell a time or a number has both kinds.
	Row *lang.Type
	// Params are the types of the parameters, by name without the $.
	Params map[string]*lang.Type
	// Funcs are the caller's functions, by lower-case name.
	Funcs map[string]Func
	// Complete says that Row was inferred from the rows themselves, so it hides nothing
	// and a condition may range over all the fields of an object.
	Complete bool
	// Files are those that [Load] read, for a program that watches them for changes.
	Files []string
}

// Func describes one of the caller's functions, so that its calls can be checked without running it.
type Func struct {
	Name, Description string
	// Arguments name each argument, for messages, and give its type.
	Arguments []lang.Field
	// Variadic says that the last argument may be given any number of times.
	Variadic bool
	Returns  *lang.Type
}

// For returns the schema of rows of type T, which is usually a struct.
// The result is the caller's own: removing fields from it makes a narrower allow-list.
func For[T any]() *Schema {
	return &Schema{Row: goType(reflect.TypeFor[T]())}
}

func goType(t reflect.Type) *lang.Type {
	return copyType(govalue.ReaderOf(t).Type, map[*lang.Type]*lang.Type{})
}

// copyType returns a deep copy of t. Each type is copied once, so one that contains itself still
// does, and a field that is removed from a struct's type is hidden wherever that struct stands.
func copyType(t *lang.Type, copies map[*lang.Type]*lang.Type) *lang.Type {
	if t == nil || copies[t] != nil {
		return copies[t]
	}
	copied := *t
	copies[t] = &copied
	copied.Absent = maps.Clone(t.Absent)
	copied.Enum, copied.Fields = slices.Clone(t.Enum), slices.Clone(t.Fields)
	if t.Go != nil && t.Fields == nil {
		listNames(&copied)
	}
	copied.Element, copied.Other = copyType(t.Element, copies), copyType(t.Other, copies)
	copied.Patterns = slices.Clone(t.Patterns)
	for i, pattern := range t.Patterns {
		copied.Patterns[i].Type = copyType(pattern.Type, copies)
	}
	for i, field := range t.Fields {
		copied.Fields[i].Type = copyType(field.Type, copies)
	}
	return &copied
}

// listNames gives the type of a Go enum its names and their numbers, if they can be listed.
func listNames(t *lang.Type) {
	enum, ok := govalue.EnumOf(t).(value.Enum)
	if !ok || enum.Names() == nil {
		return
	}
	t.Kinds, t.Whole, t.Named = lang.Number|lang.Text, true, t.Named || t.Kinds == lang.AnyKind
	for _, name := range enum.Names() {
		t.Enum = append(t.Enum, lang.ValueOf(name))
		if number, found := enum.Number(name); found {
			t.Enum = append(t.Enum, number.Literal())
		}
	}
}

// DeclareParam says that conditions may use $name, with values of the example's Go type.
func (s *Schema) DeclareParam(name string, example any) {
	var t *lang.Type
	if example != nil {
		t = goType(reflect.TypeOf(example))
	}
	s.setParam(name, t)
}

func (s *Schema) setParam(name string, t *lang.Type) {
	if s.Params == nil {
		s.Params = map[string]*lang.Type{}
	}
	s.Params[strings.TrimPrefix(name, "$")] = t
}

// DeclareFunc says that conditions may call a function, given as to rowsift.WithFunc.
func (s *Schema) DeclareFunc(name string, fn any) error {
	f, err := call.FromGo(name, fn, nil)
	if err != nil {
		return err
	}
	declared := Func{Name: name, Variadic: f.Variadic, Returns: &lang.Type{Kinds: f.Result}}
	for _, param := range f.Params {
		argument := lang.Field{Name: param.Name, Type: &lang.Type{Kinds: param.Kinds}}
		declared.Arguments = append(declared.Arguments, argument)
	}
	s.setFunc(declared)
	return nil
}

func (s *Schema) setFunc(f Func) {
	if s.Funcs == nil {
		s.Funcs = map[string]Func{}
	}
	s.Funcs[strings.ToLower(f.Name)] = f
}
