package plan

import (
	"slices"

	"github.com/rowsift/rowsift/lang"
)

// LastStep splits a member, or an element at a constant index, into what it steps into and the step.
func LastStep(n Node) (parent Node, step lang.Step, ok bool) {
	switch n := n.(type) {
	case *Member:
		return n.X, lang.Step{Name: n.Name}, true
	case *Index:
		if key, ok := n.Key.(*Const); ok && key.Value.IsInt() {
			return n.X, lang.Step{Kind: lang.IndexStep, Index: key.Value.Int()}, true
		}
	}
	return nil, lang.Step{}, false
}

// IsPath reports whether n is a field or a loop's variable, followed only by constant steps.
func IsPath(n Node) bool {
	switch n.(type) {
	case *Field, *Var:
		return true
	}
	parent, _, ok := LastStep(n)
	return ok && IsPath(parent)
}

// PathOf returns the path from the row that n reads, or nil if n does more than that.
func PathOf(n Node) lang.Path { return PathFinder(nil).Of(n) }

// FieldUse is a path into the row, with the first node that reads it.
type FieldUse struct {
	Path lang.Path
	Node Node
}

// Fields lists the distinct paths that n reads, in source order. A loop's
// variable counts as its list's [*], and a path ends at a computed index.
// A lone * reads every field, and has the path [*].
func Fields(n Node) (fields []FieldUse) {
	finder, seen := PathFinder{}, map[string]bool{}
	for _, root := range Roots(n) {
		uses := finder.uses(root)
		slices.SortStableFunc(uses, func(a, b FieldUse) int {
			return a.Node.Info().Expr.Where().Start - b.Node.Info().Expr.Where().Start
		})
		for _, use := range uses {
			if key := use.Path.String(); !seen[key] {
				seen[key] = true
				fields = append(fields, use)
			}
		}
	}
	return fields
}

// PathFinder holds the path that each loop's variable stands for.
type PathFinder map[*Variable]lang.Path

func (f PathFinder) uses(root Node) (uses []FieldUse) {
	Walk(root, func(n Node) bool {
		if loop, ok := n.(*Loop); ok && f.Enter(loop) && loop.IsWildcard() {
			uses = append(uses, f.uses(loop.Body)...) // The body reads items[*].price, which says more than items.
			return false
		}
		path := f.Of(n)
		if _, isRow := n.(*Row); isRow {
			path = lang.Path{{Kind: lang.EachStep}}
		}
		if path != nil {
			uses = append(uses, FieldUse{path, n})
		}
		return path == nil
	})
	return uses
}

// Enter notes the path of a loop's variable, and reports whether it has one.
func (f PathFinder) Enter(loop *Loop) bool {
	list := loop.List
	inner, collected := list.(*Loop)
	for ok := collected; ok && f.Enter(inner); inner, ok = list.(*Loop) {
		list = inner.Body // The elements of items[*].price are the prices.
	}
	path := f.Of(list)
	if path != nil && !collected {
		path = append(path, lang.Step{Kind: lang.EachStep})
	}
	f[loop.Variable] = path
	return path != nil
}

// Of is [PathOf] for a node inside the loops that have been entered.
func (f PathFinder) Of(n Node) lang.Path {
	switch n := n.(type) {
	case *Field:
		return lang.Path{{Name: n.Name}}
	case *Var:
		return slices.Clip(f[n.Variable])
	}
	if parent, step, ok := LastStep(n); ok {
		if path := f.Of(parent); path != nil {
			return append(path, step)
		}
	}
	return nil
}
