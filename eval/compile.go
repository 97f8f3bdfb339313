package eval

import (
	"cmp"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// The two kinds of closure.
type (
	test   func(row rowRef, s *scratch) value.Answer
	getter func(row rowRef, s *scratch) value.Value
)

// compiled is a whole condition or expression as closures.
type compiled struct {
	test  test
	value getter
	// settings are set if the closures cannot do without a scratch.
	settings *call.Settings
}

// standalone returns the test for callers that have no scratch.
func (c compiled) standalone() test {
	if c.settings != nil {
		return borrowing(c.settings, c.test)
	}
	return c.test
}

// forRows checks a plan against the binding's kind of row.
func forRows(n plan.Node, b binding) (plan.Node, error) {
	return plan.MapRoots(n, func(root plan.Node) (plan.Node, error) {
		return check.ForRows(root, bindingOf(root, b).rowType())
	})
}

// bindingOf returns the binding for one source, which may have its own way to read Go values.
func bindingOf(root plan.Node, b binding) binding {
	if b, ok := b.(goBinding); ok {
		return b.under(root.Info().Source.Types)
	}
	return b
}

func compile(n plan.Node, b binding) compiled {
	joined := plan.Joined(n)
	switch {
	case joined == nil && plan.IsCondition(n):
		return newCompiler(n, b).rootTest()
	case joined == nil:
		return newCompiler(n, b).rootValue()
	}
	var whole compiled
	tests := make([]test, len(joined.Parts))
	for i, part := range joined.Parts {
		c := compile(part, b)
		tests[i], whole.settings = c.test, cmp.Or(c.settings, whole.settings)
	}
	switch {
	case !joined.InOrder():
		whole.test = junction(joined.Op, tests)
	case joined.Op == lang.OpAnd:
		whole.test = inOrder(tests)
	default:
		for i, t := range tests {
			tests[i] = not(t)
		}
		whole.test = not(inOrder(tests))
	}
	whole.value = asValue(whole.test)
	return whole
}

// compiler turns the nodes of one source into closures.
type compiler struct {
	*plan.Source
	root    plan.Node
	binding binding

	// slots are the places in scratch.variables of the open loops' variables.
	slots map[*plan.Variable]int
	// scanned is the open loop whose elements the JSON scanner finds, if any.
	scanned *scannedLoop
	// metered says that closures pay for the bytes they read. A small condition
	// without loops need not: its work is at most a small multiple of the row.
	metered      bool
	needsScratch bool
	// accents is nil until hasAccents has looked.
	accents *bool
}

// maxUnmetered is in steps of work, and more than conditions written by hand take.
const maxUnmetered = 200

func newCompiler(root plan.Node, b binding) *compiler {
	metered := weight(root) > maxUnmetered
	source := root.Info().Source
	if _, slotted := b.(slotBinding); slotted {
		source = &plan.Source{Env: source.Env} // Closures point to its settings, and must not keep its tree.
	}
	return &compiler{Source: source, root: root, binding: bindingOf(root, b), metered: metered, needsScratch: metered}
}

func (c *compiler) rootTest() compiled {
	t, settings := c.test(c.root), &c.Settings
	if c.Strict {
		t = c.strictly(t)
	}
	if open := c.opener(); open != nil {
		t, c.needsScratch = open.before(t), true
	}
	if !c.needsScratch {
		return compiled{test: t, value: asValue(t)}
	}
	entered := func(row rowRef, s *scratch) value.Answer {
		s.Enter(settings)
		return t(row, s)
	}
	return compiled{entered, asValue(entered), settings}
}

// opener is what must happen to a row before one source can read it. It returns
// the row to run on, or why this source cannot test it.
type opener func(row rowRef, s *scratch) (rowRef, *value.Invalid)

// opener returns nil if the row needs nothing done to it, as is usual.
func (c *compiler) opener() opener {
	if b, ok := c.binding.(interface{ opener(*compiler) opener }); ok {
		return b.opener(c)
	}
	return nil
}

func (open opener) before(t test) test {
	return func(row rowRef, s *scratch) value.Answer {
		row, invalid := open(row, s)
		if invalid != nil {
			return invalid.AsAnswer()
		}
		return t(row, s)
	}
}

func (c *compiler) rootValue() compiled {
	v, settings, at := c.value(c.root), &c.Settings, c.site(c.root)
	entered := func(row rowRef, s *scratch) value.Value {
		s.Enter(settings)
		return at.value(s, v(row, s))
	}
	return compiled{c.asTest(c.root, entered), entered, settings}
}

// test compiles a node that gives an answer.
func (c *compiler) test(n plan.Node) test {
	switch n := n.(type) {
	case *plan.Logic:
		return c.logic(n)
	case *plan.Not:
		if isComparison(n.X) {
			return c.comparison(n.X, true)
		}
		return not(c.test(n.X))
	case *plan.Compare, *plan.In, *plan.Match:
		return c.comparison(n, false)
	case *plan.Search:
		return c.search(n)
	case *plan.Is:
		return c.is(n)
	case *plan.Truth:
		return c.asTest(n.X, c.operand(n.X))
	case *plan.Loop:
		return withScannedElements(c, n, c.quantifier)
	}
	panic(plan.Unknown(n))
}

// value compiles any node where a value is needed.
func (c *compiler) value(n plan.Node) getter {
	if plan.IsCondition(n) {
		return asValue(c.test(n))
	}
	switch n := n.(type) {
	case *plan.Const:
		return constant(n.Value)
	case *plan.Param:
		return c.param(n)
	case *plan.Field, *plan.Var, *plan.Member, *plan.Index:
		return c.path(n)
	case *plan.Row:
		return c.binding.whole(n)
	case *plan.List:
		return c.list(n)
	case *plan.Call:
		return c.call(n)
	case *plan.Arithmetic:
		return c.arithmetic(n)
	case *plan.Loop:
		if n.Kind == plan.Count {
			return withScannedElements(c, n, c.count)
		}
		return withScannedElements(c, n, c.collect)
	}
	panic(plan.Unknown(n))
}

func constant(v value.Value) getter {
	return func(rowRef, *scratch) value.Value { return v }
}

func asValue(t test) getter {
	return func(row rowRef, s *scratch) value.Value { return t(row, s).Value() }
}

func (c *compiler) asTest(n plan.Node, get getter) test {
	at := c.site(n, n)
	return func(row rowRef, s *scratch) value.Answer {
		v := get(row, s)
		if v.Kind() == lang.Boolean {
			return value.AnswerOf(v.Bool())
		}
		return at.answer(s, v.Truth())
	}
}
