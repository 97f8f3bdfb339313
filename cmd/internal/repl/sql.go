package repl

import (
	"context"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/sqlgen"
)

// sql writes the latest condition as a WHERE clause, with the parameters' values in it.
func (s *Session) sql(_ context.Context, name string) error {
	dialect, err := sqlgen.Lookup(name)
	if err != nil {
		return err
	}
	if _, err := s.lastCondition(); err != nil {
		return err
	}
	settings := s.settings()
	settings.Clock = nil // now() is for the database to answer
	if settings.Row != nil && settings.Row.Columns {
		settings.Row = s.tableType()
	}
	condition, err := check.Condition(s.condition, settings)
	if err != nil {
		return err
	}
	clause, err := sqlgen.Where(plan.Hold[rowsift.Filter](condition), dialect, sqlgen.Options{Inline: true})
	if err == nil {
		s.Out.Line(words.Printable(clause.SQL)) // on one line, to be copied
	}
	return err
}

// tableType is the CSV header with the kinds that a database would give its columns.
func (s *Session) tableType() *lang.Type {
	header := eval.HeaderType(rowformat.Of(s.sample.Layout).Columns)
	for i, column := range header.Fields {
		if f := s.sample.Find(lang.Path{{Name: column.Name}}); f != nil && len(f.Kinds.Each()) == 1 {
			header.Fields[i].Type = lang.TypeOf(f.Kinds)
		} else if f == nil || f.Kinds == lang.Null {
			header.Fields[i].Type = nil
		}
	}
	return header
}
