package govalue

import (
	"log/slog"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Two sorts of value may be tested but must not be printed: one that its LogValue method keeps out of
// logs, and the number behind an integer that marshals to something like "****". They are read like any
// other, so that matching pays nothing for them. Whoever is about to print what came of a row first reads
// the row a second time, as a log would show it, and prints only the values that are the same in both.

// mayMask says that some type has been read that could mask a value. Most programs have none.
var mayMask atomic.Bool

func noteMasking(t reflect.Type) {
	if IsLogValuer(t) || isInteger(t) && MarshalsItself(t) && t != reflect.TypeFor[slog.Level]() {
		mayMask.Store(true)
	}
}

// IsLogValuer reports whether a t, or a pointer to one, has a LogValue method.
func IsLogValuer(t reflect.Type) bool {
	return implements[slog.LogValuer](t) || t.Implements(reflect.TypeFor[slog.LogValuer]())
}

// asLogged reads a value that has a LogValue method as what that gives.
var asLogged = &Custom{Type: reflect.TypeFor[slog.LogValuer](), Build: func(b *Builder, r *Reader, _ reflect.Type) {
	ts := b.Types
	r.ReadBy(nil, func(pointer any) value.Value { return ts.logValue(slog.AnyValue(pointer)) })
}}

// Masks reports whether the value at a path in x, which may be empty, is or holds one that must not be printed.
func (ts *Types) Masks(x any, path lang.Path) bool {
	c := maskFinder{room: maxCompared}
	return c.differ(ts.Of(x), ts.orStandard().logged().Of(x), path, 0)
}

// MayMask reports whether any value that has been read so far could be masked. If not, Masks need not be asked.
func MayMask() bool { return mayMask.Load() }

// maxCompared takes some milliseconds. A value with more parts than that counts as masked.
const maxCompared = 100_000

type maskFinder struct{ room int }

// differ compares what a condition sees with what a log shows, along a path and then at every depth.
func (c *maskFinder) differ(seen, logged value.Value, path lang.Path, depth int) bool {
	if c.room--; c.room < 0 || depth > rawjson.DefaultDepth {
		return true
	}
	switch {
	case seen.IsNull(), seen.Kind() == lang.InvalidKind:
		return false
	case seen.Kind().Has(lang.Scalar):
		return len(path) == 0 && !isShownBy(seen, logged)
	case seen.Kind() != logged.Kind():
		return true
	case len(path) == 0:
	case path[0].Kind == lang.EachStep:
		path = path[1:]
	case path[0].Kind == lang.IndexStep:
		return c.differAt(value.Int(path[0].Index), seen, logged, path[1:], depth)
	default:
		return c.differAt(value.Text(path[0].Name), seen, logged, path[1:], depth)
	}
	if seen.Listed().Kind() == lang.InvalidKind {
		return false // It cannot be printed.
	}
	if seen.Kind() == lang.Object {
		for name, member := range seen.Members() {
			if twin, _ := logged.Field(name); c.differ(member, twin, path, depth+1) {
				return true
			}
		}
		return false
	}
	cursor := 0
	for element := range seen.Elements() {
		var twin value.Value
		if twin, cursor = logged.Next(cursor); cursor < 0 || c.differ(element, twin, path, depth+1) {
			return true
		}
	}
	return false
}

func (c *maskFinder) differAt(key, seen, logged value.Value, rest lang.Path, depth int) bool {
	seen, _ = seen.At(key)
	logged, _ = logged.At(key)
	return c.differ(seen, logged, rest, depth+1)
}

func isShownBy(seen, logged value.Value) bool {
	if enum, ok := seen.Enum().(*goEnum); ok && enum.masks(seen.Unnamed()) {
		return false
	}
	return logged.Kind().Has(lang.Scalar) && string(seen.AppendText(nil, nil)) == string(logged.AppendText(nil, nil))
}

// masks reports whether the type marshals the number n to a text that neither names it nor has its digits.
func (e *goEnum) masks(n value.Value) bool {
	if !MarshalsItself(e.t) {
		return false
	}
	name := e.Name(n)
	if back, found := e.Number(name); found && back.String() == n.String() {
		return false
	}
	return !strings.Contains(digitsOf(name), digitsOf(n.String()))
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return char < '0' || char > '9' }), "")
}
