package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *compiler) logic(n *plan.Logic) test {
	// Order never changes the answer, so the cheap tests get the first chance to settle it.
	var byCost [expensive + 1][]test
	parts, matches := groupPatterns(n)
	for _, part := range parts {
		cost := costOf(part)
		byCost[cost] = append(byCost[cost], c.test(part))
	}
	tests := slices.Concat(byCost[:]...)
	if matches != nil {
		return c.anyPattern(n, matches, tests)
	}
	if table := c.truthTable(n); table != nil && table.complete {
		return table.test(junction(n.Op, tests))
	}
	return junction(n.Op, tests)
}

// The classes of cost.
const (
	cheap     = iota // comparisons
	moderate         // patterns and built-in functions
	expensive        // loops, regular expressions and the caller's functions
)

func costOf(n plan.Node) (cost int) {
	plan.Walk(n, func(n plan.Node) bool {
		if cost == expensive {
			return false
		}
		switch n := n.(type) {
		case *plan.Loop:
			cost = expensive
		case *plan.Call:
			cost = moderate
			if n.Func.External {
				cost = expensive
			}
		case *plan.Match:
			if n.Matcher != nil && n.Matcher.Weight > lightPattern/8 {
				cost = expensive
			} else if n.Matcher != nil {
				cost = moderate
			}
		}
		return true
	})
	return cost
}

func not(t test) test {
	return func(row rowRef, s *scratch) value.Answer { return t(row, s).Not() }
}

func negatedIf(negated bool, t test) test {
	if negated {
		return not(t)
	}
	return t
}

// junction joins tests by and or or.
func junction(op lang.Op, tests []test) test {
	switch {
	case len(tests) == 1:
		return tests[0]
	case len(tests) == 2 && op == lang.OpAnd:
		return both(tests[0], tests[1])
	case len(tests) == 2:
		return either(tests[0], tests[1])
	case op == lang.OpAnd:
		return allOf(tests)
	}
	return anyOf(tests)
}

// The constructors below are kept from being inlined, because the compiler
// inlines nothing inside a closure whose constructor it has inlined.

//go:noinline
func both(first, second test) test {
	return func(row rowRef, s *scratch) value.Answer {
		a := first(row, s)
		if a.Truth == lang.False {
			return a
		}
		if a.Truth == lang.True {
			return second(row, s)
		}
		return a.And(second(row, s))
	}
}

//go:noinline
func either(first, second test) test {
	return func(row rowRef, s *scratch) value.Answer {
		a := first(row, s)
		if a.Truth == lang.True {
			return a
		}
		if a.Truth == lang.False {
			return second(row, s)
		}
		return a.Or(second(row, s))
	}
}

//go:noinline
func allOf(tests []test) test {
	return func(row rowRef, s *scratch) value.Answer {
		answer := value.AnswerOf(true)
		for _, t := range tests {
			if a := t(row, s); a.Truth == lang.False {
				return a
			} else if a.Truth != lang.True {
				answer = answer.And(a)
			}
		}
		return answer
	}
}

// inOrder is the and of joined filters: the first answer that is not true ends it.
//
//go:noinline
func inOrder(tests []test) test {
	return func(row rowRef, s *scratch) value.Answer {
		for _, t := range tests {
			if a := t(row, s); a.Truth != lang.True {
				return a
			}
		}
		return value.AnswerOf(true)
	}
}

//go:noinline
func anyOf(tests []test) test {
	return func(row rowRef, s *scratch) value.Answer {
		answer := value.AnswerOf(false)
		for _, t := range tests {
			if a := t(row, s); a.Truth == lang.True {
				return a
			} else if a.Truth != lang.False {
				answer = answer.Or(a)
			}
		}
		return answer
	}
}
