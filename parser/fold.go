package parser

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// folder builds the tree from the grammar's flat runs. It keeps the first
// mistake, after which the tree is good for nothing.
type folder struct {
	nesting int
	depth   int
	// partial says that the source is still being typed.
	partial bool
	// repeated counts the nodes that stand in the tree more than once, as the subject of a case does.
	repeated int
	mistake  *lex.Mistake
}

func (f *folder) fold(flat *expression) (lang.Expr, *lex.Mistake) {
	root := f.expression(flat)
	f.verify(root, 0)
	return root, f.mistake
}

// item is an operand or an operator of a run.
type item struct {
	operand lang.Expr
	operator
}

type run []item

func (r *run) next() item {
	first := (*r)[0]
	*r = (*r)[1:]
	return first
}

// skip drops the first item if it is the phrase, and reports whether it was.
func (r *run) skip(phrase *lex.Phrase) bool {
	found := len(*r) > 0 && (*r)[0].Phrase == phrase
	if found {
		r.next()
	}
	return found
}

func (f *folder) fail(m *lex.Mistake) {
	if f.mistake == nil {
		f.mistake = m
	}
}

// flatten lists the operands and operators of an expression.
func (f *folder) flatten(e *expression) run {
	items := f.appendTerm(make(run, 0, 1+2*len(e.Links)), &e.First)
	for _, link := range e.Links {
		switch {
		case link.Plain != nil:
			items = append(items, link.Plain.items...)
		case link.Postfix != nil:
			items = append(items, item{operator: link.Postfix.operator})
		default:
			items = f.appendTerm(append(items, item{operator: link.Infix.operator}), link.Term)
		}
	}
	return items
}

func (f *folder) expression(e *expression) lang.Expr { return f.whole(f.flatten(e)) }

// whole folds all of a run, which may be x -> condition.
func (f *folder) whole(items run) lang.Expr {
	result := f.value(&items)
	if name, named := result.(*lang.Name); named && f.mistake == nil && items.skip(lex.Arrow) {
		body := f.value(&items)
		result = &lang.Lambda{Span: name.To(body.Where()), Var: name.Name, Body: body}
	}
	f.finish(items)
	return result
}

// finish reports the phrase that stopped the folding of a run, if any is left.
func (f *folder) finish(rest run) {
	if len(rest) == 0 || f.mistake != nil {
		return
	}
	switch stop := rest[0]; stop.Phrase {
	case lex.Arrow:
		f.fail(lex.MistakeAt(lang.CodeSyntax, stop.span, "-> needs one name before it").
			WithHint("write any(list, x -> condition); a field inside another is a.b"))
	case lex.Escape:
		f.fail(lex.MistakeAt(lang.CodeSyntax, stop.span,
			"escape belongs after the pattern of like, ilike or similar to"))
	case lex.From:
		f.fail(lex.MistakeAt(lang.CodeSyntax, stop.span, "from belongs in extract(month from x)"))
	default:
		f.fail(lex.MistakeAt(lang.CodeSyntax, stop.span, "this %s belongs to no case", stop.Words[0]))
	}
}

// value folds the front of the run up to the first phrase that is no operator.
func (f *folder) value(items *run) lang.Expr {
	if f.mistake != nil {
		return &lang.Literal{}
	}
	return f.settled(f.climb(items, lang.PrecOr))
}

// settled returns e as it may stand in the tree.
func (f *folder) settled(e lang.Expr) lang.Expr {
	if e, ok := e.(*interval); ok {
		return f.asDuration(e)
	}
	return e
}

// climb folds operators from the front of the run while they bind at least as tightly as least.
func (f *folder) climb(items *run, least lang.Precedence) lang.Expr {
	left := f.operand(items, least)
	loosest := lang.PrecOperand
	for f.mistake == nil && len(*items) > 0 && (*items)[0].Precedence >= least {
		o := items.next().operator
		if o.Precedence > loosest {
			f.fail(lex.MistakeAt(lang.CodeSyntax, o.span, "%s cannot follow an is test", o.Op.Spelling(o.Negated)).
				WithHint("put the test before it in parentheses"))
		}
		left, loosest = f.withIntervals(f.apply(o, left, items)), o.Precedence
	}
	return left
}

