package check

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A field in Env.Known becomes a constant only when the plan is built. It keeps
// the origin of a field, so it is compared just as it would be if the row held
// it, and its value can never be a mistake in the condition.

func known(m plan.Meta, v value.Value) *plan.Const {
	m.Type, m.Origin = lang.TypeOf(v.Kind()), value.FromRow
	return &plan.Const{Meta: m, Value: v}
}

// foldKnown takes a step into a known field, unless the step is invalid.
func foldKnown(step plan.Node) plan.Node {
	var x, key plan.Node
	switch step := step.(type) {
	case *plan.Member:
		x = step.X
		if _, ok := x.(*plan.Const); ok {
			key = &plan.Const{Value: value.OwnedText(step.Name)}
		}
	case *plan.Index:
		x, key = step.X, step.Key
	}
	parent, _ := x.(*plan.Const)
	name, _ := key.(*plan.Const)
	if parent == nil || name == nil || step.Info().Origin != value.FromRow {
		return step
	}
	v, _ := parent.Value.At(name.Value)
	if v.Kind() == lang.InvalidKind {
		return step
	}
	return known(*step.Info(), v)
}

// constancy ranks the sides of a comparison, of which the more constant goes on the right.
func constancy(n plan.Node) int {
	switch c, ok := n.(*plan.Const); {
	case !ok:
		return 0
	case c.Origin == value.FromRow:
		return 1
	}
	return 2
}
