package eval

import (
	"math"

	"github.com/rowsift/rowsift/eval/check"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// MapProgram tests rows of type map[string]any. It is safe for concurrent use.
type MapProgram struct{ test test }

// Maps compiles a source for rows of type map[string]any.
func Maps(source *Source) MapProgram {
	c, _ := compile(source, mapBinding{}) // a map knows no fields to find mistakes with
	return MapProgram{c.standalone()}
}

// Test returns the answer for a row.
func (p MapProgram) Test(row map[string]any) lang.Answer { return p.test(mem.MapData(row), nil) }

// mapBinding takes the map itself for the row.
type mapBinding struct{}

func (mapBinding) rowType() *lang.Type { return nil }

func (mapBinding) field(fact *check.Fact) place {
	key := fact.Field
	return place{
		get: func(row mem.Pointer, _ *scratch) lang.Value { return nested.FromGo(mem.MapAt[any](row)[key]) },
		exists: func(row mem.Pointer) (lang.Value, bool) {
			_, found := mem.MapAt[any](row)[key]
			return lang.Value{}, found
		},
		fuse: func(quick *shortcut) test { return fuseMap(key, quick) },
	}
}

//go:noinline
func fuseMap(key string, quick *shortcut) test {
	switch {
	case quick.isEqual:
		return func(row mem.Pointer, s *scratch) lang.Answer {
			v := mem.MapAt[any](row)[key]
			if text, ok := v.(string); ok {
				return lang.Answer{Truth: sameText(text, quick.equal) ^ quick.flip}
			}
			return quick.ofEntry(v, row, s)
		}
	case quick.isRange:
		return func(row mem.Pointer, s *scratch) lang.Answer {
			v := mem.MapAt[any](row)[key]
			if n, ok := v.(int); ok {
				return lang.Answer{Truth: quick.numbers.hasInt(int64(n)) ^ quick.flip}
			}
			if f, ok := v.(float64); ok && !math.IsNaN(f) {
				return lang.Answer{Truth: quick.numbers.hasFloat(f) ^ quick.flip}
			}
			return quick.ofEntry(v, row, s)
		}
	}
	return func(row mem.Pointer, s *scratch) lang.Answer { return quick.ofEntry(mem.MapAt[any](row)[key], row, s) }
}

func (quick *shortcut) ofEntry(entry any, row mem.Pointer, s *scratch) lang.Answer {
	t := undecided
	switch v := entry.(type) {
	case string:
		t = quick.text(v)
	case int:
		t = quick.ofNumber(lang.IntValue(int64(v)))
	case float64:
		t = quick.ofNumber(lang.FloatValue(v))
	case int64:
		t = quick.ofNumber(lang.IntValue(v))
	case nil:
		return lang.Answer{Truth: lang.Unknown}
	}
	return quick.answer(t, row, s)
}
