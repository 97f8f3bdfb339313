package form

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
)

// YAML returns the form with each row on a line.
func (f Form) YAML() ([]byte, error) {
	root, err := f.node(false)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	dumper, err := yaml.NewDumper(&text, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	if err == nil {
		err = errors.Join(dumper.Dump(root), dumper.Close())
	}
	return text.Bytes(), err
}

// MarshalYAML lets a form be part of a larger file.
func (f Form) MarshalYAML() (any, error) { return f.node(false) }

// MarshalJSON returns the form as JSON, with its keys in their usual order.
func (f Form) MarshalJSON() ([]byte, error) {
	root, err := f.node(true)
	if err != nil {
		return nil, err
	}
	return appendJSON(nil, root), nil
}

// node refuses a form that could not be read back.
func (f Form) node(forJSON bool) (*yaml.Node, error) {
	if _, err := f.Translate(); err != nil {
		return nil, err
	}
	root := &yaml.Node{Kind: yaml.MappingNode}
	set(root, "version", valueNode(Version, forJSON))
	setName(root, "platform", f.Platform)
	fillGroup(root, f.Match, f.Conditions, forJSON)
	return root, nil
}

func fillGroup(group *yaml.Node, match string, conditions []Condition, forJSON bool) {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, c := range conditions {
		entry := &yaml.Node{Kind: yaml.MappingNode}
		list.Content = append(list.Content, entry)
		if c.isGroup() {
			fillGroup(entry, c.Match, c.Conditions, forJSON)
		} else {
			fillRow(entry, c, forJSON)
		}
	}
	setName(group, "match", match)
	set(group, "conditions", list)
}

func fillRow(row *yaml.Node, c Condition, forJSON bool) {
	row.Style = yaml.FlowStyle
	setName(row, "table", c.Table)
	setName(row, "field", c.Field)
	setName(row, "function", c.Function)
	if c.Not {
		set(row, "not", valueNode(true, forJSON))
	}
	setName(row, "operator", c.Operator)
	if elements, isList := elementsOf(c.Value); isList {
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, element := range elements {
			list.Content = append(list.Content, valueNode(element, forJSON))
		}
		set(row, "value", list)
	} else if c.Value != nil {
		set(row, "value", valueNode(c.Value, forJSON))
	}
	setName(row, "other_field", c.OtherField)
}

func valueNode(value any, forJSON bool) *yaml.Node {
	named := &yaml.Node{Kind: yaml.MappingNode}
	switch value := plainValue(value).(type) {
	case string:
		return textNode(value)
	case bool:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatBool(value)}
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(value)}
	case timeValue:
		// A time of day has colons, and inside { } would be put in quotes.
		if !forJSON && len(value) == len("2024-01-31") {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: string(value)}
		}
		setName(named, "time", string(value))
	case durationValue:
		setName(named, "duration", string(value))
	case parameterValue:
		setName(named, "parameter", string(value))
	}
	return named
}

func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// Older readers of YAML take no, 1:30 and = for other things than text.
	_, truth := value.ReadBool(text)
	if words.Printable(text) != text || truth == value.Readable || normal(text) == "on" || normal(text) == "off" ||
		text == "" || !words.StartsName([]rune(text)[0]) && text[0] != '"' {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func set(mapping *yaml.Node, key string, value *yaml.Node) {
	mapping.Content = append(mapping.Content, textNode(key), value)
}

func setName(mapping *yaml.Node, key, name string) {
	if name != "" {
		set(mapping, key, textNode(name))
	}
}

func appendJSON(dst []byte, n *yaml.Node) []byte {
	brackets, separators := "[]", ",,"
	switch {
	case n.Tag == "!!str":
		return append(dst, words.Printable(string(rawjson.AppendQuoted(nil, n.Value)))...)
	case n.Kind == yaml.ScalarNode:
		return append(dst, n.Value...)
	case n.Kind == yaml.MappingNode:
		brackets, separators = "{}", ",:"
	}
	dst = append(dst, brackets[0])
	for i, child := range n.Content {
		if i > 0 {
			dst = append(dst, separators[i%2])
		}
		dst = appendJSON(dst, child)
	}
	return append(dst, brackets[1])
}
