package scan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// Answers is how many rows gave each answer, indexed by it.
type Answers = [lang.Invalid + 1]int64

// Total adds up the answers.
func Total(answers Answers) (total int64) {
	for _, n := range answers {
		total += n
	}
	return total
}

// Count is how a condition answered for all the rows.
type Count struct {
	Answers Answers
	Notices Notices
	// Parts is set by [Data.CountParts].
	Parts eval.Tally

	keep  int
	first []*Row
}

// First returns the first rows that gave one of the answers.
func (c *Count) First(answers ...lang.Truth) []*Row {
	found := slices.DeleteFunc(slices.Clone(c.first), func(row *Row) bool {
		return !slices.Contains(answers, row.Truth)
	})
	return found[:min(len(found), c.keep)]
}

// Count tests every row, and keeps the first few of each answer.
func (d Data) Count(ctx context.Context, condition plan.Node, keep int) (*Count, error) {
	if d.Where == nil {
		d.unvisited = &unvisited{after: keep}
	}
	count, err := d.count(ctx, condition, keep, plain, func(_ eval.Program, w eval.Worker) func() lang.Truth {
		return func() lang.Truth { return w.Test(0).Truth }
	})
	if err != nil || d.unvisited == nil {
		return count, err
	}
	// A visit adds to no count of the run but that of the rows read.
	run := d.unvisited.counts
	count.Answers[lang.True] += run.Kept
	count.Answers[lang.Unknown] += run.Unknown
	count.Answers[lang.False] += run.Read - run.Bad - Total(count.Answers)
	return count, nil
}

// CountParts is Count that also counts the answers of each part of the condition.
func (d Data) CountParts(ctx context.Context, condition plan.Node, keep int) (*Count, error) {
	var tallies []eval.Tally
	count, err := d.count(ctx, condition, keep, explained, func(_ eval.Program, w eval.Worker) func() lang.Truth {
		tally := eval.NewTally(condition)
		tallies = append(tallies, tally)
		return func() lang.Truth { return w.Count(tally).Truth }
	})
	if err != nil {
		return nil, err
	}
	count.Parts = eval.NewTally(condition)
	for _, tally := range tallies {
		count.Parts.Add(tally)
	}
	return count, nil
}

func (d Data) count(
	ctx context.Context, condition plan.Node, keep int, compile compiler,
	newTest func(eval.Program, eval.Worker) func() lang.Truth,
) (*Count, error) {
	var shares []*Answers
	var first picker
	notices, err := d.run(ctx, rows.Job{Kept: &first}, condition, compile, func(p eval.Program, w eval.Worker) visit {
		test, mine := newTest(p, w), mem.Apart(Answers{})
		shares = append(shares, mine)
		return func(row *rows.Row, out *rows.Output) {
			truth := test()
			mine[truth]++
			if mine[truth] <= int64(keep) {
				first.pick(row, truth, out)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	count := &Count{Notices: notices, keep: keep, first: first.picked}
	for _, share := range shares {
		for truth, n := range share {
			count.Answers[truth] += n
		}
	}
	return count, nil
}

// firstBytes keeps a sample of long rows from filling memory.
const firstBytes = 16 << 20

// First returns the first rows, read as they would be for the source, and
// whether there are more. Malformed rows are passed over.
func (d Data) First(ctx context.Context, source plan.Node, n int) (
	found []*Row, more bool, notices Notices, err error,
) {
	first := picker{room: firstBytes}
	job := rows.Job{Kept: &first, Limit: int64(n) + 1}
	notices, err = d.run(ctx, job, source, plain, func(eval.Program, eval.Worker) visit {
		return func(row *rows.Row, out *rows.Output) {
			first.pick(row, lang.True, out)
			out.Keep()
		}
	})
	more = errors.Is(err, errEnough)
	if more {
		err = nil
	}
	return first.picked[:min(n, len(first.picked))], more || len(first.picked) > n, notices, err
}

// AtLine returns the first row that stands on a line, and whether another does too.
func (d Data) AtLine(ctx context.Context, source plan.Node, line int) (row *Row, shared bool, err error) {
	d.onBadRow = func(bad *rows.RowError) error {
		if bad.Line == line {
			return bad
		}
		return nil
	}
	var near picker
	_, err = d.run(ctx, rows.Job{Kept: &near, Limit: 2}, source, plain, func(eval.Program, eval.Worker) visit {
		return func(row *rows.Row, out *rows.Output) {
			if row.Line+bytes.Count(row.Text, []byte{'\n'}) >= line {
				near.pick(row, lang.True, out)
				out.Keep()
			}
		}
	})
	switch {
	case err != nil:
		return nil, false, err
	case len(near.picked) == 0:
		return nil, false, fmt.Errorf("the rows end before line %d", line)
	case near.picked[0].Line > line:
		return nil, false, fmt.Errorf("there is no row on line %d; the next starts on line %d",
			line, near.picked[0].Line)
	}
	return near.picked[0], len(near.picked) > 1 && near.picked[1].Line == line, nil
}