func (f *folder) operand(items *run, least lang.Precedence) lang.Expr {
	first := items.next()
	if first.operand != nil {
		return first.operand
	}
	if first.IsOperator() && first.Precedence < least {
		f.fail(lex.MistakeAt(lang.CodeSyntax, first.span, "not cannot stand inside a comparison").
			WithHint("put it before the whole comparison, or put it and its operand in parentheses"))
	}
	f.depth++
	if f.depth > f.nesting {
		f.fail(lex.TooDeep(first.span, f.nesting))
		return &lang.Literal{}
	}
	defer func() { f.depth-- }()
	if !first.IsOperator() {
		return f.caseOf(first.operator, items)
	}
	operand := f.settled(f.climb(items, first.Precedence))
	span := first.span.To(operand.Where())
	return &lang.Operation{Span: span, Op: first.Op, OpSpan: first.span, Args: []lang.Expr{operand}}
}

// apply takes the operands that follow an infix or postfix operator.
func (f *folder) apply(o operator, left lang.Expr, items *run) *lang.Operation {
	e := &lang.Operation{Span: left.Where().To(o.span), Op: o.Op, Negated: o.Negated, OpSpan: o.span}
	e.Args = append(make([]lang.Expr, 0, 2), left)
	if o.Fixity == lang.Postfix {
		return e
	}
	for {
		e.Args = append(e.Args, f.climb(items, o.Precedence+1))
		if f.mistake != nil || len(*items) == 0 || !continues(e, (*items)[0].Phrase) {
			break
		}
		items.next()
	}
	e.End = e.Args[len(e.Args)-1].Where().End
	if paren, ok := e.Args[1].(*lang.Paren); ok && o.Op == lang.OpIn {
		e.Args[1] = &lang.Sequence{Span: paren.Span, Items: []lang.Expr{paren.X}, Round: true}
	}
	if each, ok := e.Args[1].(*lang.Each); ok && each.Over == lang.Scalars && o.Op.IsPattern() {
		f.fail(lex.MistakeAt(lang.CodeSyntax, each.Span, "a pattern needs quotes"))
	}
	if o.Op == lang.OpBetween && len(e.Args) < 3 {
		code := lang.CodeSyntax
		if len(*items) == 0 {
			code = lang.CodeUnfinished
		}
		f.fail(lex.MistakeAt(code, o.span.To(e.Span), "between needs both ends").WithHint("write x between 1 and 5"))
	}
	return e
}

// continues reports whether the phrase brings e one more operand.
func continues(e *lang.Operation, next *lex.Phrase) bool {
	switch {
	case !next.IsOperator():
		return next == lex.Escape && len(e.Args) == 2 && e.Op.Operator().Escapes
	case e.Op == lang.OpBetween:
		return len(e.Args) == 2 && next.Op == lang.OpAnd
	}
	return e.Op.IsLogic() && next.Op == e.Op
}

func (f *folder) appendTerm(items run, t *term) run {
	for _, p := range t.Prefixes {
		items = append(items, item{operator: p.operator})
	}
	e := f.primary(t)
	for i := range t.Steps {
		e = f.step(f.settled(e), &t.Steps[i])
	}
	return append(items, item{operand: e})
}

func (f *folder) primary(t *term) lang.Expr {
	switch {
	case t.Leaf != nil:
		return t.Leaf.expr
	case t.Call != nil:
		return f.call(t.Call)
	case t.Square != nil:
		return bracketed(&t.Square.Open, &t.Square.Close, f.list(t.Square.Plain, t.Square.Items))
	}
	return bracketed(&t.Round.Open, &t.Round.Close, f.list(t.Round.Plain, t.Round.Items))
}

