package rows

import (
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// examinedUnknowns is how many unknown rows a worker searches for their null
// fields: enough to name the usual ones, at no cost to a long run.
const examinedUnknowns = 100

// The sides of a Filter, as indexes.
const keptSide, restSide = 0, 1

// A filterWorker is one worker's part in a Filter.
type filterWorker struct {
	program    *rowformat.Program
	condition  eval.Worker
	load       rowformat.Loader
	invert     bool
	kept, rest encoder // nil where rows go nowhere

	unknowns int
	nulls    *nameSet
}

func (w *filterWorker) work(row *Row, out *Output) (err error) {
	if err := w.load(row.Text, row.Cells); err != nil {
		return err
	}
	answer := value.AnswerOf(true)
	if !row.matches {
		answer = w.condition.Test(0)
	}
	switch answer.Truth {
	case lang.Invalid:
		return eval.Err(answer)
	case lang.Unknown:
		out.counts.Unknown++
		w.unknowns++
		if w.unknowns <= examinedUnknowns {
			w.nulls.add(w.program.NullFields(row.Text, row.Cells))
		}
	}
	side := restSide
	if (answer.Truth == lang.True) != w.invert {
		side = keptSide
		if w.kept != nil {
			out.Kept, err = w.kept(out.Kept, row)
		}
	} else if w.rest != nil {
		out.Rest, err = w.rest(out.Rest, row)
	}
	if err != nil {
		return err
	}
	if !out.worker.met[side] {
		out.worker.met[side], out.firsts[side] = true, Place{row.Layout.Name, row.Line}
	}
	if side == keptSide {
		out.Keep()
	}
	return nil
}

// A nameSet is safe for concurrent use.
type nameSet struct {
	mu    sync.Mutex
	names map[string]bool
}

func (s *nameSet) add(names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		s.names[name] = true
	}
}
