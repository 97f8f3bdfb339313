package check

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// SeenByProfile takes a plan with open parameters, and returns the parts that the checker would fold once
// those have values, such as $limit * 1024. It reports whether the checker would then see no more
// of each than its [value.Profile]. Of a pattern, a key or a version, it reads the characters.
func SeenByProfile(open plan.Node) (parts []plan.Node, ok bool) {
	ok = true
	var visit func(n, parent plan.Node)
	visit = func(n, parent plan.Node) {
		_, isList := n.(*plan.List)
		_, isIn := parent.(*plan.In)
		switch {
		case !plan.Contains(n, isParam):
		case isList && isIn: // Each item is compared by itself.
			for _, item := range plan.Children(n) {
				visit(item, parent)
			}
		case !plan.Contains(n, isNotFolded):
			parts, ok = append(parts, n), ok && looksAtProfile(parent, n)
		default:
			for _, child := range plan.Children(n) {
				visit(child, n)
			}
		}
	}
	visit(open, nil)
	return parts, ok
}

func isParam(n plan.Node) bool {
	_, ok := n.(*plan.Param)
	return ok
}

// isNotFolded reports whether the checker leaves n to be computed for each row, whatever its operands are.
func isNotFolded(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Param, *plan.Member, *plan.Index, *plan.List, *plan.Arithmetic:
		return false
	case *plan.Const:
		return n.Origin == value.FromRow
	case *plan.Call:
		return n.Func.Varies || n.Func.Form != call.Ordinary
	}
	return true
}

// looksAtProfile reports whether checking a node takes only the profile of one of its operands.
func looksAtProfile(n, operand plan.Node) bool {
	switch n := n.(type) {
	case *plan.Truth, *plan.Is, *plan.Loop, *plan.Arithmetic:
		return true
	case *plan.Compare, *plan.In, *plan.Search:
		return !slices.ContainsFunc(plan.Children(n), readsCharacters)
	case *plan.Match:
		mayNameKey := n.Op == lang.OpContains && n.Source.Restricted &&
			n.Subject.Info().Type.Possible().Has(lang.Object)
		return operand == n.Subject || n.Exact && !mayNameKey && !readsCharacters(n.Subject)
	case *plan.Call:
		param := n.Func.Param(slices.Index(n.Args, operand))
		return n.Func.External && param.Check == nil && param.Fits == nil
	}
	return false
}

// readsCharacters reports whether a text that is compared with n must be a version, or a name of an enum.
func readsCharacters(n plan.Node) bool {
	t := n.Info().Type
	if t.Possible() == lang.List {
		t = t.Element
	}
	return n.Info().Origin == value.ForcedVersion || t != nil && t.Named || govalue.EnumOf(t) != nil
}
