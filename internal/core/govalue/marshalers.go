package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
)

// What encoding/json obeys depends on the program's Go and its experiments, so it is asked.
var (
	// obeysNewMethods says that it calls MarshalJSONTo and AppendText, as it does from Go 1.27.
	obeysNewMethods = marshalsTo(appendsText{}, `"text"`)
	// obeysEmbed says that it knows the tag option embed.
	obeysEmbed = marshalsTo(struct {
		Inner struct{} `json:",embed"`
	}{}, `{}`)
)

type appendsText struct{}

func (appendsText) AppendText(dst []byte) ([]byte, error) { return append(dst, "text"...), nil }

func marshalsTo(x any, want string) bool {
	got, _ := json.Marshal(x)
	return string(got) == want
}

// MarshalsItself reports whether t has a method that decides what it shows.
func MarshalsItself(t reflect.Type) bool { return marshalsJSON(t) || marshalsText(t) }

func marshalsJSON(t reflect.Type) bool {
	return implements[json.Marshaler](t) || streamsJSON(reflect.PointerTo(t))
}

// streamsJSON reports whether t has MarshalJSONTo. It goes by the name, since Go 1.26 lacks the interface.
func streamsJSON(t reflect.Type) bool {
	if !obeysNewMethods {
		return false
	}
	_, found := t.MethodByName("MarshalJSONTo")
	return found
}

func marshalsText(t reflect.Type) bool { return hasTextMethod(reflect.PointerTo(t)) }

func hasTextMethod(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) ||
		obeysNewMethods && t.Implements(reflect.TypeFor[encoding.TextAppender]())
}

// jsonReader returns what reads a pointer to a t as its JSON.
func jsonReader(t reflect.Type) func(pointer any) value.Value {
	marshal := json.Marshal
	if implements[json.Marshaler](t) && !streamsJSON(reflect.PointerTo(t)) {
		marshal = func(x any) ([]byte, error) { return x.(json.Marshaler).MarshalJSON() } // This saves a copy.
	}
	return func(pointer any) value.Value {
		raw, err := marshal(pointer)
		if err != nil {
			return value.ReadFailed(err)
		}
		return rawJSON(raw)
	}
}

func rawJSON(raw json.RawMessage) value.Value {
	if len(raw) == 0 {
		return value.Value{}
	}
	return value.ParseJSON(value.Text(mem.String(raw)), rawjson.DefaultDepth)
}

// textOf calls the method that encoding/json would, of a value whose type has a text method.
func textOf(x any) ([]byte, error) {
	if appender, ok := x.(encoding.TextAppender); ok && obeysNewMethods {
		return appender.AppendText(nil)
	}
	return x.(encoding.TextMarshaler).MarshalText()
}

func marshaledText(pointer any) value.Value {
	text, err := textOf(pointer)
	if err != nil {
		return value.ReadFailed(err)
	}
	if v := reflect.ValueOf(pointer).Elem(); len(text) == 0 && v.Kind() == reflect.Slice && v.IsNil() {
		return nilText()
	}
	return value.Text(mem.String(text))
}
