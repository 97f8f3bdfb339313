package form

import (
	"encoding/json"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// values reads a row's value, or its list of values.
func (r *reader) values(m mapping) any {
	n := m.values["value"]
	if n == nil {
		return nil
	}
	if name := m.values["operator"]; name != nil && operatorsByName[normal(name.Value)].seeksText() && isRespelled(n) {
		return n.Value
	}
	if n.Kind != yaml.SequenceNode {
		return r.value(n, m.at("value"))
	}
	values := make([]any, len(n.Content))
	for i, element := range n.Content {
		m.places[elementKey(i)] = positionOf(element)
		values[i] = r.value(r.visit(element), m.at(elementKey(i)))
	}
	return values
}

// isRespelled reports whether n would lose its spelling as a number or a boolean: .50, 0x1F, True.
func isRespelled(n *yaml.Node) bool {
	switch n.ShortTag() {
	case "!!int", "!!float":
		return !jsonNumber().MatchString(n.Value)
	case "!!bool":
		return n.Value != strings.ToLower(n.Value)
	}
	return false
}

func elementKey(i int) string { return "value[" + strconv.Itoa(i) + "]" }

func (r *reader) value(n *yaml.Node, at place) any {
	if n.Kind != yaml.ScalarNode {
		return r.namedValue(n, at)
	}
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return nil
	case tag == "!!bool":
		return strings.EqualFold(n.Value, "true")
	case tag == "!!timestamp":
		return map[string]string{"time": n.Value}
	case tag == "!!int" || tag == "!!float":
		return r.number(n.Value, at)
	case tag != "!!str":
		r.add(at, "YAML does not read this value as text", quoteSigns)
	}
	return n.Value
}

var (
	jsonNumber = words.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
	// A code, such as 04100 or +4930123, would lose its start as a number.
	code = words.Regexp(`^[0+]\d+$`)
)

func (r *reader) number(spelling string, at place) any {
	switch {
	case jsonNumber().MatchString(spelling):
		return json.Number(spelling)
	case code().MatchString(spelling):
		return spelling
	}
	if v, reading := value.ReadNumber(spelling, lang.Notation{}); reading == value.Readable {
		return json.Number(v.String())
	}
	r.add(at, words.Excerpt(spelling)+" is not a decimal number",
		"write it in decimal digits, or put it in quotes if it is text")
	return nil
}

// namedValue reads {time: …}, {duration: …} or {parameter: …}.
func (r *reader) namedValue(n *yaml.Node, at place) any {
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 {
		if inner := r.visit(n.Content[1]); inner.Kind == yaml.ScalarNode {
			if named := (map[string]string{n.Content[0].Value: inner.Value}); plainValue(named) != nil {
				return named
			}
		}
	}
	r.add(at, notValue, "there are also {time: 2024-01-31}, {duration: 7d} and {parameter: name}")
	return nil
}

const notValue = "a value must be a text, a number, true or false"
