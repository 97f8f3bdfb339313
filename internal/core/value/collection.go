package value

import (
	"iter"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

// Shape says how to open one representation of a list or an object, so that raw
// JSON and Go values are walked where they lie instead of being converted.
// A list needs Len and Next; an object needs Len, Field and Members.
type Shape struct {
	Len func(v Value) int
	// Next returns the element at a cursor, which starts at 0, and the cursor
	// after it, or a negative cursor if there was no element.
	Next func(v Value, cursor int) (Value, int)
	// Indexed says that the cursor is the element's index. Other shapes are
	// scanned from their start at every use.
	Indexed bool

	Field   func(v Value, name string) (Value, bool)
	Members func(v Value) iter.Seq2[string, Value]
	// Empty, if set, is a quicker way to tell that Len is 0.
	Empty func(v Value) bool
	// NumberKeys says that a number finds a field, as in a Go map[int]string.
	// In any other object o[0] is null, and o['0'] finds the key "0".
	NumberKeys bool
	// Opaque says that fields can only be asked for by name; see [Value.Listed].
	Opaque bool
	// Struct is set for the objects of a Go struct type.
	Struct *Struct
	// Spelling, if set, gives the text that an object also stands for, as an error does for its message.
	Spelling func(v Value) Value

	enum Enum
}

// List returns a list of this shape. Only the shape knows what data and size mean.
func (s *Shape) List(data mem.Pointer, size int) Value {
	return Value{tag: uint64(lang.List), word: uint64(size), data: data, shape: s}
}

// Object returns an object of this shape.
func (s *Shape) Object(data mem.Pointer, size int) Value {
	return Value{tag: uint64(lang.Object), word: uint64(size), data: data, shape: s}
}

// AsNil marks the empty list or object v as having been a nil slice or map.
func (v Value) AsNil() Value {
	v.tag |= flagNil
	return v
}

// CountsAsNull reports whether v satisfies "is null". Besides null, a nil slice
// or map does, though in every other way it is an empty list or object.
func (v Value) CountsAsNull() bool { return v.IsNull() || v.tag&flagNil != 0 }

// Content returns what a collection was made from, for its shape to open.
func (v Value) Content() (data mem.Pointer, size int) { return v.data, int(v.word) }

var valuesShape = &Shape{
	Indexed: true,
	Len:     func(v Value) int { return int(v.word) },
	Next: func(v Value, i int) (Value, int) {
		if i >= int(v.word) {
			return Value{}, -1
		}
		return mem.SliceAt[Value](v.Content())[i], i + 1
	},
}

// List returns a list that shares the slice.
func List(elements []Value) Value {
	return valuesShape.List(mem.SliceData(elements), len(elements))
}

// Len returns the number of elements of a list or object.
func (v Value) Len() int { return v.shape.Len(v) }

// Field returns an object's field, and whether it has one of that name.
func (v Value) Field(name string) (Value, bool) { return v.shape.Field(v, name) }

// Members yields an object's keys and values.
func (v Value) Members() iter.Seq2[string, Value] { return v.shape.Members(v) }

// Next returns a list's element at a cursor, which starts at 0, and the next
// cursor. That is negative if there was no element.
func (v Value) Next(cursor int) (Value, int) { return v.shape.Next(v, cursor) }

// Elements yields a list's elements.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for element, cursor := v.shape.Next(v, 0); cursor >= 0 && yield(element); {
			element, cursor = v.shape.Next(v, cursor)
		}
	}
}

// Index returns a list's element, counted from the end if i is negative, and
// whether there is one.
func (v Value) Index(i int64) (Value, bool) {
	if i < 0 {
		i += int64(v.Len())
	}
	if i < 0 || v.shape.Indexed && i >= int64(v.Len()) {
		return Value{}, false
	}
	if v.shape.Indexed {
		element, _ := v.shape.Next(v, int(i))
		return element, true
	}
	for element := range v.Elements() {
		if i == 0 {
			return element, true
		}
		i--
	}
	return Value{}, false
}

// ScanSize returns the number of bytes that one use of v may have to read through.
func (v Value) ScanSize() int {
	if v.Kind() == lang.Text || v.tag&(flagBig|flagLong) != 0 || v.shape != nil && !v.shape.Indexed {
		return int(v.word)
	}
	return 0
}

// HasShape reports whether v is a collection of that shape.
func (v Value) HasShape(s *Shape) bool { return v.shape == s }

// Listed returns v, or invalid if v is an object that cannot list its fields.
func (v Value) Listed() Value {
	if v.shape != nil && v.shape.Opaque {
		return NewInvalid(lang.CodeWrongKind, v, "gives its fields only by name", "")
	}
	return v
}
