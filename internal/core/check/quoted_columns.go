package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// This file lets the command read "Ship Mode" = 'air' as SQL does, where that is the only reading.

// withQuotedColumns returns the tree with a name for each double-quoted text that would be pointless as a text, and
// is exactly a column. Until the header is known, any such text may be one. If some other text in double quotes
// could be a column too, nothing is changed, and the checker reports them all.
func withQuotedColumns(tree *lang.Tree, env plan.Env) *lang.Tree {
	if !env.HeaderMayFollow {
		return tree
	}
	isPointless, names := pointlessTexts(tree.Root), map[lang.Expr]lang.Expr{}
	for _, text := range doubleQuotedIn(tree.Root) {
		name := text.Value.Text()
		found := env.Row.Find(name)
		isExact := len(found) == 1 && env.Row.Fields[found[0]].Name == name
		switch {
		case isPointless[text] && (isExact || env.Row == nil):
			names[text] = &lang.Name{Span: text.Span, Name: name}
		case len(found) > 0:
			return tree
		}
	}
	return swapLeaves(tree, names)
}

// withQuotedTexts undoes withQuotedColumns, so that each header decides anew.
func withQuotedTexts(tree *lang.Tree) *lang.Tree {
	texts := map[lang.Expr]lang.Expr{}
	for e := range lang.Walk(tree.Root) {
		if name, ok := e.(*lang.Name); ok && strings.HasPrefix(tree.Text(name), `"`) {
			texts[name] = &lang.Literal{Span: name.Span, Value: lang.ValueOf(name.Name), DoubleQuoted: true}
		}
	}
	return swapLeaves(tree, texts)
}

// pointlessTexts finds the double-quoted operands of arithmetic, and the subject of each comparison that would
// otherwise have the same answer in every row.
func pointlessTexts(root lang.Expr) map[lang.Expr]bool {
	pointless := map[lang.Expr]bool{}
	for node := range lang.Walk(root) {
		switch e, ok := node.(*lang.Operation); {
		case !ok || e.Op.IsLogic():
		case e.Op.IsArithmetic():
			for _, arg := range e.Args {
				pointless[lang.Unparen(arg)] = true
			}
		case !holds(e, varies):
			// The subject is on the first side that has any text: 'kind' = "open" is no test of a column open.
			side := slices.IndexFunc(e.Args, func(arg lang.Expr) bool { return holds(arg, isText) })
			if texts := doubleQuotedIn(e.Args[max(side, 0)]); len(texts) > 0 {
				pointless[texts[0]] = true
			}
		}
	}
	return pointless
}

func varies(e lang.Expr) bool {
	switch e.(type) {
	case *lang.Name, *lang.Row, *lang.Param:
		return true
	}
	return false
}

// holds reports whether e, or any node below it, passes the test.
func holds(e lang.Expr, test func(lang.Expr) bool) bool {
	return slices.ContainsFunc(slices.Collect(lang.Walk(e)), test)
}

func doubleQuotedIn(e lang.Expr) (texts []*lang.Literal) {
	for node := range lang.Walk(e) {
		if literal, ok := node.(*lang.Literal); ok && literal.DoubleQuoted {
			texts = append(texts, literal)
		}
	}
	return texts
}

// swapLeaves returns a copy of the tree with other leaves, in which every node keeps its place in the source.
func swapLeaves(tree *lang.Tree, leaves map[lang.Expr]lang.Expr) *lang.Tree {
	if len(leaves) == 0 {
		return tree
	}
	swapped := *tree
	swap(&swapped.Root, leaves)
	return &swapped
}

func swap(slot *lang.Expr, leaves map[lang.Expr]lang.Expr) {
	swapAll := func(list *[]lang.Expr) {
		*list = slices.Clone(*list)
		for i := range *list {
			swap(&(*list)[i], leaves)
		}
	}
	switch e := (*slot).(type) {
	case *lang.Member:
		swap(&copyInto(slot, e).X, leaves)
	case *lang.Index:
		index := copyInto(slot, e)
		swap(&index.X, leaves)
		swap(&index.Key, leaves)
	case *lang.Each:
		swap(&copyInto(slot, e).X, leaves)
	case *lang.Paren:
		swap(&copyInto(slot, e).X, leaves)
	case *lang.Lambda:
		swap(&copyInto(slot, e).Body, leaves)
	case *lang.Call:
		swapAll(&copyInto(slot, e).Args)
	case *lang.Operation:
		swapAll(&copyInto(slot, e).Args)
	case *lang.Sequence:
		swapAll(&copyInto(slot, e).Items)
	default:
		if leaf, ok := leaves[e]; ok {
			*slot = leaf
		}
	}
}

// copyInto puts a copy of a node in the slot, and returns it.
func copyInto[Node any](slot *lang.Expr, node *Node) *Node {
	copied := new(*node)
	*slot = any(copied).(lang.Expr)
	return copied
}
