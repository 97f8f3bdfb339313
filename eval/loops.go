package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// loop runs a body once for each element of a list, or each value of an object.
type loop struct {
	list  getter
	slot  int
	steps int64 // what one turn costs
	at    *site
	// scanned is set if the elements come from the JSON scanner, and not from list.
	scanned *scannedLoop
	// strict says that a null list or an unknown element is not passed over.
	strict bool
}

// openLoop compiles the list of a loop, and then calls body with the loop's variable in scope.
func (c *compiler) openLoop(n *plan.Loop, body func()) *loop {
	l := &loop{list: c.operand(n.List), slot: len(c.slots), steps: 1 + weight(n.Body), at: c.site(n, n.List)}
	if c.scanned != nil && c.scanned.variable == n.Variable {
		l.list, l.scanned = constant(value.List(nil)), c.scanned
	}
	l.strict = c.Strict
	if c.slots == nil {
		c.slots = map[*plan.Variable]int{}
	}
	metered := c.metered
	c.slots[n.Variable], c.metered, c.needsScratch = l.slot, true, true
	body()
	c.metered = metered
	delete(c.slots, n.Variable)
	return l
}

// elements returns the list to range over, null, or an invalid value.
func (l *loop) elements(row rowRef, s *scratch) value.Value {
	v := l.list(row, s)
	switch s.open(l.slot); v.Kind() {
	case lang.List, lang.Null, lang.InvalidKind:
	case lang.Object:
		v = s.Values(v)
	default:
		v = value.WrongKind(v, lang.List)
	}
	return l.at.value(s, v)
}

// advance makes the element at a cursor the loop's variable. It returns
// the next cursor, which is negative if there was no element.
func (l *loop) advance(list value.Value, cursor int, row rowRef, s *scratch) (next int) {
	if l.scanned != nil {
		return row.asJSON().scanner.Enter(l.scanned.array, cursor)
	}
	s.variables[l.slot], next = list.Next(cursor)
	return next
}

// enter makes element the loop's variable, and reports whether the budget allows the turn.
func (l *loop) enter(element value.Value, s *scratch) bool {
	s.variables[l.slot] = element
	return s.Spend(l.steps)
}

// isDoubt reports whether an element's answer becomes the loop's, unless another element settles that.
func (l *loop) isDoubt(a value.Answer) bool {
	return a.Truth == lang.Invalid || l.strict && a.Truth == lang.Unknown
}

// until runs body over the elements until one is true, or with !want until one is
// not true. It answers whether that happened, or ifNull for a null list.
func (l *loop) until(body test, want, ifNull bool) test {
	return func(row rowRef, s *scratch) value.Answer {
		list := l.elements(row, s)
		if list.IsNull() && !l.strict {
			return value.AnswerOf(ifNull)
		}
		if list.Kind() != lang.List {
			return list.Truth()
		}
		answer := value.AnswerOf(false)
		for cursor := l.advance(list, 0, row, s); cursor >= 0; cursor = l.advance(list, cursor, row, s) {
			if !s.Spend(l.steps) {
				return l.at.answer(s, s.OutOfWork().Truth())
			}
			if a := body(row, s); l.isDoubt(a) {
				answer = answer.Or(a)
			} else if (a.Truth == lang.True) == want {
				return value.AnswerOf(true)
			}
		}
		return answer
	}
}

// testingLoop compiles a loop whose body is a condition.
func (c *compiler) testingLoop(n *plan.Loop) (l *loop, body test) {
	l = c.openLoop(n, func() { body = c.test(n.Body) })
	return l, body
}

// quantifier compiles any and all.
func (c *compiler) quantifier(n *plan.Loop) test {
	l, body := c.testingLoop(n)
	if n.Kind == plan.All {
		return not(l.until(body, false, true))
	}
	return l.until(body, true, false)
}

func (c *compiler) count(n *plan.Loop) getter {
	l, body := c.testingLoop(n)
	return func(row rowRef, s *scratch) value.Value {
		list := l.elements(row, s)
		if list.IsNull() && !l.strict {
			return value.Int(0)
		}
		if list.Kind() != lang.List {
			return list
		}
		var n int64
		for cursor := l.advance(list, 0, row, s); cursor >= 0; cursor = l.advance(list, cursor, row, s) {
			if !s.Spend(l.steps) {
				return l.at.value(s, s.OutOfWork())
			}
			if a := body(row, s); l.isDoubt(a) {
				return a.Value()
			} else if a.Truth == lang.True {
				n++
			}
		}
		return value.Int(n)
	}
}

// collect compiles the list of what the body gives for each element.
func (c *compiler) collect(n *plan.Loop) getter {
	gather, at := c.gather(n), c.site(n)
	return func(row rowRef, s *scratch) value.Value {
		start := len(s.stack)
		v := gather(row, s)
		if v.Kind() == lang.List {
			v = s.List(s.stack[start:])
		}
		s.stack = s.stack[:start]
		return at.value(s, v)
	}
}

// gather pushes values on the stack. It returns some list if all went well, an
// invalid value if not, and null if the outermost list is null.
func (c *compiler) gather(n plan.Node) getter {
	done := value.List(nil)
	inner, ok := n.(*plan.Loop)
	if !ok || inner.Kind != plan.Collect {
		get := c.value(n)
		return func(row rowRef, s *scratch) value.Value {
			v := get(row, s)
			if v.Kind() == lang.InvalidKind {
				return v
			}
			if s.stack = append(s.stack, v); !s.Holds(len(s.stack)) {
				return s.List(s.stack) // which fails, naming the limit
			}
			return done
		}
	}
	var body getter
	l := c.openLoop(inner, func() { body = c.gather(inner.Body) })
	return func(row rowRef, s *scratch) value.Value {
		list := l.elements(row, s)
		if list.Kind() != lang.List {
			return list
		}
		for cursor := l.advance(list, 0, row, s); cursor >= 0; cursor = l.advance(list, cursor, row, s) {
			if !s.Spend(l.steps) {
				return s.OutOfWork()
			}
			if v := body(row, s); v.Kind() == lang.InvalidKind {
				return v
			}
		}
		return done
	}
}
