package schema

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

// A node is a value in a schema file, under its key. Its methods take nil for an absent one.
type node struct {
	*document.Node
	file     *file
	resource *resource
	parent   *node
	key      string
	// ignoresRefSiblings says that, in the draft around it, the keywords beside a $ref count for nothing.
	ignoresRefSiblings bool
	*contents
}

// contents are the members of an object or the elements of a list. The aliases of a YAML anchor share them.
type contents struct {
	children []*node
	byKey    map[string]*node
}

// parse reads the file's JSON or YAML.
func (f *file) parse() error {
	if !utf8.ValidString(f.text) {
		return f.errorAt(strings.IndexRune(f.text, utf8.RuneError), "the schema is not UTF-8 text")
	}
	read := document.YAML
	if looksLikeJSON().MatchString(f.text) {
		read = document.JSONOrJSONC // YAML would take a comment in it for a key
	}
	documents, err := read(f.text)
	if broken, ok := errors.AsType[*document.SyntaxError](err); ok {
		return f.errorAt(broken.Offset, "the schema is not valid "+broken.Format+": "+words.Printable(broken.Reason))
	}
	for _, d := range documents {
		if d.Kind != document.Null {
			f.documents = append(f.documents, f.newNode(d, nil, "", map[*document.Node]*contents{}))
		}
	}
	if f.documents == nil {
		return f.errorAt(0, "the schema is empty")
	}
	return nil
}

var looksLikeJSON = words.Regexp(`^\x{feff}?\s*(?:[{\[]|/[/*])`)

func (f *file) newNode(value *document.Node, parent *node, key string, known map[*document.Node]*contents) *node {
	n := &node{Node: value, file: f, parent: parent, key: key, contents: known[value]}
	if n.contents != nil {
		return n
	}
	n.contents = new(contents)
	if len(value.Items) > 0 {
		n.byKey, known[value] = map[string]*node{}, n.contents
	}
	var merged []*node
	for i, item := range value.Items {
		key := strconv.Itoa(i)
		if n.isObject() {
			key = value.Keys[i].Value
		}
		switch child := f.newNode(item, n, key, known); {
		case n.isObject() && value.Keys[i].IsMerge() && child.isList():
			merged = append(merged, child.all()...)
		case n.isObject() && value.Keys[i].IsMerge():
			merged = append(merged, child)
		case n.byKey[key] != nil:
			*n.byKey[key] = *child // the last wins, as in rows
		default:
			n.add(child)
		}
	}
	for _, other := range merged {
		for _, child := range other.all() {
			if n.byKey[child.key] == nil {
				n.add(child)
			}
		}
	}
	return n
}

func (c *contents) add(child *node) {
	c.children, c.byKey[child.key] = append(c.children, child), child
}

func (f *file) errorAt(offset int, message string) error {
	line, column := document.Position(f.text, offset)
	place := fmt.Sprintf("%s:%d:%d", words.Printable(f.name), line, column)
	return errors.New(strings.TrimPrefix(place, ":") + ": " + message)
}

func (n *node) isObject() bool { return n != nil && n.Kind == document.Map }
func (n *node) isList() bool   { return n != nil && n.Kind == document.List }
func (n *node) isText() bool   { return n != nil && n.Scalar().Kind() == lang.Text }
func (n *node) isTrue() bool   { return n.isBool() && n.Scalar().Bool() }
func (n *node) isFalse() bool  { return n.isBool() && !n.Scalar().Bool() }
func (n *node) isBool() bool   { return n != nil && n.Scalar().Kind() == lang.Boolean }
func (n *node) isSchema() bool { return n.isObject() || n.isBool() }

func (n *node) text() string {
	if !n.isText() {
		return ""
	}
	return n.Value
}

func (n *node) kind() lang.Kind {
	switch {
	case n.isObject():
		return lang.Object
	case n.isList():
		return lang.List
	}
	return n.Scalar().Kind()
}

// String returns the value, fit for a message.
func (n *node) String() string {
	if n.isObject() || n.isList() {
		return n.kind().Phrase()
	}
	return words.Excerpt(n.Scalar().String())
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	return n.byKey[key]
}

func (n *node) keys() []string {
	keys := make([]string, len(n.all()))
	for i, child := range n.all() {
		keys[i] = child.key
	}
	return keys
}

func didYouMean(name string, known []string) string {
	if nearest := words.Nearest(name, known); nearest != "" {
		return "; did you mean " + words.Excerpt(nearest) + "?"
	}
	return ""
}
