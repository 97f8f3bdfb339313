package schema

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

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

// A resource is a whole file, or a schema inside one that has an $id. A $ref
// is relative to the address of the resource around it, and a pointer starts at its root.
type resource struct {
	root    *node
	address *url.URL
	anchors map[string]*node
	// outer is the resource around this one. Many files give inner schemas an $id and still point at the
	// file's own $defs, so a pointer that leads nowhere here is tried there.
	outer *resource
}

// Keywords whose values are data, where a key named id means nothing, and those whose keys are names.
var (
	dataKeywords = []string{"const", "enum", "default", "example", "examples"}
	nameKeywords = []string{
		"properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas", "schemas",
	}
)

// draftOf returns the draft of JSON Schema that a node asks for, or "".
func draftOf(n *node) string {
	openAPI := n.get("openapi")
	if n.parent == nil && (n.get("swagger") != nil || openAPI != nil && strings.HasPrefix(openAPI.Value, "3.0")) {
		return "draft-05" // which these versions of OpenAPI build on
	}
	return n.get("$schema").text()
}

// index gives each node of a file its resource, and notes the ids and anchors. draft is the nearest one named.
func (r *reader) index(n *node, around *resource, draft string, seen map[*contents]bool) {
	draft = cmp.Or(draftOf(n), draft)
	n.resource, n.ignoresRefSiblings = around, strings.Contains(draft, "draft-0") // up to draft 7
	if seen[n.contents] {
		return
	}
	seen[n.contents] = true
	id := n.get("$id").text()
	if id == "" && (draft == "" || strings.Contains(draft, "draft-04")) {
		id = n.get("id").text()
	}
	address, anchor, _ := strings.Cut(id, "#")
	isVoid := n.parent != nil && n.get("$ref") != nil && n.ignoresRefSiblings
	if relative, err := url.Parse(address); err == nil && address != "" && !isVoid {
		n.resource = &resource{
			root: n, address: around.address.ResolveReference(relative), anchors: map[string]*node{}, outer: around,
		}
		r.resources[n.resource.address.String()] = n.resource
	}
	for _, name := range []string{anchor, n.get("$anchor").text(), n.get("$dynamicAnchor").text()} {
		if name != "" {
			n.resource.anchors[name] = n
		}
	}
	holdsNames := slices.Contains(nameKeywords, n.key)
	for _, child := range n.all() {
		if holdsNames || !slices.Contains(dataKeywords, child.key) {
			r.index(child, n.resource, draft, seen)
		}
	}
}

// resourceOf returns the resource that a node lies in. Data has none of its own, though a pointer can lead into it.
func resourceOf(n *node) *resource {
	for n.resource == nil {
		n = n.parent
	}
	return n.resource
}

// resolve returns the node that a $ref names, or nil.
func (r *reader) resolve(ref *node) *node {
	if !ref.isText() {
		return r.fail(ref, "$ref must be a text such as \"#/$defs/address\"")
	}
	address, fragment, _ := strings.Cut(ref.text(), "#")
	within := resourceOf(ref)
	if address != "" {
		if within = r.resourceAt(ref, address); within == nil {
			return nil
		}
	}
	target, mistake := within.find(fragment)
	for ; target == nil && within.outer != nil; within = within.outer {
		target, _ = within.outer.find(fragment)
	}
	if target == nil {
		return r.fail(ref, ref.String()+" leads nowhere"+mistake)
	}
	return target
}

// find returns the node that a pointer or an anchor names.
// If there is none, it returns the end of a sentence that says why.
func (res *resource) find(fragment string) (_ *node, mistake string) {
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	if fragment != "" && fragment[0] != '/' {
		return res.anchors[fragment], ": there is no $anchor " + words.Excerpt(fragment)
	}
	target := res.root
	for _, step := range strings.Split(fragment, "/")[1:] {
		step = pointerUnescaper.Replace(step)
		if target.get(step) == nil {
			return nil, didYouMean(step, target.keys())
		}
		target = target.get(step)
	}
	return target, ""
}

// resourceAt returns the resource at the address in a $ref: one that is known by its $id, or else a file nearby.
func (r *reader) resourceAt(ref *node, address string) *resource {
	relative, err := url.Parse(address)
	if err != nil {
		r.fail(ref, ref.String()+" is not an address")
		return nil
	}
	target := resourceOf(ref).address.ResolveReference(relative)
	if known := r.resources[target.String()]; known != nil {
		return known
	}
	// A file whose $id is https://example.com/a/order.json has https://example.com/a/user.json beside it.
	name, home := "", ref.file.documents[0].resource.address
	isRelativePath := relative.Scheme+relative.Host == "" && !path.IsAbs(relative.Path)
	switch {
	case isRelativePath && (resourceOf(ref).address == home || home.Opaque != ""):
		name = relative.Path
	case home.Host != "" && target.Host == home.Host, home.Scheme == "file" && isRelativePath:
		name, _ = filepath.Rel(path.Dir(home.Path), target.Path) // if it fails, no name is left
	}
	switch {
	case name == "":
		r.fail(ref, ref.String()+" is outside this file, and nothing is fetched; "+
			"copy it under $defs, or beside this file")
	case ref.file.name == "":
		r.fail(ref, ref.String()+" is outside this file, which has no folder to look in; give the schema by its name")
	default:
		f, err := r.open(filepath.Join(filepath.Dir(ref.file.name), filepath.FromSlash(name)))
		if err == nil {
			return f.documents[0].resource
		}
		r.fail(ref, ref.String()+" is outside this file, and nothing is fetched; "+err.Error())
	}
	return nil
}
