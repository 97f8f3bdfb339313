package vet

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/rowsift/rowsift/lang"
)

// A converter works out from the type checker's types what schema.For does by reflection. It knows only
// the plain cases. Of any other type it knows nothing, so that a mistake may be missed but none is made up.
type converter struct {
	known typeutil.Map
	// anyTypes says that an option may read any named type in a way of its own.
	anyTypes bool
}

func newConverter(anyTypes bool) *converter { return &converter{anyTypes: anyTypes} }

// rowType returns the type of rows of the Go type t, or nil if it is not known to be an object.
func rowType(t types.Type, anyTypes bool) *lang.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	c := newConverter(anyTypes)
	if anyTypes && !hasOwnReading(t) {
		t = t.Underlying() // an option is for the types in a row, and not for the row's own
	}
	if row := c.convert(t); row.Possible() == lang.Object {
		return row
	}
	return nil
}

// readingMethods are those by which a type says what a condition sees of it.
var readingMethods = []string{"Field", "MarshalJSON", "MarshalText", "Value", "Error", "ProtoReflect"}

func hasOwnReading(t types.Type) bool {
	has := func(name string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isMethod := found.(*types.Func)
		return isMethod
	}
	_, isBasic := t.Underlying().(*types.Basic)
	return slices.ContainsFunc(readingMethods, has) || isBasic && has("String") // an enum has a name and a number
}

func (c *converter) convert(t types.Type) *lang.Type {
	t = types.Unalias(t)
	if known, ok := c.known.At(t).(*lang.Type); ok {
		return known
	}
	_, isNamed := t.(*types.Named)
	switch {
	case isNamed && c.anyTypes:
		return nil
	case isNamed && t.String() == "time.Time":
		return lang.TypeOf(lang.Time)
	case isNamed && t.String() == "time.Duration":
		return lang.TypeOf(lang.Duration)
	case hasOwnReading(t):
		return nil
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return basicType(u)
	case *types.Pointer:
		if _, twice := u.Elem().Underlying().(*types.Pointer); !twice {
			return c.convert(u.Elem())
		}
	case *types.Slice:
		return c.list(t, u.Elem())
	case *types.Array:
		return c.list(t, u.Elem())
	case *types.Map:
		object := &lang.Type{Kinds: lang.Object}
		c.known.Set(t, object)
		object.Other = c.convert(u.Elem())
		return object
	case *types.Struct:
		return c.structure(t, u)
	}
	return nil
}

func basicType(t *types.Basic) *lang.Type {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return lang.TypeOf(lang.Boolean)
	case info&types.IsString != 0:
		return lang.TypeOf(lang.Text)
	case info&(types.IsInteger|types.IsFloat) != 0:
		return lang.TypeOf(lang.Number)
	}
	return nil
}

func (c *converter) list(t, element types.Type) *lang.Type {
	if types.Identical(element.Underlying(), types.Typ[types.Byte]) {
		return nil // bytes may be read as a text
	}
	list := &lang.Type{Kinds: lang.List}
	c.known.Set(t, list)
	list.Element = c.convert(element)
	return list
}

// structure lists the fields that encoding/json would, one level of embedding after another.
func (c *converter) structure(t types.Type, top *types.Struct) *lang.Type {
	object := &lang.Type{Kinds: lang.Object, Closed: true}
	c.known.Set(t, object)
	opened := map[*types.Struct]bool{top: true}
	for level := []*types.Struct{top}; len(level) > 0; {
		var embedded []*types.Struct
		shallower := len(object.Fields)
		for _, s := range level {
			for i := range s.NumFields() {
				inner := c.addField(object, shallower, s.Field(i), reflect.StructTag(s.Tag(i)).Get("json"))
				if inner != nil && !opened[inner] {
					opened[inner], embedded = true, append(embedded, inner)
				}
			}
		}
		level = embedded
	}
	if object.Fields == nil { // such as slog.Value, which stands for what it holds
		*object = lang.Type{Kinds: lang.AnyKind}
	}
	return object
}

// addField adds a field, unless one of the first shallower fields hides it.
// For an embedded struct it returns that instead.
func (c *converter) addField(object *lang.Type, shallower int, field *types.Var, tag string) (embedded *types.Struct) {
	target := field.Type()
	if pointer, ok := types.Unalias(target).(*types.Pointer); ok {
		target = pointer.Elem()
	}
	inner, isStruct := target.Underlying().(*types.Struct)
	tagged, _, _ := strings.Cut(tag, ",")
	name, promotes := cmp.Or(tagged, field.Name()), field.Embedded() && isStruct
	if tag == "-" || !field.Exported() && !promotes {
		return nil
	}
	if promotes && tagged == "" {
		if !hasOwnReading(target) {
			return inner
		}
		embedded = inner // it may be a field or lend its own, so both are allowed
	}
	switch same := slices.IndexFunc(object.Fields, func(f lang.Field) bool { return f.Name == name }); {
	case same < 0:
		object.Fields = append(object.Fields, lang.Field{Name: name, Type: c.convert(field.Type())})
	case same >= shallower:
		object.Fields[same].Type = nil
	}
	return embedded
}
