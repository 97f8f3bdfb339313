package govalue

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Types knows how to read every Go type: in the standard way, except where a
// [Custom] says otherwise. A nil *Types has no exceptions. It is safe for concurrent use.
type Types struct {
	custom   []*Custom
	readers  sync.Map // reflect.Type to *Reader
	building sync.Mutex
	// These are the shapes of decoded JSON, which most rows are made of.
	anyList, anyMap *value.Shape
	// logged gives the same types as a log shows them.
	logged func() *Types
}

var standard *Types

func init() { standard = newTypes(nil) } // its shapes refer back to it

func newTypes(custom []*Custom) *Types {
	ts := &Types{custom: custom}
	ts.anyList, ts.anyMap = sliceShape(ts.Of), mapShape(ts.Of)
	ts.logged = sync.OnceValue(func() *Types { return newTypes(append(slices.Clip(custom), asLogged)) })
	return ts
}

// With returns the types with one more exception, which outranks the earlier ones.
// Conditions that are compiled with the same options share the result, and so its readers.
func (ts *Types) With(c *Custom) *Types {
	custom := append(slices.Clip(ts.orStandard().custom), c)
	if last := c.last.Load(); last != nil && slices.Equal(last.custom, custom) {
		return last
	}
	with := newTypes(custom)
	c.last.Store(with)
	return with
}

func (ts *Types) orStandard() *Types {
	if ts == nil {
		return standard
	}
	return ts
}

// Of is [Types.Of] with no exceptions.
func Of(x any) value.Value { return standard.Of(x) }

// ReaderOf is [Types.Reader] with no exceptions.
func ReaderOf(t reflect.Type) *Reader { return standard.Reader(t) }

// Of returns a view of a Go value. What is not data, such as a channel, is invalid.
func (ts *Types) Of(x any) value.Value {
	switch v := x.(type) {
	case nil:
		return value.Value{}
	case string:
		return value.OwnedText(v)
	case float64:
		return value.Float(v)
	case int:
		return value.Int(int64(v))
	case int64:
		return value.Int(v)
	case bool:
		return value.Bool(v)
	case []any:
		return nilIf(v == nil, ts.orStandard().anyList.List(mem.SliceData(v), len(v)))
	case map[string]any:
		return nilIf(v == nil, ts.orStandard().anyMap.Object(mem.MapData(v), 0))
	case time.Time:
		if ts.orStandard() == standard {
			return value.Time(v)
		}
	case json.Number:
		if ts.orStandard() == standard {
			return numberOf(string(v))
		}
	}
	return ts.Reader(reflect.TypeOf(x)).Unbox(x)
}

// Reader returns the reader of a Go type.
func (ts *Types) Reader(t reflect.Type) *Reader {
	ts = ts.orStandard()
	if r, ok := ts.readers.Load(t); ok {
		return r.(*Reader)
	}
	ts.building.Lock()
	defer ts.building.Unlock()
	b := &Builder{Types: ts, started: map[reflect.Type]*Reader{}}
	r := b.Reader(t)
	for t, finished := range b.started {
		ts.readers.Store(t, finished)
	}
	return r
}

func nilIf(isNil bool, collection value.Value) value.Value {
	if isNil {
		return collection.AsNil()
	}
	return collection
}

func numberOf(digits string) value.Value { return value.OwnedText(digits).As(lang.Number, nil) }

func unreadable(why string) value.Value {
	return value.NewInvalid(lang.CodeWrongKind, value.Value{}, why, "")
}
