package funcs

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

var (
	aList    = []Param{{Name: "list", Kinds: lang.List, Gathers: true}}
	listTest = []Param{{Name: "list", Kinds: lang.List | lang.Object, Gathers: true}, {Name: "x -> condition", Kinds: lang.Boolean}}
)

var listFuncs = group("List",
	&Func{
		Name: "any", Params: listTest, Result: lang.Boolean, Form: Any,
		Doc:      "Whether the condition is true for some element. False for a null list.",
		Examples: []Example{{"any([1, 5], x -> x > 4)", "true"}},
	},
	&Func{
		Name: "all", Params: listTest, Result: lang.Boolean, Form: All,
		Doc:      "Whether the condition is true for every element. True for an empty list, false for a null one.",
		Examples: []Example{{"all([1, null], x -> x > 0)", "false"}},
	},
	&Func{
		Name: "none", Params: listTest, Result: lang.Boolean, Form: None,
		Doc:      "Whether the condition is true for no element. True for a null list.",
		Examples: []Example{{"none([1, null], x -> x > 4)", "true"}},
	},
	&Func{
		Name: "count", Params: listTest, Result: lang.Number, Form: Count,
		Doc:      "The number of elements for which the condition is true. 0 for a null list.",
		Examples: []Example{{"count([1, 5, 9], x -> x > 4)", "2"}},
	},
	&Func{
		Name: "sum", Params: aList, Result: lang.Number | lang.Duration,
		Doc:      "The sum of the numbers or durations that are not null, or null if there are none.",
		Examples: []Example{{"sum([20, null, '5'])", "25"}},
		Call:     sum,
	},
	&Func{
		Name: "min", Params: aList, Result: lang.Scalar &^ lang.Boolean,
		Doc:      "The least element that is not null. If one element reads as a number, time or duration, all are read as that.",
		Examples: []Example{{"min(['10', '9'])", "9"}},
		Call:     extreme(lang.OpLess),
	},
	&Func{
		Name: "max", Params: aList, Result: lang.Scalar &^ lang.Boolean,
		Doc:      "The greatest element that is not null, read as for min.",
		Examples: []Example{{"max(['pear', null, 'apple'])", "'pear'"}},
		Call:     extreme(lang.OpGreater),
	},
	&Func{
		Name: "keys", Params: []Param{{Name: "object", Kinds: lang.Object}}, Result: lang.List,
		Doc:      "The list of an object's keys, in code point order.",
		Examples: []Example{{`keys(json('{"b": 1, "a": 2}'))`, "['a', 'b']"}},
		Call: func(c *Context, args []lang.Value) lang.Value {
			return c.members(args[0], func(m member) lang.Value { return lang.TextValue(m.key) })
		},
	},
)

// stepsPerElement is the work of reading one element and doing a little with it.
const stepsPerElement = 3

// Visit pays for one element of a list, and reports whether the budget had it.
func (c *Context) Visit(element lang.Value) bool { return c.Spend(stepsPerElement + Bulk(element)) }

// Bulk returns the steps of work that reading through v may take.
func Bulk(v lang.Value) int64 { return int64(v.Bulk() >> 3) }

// Compose pays for bringing v to NFC, and reports whether the budget had it.
func (c *Context) Compose(v lang.Value) bool {
	const stepsPerByte = 6
	return v.Kind() != lang.Text || lang.HasNoMarks(v.Text()) || c.Spend(stepsPerByte*int64(v.Bulk()))
}

func sum(c *Context, args []lang.Value) (total lang.Value) {
	for element := range args[0].Elements() {
		if !c.Visit(element) {
			return c.OutOfWork()
		}
		switch v := element.AsQuantity(c.Zone); {
		case v.Kind() == lang.Time:
			return lang.WrongKind(v, lang.Number|lang.Duration).InElement()
		case total.IsNull() || v.Kind() == lang.Failure:
			total = v
		case !v.IsNull():
			total = lang.Arithmetic(lang.OpAdd, total, v, nil)
		}
		if total.Kind() == lang.Failure {
			break
		}
	}
	return total.InElement()
}

func extreme(beats lang.Op) func(*Context, []lang.Value) lang.Value {
	return func(c *Context, args []lang.Value) (best lang.Value) {
		kind, failure := c.commonKind(args[0])
		if kind == lang.Failure {
			return failure.InElement()
		}
		asRead := lang.Comparison{Left: lang.Spelled, Right: lang.Spelled}
		for v := range args[0].Elements() {
			if !c.Visit(v) {
				return c.OutOfWork()
			}
			if kind != lang.Text {
				v = v.As(kind, c.Zone)
			}
			if v.Kind() == lang.Failure {
				return v.InElement()
			}
			if !v.IsNull() && (best.IsNull() || asRead.Answer(beats, v, best).Truth == lang.True) {
				best = v
			}
		}
		return best
	}
}

// commonKind returns the kind that a list is ordered as: that of its first
// number, time or duration, else text.
func (c *Context) commonKind(list lang.Value) (lang.Kind, lang.Value) {
	for v := range list.Elements() {
		if !c.Visit(v) {
			return lang.Failure, c.OutOfWork()
		}
		if v.Kind() == lang.Text {
			v = v.QuantityOrText(c.Zone)
		}
		if v.Kind().Has(lang.Boolean | lang.List | lang.Object) {
			v = lang.Fail(lang.CodeIncomparable, v, "has no order", "")
		}
		if !v.IsNull() && v.Kind() != lang.Text {
			return v.Kind(), v
		}
	}
	return lang.Text, lang.Value{}
}

type member struct {
	key   string
	value lang.Value
}

// Values returns the list of an object's values, in the order of their keys.
func (c *Context) Values(object lang.Value) lang.Value {
	return c.members(object, func(m member) lang.Value { return m.value })
}

// members sorts by key, so that a map, a struct and raw JSON give one answer.
func (c *Context) members(object lang.Value, pick func(member) lang.Value) lang.Value {
	const stepsPerMember = 30 // to gather and sort it
	if object = object.Listed(); object.Kind() == lang.Failure {
		return object
	}
	var members []member
	for key, value := range object.Members() {
		if members = append(members, member{key, value}); !c.Spend(stepsPerMember) {
			return c.OutOfWork()
		}
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	picked := make([]lang.Value, len(members))
	for i, m := range members {
		picked[i] = pick(m)
	}
	return c.List(picked)
}
