package check

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *checker) operation(e *lang.Operation, f *fact) {
	switch {
	case e.Op.IsLogic():
		if !c.pipes(e, f) {
			for _, arg := range e.Args {
				f.take(c.condition(arg, e))
			}
		}
	case e.Op.IsArithmetic():
		c.arithmetic(e, f)
		if c.mayNameColumn(e) && !f.Constant {
			f.Type = nil
		}
		return
	default:
		f.Loops = c.within(func() { c.comparison(e, f) })
		f.loops = 0
		if f.Loops != nil && (e.Negated || e.Op == lang.OpIsDistinct) && !f.broken {
			c.negatedLoop(e, f)
		}
		c.finishLengths(e)
	}
	f.Type = typeOf(lang.Boolean)
}

// condition checks e where a truth is needed: at the top, in a lambda, or as an operand of parent.
func (c *checker) condition(e lang.Expr, parent *lang.Operation) (f *fact) {
	if loops := c.within(func() { f = c.expr(e) }); loops != nil {
		f.Loops, f.loops = loops, 0
	}
	kinds := f.meant()
	if f.broken || kinds == lang.Null || kinds.Has(lang.Boolean) {
		return f
	}
	// A row's 'yes' or 1 is a truth, but nobody computes or writes one on purpose.
	if kinds.Has(lang.TextLike) && c.isGiven(e) && (!f.Constant || f.Value.Truth().Truth != lang.Invalid) {
		return f
	}
	d := c.report(f, lang.CodeNotCondition, e.Where(), c.quote(e)+" is "+kinds.Phrase()+", not a condition")
	d.Hint = "compare it with something"
	if kinds == lang.List {
		d.Hint = "test it with contains, any() or is not empty"
	}
	c.suggestComparison(d, e, parent)
	return f
}

// isGiven reports whether e hands on a field's or a parameter's value as it is.
func (c *checker) isGiven(e lang.Expr) bool {
	switch e := lang.Unparen(e).(type) {
	case *lang.Literal, *lang.Operation:
		return c.facts[e].IsField
	case *lang.Call:
		fn := c.facts[e].Func
		return fn.Picks && fn.Form != call.Ordinary
	}
	return true
}

const quantity = lang.Number | lang.Time | lang.Duration

func (c *checker) arithmetic(e *lang.Operation, f *fact) {
	if c.joinedName(e, f) || c.hyphen(e, f) {
		return
	}
	for _, arg := range e.Args {
		if c.foreignValue(arg, e, f) {
			continue
		}
		f.take(c.expr(arg))
		if literal, ok := lang.Unparen(arg).(*lang.Literal); ok && literal.DoubleQuoted {
			c.doubleQuotes(literal, f)
		} else if ok && e.Op == lang.OpAdd {
			c.addedSeparator(literal, f)
		}
	}
	kinds := [2]lang.Kind{lang.Number, lang.Number}
	for i, arg := range e.Args {
		if f.broken || !c.expect(arg, f, quantity|lang.Text, lang.Number) {
			return
		}
		kinds[i] = c.facts[arg].meant()
		if kinds[i].Has(lang.Text) || kinds[i] == lang.Null {
			kinds[i] = quantity
		}
		if operand := c.facts[arg]; operand.Constant && c.trying == 0 {
			if invalid := operand.Value.AsQuantity(c.env.Zone).From(i).Invalid(); invalid != nil {
				d := c.reportInvalid(e, f, invalid)
				if e.Op == lang.OpAdd {
					d.Hint = "to join texts, use concat()"
				}
			}
		}
	}
	if !f.broken {
		c.arithmeticResult(e, kinds[0]&quantity, kinds[1]&quantity, f)
	}
}

func (c *checker) arithmeticResult(e *lang.Operation, left, right lang.Kind, f *fact) {
	op, result := e.Op, lang.Null
	if op == lang.OpNegate {
		op = lang.OpMultiply // by -1
	}
	for _, a := range left.Each() {
		for _, b := range right.Each() {
			result |= value.ArithmeticKind(op, a, b)
		}
	}
	args, constant := c.constants(e.Args)
	switch f.Type = typeOf(result); {
	case result == lang.Null && e.Op == lang.OpNegate:
		c.expect(e.Args[0], f, lang.Number|lang.Duration, lang.Number|lang.Duration)
	case result == lang.Null:
		why, hint := value.NoArithmetic(op, left, right)
		c.report(f, lang.CodeWrongKind, e.Span, c.quote(e)+" "+why).Hint = hint
	case constant && e.Op == lang.OpNegate:
		c.fold(e, f, value.Negate(args[0], c.env.Zone))
	case constant:
		c.fold(e, f, value.Arithmetic(op, args[0], args[1], c.env.Zone))
	}
}
