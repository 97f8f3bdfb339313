package plan

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Fold returns the condition n without the parts whose answer is the same for every row. evaluate gives the
// value of such a part. An invalid part stays, so that it is reported for a row that depends on it.
//
// The Expr of each new node is what is left of the syntax, so that the result can be printed and checked again.
func Fold(n Node, evaluate func(Node) value.Value) Node {
	if IsFixed(n) {
		if v := evaluate(n); v.Kind() != lang.InvalidKind {
			return settled(n, v)
		}
	}
	switch n := n.(type) {
	case *Logic:
		return foldLogic(n, evaluate)
	case *Loop:
		return foldLoop(n, evaluate)
	case *Not:
		return foldNot(n, evaluate)
	}
	return n
}

// settled returns the condition that always has the answer v, in the place of n.
func settled(n Node, v value.Value) Node {
	m := Meta{Source: n.Info().Source, Expr: &lang.Literal{Value: v.Literal()}, Origin: value.Constant}
	m.Type = lang.TypeOf(lang.Boolean)
	return &Truth{Meta: m, X: &Const{Meta: m, Value: v}}
}

// truthOf returns the answer of a node that [settled] has made true or false.
func truthOf(n Node) (truth, ok bool) {
	if literal, isLiteral := n.Info().Expr.(*lang.Literal); isLiteral {
		truth, ok = literal.Value.Any().(bool)
	}
	return truth, ok
}

func foldNot(n *Not, evaluate func(Node) value.Value) Node {
	if n.Inline { // The negation is written inside the expression of X, as in none().
		loop, ok := n.X.(*Loop)
		if !ok {
			return n
		}
		not := &Not{Meta: n.Meta, X: foldLoop(loop, evaluate), Inline: true}
		not.Expr = not.X.Info().Expr
		return not
	}
	x := Fold(n.X, evaluate)
	if truth, ok := truthOf(x); ok {
		return settled(n, value.Bool(!truth))
	}
	not := &Not{Meta: n.Meta, X: x}
	not.Expr = &lang.Operation{Op: lang.OpNot, Args: []lang.Expr{x.Info().Expr}}
	return not
}

func foldLogic(n *Logic, evaluate func(Node) value.Value) Node {
	decisive := n.Op == lang.OpOr
	isGuard := func(part Node) bool { return Guard(part) != nil }
	guarded := slices.ContainsFunc(n.Parts, isGuard)
	rest, written := &Logic{Meta: n.Meta, Op: n.Op}, &lang.Operation{Op: n.Op}
	for _, part := range n.Parts {
		// A guard is about the tests of lists beside it, so they all stay together.
		if !guarded || !Contains(part, isWildcard) {
			part = Fold(part, evaluate)
		}
		switch truth, ok := truthOf(part); {
		case ok && truth == decisive:
			return part
		case ok:
		case isGuard(part):
			rest.Parts = append(rest.Parts, part)
		default:
			rest.Parts, written.Args = append(rest.Parts, part), append(written.Args, part.Info().Expr)
		}
	}
	switch len(rest.Parts) {
	case 0:
		return settled(n, value.Bool(!decisive))
	case 1:
		return rest.Parts[0]
	}
	rest.Expr = written
	return rest
}

func isWildcard(n Node) bool {
	loop, ok := n.(*Loop)
	return ok && loop.IsWildcard()
}

func foldLoop(n *Loop, evaluate func(Node) value.Value) Node {
	if n.IsWildcard() {
		return n
	}
	loop, written := *n, *lang.Unparen(n.Expr).(*lang.Call)
	loop.Body = Fold(n.Body, evaluate)
	written.Args = []lang.Expr{written.Args[0], &lang.Lambda{Var: n.Variable.Name, Body: loop.Body.Info().Expr}}
	loop.Expr = &written
	return &loop
}
