package govalue

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// structFields are the fields of a struct as encoding/json sees them.
type structFields struct {
	fields []*StructField
	// absent holds the hint for each name that belongs to no field because several claim it.
	absent map[string]string
}

// visibleFields lists a struct's fields, one level of embedding after another.
// A name belongs to its shallowest field. If several are equally shallow, it
// belongs to the only one with a json tag, or else to none.
func visibleFields(t reflect.Type) structFields {
	var visible structFields
	clashes := map[string][]string{}
	taken, opened := map[string]bool{}, map[reflect.Type]bool{}
	for level := []*StructField{{goType: t}}; len(level) > 0; {
		var named, embedded []*StructField
		for _, outer := range level {
			if !opened[outer.goType] {
				named, embedded = appendFields(named, embedded, outer)
			}
		}
		for _, outer := range level {
			opened[outer.goType] = true
		}
		named = slices.DeleteFunc(named, func(field *StructField) bool { return taken[field.Name] })
		for _, field := range named {
			rival := func(other *StructField) bool {
				return other != field && other.Name == field.Name && (other.tagged || !field.tagged)
			}
			taken[field.Name] = true
			if slices.ContainsFunc(named, rival) {
				clashes[field.Name] = append(clashes[field.Name], field.goPath)
			} else {
				visible.fields = append(visible.fields, field)
			}
		}
		level = embedded
	}
	for _, field := range visible.fields {
		delete(clashes, field.Name)
	}
	if len(clashes) > 0 {
		visible.absent = map[string]string{}
	}
	for name, paths := range clashes {
		visible.absent[name] = "the Go fields " + strings.Join(paths, " and ") +
			" share this name, so it belongs to neither, as in encoding/json; give each its own json tag"
	}
	return visible
}

// appendFields sorts the fields of outer into those that have a name and the structs whose fields are promoted.
func appendFields(named, embedded []*StructField, outer *StructField) (_, _ []*StructField) {
	for f := range outer.goType.Fields() {
		tag := f.Tag.Get("json")
		name, _, _ := strings.Cut(tag, ",")
		field := &StructField{
			Name: cmp.Or(name, f.Name), Through: outer.Through, Offset: outer.Offset + f.Offset,
			goType: f.Type, goPath: strings.TrimPrefix(outer.goPath+"."+f.Name, "."), index: slices.Concat(outer.index, f.Index), tagged: name != "",
		}
		target := f.Type
		if target.Kind() == reflect.Pointer {
			target = target.Elem()
		}
		embeds := f.Anonymous && target.Kind() == reflect.Struct
		switch kind := target.Kind(); {
		case tag == "-", !f.IsExported() && !embeds, kind == reflect.Func, kind == reflect.Chan:
		case embeds && name == "" && !MarshalsItself(target):
			if target != f.Type {
				field.Through, field.Offset = append(slices.Clip(field.Through), field.Offset), 0
			}
			field.goType = target
			embedded = append(embedded, field)
		default:
			named = append(named, field)
		}
	}
	return named, embedded
}

// MarshalsItself reports whether t has a method that decides what it shows. When two
// such structs are embedded side by side, neither method is promoted; each then
// stays one field under its type's name, so that what it masks stays masked.
func MarshalsItself(t reflect.Type) bool {
	return implements[json.Marshaler](t) || implements[encoding.TextMarshaler](t)
}
