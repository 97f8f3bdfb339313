package plan

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Env is all that a condition is compiled under. The zero Env knows nothing of the row.
type Env struct {
	Row *lang.Type
	// Restricted says that rows may hold more than Row shows, and that the rest must stay out of reach.
	Restricted bool
	// Schema is set once Row has become the type of a struct or a header. It is the
	// Row before that, which the condition has been checked against already.
	Schema *lang.Type
	// HeaderMayFollow puts off the mistake in sc-status = 404 until the rows are known, since that may name a column.
	// It also lets "Ship Mode" = 'air' name one.
	HeaderMayFollow bool
	// Known are fields that have the same value in every row. Whole is then the
	// condition as it was before the parts that they settle were taken out.
	Known map[string]value.Value
	Whole *lang.Tree
	// InvalidAsNull makes an invalid value null, at the place where it arises.
	InvalidAsNull bool
	// Strict makes an unknown answer invalid. A loop is then unknown if its list is null, or if an element
	// that is unknown could have changed its answer.
	Strict bool
	// Masked says that a parameter, a known field or a function's result is a value that must not be printed.
	Masked bool
	// Params are the parameters that have values. Declared are those of which only the type is known.
	Params   map[string]value.Value
	Declared map[string]*lang.Type
	// Definitions are the sources of the conditions and expressions that $name stands for.
	// Many conditions share the map, so it must not be changed.
	Definitions map[string]string
	// Funcs are the caller's functions, by lower-case name. They hide built-in ones.
	Funcs map[string]*call.Func
	call.Settings
}

// Source is one condition as it was written, with what it was compiled under.
// Each source has a budget of its own for a row.
type Source struct {
	Tree *lang.Tree
	Env
}

// Text returns the node as it was written.
func (m *Meta) Text() string {
	if m.Source == nil {
		return lang.Print(m.Expr)
	}
	return m.Source.Tree.Text(m.Expr)
}

// Join returns the and, or the or, of whole conditions. Each keeps its own source.
//
// Unlike the and within a condition, this one takes its parts in order: the first
// that is not true gives the answer, and the later ones must neither run nor show.
func Join(op lang.Op, parts ...Node) Node {
	if len(parts) == 1 {
		return parts[0]
	}
	var expr lang.Expr = &lang.Literal{Value: lang.ValueOf(op == lang.OpAnd)}
	if len(parts) > 0 {
		args := make([]lang.Expr, len(parts))
		for i, part := range parts {
			args[i] = &lang.Paren{X: part.Info().Expr}
		}
		expr = &lang.Operation{Op: op, Args: args}
	}
	return &Logic{Meta: Meta{Expr: expr, Type: lang.TypeOf(lang.Boolean)}, Op: op, Parts: parts}
}

// InOrder reports whether n is the and of joined conditions, or the or that is its negation.
// The first part that is not true ends the one, and the first that is not false ends the other.
func (n *Logic) InOrder() bool { return n.Source == nil && (n.Op == lang.OpAnd) != n.Negated }

// rejoin is [Join] for a join that may be negated.
func rejoin(op lang.Op, negated bool, parts []Node) Node {
	n := Join(op, parts...)
	if len(parts) == 1 {
		return n
	}
	joined := Joined(n)
	joined.Negated = negated
	if joined.InOrder() && op == lang.OpOr && len(parts) > 0 {
		// A written or would be true past an unknown part, where this one ends.
		joined.Expr = parts[len(parts)-1].Info().Expr
		for _, part := range slices.Backward(parts[:len(parts)-1]) {
			first := part.Info().Expr
			isFalse := &lang.Operation{Op: lang.OpIsFalse, Args: []lang.Expr{&lang.Paren{X: first}}}
			joined.Expr = &lang.Call{Name: "if", Args: []lang.Expr{isFalse, joined.Expr, first}}
		}
	}
	return n
}

// Negate returns the plan that swaps the true and false of n. The negation
// goes down to each joined condition, so that every node keeps one source.
func Negate(n Node) Node {
	joined := Joined(n)
	if joined == nil {
		return negateRoot(n)
	}
	parts := make([]Node, len(joined.Parts))
	for i, part := range joined.Parts {
		parts[i] = Negate(part)
	}
	if joined.Op == lang.OpAnd {
		return rejoin(lang.OpOr, !joined.Negated, parts)
	}
	return rejoin(lang.OpAnd, !joined.Negated, parts)
}

func negateRoot(n Node) Node {
	not := func(e lang.Expr) lang.Expr { return &lang.Operation{Op: lang.OpNot, Args: []lang.Expr{e}} }
	if source := *n.Info().Source; source.Whole != nil { // Rebind starts again from that.
		source.Whole = new(*source.Whole)
		source.Whole.Root = not(source.Whole.Root)
		n = Substitute(n, &source)
	}
	m := *n.Info()
	m.Expr = not(m.Expr)
	return &Not{Meta: m, X: n}
}

// WithoutOrderedOr returns a plan that is true of the same rows as n, for a back end that has only
// the usual or. An or in order goes on only past a part that is false, so it is a or (not a and b).
func WithoutOrderedOr(n Node) Node {
	joined := Joined(n)
	if joined == nil {
		return n
	}
	parts := make([]Node, len(joined.Parts))
	for i, part := range joined.Parts {
		parts[i] = WithoutOrderedOr(part)
	}
	for i := len(parts) - 2; i >= 0 && joined.InOrder() && joined.Op == lang.OpOr; i-- {
		isFalse := WithoutOrderedOr(Negate(joined.Parts[i]))
		parts = append(parts[:i+1], Join(lang.OpAnd, isFalse, Join(lang.OpOr, slices.Clone(parts[i+1:])...)))
	}
	return Join(joined.Op, parts...)
}

// IsStrict reports whether an unknown answer of one of n's conditions is invalid.
func IsStrict(n Node) bool {
	return slices.ContainsFunc(Roots(n), func(root Node) bool { return root.Info().Source.Strict })
}

// Joined returns n if [Join] made it, else nil.
func Joined(n Node) *Logic {
	if logic, ok := n.(*Logic); ok && logic.Source == nil {
		return logic
	}
	return nil
}

// Roots lists the conditions that n is joined from, or n itself.
func Roots(n Node) (roots []Node) {
	Walk(n, func(n Node) bool {
		joined := Joined(n) != nil
		if !joined {
			roots = append(roots, n)
		}
		return joined
	})
	return roots
}

// MapRoots returns n with each of its [Roots] replaced.
func MapRoots(n Node, replace func(root Node) (Node, error)) (Node, error) {
	joined := Joined(n)
	if joined == nil {
		return replace(n)
	}
	parts := make([]Node, len(joined.Parts))
	for i, part := range joined.Parts {
		var err error
		if parts[i], err = MapRoots(part, replace); err != nil {
			return nil, err
		}
	}
	return rejoin(joined.Op, joined.Negated, parts), nil
}

// Tree returns the syntax tree of n. That of a join has no source text.
func Tree(n Node) *lang.Tree {
	switch m := n.Info(); {
	case m.Source == nil:
		return &lang.Tree{Root: m.Expr}
	case m.Expr == m.Source.Tree.Root:
		return m.Source.Tree
	default:
		return &lang.Tree{Source: m.Source.Tree.Source, Root: m.Expr, Written: m.Source.Tree.Written}
	}
}
