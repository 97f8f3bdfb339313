package call

import (
	"fmt"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// These functions have no name in the language. They give the lists that items[] and req.* range over.
var (
	// AsList makes an object the only element of a list.
	AsList = &Func{
		Name: "[]", Params: []Param{{Name: "list", Kinds: lang.List | lang.Object}}, Result: lang.List,
		Call: func(c *Context, args []value.Value) value.Value {
			if args[0].Kind() == lang.List {
				return args[0]
			}
			return c.List(args)
		},
	}
	// Scalars lists the values at every depth that are neither lists nor objects.
	Scalars = &Func{
		Name: "*", Params: []Param{{Name: "value", Kinds: lang.AnyKind}}, Result: lang.List,
		Call: func(c *Context, args []value.Value) value.Value {
			if args[0].Kind() == lang.List && isFlat(args[0]) { // as the cells of a CSV row are
				return args[0]
			}
			var found []value.Value
			if invalid := c.findScalars(args[0], 0, &found); !invalid.IsNull() {
				return invalid
			}
			return c.List(found)
		},
	}
)

func isFlat(list value.Value) bool {
	for element, cursor := list.Next(0); cursor >= 0; element, cursor = list.Next(cursor) {
		if element.Kind().Has(lang.List | lang.Object) {
			return false
		}
	}
	return true
}

// findScalars adds to found what v holds, or v itself. It returns null, or why it could not go on.
func (c *Context) findScalars(v value.Value, depth int, found *[]value.Value) (invalid value.Value) {
	switch {
	case !c.Spend(stepsPerElement):
		return c.OutOfWork()
	case !v.Kind().Has(lang.List | lang.Object):
		if *found = append(*found, v); !c.Holds(len(*found)) {
			return c.OutOfText()
		}
		return invalid
	case depth > c.Limits.JSONDepth: // A Go value may hold itself.
		why := fmt.Sprintf("holds lists and objects more than %d deep", c.Limits.JSONDepth)
		return overLimit(lang.CodeDepthLimit, why)
	case !c.Spend(ScanCost(v)):
		return c.OutOfWork()
	case v.Kind() == lang.Object:
		if v = c.Values(v); v.Kind() == lang.InvalidKind {
			return v
		}
	}
	for element, cursor := v.Next(0); cursor >= 0 && invalid.IsNull(); element, cursor = v.Next(cursor) {
		invalid = c.findScalars(element, depth+1, found)
	}
	return invalid
}

// TwoReadings returns a function of the answers that two readings of one condition give. It is
// true if they agree, and otherwise invalid: why says how they differ, and fixes write each outright.
func TwoReadings(why string, fixes []lang.Fix) *Func {
	answer := Param{Name: "answer", Kinds: lang.Boolean, TakesNull: true}
	return &Func{
		Name: "agree", Params: []Param{answer, answer}, Result: lang.Boolean, Readings: fixes,
		Call: func(_ *Context, args []value.Value) value.Value {
			if args[0].Bool() == args[1].Bool() {
				return value.Bool(true)
			}
			return (&value.Invalid{Code: lang.CodeTwoReadings, Why: why, Fixes: fixes}).AsValue()
		},
	}
}
