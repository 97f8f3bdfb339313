package eval

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// On a map, the runtime's lookups take three quarters of the time, and calls from
// closure to closure most of the rest. So a condition that only compares entries
// with texts and ranges also becomes a chain of steps, which one loop follows.

// A mapStep compares one entry, and leads to the next step or to the answer.
type mapStep struct {
	key     string
	isEqual bool
	equal   string
	numbers numberRange

	ifTrue, ifFalse *mapStep

	// isEnd marks a step that only holds the answer.
	isEnd  bool
	answer lang.Truth
}

// withSteps puts the chain for a condition, if it has one, in front of its closures.
func withSteps(n plan.Node, closures test) test {
	if _, isLogic := n.(*plan.Logic); !isLogic || plan.Joined(n) != nil || weight(n) > maxUnmetered {
		return closures
	}
	first := newCompiler(n, mapBinding{}).steps(n, &mapStep{isEnd: true, answer: lang.True}, &mapStep{isEnd: true, answer: lang.False})
	if first != nil {
		return following(first, closures)
	}
	return closures
}

// steps returns the first step of n, or nil if n has a part that is no step.
func (c *compiler) steps(n plan.Node, ifTrue, ifFalse *mapStep) (first *mapStep) {
	switch n := n.(type) {
	case *plan.Not:
		return c.steps(n.X, ifFalse, ifTrue)
	case *plan.Logic:
		for _, part := range slices.Backward(n.Parts) {
			first = c.steps(part, ifTrue, ifFalse)
			switch {
			case first == nil:
				return nil
			case n.Op == lang.OpAnd:
				ifTrue = first
			default:
				ifFalse = first
			}
		}
	case *plan.Compare:
		path, fast := c.fastCompare(n, false)
		if field, ok := path.(*plan.Field); ok && (fast.isEqual || fast.isRange) {
			first = &mapStep{key: field.Name, isEqual: fast.isEqual, equal: fast.equal, numbers: fast.numbers, ifTrue: ifTrue, ifFalse: ifFalse}
		}
	}
	return first
}

// following knows only true and false. Once an entry has been missing or of another
// type, it leaves all rows to the closures, so that they are not looked into twice.
//
//go:noinline
func following(first *mapStep, closures test) test {
	var givenUp atomic.Bool
	return func(row rowRef, s *scratch) value.Answer {
		if givenUp.Load() {
			return closures(row, s)
		}
		step := first
		for !step.isEnd {
			var holds lang.Truth
			entry := row.asMap()[step.key]
			if text, ok := entry.(string); ok && step.isEqual {
				holds = sameText(text, step.equal)
			} else if n, ok := entry.(int); ok && !step.isEqual {
				holds = step.numbers.hasInt(int64(n))
			} else if f, ok := entry.(float64); ok && !step.isEqual && !math.IsNaN(f) {
				holds = step.numbers.hasFloat(f)
			} else {
				givenUp.Store(true)
				return closures(row, s)
			}
			if holds == lang.True {
				step = step.ifTrue
			} else {
				step = step.ifFalse
			}
		}
		return value.Answer{Truth: step.answer}
	}
}
