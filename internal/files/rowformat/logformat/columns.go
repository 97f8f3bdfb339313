package logformat

import (
	"regexp"
	"slices"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A cutter fills in a cell for each column from a line, or says why the line does not fit.
// It is safe for concurrent use.
type cutter func(line string, cells []string) error

// columns is the dialect of a log whose lines all have the same fields.
type columns struct {
	asWritten
	layout      *rowformat.Layout
	cut         cutter
	hasComments bool // a line that starts with # is no row
}

// newColumns returns the dialect of a source in the named format. Messages call it form.
func newColumns(r *rowformat.Reader, format, form string, names []string, cut cutter) *columns {
	layout := r.Layout
	c := &columns{layout: &layout, cut: cut}
	layout.Dialect, layout.Format, layout.ConvertsTo, layout.Form = c, format, "csv", form
	for _, name := range names {
		layout.Columns = append(layout.Columns, eval.Column{Name: name, Notation: r.Notation, Nulls: r.Nulls})
	}
	return c
}

func (c *columns) Compile(query rowformat.Query) (*rowformat.Program, error) {
	program, err := c.layout.CompileColumns(query.Plan)
	if err != nil {
		return nil, c.layout.Misfit(query.Plan, err)
	}
	return program, nil
}

func (c *columns) Select(fields []rowformat.Field) (*rowformat.Selection, error) {
	return c.layout.SelectColumns(fields)
}

func (c *columns) Cells(text []byte) []string {
	cells := make([]string, len(c.layout.Columns))
	_ = c.cut(mem.String(text), cells) // It has been cut before.
	return cells
}

func (c *columns) NewSplitter(rowformat.Needs) rowformat.Splitter {
	return mem.Apart(columnSplitter{dialect: c, cells: mem.SliceApart[string](len(c.layout.Columns))})
}

type columnSplitter struct {
	dialect *columns
	cells   []string
	object  []byte
}

func (s *columnSplitter) Cells() []string { return s.cells }

func (s *columnSplitter) JSON([]byte) []byte {
	s.object = s.dialect.layout.AppendObject(s.object[:0], s.cells)
	return s.object
}

func (s *columnSplitter) Split(block rowformat.Block, sink rowformat.Sink) error {
	return splitLines(block, sink, s.dialect.hasComments, s.try)
}

func (s *columnSplitter) try(sink rowformat.Sink, line int, text []byte, lineEnd string) error {
	if err := s.dialect.cut(mem.String(text), s.cells); err != nil {
		return err
	}
	return sink.Try(line, text, lineEnd)
}

// Pattern is the format of lines that fit a regular expression, whose named groups are the columns.
type Pattern struct{}

// Recognizes reports false: only the user knows the pattern.
func (Pattern) Recognizes(*rowformat.Reader) bool { return false }

// Read reads the lines by the pattern in the options.
func (Pattern) Read(r *rowformat.Reader) error {
	pattern, err := regexp.Compile(r.Pattern)
	if err != nil {
		return rowerr.New(rowerr.Pattern, "%v: %v", rowerr.PatternOption, err)
	}
	// Groups on the two sides of a | may share a name, and then share a column.
	var names []string
	for _, name := range pattern.SubexpNames() {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return rowerr.New(rowerr.Pattern, `%v needs a named group for each field, such as (?P<level>\w+)`,
			rowerr.PatternOption)
	}
	columnOf := make([]int, pattern.NumSubexp()+1)
	for group, name := range pattern.SubexpNames() {
		columnOf[group] = slices.Index(names, name)
	}
	cut := func(line string, cells []string) error {
		edges := pattern.FindStringSubmatchIndex(line)
		if edges == nil {
			return rowerr.New(rowerr.Pattern, "the line does not fit %v: %s", rowerr.PatternOption, rowerr.Quoted(line))
		}
		clear(cells)
		for group, column := range columnOf {
			if start, end := edges[2*group], edges[2*group+1]; column >= 0 && start < end {
				cells[column] = line[start:end]
			}
		}
		return nil
	}
	return readLines(r, newColumns(r, "pattern", "lines of a pattern", names, cut).layout)
}
