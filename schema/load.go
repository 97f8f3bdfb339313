package schema

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
)

// Load reads a JSON Schema from a file, as [Parse] does, and follows a $ref to a file nearby.
// It never uses the network.
//
// The name may end in # and a pointer to the row's schema, as in openapi.yaml#/components/schemas/Order. For an
// OpenAPI document or a Kubernetes CustomResourceDefinition, a schema's name,
// a kind or a version is enough: crds.yaml#Widget.
func Load(name string) (*Schema, error) {
	fragment := ""
	if _, err := os.Stat(name); err != nil && strings.Contains(name, "#") {
		hash := strings.LastIndexByte(name, '#')
		name, fragment = name[:hash], name[hash+1:]
	}
	r := newReader()
	f, err := r.open(name)
	if err != nil {
		return nil, err
	}
	return r.schema(f, fragment)
}

// A file is the text of a schema, which is on disk if it has a name.
type file struct {
	name, text string
	documents  []*node // at least one
}

// maxFiles is beyond the largest published sets of schemas. It ends a chain of links to folders.
const maxFiles = 10_000

// open reads a file, unless it has already.
func (r *reader) open(name string) (*file, error) {
	if i := slices.IndexFunc(r.files, func(f *file) bool { return f.name == filepath.Clean(name) }); i >= 0 {
		return r.files[i], nil
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot read %s: it is not an ordinary file", words.Printable(name))
	} else if len(r.files) == maxFiles {
		return nil, fmt.Errorf("the schema takes more than %d files", maxFiles)
	}
	text, err := document.ReadFile(name, document.SchemaLimit)
	if err != nil {
		return nil, errors.New(words.Printable(err.Error()))
	}
	return r.add(filepath.Clean(name), text)
}

func (r *reader) add(name, text string) (*file, error) {
	f := &file{name: name, text: text}
	if err := f.parse(); err != nil {
		return nil, err
	}
	r.files = append(r.files, f)
	absolute, _ := filepath.Abs(name) // it only tells files apart
	for _, root := range f.documents {
		whole := &resource{
			root: root, address: &url.URL{Scheme: "file", Path: filepath.ToSlash(absolute)},
			anchors: map[string]*node{},
		}
		r.index(root, whole, draftOf(r.files[0].documents[0]), map[*contents]bool{})
	}
	return f, nil
}

// choose returns the schema in a file that a fragment names, or with no fragment its only one.
func (f *file) choose(fragment string) (*node, error) {
	var found []*node
	var choices []string
	mistake := ""
	for _, root := range f.documents {
		named, isBundle := schemasIn(root)
		for _, c := range named {
			choices = append(choices, "#"+c.names[0])
			if slices.Contains(c.names, fragment) || fragment == "" && c.isDefault {
				found = append(found, c.schema)
			}
		}
		target, why := root.resource.find(fragment)
		if target != nil && !(isBundle && fragment == "") && (len(f.documents) == 1 || fragment != "") {
			found = append(found, target)
		} else if strings.HasPrefix(fragment, "/") || named == nil {
			mistake = why
		}
	}
	const maxListed = 12
	if len(choices) > maxListed {
		choices = append(choices[:maxListed], "…")
	}
	if mistake == "" && choices != nil {
		mistake = "; after the file's name, put one of " + words.Printable(strings.Join(choices, ", "))
	}
	switch start := f.documents[0].Start; {
	case len(found) == 1:
		return found[0], nil
	case fragment == "" && choices == nil && len(f.documents) > 1:
		return nil, f.errorAt(f.documents[1].Start, "a second document starts here, but a file holds one schema")
	case fragment == "" && choices == nil:
		return nil, f.errorAt(start, "this file defines no schema")
	case fragment == "" || found != nil:
		return nil, f.errorAt(start, "this file holds several schemas"+mistake)
	default:
		return nil, f.errorAt(start, "#"+words.Excerpt(fragment)+" leads nowhere"+mistake)
	}
}

// A choice is one of the schemas in a file that is not itself a schema.
type choice struct {
	schema    *node
	names     []string // the first tells it from all others
	isDefault bool
}

// schemasIn lists the schemas of an OpenAPI document, or the versions of a CustomResourceDefinition.
func schemasIn(root *node) (choices []choice, isBundle bool) {
	if root.get("openapi") != nil || root.get("swagger") != nil {
		for _, s := range slices.Concat(root.get("components").get("schemas").all(), root.get("definitions").all()) {
			choices = append(choices, choice{s, []string{s.key}, true})
		}
		return choices, true
	}
	if root.get("kind").text() != "CustomResourceDefinition" {
		return nil, false
	}
	spec := root.get("spec")
	kind := spec.get("names").get("kind").text()
	for _, version := range spec.get("versions").all() {
		s, name := version.get("schema").get(crdSchemaKey), version.get("name").text()
		isStored := version.get("storage").isTrue() || len(spec.get("versions").all()) == 1
		if s != nil && isStored {
			choices = append(choices, choice{s, []string{kind, kind + "." + name, name}, true})
		} else if s != nil {
			choices = append(choices, choice{s, []string{kind + "." + name, name}, false})
		}
	}
	if s := spec.get("validation").get(crdSchemaKey); s != nil { // as it was before apiextensions.k8s.io/v1
		choices = append(choices, choice{s, []string{kind}, true})
	}
	return choices, true
}

const crdSchemaKey = "openAPIV3Schema"

// kubernetesObject has the fields that Kubernetes gives every object, which its schema may leave out.
// A schema that lists metadata.name only restricts the name, so the rest of metadata stays open.
const kubernetesObject = `
properties:
  apiVersion: {type: string}
  kind: {type: string}
  metadata:
    type: object
    additionalProperties: true
    properties:
      name: {type: string}
      namespace: {type: string}
      labels: {type: object, additionalProperties: {type: string}}
      annotations: {type: object, additionalProperties: {type: string}}
      creationTimestamp: {type: string, format: date-time}
`

// impliedFields returns the rule for those fields if a schema describes a Kubernetes object, and otherwise nil.
func (r *reader) impliedFields(n *node) *rule {
	if n.get("properties") == nil || n.key != crdSchemaKey && !n.get("x-kubernetes-embedded-resource").isTrue() {
		return nil
	}
	implied := &file{text: kubernetesObject}
	_ = implied.parse() // it is valid
	return r.ruleOf(implied.documents[0])
}
