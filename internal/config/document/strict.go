package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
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
	// position is good for offsets from reached on.
	position func(offset int) (line, column int)
	reached  int
	// room is how much JSON may still be written. It keeps aliases, which can double one another, from filling memory.
	room int
}

// ReadStrict returns a reader for a file's text, and the documents in it.
func ReadStrict(text string) (*Strict, []*Node) {
	r := &Strict{text: text, position: Positions(text), room: ConfigLimit.Bytes}
	documents, err := YAML(text)
	if broken, ok := errors.AsType[*SyntaxError](err); ok {
		r.Fail(&Node{Start: broken.Offset}, "%v", broken)
	}
	return r, documents
}

// Position returns the line and the column of a node.
func (r *Strict) Position(n *Node) (line, column int) {
	if n.Start < r.reached {
		return Position(r.text, n.Start)
	}
	r.reached = n.Start
	return r.position(n.Start)
}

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

// JSON returns any value as JSON.
func (r *Strict) JSON(n *Node) []byte {
	if n == nil {
		return nil
	}
	text := r.appendJSON(nil, &Place{Node: n})
	r.room -= len(text)
	return text
}

var jsonNumber = words.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

func (r *Strict) appendJSON(dst []byte, p *Place) []byte {
	switch v := p.Scalar(); {
	case r.Err != nil:
	case p.IsCycle() || len(dst) > r.room:
		r.Fail(p.Node, "with its aliases written out, this is larger than %d MiB", ConfigLimit.Bytes>>20)
	case p.Kind == Null:
		dst = append(dst, "null"...)
	case v.Kind() == lang.Boolean:
		dst = strconv.AppendBool(dst, v.Bool())
	case v.Kind() == lang.Number && jsonNumber().MatchString(p.Value):
		dst = append(dst, p.Value...)
	case p.Kind == Scalar: // A number such as 007 or +47 stays a text, which keeps its spelling and still reads as one.
		dst = appendText(dst, p.Value)
	case p.Kind == List:
		dst = append(dst, '[')
		for item := range p.Inside() {
			dst = append(r.appendJSON(dst, item), ',')
		}
		dst = append(bytes.TrimSuffix(dst, []byte(",")), ']')
	default:
		dst = append(dst, '{')
		for key, value := range r.Members(p.Node) {
			dst = append(appendText(dst, key.Value), ':')
			dst = append(r.appendJSON(dst, &Place{Node: value, Parent: p}), ',')
		}
		dst = append(bytes.TrimSuffix(dst, []byte(",")), '}')
	}
	return dst
}

func appendText(dst []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return append(dst, quoted...)
}
