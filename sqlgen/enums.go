package sqlgen

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A Go enum such as slog.Level is stored as its number, and only Go knows its names.

func (w *writer) unsupportedName() fragment {
	return w.unsupported("it goes by the name of a Go enum, and the engine has only its number", "compare it with a number, or leave this part to Go with Split")
}

// needsEnumName reports whether a test or a call would take one of its operands by its name.
func needsEnumName(n plan.Node) bool {
	operands := plan.Children(n)
	switch n := n.(type) {
	case *plan.Call:
		return n.Func.Form != call.Exists && slices.ContainsFunc(operands, isEnum)
	case *plan.Match:
		if n.Subject.Info().Type.Possible() != lang.List {
			return slices.ContainsFunc(operands, isEnum)
		}
	case *plan.In:
		operands = append(operands, plan.Children(n.List)...)
	case *plan.Compare, *plan.Search:
	default:
		return false
	}
	return slices.ContainsFunc(operands, func(n plan.Node) bool { return holds(n, isNamed, value.Value.IsEnum) }) &&
		slices.ContainsFunc(operands, func(n plan.Node) bool { return holds(n, isTextType, isTextValue) })
}

func isEnum(n plan.Node) bool {
	return n.Info().Type.Possible() != lang.List && holds(n, isNamed, value.Value.IsEnum)
}

func isNamed(t *lang.Type) bool      { return t.Named }
func isTextType(t *lang.Type) bool   { return t.Kinds.Has(lang.Text) && !t.Named }
func isTextValue(v value.Value) bool { return v.Kind() == lang.Text }

// holds tests a constant by its value and any other node by its type, and a list by its elements.
func holds(n plan.Node, ofType func(*lang.Type) bool, ofValue func(value.Value) bool) bool {
	switch n := n.(type) {
	case *plan.Const:
		return ofValue(n.Value) || n.Value.Kind() == lang.List && slices.ContainsFunc(slices.Collect(n.Value.Elements()), ofValue)
	case *plan.List:
		return false // Its items are tested one by one.
	}
	t := n.Info().Type
	if t.Possible() == lang.List {
		t = t.Element
	}
	return t != nil && ofType(t)
}
