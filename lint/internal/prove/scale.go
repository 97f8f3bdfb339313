package prove

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A scale is what a test measures its subject on. One value can lie on several: 20240131 is a number
// and a date, and a Go enum is a number and a name. So the tests of each scale are reasoned about
// apart, and x > 5 and x < 2024-01-01 is not called impossible. All that scales share is whether the value is null.
type scale struct {
	// class is that of a [value.Scale]. All the tests that go by a text's characters share Characters.
	class value.Class
	// unit is that of the amounts, as in x > '5 kg'.
	unit string
}

// The scales that no comparison has.
var (
	nullScale = scale{class: value.NullClass}
	textScale = scale{class: value.Characters}
	// digitsScale is for x = '8', which a Go enum answers by its number and not by its name.
	digitsScale = scale{class: value.Numeral}
)

// scaleOf returns the scale of a test of the subject n. It fails if the test has none that has samples.
func (t *test) scaleOf(n plan.Node) (s scale, ok bool) {
	switch node := t.node.(type) {
	case *plan.Truth:
		return scale{class: value.BooleanClass}, true
	case *plan.Match:
		return textScale, true
	case *plan.Is:
		if node.Op == lang.OpIsNull {
			return nullScale, true
		}
		return textScale, true
	}
	kinds, data := n.Info().Type.Meant(), t.data
	mayBeEnum := kinds.Has(lang.Number) && kinds.Has(lang.Text)
	switch isEquality := len(data.Texts) > 0; {
	case data.Class == 0, isEquality && len(data.Texts) < len(t.constants):
		return s, false
	case isEquality && mayBeEnum && data.Class == value.NumberClass:
		return digitsScale, len(data.Cuts) == len(data.Texts)
	case isEquality:
		return textScale, true
	case data.Class.Has(value.WordBound | value.Characters): // By an enum's numbers, 'WARN' comes before 'ERROR'.
		return textScale, !mayBeEnum
	}
	canSampleCuts := !slices.ContainsFunc(data.Cuts, func(c value.Cut) bool { return !canSample(c.Value) })
	// Periods and versions have no samples.
	return scale{data.Class, data.Unit}, canSampleCuts && data.Kind() != lang.Text
}
