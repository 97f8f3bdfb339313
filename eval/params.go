package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A plan may leave parameters open, to be given with each evaluation. That is how
// a filter takes new values without being checked and compiled again. The checker
// has not seen those values, so a program takes only such as cannot be a mistake
// where they stand. For any other, the caller checks the condition in full.

func (c *compiler) param(n *plan.Param) getter {
	tree := c.Tree
	c.needsScratch = true
	return func(_ rowRef, s *scratch) value.Value {
		for i := range s.Params {
			if s.Params[i].Name == n.Name {
				return s.Params[i].Value
			}
		}
		return (&value.Invalid{Code: lang.CodeUnknownParam, Why: "has no value", Fatal: true, Expr: lang.Unparen(n.Expr), Tree: tree}).AsValue()
	}
}

// demand is what a part that is computed from open parameters and constants
// alone, such as $limit * 1024, must come to. The zero demand is never met.
type demand struct {
	get   getter
	kinds lang.Kind
	// takesNull is false where a null could stand for a mistake, as it does in $list + null.
	takesNull bool
}

// Accepts reports whether the open parameters may have these values for rows of the
// example's type. With a nil example, it is for rows that have no type: maps and JSON.
func (p *GoProgram) Accepts(example any, params []call.Binding) bool {
	demands := p.demands
	if example != nil {
		demands = p.testOf(example).demands
	}
	s := borrow(defaultSettings)
	s.Params = params
	defer s.giveBack(value.Answer{})
	for _, d := range demands {
		if d.kinds == lang.Null {
			return false
		}
		if v := d.get(rowRef{}, s); !v.Kind().Has(d.kinds) && !(v.IsNull() && d.takesNull) {
			return false
		}
	}
	return true
}

func demandsOf(condition plan.Node) (demands []demand) {
	var visit func(n, parent plan.Node)
	visit = func(n, parent plan.Node) {
		if !plan.Contains(n, isParam) {
			return
		}
		in, _ := parent.(*plan.In)
		switch _, isList := n.(*plan.List); {
		case isList && in != nil:
			for _, item := range plan.Children(n) {
				visit(item, in)
			}
		case !plan.Contains(n, isNotFolded):
			demands = append(demands, demand{compile(n, mapBinding{}).value, safeKinds(n, parent), isParam(n)})
		case mayNarrowToMistake(n, parent):
			demands = append(demands, demand{})
		default:
			for _, child := range plan.Children(n) {
				visit(child, n)
			}
		}
	}
	for _, root := range plan.Roots(condition) {
		if len(root.Info().Source.Declared) > 0 {
			visit(root, nil)
		}
	}
	return demands
}

func isParam(n plan.Node) bool {
	_, ok := n.(*plan.Param)
	return ok
}

// isNotFolded reports whether the checker leaves n to be computed for each row, whatever its operands are.
func isNotFolded(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Const, *plan.Param, *plan.Member, *plan.Index, *plan.List, *plan.Arithmetic:
		return false
	case *plan.Call:
		return n.Func.Varies || n.Func.Form != call.Ordinary
	}
	return true
}

const quantities = lang.Number | lang.Time | lang.Duration

// safeKinds returns kinds of which no value of n is a mistake in this place. It may leave some out.
func safeKinds(n, parent plan.Node) lang.Kind {
	switch parent := parent.(type) {
	case *plan.Truth:
		return lang.Boolean
	case *plan.Is:
		return lang.AnyKind
	case *plan.Compare:
		kinds := lang.Scalar
		for _, b := range parent.Bounds {
			other := parent.Subject
			if other == n {
				other = b.Operand
			}
			if other.Info().Origin == value.ForcedVersion { // Not every text or number is a version.
				return lang.Null
			}
			kinds &= comparableWith(other.Info().Type)
			if b.Op.IsOrdering() { // A text may be an ambiguous date, or a number that cannot be read.
				kinds &= quantities
			}
			if b.Op.IsOrdering() && plan.IsFixed(other) && !other.Info().Type.Possible().Only(quantities) {
				return lang.Null
			}
		}
		return kinds
	case *plan.In:
		if parent.Subject.Info().Origin == value.ForcedVersion {
			return lang.Null
		}
		if n != parent.Subject {
			return comparableWith(parent.Subject.Info().Type)
		}
		if parent.Rest == nil {
			return lang.Scalar
		}
	case *plan.Search:
		if n == parent.List {
			return lang.List
		}
		return comparableWith(parent.List.Info().Type.Elements())
	case *plan.Match:
		if subject := parent.Subject.Info().Type; n == parent.Pattern && subject.Possible() == lang.List {
			return comparableWith(subject.Elements())
		} else if n == parent.Pattern && literalTests[parent.Op] != nil {
			return lang.Text
		}
	case *plan.Loop:
		return safeToLoopOver(n)
	case *plan.Call:
		for i, arg := range parent.Args {
			if arg == n && parent.Func.External {
				return parent.Func.Param(i).Kinds
			}
		}
	case *plan.Arithmetic:
		return safeOperand(n, parent)
	}
	return lang.Null
}

// safeToLoopOver leaves out all([$a, $b], x -> …), where the checker gives the variable the kinds of the items.
func safeToLoopOver(n plan.Node) lang.Kind {
	if plan.Contains(n, func(n plan.Node) bool { _, isList := n.(*plan.List); return isList }) {
		return lang.Null
	}
	return lang.List
}

func comparableWith(t *lang.Type) lang.Kind {
	if t.Meant().Has(lang.Text) {
		return lang.Scalar
	}
	return t.Meant() & lang.Scalar
}

// mayNarrowToMistake reports whether n is arithmetic whose result, once [safeOperand] has settled
// its kind, could be a mistake in this place. So is qty * $price > 5m with a number for $price.
func mayNarrowToMistake(n, parent plan.Node) bool {
	arithmetic, ok := n.(*plan.Arithmetic)
	if !ok {
		return false
	}
	// A constant that it is tested against may be a text that is no number, or of any kind in a list.
	isOdd := func(n plan.Node) bool {
		v, _ := plan.ConstantOf(n)
		return v.Kind().Has(lang.Text | lang.Boolean)
	}
	if _, isIn := parent.(*plan.In); isIn || parent == nil || slices.ContainsFunc(plan.Children(parent), isOdd) {
		return true
	}
	if slices.ContainsFunc(arithmetic.Args, func(arg plan.Node) bool { return arg.Info().Type.Meant() == lang.Time }) {
		return !safeKinds(n, parent).Has(lang.Time)
	}
	return !safeKinds(n, parent).Has(lang.Number)
}

// safeOperand knows the two usual cases: now() - $age, and qty * $price.
func safeOperand(n plan.Node, parent *plan.Arithmetic) lang.Kind {
	other := parent.Args[0]
	if other == n {
		other = parent.Args[len(parent.Args)-1]
	}
	switch kinds := other.Info().Type.Meant(); {
	case kinds == lang.Time && (parent.Op == lang.OpAdd || parent.Op == lang.OpSubtract && n == parent.Args[1]):
		return lang.Duration
	case kinds.Has(lang.Number):
		return lang.Number
	}
	return lang.Null
}
