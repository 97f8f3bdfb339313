package eval

import (
	"math"
	"reflect"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// structBinding takes the struct's address for the row, and fields by their offsets.
type structBinding struct{ reader *govalue.Reader }

func (b structBinding) rowType() *lang.Type { return b.reader.Type }

func (b structBinding) whole(*plan.Row) getter { return structAccessor(b.reader, 0).get }

func (b structBinding) field(n *plan.Field) accessor {
	field := b.reader.Fields[n.Name]
	if field.IsInline() {
		return structAccessor(field.Reader, field.Offset)
	}
	return accessor{
		get: func(row rowRef, _ *scratch) value.Value {
			v, _ := field.Load(row.at)
			return v
		},
		exists: func(row rowRef) (value.Value, bool) { return field.Load(row.at) },
	}
}

func structAccessor(reader *govalue.Reader, offset uintptr) accessor {
	load := reader.Load
	return accessor{
		get:    func(row rowRef, _ *scratch) value.Value { return load(mem.Add(row.at, offset)) },
		exists: alwaysExists,
		member: func(name string, _ getter) (accessor, bool) {
			field := reader.Fields[name]
			if field == nil || !field.IsInline() {
				return accessor{}, false
			}
			return structAccessor(field.Reader, offset+field.Offset), true
		},
		specialize: func(fast *fastCompare) test { return specializeStruct(reader.Plain, offset, fast) },
	}
}

func specializeStruct(kind reflect.Kind, offset uintptr, fast *fastCompare) test {
	switch {
	case kind == reflect.String && fast.isEqual:
		return stringEquals(offset, fast.equal, fast.flip)
	case kind == reflect.String:
		return func(row rowRef, s *scratch) value.Answer {
			return fast.answer(fast.text(fieldAt[string](row, offset)), row, s)
		}
	case !fast.isRange:
		return nil
	case kind == reflect.Int:
		return intWithin[int](offset, fast.numbers, fast.flip)
	case kind == reflect.Int64:
		return intWithin[int64](offset, fast.numbers, fast.flip)
	case kind == reflect.Int32:
		return intWithin[int32](offset, fast.numbers, fast.flip)
	case kind == reflect.Float64:
		return floatWithin(offset, fast.numbers, fast.flip)
	}
	return nil
}

//go:noinline
func stringEquals(offset uintptr, want string, flip lang.Truth) test {
	return func(row rowRef, _ *scratch) value.Answer {
		return value.Answer{Truth: sameText(fieldAt[string](row, offset), want) ^ flip}
	}
}

//go:noinline
func intWithin[T int | int32 | int64](offset uintptr, r numberRange, flip lang.Truth) test {
	low, high := r.lowInt, r.highInt
	return func(row rowRef, _ *scratch) value.Answer {
		n := int64(fieldAt[T](row, offset))
		return value.Answer{Truth: truth(n >= low)&truth(n <= high) ^ flip}
	}
}

//go:noinline
func floatWithin(offset uintptr, r numberRange, flip lang.Truth) test {
	return func(row rowRef, _ *scratch) value.Answer {
		f := fieldAt[float64](row, offset)
		if math.IsNaN(f) {
			return value.Answer{Truth: lang.Unknown}
		}
		return value.Answer{Truth: r.hasFloat(f) ^ flip}
	}
}
