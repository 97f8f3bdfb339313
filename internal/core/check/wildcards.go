package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// scope gathers the [*] steps of one comparison, condition or list argument.
type scope struct {
	loops []*lang.Each
	keys  []string
}

// within checks a node's parts in a scope of their own, and returns its loops.
func (c *checker) within(check func()) []*lang.Each {
	outer := c.scope
	c.scope = nil
	check()
	inner := c.scope
	c.scope = outer
	if inner == nil {
		return nil
	}
	return inner.loops
}

// gathered checks e where [*] gives all the elements.
func (c *checker) gathered(e lang.Expr) (f *fact) {
	if loops := c.within(func() { f = c.expr(e) }); loops != nil {
		f.Loops, f.Gathers, f.loops = loops, true, 0
	}
	return f
}

func (c *checker) row(e *lang.Row, f *fact) {
	f.fromRow()
	if c.restricted() && c.hides(c.env.Row, map[*lang.Type]bool{}) {
		c.report(f, lang.CodeHiddenFields, e.Span, "* would search the fields that the schema leaves out").
			Hint = "name the fields one by one"
	}
}

func (c *checker) each(e *lang.Each, f *fact) {
	x := f.take(c.expr(e.X))
	f.fromRow()
	switch kinds := x.Kinds(); {
	case e.Over == lang.Scalars:
		f.take(c.whole(e.X, x))
	case kinds != lang.Null && !kinds.Has(lang.List|lang.Object):
		c.notCollection(e.X, x, f)
	case e.Over == lang.Items && kinds == lang.Object:
		f.Type = x.Type
	// It may be either, and a mix of types forgets what each hides.
	case e.Over == lang.Items && kinds.Has(lang.Object):
		f.take(c.whole(e.X, x))
	case c.listable(e.X, x, f):
		f.Type = x.Elements()
	}
	if c.scope == nil {
		c.scope = new(scope)
	}
	s, key := c.scope, loopKey(e)
	i := slices.Index(s.keys, key)
	if i < 0 && x.loops < len(s.loops) {
		if !f.broken {
			other := s.loops[len(s.loops)-1]
			d := c.report(f, lang.CodeUnrelatedLists, e.Span,
				c.quote(other)+" and "+c.quote(e)+" range over different lists in one comparison")
			d.Hint = "say how they pair up: any(" + c.quote(other.X) + ", x -> any(" + c.quote(e.X) + ", y -> …)), " +
				"or x in " + c.quote(e)
		}
		return
	}
	if i < 0 {
		i, s.loops, s.keys = len(s.loops), append(s.loops, e), append(s.keys, key)
	}
	f.Loop, f.loops = s.loops[i], i+1
}

// loopKey is the same for two [*] steps that stand for the same element, and for two paths into it that are the same.
func loopKey(e lang.Expr) string {
	if path, ok := lang.PathOf(e); ok {
		return path.String()
	}
	return lang.Print(e)
}

// negatedLoop reports tags[*] != 'spam', which people read in two ways.
func (c *checker) negatedLoop(e *lang.Operation, f *fact) {
	spelling := e.Op.Spelling(e.Negated)
	step := strings.TrimPrefix(f.Loops[0].Over.String(), ".")
	d := c.report(f, lang.CodeTwoReadings, e.Span,
		step+" with "+spelling+" has two readings: some element, or every element")
	if e.Span == (lang.Span{}) {
		return
	}
	fix(d, e.Span, "not ("+c.replacing(e, e.OpSpan, e.Op.Spelling(!e.Negated))+")", "every element")
	fix(d, e.Span, c.asLambda("any", e, f.Loops[len(f.Loops)-1]), "some element")
}

// asLambda writes e as a call of fn over the elements of loop.
func (c *checker) asLambda(fn string, e lang.Expr, loop *lang.Each) string {
	name, key := freshName(e), loopKey(loop)
	list := elementsText(c.Tree, loop)
	if x := c.facts[loop.X]; x != nil && x.loops > 0 {
		list = c.Tree.Text(loop)
	}
	isElement := func(each *lang.Each) bool {
		if f := c.facts[each]; f != nil && f.Loop != nil { // The [*] of a sum within e has a loop of its own.
			return f.Loop == c.facts[loop].Loop
		}
		return loopKey(each) == key
	}
	return fn + "(" + list + ", " + name + " -> " + withVariable(c.Tree, e, name, isElement) + ")"
}

// elementsText returns the first argument of an any that ranges over what the step does.
func elementsText(tree *lang.Tree, step *lang.Each) string {
	if step.Over == lang.Elements {
		return tree.Text(step.X)
	}
	return tree.Text(step)
}

// freshName returns a name for a variable that hides nothing in e.
func freshName(e lang.Expr) string {
	used := map[string]bool{}
	for node := range lang.Walk(e) {
		if name, ok := node.(*lang.Name); ok {
			used[name.Name] = true
		}
	}
	name := "x"
	for used[name] {
		name += "x"
	}
	return name
}

// withVariable returns the source of e with a name in the place of some of its [*] steps.
func withVariable(tree *lang.Tree, e lang.Expr, name string, isElement func(*lang.Each) bool) string {
	if e.Where() == (lang.Span{}) {
		return lang.Print(e)
	}
	pieces, from := []string(nil), e.Where().Start
	for node := range lang.Walk(e) {
		if each, ok := node.(*lang.Each); ok && each.Start >= from && isElement(each) {
			pieces, from = append(pieces, tree.Source[from:each.Start], name), each.End
		}
	}
	return words.Adjoin(append(pieces, tree.Source[from:e.Where().End])...)
}

// lengthOfEach reports length(tags[*]): the length of the list, or of an element?
func (c *checker) lengthOfEach(e *lang.Call, f *fact) {
	arg := lang.Unparen(e.Args[0])
	step := arg
	for step != nil && c.facts[step] != nil && c.facts[step].Loop == nil {
		step = lang.Parent(step)
	}
	each, ok := step.(*lang.Each)
	if !ok || f.broken || each.Over == lang.Scalars {
		return
	}
	d := c.report(f, lang.CodeTwoReadings, e.Span,
		c.quote(e)+" has two readings: the number of elements, or the length of some element")
	if e.Span != (lang.Span{}) {
		fix(d, e.Span, c.countOf(each), "the number of elements")
		c.lengths = append(c.lengths, pendingLength{len(c.mistakes) - 1, each})
	}
}

func (c *checker) countOf(each *lang.Each) string {
	if each.Over == lang.Items { // The length of an object is the number of its keys.
		return "count(" + c.Tree.Text(each) + ", x -> true)"
	}
	return "length(" + c.Tree.Text(each.X) + ")"
}

// pendingLength is a mistake whose second fix must wait for the comparison around it.
type pendingLength struct {
	mistake int
	loop    *lang.Each
}

func (c *checker) finishLengths(comparison lang.Expr) {
	for _, pending := range c.lengths {
		d := &c.mistakes[pending.mistake]
		if d.Code == lang.CodeTwoReadings && d.Span.Start >= comparison.Where().Start {
			fix(d, comparison.Where(), c.asLambda("any", comparison, pending.loop), "the length of some element")
		}
	}
	c.lengths = nil
}
