package nested

import (
	"encoding/json"
	"iter"
	"reflect"
	"time"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
)

// Row is a row, or an object inside one, of the caller's own type.
type Row interface {
	// Field returns the value of a field, and whether there is such a field.
	Field(name string) (value any, ok bool)
}

// FromGo returns a view of a Go value. What it cannot present is a failure.
func FromGo(x any) lang.Value {
	switch v := x.(type) {
	case nil:
		return lang.Value{}
	case string:
		return lang.StringValue(v)
	case float64:
		return lang.FloatValue(v)
	case int:
		return lang.IntValue(int64(v))
	case int64:
		return lang.IntValue(v)
	case bool:
		return lang.BoolValue(v)
	case time.Time:
		return lang.TimeValue(v)
	case json.Number:
		return fromNumber(string(v))
	case []any:
		if v == nil {
			return lang.Value{}
		}
		return anyList.List(mem.SliceData(v), len(v))
	case map[string]any:
		if v == nil {
			return lang.Value{}
		}
		return anyMap.Object(mem.MapData(v), 0)
	}
	return LayoutOf(reflect.TypeOf(x)).Unbox(x)
}

// The shapes of decoded JSON, which most rows are made of.
var anyList, anyMap = new(lang.Shape), new(lang.Shape)

func init() { // their functions refer back to them
	*anyMap = *mapShape(FromGo)
	*anyList = lang.Shape{Indexed: true, Len: contentSize, Next: func(list lang.Value, i int) (lang.Value, int) {
		if elements := mem.SliceAt[any](list.Content()); i < len(elements) {
			return FromGo(elements[i]), i + 1
		}
		return lang.Value{}, -1
	}}
}

func contentSize(v lang.Value) int {
	_, size := v.Content()
	return size
}

func fromNumber(digits string) lang.Value {
	return lang.StringValue(digits).As(lang.Number, nil)
}

func unsupported() lang.Value {
	return lang.Fail(lang.CodeWrongKind, lang.Value{}, "involves something that is not data, such as a function or a channel", "")
}

// FromRow returns a view of the caller's row, which must not change while the view is used.
func FromRow(row *Row) lang.Value { return rowShape.Object(mem.Pointer(row), 0) }

var rowShape = new(lang.Shape)

func init() {
	*rowShape = lang.Shape{
		Opaque: true,
		Field: func(object lang.Value, name string) (v lang.Value, found bool) {
			defer Recover(&v)
			data, _ := object.Content()
			x, found := (*(*Row)(data)).Field(name)
			if !found {
				return lang.Value{}, false
			}
			return FromGo(x), true
		},
		Len:     func(lang.Value) int { return 0 },
		Members: func(lang.Value) iter.Seq2[string, lang.Value] { return func(func(string, lang.Value) bool) {} },
	}
}
