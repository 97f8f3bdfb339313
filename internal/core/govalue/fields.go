package govalue

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/core/value"
)

// structFields are the fields of a struct as encoding/json sees them.
type structFields struct {
	fields []*StructField
	// absent holds the hint for each name that belongs to no field because several claim it.
	absent map[string]string
	// embedsMap says that the tag option embed adds the entries of a map, or of raw JSON, to the fields.
	embedsMap bool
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
		isMap := func(field *StructField) bool { return field.goType.Kind() != reflect.Struct }
		visible.embedsMap = visible.embedsMap || slices.ContainsFunc(embedded, isMap)
		embedded = slices.DeleteFunc(embedded, isMap)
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

// appendFields sorts the fields of outer into those that have a name and those whose fields are promoted.
func appendFields(named, embedded []*StructField, outer *StructField) (_, _ []*StructField) {
	for f := range outer.goType.Fields() {
		tag := f.Tag.Get("json")
		name, rest, _ := strings.Cut(tag, ",")
		options := strings.Split(rest, ",")
		field := &StructField{
			Name: cmp.Or(name, f.Name), Through: outer.Through, Offset: outer.Offset + f.Offset,
			goType: f.Type, goPath: strings.TrimPrefix(outer.goPath+"."+f.Name, "."),
			index: slices.Concat(outer.index, f.Index), tagged: name != "",
			omittable: slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
		}
		target := f.Type
		if target.Kind() == reflect.Pointer {
			target = target.Elem()
		}
		isStruct := target.Kind() == reflect.Struct
		embeds, taggedEmbed := f.Anonymous && isStruct, obeysEmbed && slices.Contains(options, "embed")
		// When two structs that marshal themselves are embedded side by side, neither method is promoted.
		// Each then stays one field under its type's name, so that what it masks stays masked.
		staysWhole := name != "" || isStruct && MarshalsItself(target)
		switch kind := target.Kind(); {
		case tag == "-", !f.IsExported() && !embeds, kind == reflect.Func, kind == reflect.Chan:
		case (embeds || taggedEmbed) && !staysWhole:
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

var knownFields, knownNames sync.Map // by reflect.Type

// structFieldsOf returns the fields that a struct has in Go, even if it marshals itself.
func structFieldsOf(t reflect.Type) []*StructField {
	fields, ok := knownFields.Load(t)
	if !ok {
		fields, _ = knownFields.LoadOrStore(t, visibleFields(t).fields)
	}
	return fields.([]*StructField)
}

// namesOf returns the names that the JSON of a struct which marshals itself is likely to have.
func namesOf(t reflect.Type) *value.Struct {
	names, ok := knownNames.Load(t)
	if !ok {
		names, _ = knownNames.LoadOrStore(t, &value.Struct{Names: fieldNames(structFieldsOf(t)), Open: true})
	}
	return names.(*value.Struct)
}

func fieldNames(fields []*StructField) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}
