package rowsift

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// And returns the filter that matches what all the filters match.
//
// It takes them in order. The first that is not true gives the answer, and the
// later ones neither run nor show in an error or an explanation. So put a guard first.
//
// Each keeps its own parameters, functions, schema and limits, and none can
// change another's meaning, as it could if their texts were joined.
// A nil filter is invalid for every row, so that a forgotten guard lets nothing through.
func And(filters ...*Filter) *Filter { return join(lang.OpAnd, filters) }

// Or returns the filter that matches what any of the filters matches. As in [And],
// each keeps its own settings. One that is invalid does not hide another that is true.
func Or(filters ...*Filter) *Filter { return join(lang.OpOr, filters) }

// Not returns the filter that is true where f is false, and false where f is true.
// Where f is unknown or invalid it is too, so such a row matches neither.
func Not(f *Filter) *Filter { return newFilter(plan.Negate(planOf(f))) }

func join(op lang.Op, filters []*Filter) *Filter {
	parts := make([]plan.Node, len(filters))
	for i, f := range filters {
		parts[i] = planOf(f)
	}
	return newFilter(plan.Join(op, parts...))
}

// planOf is plan.Of for a filter that may be nil, or the zero Filter.
func planOf(f *Filter) plan.Node {
	if plan.Of(f) == nil {
		return failingPlan("nil_filter", plan.ErrNilFilter)
	}
	return plan.Of(f)
}

// failingPlan returns a condition that is invalid for every row. It is a call
// of a function that fails, which every back end knows what to do with.
func failingPlan(name string, err error) plan.Node {
	return plan.Of(MustCompile(name+"()", WithFunc(name, func() (bool, error) { return false, err })))
}

// isNil reports whether f is nil, or is the zero Filter. It makes no plan, as plan.Of may.
func (f *Filter) isNil() bool { return f == nil || plan.IsZero(f) }
