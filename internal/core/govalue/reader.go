package govalue

import (
	"reflect"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Reader is how to read one Go type in place. It is worked out once, by
// reflection, so that reading a row needs none.
type Reader struct {
	// Type is what the Go type says of its values.
	Type *lang.Type
	// Load reads the value at an address.
	Load func(p mem.Pointer) value.Value
	// Unbox reads the value that an interface holds.
	Unbox func(x any) value.Value
	// Plain is the Go kind, if the value is a string, number or bool that may be read straight from memory.
	Plain reflect.Kind
	// Fields are the fields of a struct that is read as an object.
	Fields map[string]*StructField
	// Ask is set for a Row. It gives a field of the one at an address, or what its method panicked with.
	Ask func(p mem.Pointer, name string) (x any, found bool, panicked any)
	// InPlace says that the value in an interface can be read at the address that the interface holds.
	InPlace bool

	goType reflect.Type
	// oneWord says that an interface holds the value itself, as it does a pointer or a map.
	oneWord bool
	// shape is that of a struct's values.
	shape *value.Shape
	enum  *goEnum
	// natural reads the type as it would be read without the caller's conversion.
	natural *Reader
}

// Builder works out the readers of a type and of the types inside it.
type Builder struct {
	Types *Types
	// started holds readers while they are unfinished, which a recursive type needs.
	started map[reflect.Type]*Reader
}

// Reader returns the reader of t. It may be unfinished, so keep the reader and not its functions.
func (b *Builder) Reader(t reflect.Type) *Reader {
	if r, ok := b.Types.readers.Load(t); ok {
		return r.(*Reader)
	}
	if t.Kind() == reflect.Pointer && !isIndirect(t.Elem()) {
		b.Reader(t.Elem()) // first, since a pointer takes the type of its target
	}
	if r, ok := b.started[t]; ok {
		return r
	}
	r := b.newReader(t)
	b.started[t] = r
	noteMasking(t)
	early := r.Type // which the types inside t see
	if custom := b.Types.customFor(t); custom != nil {
		custom.Build(b, r, t)
	} else {
		b.build(r, t)
	}
	if r.Type == nil {
		early.Kinds = lang.AnyKind
	} else if r.Type != early {
		*early = *r.Type
	}
	return r
}

func (b *Builder) newReader(t reflect.Type) *Reader {
	r := &Reader{Type: new(lang.Type), goType: t}
	r.oneWord = t.Kind() != reflect.Interface && t.Size() == reflect.TypeFor[*byte]().Size() &&
		mem.Unbox(reflect.Zero(t).Interface()) == nil
	r.InPlace = !r.oneWord && !b.Types.mayWriteTo(t)
	if r.InPlace {
		r.Unbox = func(x any) value.Value { return r.Load(mem.Unbox(x)) }
	} else {
		r.Unbox = func(x any) value.Value { return r.Load(r.Copy(x, nil)) }
	}
	return r
}

// Copy returns the address of a copy of the value in x. If room is not nil, it is used for a value that fits.
func (r *Reader) Copy(x any, room *mem.Pointer) mem.Pointer {
	if r.oneWord && room != nil {
		*room = mem.Unbox(x)
		return mem.Pointer(room)
	}
	copied := reflect.New(r.goType)
	copied.Elem().Set(reflect.ValueOf(x))
	return copied.UnsafePointer()
}

func (b *Builder) build(r *Reader, t reflect.Type) {
	if b.wellKnown(r, t) || b.byMethods(r, t) {
		return
	}
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		b.structure(r, t)
	case reflect.Slice, reflect.Array:
		b.list(r, t)
	case reflect.Map:
		b.mapping(r, t)
	case reflect.Pointer:
		b.pointer(r, t)
	case reflect.Interface:
		b.boxed(r, t)
	default:
		r.Type = nil
		r.Load = func(mem.Pointer) value.Value {
			return unreadable("involves something that is not data, such as a function or a channel")
		}
		if plain, ok := plainKinds[kind]; ok {
			r.Plain = kind
			plain(r)
		}
	}
}

// readAs makes r read a T, or a type with the same layout, with convert.
func readAs[T any](r *Reader, typ *lang.Type, convert func(T) value.Value) {
	r.Type = typ
	r.Load = func(p mem.Pointer) value.Value { return convert(*(*T)(p)) }
}

