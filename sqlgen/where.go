// Package sqlgen writes a filter as a SQL WHERE clause that selects the rows
// the filter matches. What a dialect cannot say exactly is an error that points
// at it; nothing is dropped or approximated. docs/sql.md has the terms of that promise.
package sqlgen

import (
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
	// Invert selects the rows that do not match, those with nulls included.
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
	condition, err := w.joined(plan.Of(filter))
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
