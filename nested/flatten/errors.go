package flatten

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// An Error says why a row or a set of columns cannot be flattened.
type Error struct {
	// Code is one of the codes below. For an invalid value it is the code that
	// a condition would give, such as [lang.CodeUnreadable].
	Code    lang.Code
	Message string
	// Path is the place in the row that the code is about, if there is one.
	Path string
	// Type is that of the column, if a value cannot be read as it.
	Type Type
}

// The codes of errors that only flattening has.
const (
	CodeTooManyRows    lang.Code = "too-many-rows"    // Path is the longest of the arrays
	CodeTooManyColumns lang.Code = "too-many-columns" // Path is the object with the most keys
	CodeNameCollision  lang.Code = "name-collision"
)

func (e *Error) Error() string { return words.Printable(e.Message) }

// invalid returns the error for a value. why completes a sentence about it: "is not an integer".
func invalid(code lang.Code, path lang.Path, value, why string) *Error {
	return &Error{Code: code, Path: path.String(), Message: fmt.Sprintf("%s is %s, which %s", path, value, why)}
}

// An arrayLength is an array and its greatest length in one row. Counting may
// stop once that is past the limit.
type arrayLength struct {
	path   lang.Path
	length int
}

func tooManyRows(limit int, arrays []arrayLength) error {
	e := &Error{Code: CodeTooManyRows}
	var named []string
	longest := 0
	for _, a := range arrays {
		if a.length <= 1 {
			continue
		}
		if a.length >= longest {
			e.Path, longest = a.path.String(), a.length
		}
		if a.length > limit {
			named = append(named, a.path.String()+" (which alone has more elements)")
		} else {
			named = append(named, fmt.Sprintf("%s (%d elements)", a.path, a.length))
		}
	}
	e.Message = fmt.Sprintf("this row expands into more than %d rows, through %s", limit, strings.Join(named, " and "))
	return e
}

func (r *Reader) tooManyRows() error {
	arrays := make([]arrayLength, len(r.stores))
	for i, l := range r.table.levels {
		arrays[i] = arrayLength{l.array, r.stores[i].longest}
	}
	return tooManyRows(r.table.options.MaxRows, arrays)
}

// unlessLenient drops the error of a text that holds no JSON, if invalid values are null.
func (r *Reader) unlessLenient(err error) error {
	if _, isInvalid := errors.AsType[*Error](err); isInvalid && r.table.options.Lenient {
		return nil
	}
	return err
}

func (r *Reader) unreadable(l *level, column int, v string) error {
	t, path, notation := r.table.columns[column].Type, r.table.paths[column], r.table.options.Notation
	code, why := lang.CodeUnreadable, "is not a "+string(t)
	if t == Integer {
		why = "is not an integer"
	}
	switch {
	case v[0] == '[':
		code = lang.CodeWrongKind
		why += "; write " + path.With(each).String() + " for its elements"
	case v[0] == '"' && (t.isTime() || t == Number || t == Integer):
		kind := lang.Number
		if t.isTime() {
			kind = lang.Time
		}
		// A condition tells the causes apart that an option can mend.
		read := value.TextIn(rawjson.Text(v), notation).As(kind, nil)
		if read.HasOffset() {
			read = value.NoZone(read)
		}
		if cause := read.Invalid(); cause != nil && cause.Code != lang.CodeUnreadable {
			code, why = cause.Code, cause.Why
		}
	}
	e := invalid(code, r.locate(l, path), describe(v), why)
	e.Type = t
	return e
}

func (r *Reader) keyOnArray(l *level, n *node) error {
	meant := n.path.With(each, lang.Step{Name: n.key})
	return invalid(lang.CodeWrongKind, r.locate(l, n.path), "an array",
		"has no keys; write "+meant.String()+" for a row for each element")
}

// locate replaces each [*] in a path of level l by the element now being gathered.
func (r *Reader) locate(l *level, p lang.Path) lang.Path {
	p = slices.Clone(p)
	for ; l.parent != nil; l = l.parent {
		if at := &p[len(l.array)]; at.Kind != lang.PositionStep {
			*at = r.stores[l.id].place
		}
	}
	if from := r.table.options.From; from != "" {
		p = append(lang.Path{{Name: from}}, p...)
	}
	return p
}

func describe(value string) string {
	switch value[0] {
	case '[':
		return "an array"
	case '{':
		return "an object"
	case '"':
		value = lang.QuoteText(rawjson.Text(value))
	}
	return words.Excerpt(value)
}
