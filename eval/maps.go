package eval

import (
	"math"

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
	switch {
	case fast.isEqual:
		return func(row rowRef, s *scratch) value.Answer {
			v := row.asMap()[key]
			if text, ok := v.(string); ok {
				return value.Answer{Truth: sameText(text, fast.equal) ^ fast.flip}
			}
			return fast.ofEntry(v, row, s)
		}
	case fast.isRange:
		return func(row rowRef, s *scratch) value.Answer {
			v := row.asMap()[key]
			if n, ok := v.(int); ok {
				return value.Answer{Truth: fast.numbers.hasInt(int64(n)) ^ fast.flip}
			}
			if f, ok := v.(float64); ok && !math.IsNaN(f) {
				return value.Answer{Truth: fast.numbers.hasFloat(f) ^ fast.flip}
			}
			return fast.ofEntry(v, row, s)
		}
	}
	return func(row rowRef, s *scratch) value.Answer { return fast.ofEntry(row.asMap()[key], row, s) }
}

func (fast *fastCompare) ofEntry(entry any, row rowRef, s *scratch) value.Answer {
	t := undecided
	switch v := entry.(type) {
	case string:
		t = fast.text(v)
	case int:
		t = fast.ofNumber(value.Int(int64(v)))
	case float64:
		t = fast.ofNumber(value.Float(v))
	case int64:
		t = fast.ofNumber(value.Int(v))
	case nil:
		return value.Answer{Truth: lang.Unknown}
	}
	return fast.answer(t, row, s)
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
			return func(row rowRef, s *scratch) value.Answer {
				if text, ok := fieldAt[map[string]string](row, 0)[key]; ok {
					return fast.answer(fast.ofText(text), row, s)
				}
				return value.Answer{Truth: lang.Unknown}
			}
		},
	}
}
