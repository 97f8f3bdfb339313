package eval

import (
	"sync"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// scratch is the memory of one evaluation. Most conditions need none, and are
// called with nil; a worker owns one, and other callers borrow one.
type scratch struct {
	funcs.Context
	// variables hold the current element of each open loop, outermost first.
	variables []lang.Value
	// stack holds arguments, and elements while they are gathered.
	stack []lang.Value

	// These hold the row of an ObjectProgram, which would escape from a local.
	row       lang.Value
	callerRow nested.Row
}

var (
	scratches       = sync.Pool{New: func() any { return new(scratch) }}
	defaultSettings = &funcs.Settings{Limits: lang.Limits{}.OrDefault()}
)

func borrow(settings *funcs.Settings) *scratch {
	s := scratches.Get().(*scratch)
	s.Reset(settings)
	return s
}

// giveBack returns the scratch to the pool, and the answer free of it.
func (s *scratch) giveBack(answer lang.Answer) lang.Answer {
	if answer.Problem != nil {
		answer.Problem.Value = answer.Problem.Value.Detached()
	}
	scratches.Put(s)
	return answer
}

// borrowing lets t be called without a scratch.
func borrowing(settings *funcs.Settings, t test) test {
	return func(row mem.Pointer, s *scratch) lang.Answer {
		if s != nil {
			return t(row, s)
		}
		s = borrow(settings)
		return s.giveBack(t(row, s))
	}
}

// open makes room for the variable of a loop at this depth.
func (s *scratch) open(slot int) {
	if slot >= len(s.variables) {
		s.variables = append(s.variables, make([]lang.Value, slot+1-len(s.variables))...)
	}
}
