package eval

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// param reads a parameter that the plan leaves open, to be given with each evaluation.
// That is how a filter takes new values without being compiled again.
func (c *compiler) param(n *plan.Param) getter {
	tree := c.Tree
	c.needsScratch = true
	return func(_ rowRef, s *scratch) value.Value {
		for i := range s.Params {
			if s.Params[i].Name == n.Name {
				return s.Params[i].Value
			}
		}
		invalid := &value.Invalid{Code: lang.CodeUnknownParam, Why: "has no value", Fatal: true}
		invalid.Expr, invalid.Tree = lang.Unparen(n.Expr), tree
		return invalid.AsValue()
	}
}

// Profiler compiles parts of a plan that are computed from open parameters and constants alone.
// Its result appends the profiles of their values, and reports whether those say all that the checker could see.
func Profiler(parts []plan.Node) func([]value.Profile, []call.Binding) ([]value.Profile, bool) {
	getters := make([]getter, len(parts))
	for i, n := range parts {
		getters[i] = compile(n, mapBinding{}).value
	}
	return func(profiles []value.Profile, params []call.Binding) (_ []value.Profile, ok bool) {
		s := borrow(defaultSettings)
		s.Params = params
		defer s.giveBack(value.Answer{})
		for i, get := range getters {
			v := get(rowRef{}, s)
			// A null that is computed may stand for a mistake, as it does in $list + null.
			if _, isParam := parts[i].(*plan.Param); v.IsNull() && !isParam {
				return profiles, false
			}
			if profiles, ok = v.AppendProfiles(profiles); !ok {
				return profiles, false
			}
		}
		return profiles, true
	}
}
