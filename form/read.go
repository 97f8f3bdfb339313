package form

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

const (
	// maxSize is several times what fits in a condition. It counts an alias each time it is used.
	maxSize = 8 * lang.DefaultSource
	// maxGroupDepth is far beyond any form, and keeps its condition within the limit on nesting.
	maxGroupDepth = 50
)

// Parse reads a form from YAML or JSON, and makes sure that it can be translated.
// Its error is an [*Error].
func Parse(text []byte) (*Form, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if len(text) > maxSize {
		return nil, mistakeAt(position{}, tooLarge, "")
	}
	root, isJSON := jsonNode(text, document.Positions(string(text)))
	if !isJSON {
		var err error
		if root, err = yamlNode(text); err != nil {
			return nil, err
		}
	}
	f := new(Form)
	if err := f.UnmarshalYAML(root); err != nil {
		return nil, err
	}
	return f, nil
}

var tooLarge = fmt.Sprintf("the form is larger than %d MiB", maxSize>>20)

func mistakeAt(at position, message, hint string) error {
	return &Error{Mistakes: []Mistake{{"", at.line, at.column, CodeBadForm, message, hint}}}
}

const quoteSigns = `put signs in quotes, as in operator: ">=" and value: "*.csv"`

// bareSign is a value that starts with a character of YAML's own.
var bareSign = words.Regexp("(operator|value): +[>!*%@`]")

func signHint(text []byte) string {
	if bareSign().Match(text) {
		return quoteSigns
	}
	return ""
}

// jsonNode reads JSON as the nodes that YAML has. The YAML parser itself refuses
// some valid JSON, such as the pair of escapes that stands for an emoji.
func jsonNode(text []byte, position func(offset int) (line, column int)) (_ *yaml.Node, isJSON bool) {
	documents, err := document.JSONOrJSONC(string(text))
	if err != nil || !utf8.Valid(text) {
		return nil, false
	}
	return documents[0].AsYAML(func(n *document.Node) (line, column int) { return position(n.Start) }), true
}

func yamlNode(text []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var root *yaml.Node
	for {
		var next yaml.Node
		err := decoder.Decode(&next)
		loadErr, placed := errors.AsType[*yaml.LoadError](err)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			// A file that was cut off must not let everything through.
			return nil, mistakeAt(position{}, "the form is empty", "to keep every row, write conditions: []")
		case errors.Is(err, io.EOF):
			return root, nil
		case placed:
			cause := document.YAMLCause(string(text), loadErr.Mark.Line, words.Printable(loadErr.Message))
			return nil, mistakeAt(position{loadErr.Mark.Line, loadErr.Mark.Column},
				"this is not valid YAML or JSON: "+cause, signHint(text))
		case err != nil:
			return nil, mistakeAt(position{}, "this is not valid YAML or JSON: "+words.Printable(err.Error()), "")
		case len(next.Content) == 0 || isNull(next.Content[0]):
		case root != nil:
			return nil, mistakeAt(positionOf(next.Content[0]),
				"a second document starts here, but a file holds one form", "")
		default:
			root = next.Content[0]
		}
	}
}

// UnmarshalJSON is [Parse], for a form that is part of a larger file.
// Its mistakes have paths but no lines, which would count from the form's start.
func (f *Form) UnmarshalJSON(text []byte) error {
	root, ok := jsonNode(text, func(int) (line, column int) { return 0, 0 })
	if !ok {
		return mistakeAt(position{}, "the form is not valid JSON", "")
	}
	return f.UnmarshalYAML(root)
}

// UnmarshalYAML is [Parse], for a form that is part of a larger file. Places are those of the nodes.
func (f *Form) UnmarshalYAML(root *yaml.Node) error {
	r := &reader{room: maxSize}
	read := r.form(root)
	if r.room < 0 {
		return mistakeAt(positionOf(root), tooLarge, "")
	}
	if r.mistakes != nil {
		return r.err()
	}
	if _, err := read.Translate(); err != nil {
		return err
	}
	*f = read
	return nil
}

// A reader fills a form from nodes. It checks their shapes; Translate checks their meaning.
type reader struct {
	mistakes
	room int
}

var (
	formKeys  = []string{"version", "platform", "match", "conditions"}
	groupKeys = formKeys[2:]
	rowKeys   = []string{"table", "field", "function", "not", "operator", "value", "other_field"}
	entryKeys = slices.Concat(rowKeys, groupKeys)
)

// A mapping is the values of a form's or a row's keys.
type mapping struct {
	path   string
	values map[string]*yaml.Node
	places places
}

func (m mapping) at(key string) place { return m.places.at(m.path, key) }

func (r *reader) form(n *yaml.Node) Form {
	n = r.visit(n)
	if n.Kind != yaml.MappingNode {
		r.add(placeOf(n, ""), "a form is a mapping with the key conditions", "put the rows in a list under conditions:")
		return Form{}
	}
	if !r.knowsVersion(n) {
		return Form{}
	}
	m := r.mapping(n, "", formKeys)
	return Form{
		Platform: r.name(m, "platform"), Match: r.name(m, "match"), Conditions: r.conditions(m, 0), places: m.places,
	}
}

