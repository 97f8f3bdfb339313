package schema

import (
	"maps"
	"slices"
	"strconv"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// JSON returns the schema as a JSON Schema, so that a linter can know what a Go program knows.
func (s *Schema) JSON() []byte {
	w := &writer{uses: map[*lang.Type]int{}, refs: map[*lang.Type]string{s.Row: "#"}}
	w.count(s.Row)
	params := slices.Sorted(maps.Keys(s.Params))
	for _, name := range params {
		w.count(s.Params[name])
	}
	root := w.describe(s.Row)

	var declared, parameters, functions object
	if s.Row != nil && s.Row.Columns {
		declared = declared.with("columns", literal("true"))
	}
	for _, name := range params {
		parameters = parameters.with(name, w.mention(s.Params[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Funcs)) {
		functions = functions.with(name, w.function(s.Funcs[name]))
	}
	declared = declared.withAny("parameters", parameters).withAny("functions", functions)
	return writeFile(root.withAny("$defs", w.defs).withAny(extension, declared))
}

// A writer describes an object or list that is used twice, or within itself, once under $defs.
type writer struct {
	uses map[*lang.Type]int
	refs map[*lang.Type]string
	defs object
}

func (w *writer) count(t *lang.Type) {
	if t == nil || t.Fields == nil && t.Element == nil && t.Other == nil {
		return
	}
	w.uses[t]++
	if w.uses[t] == 1 {
		if !hasNoType(t) {
			w.count(t.Element)
		}
		w.count(t.Other)
		for _, pattern := range t.Patterns {
			w.count(pattern.Type)
		}
		for _, field := range t.Fields {
			w.count(field.Type)
		}
	}
}

func (w *writer) mention(t *lang.Type) object {
	if w.uses[t] < 2 {
		return w.describe(t)
	}
	if w.refs[t] == "" {
		i, name := len(w.defs), "shared"+strconv.Itoa(len(w.defs)+1)
		w.refs[t], w.defs = "#/$defs/"+name, w.defs.with(name, nil)
		described := w.describe(t)
		w.defs[i].value = described
	}
	return object{}.with("$ref", quoted(w.refs[t]))
}

func (w *writer) describe(t *lang.Type) object {
	if t == nil || t.Kinds == lang.AnyKind && !t.Deprecated {
		return object{}
	}
	kinds, spelled := t.Meant()&jsonKinds, plain
	switch {
	case t.Kinds.Has(lang.Time) && t.Whole:
		kinds, spelled = kinds|lang.Text, date
	case t.Kinds.Has(lang.Time):
		kinds, spelled = kinds|lang.Text, dateTime
	case t.Kinds.Has(lang.Duration):
		kinds, spelled = kinds|lang.Text, duration
	}
	o := typed(kinds, spelled, t.Whole, kinds == lang.Null)
	if hasNoType(t) || t.Kinds == lang.AnyKind {
		o = nil
	}
	if t.Doc != "" {
		o = o.with("description", quoted(t.Doc))
	}
	if t.Deprecated {
		o = o.with("deprecated", literal("true"))
	}
	if t.Enum != nil {
		o = o.with("enum", enumOf(value.OfLiterals(t.Enum)))
	}
	if t.Minimum != nil {
		o = o.with("minimum", literal(value.Float(*t.Minimum).String()))
	}
	if t.Maximum != nil {
		o = o.with("maximum", literal(value.Float(*t.Maximum).String()))
	}
	if t.Pattern != "" {
		o = o.with("pattern", quoted(t.Pattern))
	}
	if t.Element != nil && !hasNoType(t) {
		o = o.with("items", w.mention(t.Element))
	}
	var properties object
	for _, field := range t.Fields {
		properties = properties.with(field.Name, w.mention(field.Type))
	}
	if t.Closed || properties != nil {
		o = o.with("properties", properties)
	}
	var patterns object
	for _, pattern := range t.Patterns {
		patterns = patterns.with(pattern.Names.String(), w.mention(pattern.Type))
	}
	o = o.withAny("patternProperties", patterns)
	if !t.Closed && (t.Other != nil || properties != nil) {
		o = o.with("additionalProperties", w.mention(t.Other))
	}
	return o
}

// hasNoType reports whether t is what a schema with properties and no type gives.
func hasNoType(t *lang.Type) bool { return t.Kinds == jsonKinds && t.Element == t }

func enumOf(values []value.Value) (enum list) {
	for _, v := range values {
		if text := string(v.AppendText(nil, nil)); v.Kind().Has(lang.Number | lang.Boolean) {
			enum = append(enum, literal(text))
		} else {
			enum = append(enum, quoted(text))
		}
	}
	return enum
}

func (w *writer) function(f Func) (o object) {
	if f.Description != "" {
		o = o.with("description", quoted(f.Description))
	}
	var arguments list
	for _, argument := range f.Arguments {
		arguments = append(arguments, w.describe(lang.TypeOf(argument.Type.Meant())))
	}
	o = o.with("arguments", arguments)
	if f.Variadic {
		o = o.with("variadic", literal("true"))
	}
	return o.with("returns", w.describe(lang.TypeOf(f.Returns.Possible())))
}

var typeNames = map[lang.Kind]string{
	lang.Boolean: "boolean", lang.Number: "number", lang.Text: "string", lang.List: "array", lang.Object: "object",
}

// typed starts a schema with its type and format.
func typed(kinds lang.Kind, spelled format, whole, null bool) object {
	var names list
	for _, kind := range kinds.Each() {
		if kind == lang.Number && whole {
			names = append(names, quoted("integer"))
		} else {
			names = append(names, quoted(typeNames[kind]))
		}
	}
	if null {
		names = append(names, quoted("null"))
	}
	o := object{}.with("type", names)
	if len(names) == 1 {
		o[0].value = names[0]
	}
	for name, f := range formatsByName {
		if f == spelled {
			o = o.with("format", quoted(name))
		}
	}
	return o
}
