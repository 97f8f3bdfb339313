package funcs

import (
	"cmp"
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var (
	aList    = []call.Param{{Name: "list", Kinds: lang.List, Gathers: true}}
	listTest = []call.Param{
		{Name: "list", Kinds: lang.List | lang.Object, Gathers: true}, {Name: "x -> condition", Kinds: lang.Boolean},
	}
)

var listFuncs = group("List",
	&call.Func{
		Name: "any", Params: listTest, Result: lang.Boolean, Form: call.Any,
		Doc:      "Whether the condition is true for some element. False for a null list.",
		Examples: []call.Example{{Source: "any([1, 5], x -> x > 4)", Result: "true"}},
	},
	&call.Func{
		Name: "all", Params: listTest, Result: lang.Boolean, Form: call.All,
		Doc:      "Whether the condition is true for every element. True for an empty list, false for a null one.",
		Examples: []call.Example{{Source: "all([1, null], x -> x > 0)", Result: "false"}},
	},
	&call.Func{
		Name: "none", Params: listTest, Result: lang.Boolean, Form: call.None,
		Doc:      "Whether the condition is true for no element. True for a null list.",
		Examples: []call.Example{{Source: "none([1, null], x -> x > 4)", Result: "true"}},
	},
	&call.Func{
		Name: "count", Params: listTest, Result: lang.Number, Form: call.Count, NonNegative: true,
		Doc:      "The number of elements for which the condition is true. 0 for a null list.",
		Examples: []call.Example{{Source: "count([1, 5, 9], x -> x > 4)", Result: "2"}},
	},
	&call.Func{
		Name: "sum", Params: aList, KeepsUnit: true, Result: lang.Number | lang.Duration,
		Doc:      "The sum of the numbers or durations that are not null, or null if there are none.",
		Examples: []call.Example{{Source: "sum([20, null, '5'])", Result: "25"}},
		Call:     sum,
	},
	&call.Func{
		Name: "min", Params: aList, Picks: true, Result: lang.Scalar &^ lang.Boolean,
		Doc: "The least element that is not null. " +
			"If one element reads as a number, amount, time or duration, all are read as that.",
		Examples: []call.Example{{Source: "min(['10', '9'])", Result: "9"}},
		Call:     extreme(lang.OpLess),
	},
	&call.Func{
		Name: "max", Params: aList, Picks: true, Result: lang.Scalar &^ lang.Boolean,
		Doc: "The greatest element that is not null, read as for min.",
		Examples: []call.Example{
			{Source: "max(['pear', null, 'apple'])", Result: "'pear'"},
			{Source: "max([3, 12])", Result: "12"},
		},
		Call: extreme(lang.OpGreater),
	},
	&call.Func{
		Name: "keys", Params: []call.Param{{Name: "object", Kinds: lang.Object, Shallow: true}},
		Result: lang.List, Element: lang.Text,
		Doc:      "The list of an object's keys, in code point order.",
		Examples: []call.Example{{Source: `keys(json('{"b": 1, "a": 2}'))`, Result: "['a', 'b']"}},
		Call: func(c *call.Context, args []value.Value) value.Value {
			return c.Keys(args[0])
		},
	},
)

// extremeArgument returns greatest or least, which are max and min of their arguments.
func extremeArgument(beats lang.Op) body {
	ofList := extreme(beats)
	return func(c *call.Context, args []value.Value) value.Value {
		best := ofList(c, []value.Value{value.List(args)})
		if invalid := best.Invalid(); invalid != nil && invalid.Element {
			isCulprit := func(arg value.Value) bool { return arg.String() == invalid.Value.String() }
			invalid.Operand, invalid.Element = max(0, slices.IndexFunc(args, isCulprit)), false
		}
		return best
	}
}

func sum(c *call.Context, args []value.Value) (total value.Value) {
	currency := ""
	for element := range args[0].Elements() {
		if !c.Visit(element) {
			return c.OutOfWork()
		}
		own := element.Currency()
		currency = cmp.Or(currency, own)
		switch v := element.AsQuantity(c.Zone); {
		case v.Kind() == lang.Time:
			return value.WrongKind(v, lang.Number|lang.Duration).InElement()
		case own != "" && own != currency:
			return value.DifferentUnits(element, currency).InElement()
		case total.IsNull() || v.Kind() == lang.InvalidKind:
			total = v
		case !v.IsNull() && v.Kind() != total.Kind():
			return value.WrongKind(v, total.Kind()).InElement()
		case !v.IsNull():
			total = value.Arithmetic(lang.OpAdd, total, v, nil)
		}
		if total.Kind() == lang.InvalidKind {
			break
		}
	}
	return total.InElement()
}

// extreme returns min or max.
func extreme(beats lang.Op) body {
	return func(c *call.Context, args []value.Value) (best value.Value) {
		model := modelOf(c, args[0])
		rules := value.Comparison{Zone: c.Zone}
		switch {
		case model.Kind() == lang.InvalidKind:
			return model.InElement()
		case model.IsNull():
			rules.Left = value.ForcedText
		}
		for v := range args[0].Elements() {
			if !c.Visit(v) || !c.Spend(call.ScanCost(model)+call.ScanCost(best)) {
				return c.OutOfWork()
			}
			if !model.IsNull() {
				v = rules.Like(v, model)
			}
			if v.Kind() == lang.InvalidKind {
				return v.InElement()
			}
			order, answer := rules.Order(v, best)
			switch {
			case answer.Truth == lang.Invalid:
				return answer.Value().InElement()
			case v.IsNull():
			case best.IsNull(), answer.Truth == lang.True && beats.Holds(order):
				best = v
			}
		}
		return best
	}
}

// modelOf returns the element that says how all of a list's are read: the first that is a version, an
// amount or a period, or else the first that is no mere word. It is null if they are all words, or null.
func modelOf(c *call.Context, list value.Value) (model value.Value) {
	for v := range list.Elements() {
		if !c.Visit(v) {
			return c.OutOfWork()
		}
		class := value.Numeral
		if v.Kind() == lang.Text {
			class = v.Classify(c.Zone).Class
		}
		switch {
		case v.IsVersion() || class.Has(value.WithUnit|value.Period) || v.Kind() == lang.InvalidKind:
			return v
		case v.Kind().Has(lang.Boolean | lang.List | lang.Object):
			return value.NewInvalid(lang.CodeIncomparable, v, "has no order", "")
		case model.IsNull() && !class.Has(value.Word|value.NullWord):
			model = v
		}
	}
	return model
}
