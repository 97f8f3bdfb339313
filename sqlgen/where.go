// Package sqlgen writes a filter as a SQL WHERE clause that selects the rows
// the filter matches. What a dialect cannot say exactly is an error that points
// at it; nothing is dropped or approximated. docs/sql.md has the terms of that promise.
package sqlgen

import (
	"errors"
	"slices"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// Codes of the diagnostics that this package adds to the language's.
const (
	// CodeNotInDialect marks a part that the dialect cannot express exactly.
	CodeNotInDialect lang.Code = "not-in-dialect"
	// CodeNeedsKind marks a part whose SQL depends on what its fields hold.
	CodeNeedsKind lang.Code = "needs-kind"
	// CodeClauseLimit marks the part at which the clause grew too long, or had more arguments than the engine takes.
	CodeClauseLimit lang.Code = "clause-limit"
)

// Options change how a clause is written. The zero Options give placeholders
// from 1, and take each field for the column of its name.
type Options struct {
	// Inline writes values as quoted literals, and leaves Clause.Args empty.
	Inline bool
	// QuestionMarks writes each placeholder as ? in any dialect, as GORM, bun and sqlx's Rebind take it.
	QuestionMarks bool
	// FirstPlaceholder is the number of the first placeholder, in dialects that number them.
	FirstPlaceholder int
	// Columns maps fields, or paths such as user.name, to a column or table.column.
	// A name with a dot in it goes in backticks. If Columns is not nil, a field
	// that is in none of Columns, Expressions and Relations is an error.
	Columns map[string]string
	// Types maps fields or paths to the types of their columns, in the database's own words:
	// timestamptz, text[], jsonb. A field that it lacks is looked up by its column's name. See [TypesOf].
	Types map[string]string
	// Expressions maps fields or paths to SQL that stands in place of a column. It enters the clause
	// as it is, so it must never come from a stranger.
	Expressions map[string]string
	// Relations maps list fields, or paths such as items[*].parts, to the tables that hold their elements.
	Relations map[string]Relation
	// KeepCase writes every name as it is. Otherwise Snowflake gets a plain lower-case name in upper case.
	KeepCase bool
	// Invert selects the rows that do not match, those with nulls included. Under
	// [rowsift.WithStrict] an unknown answer is an error, and such a row is left out.
	Invert bool
	// ColumnZone is the zone whose clock the timestamps without a zone hold, such as time.UTC.
	// If it is nil, that is the filter's zone or, on MySQL, UTC. A date is always a day in the filter's zone.
	ColumnZone *time.Location
}

// Clause is a condition in SQL.
type Clause struct {
	// SQL is in parentheses, and lacks the word WHERE.
	SQL string
	// Args are the values of the placeholders: each a string, an int64 or a
	// float64, which for Spark is inside a sql.NamedArg.
	Args []any
}

// Where writes the filter in a dialect. The filter's parameters, zone and clock
// apply, and its schema tells what the columns hold.
//
// A part that cannot be written gives a [*rowsift.Error].
func Where(filter *rowsift.Filter, dialect Dialect, options Options) (Clause, error) {
	w, err := newWriter(dialect, options)
	if err != nil {
		return Clause{}, err
	}
	if plan.Of(filter) == nil {
		return Clause{}, plan.ErrNilFilter
	}
	filter, options.Invert = withoutStrictInvert(filter, options.Invert)
	condition, err := w.joined(plan.WithoutOrderedOr(plan.Of(filter)))
	if err != nil {
		return Clause{}, err
	}
	if options.Invert {
		condition = w.isTrue(condition, false)
	}
	w.checkArgs(condition)
	if err := w.err(); err != nil {
		return Clause{}, err
	}
	return w.finish(condition), nil
}

// withoutStrictInvert inverts a strict filter by its negation. A rule that denies then lets no unknown row through.
func withoutStrictInvert(filter *rowsift.Filter, invert bool) (_ *rowsift.Filter, stillInvert bool) {
	if invert && plan.IsStrict(plan.Of(filter)) {
		return rowsift.Not(filter), false
	}
	return filter, invert
}

// Split is [Where] for a filter that the dialect may not express in full. The
// engine does all that it can, and the returned filter does the rest on the rows
// that the engine selects. Together they select exactly what the filter matches.
// If nothing is left over, the returned filter is nil.
//
// A field that Options.Columns leaves out is still an error, even in a part that Go would do.
func Split(filter *rowsift.Filter, dialect Dialect, options Options) (Clause, *rowsift.Filter, error) {
	clause, err := Where(filter, dialect, options)
	if _, isMistake := errors.AsType[*rowsift.Error](err); !isMistake {
		return clause, nil, err
	}
	w, err := newWriter(dialect, options)
	if err != nil {
		return Clause{}, nil, err
	}
	filter, options.Invert = withoutStrictInvert(filter, options.Invert)
	root := plan.WithoutOrderedOr(plan.Of(filter))
	if err := w.checkAllNames(root); err != nil {
		return Clause{}, nil, err
	}
	if options.Invert {
		root = plan.Inverted(root)
	}
	selection := &selection{writer: w}
	rest := plan.Split(root, selection)
	condition := w.and(selection.required...)
	if w.built > maxBuiltBytes { // The fragments that were built last are cut short.
		condition, rest = w.truth(true), root
	}
	if rest == nil {
		return w.finish(condition), nil, nil
	}
	return w.finish(condition), plan.Hold[rowsift.Filter](rest), nil
}

// checkAllNames makes sure that the parts which are left to Go keep to the allow-list too.
func (w *writer) checkAllNames(n plan.Node) error {
	for _, root := range plan.Roots(n) {
		w.begin(root)
		w.checkNames(root)
		w.mistakes = slices.DeleteFunc(w.mistakes, func(d lang.Diagnostic) bool { return d.Code == CodeNotInDialect })
		if err := w.err(); err != nil {
			return err
		}
	}
	return nil
}

// selection is the [plan.Engine] that gathers the tests of a clause.
type selection struct {
	*writer
	required []fragment
	argsUsed int
}

func (s *selection) CanTest(n plan.Node) bool {
	_, ok := s.attempt(n)
	return ok
}

func (s *selection) Require(n plan.Node) bool {
	test, ok := s.attempt(n)
	if ok {
		s.required, s.argsUsed = append(s.required, test), s.argsUsed+s.countArgs(test)
	}
	return ok
}

// attempt writes n, and reports whether that has no mistake and leaves room for its arguments.
func (s *selection) attempt(n plan.Node) (_ fragment, ok bool) {
	declared := s.declared
	test, err := s.joined(n)
	s.mistakes, s.muted, s.declared = nil, false, declared
	return test, err == nil && s.hasRoomForArgs(s.argsUsed+s.countArgs(test))
}
