package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/rows"
)

// A columnSearch is flatten's first pass. Each worker passes on the rows that
// are new to it, and one finder sees those in input order, so the columns come
// in the same order however the work was shared.
type columnSearch struct {
	job      *flattenJob
	keysOnly bool
	finder   *flatten.Finder
	isJSON   bool     // the source being read
	header   []string // the columns that all CSV sources share, but for --from
	blowups  blowups
}

// rowEnd follows each row that a worker passes on. No JSON holds it.
const rowEnd = 0

var errHeaderSuffices = errors.New("the header is all that is needed")

// discover finds the columns unless they are given, and the inputs if they are wanted.
func (j *flattenJob) discover(ctx context.Context, includeInput bool) error {
	s := &columnSearch{job: j, keysOnly: j.given}
	s.finder = s.newFinder()
	search := rows.Job{Start: s.start, Kept: s, Progress: j.bar.show, Expects: j.expects()}
	if j.bad.tolerated {
		search.OnBadRow = func(*rows.RowError) error { return nil } // the second pass reports them
	}
	if _, err := rows.Run(ctx, j.input, search); err != nil && !errors.Is(err, errHeaderSuffices) {
		return err
	}
	keys, from := s.finder.Keys(), j.options.From
	if from != "" && len(keys) > 0 && s.header == nil && !slices.Contains(keys, from) {
		return fmt.Errorf("--from: no row has the key %s%s", lang.QuoteText(from), nearestOf(from, keys))
	}
	if !s.keysOnly {
		j.columns = s.finder.Columns()
	}
	if s.blowups.count > 0 && j.options.MaxRows == 0 && !j.specOnly {
		return s.blowups.refuse(j.columns)
	}
	if includeInput {
		j.options.Inputs = append(s.header, j.otherKeys(keys, s.header)...)
	}
	return nil
}

// otherKeys returns the keys of JSON rows that nothing else puts in the table.
func (j *flattenJob) otherKeys(keys, header []string) []string {
	used := append([]string{j.options.From}, header...)
	if j.options.From == "" {
		used = nil
		for _, column := range j.columns {
			if path, _ := parser.ParsePath(column.Path); len(path) > 0 && path[0].Kind == lang.NameStep {
				used = append(used, path[0].Name)
			}
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(used, key) })
}

func (s *columnSearch) newFinder() *flatten.Finder {
	finder := flatten.NewFinder(s.job.options.From)
	finder.KeysOnly = s.keysOnly
	// A row that will stop the second pass may as well stop the first.
	if j := s.job; !j.options.Inner && !j.bad.tolerated && !j.specOnly {
		finder.MaxRows = cmp.Or(j.options.MaxRows, flatten.DefaultMaxRows)
	}
	return finder
}

func (s *columnSearch) start(layout *rows.Layout) (rows.Plan, error) {
	s.isJSON = layout.Columns == nil
	if s.isJSON {
		return rows.Plan{Validates: true, NewWork: func() rows.Work { return s.newWork(nil) }}, nil
	}
	from, err := s.job.fromColumn(layout)
	if err != nil {
		return rows.Plan{}, err
	}
	if s.header == nil {
		s.header = slices.Delete(slices.Clone(layout.Columns), from.index, from.index+1)
	}
	if s.keysOnly && len(s.job.input.Sources) == 1 {
		return rows.Plan{}, errHeaderSuffices
	}
	return rows.Plan{Cells: []int{from.index}, NewWork: func() rows.Work { return s.newWork(from) }}, nil
}

func (s *columnSearch) newWork(from *jsonColumn) rows.Work {
	finder := s.newFinder()
	return func(row *rows.Row, out *rows.Output) error {
		text := from.nested(row)
		changed, err := showRow(finder, text, from == nil)
		if blowup, found := finder.Blowup(); found {
			s.blowups.add(row, blowup)
		}
		switch flattenCode(err) {
		case "", flatten.CodeTooManyRows:
			if err != nil {
				return err
			}
		case lang.CodeUnreadable:
			if !s.job.options.Lenient && !s.job.bad.tolerated {
				return err
			}
			if from != nil { // it counts as an empty cell, and might hold a rowEnd
				text = nil
			}
		}
		if changed {
			out.Kept = append(append(out.Kept, text...), rowEnd)
		}
		return nil
	}
}

// Write takes the rows that were new to a worker.
func (s *columnSearch) Write(data []byte) (int, error) {
	for text := range bytes.SplitSeq(data[:len(data)-1], []byte{rowEnd}) {
		_, err := showRow(s.finder, text, s.isJSON)
		if flattenCode(err) == flatten.CodeTooManyColumns {
			return 0, err
		}
	}
	return len(data), nil
}

// flattenCode returns the code of an error from flattening, or "" for any other.
func flattenCode(err error) lang.Code {
	if e, ok := errors.AsType[*flatten.Error](err); ok {
		return e.Code
	}
	return ""
}

// showRow shows a finder a JSON row, or else a cell that holds JSON.
func showRow(finder *flatten.Finder, text []byte, isRow bool) (changed bool, err error) {
	if isRow {
		return finder.Add(text)
	}
	return finder.AddText(mem.String(text))
}

// A jsonColumn is the column of a CSV file that --from names.
type jsonColumn struct {
	index int
	nulls []string
}

// nested returns the JSON to flatten: the row's cell, or with a nil column the row itself.
func (c *jsonColumn) nested(row *rows.Row) []byte {
	if c == nil {
		return row.JSON()
	}
	if cell := row.Cells[c.index]; !slices.Contains(c.nulls, cell) {
		return mem.Bytes(cell)
	}
	return nil
}

func (j *flattenJob) expects() []string {
	if j.options.From == "" {
		return nil
	}
	return []string{j.options.From}
}

// fromColumn finds the --from column as a condition would find it.
func (j *flattenJob) fromColumn(layout *rows.Layout) (*jsonColumn, error) {
	from := j.options.From
	if from == "" {
		return nil, fmt.Errorf("%s is read as %s, which is flat already; "+
			"name a column that holds JSON with --from COLUMN", layout.Name, layout.Format)
	}
	switch found := eval.HeaderType(rowformat.Of(layout).Columns).Find(from); len(found) {
	case 0:
		return nil, fmt.Errorf("--from: %s has no column %s%s",
			layout.Name, lang.QuoteText(from), nearestOf(from, layout.Columns))
	case 1:
		return &jsonColumn{found[0], j.input.Nulls}, nil
	}
	return nil, fmt.Errorf("--from: %s has more than one column %s", layout.Name, lang.QuoteText(from))
}

func nearestOf(name string, names []string) string {
	if nearest := words.Nearest(name, names); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
