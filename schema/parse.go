package schema

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Parse reads a JSON Schema, written in JSON or YAML, that describes a row or a list of rows. Keywords
// that only validate, such as required and minLength, are passed over. An error starts with a line and a column.
func Parse(text []byte) (*Schema, error) {
	r := newReader()
	f, err := r.add("", string(text))
	if err != nil {
		return nil, err
	}
	return r.schema(f, "")
}

func newReader() *reader {
	r := &reader{
		resources: map[string]*resource{}, rules: map[*node]*rule{},
		joined: map[string]*rule{}, types: map[*rule]*lang.Type{},
	}
	r.anything = r.newRule(rule{kinds: jsonKinds, fractions: true})
	r.anyScalar = r.newRule(rule{kinds: jsonKinds & lang.Scalar, fractions: true})
	return r
}

func (r *reader) schema(f *file, fragment string) (*Schema, error) {
	root, err := f.choose(fragment)
	if err != nil {
		return nil, err
	}
	r.root = root
	s := &Schema{Row: r.typeOf(r.ruleOf(root))}
	hasMembers := func(n *node) bool { return n.all() != nil }
	if s.Row == nil && root.get(extension) == nil && slices.ContainsFunc(root.all(), hasMembers) {
		// It is valid, but another tool's file taken for a schema would let every misspelled field pass.
		r.fail(root, "this says nothing of a row; a JSON Schema has properties, or a $ref to a schema that has")
	}
	if s.Row.Possible() == lang.List {
		s.Row = s.Row.Element
	}
	if s.Row == nil {
		s.Row = lang.TypeOf(lang.Object)
	}
	if !s.Row.Kinds.Has(lang.Object) {
		r.fail(root, "the schema describes "+s.Row.Kinds.Phrase()+", but a row is an object")
	}
	if s.Row.Kinds != lang.Object {
		row := *s.Row // the type may also be that of a field
		row.Kinds, row.Element = lang.Object, nil
		s.Row = &row
	}
	// A file of several schemas declares for them all at its top.
	if top := f.documents[0]; top != root {
		r.declarations(s, top.get(extension))
	}
	r.declarations(s, root.get(extension))
	for _, read := range r.files {
		if read.name != "" {
			s.Files = append(s.Files, read.name)
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return s, nil
}

// A reader turns the nodes of a file into rules, and rules into types.
type reader struct {
	root      *node
	files     []*file
	resources map[string]*resource // by their addresses
	err       error

	anything, anyScalar *rule

	rules  map[*node]*rule // nil while the node is being read
	joined map[string]*rule
	types  map[*rule]*lang.Type
	made   int
	work   int
}

// fail keeps the first mistake. It returns nil, for callers that have no node to give.
func (r *reader) fail(at *node, message string) *node {
	if r.err == nil {
		if at.parent != nil {
			message += " (at " + words.Printable(at.pointer()) + ")"
		}
		r.err = at.file.errorAt(at.Start, message)
	}
	return nil
}

// ruleOf returns all that a schema says: its own keywords and those of the schemas it brings in.
func (r *reader) ruleOf(n *node) *rule {
	known, seen := r.rules[n]
	switch {
	case known != nil:
		return known
	case seen:
		r.fail(n, "this schema is defined only by itself")
	case n != nil && !n.isSchema():
		r.fail(n, `a schema is an object such as {"type": "string"}, not `+n.String())
	}
	if r.err != nil || n == nil || n.isTrue() {
		return r.anything
	}
	r.rules[n] = nil
	parts := []*rule{r.ownRule(n), r.impliedFields(n)}
	parts = append(parts, r.rulesOf(r.list(n, "allOf"))...)
	for _, key := range []string{"anyOf", "oneOf"} {
		parts = append(parts, r.either(r.rulesOf(r.list(n, key))...))
	}
	// These hold of some rows only: they may add fields, but narrow nothing.
	dependent := slices.Concat(n.get("dependentSchemas").all(), n.get("dependencies").all())
	for _, sometimes := range append([]*node{n.get("then"), n.get("else")}, dependent...) {
		if sometimes.isSchema() { // a list under dependencies only names required fields
			parts = append(parts, r.either(r.ruleOf(sometimes), r.anything))
		}
	}
	if ref := n.get("$ref"); ref != nil {
		if n.ignoresRefSiblings {
			parts = r.withoutNarrowing(parts)
		}
		parts = slices.Insert(parts, 1, r.ruleOf(r.resolve(ref)))
	}
	r.rules[n] = r.both(parts...)
	return r.rules[n]
}

// withoutNarrowing weakens the keywords beside a $ref, of which parts[0] has the schema's own. Validators
// ignore them, so they rule nothing out. Their authors seldom know that, so they still describe and add fields.
func (r *reader) withoutNarrowing(parts []*rule) []*rule {
	notes := rule{kinds: jsonKinds, fractions: true, doc: parts[0].doc, deprecated: parts[0].deprecated}
	return []*rule{r.newRule(notes), r.either(r.both(parts...), r.anything)}
}

func (r *reader) rulesOf(nodes []*node) []*rule {
	rules := make([]*rule, len(nodes))
	for i, n := range nodes {
		rules[i] = r.ruleOf(n)
	}
	return rules
}

// list returns the elements of a keyword that takes a list.
func (r *reader) list(n *node, keyword string) []*node {
	if value := n.get(keyword); value != nil && !value.isList() {
		r.fail(value, keyword+" must be a list")
	}
	return n.get(keyword).all()
}

// members returns the members of a keyword that takes an object.
func (r *reader) members(n *node, keyword string) []*node {
	if value := n.get(keyword); value != nil && !value.isObject() {
		r.fail(value, keyword+" must be an object, with a key for each name")
	}
	return n.get(keyword).all()
}

const jsonKinds = lang.Boolean | lang.Number | lang.Text | lang.List | lang.Object

var kindsByName = map[string]lang.Kind{
	"null": lang.Null, "boolean": lang.Boolean, "integer": lang.Number, "number": lang.Number,
	"string": lang.Text, "array": lang.List, "object": lang.Object,
}

// ownRule reads the keywords that speak of the value itself.
func (r *reader) ownRule(n *node) *rule {
	own := rule{
		node: n, kinds: jsonKinds, fractions: true, format: formatsByName[n.get("format").text()], never: n.isFalse(),
	}
	own.doc = cmp.Or(n.get("description").text(), n.get("title").text())
	own.deprecated = n.get("deprecated").isTrue()
	own.limits = limits{
		minimum: cmp.Or(boundOf(n.get("minimum")), boundOf(n.get("exclusiveMinimum"))),
		maximum: cmp.Or(boundOf(n.get("maximum")), boundOf(n.get("exclusiveMaximum"))),
		pattern: n.get("pattern").text(),
	}
	own.listsFields = cmp.Or(n.get("properties"), n.get("additionalProperties"), n.get("unevaluatedProperties")) != nil
	own.sealed = n.get("additionalProperties").isFalse() && n.get("patternProperties") == nil
	r.members(n, "properties") // which must be an object
	if !own.listsFields {
		r.checkSpelling(n, "properties")
	}
	switch types := n.get("type"); {
	case own.never:
		own.kinds = lang.Null
	case types != nil:
		own.kinds, own.fractions = r.kindsOf(types)
	case n.get("x-kubernetes-int-or-string").isTrue():
		own.kinds, own.fractions = lang.Number|lang.Text, false
	case n.get("items") != nil && !own.listsFields:
		own.kinds = lang.List
	}
	values := r.list(n, "enum")
	if only := n.get("const"); only != nil {
		values = []*node{only}
	}
	if values != nil {
		own.limitTo(values)
	}
	return r.newRule(own)
}

// boundOf returns nil for what is no finite number, such as the exclusiveMinimum: true of draft 4.
func boundOf(n *node) *float64 {
	if n == nil || n.Scalar().Kind() != lang.Number || math.IsInf(n.Scalar().Float(), 0) {
		return nil
	}
	return new(n.Scalar().Float())
}

// checkSpelling reports a misspelled keyword that, passed over as unknown, would leave every field allowed.
func (r *reader) checkSpelling(n *node, keyword string) {
	for _, child := range n.all() {
		if child.isObject() && len(child.key) <= len(keyword)+1 && words.Nearest(child.key, []string{keyword}) != "" {
			r.fail(child, "there is no keyword "+words.Excerpt(child.key)+"; did you mean "+keyword+"?")
		}
	}
}

func (r *reader) kindsOf(types *node) (kinds lang.Kind, fractions bool) {
	names := []*node{types}
	if types.isList() {
		names = types.all()
	}
	for _, name := range names {
		kind, known := kindsByName[name.Value] // which is null also where YAML has it without quotes
		if !known {
			advice := didYouMean(name.text(), slices.Sorted(maps.Keys(kindsByName)))
			if advice == "" {
				advice = "; there are string, number, integer, boolean, object, array and null"
			}
			r.fail(name, name.String()+" is not a type"+advice)
		}
		kinds, fractions = kinds|kind, fractions || name.Value == "number"
	}
	return kinds, fractions
}

func (own *rule) limitTo(values []*node) {
	var kinds lang.Kind
	for _, n := range values {
		if n.kind().Has(own.kinds) {
			kinds, own.enum = kinds|n.kind(), append(own.enum, n.Scalar())
		}
	}
	own.kinds = kinds
	if !kinds.Only(lang.Scalar) {
		own.enum = nil
	}
}
