// Package scan asks questions of files: how many rows match, where a condition
// loses them, which values occur. Each answer comes from one more run of the
// parallel pipeline, so it is of the whole file and needs little memory.
package scan

import (
	"context"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/absent"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// Data is the rows that questions are asked of.
type Data struct {
	Input rows.Input
	// Where, if set, leaves out the rows that it does not match.
	Where plan.Node
	// Progress, if set, is called ten times a second.
	Progress func(rows.Progress)

	// onLayout is told what was decided of each source.
	onLayout func(*rows.Layout)
	// onBadRow may end the run. Otherwise malformed rows are only counted.
	onBadRow func(*rows.RowError) error
	// unvisited, if set, lets rows go without a visit once each answer has had so many, and gets the run's counts.
	unvisited *unvisited
}

type unvisited struct {
	after  int
	counts rows.Counts
}

// Notices are what the user should hear of a scan, besides its result.
type Notices struct {
	// Malformed rows could not be read at all.
	Malformed      int64
	FirstMalformed *rows.RowError
	// Absent are the fields that were asked for and that no JSON row had.
	Absent []absent.Field
}

// A compiler prepares a program for what a scan asks of it.
type compiler func(eval.Program) eval.Program

func plain(program eval.Program) eval.Program     { return program }
func explained(program eval.Program) eval.Program { return program.WithParts() }

// A visit looks at the row that its worker has loaded.
type visit func(row *rows.Row, out *rows.Output)

// run visits every row. newVisit is called once for each worker, one call at a time.
func (d Data) run(
	ctx context.Context, job rows.Job, source plan.Node, compile compiler,
	newVisit func(eval.Program, eval.Worker) visit,
) (Notices, error) {
	var notices Notices
	watch := absent.NewWatch(source, rowformat.Paths(source))
	job.Expects, job.ExpectsTexts = rowformat.Expects(source)
	if d.Where != nil {
		job.Expects, job.ExpectsTexts = rowformat.Expects(plan.Join(lang.OpAnd, source, d.Where))
	}
	job.Progress, job.MixedColumns = d.Progress, true
	job.OnBadRow = func(bad *rows.RowError) error {
		notices.Malformed++
		if notices.FirstMalformed == nil {
			notices.FirstMalformed = bad
		}
		if d.onBadRow != nil {
			return d.onBadRow(bad)
		}
		return nil
	}
	job.Start = func(layout *rows.Layout) (rows.Plan, error) {
		if d.onLayout != nil {
			d.onLayout(layout)
		}
		p, err := rowformat.Of(layout).Compile(rowformat.Query{Plan: source, Watch: watch})
		if err != nil {
			return rows.Plan{}, err
		}
		program := compile(p.Program)
		all := rows.Plan{Validates: true, Cells: p.Cells, NewWork: func() rows.Work {
			w := program.NewWorker()
			load, look := p.NewLoader(w), newVisit(program, w)
			return func(row *rows.Row, out *rows.Output) error {
				err := load(row.Text, row.Cells)
				if err == nil {
					look(row, out)
				}
				return err
			}
		}}
		if d.unvisited != nil {
			*rowformat.CountingOf(&all) = rowformat.Counting{Condition: p, First: d.unvisited.after}
		}
		return d.onlyMatches(layout, all)
	}
	counts, err := rows.Run(ctx, d.Input, job)
	if d.unvisited != nil {
		d.unvisited.counts = counts
	}
	notices.Absent = watch.Report(false)
	return notices, err
}

// onlyMatches makes a plan pass over the rows that d.Where does not match.
func (d Data) onlyMatches(layout *rows.Layout, all rows.Plan) (rows.Plan, error) {
	if d.Where == nil {
		return all, nil
	}
	where, err := rowformat.Of(layout).Compile(rowformat.Query{Plan: d.Where})
	if err != nil {
		return all, err
	}
	cells := slices.Compact(slices.Sorted(slices.Values(slices.Concat(all.Cells, where.Cells))))
	return rows.Plan{Validates: true, Cells: cells, NewWork: func() rows.Work {
		w, work := where.NewWorker(), all.NewWork()
		load := where.NewLoader(w)
		return func(row *rows.Row, out *rows.Output) error {
			if err := load(row.Text, row.Cells); err != nil || w.Test(0).Truth != lang.True {
				return err
			}
			return work(row, out)
		}
	}}, nil
}
