package eval

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
)

// A condition is tested on a batch of CSV rows one column at a time. A set of rows
// is the bits of a word, so and, or and not take a few instructions for all of them.
// Every other part runs as its usual closure, on the rows that are still open, and
// one that reads a single column runs only once for each distinct cell.

// maxBatchParts bounds the memory of the vectors and caches.
const maxBatchParts = 256

// A vector has a T for each row of a batch.
type vector[T any] = [BatchRows]T

// These work on a set of the rows in their worker's batch. A kernel may leave anything in out for the other rows.
type (
	batchTest     func(rows uint64) Answers
	kernel[T any] func(rows uint64, out *vector[T])
)

// Tests and kernels keep state. So what is compiled is a function that makes one for a worker.
type (
	testMaker          func(w *batchWorker) batchTest
	kernelMaker[T any] func(w *batchWorker) kernel[T]
)

type batchWorker struct {
	*Batch
	record  []string
	scratch scratch
}

// firstRow returns the lowest row of a set that is not empty. Taking rows&(rows-1) removes it.
func firstRow(rows uint64) int { return bits.TrailingZeros64(rows) % BatchRows }

func (p *program) Batches() (newTest func(*Batch) func() Answers) {
	if plan.IsStrict(p.plans[0]) { // The whole of it has an answer that its parts do not give.
		return nil
	}
	binding := *p.binding.(*recordBinding)
	binding.used = slices.Clone(binding.used) // Compiling marks columns, and others may be asking which are used.
	c := &batchCompiler{binding: &binding, compilers: map[*plan.Source]*compiler{}}
	for _, root := range plan.Roots(p.plans[0]) {
		c.compilers[root.Info().Source] = newCompiler(root, c.binding)
	}
	root := c.test(p.plans[0])
	if c.parts == 0 || c.parts > maxBatchParts {
		return nil
	}
	return func(rows *Batch) func() Answers {
		test := root(mem.Apart(batchWorker{Batch: rows, record: mem.SliceApart[string](len(c.binding.columns))}))
		return func() Answers { return test(1<<rows.Count - 1) }
	}
}

type batchCompiler struct {
	binding   *recordBinding
	compilers map[*plan.Source]*compiler
	// parts counts the closures that the condition has been divided into.
	parts int
}

func (c *batchCompiler) test(n plan.Node) testMaker {
	repeatable := !plan.Contains(n, mayVary)
	if repeatable && len(columnsOf(n)) <= 1 && plan.Joined(n) == nil {
		return c.closure(n)
	}
	switch n := n.(type) {
	case *plan.Logic:
		return c.junction(n)
	case *plan.Not:
		return negatedBatch(c.test(n.X))
	}
	if !repeatable {
		return func(*batchWorker) batchTest { return func(uint64) Answers { return Answers{} } }
	}
	return c.estimated(n, c.closure(n))
}

// mayVary reports whether n must be computed just once for a row, as now() and the caller's functions must.
func mayVary(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Call:
		return n.Func.Varies || n.Func.External
	case *plan.Param:
		return true
	}
	return false
}

func columnsOf(n plan.Node) (columns []int) {
	plan.Walk(n, func(n plan.Node) bool {
		if field, ok := n.(*plan.Field); ok && !slices.Contains(columns, field.Column) {
			columns = append(columns, field.Column)
		}
		return true
	})
	return columns
}

func (c *batchCompiler) closure(n plan.Node) testMaker {
	t := c.compilers[n.Info().Source].test(n)
	truthOf := func(row rowRef, s *scratch) byte { return byte(t(row, s).Truth) }
	newKernel := perRow(c, n, byte(undecided), truthOf, c.plainTests(n))
	return func(w *batchWorker) batchTest {
		fill, truths := newKernel(w), new(vector[byte])
		return func(rows uint64) Answers {
			fill(rows, truths)
			return AnswersOf(truths, rows)
		}
	}
}

// AnswersOf sorts rows by their truths, eight at a time. Of the four truths,
// True has only its low bit set, and Unknown only its high bit.
func AnswersOf(truths *[BatchRows]byte, rows uint64) Answers {
	const (
		lowBits = 0x0101010101010101
		gather  = 0x0102040810204080 // brings the low bit of each byte into the top byte
	)
	var low, high uint64
	for i := len(truths) - 8; i >= 0; i -= 8 {
		eight := binary.LittleEndian.Uint64(truths[i:])
		low = low<<8 | eight&lowBits*gather>>56
		high = high<<8 | eight>>1&lowBits*gather>>56
	}
	return Answers{True: rows & low &^ high, False: rows &^ (low | high), Unknown: rows & high &^ low}
}

// perRow makes a kernel of the closure for n. It gives giveUp for a row that it cannot be sure of.
func perRow[T any](
	c *batchCompiler, n plan.Node, giveUp T, closure func(rowRef, *scratch) T, loop cellLoop[T],
) kernelMaker[T] {
	c.parts++
	columns, source := columnsOf(n), c.compilers[n.Info().Source]
	return func(w *batchWorker) kernel[T] {
		// Each part has its share of the budget. If none runs out, the whole condition would not have either.
		share := source.Settings
		share.Limits.Work /= c.parts
		share.Limits.Text /= c.parts
		record, needsScratch := recordRow(w.record, len(w.record)), source.needsScratch
		checked := slices.ContainsFunc(columns, func(column int) bool { return slices.Contains(w.Checked, column) })
		compute := func(row int) T {
			for _, column := range columns {
				at := row*w.Stride + w.Places[column]
				cell := mem.String(w.Text)[w.Edges[at]+1 : w.Edges[at+1]]
				if checked || cell != "" && (cell[0] <= '"' || cell[len(cell)-1] <= ' ') {
					var ok bool
					if cell, ok = w.Cell(column, cell); !ok {
						return giveUp
					}
				}
				w.record[column] = cell
			}
			if !needsScratch {
				return closure(record, &w.scratch)
			}
			w.scratch.Reset(&share)
			if result := closure(record, &w.scratch); !w.scratch.IsOverBudget() {
				return result
			}
			return giveUp
		}
		switch len(columns) {
		case 0:
			return repeated(compute(0))
		case 1:
			cache := newCellCache(w.Batch, columns[0], maxCacheSlots/c.parts, compute)
			if !checked {
				cache.loop = loop
			}
			return cache.run
		}
		return func(rows uint64, out *vector[T]) { computeAll(compute, rows, out) }
	}
}

// repeated returns the kernel that gives one value for every row.
func repeated[T any](constant T) kernel[T] {
	all := vector[T](slices.Repeat([]T{constant}, BatchRows))
	return func(_ uint64, out *vector[T]) { *out = all }
}

func computeAll[T any](compute func(row int) T, rows uint64, out *vector[T]) {
	// Counting through a run of rows is quicker than finding each by its bit.
	for rows != 0 {
		row := firstRow(rows)
		for ; row < len(out) && rows>>row&1 != 0; row++ {
			out[row] = compute(row)
		}
		rows &^= 1<<row - 1
	}
}
