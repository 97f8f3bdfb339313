// Package parquet lets package rows read Parquet files, and write rows from them
// as Parquet again. Import it for that effect alone:
//
//	import _ "github.com/rowsift/rowsift/rows/parquet"
//
// A row is given as a JSON object, and its Line is its number. The file's schema checks the condition.
package parquet

// The work is in layers. footer.go and schema.go open a file. A cursor walks the pages of one leaf, which
// decode.go turns into vectors. test.go answers a condition from those, 64 rows at a time, and render.go
// puts together only the rows that are wanted or in doubt. From there on they are treated as JSON rows are.

import (
	"context"
	"io"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/internal/files/rowformat/jsonformat"
	"github.com/rowsift/rowsift/lang"
)

// blockRows lets all cores share a large row group, yet is so many pages that few are decoded by two workers.
const blockRows = 128 << 10

func init() { rowformat.Linked["parquet"] = parquetFormat{} }

type parquetFormat struct{}

// ReadFile reads only the footer. Each worker reads the pages that its rows need.
func (parquetFormat) ReadFile(ctx context.Context, r *rowformat.Reader, data *io.SectionReader) error {
	layout := r.Layout
	if r.RowsPath != "" {
		return rowerr.New(rowerr.RowsPath,
			"%v is for JSON, and %s is Parquet; 'rowsift flatten' makes rows of its lists",
			rowerr.RowsOption, layout.Name)
	}
	if err := r.RefuseTableOptions("Parquet"); err != nil || data.Size() == 0 {
		return err
	}
	f, err := open(ctx, layout.Name, data, r.PathColumns)
	if err != nil {
		return err
	}
	d := &dialect{Dialect: jsonformat.NewDialect(r.Options), file: f, layout: &layout}
	d.rereadsTexts = len(r.Nulls) > 0 || r.Notation != lang.Notation{}
	layout.Dialect, layout.Row, layout.Converted, layout.LineEnd = d, f.rowType(), true, "\n"
	layout.Format, layout.ConvertsTo, layout.Form = "parquet", "jsonl", "Parquet"
	if _, err := r.Start(&layout); err != nil {
		return err
	}
	share := float64(data.Size()) / float64(f.firstRows[len(f.Groups)]) // of the file, for each row
	for group := range f.Groups {
		start, end := f.firstRows[group], f.firstRows[group+1]
		for blocks := (end - start + blockRows - 1) / blockRows; blocks > 0; blocks-- {
			count := (end - start) / blocks
			if err := r.Submit(rowformat.Block{Line: start + 1, Count: count}); err != nil {
				return err
			}
			if err := r.Passed(int(share * float64(count))); err != nil {
				return err
			}
			start += count
		}
	}
	return nil
}

// A dialect is that of JSON, with the names checked against the schema and the rows taken from pages.
type dialect struct {
	rowformat.Dialect
	file   *file
	layout *rowformat.Layout
	// rereadsTexts says that the options give texts another meaning, which only the reader of JSON knows.
	rereadsTexts bool
}

func (*dialect) WhyLong([]byte) error { return nil }

func (d *dialect) Compile(query rowformat.Query) (*rowformat.Program, error) {
	checked, err := plan.MapRoots(query.Plan, func(root plan.Node) (plan.Node, error) {
		return check.ForRows(root, d.layout.Row)
	})
	if err != nil {
		return nil, d.layout.Misfit(query.Plan, err)
	}
	query.Plan, query.Watch = checked, nil
	program, err := d.Dialect.Compile(query)
	if err != nil {
		return nil, err
	}
	plan.Walk(checked, func(n plan.Node) bool {
		if field, ok := n.(*plan.Field); ok {
			program.Cells = append(program.Cells, field.Column)
		}
		return true
	})
	program.Cells = sortedSet(program.Cells)
	return program, nil
}

func sortedSet(indexes []int) []int { return slices.Compact(slices.Sorted(slices.Values(indexes))) }

func (d *dialect) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	var columns []int
	fields = slices.Clone(fields)
	for i := range fields {
		column, err := d.find(&fields[i])
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	selection, err := d.Dialect.Select(fields)
	if err == nil {
		selection.Cells = columns
	}
	return selection, err
}

// find returns the column that a field lies in, and spells the field as the schema does.
func (d *dialect) find(field *rowformat.Field) (column int, err error) {
	row, inside := d.layout.Row, lang.Path(nil)
	found := row.Find(field.Name)
	if found == nil {
		found, inside = row.Find(field.Path[0].Name), field.Path[1:]
	}
	if len(found) != 1 {
		return 0, d.layout.NotOneColumn(row, field.Name)
	}
	name, within := row.Fields[found[0]].Name, row.Fields[found[0]].Type
	for i, step := range inside {
		if parent := within.At(inside[:i]); parent != nil && parent.Closed && parent.Find(step.Name) == nil {
			return 0, d.layout.NotOneColumn(row, field.Name)
		}
	}
	if field.Path = (lang.Path{{Name: name}}).With(inside...); len(inside) == 0 {
		field.Name = name
	}
	return found[0], nil
}

// A splitter hands the rows of a block to the sink, with only the columns that the job reads.
type splitter struct {
	renderer
	batch
	test         func(rows uint64) eval.Answers // nil if each row is tried by itself
	needed, all  []int
	row          int
	text, object []byte
}

func (d *dialect) NewSplitter(needs rowformat.Needs) rowformat.Splitter {
	cursors := d.file.newCursors()
	s := mem.Apart(splitter{
		renderer: renderer{cursors, make([]rendered, len(d.file.columns))},
		batch:    batch{leaves: cursors},
		needed:   sortedSet(needs.Cells),
	})
	for i := range d.file.columns {
		s.all = append(s.all, i)
	}
	if len(s.needed) == 0 && needs.Program == nil {
		s.needed = s.all
	}
	if needs.Batches && !d.rereadsTexts {
		s.test = eval.TestByParts(needs.Program.Plan, s.compile)
	}
	return s
}

func (*splitter) Cells() []string { return nil }

func (s *splitter) JSON(text []byte) []byte {
	if len(s.needed) == len(s.all) {
		return text
	}
	s.object = s.appendRow(s.object[:0], s.row, s.all)
	return s.object
}

func (s *splitter) Split(block rowformat.Block, sink rowformat.Sink) (err error) {
	failure := catch(func() {
		start := block.Line - 1
		s.enter(start)
		err = s.split(start, start+block.Count, sink)
	})
	if failure != nil {
		clear(s.byLeaf) // They may have stopped anywhere.
		return rowerr.OnFile("read", s.name, failure)
	}
	return err
}

func (s *splitter) split(start, end int, sink rowformat.Sink) error {
	for s.first = start; s.first < end; s.first += s.count {
		s.count = min(eval.BatchRows, end-s.first)
		var answers eval.Answers
		if s.test != nil {
			answers = s.test(1<<s.count - 1)
			rows := uint64(1)<<s.count - 1 // The test may have shortened the batch.
			answers.True &= rows
			answers.False &= rows
			answers.Unknown &= rows
		}
		for i := 0; i < s.count; i++ {
			if s.test != nil {
				if i = sink.Take(answers, i, nil); i >= s.count {
					break
				}
			}
			if err := s.try(s.first+i, sink); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *splitter) try(row int, sink rowformat.Sink) error {
	s.row, s.text = row, s.appendRow(s.text[:0], row, s.needed)
	if err := sink.Try(row+1, s.text, ""); err != nil {
		return sink.Reject(row+1, s.JSON(s.text), "", err)
	}
	return nil
}
