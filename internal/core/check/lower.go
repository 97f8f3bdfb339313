package check

import (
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
	return metaOf(e, l.facts, l.source)
}

// metaOf serves the checker too, which must know how a side will be compared.
func metaOf(e lang.Expr, facts map[lang.Expr]*fact, source *plan.Source) plan.Meta {
	f := facts[e]
	m := plan.Meta{Source: source, Expr: e, Type: f.Type, Origin: f.Origin, Handed: f.hasParam}
	if f.Origin == value.Constant && !f.Constant && len(source.Funcs) > 0 {
		for node := range lang.Walk(e) {
			m.Handed = m.Handed || facts[node] != nil && facts[node].Func != nil && facts[node].Func.External
		}
	}
	if t := f.Type; t != nil && t.Kinds == lang.Text && !t.Marshaled && source.Row != nil && !source.Row.Columns {
		m.Declared = startsAtField(e, facts)
	}
	return m
}

// startsAtField reports whether e is a path into the row, or from a variable that ranges over one.
func startsAtField(e lang.Expr, facts map[lang.Expr]*fact) bool {
	e = lang.Unparen(e)
	if f := facts[e]; f.IsField || f.Binder != nil {
		return f.IsField || f.rangesOverField
	}
	return lang.Parent(e) != nil && startsAtField(lang.Parent(e), facts)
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
func (l *lowerer) value(e lang.Expr) plan.Node {
	f := l.facts[e]
	n := l.overSteps(e, f.Loops)
	if f.readBy != nil {
		return &plan.Call{Meta: l.typed(e, typeOf(f.readBy.Result)), Func: f.readBy, Args: []plan.Node{n}}
	}
	return n
}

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
			tried := &plan.Call{Meta: loop.Meta, Func: funcs.Lookup("try"), Args: []plan.Node{loop.Body}}
			loop.Body = l.asCondition(tried)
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
		return l.step(e)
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

var loopKinds = map[call.Form]plan.LoopKind{
	call.Any: plan.Any, call.None: plan.Any, call.All: plan.All, call.Count: plan.Count,
}

func (l *lowerer) call(e *lang.Call, fn *call.Func, m plan.Meta) plan.Node {
	kind, loops := loopKinds[fn.Form]
	if fn.Form == call.Exists {
		// Folding the last step of a constant path would lose whether it leads anywhere.
		path := lang.Unparen(e.Args[0])
		f := l.facts[path]
		if !f.IsField && f.Loop == nil && f.Binder == nil {
			return &plan.Call{Meta: m, Func: fn, Args: []plan.Node{l.step(path)}}
		}
		return &plan.Call{Meta: m, Func: fn, Args: []plan.Node{l.value(path)}}
	}
	if fn.Form == call.Given {
		return l.given(e, m)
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

// given lowers given(x) to x, which then counts as coming from the row.
func (l *lowerer) given(e *lang.Call, m plan.Meta) plan.Node {
	if l.facts[e.Args[0]].Constant {
		m.Type = typeOf(l.facts[e].given.Kind())
		return &plan.Const{Meta: m, Value: l.facts[e].given}
	}
	n := l.value(e.Args[0])
	n.Info().Origin = value.FromRow
	return n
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
		return readBounds(plan.NewCompare(m, e.Op, l.value(e.Args[0]), l.value(e.Args[1])))
	case lang.OpBetween:
		return readBounds(&plan.Compare{Meta: m, Subject: l.value(e.Args[0]), Bounds: []plan.Bound{
			{Op: lang.OpGreaterOrEqual, Operand: l.value(e.Args[1])},
			{Op: lang.OpLessOrEqual, Operand: l.value(e.Args[2])},
		}})
	case lang.OpIn:
		return l.in(l.value(e.Args[0]), e.Args[1], m)
	case lang.OpContains, lang.OpStartsWith, lang.OpEndsWith,
		lang.OpLike, lang.OpILike, lang.OpSimilarTo, lang.OpGlob, lang.OpMatches:
		n := &plan.Match{Meta: m, Op: e.Op, Subject: l.value(e.Args[0]), Pattern: l.value(e.Args[1])}
		n.Matcher, n.Exact = l.facts[e].Matcher, goesByBytes(e, l.facts, l.source)
		if len(e.Args) > 2 {
			n.Escape = l.value(e.Args[2])
		}
		return n
	case lang.OpAdd, lang.OpSubtract, lang.OpMultiply, lang.OpDivide, lang.OpRemainder, lang.OpNegate:
		return &plan.Arithmetic{Meta: m, Op: e.Op, Args: l.values(e.Args)}
	}
	panic(plan.Unknown(e.Op))
}

// readBounds reads a quoted number or time in an ordering now, and not in every row.
func readBounds(n *plan.Compare) *plan.Compare {
	for _, b := range n.Bounds {
		c, ok := b.Operand.(*plan.Const)
		isQuoted := ok && c.Side() == value.Constant && c.Value.Kind() == lang.Text
		if !isQuoted || !b.Op.IsOrdering() || n.Subject.Info().Origin != value.FromRow {
			continue
		}
		bound := plan.Comparison(n.Subject, c).AsBound(c.Value)
		if bound.Value.Kind().Has(quantity) && bound.Unit == "" {
			c.Value, c.Type = bound.Value, typeOf(bound.Value.Kind())
		}
	}
	return n
}

func (l *lowerer) in(subject plan.Node, list lang.Expr, m plan.Meta) plan.Node {
	f := l.facts[list]
	if sequence, written := list.(*lang.Sequence); written && !f.Gathers {
		return plan.NewIn(m, subject, &plan.List{Meta: l.meta(list), Items: l.values(sequence.Items)}, !sequence.Round)
	}
	if f.Constant && f.Value.Kind() == lang.List {
		return plan.NewIn(m, subject, l.value(list), true)
	}
	if f.Kinds() == lang.Object {
		return &plan.Match{Meta: m, Op: lang.OpContains, Subject: l.value(list), Pattern: subject, Exact: true}
	}
	return &plan.Search{Meta: m, Subject: subject, List: l.value(list)}
}
