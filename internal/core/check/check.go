// Package check turns a syntax tree into a plan, or reports its mistakes.
//
// It takes two passes. The first finds what the names stand for, what kinds the
// parts have and which are constant, and notes that in a side table. If it finds
// no mistake, the second (lower.go) builds the plan from that table.
package check

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// fact is what is known of one node.
type fact struct {
	Type   *lang.Type
	Origin value.Origin
	// Constant says that the node is Value in every row. Conditions are never constant.
	Constant bool
	Value    value.Value

	// IsField says that the node reads the row's own field Field, which is
	// Row.Fields[Column] if the row's type lists it.
	IsField bool
	Field   string
	Column  int
	// Binder is the lambda whose variable a Name is.
	Binder *lang.Lambda
	// rangesOverField says that the list of that lambda is a path into the row.
	rangesOverField bool
	// given is the value of given(x).
	given value.Value
	// Func is the function of a Call.
	Func *call.Func
	// prepared is Func made ready for the call's constant last argument, or nil.
	prepared *call.Func
	// readBy is the function that the other side of a comparison puts this one through, or nil.
	readBy *call.Func
	// Matcher is the constant pattern of a pattern operator or of contains.
	Matcher *pattern.Matcher

	// Loops are the [*] steps that this node ranges over, outermost first. The
	// node stands for "any", or if Gathers for the list of its values (each of type Type).
	Loops   []*lang.Each
	Gathers bool
	// Loop is the member of some Loops whose element an Each stands for.
	Loop *lang.Each

	usesRow  bool
	hasParam bool
	broken   bool // a mistake lies within, so others are not reported
	loops    int  // how many of the open loops the node depends on
}

// Condition checks a tree that must give an answer. Its error is a [*lang.Error].
func Condition(tree *lang.Tree, env plan.Env) (plan.Node, error) {
	tree, err := Expand(tree, env)
	if err != nil {
		return nil, err
	}
	tree = withQuotedColumns(tree, env)
	c := newChecker(tree, env)
	c.condition(tree.Root, nil)
	return c.lower((*lowerer).condition)
}

// Expression checks a tree that may give any value. Its error is a [*lang.Error].
func Expression(tree *lang.Tree, env plan.Env) (plan.Node, error) {
	tree, err := Expand(tree, env)
	if err != nil {
		return nil, err
	}
	c := newChecker(tree, env)
	c.whole(tree.Root, c.gathered(tree.Root))
	return c.lower((*lowerer).value)
}

// Again checks a plan's conditions again, each under its own Env as change leaves it.
// n may be any part of a plan that lies outside all loops.
func Again(n plan.Node, change func(*plan.Env)) (plan.Node, error) {
	return plan.MapRoots(n, func(root plan.Node) (plan.Node, error) {
		tree, env := plan.Tree(root), root.Info().Source.Env
		if env.HeaderMayFollow && plan.IsCondition(root) {
			tree = withQuotedTexts(tree)
		}
		change(&env)
		if plan.IsCondition(root) {
			return Condition(tree, env)
		}
		return Expression(tree, env)
	})
}

// ForRows returns the plan for rows that know their own fields, as structs and
// CSV records do. With a nil type, for rows that have keys, that is n itself.
func ForRows(n plan.Node, row *lang.Type) (plan.Node, error) {
	source := n.Info().Source
	if row == nil && source != nil && source.HeaderMayFollow && source.Row == nil {
		return Again(n, func(env *plan.Env) { env.HeaderMayFollow = false })
	}
	if row == nil || source != nil && source.Row == row {
		return n, nil
	}
	return Again(n, func(env *plan.Env) {
		if env.Schema == nil && (env.Restricted || env.Row != nil && env.Row.Columns) {
			env.Schema = env.Row
		}
		env.Row = row
	})
}

type checker struct {
	Tree *lang.Tree
	// facts has none for a step that is only part of a column's dotted name, as http is of http.code.
	facts    map[lang.Expr]*fact
	source   *plan.Source
	env      *plan.Env
	context  call.Context // for constants, whose text lives in it
	mistakes []lang.Diagnostic

	lambdas []variable
	scope   *scope
	lengths []pendingLength
	// mayReadBothSides says that some call so far has that trait.
	mayReadBothSides bool
	trying           int // how many try() calls are open
	found            map[lookup][]int
	spare            []fact
}

