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
		place:  place{reader.Plain, offset},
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
	want, isEqual := fast.onlyText(aString)
	switch numbers := fast.numbers(); {
	case kind == reflect.String && isEqual:
		return stringEquals(offset, want, fast.flip)
	case kind == reflect.String:
		return stringPasses(offset, fast)
	case numbers == nil:
	case kind == reflect.Int:
		return intWithin[int](offset, *numbers, fast.flip)
	case kind == reflect.Int64:
		return intWithin[int64](offset, *numbers, fast.flip)
	case kind == reflect.Int32:
		return intWithin[int32](offset, *numbers, fast.flip)
	case kind == reflect.Float64:
		return floatWithin(offset, *numbers, fast.flip)
	}
	return nil
}

//go:noinline
func stringEquals(offset uintptr, want string, flip lang.Truth) test {
	return func(row rowRef, _ *scratch) value.Answer {
		return value.Answer{Truth: truth(value.SameText(fieldAt[string](row, offset), want)) ^ flip}
	}
}

//go:noinline
func stringPasses(offset uintptr, fast *fastCompare) test {
	ofText := fast.textReader(aString)
	return func(row rowRef, s *scratch) value.Answer {
		return fast.answer(ofText(fieldAt[string](row, offset)), row, s)
	}
}

//go:noinline
func intWithin[T int | int32 | int64](offset uintptr, r value.NumberRange, flip lang.Truth) test {
	return func(row rowRef, _ *scratch) value.Answer {
		return value.Answer{Truth: r.HasInt(int64(fieldAt[T](row, offset))) ^ flip}
	}
}

//go:noinline
func floatWithin(offset uintptr, r value.NumberRange, flip lang.Truth) test {
	return func(row rowRef, _ *scratch) value.Answer {
		f := fieldAt[float64](row, offset)
		if math.IsNaN(f) {
			return value.Answer{Truth: lang.Unknown}
		}
		return value.Answer{Truth: r.HasFloat(f) ^ flip}
	}
}
