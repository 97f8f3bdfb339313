package govalue

import (
	"reflect"
	"strconv"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// keyName returns the name that encoding/json gives a map's key.
func keyName(key reflect.Value) (name string) {
	switch {
	case key.Kind() == reflect.String:
		return key.String()
	case marshalsKey(key.Type()):
		defer func() { _ = recover() }() // a key that fails to marshal has the empty name
		text, _ := textOf(key.Interface())
		return string(text)
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	}
	return string(Of(key.Interface()).AppendText(nil, nil))
}

// lookUp returns the element of the map m whose key has this name, or the zero Value.
// A key that is an enum is found by its name or its number.
func lookUp(m reflect.Value, name string) reflect.Value {
	t := m.Type().Key()
	key := reflect.New(t).Elem()
	switch {
	case t.Kind() == reflect.String:
		key.SetString(name)
		return m.MapIndex(key)
	case t == reflect.TypeFor[any](): // as YAML decoders make
		x := m.MapIndex(reflect.ValueOf(name))
		if n, err := strconv.Atoi(name); err == nil && !x.IsValid() {
			return m.MapIndex(reflect.ValueOf(n))
		}
		return x
	case marshalsKey(t):
		for key, x := range m.Seq2() {
			if keyName(key) == name {
				return x
			}
		}
	}
	if !isInteger(t) {
		return reflect.Value{}
	}
	n, _ := value.ReadNumber(name, lang.Notation{})
	if enum := ReaderOf(t).enum; enum != nil && n.IsNull() {
		n, _ = enum.Number(name)
	} else if n.String() != name {
		return reflect.Value{}
	}
	if !setInteger(key, n) {
		return reflect.Value{}
	}
	return m.MapIndex(key)
}
