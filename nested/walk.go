package nested

import (
	"iter"
	"strconv"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// Row is a row, or an object inside one, of the caller's own type.
type Row interface {
	// Field returns the value of a field, and whether there is such a field.
	Field(name string) (value any, ok bool)
}

// Values yields the values that a path leads to in valid JSON: one for each
// element that a step such as [*] ranges over, else just one. Where the path
// leads nowhere it yields "".
//
// The steps mean what they do in a condition. An index finds nothing in an
// object, a name finds nothing in a list, and of duplicate keys the last counts.
func Values(json string, path lang.Path) iter.Seq[string] {
	return func(yield func(string) bool) { walk(json, path, yield) }
}

// Find returns the first value that a path leads to in valid JSON, or "" if there is none.
func Find(json string, path lang.Path) string {
	json, path = follow(json, path)
	if len(path) == 0 {
		return json
	}
	for value := range Values(json, path) {
		if value != "" {
			return value
		}
	}
	return ""
}

// Children yields the elements of a valid JSON list or the values of an object,
// each with the step that leads to it.
func Children(json string) iter.Seq2[lang.Step, string] {
	return func(yield func(lang.Step, string) bool) {
		if json != "" && json[0] == '{' {
			for _, member := range rawjson.Members(json) {
				if !yield(lang.Step{Name: member.Key}, member.Value) {
					return
				}
			}
			return
		}
		step := lang.Step{Kind: lang.IndexStep}
		child, pos := rawjson.NextElement(json, 0)
		for ; child != "" && yield(step, child); child, pos = rawjson.NextElement(json, pos) {
			step.Index++
		}
	}
}

// walk returns false if yield has asked it to stop.
func walk(json string, path lang.Path, yield func(string) bool) bool {
	json, path = follow(json, path)
	switch {
	case len(path) == 0:
		return yield(json)
	case json == "" || json[0] != '[' && json[0] != '{':
		return yield("")
	case json[0] == '{' && path[0].Kind == lang.ElementsStep:
		return walk(json, path[1:], yield)
	}
	for step, child := range Children(json) {
		if path[0].Kind == lang.PositionStep {
			child = position(step)
		}
		if !walk(child, path[1:], yield) {
			return false
		}
	}
	return true
}

// follow takes the steps before the first that expands, and returns the others.
func follow(json string, path lang.Path) (string, lang.Path) {
	for ; len(path) > 0 && !path[0].Expands(); path = path[1:] {
		if path[0].Kind == lang.NameStep {
			json = rawjson.Field(json, path[0].Name)
		} else {
			json = element(json, path[0].Index)
		}
	}
	return json, path
}

// element counts from the end if index is negative.
func element(list string, index int64) string {
	if index < 0 {
		for child, pos := rawjson.NextElement(list, 0); child != ""; child, pos = rawjson.NextElement(list, pos) {
			index++
		}
	}
	child, pos := rawjson.NextElement(list, 0)
	for ; index > 0 && child != ""; index-- {
		child, pos = rawjson.NextElement(list, pos)
	}
	if index < 0 {
		return ""
	}
	return child
}

// position returns the JSON of what [#] gives for the element that a step leads to.
func position(step lang.Step) string {
	if step.Kind == lang.NameStep {
		return string(rawjson.AppendQuoted(nil, step.Name))
	}
	return strconv.FormatInt(step.Index, 10)
}