// bracketed returns the node for items in brackets. The first token opens those, or names a function.
func bracketed(first, last *lexer.Token, items []lang.Expr) lang.Expr {
	span := lex.SpanOf(first).To(lex.SpanOf(last))
	switch {
	case first.Type == lex.Word:
		return &lang.Call{Span: span, Name: first.Value, NameSpan: lex.SpanOf(first), Args: items}
	case first.Value == "(" && len(items) == 1:
		return &lang.Paren{Span: span, X: items[0]}
	}
	return &lang.Sequence{Span: span, Items: items, Round: first.Value == "("}
}

func (f *folder) call(c *call) lang.Expr {
	if !strings.EqualFold(c.Name.Value, "extract") || c.Args.Plain != nil || len(c.Args.Items) != 1 {
		return bracketed(&c.Name, &c.Args.Close, f.list(c.Args.Plain, c.Args.Items))
	}
	name, items := lex.SpanOf(&c.Name), f.flatten(&c.Args.Items[0])
	if len(items) > 2 && items[1].Phrase == lex.From {
		return f.extraction(name.To(lex.SpanOf(&c.Args.Close)), name, items)
	}
	return bracketed(&c.Name, &c.Args.Close, []lang.Expr{f.whole(items)})
}

func (f *folder) step(x lang.Expr, s *step) lang.Expr {
	if each, ok := x.(*lang.Each); ok && each.Over == lang.Scalars && s.Name.Type != lex.Gap {
		f.fail(stepAfterScalars(each))
	}
	switch span := x.Where().To(lex.SpanOf(&s.Close)); {
	case s.Each:
		return &lang.Each{Span: span, X: x}
	case s.Key != nil:
		return &lang.Index{Span: span, X: x, Key: f.expression(s.Key)}
	case s.Close.Value != "":
		return &lang.Each{Span: span, X: x, Over: lang.Items}
	}
	name := lex.SpanOf(&s.Name)
	if s.Name.Value == "*" {
		return &lang.Each{Span: x.Where().To(name), X: x, Over: lang.Scalars}
	}
	if s.Name.Type == lex.Gap {
		return &lang.Bad{Span: x.Where().To(name), X: x}
	}
	return &lang.Member{Span: x.Where().To(name), X: x, Name: nameOf(&s.Name), NameSpan: name}
}

func stepAfterScalars(each *lang.Each) *lex.Mistake {
	m := lex.MistakeAt(lang.CodeSyntax, each.Span, "* stands for single values at any depth, so no step can follow it")
	if _, isRow := each.X.(*lang.Row); !isRow {
		m.WithFix(lang.Span{Start: each.X.Where().End, End: each.End}, "[*]")
	}
	return m
}

func (f *folder) list(plain *plainItems, rest []expression) []lang.Expr {
	items := make([]lang.Expr, 0, len(rest))
	if plain != nil {
		items = plain.exprs
		for i, item := range items {
			items[i] = f.settled(item)
		}
	}
	for i := range rest {
		items = append(items, f.expression(&rest[i]))
	}
	return items
}

// verify finds what only the finished tree shows: depth that came from chains
// of operators or steps, and a round list that does not follow in.
func (f *folder) verify(e lang.Expr, depth int) {
	if f.mistake != nil {
		return
	}
	if depth > f.nesting {
		f.fail(lex.TooDeep(e.Where(), f.nesting))
	}
	if list, ok := e.(*lang.Sequence); ok && list.Round {
		f.fail(roundList(list))
	}
	if _, ok := e.(*lang.Paren); !ok { // the scanner has counted those
		depth++
	}
	children := lang.Children(e)
	if in, ok := e.(*lang.Operation); ok && in.Op == lang.OpIn {
		if list, ok := children[1].(*lang.Sequence); ok {
			children = append(children[:1:1], list.Items...)
		}
	}
	for _, child := range children {
		f.verify(child, depth)
	}
}

func roundList(list *lang.Sequence) *lex.Mistake {
	if len(list.Items) == 0 {
		return lex.MistakeAt(lang.CodeSyntax, list.Span, "there is nothing in these parentheses")
	}
	return lex.MistakeAt(lang.CodeSyntax, list.Span, "a list in parentheses belongs after in").
		WithHint("write x in (1, 2); anywhere else a list is [1, 2]")
}
