package schema

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// A node is a value in a schema file. Its methods take nil for an absent one.
type node struct {
	span   string
	offset int
	parent *node
	key    string

	children []*node
	byKey    map[string]*node
}

// parseJSON returns the root of a file, and the file's text.
func parseJSON(file []byte) (*node, string, error) {
	text := strings.TrimPrefix(string(file), "\ufeff")
	span, err := rawjson.Validate(text, rawjson.DefaultDepth)
	if syntax, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		return nil, text, errorAt(text, syntax.Offset, "the schema is not valid JSON: "+syntax.Reason)
	}
	return &node{span: span, offset: strings.Index(text, span[:1])}, text, nil
}

func errorAt(text string, offset int, message string) *Error {
	before := text[:min(offset, len(text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return &Error{Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1, Message: message}
}

func (n *node) isObject() bool { return n != nil && n.span[0] == '{' }
func (n *node) isList() bool   { return n != nil && n.span[0] == '[' }
func (n *node) isText() bool   { return n != nil && n.span[0] == '"' }
func (n *node) isTrue() bool   { return n != nil && n.span == "true" }
func (n *node) isFalse() bool  { return n != nil && n.span == "false" }
func (n *node) isSchema() bool { return n.isObject() || n.isTrue() || n.isFalse() }

func (n *node) text() string {
	if !n.isText() {
		return ""
	}
	return rawjson.Text(n.span)
}

// all returns the members of an object or the elements of a list.
func (n *node) all() []*node {
	if !n.isObject() && !n.isList() {
		return nil
	}
	if n.byKey == nil {
		n.open()
	}
	return n.children
}

func (n *node) open() {
	n.byKey = map[string]*node{}
	for pos, end := 0, 1; ; {
		child := &node{parent: n, key: strconv.Itoa(len(n.children))}
		key := ""
		if n.isObject() {
			key, child.span, pos = rawjson.NextMember(n.span, pos)
		} else {
			child.span, pos = rawjson.NextElement(n.span, pos)
		}
		if child.span == "" {
			return
		}
		if key != "" {
			child.key, end = rawjson.Text(key), end+strings.IndexByte(n.span[end:], '"')+len(key)
		}
		start := len(n.span) - len(strings.TrimLeft(n.span[end:], " \t\r\n,:"))
		child.offset, end = n.offset+start, start+len(child.span)
		if earlier := n.byKey[child.key]; earlier != nil {
			*earlier = *child // the last wins, as in rows
		} else {
			n.children, n.byKey[child.key] = append(n.children, child), child
		}
	}
}

func (n *node) get(key string) *node {
	if n.all() == nil {
		return nil
	}
	return n.byKey[key]
}

var (
	pointerEscaper   = strings.NewReplacer("~", "~0", "/", "~1")
	pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

func (n *node) pointer() string {
	var steps []string
	for ; n.parent != nil; n = n.parent {
		steps = append(steps, "/"+pointerEscaper.Replace(n.key))
	}
	slices.Reverse(steps)
	return "#" + strings.Join(steps, "")
}

// resolve returns the node that a $ref names, or nil.
func (r *reader) resolve(ref *node) *node {
	address, fragment, _ := strings.Cut(ref.text(), "#")
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	target := r.root
	if address != "" {
		target = r.named(address)
	}
	switch {
	case !ref.isText():
		return r.fail(ref, "$ref must be a text such as \"#/$defs/address\"")
	case target == nil:
		return r.fail(ref, lang.Excerpt(ref.span)+" is outside this file, and nothing is fetched; copy it under $defs")
	case fragment != "" && fragment[0] != '/':
		if target = r.named("#" + fragment); target == nil {
			return r.fail(ref, "this file has no $anchor "+lang.Excerpt(fragment))
		}
		return target
	}
	for _, step := range strings.Split(fragment, "/")[1:] {
		step = pointerUnescaper.Replace(step)
		next := target.get(step)
		if next == nil {
			return r.fail(ref, lang.Excerpt(ref.span)+" leads nowhere"+didYouMean(step, target.keys()))
		}
		target = next
	}
	return target
}

// named returns the node that has an $id, or after a # an $anchor.
func (r *reader) named(name string) *node {
	if r.names == nil {
		r.names = map[string]*node{}
		r.collectNames(r.root)
	}
	return r.names[name]
}

func (r *reader) collectNames(n *node) {
	if id := n.get("$id"); id.isText() {
		r.names[strings.TrimSuffix(id.text(), "#")] = n
	}
	if anchor := n.get("$anchor"); anchor.isText() {
		r.names["#"+anchor.text()] = n
	}
	for _, child := range n.all() {
		r.collectNames(child)
	}
}

func (n *node) keys() []string {
	keys := make([]string, len(n.all()))
	for i, child := range n.all() {
		keys[i] = child.key
	}
	return keys
}

func didYouMean(name string, known []string) string {
	if nearest := lang.Nearest(name, known); nearest != "" {
		return "; did you mean " + lang.Excerpt(nearest) + "?"
	}
	return ""
}