// ReadBy makes r hand a pointer to each value to read, which may call its
// methods. A panic there makes the value invalid.
func (r *Reader) ReadBy(typ *lang.Type, read func(pointer any) value.Value) {
	r.Type, r.Plain = typ, reflect.Invalid
	example := reflect.Zero(reflect.PointerTo(r.goType)).Interface()
	r.Load = func(p mem.Pointer) (v value.Value) {
		defer value.RecoverRead(&v)
		return read(mem.Rebox(example, p))
	}
}

// tryFirst is [Reader.ReadBy] for a quicker way, which gives null to leave a value to the way that r has.
func (r *Reader) tryFirst(quick func(pointer any) value.Value) {
	slow := r.Load
	r.ReadBy(r.Type, quick)
	first := r.Load
	r.Load = func(p mem.Pointer) value.Value {
		if v := first(p); !v.IsNull() {
			return v
		}
		return slow(p)
	}
}

// then makes r pass each value that it reads through convert.
func (r *Reader) then(convert func(value.Value) value.Value) {
	load := r.Load
	r.Load = func(p mem.Pointer) value.Value { return convert(load(p)) }
}

// Then returns the reader of a struct's field that passes what r reads through convert.
func (r *Reader) Then(convert func(value.Value) value.Value) *Reader {
	return &Reader{Type: r.Type, Load: func(p mem.Pointer) value.Value { return convert(r.Load(p)) }}
}

func wholeNumber() *lang.Type { return &lang.Type{Kinds: lang.Number, Whole: true} }

func signed[T int | int8 | int16 | int32 | int64](r *Reader) {
	readAs(r, wholeNumber(), func(n T) value.Value { return value.Int(int64(n)) })
}

func unsigned[T uint | uint8 | uint16 | uint32 | uint64 | uintptr](r *Reader) {
	readAs(r, wholeNumber(), func(n T) value.Value { return value.Uint(uint64(n)) })
}

var plainKinds = map[reflect.Kind]func(*Reader){
	reflect.Bool:    func(r *Reader) { readAs(r, lang.TypeOf(lang.Boolean), value.Bool) },
	reflect.String:  func(r *Reader) { readAs(r, lang.TypeOf(lang.Text), value.OwnedText) },
	reflect.Float32: func(r *Reader) { readAs(r, lang.TypeOf(lang.Number), value.Float32) },
	reflect.Float64: func(r *Reader) { readAs(r, lang.TypeOf(lang.Number), value.Float) },
	reflect.Int:     signed[int], reflect.Int8: signed[int8], reflect.Int16: signed[int16],
	reflect.Int32: signed[int32], reflect.Int64: signed[int64],
	reflect.Uint: unsigned[uint], reflect.Uint8: unsigned[uint8], reflect.Uint16: unsigned[uint16],
	reflect.Uint32: unsigned[uint32], reflect.Uint64: unsigned[uint64], reflect.Uintptr: unsigned[uintptr],
}

func (b *Builder) boxed(r *Reader, t reflect.Type) {
	ts := b.Types
	r.Type = nil
	if t.NumMethod() == 0 {
		r.Load = func(p mem.Pointer) value.Value { return ts.Of(*(*any)(p)) }
	} else {
		r.Load = func(p mem.Pointer) value.Value { return ts.Of(reflect.NewAt(t, p).Elem().Interface()) }
	}
}

func (b *Builder) pointer(r *Reader, t reflect.Type) {
	if isIndirect(t.Elem()) {
		ts := b.Types
		r.Type = nil
		r.Load = func(p mem.Pointer) value.Value { return ts.followChain(reflect.NewAt(t, p).Elem()) }
		return
	}
	target := b.Reader(t.Elem())
	r.Type = target.Type
	r.Load = func(p mem.Pointer) value.Value { return target.follow(*(*mem.Pointer)(p)) }
	r.Unbox = func(x any) value.Value { return target.follow(mem.Unbox(x)) }
}

// follow reads the target of a pointer, which may be nil.
func (r *Reader) follow(p mem.Pointer) value.Value {
	if p == nil {
		return value.Value{}
	}
	return r.Load(p)
}

func isIndirect(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface
}

func isInteger(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr }

// followChain reads through pointers to pointers and interfaces, which can form a loop.
func (ts *Types) followChain(v reflect.Value) value.Value {
	const maxChain = 100
	for range maxChain {
		if !v.IsValid() {
			return value.Value{}
		}
		if !isIndirect(v.Type()) || v.Kind() == reflect.Pointer && !isIndirect(v.Type().Elem()) {
			return ts.Of(v.Interface())
		}
		v = v.Elem()
	}
	return unreadable("involves a pointer that leads back to itself")
}
