package flatten

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// ParseSpec reads columns from YAML. Each entry under columns has a path, and
// then either a name and a type, both optional, or columns of its own, whose
// paths go on from there.
func ParseSpec(text []byte) ([]Column, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("not valid YAML: %s", words.Printable(err.Error()))
	}
	if len(document.Content) == 0 {
		return nil, errors.New("the spec is empty; it needs a list of columns")
	}
	root := document.Content[0]
	settings, err := readSettings(root, "columns")
	if err != nil {
		return nil, err
	}
	if settings["columns"] == nil {
		return nil, specError(root, "the spec needs a list of columns")
	}
	return readEntries(nil, settings["columns"], nil)
}

func specError(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", at.Line, fmt.Errorf(format, args...))
}

// readSettings returns a mapping's values by key.
func readSettings(mapping *yaml.Node, known ...string) (map[string]*yaml.Node, error) {
	if mapping.Kind != yaml.MappingNode {
		return nil, specError(mapping, "expected %s: here", known[0])
	}
	settings := map[string]*yaml.Node{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		switch {
		case !slices.Contains(known, key.Value):
			return nil, specError(key, "unknown setting %s; expected one of %v", lang.QuoteText(key.Value), known)
		case settings[key.Value] != nil:
			return nil, specError(key, "%s is given twice", key.Value)
		case key.Value != "columns" && value.Kind != yaml.ScalarNode:
			return nil, specError(key, "%s must be a text; put it in quotes", key.Value)
		}
		settings[key.Value] = value
	}
	return settings, nil
}

func readEntries(columns []Column, list *yaml.Node, parent lang.Path) (_ []Column, err error) {
	if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		return nil, specError(list, "columns must be a list of one or more entries, each starting with - path:")
	}
	for _, entry := range list.Content {
		if columns, err = readEntry(columns, entry, parent); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

func readEntry(columns []Column, entry *yaml.Node, parent lang.Path) ([]Column, error) {
	settings, err := readSettings(entry, "path", "name", "type", "columns")
	if err != nil {
		return nil, err
	}
	if settings["path"] == nil {
		return nil, specError(entry, "this entry needs a path")
	}
	own, err := parser.ParsePath(settings["path"].Value)
	if err != nil {
		return nil, specError(settings["path"], "%w", err)
	}
	whole := slices.Concat(parent, own)
	isPosition := len(own) == 1 && own[0].Kind == lang.PositionStep
	if last := len(parent) - 1; isPosition && last >= 0 && parent[last].Expands() {
		whole = parent[:last].With(own[0]) // under items[*], [#] is the index in items
	}
	if list := settings["columns"]; list != nil {
		if len(settings) > 2 {
			return nil, specError(entry, "an entry with columns of its own takes no name or type")
		}
		return readEntries(columns, list, whole)
	}
	c := Column{Path: whole.String()}
	if name := settings["name"]; name != nil {
		c.Name = name.Value
	}
	if name := settings["type"]; name != nil {
		if c.Type, err = parseType(name.Value); err != nil {
			return nil, specError(name, "%w", err)
		}
	}
	return append(columns, c), nil
}

// A specEntry is a column, or a group of neighbours whose paths start alike.
type specEntry struct {
	Path    string      `yaml:"path,omitempty"`
	Name    string      `yaml:"name,omitempty"`
	Type    Type        `yaml:"type,omitempty"`
	Columns []specEntry `yaml:"columns,omitempty"`
}

// FormatSpec writes columns as the tree that [ParseSpec] reads, with the names
// that [New] would give them. If two names collide it returns the spec along
// with the error, since editing the spec is the way to tell them apart.
func FormatSpec(columns []Column, o Options) ([]byte, error) {
	names, collision := nameColumns(columns, o)
	if names == nil {
		return nil, collision
	}
	columns = slices.Clone(columns)
	paths := make([]lang.Path, len(columns))
	for i, c := range columns {
		columns[i].Name = names[len(o.Inputs)+i]
		paths[i], _ = parser.ParsePath(c.Path) // naming has parsed it
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	root := specEntry{Columns: specEntries(columns, paths)}
	if err := errors.Join(encoder.Encode(root), encoder.Close()); err != nil {
		return nil, err
	}
	return text.Bytes(), collision
}

// specEntries groups columns by the start of their paths, which it shortens as it goes.
func specEntries(columns []Column, paths []lang.Path) (entries []specEntry) {
	for i := 0; i < len(columns); {
		group := groupOf(paths[i])
		if group == nil {
			entries = append(entries, specEntry{Path: paths[i].String(), Name: columns[i].Name, Type: columns[i].Type})
			i++
			continue
		}
		start := i
		for ; i < len(columns) && slices.Equal(groupOf(paths[i]), group); i++ {
			paths[i] = paths[i][len(group):]
		}
		inside := specEntries(columns[start:i], paths[start:i])
		entries = append(entries, specEntry{Path: group.String(), Columns: inside})
	}
	return entries
}

// groupOf returns the steps before a path's next key, or nil if it has none.
func groupOf(p lang.Path) lang.Path {
	for i := 1; i < len(p); i++ {
		if p[i].Kind == lang.NameStep {
			return p[:i]
		}
	}
	return nil
}
