package govalue

import (
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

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
	case marshalsJSON(t):
		b.marshaled(r, t)
	case marshalsText(t):
		r.ReadBy(marshaledTextType(), marshaledText)
	case isNullable(t):
		b.nullable(r, t)
	case t.Kind() == reflect.Struct && visibleFields(t).embedsMap:
		b.marshaled(r, t)
	case spellingOf(t) != nil:
		b.spelled(r, t)
	default:
		return false
	}
	if isDecimal(t) {
		b.decimal(r, t)
	}
	return true
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// calledMethods are the methods that are called on a value where it lies.
var calledMethods = []reflect.Type{
	reflect.TypeFor[nested.Row](),
	reflect.TypeFor[error](),
	reflect.TypeFor[json.Marshaler](),
	reflect.TypeFor[encoding.TextMarshaler](),
	reflect.TypeFor[encoding.TextAppender](),
}

// mayWriteTo reports whether reading a t hands the caller's code a pointer into
// it. A value in an interface must then be copied first: it is shared with other
// copies of the interface, and may lie in read-only memory.
func (ts *Types) mayWriteTo(t reflect.Type) bool {
	needsPointer := func(i reflect.Type) bool { return reflect.PointerTo(t).AssignableTo(i) && !t.AssignableTo(i) }
	if c := ts.customFor(t); c != nil && needsPointer(c.Type) || slices.ContainsFunc(calledMethods, needsPointer) {
		return true
	}
	if streamsJSON(reflect.PointerTo(t)) && !streamsJSON(t) {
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

// nilText is the value of a nil []byte or net.IP. Like an empty CSV cell, it is both null and the empty text.
func nilText() value.Value { return value.Cell("", lang.Notation{}) }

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

func marshaledTextType() *lang.Type { return &lang.Type{Kinds: lang.Text, Marshaled: true} }

// spellingOf returns what gives the text that a pointer to a t stands for, or nil. That is the message of an
// error, and the usual spelling of an address. Other types' String methods may show what their JSON hides.
func spellingOf(t reflect.Type) func(pointer any) string {
	switch pkg := t.PkgPath(); {
	case implements[error](t):
		return func(pointer any) string { return pointer.(error).Error() }
	case pkg == "net/url" && t.Name() == "URL":
		return func(pointer any) string { return pointer.(interface{ Redacted() string }).Redacted() }
	case (pkg == "net" || pkg == "net/mail" || t == reflect.TypeFor[time.Location]()) && implements[fmt.Stringer](t):
		return func(pointer any) string { return pointer.(fmt.Stringer).String() }
	}
	return nil
}
