package form

import (
	"encoding/json"
	"errors"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift"
)

// Filter is a field of a configuration that takes whatever rowsift lint accepts under a key:
// a condition, a form, or a list of those, all of which must then be true.
//
// It reads from JSON, YAML and TOML. Reading it finds the mistakes
// of syntax, so that they stop the load; names are checked by Compile.
type Filter struct {
	// One of these is set, unless the Filter is zero.
	condition rowsift.Condition
	form      *Form
	list      []Filter
}

// IsZero reports whether nothing was given.
func (f Filter) IsZero() bool { return f.condition.IsZero() && f.form == nil && f.list == nil }

// Compile compiles the filter. A mistake in a form is an [*Error] that names its row.
// The zero Filter and an empty list are errors: a missing key never lets every row through.
func (f Filter) Compile(options ...rowsift.Option) (*rowsift.Filter, error) {
	return f.compile(func(source string) (*rowsift.Filter, error) { return rowsift.Compile(source, options...) })
}

// CompileFor is [Filter.Compile] for rows of type T, as [rowsift.CompileFor] checks them.
func CompileFor[T any](f Filter, options ...rowsift.Option) (*rowsift.TypedFilter[T], error) {
	checked, err := f.compile(func(source string) (*rowsift.Filter, error) {
		typed, err := rowsift.CompileFor[T](source, options...)
		if err != nil {
			return nil, err
		}
		return typed.Filter, nil
	})
	if err != nil {
		return nil, err
	}
	return rowsift.For[T](checked)
}

func (f Filter) compile(compile func(source string) (*rowsift.Filter, error)) (*rowsift.Filter, error) {
	if f.form != nil {
		translation, err := f.form.Translate()
		if err != nil {
			return nil, err
		}
		compiled, err := compile(translation.Source)
		return compiled, translation.Explain(err)
	}
	if len(f.list) == 0 {
		return compile(f.condition.String())
	}
	parts, mistakes := make([]*rowsift.Filter, len(f.list)), make([]error, len(f.list))
	for i, item := range f.list {
		parts[i], mistakes[i] = item.compile(compile)
	}
	if err := errors.Join(mistakes...); err != nil {
		return nil, err
	}
	return rowsift.And(parts...), nil
}

// UnmarshalText reads a condition.
func (f *Filter) UnmarshalText(text []byte) error {
	*f = Filter{}
	return f.condition.UnmarshalText(text)
}

// UnmarshalJSON reads a condition, a form or a list. The mistakes of a form have paths but no lines.
func (f *Filter) UnmarshalJSON(text []byte) error {
	root, ok := jsonNode(text, func(int) (line, column int) { return 0, 0 })
	if !ok {
		return mistakeAt(position{}, "the filter is not valid JSON", "")
	}
	return f.read(root, 0)
}

// UnmarshalYAML is the form of the method that every YAML library calls.
// With go.yaml.in/yaml/v4, the mistakes of a form have their lines.
func (f *Filter) UnmarshalYAML(unmarshal func(any) error) error {
	var node nodeKeeper
	if unmarshal(&node) == nil && node.kept != nil {
		return f.read(node.kept, 0)
	}
	var decoded any
	if err := unmarshal(&decoded); err != nil {
		return err
	}
	return f.UnmarshalTOML(decoded)
}

// A nodeKeeper is given its node by go.yaml.in/yaml/v4. Other libraries have nodes of their own, and leave it empty.
type nodeKeeper struct{ kept *yaml.Node }

func (k *nodeKeeper) UnmarshalYAML(node *yaml.Node) error {
	k.kept = node
	return nil
}

// UnmarshalTOML reads a value that has been decoded into strings, slices and maps.
// BurntSushi/toml calls it. With any other decoder, decode into an any and pass that.
func (f *Filter) UnmarshalTOML(decoded any) error {
	var node yaml.Node
	if err := node.Encode(decoded); err != nil {
		return err
	}
	return f.read(&node, 0)
}

// maxListDepth allows for a list that an alias brings into another, and ends a cycle of aliases.
const maxListDepth = 3

func (f *Filter) read(node *yaml.Node, depth int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	*f = Filter{}
	switch {
	case node.Kind == yaml.MappingNode:
		f.form = new(Form)
		return f.form.UnmarshalYAML(node)
	case node.Kind == yaml.SequenceNode && depth == maxListDepth:
		return mistakeAt(positionOf(node), "the lists of conditions nest too deep", "")
	case node.Kind == yaml.SequenceNode:
		f.list = make([]Filter, len(node.Content))
		mistakes := make([]error, len(node.Content))
		for i, item := range node.Content {
			mistakes[i] = f.list[i].read(item, depth+1)
		}
		return errors.Join(mistakes...)
	case isNull(node):
		return nil
	}
	return f.UnmarshalText([]byte(node.Value))
}

// MarshalJSON writes what was read.
func (f Filter) MarshalJSON() ([]byte, error) { return json.Marshal(f.written()) }

// MarshalYAML returns what was read.
func (f Filter) MarshalYAML() (any, error) { return f.written(), nil }

func (f Filter) written() any {
	switch {
	case f.form != nil:
		return f.form
	case f.list != nil:
		return f.list
	}
	return f.condition.String()
}