type variable struct {
	lambda *lang.Lambda
	typ    *lang.Type
	// overField says that the list is a path into the row.
	overField bool
}

func newChecker(tree *lang.Tree, env plan.Env) *checker {
	env.Limits = env.Limits.OrDefault()
	source := &plan.Source{Tree: tree, Env: env}
	nodes := 0
	for range lang.Walk(tree.Root) {
		nodes++
	}
	c := &checker{Tree: tree, source: source, env: &source.Env}
	c.facts, c.spare = make(map[lang.Expr]*fact, nodes), make([]fact, nodes)
	c.context.Reset(&source.Settings)
	return c
}

func (c *checker) lower(root func(*lowerer, lang.Expr) plan.Node) (plan.Node, error) {
	if len(c.mistakes) > 0 {
		c.bracketFixes()
		if c.env.Masked {
			c.concealParams()
		}
		return nil, c.Tree.Error(c.mistakes...)
	}
	n := root(&lowerer{facts: c.facts, source: c.source}, c.Tree.Root)
	if len(c.env.Known) > 0 {
		n = plan.Substitute(n, c.source)
	}
	return n, nil
}

// expr checks e and records what is known of it.
func (c *checker) expr(e lang.Expr) *fact {
	if len(c.spare) == 0 { // A part with a mistake in it may be checked twice.
		c.spare = make([]fact, 16)
	}
	f := &c.spare[0]
	c.spare, c.facts[e], f.Origin = c.spare[1:], f, value.Constant
	switch e := e.(type) {
	case *lang.Literal:
		c.literal(e, f)
	case *lang.Param:
		if isDefined(e, c.env) { // Only a source that does not parse is checked without being expanded.
			c.bad(&lang.Bad{}, f)
		} else {
			c.param(e, f)
		}
	case *lang.Name:
		c.name(e, f)
	case *lang.Member:
		c.member(e, f)
	case *lang.Index:
		c.index(e, f)
	case *lang.Each:
		c.each(e, f)
	case *lang.Row:
		c.row(e, f)
	case *lang.Call:
		c.call(e, f)
	case *lang.Sequence:
		c.sequence(e, f)
	case *lang.Operation:
		c.operation(e, f)
	case *lang.Paren:
		inner := f.take(c.expr(e.X))
		f.Type, f.Origin, f.Constant, f.Value = inner.Type, inner.Origin, inner.Constant, inner.Value
	case *lang.Bad:
		c.bad(e, f)
	case *lang.Lambda:
		c.report(f, lang.CodeArguments, e.Span, "x -> condition belongs in any, all, none or count").
			Hint = "write any(list, x -> condition); a field inside another is a.b"
	}
	return f
}

// take makes f depend on one of its operands, and returns that.
func (f *fact) take(operand *fact) *fact {
	if operand.usesRow {
		f.fromRow()
	}
	f.hasParam = f.hasParam || operand.hasParam
	f.broken = f.broken || operand.broken
	f.loops = max(f.loops, operand.loops)
	return operand
}

func (f *fact) fromRow() { f.Origin, f.usesRow = value.FromRow, true }

// Kinds returns the kinds that the node's value may have.
func (f *fact) Kinds() lang.Kind {
	if f.Gathers {
		return lang.List
	}
	return f.Type.Possible()
}

// meant is Kinds, but takes a text that spells a time or a number for that.
func (f *fact) meant() lang.Kind {
	if f.Gathers {
		return lang.List
	}
	return f.Type.Meant()
}

// Elements returns the type of the elements of the node's value.
func (f *fact) Elements() *lang.Type {
	if f.Gathers {
		return f.Type
	}
	return f.Type.Elements()
}

var plainTypes = func() (types [lang.AnyKind + 1]lang.Type) {
	for kinds := range types {
		types[kinds].Kinds = lang.Kind(kinds)
	}
	return types
}()

// typeOf is lang.TypeOf without an allocation for every node. Its result is shared.
func typeOf(kinds lang.Kind) *lang.Type { return &plainTypes[kinds&lang.AnyKind] }
