package scan

import (
	"context"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// A Heap is the rows that [Data.Sort] has put under one number.
type Heap struct {
	Rows  int64
	First []*Row
}

// A Sorter takes the answer of each condition for one row, and puts the row on any number of heaps.
// It may change the answers, and is called from many goroutines.
type Sorter func(answers []lang.Truth, put func(heap int))

// Sort tests every row with several conditions in one pass. It counts the rows on each heap, and keeps the first few.
func (d Data) Sort(
	ctx context.Context, conditions []plan.Node, heaps, keep int, sorter Sorter,
) ([]Heap, Notices, error) {
	var shares [][]int64
	var first picker
	all := plan.Join(lang.OpOr, conditions...) // It stands for them when the rows' layout is decided.
	notices, err := d.run(ctx, rows.Job{Kept: &first}, all, plain, func(eval.Program, eval.Worker) visit {
		mine, answers := make([]int64, heaps), make([]lang.Truth, len(conditions))
		shares = append(shares, mine)
		var tests []func(*rows.Row) lang.Truth
		var row *rows.Row
		var out *rows.Output
		put := func(heap int) {
			if mine[heap]++; mine[heap] <= int64(keep) {
				first.add(&Row{Row: row.Clone(), heap: heap}, out)
			}
		}
		return func(next *rows.Row, nextOut *rows.Output) {
			if row, out = next, nextOut; tests == nil {
				tests = testsFor(row.Layout, conditions)
			}
			for i, test := range tests {
				answers[i] = test(row)
			}
			sorter(answers, put)
		}
	})
	sorted := make([]Heap, heaps)
	for _, share := range shares {
		for heap, n := range share {
			sorted[heap].Rows += n
		}
	}
	for _, row := range first.picked {
		if heap := &sorted[row.heap]; len(heap.First) < keep {
			heap.First = append(heap.First, row)
		}
	}
	return sorted, notices, err
}

// testsFor compiles conditions for one worker. The scan has compiled their join for this layout,
// and has loaded each row into it, so neither can fail here.
func testsFor(layout *rows.Layout, conditions []plan.Node) (tests []func(*rows.Row) lang.Truth) {
	for _, condition := range conditions {
		p, _ := rowformat.Of(layout).Compile(rowformat.Query{Plan: condition, SelectsNothing: true})
		w := p.NewWorker()
		load := p.NewLoader(w)
		tests = append(tests, func(row *rows.Row) lang.Truth {
			if load(row.Text, row.Cells) != nil {
				return lang.Invalid
			}
			return w.Test(0).Truth
		})
	}
	return tests
}
