package rowsift

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Given returns what is left of the filter once some of the row's fields are known.
// With the user known, user.role = 'admin' or owner = user.id becomes owner = 7.
//
// The result gives the answer that f gives for a row with those fields put in, and
// never reads them from the row. It prints, matches and goes to SQL like any filter.
// The values are copied. The clock and the caller's functions are not called yet.
func (f *Filter) Given(known map[string]any) (*Filter, error) {
	root, err := plan.MapRoots(plan.Of(f), func(root plan.Node) (plan.Node, error) {
		env := root.Info().Source.Env
		env.Whole = cmp.Or(env.Whole, plan.Tree(root))
		used, values := usedPaths{}, map[string]value.Value{}
		used.addAll(env.Whole.Root)
		for name, x := range known {
			v := env.Types.Of(x)
			if object, _, isPath := strings.Cut(name, "."); isPath && used.has(object) && !used.has(name) {
				return nil, errors.New("the known field " + lang.QuoteName(name) + " is a path, and would be read from the row; give " + lang.QuoteName(object) + " as a map or a struct")
			}
			if !used.has(name) && !v.IsNull() && !v.Kind().Has(lang.Scalar) {
				continue
			}
			values[name] = used[name].copyOf(v)
			if invalid := values[name].Invalid(); invalid != nil {
				return nil, errors.New(invalid.Sentence("the known field "+lang.QuoteName(name), true))
			}
		}
		maps.Copy(values, env.Known)
		env.Known = values
		return recheck(env.Whole, env)
	})
	if err != nil {
		return nil, err
	}
	return newFilter(root), nil
}

// usedPaths is a tree of the field names that a condition steps through. A nil one stands for the whole value.
type usedPaths map[string]usedPaths

func (used usedPaths) has(name string) bool {
	_, found := used[name]
	return found
}

func (used usedPaths) addAll(e lang.Expr) {
	var names []string
	start := e
	for member, ok := e.(*lang.Member); ok; member, ok = start.(*lang.Member) {
		names, start = append(names, member.Name), member.X
	}
	root, ok := start.(*lang.Name)
	if !ok {
		for _, child := range lang.Children(start) {
			used.addAll(child)
		}
		return
	}
	names = append(names, root.Name)
	for i := len(names) - 1; i > 0 && used != nil; i-- {
		if !used.has(names[i]) {
			used[names[i]] = usedPaths{}
		}
		used = used[names[i]]
	}
	if used != nil {
		used[names[0]] = nil
	}
}

// copyOf copies only the used parts of v, so that the rest may be large, cyclic or no data at all.
func (used usedPaths) copyOf(v value.Value) value.Value {
	if used == nil || v.Kind() != lang.Object {
		return govalue.Clone(v)
	}
	members := map[string]value.Value{}
	for name, inner := range used {
		member, found := v.Field(name)
		member = inner.copyOf(member)
		if member.Kind() == lang.InvalidKind {
			return member
		}
		if found {
			members[name] = member
		}
	}
	return govalue.Object(members)
}

// residual returns the condition n without the parts whose answer is the same for every row.
// An invalid part stays, so that it is reported for a row that depends on it.
func residual(n plan.Node) lang.Expr {
	if plan.IsFixed(n) {
		if v := eval.Constant(n); v.Kind() != lang.InvalidKind {
			return &lang.Literal{Value: v.Literal()}
		}
	}
	switch n := n.(type) {
	case *plan.Logic:
		return residualLogic(n)
	case *plan.Not:
		if n.Inline { // The negation is written inside the expression of X.
			if loop, ok := n.X.(*plan.Loop); ok {
				return residualLoop(loop)
			}
			break
		}
		x := residual(n.X)
		if truth, settled := truthOf(x); settled {
			return &lang.Literal{Value: lang.ValueOf(!truth)}
		}
		return &lang.Operation{Op: lang.OpNot, Args: []lang.Expr{x}}
	case *plan.Loop:
		return residualLoop(n)
	}
	return n.Info().Expr
}

func residualLogic(n *plan.Logic) lang.Expr {
	decisive := n.Op == lang.OpOr
	var rest []lang.Expr
	for _, part := range n.Parts {
		if plan.Guard(part) != nil {
			continue
		}
		e := residual(part)
		switch truth, settled := truthOf(e); {
		case !settled:
			rest = append(rest, e)
		case truth == decisive:
			return e
		}
	}
	switch len(rest) {
	case 0:
		return &lang.Literal{Value: lang.ValueOf(!decisive)}
	case 1:
		return lang.Unparen(rest[0])
	}
	return &lang.Operation{Op: n.Op, Args: rest}
}

func residualLoop(n *plan.Loop) lang.Expr {
	if n.IsWildcard() {
		return n.Expr
	}
	call := *lang.Unparen(n.Expr).(*lang.Call)
	call.Args = []lang.Expr{call.Args[0], &lang.Lambda{Var: n.Variable.Name, Body: residual(n.Body)}}
	return &call
}

func truthOf(e lang.Expr) (truth, settled bool) {
	if literal, ok := e.(*lang.Literal); ok {
		truth, settled = literal.Value.Any().(bool)
	}
	return truth, settled
}
