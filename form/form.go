// Package form reads and writes a filter as the rows of a form, the way ETL tools
// and query builders keep one:
//
//	match: all
//	conditions:
//	  - {field: occupation, operator: equals, value: Unemployed}
//	  - {field: arrived, operator: ">", other_field: due}
//
// [Parse] reads a form from YAML or JSON, [Form.Translate] gives its condition,
// and [Of] gives the form of a condition. [Operators] and [Functions] fill the
// menus of a user interface.
package form

import (
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Version is that of the format that this package writes. A stored form keeps its meaning:
// a change that would alter one needs a new version, and the old one is still read as it was.
const Version = 1

// Form is a filter as rows. With no conditions it keeps every row.
//
// Names of matches, platforms, functions and operators are kept as they were
// written, and may be in any letter case.
type Form struct {
	// Platform is snowflake, redshift, synapse, bigquery or delta. If set, it has each text value read as
	// Matillion reads its Value Column.
	Platform string
	// Match is all (the default), any or none.
	Match      string
	Conditions []Condition

	places places
}

// Condition is a row of a form, or if it has a Match or Conditions a group of rows.
type Condition struct {
	// Field is a name, or a path such as user.name. Table is the part of a joined row that holds it.
	Table, Field string
	// Function is applied to the field before it is compared.
	Function string
	Not      bool
	Operator string
	// Value is a string, bool, number (a json.Number, if it was read), time.Time or time.Duration,
	// or a slice of those. It may also be a map with one key, as in a stored form:
	// map[string]string{"time": "2024-01-31 08:30"}, {"duration": "7d"} or {"parameter": "late"}.
	Value any
	// OtherField takes the place of Value.
	OtherField string

	Match      string
	Conditions []Condition

	places places
}

func (c *Condition) isGroup() bool { return c.Match != "" || c.Conditions != nil }

// A place is where something stands in a form.
type place struct {
	path string
	position
}

// places are where the values of a form's or a row's keys were read. Under "" is the row itself.
type places map[string]position

type position struct{ line, column int }

// at returns the place of a key in the row at path, or that of the row if it lacks the key.
func (p places) at(path, key string) place {
	found, ok := p[key]
	if !ok {
		found = p[""]
	}
	return place{joinPath(path, key), found}
}

func joinPath(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}

// Codes of mistakes, beside those that a form's condition can have.
const (
	// CodeBadForm is a form that cannot be made into a condition.
	CodeBadForm lang.Code = "bad-form"
	// CodeNoForm is a part of a condition that a form cannot hold.
	CodeNoForm lang.Code = "no-form"
)

// Mistake is one thing wrong with a form.
type Mistake struct {
	// Path is the way to it from the top of the form: conditions[1].value.
	Path string
	// Line and Column count from 1. They are 0 in a form that was not read from a file.
	Line, Column  int
	Code          lang.Code
	Message, Hint string
}

// Error is all the mistakes in one form, in order.
type Error struct {
	// File, if the caller sets it, starts each mistake's line.
	File     string
	Mistakes []Mistake
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Mistakes))
	for i, m := range e.Mistakes {
		where := m.Path
		if m.Line > 0 {
			where = fmt.Sprintf("%d:%d", m.Line, m.Column)
		}
		where = strings.Trim(e.File+":"+where, ":")
		if where != "" {
			where += ": "
		}
		lines[i] = fmt.Sprintf("%s%s [%s]", where, m.Message, m.Code)
		if m.Hint != "" {
			lines[i] += "\n  hint: " + m.Hint
		}
	}
	return strings.Join(lines, "\n")
}

// maxMistakes is more than anyone reads.
const maxMistakes = 100

type mistakes []Mistake

func (m *mistakes) add(at place, message, hint string) {
	if len(*m) < maxMistakes {
		*m = append(*m, Mistake{at.path, at.line, at.column, CodeBadForm, message, hint})
	}
}

func (m mistakes) err() error {
	if len(m) == 0 {
		return nil
	}
	return &Error{Mistakes: m}
}

// unknown adds the mistake of a name that is none of the known ones.
func (m *mistakes) unknown(at place, what, name string, known, listed []string) {
	if len(*m) == maxMistakes {
		return
	}
	message := "there is no " + what + " " + quote(name)
	if nearest := words.Nearest(name, known); nearest != "" && words.LooseName(name) != "" {
		m.add(at, message+"; did you mean "+quote(nearest)+"?", "")
	} else {
		m.add(at, message, "there are "+strings.Join(listed, ", "))
	}
}

func quote(text string) string { return words.Excerpt(lang.QuoteText(text)) }
