package nested

import (
	"reflect"
	"sync"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
)

// Layout is how to read one Go type in place. It is worked out once, by
// reflection, so that reading a row needs none.
type Layout struct {
	// Type is what the Go type says of its values.
	Type *lang.Type
	// Load reads the value at an address.
	Load func(p mem.Pointer) lang.Value
	// Plain is the Go kind, if the value is nothing but a string, number or bool.
	Plain reflect.Kind
	// Fields are the fields of a struct that is read as an object.
	Fields map[string]*StructField

	// Unbox reads the value that an interface holds.
	Unbox func(x any) lang.Value
	// OneWord says that an interface holds the value itself, not its address.
	OneWord bool
}

var (
	layouts  sync.Map // reflect.Type to *Layout
	building sync.Mutex
)

// LayoutOf returns the layout of a Go type.
func LayoutOf(t reflect.Type) *Layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*Layout)
	}
	building.Lock()
	defer building.Unlock()
	b := builder{}
	l := b.layout(t)
	for t, finished := range b {
		layouts.Store(t, finished)
	}
	return l
}

// builder holds layouts while they are unfinished, which a recursive type needs.
type builder map[reflect.Type]*Layout

func (b builder) layout(t reflect.Type) *Layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*Layout)
	}
	if t.Kind() == reflect.Pointer && !isIndirect(t.Elem()) {
		b.layout(t.Elem()) // first, since a pointer takes the type of its target
	}
	if l, ok := b[t]; ok {
		return l
	}
	l := &Layout{Type: new(lang.Type), OneWord: isOneWord(t)}
	b[t] = l
	l.Unbox = unboxer(l)
	if !b.special(l, t) {
		b.byKind(l, t)
	}
	return l
}

func unboxer(l *Layout) func(any) lang.Value {
	if !l.OneWord {
		return func(x any) lang.Value { return l.Load(mem.Unbox(x)) }
	}
	return func(x any) lang.Value {
		word := mem.Unbox(x)
		return l.Load(mem.Pointer(&word))
	}
}

// isOneWord reports whether a value of type t is a single pointer.
func isOneWord(t reflect.Type) bool {
	return t.Kind() != reflect.Interface && t.Size() == reflect.TypeFor[*byte]().Size() && mem.Unbox(reflect.Zero(t).Interface()) == nil
}

// scalar makes l the layout of a T that convert reads.
func scalar[T any](l *Layout, kinds lang.Kind, convert func(T) lang.Value) {
	l.Type = lang.TypeOf(kinds)
	l.Load = func(p mem.Pointer) lang.Value { return convert(*(*T)(p)) }
}

func signed[T int | int8 | int16 | int32 | int64](l *Layout) {
	scalar(l, lang.Number, func(n T) lang.Value { return lang.IntValue(int64(n)) })
}

func unsigned[T uint | uint8 | uint16 | uint32 | uint64 | uintptr](l *Layout) {
	scalar(l, lang.Number, func(n T) lang.Value { return lang.UintValue(uint64(n)) })
}

var plainKinds = map[reflect.Kind]func(*Layout){
	reflect.Bool:    func(l *Layout) { scalar(l, lang.Boolean, lang.BoolValue) },
	reflect.String:  func(l *Layout) { scalar(l, lang.Text, lang.StringValue) },
	reflect.Float32: func(l *Layout) { scalar(l, lang.Number, lang.Float32Value) },
	reflect.Float64: func(l *Layout) { scalar(l, lang.Number, lang.FloatValue) },
	reflect.Int:     signed[int], reflect.Int8: signed[int8], reflect.Int16: signed[int16],
	reflect.Int32: signed[int32], reflect.Int64: signed[int64],
	reflect.Uint: unsigned[uint], reflect.Uint8: unsigned[uint8], reflect.Uint16: unsigned[uint16],
	reflect.Uint32: unsigned[uint32], reflect.Uint64: unsigned[uint64], reflect.Uintptr: unsigned[uintptr],
}

func (b builder) byKind(l *Layout, t reflect.Type) {
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		b.structure(l, t)
	case reflect.Slice, reflect.Array:
		b.list(l, t)
	case reflect.Map:
		b.dictionary(l, t)
	case reflect.Pointer:
		b.pointer(l, t)
	case reflect.Interface:
		l.Type, l.Load = nil, func(p mem.Pointer) lang.Value { return FromGo(reflect.NewAt(t, p).Elem().Interface()) }
		if t.NumMethod() == 0 {
			l.Load = func(p mem.Pointer) lang.Value { return FromGo(*(*any)(p)) }
		}
	default:
		l.Type, l.Load = nil, func(mem.Pointer) lang.Value { return unsupported() }
		if plain, ok := plainKinds[kind]; ok {
			l.Plain = kind
			plain(l)
		}
	}
}

func (b builder) pointer(l *Layout, t reflect.Type) {
	if isIndirect(t.Elem()) {
		l.Type, l.Load = nil, func(p mem.Pointer) lang.Value { return followChain(reflect.NewAt(t, p).Elem()) }
		return
	}
	target := b.layout(t.Elem())
	l.Type = target.Type
	follow := func(p mem.Pointer) lang.Value {
		if p == nil {
			return lang.Value{}
		}
		return target.Load(p)
	}
	l.Load = func(p mem.Pointer) lang.Value { return follow(*(*mem.Pointer)(p)) }
	l.Unbox = func(x any) lang.Value { return follow(mem.Unbox(x)) }
}

func isIndirect(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface
}

// followChain reads through pointers to pointers and interfaces, which can form a loop.
func followChain(v reflect.Value) lang.Value {
	const longestChain = 100
	for range longestChain {
		if !v.IsValid() {
			return lang.Value{}
		}
		if !isIndirect(v.Type()) {
			return FromGo(v.Interface())
		}
		v = v.Elem()
	}
	return lang.Fail(lang.CodeWrongKind, lang.Value{}, "involves a pointer that leads back to itself", "")
}
