package eval

import (
	"cmp"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *compiler) arithmetic(n *plan.Arithmetic) getter {
	op, zone, at := n.Op, c.Zone, c.site(n, n.Args...)
	left := c.operand(n.Args[0])
	if op == lang.OpNegate {
		return func(row rowRef, s *scratch) value.Value { return at.value(s, value.Negate(left(row, s), zone)) }
	}
	right := c.operand(n.Args[1])
	return func(row rowRef, s *scratch) value.Value {
		return at.value(s, value.Arithmetic(op, left(row, s), right(row, s), zone))
	}
}

// applying compiles the nodes, and a call of apply with their values.
func (c *compiler) applying(
	n plan.Node, nodes []plan.Node, apply func(*call.Context, []value.Value) value.Value,
) getter {
	operands := make([]getter, len(nodes))
	for i, node := range nodes {
		operands[i] = c.operand(node)
	}
	at := c.site(n, nodes...)
	c.needsScratch = true
	return func(row rowRef, s *scratch) value.Value {
		start := len(s.stack)
		for _, operand := range operands {
			v := operand(row, s)
			s.stack = append(s.stack, v)
		}
		result := apply(&s.Context, s.stack[start:])
		s.stack = s.stack[:start]
		return at.value(s, result)
	}
}

func (c *compiler) list(n *plan.List) getter {
	return c.applying(n, n.Items, func(context *call.Context, items []value.Value) value.Value {
		var invalid value.Value
		for _, item := range items {
			invalid = value.FirstInvalid(invalid, item)
		}
		if !invalid.IsNull() {
			return invalid
		}
		return context.List(items)
	})
}

func (c *compiler) call(n *plan.Call) getter {
	switch fn := n.Func; fn.Form {
	case call.Ordinary:
		if fn.Unary != nil {
			return c.unary(n, fn)
		}
		return c.applying(n, n.Args, cmp.Or(n.Prepared, fn).Apply)
	case call.Coalesce:
		return c.coalesce(n)
	case call.Try:
		return c.try(n)
	case call.If:
		return c.choice(n)
	case call.Exists:
		return c.exists(n.Args[0])
	}
	panic(plan.Unknown(n.Func.Form))
}

// unary borrows a scratch only for an argument that must be converted.
func (c *compiler) unary(n *plan.Call, fn *call.Func) getter {
	operand, at, settings := c.operand(n.Args[0]), c.site(n, n.Args...), &c.Settings
	kind, call := fn.Params[0].Kinds, fn.Unary
	return func(row rowRef, s *scratch) value.Value {
		arg := operand(row, s)
		if arg.Kind() == kind {
			return at.value(s, call(arg))
		}
		own := borrow(settings)
		own.stack = append(own.stack, arg)
		result := fn.Apply(&own.Context, own.stack)
		own.stack = own.stack[:0]
		scratches.Put(own)
		return at.value(s, result)
	}
}

func (c *compiler) coalesce(n *plan.Call) getter {
	options := make([]getter, len(n.Args))
	for i, arg := range n.Args {
		options[i] = c.value(arg)
	}
	return func(row rowRef, s *scratch) (v value.Value) {
		for _, option := range options {
			v = option(row, s)
			if !v.CountsAsNull() {
				break
			}
		}
		return v
	}
}

func (c *compiler) try(n *plan.Call) getter {
	get, at := c.value(n.Args[0]), *c.site(n)
	at.lenient = true
	return func(row rowRef, s *scratch) value.Value { return at.value(s, get(row, s)) }
}

// choice compiles if(condition, a, b).
func (c *compiler) choice(n *plan.Call) getter {
	condition, then, otherwise := c.test(n.Args[0]), c.value(n.Args[1]), c.value(n.Args[2])
	return func(row rowRef, s *scratch) value.Value {
		switch answer := condition(row, s); answer.Truth {
		case lang.True:
			return then(row, s)
		case lang.Invalid:
			return answer.Value()
		}
		return otherwise(row, s)
	}
}
