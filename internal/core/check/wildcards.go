package check

import (
	"slices"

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

func (c *checker) each(e *lang.Each, f *fact) {
	x := f.take(c.expr(e.X))
	f.fromRow()
	if kinds := x.Kinds(); kinds != lang.Null && !kinds.Has(lang.List|lang.Object) {
		c.notCollection(e.X, x, f)
	} else if c.listable(e.X, x, f) {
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
			d := c.report(f, lang.CodeUnrelatedLists, e.Span, c.quote(other)+" and "+c.quote(e)+" range over different lists in one comparison")
			d.Hint = "say how they pair up: any(" + c.quote(other.X) + ", x -> any(" + c.quote(e.X) + ", y -> …)), or x in " + c.quote(e)
		}
		return
	}
	if i < 0 {
		i, s.loops, s.keys = len(s.loops), append(s.loops, e), append(s.keys, key)
	}
	f.Loop, f.loops = s.loops[i], i+1
}

// loopKey is the same for two [*] steps that stand for the same element.
func loopKey(e *lang.Each) string {
	if path, ok := lang.PathOf(e); ok {
		return path.String()
	}
	return lang.Print(e)
}

// negatedLoop reports tags[*] != 'spam', which people read in two ways.
func (c *checker) negatedLoop(e *lang.Operation, f *fact) {
	spelling := e.Op.Spelling(e.Negated)
	d := c.report(f, lang.CodeTwoReadings, e.Span, "[*] with "+spelling+" has two readings: some element, or every element")
	if e.Span == (lang.Span{}) {
		return
	}
	fix(d, e.Span, "not ("+c.replacing(e, e.OpSpan, e.Op.Spelling(!e.Negated))+")", "every element")
	fix(d, e.Span, c.asLambda("any", e, f.Loops[len(f.Loops)-1]), "some element")
}

// asLambda writes e as a call of fn over the elements of loop.
func (c *checker) asLambda(fn string, e lang.Expr, loop *lang.Each) string {
	name, key := "x", loopKey(loop)
	for node := range lang.Walk(e) {
		if used, ok := node.(*lang.Name); ok && used.Name == name {
			name += "x"
		}
	}
	body, from := []string(nil), e.Where().Start
	for node := range lang.Walk(e) {
		if each, ok := node.(*lang.Each); ok && each.Start >= from && loopKey(each) == key {
			body, from = append(body, c.Tree.Source[from:each.Start], name), each.End
		}
	}
	list := c.Tree.Text(loop.X)
	if x := c.facts[loop.X]; x != nil && x.loops > 0 {
		list = c.Tree.Text(loop)
	}
	return fn + "(" + list + ", " + name + " -> " + words.Adjoin(append(body, c.Tree.Source[from:e.Where().End])...) + ")"
}

// lengthOfEach reports length(tags[*]): the length of the list, or of an element?
func (c *checker) lengthOfEach(e *lang.Call, f *fact) {
	arg := lang.Unparen(e.Args[0])
	step := arg
	for step != nil && c.facts[step] != nil && c.facts[step].Loop == nil {
		step = lang.Parent(step)
	}
	each, ok := step.(*lang.Each)
	if !ok || f.broken {
		return
	}
	d := c.report(f, lang.CodeTwoReadings, e.Span, c.quote(e)+" has two readings: the number of elements, or the length of some element")
	if e.Span != (lang.Span{}) {
		fix(d, e.Span, "length("+c.Tree.Text(each.X)+")", "the number of elements")
		c.lengths = append(c.lengths, pendingLength{len(c.mistakes) - 1, each})
	}
}

// pendingLength is a mistake whose second fix must wait for the comparison around it.
type pendingLength struct {
	mistake int
	loop    *lang.Each
}

func (c *checker) finishLengths(comparison lang.Expr) {
	for _, pending := range c.lengths {
		if d := &c.mistakes[pending.mistake]; d.Code == lang.CodeTwoReadings && d.Span.Start >= comparison.Where().Start {
			fix(d, comparison.Where(), c.asLambda("any", comparison, pending.loop), "the length of some element")
		}
	}
	c.lengths = nil
}
