package plan

import (
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/lang"
)

// Unknown returns what a back end panics with when it meets a node or an
// operator that it was never taught. Guessing would give a wrong answer.
func Unknown[T any](x T) string { return fmt.Sprintf("rowsift: no rule for %T %[1]v", x) }

// Walk calls visit for n and, if that returns true, walks each node directly below n.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	walk := func(nodes ...Node) {
		for _, child := range nodes {
			Walk(child, visit)
		}
	}
	switch n := n.(type) {
	case *Const, *Param, *Field, *Row, *Var:
	case *Logic:
		walk(n.Parts...)
	case *Not:
		walk(n.X)
	case *Compare:
		walk(n.Subject)
		for _, bound := range n.Bounds {
			walk(bound.Operand)
		}
	case *In:
		walk(n.Subject, n.List)
	case *Search:
		walk(n.Subject, n.List)
	case *Match:
		walk(n.Subject, n.Pattern, n.Escape)
	case *Is:
		walk(n.X)
	case *Truth:
		walk(n.X)
	case *Loop:
		walk(n.List, n.Body)
	case *Member:
		walk(n.X)
	case *Index:
		walk(n.X, n.Key)
	case *List:
		walk(n.Items...)
	case *Call:
		walk(n.Args...)
	case *Arithmetic:
		walk(n.Args...)
	default:
		panic(Unknown(n))
	}
}

// Children returns the nodes directly below n.
func Children(n Node) (children []Node) {
	Walk(n, func(child Node) bool {
		if child != n {
			children = append(children, child)
		}
		return child == n
	})
	return children
}

// Contains reports whether found is true of n or of a node below it.
func Contains(n Node, found func(Node) bool) (contains bool) {
	Walk(n, func(n Node) bool {
		contains = contains || found(n)
		return !contains
	})
	return contains
}

// IsFixed reports whether n has the same value for every row and at every time: it
// reads no field, no variable from outside itself, no clock and no function of the caller's.
func IsFixed(n Node) bool {
	var own []*Variable
	return !Contains(n, func(n Node) bool {
		switch n := n.(type) {
		case *Loop:
			own = append(own, n.Variable)
		case *Var:
			return !slices.Contains(own, n.Variable)
		case *Call:
			return n.Func.Varies
		case *Field, *Row:
			return true
		}
		return false
	})
}

// IsCondition reports whether n gives an answer, and not a value.
func IsCondition(n Node) bool {
	switch n := n.(type) {
	case *Logic, *Not, *Compare, *In, *Search, *Match, *Is, *Truth:
		return true
	case *Loop:
		return n.Kind == Any || n.Kind == All
	}
	return false
}

// Guard returns the call of n if n is the part that an and gains when it has two readings, and otherwise nil.
// It is true unless they disagree. Nobody wrote it: its Expr is the whole and, and its operands repeat the other parts.
func Guard(n Node) *Call {
	if truth, ok := n.(*Truth); ok {
		if call, ok := truth.X.(*Call); ok && call.Func.Readings != nil {
			return call
		}
	}
	return nil
}

// Conjuncts lists the conditions that must all be true for n to be, looking through every and at its top.
func Conjuncts(n Node) (conjuncts []Node) {
	Walk(n, func(n Node) bool {
		if logic, ok := n.(*Logic); ok && logic.Op == lang.OpAnd {
			return true
		}
		conjuncts = append(conjuncts, n)
		return false
	})
	return conjuncts
}
