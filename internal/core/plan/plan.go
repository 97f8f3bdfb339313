// Package plan is the meaning of a checked condition, as a small typed tree.
// The checker builds it once, and every back end reads it: closures,
// explanations, batches, the rule index, SQL and lint.
//
// A plan has no parentheses, negated operators, between or [*]. Constants are
// folded, and stand on the right of a comparison. So
//
//	5 < size and tags[*] = 'new' and owner != $me
//
// becomes
//
//	(and (> size 5) (any tags v1 (= v1 'new')) (not (= owner 'ann')))
//
// Nothing changes a plan once it is built.
package plan

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Node is a pointer to one of the types below. A switch over nodes ends with [Unknown].
type Node interface{ Info() *Meta }

// Meta is what every node knows.
type Meta struct {
	// Source is the condition that the node belongs to. It is nil for a [Join].
	Source *Source
	// Expr is the node as it was written, with any parentheses around it.
	Expr lang.Expr
	// Type is what the schema or the row's Go type says of the node's value.
	// A row may depart from its schema, so no answer may depend on it but through Declared.
	Type   *lang.Type
	Origin value.Origin
	// Handed says that the value depends on a parameter or on a function of the program's.
	// Declared says that it is a field whose type is a plain string. See [Meta.Side].
	Handed, Declared bool
}

// Info returns m. Embedding a Meta gives a node this method.
func (m *Meta) Info() *Meta { return m }

// The nodes that give an answer. Where a value is needed, that is a boolean, null or invalid.
type (
	// Logic is the and, or the or, of its parts.
	Logic struct {
		Meta
		Op    lang.Op
		Parts []Node
		// Negated marks a join that [Negate] has made of the opposite join.
		Negated bool
	}

	// Not swaps true and false.
	Not struct {
		Meta
		X Node
		// Inline says that it was written as part of X, as in != and none().
		Inline bool
	}

	// Compare holds if the subject meets every bound: two for between, else one.
	// The subject is computed once. If the bounds are constants, [TestOf] gives it as data.
	Compare struct {
		Meta
		Subject Node
		Bounds  []Bound
		// Mirrored says that the constant was written on the left.
		Mirrored bool
		test     lazyTest
	}

	// In holds if the subject equals one of the values that the condition lists or a parameter holds.
	In struct {
		Meta
		Subject Node
		// List is the right side: a [List], or the [Const] of a parameter.
		List Node
		// Constants and Rest divide the list's items between them.
		Constants []value.Value
		Rest      []Node
		// Rules compare the subject with the Constants.
		Rules value.Comparison
		// SkipsNulls says that a null item is passed over, and does not make a miss unknown.
		SkipsNulls bool
		test       lazyTest
	}

	// Search holds if the subject equals an element of a list that is computed for each row.
	Search struct {
		Meta
		Subject, List Node
	}

	// Match tests a text against a pattern. For contains, the subject may also
	// be a list that holds the pattern, or an object that has it as a key.
	Match struct {
		Meta
		Op               lang.Op
		Subject, Pattern Node
		// Escape is nil unless one was written.
		Escape Node
		// Matcher is set if the pattern is a constant text.
		Matcher *pattern.Matcher
		// Exact says that contains, starts with or ends with goes by bytes, and not also by the other Unicode form.
		Exact bool
	}

	// Is applies is null, is blank or is null or blank to a value, or is true or is false to a condition.
	Is struct {
		Meta
		Op lang.Op
		X  Node
	}

	// Truth reads a value as a condition, as in "active and not deleted".
	Truth struct {
		Meta
		X Node
	}

	// Loop runs its body for each element of a list, or each value of an object.
	// It gives an answer for Any and All, and a value for Count and Collect.
	Loop struct {
		Meta
		Kind       LoopKind
		List, Body Node
		Variable   *Variable
	}
)

// Bound is one test of a comparison's subject.
type Bound struct {
	// Op is =, <, <=, >, >= or is distinct from.
	Op lang.Op
	// Operand has been read already if it is a literal: in x > '10' it is the number 10.
	Operand Node
}

// LoopKind is what a loop makes of its body's results.
type LoopKind uint8

// The kinds of loop.
const (
	Any   LoopKind = iota // The body is true for some element. A null list gives false.
	All                   // The body is true for every element. A null list gives false.
	Count                 // The number of elements for which the body is true. A null list gives 0.
	// Collect gives the list of the body's values, or null for a null list.
	// A body that is itself a Collect adds its values one by one.
	Collect
)

// Variable identifies the current element of one loop.
type Variable struct {
	// Name is the x of x -> condition. It is empty for a loop that [*] stands for.
	Name string
}

// IsWildcard reports whether the loop was written as [*].
func (l *Loop) IsWildcard() bool { return l.Variable.Name == "" }

// The nodes that give a value.
type (
	// Const is a literal, a parameter, or a value computed from those alone.
	Const struct {
		Meta
		Value value.Value
		// Known says that it stands for a field that has the same value in every row.
		Known bool
	}

	// Param is a parameter that a schema declares and that has no value.
	Param struct {
		Meta
		Name string
	}

	// Field is a field of the row itself. If the row's type lists it, Column is its place there.
	Field struct {
		Meta
		Name   string
		Column int
	}

	// Row is the row as one object, which a lone * searches.
	Row struct{ Meta }

	// Var is the current element of a loop around it.
	Var struct {
		Meta
		Variable *Variable
	}

	// Member is X.Name, or X['Name'].
	Member struct {
		Meta
		X    Node
		Name string
	}

	// Index is X[Key], for any key but a constant text.
	Index struct {
		Meta
		X, Key Node
	}

	// List is the list of its items.
	List struct {
		Meta
		Items []Node
	}

	// Call is a call of any function but those that loop.
	Call struct {
		Meta
		Func *call.Func
		Args []Node
		// Prepared, if set, gives Func's results faster, since the last argument is a constant.
		Prepared *call.Func
	}

	// Arithmetic is one of + - * / % with two arguments, or a change of sign with one.
	Arithmetic struct {
		Meta
		Op   lang.Op
		Args []Node
	}
)
