package cli

import (
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/rows"
)

// A flattenJob is one run of rowsift flatten.
type flattenJob struct {
	input   rows.Input
	columns []flatten.Column
	given bool // the columns were not found in the data
	options flatten.Options
	writing rows.WriteOptions
	bad     *badRows
	bar     *progressBar

	table   *flatten.Table
	writer  *rows.Writer
	workers []*flattenWorker // of the source being read
	tally   flattenTally     // of the sources before it
	notes   []string         // for standard error, when all is written
}

// sampleBytes is how much of its input a worker looks through for the paths to
// suggest in place of a misspelled one: hundreds of rows, yet no time to speak of.
const sampleBytes = 64 << 10

type flattenWorker struct {
	*flattenJob
	reader *flatten.Reader
	cells  []rows.Cell
	asJSON []int // columns whose texts are written with their quotes

	from    *jsonColumn // nil for JSON rows
	sources []int       // by input: its column in this file, or -1
	inputs  []string

	sample  *flatten.Finder
	sampled int
}

func (j *flattenJob) run(ctx context.Context, dst io.Writer) (err error) {
	if j.table, err = flatten.New(j.columns, j.options); err != nil {
		return err
	}
	var names []string
	for _, column := range j.table.Columns() {
		names = append(names, column.Name)
	}
	j.writer = rows.NewWriter(dst, j.writing)
	j.tally = flattenTally{found: make([]bool, len(names)), paths: map[string]bool{}, keys: map[string]bool{}}
	start := func(layout *rows.Layout) (rows.Plan, error) {
		plan, err := j.plan(layout)
		if err != nil {
			return plan, err
		}
		return plan, j.writer.Start(names)
	}
	counts, err := rows.Run(ctx, j.input, rows.Job{
		Start: start, Kept: j.writer, OnBadRow: j.bad.handler(), Progress: j.bar.show, Expects: j.expects(),
	})
	if err != nil {
		return err
	}
	j.retireWorkers()
	if counts.Read > counts.Bad {
		j.notes = append(j.notes, j.tally.notes(j)...)
	}
	if err := j.writer.Start(names); err != nil {
		return err
	}
	return j.writer.Close()
}

func (j *flattenJob) plan(layout *rows.Layout) (plan rows.Plan, err error) {
	j.retireWorkers()
	var from *jsonColumn
	var sources []int
	if plan.Validates = layout.Format.IsJSON(); !plan.Validates {
		if from, err = j.fromColumn(layout); err != nil {
			return plan, err
		}
		plan.Cells, plan.AllCells = []int{from.index}, len(j.options.Inputs) > 0
		header := layout.Names()
		for _, name := range j.options.Inputs {
			sources = append(sources, slices.Index(header, name))
		}
	}
	plan.NewWork = func() rows.Work {
		w := &flattenWorker{
			flattenJob: j, reader: j.table.NewReader(), sample: flatten.NewFinder(j.options.From),
			from: from, sources: sources, inputs: make([]string, len(sources)),
		}
		for i, column := range j.table.Columns() {
			w.cells = append(w.cells, rows.Cell{JSON: true})
			if column.Type == flatten.JSON && !j.writing.Format.IsJSON() {
				w.asJSON = append(w.asJSON, i)
			}
		}
		j.workers = append(j.workers, w)
		return w.work
	}
	return plan, nil
}

func (w *flattenWorker) work(row *rows.Row, out *rows.Output) error {
	for cells, err := range w.flatRows(row) {
		if err != nil {
			return err
		}
		for i, cell := range cells {
			w.cells[i].Text = cell
		}
		for _, i := range w.asJSON {
			w.cells[i].JSON = cells[i] == "" || cells[i][0] != '"'
		}
		out.Kept = w.writer.Append(out.Kept, w.cells)
		out.Keep()
	}
	return nil
}

func (w *flattenWorker) flatRows(row *rows.Row) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		text := row.Text
		if w.from != nil {
			text = mem.Bytes(w.from.text(row))
		}
		if w.sampled < sampleBytes {
			w.sampled += len(text)
			_, _ = showRow(w.sample, text, w.from == nil) // the reader reports what is wrong with it
		}
		if w.from == nil {
			w.reader.Rows(text)(yield)
			return
		}
		for i, source := range w.sources {
			if source >= 0 {
				w.inputs[i] = row.Cells[source]
			}
		}
		w.reader.Unpack(mem.String(text), w.inputs)(yield)
	}
}

// A flattenTally is what workers have learned besides the rows.
type flattenTally struct {
	omitted flatten.Omitted
	found   []bool // by column: some row had its path
	paths   map[string]bool
	keys    map[string]bool
}

func (j *flattenJob) retireWorkers() {
	t := &j.tally
	for _, w := range j.workers {
		t.omitted.Rows += w.reader.Omitted().Rows
		t.omitted.Elements += w.reader.Omitted().Elements
		for i := range t.found {
			t.found[i] = t.found[i] || w.reader.Found(i)
		}
		for _, column := range w.sample.Columns() {
			t.paths[column.Path] = true
		}
		for _, key := range w.sample.Keys() {
			t.keys[key] = true
		}
	}
	j.workers = nil
}

func (t *flattenTally) notes(j *flattenJob) (notes []string) {
	if j.options.Inner {
		note := "--inner omitted " + counted(t.omitted.Rows, "input row")
		if t.omitted.Elements > 0 {
			note += ", and " + counted(t.omitted.Elements, "element") + " of other rows,"
		}
		notes = append(notes, note+" with nothing to expand")
	}
	if from := j.options.From; len(t.keys) > 0 && !t.keys[from] && !slices.Contains(t.found[len(j.options.Inputs):], true) {
		return append(notes, "--from: no row has the key "+lang.QuoteText(from)+nearestOf(from, slices.Sorted(maps.Keys(t.keys))))
	}
	for i, column := range j.table.Columns() {
		if !t.found[i] && j.given {
			notes = append(notes, fmt.Sprintf("no row has %s, so the column %s is empty%s",
				column.Path, column.Name, nearestOf(column.Path, slices.Sorted(maps.Keys(t.paths)))))
		}
	}
	return notes
}

func (j *flattenJob) report(con *console) {
	j.bad.report(con)
	for _, note := range j.notes {
		con.warn("%s", note)
	}
}
