package eval

import (
	"math"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// mapBinding reads the entries of a map[string]any.
type mapBinding struct{}

func (mapBinding) rowType() *lang.Type { return nil }

func (mapBinding) whole(n *plan.Row) getter {
	types := n.Source.Types
	return func(row rowRef, _ *scratch) value.Value { return types.Of(row.asMap()) }
}

func (mapBinding) field(field *plan.Field) accessor {
	key, types := field.Name, field.Source.Types
	return accessor{
		get: func(row rowRef, _ *scratch) value.Value { return types.Of(row.asMap()[key]) },
		exists: func(row rowRef) (value.Value, bool) {
			_, found := row.asMap()[key]
			return value.Value{}, found
		},
		specialize: func(fast *fastCompare) test { return specializeMap(key, fast) },
	}
}

//go:noinline
func specializeMap(key string, fast *fastCompare) test {
	ofText := fast.textReader(aString)
	ofEntry := func(entry any, row rowRef, s *scratch) value.Answer {
		t := undecided
		switch v := entry.(type) {
		case string:
			t = ofText(v)
		case int:
			t = fast.of(value.Int(int64(v)))
		case float64:
			t = fast.of(value.Float(v))
		case int64:
			t = fast.of(value.Int(v))
		case bool:
			t = fast.of(value.Bool(v))
		case nil:
			t = fast.of(value.Value{})
		}
		return fast.answer(t, row, s)
	}
	flip := fast.flip
	if want, ok := fast.onlyText(aString); ok {
		return func(row rowRef, s *scratch) value.Answer {
			v := row.asMap()[key]
			if text, ok := v.(string); ok {
				return value.Answer{Truth: truth(value.SameText(text, want)) ^ flip}
			}
			return ofEntry(v, row, s)
		}
	}
	if numbers := fast.numbers(); numbers != nil {
		return func(row rowRef, s *scratch) value.Answer {
			v := row.asMap()[key]
			if n, ok := v.(int); ok {
				return value.Answer{Truth: numbers.HasInt(int64(n)) ^ flip}
			}
			if f, ok := v.(float64); ok && !math.IsNaN(f) {
				return value.Answer{Truth: numbers.HasFloat(f) ^ flip}
			}
			return ofEntry(v, row, s)
		}
	}
	return func(row rowRef, s *scratch) value.Answer { return ofEntry(row.asMap()[key], row, s) }
}

// textMapBinding takes the address of a map[string]string, as labels and headers usually are.
type textMapBinding struct{ row *lang.Type }

func (b textMapBinding) rowType() *lang.Type { return b.row }

func (textMapBinding) whole(n *plan.Row) getter {
	types := n.Source.Types
	return func(row rowRef, _ *scratch) value.Value { return types.Of(fieldAt[map[string]string](row, 0)) }
}

//go:noinline
func (textMapBinding) field(field *plan.Field) accessor {
	key := field.Name
	find := func(row rowRef) (value.Value, bool) {
		if text, ok := fieldAt[map[string]string](row, 0)[key]; ok {
			return value.OwnedText(text), true
		}
		return value.Value{}, false
	}
	return accessor{
		exists: find,
		get: func(row rowRef, _ *scratch) value.Value {
			v, _ := find(row)
			return v
		},
		specialize: func(fast *fastCompare) test {
			ofText := fast.textReader(aString)
			return func(row rowRef, s *scratch) value.Answer {
				if text, ok := fieldAt[map[string]string](row, 0)[key]; ok {
					return fast.answer(ofText(text), row, s)
				}
				return fast.answer(fast.of(value.Value{}), row, s)
			}
		},
	}
}

// askingBinding takes the address of a Row, and asks it for each field as a map would be asked for an entry.
type askingBinding struct {
	reader *govalue.Reader
	types  *govalue.Types
}

func (b askingBinding) rowType() *lang.Type { return b.reader.Type }

func (b askingBinding) whole(*plan.Row) getter {
	return func(row rowRef, _ *scratch) value.Value { return b.reader.Load(row.at) }
}

//go:noinline
func (b askingBinding) field(field *plan.Field) accessor {
	name, ask, types := field.Name, b.reader.Ask, b.types
	find := func(row rowRef) (value.Value, bool) { return b.reader.Load(row.at).Field(name) }
	specialize := func(fast *fastCompare) test {
		want, isEqual := fast.onlyText(aString)
		numbers := fast.numbers()
		return func(row rowRef, s *scratch) value.Answer {
			x, _, failure := ask(row.at, name)
			if text, ok := x.(string); ok && isEqual {
				return value.Answer{Truth: truth(value.SameText(text, want)) ^ fast.flip}
			}
			if n, ok := x.(int); ok && numbers != nil {
				return value.Answer{Truth: numbers.HasInt(int64(n)) ^ fast.flip}
			}
			if failure != nil {
				return fast.full(row, s)
			}
			return fast.answer(fast.of(types.Of(x)), row, s)
		}
	}
	return accessor{exists: find, specialize: specialize, get: func(row rowRef, _ *scratch) value.Value {
		v, _ := find(row)
		return v
	}}
}
