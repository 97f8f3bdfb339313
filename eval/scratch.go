package eval

import (
	"sync"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// scratch is the memory of one evaluation. Most conditions need none, and are
// called with nil; a worker owns one, and other callers borrow one.
type scratch struct {
	call.Context
	// variables hold the current element of each open loop, outermost first.
	variables []value.Value
	// stack holds arguments, and elements while they are gathered.
	stack []value.Value

	// These hold the row, as an object or as the one word of a map, since it would escape from a local.
	row  value.Value
	word rowRef
}

var (
	scratches       = sync.Pool{New: func() any { return new(scratch) }}
	defaultSettings = &call.Settings{Limits: lang.Limits{}.OrDefault()}
)

func borrow(settings *call.Settings) *scratch {
	s := scratches.Get().(*scratch)
	s.Reset(settings)
	return s
}

// giveBack returns the scratch to the pool, and the answer free of it.
func (s *scratch) giveBack(answer value.Answer) value.Answer {
	if answer.Invalid != nil {
		answer.Invalid.Value = answer.Invalid.Value.Clone()
	}
	s.Inputs = call.Inputs{}
	scratches.Put(s)
	return answer
}

// borrowing lets t be called without a scratch.
func borrowing(settings *call.Settings, t test) test {
	return func(row rowRef, s *scratch) value.Answer {
		if s != nil {
			return t(row, s)
		}
		s = borrow(settings)
		return s.giveBack(t(row, s))
	}
}

// withOwnScratch lets t run whether or not its source has entered a scratch.
func withOwnScratch(settings *call.Settings, t test) test {
	return func(row rowRef, _ *scratch) value.Answer {
		s := borrow(settings)
		return s.giveBack(t(row, s))
	}
}

// open makes room for the variable of a loop at this depth.
func (s *scratch) open(slot int) {
	if slot >= len(s.variables) {
		s.variables = append(s.variables, make([]value.Value, slot+1-len(s.variables))...)
	}
}
