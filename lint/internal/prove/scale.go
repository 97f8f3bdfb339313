package prove

import (
	"time"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A scale is what a test measures its subject on. One value can lie on several: 20240131 is a number
// and a date, and a Go enum is a number and a name. So the tests of each scale are reasoned about
// apart, and x > 5 and x < 2024-01-01 is not called impossible. All that scales share is whether the value is null.
type scale struct {
	rule value.Rule
	// unit is that of the amounts, as in x > '5 kg'.
	unit string
}

// The scales that no comparison has.
var (
	nullScale = scale{rule: value.Never}
	// digitsScale is for x = '8', which a Go enum answers by its number and not by its name.
	digitsScale = scale{rule: value.AsTextOrNumber}
)

// scaleOf returns the scale of a test of the subject n. It fails if the test has several, or one that has no samples.
func (t *test) scaleOf(n plan.Node) (s scale, ok bool) {
	ordering := false
	switch node := t.node.(type) {
	case *plan.Truth:
		return scale{rule: value.AsBoolean}, true
	case *plan.Match:
		return scale{rule: value.AsText}, true
	case *plan.Is:
		if node.Op == lang.OpIsNull {
			return nullScale, true
		}
		return scale{rule: value.AsText}, true
	case *plan.Compare:
		ordering = node.Bounds[0].Op.IsOrdering()
	}
	for i, c := range t.constants {
		next, ok := scaleOfConstant(n, c, ordering)
		if !ok || i > 0 && next != s {
			return s, false
		}
		s = next
	}
	return s, true
}

func scaleOfConstant(subject plan.Node, c value.Value, ordering bool) (s scale, ok bool) {
	info := subject.Info()
	s.rule = ruleOf(info.Origin, c, ordering, info.Source.Zone)
	mayBeEnum := info.Type.Meant().Has(lang.Number) && info.Type.Meant().Has(lang.Text)
	switch s.rule {
	case value.AsText, value.AsTextOrTime:
		if _, reading := c.Read(lang.Number, nil); mayBeEnum && reading == value.Readable {
			return digitsScale, true
		}
		// By an enum's numbers, 'WARN' comes before 'ERROR'.
		return scale{rule: value.AsText}, !ordering || !mayBeEnum
	case value.AsAmount:
		amount, _ := value.ReadAmount(c.Text(), c.Notation())
		return scale{s.rule, amount.Unit}, canSample(amount.Number)
	case value.AsNumber, value.AsTime, value.AsDuration, value.AsBoolean:
		return s, true
	}
	return s, false // periods, versions, and the names of months and weekdays
}

func ruleOf(subject value.Origin, c value.Value, ordering bool, zone *time.Location) value.Rule {
	return value.RuleOf(value.Side{Kinds: lang.AnyKind, Origin: subject}, value.Side{Kinds: c.Kind(), Origin: value.Constant, Value: c}, ordering, zone)
}
