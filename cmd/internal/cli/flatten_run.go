package cli

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/rowwriter"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/rows"
)

// A flattenJob is one run of rowsift flatten.
type flattenJob struct {
	input    rows.Input
	columns  []flatten.Column
	given    bool // the columns were not found in the data
	specOnly bool // the columns are written, and no rows
	options  flatten.Options
	where    *rowsift.Filter // nil if every row is wanted
	writing  rows.WriteOptions
	bad      *badRows
	bar      *progressBar

	table     *flatten.Table
	condition *flatCondition
	writer    *rowwriter.Writer
	workers   []*flattenWorker // of the source being read
	tally     flattenTally     // of the sources before it
	notes     []string         // for standard error, when all is written
}

// sampleBytes is how much of its input a worker looks through for the paths to
// suggest in place of a misspelled one: hundreds of rows, yet no time to speak of.
const sampleBytes = 256 << 10

type flattenWorker struct {
	*flattenJob
	reader *flatten.Reader
	cells  []rowwriter.Cell
	asJSON []int // columns whose texts are written with their quotes

	from    *jsonColumn // nil for JSON rows
	sources []int       // by input: its column in this file
	inputs  []string

	tested  flatRow
	matched []bool // by flat row of the current input row

	sample  *flatten.Finder
	sampled int
}

func (j *flattenJob) run(ctx context.Context, dst io.Writer) (err error) {
	if j.table, err = flatten.New(j.columns, j.options); err != nil {
		return err
	}
	if j.where != nil {
		if j.condition, err = bindFlat(j.where, j.table.Columns(), j.input); err != nil {
			return err
		}
	}
	var names []string
	for _, column := range j.table.Columns() {
		names = append(names, column.Name)
	}
	j.writer = rowwriter.New(dst, rowwriter.Options{
		Format: string(j.writing.Format), RawCells: j.writing.RawCells, Width: j.writing.Width,
	})
	j.tally = flattenTally{
		Stats: flatten.Stats{Found: make([]bool, len(names))},
		paths: map[string]bool{}, keys: map[string]bool{}, multiplied: map[string]bool{},
	}
	start := func(layout *rows.Layout) (rows.Plan, error) {
		plan, err := j.plan(layout)
		if err != nil {
			return plan, err
		}
		return plan, j.writer.Start(names)
	}
	counts, err := rows.Run(ctx, j.input, rows.Job{
		Start: start, Kept: j.writer, OnBadRow: j.bad.handler(), Progress: j.progress, Expects: j.expects(),
	})
	if err != nil {
		return err
	}
	j.tallyWorkers()
	if counts.Read > counts.Bad {
		j.notes = append(j.notes, j.tally.notes(j)...)
	}
	if err := j.writer.Start(names); err != nil {
		return err
	}
	if warning := j.writer.Warning(); warning != nil {
		j.notes = append(j.notes, screen.Message(warning))
	}
	return j.writer.Close()
}

func (j *flattenJob) plan(layout *rows.Layout) (plan rows.Plan, err error) {
	j.tallyWorkers()
	var from *jsonColumn
	var sources []int
	plan.Validates = layout.Columns == nil
	if !plan.Validates {
		if from, err = j.fromColumn(layout); err != nil {
			return plan, err
		}
		plan.Cells, plan.AllCells = []int{from.index}, len(j.options.Inputs) > 0
		for i := range layout.Columns {
			if plan.AllCells && i != from.index {
				sources = append(sources, i)
			}
		}
	}
	plan.NewWork = func() rows.Work {
		w := &flattenWorker{
			flattenJob: j, reader: j.table.NewReader(), sample: flatten.NewFinder(j.options.From),
			from: from, sources: sources, inputs: make([]string, len(sources)),
			cells: mem.SliceApart[rowwriter.Cell](len(j.table.Columns())),
		}
		for i, column := range j.table.Columns() {
			w.cells[i].JSON = true
			if column.Type == flatten.JSON && !j.writing.Format.IsJSON() {
				w.asJSON = append(w.asJSON, i)
			}
		}
		j.workers = append(j.workers, w)
		if j.where != nil {
			w.tested = flatRow{flatCondition: j.condition, sources: sources}
			w.tested.object = w.tested.asObject()
			return w.writeMatching
		}
		return w.writeAll
	}
	return plan, nil
}

// progress also keeps a table from holding back the rows of a slow stream.
func (j *flattenJob) progress(p rows.Progress) {
	j.bar.show(p)
	if p.TotalBytes == 0 && p.Elapsed >= time.Second {
		_ = j.writer.Flush() // the next write fails as well
	}
}

func (w *flattenWorker) writeAll(row *rows.Row, out *rows.Output) error {
	for cells, err := range w.flatRows(row) {
		if err != nil {
			return err
		}
		w.write(cells, out)
	}
	return nil
}

// writeMatching tests all the flat rows first, so that a bad row leaves none behind.
func (w *flattenWorker) writeMatching(row *rows.Row, out *rows.Output) error {
	w.tested.record, w.matched = row, w.matched[:0]
	for cells, err := range w.flatRows(row) {
		if err != nil {
			return err
		}
		ok, err := w.tested.matches(cells)
		if err != nil {
			return err
		}
		w.matched = append(w.matched, ok)
	}
	i := 0
	for cells := range w.reader.Again() {
		if w.matched[i] {
			w.write(cells, out)
		}
		i++
	}
	return nil
}

func (w *flattenWorker) write(cells []string, out *rows.Output) {
	for i, cell := range cells {
		w.cells[i].Text = cell
	}
	for _, i := range w.asJSON {
		w.cells[i].JSON = cells[i] == "" || cells[i][0] != '"'
	}
	out.Kept = w.writer.Append(out.Kept, w.cells)
	out.Keep()
}

func (w *flattenWorker) flatRows(row *rows.Row) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		text := w.from.nested(row)
		if w.given && w.sampled+len(text) <= sampleBytes {
			w.sampled += len(text)
			_, _ = showRow(w.sample, text, w.from == nil) // the reader reports what is wrong with it
		}
		if w.from == nil {
			w.reader.Rows(text)(yield)
			return
		}
		for i, source := range w.sources {
			w.inputs[i] = row.Cells[source]
		}
		w.reader.Unpack(mem.String(text), w.inputs)(yield)
	}
}
