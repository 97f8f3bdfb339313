package govalue

import (
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// byMethods reads the types whose methods say what they are, and reports whether t is one.
func (b *Builder) byMethods(r *Reader, t reflect.Type) bool {
	switch {
	case implements[nested.Row](t):
		b.row(r, t)
	case isEnum(t):
		b.enum(r, t)
	case implements[json.Marshaler](t):
		r.ReadBy(nil, marshaledJSON)
	case implements[encoding.TextMarshaler](t):
		r.ReadBy(lang.TypeOf(lang.Text), marshaledText)
	case isNullable(t):
		b.nullable(r, t)
	case t.Kind() == reflect.Struct && implements[error](t) && len(visibleFields(t).fields) == 0:
		r.ReadBy(lang.TypeOf(lang.Text), func(x any) value.Value { return value.OwnedText(x.(error).Error()) })
	default:
		return false
	}
	if isDecimal(t) {
		r.then(numberIfSpelled)
		if r.Type != nil {
			r.Type = lang.TypeOf(r.Type.Kinds | lang.Number)
		}
	}
	return true
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// calledMethods are the methods that are called on a value where it lies.
var calledMethods = []reflect.Type{
	reflect.TypeFor[nested.Row](), reflect.TypeFor[json.Marshaler](), reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[error](),
}

// mayWriteTo reports whether reading a t hands the caller's code a pointer into
// it. A value in an interface must then be copied first: it is shared with other
// copies of the interface, and may lie in read-only memory.
func (ts *Types) mayWriteTo(t reflect.Type) bool {
	needsPointer := func(i reflect.Type) bool { return reflect.PointerTo(t).AssignableTo(i) && !t.AssignableTo(i) }
	if c := ts.customFor(t); c != nil && needsPointer(c.Type) || slices.ContainsFunc(calledMethods, needsPointer) {
		return true
	}
	switch t.Kind() {
	case reflect.Array:
		return ts.mayWriteTo(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if (field.IsExported() || field.Anonymous) && ts.mayWriteTo(field.Type) {
				return true
			}
		}
	}
	return false
}

func marshaledJSON(x any) value.Value {
	raw, err := x.(json.Marshaler).MarshalJSON()
	if err != nil {
		return value.CallFailed(err)
	}
	return rawJSON(raw)
}

func rawJSON(raw json.RawMessage) value.Value {
	if len(raw) == 0 {
		return value.Value{}
	}
	return value.ParseJSON(value.Text(mem.String(raw)), rawjson.DefaultDepth)
}

func marshaledText(x any) value.Value {
	text, err := x.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return value.CallFailed(err)
	}
	if v := reflect.ValueOf(x).Elem(); len(text) == 0 && v.Kind() == reflect.Slice && v.IsNil() {
		return nilText()
	}
	return value.Text(mem.String(text))
}

// nilText is the value of a nil []byte or net.IP. Like an empty CSV cell, it is both null and the empty text.
func nilText() value.Value { return value.Cell("", lang.Notation{}) }

// isDecimal recognises the decimal types of other modules, which marshal to a
// quoted number. They all have a Sign method, or wrap such a type and say so in their name.
func isDecimal(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && (implements[interface{ Sign() int }](t) || strings.Contains(t.Name(), "Decimal"))
}

func numberIfSpelled(v value.Value) value.Value {
	if v.Kind() == lang.Text {
		if number, reading := v.Read(lang.Number, nil); reading <= value.Missing {
			return number
		}
	}
	return v
}

// unwrapped returns the struct that t merely embeds, to give it methods, or else t.
func unwrapped(t reflect.Type) reflect.Type {
	for t.NumField() == 1 && t.Field(0).Anonymous && t.Field(0).Type.Kind() == reflect.Struct {
		t = t.Field(0).Type
	}
	return t
}

// isNullable reports whether t is a database's column, as sql.NullString is: a value, then Valid.
func isNullable(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || !implements[driver.Valuer](t) {
		return false
	}
	t = unwrapped(t)
	if t.NumField() < 2 {
		return false
	}
	last := t.Field(t.NumField() - 1)
	return t.Field(0).IsExported() && last.Name == "Valid" && last.Type.Kind() == reflect.Bool
}
