package eval

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Slotted compiles one of many plans that share the fields of a row. The fields
// are the plans of another program, and slotOf gives the index there of a path,
// or of exists(path). The result runs on that program's workers, whatever their
// kind of row, and each field is read at most once for a row.
//
// So that 100,000 of them stay small, it keeps nothing of n. An invalid value
// that it gives therefore has no place, and cannot be worded. One that runs
// rarely also goes without fast paths, which would double its size.
func Slotted(n plan.Node, slotOf func(path lang.Path, exists bool) int, runsRarely bool) func(Worker) value.Value {
	get := compile(n, slotBinding{slotOf, runsRarely}).value
	return func(of Worker) value.Value {
		w := of.(*worker)
		if w.slots == nil {
			w.slots = &slots{values: make([]slotValue, len(w.program.compiled))}
			w.slots.reset(w.scratch.Inputs)
		}
		return get(workerRow(w), &w.slots.scratch)
	}
}

// slots holds the values of a worker's plans that have been asked for.
type slots struct {
	values []slotValue
	// row counts the rows, and so tells which of the values are up to date.
	row uint64
	// scratch is that of the plans which ask, whose budget the reading must not reset.
	scratch scratch
}

type slotValue struct {
	value.Value
	row uint64
}

func (s *slots) reset(in call.Inputs) {
	s.row++
	s.scratch.Inputs = in
	s.scratch.Reset(defaultSettings)
}

func (w *worker) slot(i int) value.Value {
	known := &w.slots.values[i]
	if known.row != w.slots.row {
		*known = slotValue{w.Value(i), w.slots.row}
	}
	return known.Value
}

type slotBinding struct {
	slotOf     func(path lang.Path, exists bool) int
	runsRarely bool
}

func (slotBinding) rowType() *lang.Type { return nil }

func (b slotBinding) whole(*plan.Row) getter { return slotGetter(b.slotOf(nil, false)) }

func (b slotBinding) field(field *plan.Field) accessor {
	return b.accessor(lang.Path{{Name: field.Name}})
}

func (b slotBinding) accessor(path lang.Path) accessor {
	return accessor{
		get: slotGetter(b.slotOf(path, false)),
		member: func(name string, _ getter) (accessor, bool) {
			return b.accessor(path.With(lang.Step{Name: name})), true
		},
	}
}

//go:noinline
func slotGetter(i int) getter {
	return func(row rowRef, _ *scratch) value.Value { return row.asWorker().slot(i) }
}

// The sites of a slotted plan, which know no place.
var strictSite, lenientSite = &site{}, &site{lenient: true}
