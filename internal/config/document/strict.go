package document

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Strict reads a YAML file of one of rowsift's own formats, in which a key that is unknown or given twice
// is a mistake. Its methods take nil for a value that is left out, and give a zero value for it.
type Strict struct {
	// Err is the first mistake. It starts with a line and a column.
	Err  error
	text string
}

// ReadStrict returns a reader for a file's text, and the documents in it.
func ReadStrict(text string) (*Strict, []*Node) {
	r := &Strict{text: text}
	documents, err := YAML(text)
	if broken, ok := errors.AsType[*SyntaxError](err); ok {
		r.Fail(&Node{Start: broken.Offset}, "%v", broken)
	}
	return r, documents
}

// Position returns the line and the column of a node.
func (r *Strict) Position(n *Node) (line, column int) { return Position(r.text, n.Start) }

// Fail notes a mistake at a node.
func (r *Strict) Fail(at *Node, format string, args ...any) {
	if r.Err == nil {
		line, column := r.Position(at)
		r.Err = fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...))
	}
}

// Members yields the keys and the values of a map.
func (r *Strict) Members(n *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		if n == nil || n.Kind == Null {
			return
		}
		if n.Kind != Map {
			r.Fail(n, "this must be a map")
			return
		}
		seen := map[string]bool{}
		for _, key := range n.Keys {
			if seen[key.Value] {
				r.Fail(key, "%s is given twice", words.Excerpt(key.Value))
			}
			seen[key.Value] = true
		}
		keys, values := n.Members()
		for i, key := range keys {
			if !yield(key, values[i]) {
				return
			}
		}
	}
}

// Map returns the values of a map that may have only these keys.
func (r *Strict) Map(n *Node, known ...string) map[string]*Node {
	if n != nil && n.Kind != Map && n.Kind != Null {
		r.Fail(n, "this must be a map, whose keys may be %s", strings.Join(known, ", "))
	}
	values := map[string]*Node{}
	for key, value := range r.Members(n) {
		if !slices.Contains(known, key.Value) {
			r.Fail(key, "there is no key %s here; there are %s", words.Excerpt(key.Value), strings.Join(known, ", "))
		}
		values[key.Value] = value
	}
	return values
}

// Listed returns the elements of a list. It takes one value for a list of one.
func Listed(n *Node) []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Texts reads a list of texts, or one text.
func (r *Strict) Texts(n *Node) (texts []string) {
	for _, item := range Listed(n) {
		texts = append(texts, r.Text(item))
	}
	return texts
}

// Text reads a scalar that is not empty.
func (r *Strict) Text(n *Node) string {
	if n == nil {
		return ""
	}
	if n.Value == "" {
		r.Fail(n, "this must be one text")
	}
	return n.Value
}

// Bool reads true or false.
func (r *Strict) Bool(n *Node) bool {
	if n == nil {
		return false
	}
	if n.Scalar().Kind() != lang.Boolean {
		r.Fail(n, "this must be true or false")
		return false
	}
	return n.Scalar().Bool()
}
