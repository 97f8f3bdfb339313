package govalue

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// list reads a slice or an array. Bytes are text.
func (b *Builder) list(r *Reader, t reflect.Type) {
	view := func(data mem.Pointer, length int) value.Value { return value.Text(mem.StringAt(data, length)) }
	empty := nilText()
	if t.Elem() == reflect.TypeFor[byte]() {
		r.Type = lang.TypeOf(lang.Text)
	} else {
		element := b.Reader(t.Elem())
		*r.Type = lang.Type{Kinds: lang.List, Element: element.Type}
		view = listShape(element, t.Elem().Size()).List
		empty = view(nil, 0).AsNil()
	}
	if t.Kind() == reflect.Array {
		length := t.Len()
		r.Load = func(p mem.Pointer) value.Value { return view(p, length) }
		return
	}
	r.Load = func(p mem.Pointer) value.Value {
		slice := *(*[]byte)(p) // every slice has this header
		if slice == nil {
			return empty
		}
		return view(mem.SliceData(slice), len(slice))
	}
}

// NotNil turns the value of a nil slice or map into that of an empty one.
func NotNil(v value.Value) value.Value {
	switch {
	case v.IsEmptyCell():
		return value.OwnedText("")
	case v.Kind() == lang.List && v.CountsAsNull():
		return value.List(nil)
	case v.Kind() == lang.Object && v.CountsAsNull():
		return Object(nil)
	}
	return v
}

//go:noinline
func listShape(element *Reader, size uintptr) *value.Shape {
	return &value.Shape{Indexed: true, Len: contentSize, Next: func(list value.Value, i int) (value.Value, int) {
		if data, length := list.Content(); i < length {
			return element.Load(mem.Add(data, uintptr(i)*size)), i + 1
		}
		return value.Value{}, -1
	}}
}

//go:noinline
func sliceShape(convert func(any) value.Value) *value.Shape {
	return &value.Shape{Indexed: true, Len: contentSize, Next: func(list value.Value, i int) (value.Value, int) {
		if elements := mem.SliceAt[any](list.Content()); i < len(elements) {
			return convert(elements[i]), i + 1
		}
		return value.Value{}, -1
	}}
}

func contentSize(v value.Value) int {
	_, size := v.Content()
	return size
}

// mapping reads a map.
func (b *Builder) mapping(r *Reader, t reflect.Type) {
	*r.Type = lang.Type{Kinds: lang.Object, Other: b.Reader(t.Elem()).Type}
	key := t.Key()
	if key != reflect.TypeFor[any]() && key.Kind() != reflect.String && !isInteger(key) && !marshalsKey(key) {
		r.Load = func(mem.Pointer) value.Value {
			return unreadable("involves a map whose keys are neither text nor whole numbers")
		}
		return
	}
	shape, scanned := b.directMapShape(t), marshalsKey(key)
	if shape == nil {
		shape = b.Types.reflectedMapShape(t)
	}
	view := func(m mem.Pointer) value.Value {
		size := 0
		if scanned { // a look-up may have to marshal every key, which a loop must pay for
			const bytesPerKey = 128
			size = bytesPerKey * len(mem.MapAt[struct{}](m))
		}
		return nilIf(m == nil, shape.Object(m, size))
	}
	r.Load = func(p mem.Pointer) value.Value { return view(*(*mem.Pointer)(p)) }
	r.Unbox = func(x any) value.Value { return view(mem.Unbox(x)) }
}

// marshalsKey reports whether a map's keys of type t go by their MarshalText, as they do in encoding/json.
func marshalsKey(t reflect.Type) bool {
	return t.Kind() != reflect.String && hasTextMethod(t)
}

// directMapShape reads the usual maps without reflection, which would allocate.
func (b *Builder) directMapShape(t reflect.Type) *value.Shape {
	if t.Key().Kind() != reflect.String {
		return nil
	}
	switch element := t.Elem(); {
	case element == reflect.TypeFor[any]():
		return b.Types.anyMap
	case element == reflect.TypeFor[string]():
		return mapShape(value.OwnedText)
	case element == reflect.TypeFor[[]string]():
		texts := listShape(b.Reader(element.Elem()), element.Elem().Size())
		return mapShape(func(s []string) value.Value { return nilIf(s == nil, texts.List(mem.SliceData(s), len(s))) })
	case element == reflect.TypeFor[float64]():
		return mapShape(value.Float)
	case element == reflect.TypeFor[bool]():
		return mapShape(value.Bool)
	case element == reflect.TypeFor[int]():
		return mapShape(func(n int) value.Value { return value.Int(int64(n)) })
	case element == reflect.TypeFor[int32]():
		return mapShape(func(n int32) value.Value { return value.Int(int64(n)) })
	case element == reflect.TypeFor[int64]():
		return mapShape(value.Int)
	case element.Kind() == reflect.Pointer && !isIndirect(element.Elem()):
		return mapShape(b.Reader(element.Elem()).follow)
	}
	return nil
}

var valuesShape = mapShape(func(v value.Value) value.Value { return v })

// Object returns an object that shares the map.
func Object(members map[string]value.Value) value.Value { return ObjectLike(value.Value{}, members) }

// ObjectLike is [Object] for a copy of the original. If that is a Go struct, the copy knows its fields too.
func ObjectLike(original value.Value, members map[string]value.Value) value.Value {
	shape := valuesShape
	if original.Struct() != nil {
		shape = new(*valuesShape)
		shape.Struct = original.Struct()
	}
	if original.IsSpelled() {
		text := original.Spelled()
		shape.Spelling = func(value.Value) value.Value { return text }
	}
	return shape.Object(reflect.ValueOf(members).UnsafePointer(), 0)
}

// mapShape is not inlined, because the compiler would then inline nothing inside its closures.
//
//go:noinline
func mapShape[T any](convert func(T) value.Value) *value.Shape {
	return &value.Shape{
		Len: func(object value.Value) int { return len(mapOf[T](object)) },
		Field: func(object value.Value, name string) (value.Value, bool) {
			if x, ok := mapOf[T](object)[name]; ok {
				return convert(x), true
			}
			return value.Value{}, false
		},
		Members: func(object value.Value) iter.Seq2[string, value.Value] {
			return sortedMembers(mapOf[T](object), convert)
		},
	}
}

func mapOf[T any](object value.Value) map[string]T {
	data, _ := object.Content()
	return mem.MapAt[T](data)
}

func sortedMembers[T any](m map[string]T, convert func(T) value.Value) iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, convert(m[key])) {
				return
			}
		}
	}
}

// reflectedMapShape reads any map. Keys that are not strings go by their text.
func (ts *Types) reflectedMapShape(t reflect.Type) *value.Shape {
	open := func(object value.Value) reflect.Value {
		data, _ := object.Content()
		return reflect.NewAt(t, mem.Pointer(&data)).Elem()
	}
	return &value.Shape{
		NumberKeys: t.Key().Kind() != reflect.String,
		Len:        func(object value.Value) int { return open(object).Len() },
		Field: func(object value.Value, name string) (value.Value, bool) {
			if x := lookUp(open(object), name); x.IsValid() {
				return ts.Of(x.Interface()), true
			}
			return value.Value{}, false
		},
		Members: func(object value.Value) iter.Seq2[string, value.Value] {
			byName := map[string]any{}
			for key, x := range open(object).Seq2() {
				byName[keyName(key)] = x.Interface()
			}
			return sortedMembers(byName, ts.Of)
		},
	}
}
