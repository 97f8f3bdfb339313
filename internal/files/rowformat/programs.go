package rowformat

import (
	"reflect"
	"slices"
	"sync"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// Programs remembers what has been compiled in a run, since the next source is most likely written as an earlier
// one was. It is safe for concurrent use. A nil one remembers nothing.
type Programs struct {
	mu     sync.Mutex
	latest []*compiled
}

// maxPrograms is room for a condition and a few expressions, under a few ways to write the columns.
const maxPrograms = 32

type compiled struct {
	plan plan.Node
	// way is all else that the program depends on.
	way     any
	program eval.Program
}

// Compiled returns the program that compile has given for this plan and an equal way, and else calls it.
func (p *Programs) Compiled(n plan.Node, way any, compile func() (eval.Program, error)) (eval.Program, error) {
	if p == nil {
		return compile()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	isSame := func(c *compiled) bool { return c.plan == n && reflect.DeepEqual(c.way, way) }
	if i := slices.IndexFunc(p.latest, isSame); i >= 0 {
		return p.latest[i].program, nil
	}
	program, err := compile()
	if err != nil {
		return nil, err
	}
	program = &batchedOnce{program, sync.OnceValue(program.Batches)}
	p.latest = slices.Insert(p.latest[:min(len(p.latest), maxPrograms-1)], 0, &compiled{n, way, program})
	return program, nil
}

// Records is [eval.Records] for one plan. The columns must not change afterwards.
func (p *Programs) Records(columns []eval.Column, n plan.Node) (eval.Program, error) {
	return p.Compiled(n, columns, func() (eval.Program, error) { return eval.Records(columns, n) })
}

// batchedOnce is a program that also keeps what it compiles for batches.
type batchedOnce struct {
	eval.Program
	batches func() func(*eval.Batch) func() eval.Answers
}

func (b *batchedOnce) Batches() func(*eval.Batch) func() eval.Answers { return b.batches() }
