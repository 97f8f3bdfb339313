package eval

import (
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// operand compiles a value that is about to be read through.
func (c *compiler) operand(n plan.Node) getter { return c.meter(n, c.value(n)) }

// meter makes get pay for the bytes of its value, wherever the compiler is metered.
func (c *compiler) meter(n plan.Node, get getter) getter {
	if !c.metered {
		return get
	}
	if constant, ok := n.(*plan.Const); ok && call.ScanCost(constant.Value) == 0 {
		return get
	}
	// What no fast path decides may be read in several ways, and then found invalid.
	const stepsPerOperand = 3
	at, accents := c.site(n), c.hasAccents()
	return func(row rowRef, s *scratch) value.Value {
		if !s.Spend(0) { // Getting a value can be work too, and every later operand of an or still runs.
			return at.value(s, s.OutOfWork())
		}
		v := get(row, s)
		if !s.Spend(stepsPerOperand+call.ScanCost(v)) || accents && !s.SpendOnNFC(v) {
			return at.value(s, s.OutOfWork())
		}
		return v
	}
}

// freeWeight returns how much of a pattern's weight need not be paid for. The
// patterns outside loops share one allowance, so that many small ones cannot add up.
func (c *compiler) freeWeight(n *plan.Match) int {
	if c.metered {
		return 0
	}
	total := 0
	var add func(plan.Node) bool
	add = func(part plan.Node) bool {
		if match, ok := part.(*plan.Match); ok {
			total += patternWeight(match)
		}
		if loop, ok := part.(*plan.Loop); ok {
			plan.Walk(loop.List, add)
			return false
		}
		return true
	}
	plan.Walk(c.root, add)
	return int(int64(patternWeight(n)) * lightPattern / int64(max(total, lightPattern)))
}

// patternWeight takes a pattern that comes from the row to need the whole allowance.
func patternWeight(n *plan.Match) int {
	switch {
	case n.Matcher != nil:
		return min(n.Matcher.Weight, lightPattern)
	case literalTests[n.Op] != nil:
		return 0
	}
	return lightPattern
}

// hasAccents reports whether some constant is beyond ASCII, so that comparing with it brings texts to NFC.
func (c *compiler) hasAccents() bool {
	if c.accents == nil {
		c.accents = new(plan.Contains(c.root, func(n plan.Node) bool {
			constant, ok := n.(*plan.Const)
			return ok && isAccented(constant.Value)
		}))
	}
	return *c.accents
}

func isAccented(v value.Value) bool {
	if v.Kind() == lang.List {
		for element := range v.Elements() {
			if isAccented(element) {
				return true
			}
		}
	}
	return v.Kind() == lang.Text && !words.IsASCII(v.Text())
}

// weight is the steps of work that running n once takes, besides the turns of its loops and the bytes it reads.
func weight(n plan.Node) (steps int64) {
	const stepsPerCall = 3
	plan.Walk(n, func(n plan.Node) bool {
		switch n := n.(type) {
		case *plan.Const, *plan.Truth:
		case *plan.Call:
			steps += stepsPerCall
		case *plan.Loop:
			steps += stepsPerCall + weight(n.List)
			return false
		default:
			steps++
		}
		return true
	})
	return steps
}
