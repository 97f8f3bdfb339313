package eval

import (
	"math"
	"reflect"

	"github.com/rowsift/rowsift/eval/check"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// StructProgram tests structs of one type. It is safe for concurrent use.
type StructProgram struct{ test test }

// Structs compiles a source for a layout that has Fields. Its error is a [*lang.Error].
func Structs(source *Source, layout *nested.Layout) (StructProgram, error) {
	c, err := compile(source, structBinding{layout})
	return StructProgram{c.standalone()}, err
}

// Test returns the answer for the struct at an address.
func (p StructProgram) Test(row mem.Pointer) lang.Answer { return p.test(row, nil) }

// structBinding takes the struct's address for the row, and fields by their offsets.
type structBinding struct{ layout *nested.Layout }

func (b structBinding) rowType() *lang.Type { return b.layout.Type }

func (b structBinding) field(fact *check.Fact) place {
	field := b.layout.Fields[fact.Field]
	if len(field.Through) == 0 {
		return structPlace(field.Layout, field.Offset)
	}
	return place{
		get: func(row mem.Pointer, _ *scratch) lang.Value {
			v, _ := field.Load(row)
			return v
		},
		exists: field.Load,
	}
}

func structPlace(layout *nested.Layout, offset uintptr) place {
	load := layout.Load
	return place{
		get:    func(row mem.Pointer, _ *scratch) lang.Value { return load(mem.Add(row, offset)) },
		exists: always,
		inner: func(name string, _ value) (place, bool) {
			field := layout.Fields[name]
			if field == nil || len(field.Through) > 0 {
				return place{}, false
			}
			return structPlace(field.Layout, offset+field.Offset), true
		},
		fuse: func(quick *shortcut) test { return fuseStruct(layout.Plain, offset, quick) },
	}
}

func fuseStruct(kind reflect.Kind, offset uintptr, quick *shortcut) test {
	switch {
	case kind == reflect.String && quick.isEqual:
		return stringEquals(offset, quick.equal, quick.flip)
	case kind == reflect.String:
		return func(row mem.Pointer, s *scratch) lang.Answer {
			return quick.answer(quick.text(mem.Load[string](row, offset)), row, s)
		}
	case !quick.isRange:
		return nil
	case kind == reflect.Int:
		return intWithin[int](offset, quick.numbers, quick.flip)
	case kind == reflect.Int64:
		return intWithin[int64](offset, quick.numbers, quick.flip)
	case kind == reflect.Int32:
		return intWithin[int32](offset, quick.numbers, quick.flip)
	case kind == reflect.Float64:
		return floatWithin(offset, quick.numbers, quick.flip)
	}
	return nil
}

//go:noinline
func stringEquals(offset uintptr, want string, flip lang.Truth) test {
	return func(row mem.Pointer, _ *scratch) lang.Answer {
		return lang.Answer{Truth: sameText(mem.Load[string](row, offset), want) ^ flip}
	}
}

//go:noinline
func intWithin[T int | int32 | int64](offset uintptr, r numberRange, flip lang.Truth) test {
	low, high := r.lowInt, r.highInt
	return func(row mem.Pointer, _ *scratch) lang.Answer {
		n := int64(*(*T)(mem.Add(row, offset)))
		return lang.Answer{Truth: truth(n >= low)&truth(n <= high) ^ flip}
	}
}

//go:noinline
func floatWithin(offset uintptr, r numberRange, flip lang.Truth) test {
	return func(row mem.Pointer, _ *scratch) lang.Answer {
		f := mem.Load[float64](row, offset)
		if math.IsNaN(f) {
			return lang.Answer{Truth: lang.Unknown}
		}
		return lang.Answer{Truth: r.hasFloat(f) ^ flip}
	}
}
