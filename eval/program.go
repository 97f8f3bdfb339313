package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
)

// program is the [Program] for every kind of row.
type program struct {
	binding binding
	// plans have been checked against the kind of row.
	plans    []plan.Node
	compiled []compiled
	// first is the test of the first plan, for callers that have no worker.
	first test
	// parts is set once the program can explain its first plan.
	parts *part
}

func newProgram(b binding, plans []plan.Node) (*program, error) {
	p := &program{binding: b, plans: make([]plan.Node, len(plans)), compiled: make([]compiled, len(plans))}
	for i, n := range plans {
		var err error
		if p.plans[i], err = forRows(n, b); err != nil {
			return nil, err
		}
		p.compiled[i] = compile(p.plans[i], b)
	}
	if len(plans) > 0 {
		p.first = p.compiled[0].standalone()
	}
	return p, nil
}

// worker is the [Worker] for every kind of row.
type worker struct {
	program *program
	row     rowRef
	scratch scratch
	// usesScratch says that the scratch must be reset for each row.
	usesScratch bool

	// width is that of a CSV record.
	width   int
	scanner *rawjson.Scanner
	json    jsonRow
	object  value.Value
	// slots is set once a plan from [Slotted] has run.
	slots *slots
}

func (p *program) NewWorker() Worker {
	w := mem.Apart(worker{program: p})
	w.usesScratch = slices.ContainsFunc(p.compiled, func(c compiled) bool { return c.settings != nil })
	switch b := p.binding.(type) {
	case *recordBinding:
		w.width = len(b.columns)
	case jsonBinding:
		w.scanner = b.keys.NewScanner()
		unescaped := make([]unescapedText, len(w.scanner.Spans))
		w.json = jsonRow{scanner: w.scanner, spans: w.scanner.Spans, unescaped: unescaped}
	}
	return w
}

func (w *worker) load(row rowRef) {
	w.row = row
	if w.slots != nil {
		w.slots.reset(w.scratch.Inputs)
	}
	if w.usesScratch {
		w.scratch.Reset(defaultSettings)
	}
}

func (w *worker) Test(i int) value.Answer { return w.program.compiled[i].test(w.row, &w.scratch) }

func (w *worker) Value(i int) value.Value { return w.program.compiled[i].value(w.row, &w.scratch) }

func (w *worker) SetInputs(in call.Inputs) { w.scratch.Inputs = in }
