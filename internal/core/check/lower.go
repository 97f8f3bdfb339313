package check

import (
	"slices"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// lowerer builds the plan of a tree in which the checker has found no mistake.
type lowerer struct {
	facts  map[lang.Expr]*fact
	source *plan.Source
	// variables are those of the open lambdas and [*] steps.
	variables map[lang.Expr]*plan.Variable
	// inGuard says that a copy of some tests is being lowered, in which the steps in joined share one loop.
	inGuard bool
	joined  map[*lang.Each]bool
}

func (l *lowerer) meta(e lang.Expr) plan.Meta {
	f := l.facts[e]
	return plan.Meta{Source: l.source, Expr: e, Type: f.Type, Origin: f.Origin}
}

// typed is meta for a node that stands around e and has a type of its own.
func (l *lowerer) typed(e lang.Expr, t *lang.Type) plan.Meta {
	m := l.meta(e)
	m.Type = t
	return m
}

var boolean = typeOf(lang.Boolean)

// condition lowers e where an answer is needed.
func (l *lowerer) condition(e lang.Expr) plan.Node { return l.asCondition(l.value(e)) }

func (l *lowerer) asCondition(n plan.Node) plan.Node {
	if plan.IsCondition(n) {
		return n
	}
	return &plan.Truth{Meta: l.typed(n.Info().Expr, boolean), X: n}
}

// value lowers e inside the loops that its [*] steps stand for.
func (l *lowerer) value(e lang.Expr) plan.Node { return l.overSteps(e, l.facts[e].Loops) }

func (l *lowerer) values(nodes []lang.Expr) []plan.Node {
	lowered := make([]plan.Node, len(nodes))
	for i, e := range nodes {
		lowered[i] = l.value(e)
	}
	return lowered
}

func (l *lowerer) overSteps(e lang.Expr, steps []*lang.Each) plan.Node {
	if len(steps) == 0 {
		return l.node(e)
	}
	if l.joined[steps[0]] {
		return l.overSteps(e, steps[1:])
	}
	loop := &plan.Loop{List: l.listOf(steps[0]), Variable: l.declare(steps[0], "")}
	body := l.overSteps(e, steps[1:])
	if f := l.facts[e]; f.Gathers {
		loop.Meta, loop.Kind, loop.Body = l.typed(e, &lang.Type{Kinds: lang.List, Element: f.Type}), plan.Collect, body
	} else {
		loop.Meta, loop.Kind, loop.Body = l.typed(e, boolean), plan.Any, l.asCondition(body)
		if steps[0].Over == lang.Scalars { // A search for 404 must not fail on the dates and words that it meets.
			loop.Body = l.asCondition(&plan.Call{Meta: loop.Meta, Func: funcs.Lookup("try"), Args: []plan.Node{loop.Body}})
		}
	}
	return loop
}

// listOf lowers the list that a step ranges over.
func (l *lowerer) listOf(step *lang.Each) plan.Node {
	x := l.value(step.X)
	if step.Over == lang.Elements {
		return x
	}
	m := l.typed(step.X, &lang.Type{Kinds: lang.List, Element: l.facts[step].Type})
	m.Origin = value.FromRow
	if step.Over == lang.Items {
		return &plan.Call{Meta: m, Func: call.AsList, Args: []plan.Node{x}}
	}
	return &plan.Call{Meta: m, Func: call.Scalars, Args: []plan.Node{x}}
}

// row lowers the whole row. Under a header that is the list of its cells, so that each column is seen to be read.
func (l *lowerer) row(m plan.Meta) plan.Node {
	header := l.source.Row
	if header == nil || !header.Columns {
		return &plan.Row{Meta: m}
	}
	cells := &plan.List{Meta: m}
	for i, column := range header.Fields {
		m.Expr, m.Type = &lang.Name{Name: column.Name}, column.Type
		cells.Items = append(cells.Items, &plan.Field{Meta: m, Name: column.Name, Column: i})
	}
	return cells
}

func (l *lowerer) declare(binder lang.Expr, name string) *plan.Variable {
	if l.variables == nil {
		l.variables = map[lang.Expr]*plan.Variable{}
	}
	l.variables[binder] = &plan.Variable{Name: name}
	return l.variables[binder]
}

// node lowers e for the current elements of its own [*] steps.
func (l *lowerer) node(e lang.Expr) plan.Node {
	f, m := l.facts[e], l.meta(e)
	switch {
	case f.Constant:
		return &plan.Const{Meta: m, Value: f.Value}
	case f.IsField:
		if v, ok := l.source.Known[f.Field]; ok {
			return known(m, v)
		}
		return &plan.Field{Meta: m, Name: f.Field, Column: f.Column}
	case f.Binder != nil:
		return &plan.Var{Meta: m, Variable: l.variables[f.Binder]}
	case f.Loop != nil:
		return &plan.Var{Meta: m, Variable: l.variables[f.Loop]}
	}
	switch e := e.(type) {
	case *lang.Paren:
		n := l.value(e.X)
		n.Info().Expr = e
		return n
	case *lang.Row:
		return l.row(m)
	case *lang.Param:
		return &plan.Param{Meta: m, Name: e.Name}
	case *lang.Member, *lang.Index:
		return foldKnown(l.step(e))
	case *lang.Sequence:
		return &plan.List{Meta: m, Items: l.values(e.Items)}
	case *lang.Call:
		return l.call(e, f.Func, m)
	case *lang.Operation:
		if e.Negated {
			return &plan.Not{Meta: m, X: l.operation(e, m), Inline: true}
		}
		return l.operation(e, m)
	}
	panic(plan.Unknown(e))
}

func (l *lowerer) step(e lang.Expr) plan.Node {
	m, x := l.meta(e), l.value(lang.Parent(e))
	index, ok := e.(*lang.Index)
	if !ok {
		return &plan.Member{Meta: m, X: x, Name: e.(*lang.Member).Name}
	}
	if key := l.facts[index.Key]; key.Constant && key.Value.Kind() == lang.Text {
		return &plan.Member{Meta: m, X: x, Name: key.Value.Text()}
	}
	return &plan.Index{Meta: m, X: x, Key: l.value(index.Key)}
}

var loopKinds = map[call.Form]plan.LoopKind{call.Any: plan.Any, call.None: plan.Any, call.All: plan.All, call.Count: plan.Count}

func (l *lowerer) call(e *lang.Call, fn *call.Func, m plan.Meta) plan.Node {
	kind, loops := loopKinds[fn.Form]
	if fn.Form == call.Exists {
		// Folding the last step of a constant path would lose whether it leads anywhere.
		path := lang.Unparen(e.Args[0])
		f := l.facts[path]
		if _, ok := l.source.Known[f.Field]; ok && f.IsField {
			return known(m, value.Bool(true))
		}
		if !f.IsField && f.Loop == nil && f.Binder == nil {
			return &plan.Call{Meta: m, Func: fn, Args: []plan.Node{l.step(path)}}
		}
		return &plan.Call{Meta: m, Func: fn, Args: []plan.Node{l.value(path)}}
	}
	if !loops {
		args := l.values(e.Args)
		if fn.Form == call.If {
			args[0] = l.asCondition(args[0])
		}
		return &plan.Call{Meta: m, Func: fn, Args: args, Prepared: l.facts[e].prepared}
	}
	lambda := e.Args[1].(*lang.Lambda)
	loop := &plan.Loop{Meta: m, Kind: kind, List: l.value(e.Args[0]), Variable: l.declare(lambda, lambda.Var)}
	loop.Body = l.condition(lambda.Body)
	if fn.Form == call.None {
		return &plan.Not{Meta: m, X: loop, Inline: true}
	}
	return loop
}

// operation lowers e as if it were not negated.
func (l *lowerer) operation(e *lang.Operation, m plan.Meta) plan.Node {
	switch e.Op {
	case lang.OpAnd, lang.OpOr:
		parts := make([]plan.Node, len(e.Args))
		for i, arg := range e.Args {
			parts[i] = l.condition(arg)
		}
		if e.Op == lang.OpAnd {
			parts = append(parts, l.guards(e)...)
		}
		return &plan.Logic{Meta: m, Op: e.Op, Parts: parts}
	case lang.OpNot:
		return &plan.Not{Meta: m, X: l.condition(e.Args[0])}
	case lang.OpIsTrue, lang.OpIsFalse:
		return &plan.Is{Meta: m, Op: e.Op, X: l.condition(e.Args[0])}
	case lang.OpIsNull, lang.OpIsBlank, lang.OpIsNullOrBlank:
		return &plan.Is{Meta: m, Op: e.Op, X: l.value(e.Args[0])}
	case lang.OpEqual, lang.OpIsDistinct, lang.OpLess, lang.OpLessOrEqual, lang.OpGreater, lang.OpGreaterOrEqual:
		op, subject, operand := e.Op, l.value(e.Args[0]), l.value(e.Args[1])
		mirrored := constancy(subject) > constancy(operand)
		if mirrored {
			op, subject, operand = op.Mirror(), operand, subject
		}
		n := &plan.Compare{Meta: m, Subject: subject, Mirrored: mirrored}
		n.Bounds = []plan.Bound{l.bound(n.Subject, op, operand)}
		return n
	case lang.OpBetween:
		n := &plan.Compare{Meta: m, Subject: l.value(e.Args[0])}
		n.Bounds = []plan.Bound{l.bound(n.Subject, lang.OpGreaterOrEqual, l.value(e.Args[1])), l.bound(n.Subject, lang.OpLessOrEqual, l.value(e.Args[2]))}
		return n
	case lang.OpIn:
		return l.in(l.value(e.Args[0]), e.Args[1], m)
	case lang.OpContains, lang.OpStartsWith, lang.OpEndsWith, lang.OpLike, lang.OpILike, lang.OpSimilarTo, lang.OpGlob, lang.OpMatches:
		n := &plan.Match{Meta: m, Op: e.Op, Subject: l.value(e.Args[0]), Pattern: l.value(e.Args[1]), Matcher: l.facts[e].Matcher}
		if len(e.Args) > 2 {
			n.Escape = l.value(e.Args[2])
		}
		return n
	case lang.OpAdd, lang.OpSubtract, lang.OpMultiply, lang.OpDivide, lang.OpRemainder, lang.OpNegate:
		return &plan.Arithmetic{Meta: m, Op: e.Op, Args: l.values(e.Args)}
	}
	panic(plan.Unknown(e.Op))
}

// bound chooses the rule for one test of a subject. In an ordering, a quoted number or time is read now, not in every row.
func (l *lowerer) bound(subject plan.Node, op lang.Op, operand plan.Node) plan.Bound {
	rule := value.RuleOf(sideOf(subject), sideOf(operand), op.IsOrdering(), l.source.Zone)
	c, constant := operand.(*plan.Const)
	if constant && c.Value.Kind() == lang.Text && op.IsOrdering() && rule.Kind().Has(quantity) && subject.Info().Origin == value.FromRow {
		c.Value = c.Value.As(rule.Kind(), l.source.Zone)
		c.Type = typeOf(c.Value.Kind())
	}
	return plan.Bound{Op: op, Rule: rule, Operand: operand}
}

// sideOf leaves out what a schema says of n, since a schema never changes an answer.
func sideOf(n plan.Node) value.Side {
	if c, ok := n.(*plan.Const); ok && c.Origin != value.FromRow {
		return value.Side{Kinds: c.Value.Kind(), Origin: c.Origin, Value: c.Value}
	}
	return value.Side{Kinds: lang.AnyKind, Origin: n.Info().Origin}
}

func (l *lowerer) in(subject plan.Node, list lang.Expr, m plan.Meta) plan.Node {
	n := &plan.In{Meta: m, Subject: subject, SkipsNulls: true}
	f := l.facts[list]
	switch sequence, written := list.(*lang.Sequence); {
	case written && !f.Gathers:
		items := l.values(sequence.Items)
		n.List, n.SkipsNulls = &plan.List{Meta: l.meta(list), Items: items}, !sequence.Round
		n.Constants = make([]value.Value, 0, len(items))
		for _, item := range items {
			if v, ok := plan.ConstantOf(item); ok {
				n.Constants = append(n.Constants, v)
			} else {
				n.Rest = append(n.Rest, item)
			}
		}
	case f.Constant && f.Value.Kind() == lang.List:
		n.List, n.Constants = l.value(list), slices.Collect(f.Value.Elements())
	default:
		return &plan.Search{Meta: m, Subject: subject, List: l.value(list)}
	}
	if n.SkipsNulls {
		n.Constants = slices.DeleteFunc(n.Constants, value.Value.IsNull)
	}
	n.Rule = l.sharedRule(sideOf(subject), n.Constants)
	return n
}

func (l *lowerer) sharedRule(subject value.Side, constants []value.Value) (shared value.Rule) {
	for i, v := range constants {
		rule := value.RuleOf(subject, value.Side{Kinds: v.Kind(), Origin: value.Constant, Value: v}, false, l.source.Zone)
		if i > 0 && rule != shared {
			return value.ByValue
		}
		shared = rule
	}
	return shared
}