// knowsVersion is asked first, since the keys of a later version are no mistakes.
func (r *reader) knowsVersion(form *yaml.Node) bool {
	for pair := range slices.Chunk(form.Content, 2) {
		if pair[0].Value != "version" {
			continue
		}
		switch version, err := strconv.Atoi(strings.TrimSuffix(r.visit(pair[1]).Value, ".0")); {
		case err != nil || version < 1:
			r.add(placeOf(pair[1], "version"), "version is that of the format, a whole number from 1",
				fmt.Sprintf("write version: %d, or leave it out", Version))
		case version > Version:
			message := fmt.Sprintf("the form is of version %d, and this rowsift reads up to %d", version, Version)
			r.add(placeOf(pair[1], "version"), message, "upgrade rowsift")
		}
	}
	return r.mistakes == nil
}

// visit follows an alias, and counts the node against the limit on size.
func (r *reader) visit(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.DocumentNode && len(n.Content) == 1 {
		n = n.Content[0]
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if r.room < 0 {
		return new(yaml.Node)
	}
	r.room -= len(n.Value) + 1 + 8*len(n.Content)
	return n
}

func (r *reader) mapping(n *yaml.Node, path string, known []string) mapping {
	m := mapping{path, map[string]*yaml.Node{}, places{"": positionOf(n)}}
	for pair := range slices.Chunk(n.Content, 2) {
		key := r.visit(pair[0]).Value
		at := placeOf(pair[0], joinPath(path, words.Excerpt(key)))
		switch {
		case slices.Contains(known, key) && m.values[key] == nil:
			m.values[key], m.places[key] = r.visit(pair[1]), positionOf(pair[1])
		case m.values[key] != nil:
			r.add(at, key+" is given twice", "")
		case slices.Contains(rowKeys, key):
			r.add(at, key+" belongs to a row, not to the form", "put the rows in a list under conditions:")
		case slices.Contains(formKeys, key):
			r.add(at, key+" belongs at the top of the form", "")
		case n.Style == yaml.FlowStyle && isNull(pair[1]) && m.values["value"] != nil:
			r.add(at, "there is no key "+quote(key),
				"inside { }, a value with a comma goes in quotes, and a list in [ ]")
		default:
			r.unknown(at, "key", key, known, known)
		}
	}
	return m
}

func (r *reader) conditions(m mapping, depth int) []Condition {
	list := m.values["conditions"]
	switch {
	case list == nil:
		return nil
	case isNull(list):
		return []Condition{}
	case list.Kind != yaml.SequenceNode:
		r.add(m.at("conditions"), "conditions must be a list", "start each row with -")
		return nil
	case depth > maxGroupDepth:
		r.add(m.at("conditions"), tooDeep, "")
		return nil
	}
	conditions := make([]Condition, len(list.Content))
	for i, n := range list.Content {
		conditions[i] = r.condition(r.visit(n), rowPath(m.path, i), depth)
	}
	return conditions
}

var tooDeep = fmt.Sprintf("groups nest more than %d deep", maxGroupDepth)

func rowPath(group string, i int) string { return joinPath(group, fmt.Sprintf("conditions[%d]", i)) }

func (r *reader) condition(n *yaml.Node, path string, depth int) Condition {
	if n.Kind != yaml.MappingNode {
		r.add(placeOf(n, path), "a row is a mapping", "write it as {field: age, operator: less than, value: 30}")
		return Condition{}
	}
	m := r.mapping(n, path, entryKeys)
	return Condition{
		Table: r.name(m, "table"), Field: r.name(m, "field"), Function: r.name(m, "function"),
		Not: r.qualifier(m), Operator: r.name(m, "operator"), Value: r.values(m), OtherField: r.name(m, "other_field"),
		Match: r.name(m, "match"), Conditions: r.conditions(m, depth+1), places: m.places,
	}
}

// name returns a key's value as it was written, even if YAML takes it for a number.
func (r *reader) name(m mapping, key string) string {
	switch n := m.values[key]; {
	case n == nil, isNull(n) && key != "operator": // Null is an operator of Matillion's
	case n.Kind != yaml.ScalarNode:
		r.add(m.at(key), key+" must be one name", "put it in quotes if it has brackets")
	case isTagged(n), key == "operator" && n.Style == yaml.FoldedStyle:
		r.add(m.at(key), "YAML does not read this "+key+" as text", quoteSigns)
	default:
		return n.Value
	}
	return ""
}

func (r *reader) qualifier(m mapping) bool {
	switch word := normal(r.name(m, "not")); word {
	case "true", "yes", "not":
		return true
	case "false", "no", "is", "":
	default:
		r.add(m.at("not"), "not must be true or false", "")
	}
	return false
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// isTagged reports whether YAML took the start of a text such as != for a tag.
func isTagged(n *yaml.Node) bool { return n.ShortTag()[:min(2, len(n.ShortTag()))] != "!!" }

func positionOf(n *yaml.Node) position { return position{n.Line, n.Column} }

func placeOf(n *yaml.Node, path string) place { return place{path, positionOf(n)} }
