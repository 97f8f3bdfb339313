package govalue

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// StructField is one field of a struct that is read as an object.
type StructField struct {
	Name   string
	Reader *Reader
	// Through are the offsets of the pointers to follow, and Offset counts from the last of them.
	// If one is nil, the field is missing.
	Through []uintptr
	Offset  uintptr
	// Compute, if set, gives the field from a pointer to the struct, and Reader only its type.
	Compute func(owner any) (value.Value, bool)
	// Alias marks a second name for a field, which the object does not list.
	Alias bool

	owner  reflect.Type
	goType reflect.Type
	goPath string // such as Base.ID
	index  []int
	// tagged says that its json tag gives it a name, and omittable that the tag has omitempty or omitzero.
	tagged, omittable bool
}

// IsInline reports whether the field always lies Offset bytes into its struct.
func (f *StructField) IsInline() bool { return len(f.Through) == 0 && f.Compute == nil }

// Load reads the field of the struct at p, and reports whether it is there.
func (f *StructField) Load(p mem.Pointer) (value.Value, bool) {
	if f.Compute != nil {
		return f.Compute(reflect.NewAt(f.owner, p).Interface())
	}
	for _, offset := range f.Through {
		p = mem.Load[mem.Pointer](p, offset)
		if p == nil {
			return value.Value{}, false
		}
	}
	return f.Reader.Load(mem.Add(p, f.Offset)), true
}

func (b *Builder) structure(r *Reader, t reflect.Type) {
	visible := visibleFields(t)
	for _, field := range visible.fields {
		field.Reader = b.Reader(field.goType)
	}
	r.ReadFields(visible.fields)
	r.Type.Absent = visible.absent
}

// ReadFields makes r read its struct as an object with these fields.
func (r *Reader) ReadFields(fields []*StructField) {
	*r.Type = lang.Type{Kinds: lang.Object, Closed: true, Go: r.goType}
	r.Fields = make(map[string]*StructField, len(fields))
	for _, field := range fields {
		field.owner, r.Fields[field.Name] = r.goType, field
		r.Type.Fields = append(r.Type.Fields, lang.Field{Name: field.Name, Type: field.Reader.Type})
	}
	r.readAsObject(structShape(fields, r.Fields))
}

// readAsObject makes r give the object of a shape that takes the value's address.
func (r *Reader) readAsObject(shape *value.Shape) {
	r.shape, r.Load = shape, func(p mem.Pointer) value.Value { return shape.Object(p, 0) }
}

func count(members iter.Seq2[string, value.Value]) (n int) {
	for range members {
		n++
	}
	return n
}

func structShape(fields []*StructField, byName map[string]*StructField) *value.Shape {
	members := func(object value.Value) iter.Seq2[string, value.Value] {
		return func(yield func(string, value.Value) bool) {
			p, _ := object.Content()
			for _, field := range fields {
				if field.Alias {
					continue
				}
				if v, ok := field.Load(p); ok && !yield(field.Name, v) {
					return
				}
			}
		}
	}
	return &value.Shape{
		Members: members,
		Struct:  &value.Struct{Names: fieldNames(fields)},
		Len:     func(object value.Value) int { return count(members(object)) },
		Field: func(object value.Value, name string) (value.Value, bool) {
			if field := byName[name]; field != nil {
				p, _ := object.Content()
				return field.Load(p)
			}
			return value.Value{}, false
		},
	}
}

// row reads a [nested.Row], which gives its fields only by name.
func (b *Builder) row(r *Reader, t reflect.Type) {
	ts, example := b.Types, reflect.New(t).Interface().(nested.Row)
	r.Ask = func(p mem.Pointer, name string) (x any, found bool, panicked any) {
		returned := false
		defer func() {
			if !returned {
				panicked = recover()
			}
		}()
		x, found = mem.Rebox(example, p).Field(name)
		if returned = true; !found {
			return nil, false, nil
		}
		return x, true, nil
	}
	shape := &value.Shape{
		Opaque: true,
		Field: func(object value.Value, name string) (value.Value, bool) {
			p, _ := object.Content()
			x, found, panicked := r.Ask(p, name)
			if panicked != nil {
				return value.ReadFailed(fmt.Errorf("panic: %v", panicked)), false
			}
			return ts.Of(x), found
		},
		Len:     func(value.Value) int { return 0 },
		Members: func(value.Value) iter.Seq2[string, value.Value] { return func(func(string, value.Value) bool) {} },
	}
	r.Type = lang.TypeOf(lang.Object)
	r.Load = func(p mem.Pointer) value.Value { return shape.Object(p, 0) }
}

// nullable reads a type for which isNullable holds. A value of several fields stays an object.
func (b *Builder) nullable(r *Reader, t reflect.Type) {
	t = unwrapped(t)
	held, valid := &Reader{Type: r.Type, goType: t}, t.Field(t.NumField()-1).Offset
	if t.NumField() == 2 {
		held = b.Reader(t.Field(0).Type)
	} else {
		b.structure(held, t)
	}
	r.Type = held.Type
	r.Load = func(p mem.Pointer) value.Value {
		if !mem.Load[bool](p, valid) {
			return value.Value{}
		}
		return held.Load(p)
	}
}

// goField returns the field of r's struct that has this name in Go.
func (b *Builder) goField(r *Reader, name string) (*Reader, uintptr) {
	field, _ := r.goType.FieldByName(name)
	return b.Reader(field.Type), field.Offset
}

// wrapper reads a struct as one of its fields. The struct is there, so a nil slice or map in it is merely empty.
func (b *Builder) wrapper(r *Reader, name string) {
	held, offset := b.goField(r, name)
	r.Type = held.Type
	r.Load = func(p mem.Pointer) value.Value { return NotNil(held.Load(mem.Add(p, offset))) }
}

// combined reads a struct as the value that two of its integers make.
func (b *Builder) combined(r *Reader, kind lang.Kind, first, second string, combine func(a, b int64) value.Value) {
	x, xAt := b.goField(r, first)
	y, yAt := b.goField(r, second)
	r.Type = lang.TypeOf(kind)
	r.Load = func(p mem.Pointer) value.Value {
		return combine(x.Load(mem.Add(p, xAt)).Int(), y.Load(mem.Add(p, yAt)).Int())
	}
}

// spelled reads a type that stands for a text. If it is a struct with fields, it also stays an object.
func (b *Builder) spelled(r *Reader, t reflect.Type) {
	spell := spellingOf(t)
	r.ReadBy(marshaledTextType(), func(pointer any) value.Value {
		if v := reflect.ValueOf(pointer).Elem(); v.Kind() == reflect.Slice && v.IsNil() {
			return nilText()
		}
		return value.OwnedText(spell(pointer))
	})
	if t.Kind() != reflect.Struct || len(structFieldsOf(t)) == 0 {
		return
	}
	text := r.Load
	b.structure(r, t)
	r.Type.Kinds, r.Type.Marshaled = lang.Object|lang.Text, true
	r.shape.Spelling = func(object value.Value) value.Value {
		p, _ := object.Content()
		return text(p)
	}
}
