package govalue

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A field tagged omitempty or omitzero reads as its value, even if that is zero. But a type that marshals
// itself is read from its JSON, and the usual MarshalJSON hands the struct on to encoding/json under
// another name, which leaves such a field out. Then strikes < 3 would miss those who have no strikes.
//
// So the JSON is walked beside the Go value. A missing key whose Go field is zero and omittable reads as
// that zero, provided that the key does appear once the field is filled. If it stays away, the method
// drops the field on purpose, and to show its zero would tell what the method hides.

// marshaling is one Go value that has been read as its JSON.
type marshaling struct {
	types   *Types
	whole   reflect.Value
	marshal func(pointer any) value.Value
	// appears remembers the fields that have been tried, so that a list takes one trial for all its elements.
	appears map[string]bool
}

// A jsonPart is a part of the JSON, with the part of the Go value that has the same names on the way to it.
type jsonPart struct {
	*marshaling
	json    value.Value
	goValue reflect.Value
	path    []pathStep
}

// A pathStep leads to a field, an element or a map's entry.
type pathStep struct {
	// key is the step in the JSON: a name or an index.
	key value.Value
	// index is the step into a struct, through any embedded ones.
	index []int
}

// marshaled reads a type as its JSON.
func (b *Builder) marshaled(r *Reader, t reflect.Type) {
	ts, marshal := b.Types, jsonReader(t)
	r.ReadBy(nil, func(pointer any) value.Value {
		json := marshal(pointer)
		if !json.Kind().Has(lang.List | lang.Object) {
			return json
		}
		whole := reflect.ValueOf(pointer)
		return jsonPart{&marshaling{types: ts, whole: whole, marshal: marshal}, json, whole, nil}.value()
	})
}

func (p jsonPart) value() value.Value {
	if !p.json.Kind().Has(lang.List | lang.Object) {
		return p.json
	}
	const maxChain = 4 // Pointers and interfaces can form a loop.
	for i := 0; i < maxChain && p.goValue.IsValid() && isIndirect(p.goValue.Type()); i++ {
		p.goValue = p.goValue.Elem()
	}
	switch kind := p.goValue.Kind(); {
	case p.json.Kind() == lang.List && (kind == reflect.Slice || kind == reflect.Array):
		return p.list()
	case p.json.Kind() == lang.List:
	case kind == reflect.Struct:
		return p.object(namesOf(p.goValue.Type()))
	case kind == reflect.Map && p.goValue.Type().Key().Kind() == reflect.String:
		return p.object(nil)
	}
	return p.json
}

func (p jsonPart) inner(step pathStep, json value.Value, goValue reflect.Value) jsonPart {
	return jsonPart{p.marshaling, json, goValue, append(slices.Clip(p.path), step)}
}

func (p jsonPart) list() value.Value {
	if p.json.Len() != p.goValue.Len() {
		return p.json
	}
	elements := make([]value.Value, 0, p.goValue.Len())
	for element := range p.json.Elements() {
		i := len(elements)
		elements = append(elements, p.inner(pathStep{key: value.Int(int64(i))}, element, p.goValue.Index(i)).value())
	}
	return value.List(elements)
}

func (p jsonPart) object(goStruct *value.Struct) value.Value {
	var goNames []string
	if goStruct != nil {
		goNames = goStruct.Names
	}
	members := func(yield func(string, value.Value) bool) {
		for name, member := range p.json.Members() {
			if v, _ := p.field(name, member, true); !yield(name, v) {
				return
			}
		}
		for _, name := range goNames {
			if _, written := p.json.Field(name); written {
				continue
			}
			if v, found := p.field(name, value.Value{}, false); found && !yield(name, v) {
				return
			}
		}
	}
	shape := &value.Shape{
		Struct:  goStruct,
		Members: func(value.Value) iter.Seq2[string, value.Value] { return members },
		Len:     func(value.Value) int { return count(members) },
		Field: func(_ value.Value, name string) (value.Value, bool) {
			member, written := p.json.Field(name)
			return p.field(name, member, written)
		},
	}
	return shape.Object(nil, p.json.ScanSize())
}

// field returns the member of an object that has a name, given what the JSON has under it.
func (p jsonPart) field(name string, json value.Value, written bool) (value.Value, bool) {
	step := pathStep{key: value.OwnedText(name)}
	if p.goValue.Kind() == reflect.Map {
		return p.inner(step, json, lookUp(p.goValue, name)).value(), written
	}
	fields := structFieldsOf(p.goValue.Type())
	i := slices.IndexFunc(fields, func(field *StructField) bool { return field.Name == name })
	if i < 0 {
		return json, written
	}
	step.index = fields[i].index
	goValue, _ := p.goValue.FieldByIndexErr(step.index) // It is not valid behind a nil pointer.
	switch field := p.inner(step, json, goValue); {
	case written:
		return field.value(), true
	case fields[i].omittable && isEmpty(goValue) && goValue.CanInterface() && field.appearsOnceFilled():
		return p.types.Of(goValue.Interface()), true
	}
	return value.Value{}, false
}

func isEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsValid() && v.IsZero()
}

// appearsOnceFilled marshals a copy of the whole value in which p's field is not empty, and looks for its key.
func (p jsonPart) appearsOnceFilled() (appears bool) {
	var place []byte
	for _, step := range p.path {
		place = fmt.Append(place, step.index)
	}
	appears, tried := p.appears[string(place)]
	if tried {
		return appears
	}
	if p.appears == nil {
		p.appears = map[string]bool{}
	}
	defer func() {
		_ = recover() // The method may refuse the value that it was given.
		p.appears[string(place)] = appears
	}()
	json := p.marshal(filledAt(p.whole, p.path).Interface())
	for _, step := range p.path {
		json, appears = json.At(step.key)
	}
	return appears
}

// filledAt returns a copy of v in which the field at the end of a path is not empty. It shares the rest with v.
func filledAt(v reflect.Value, path []pathStep) reflect.Value {
	t := v.Type()
	copied := reflect.New(t).Elem()
	copied.Set(v)
	switch kind := t.Kind(); {
	case len(path) == 0:
		fill(copied)
	case kind == reflect.Pointer:
		copied.Set(filledAt(v.Elem(), path).Addr())
	case kind == reflect.Interface:
		copied.Set(filledAt(v.Elem(), path))
	case kind == reflect.Struct:
		index, rest := path[0].index, path[1:]
		if len(index) > 1 {
			rest = slices.Concat([]pathStep{{index: index[1:]}}, rest)
		}
		field := copied.Field(index[0])
		field = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem() // It may be embedded and unexported.
		field.Set(filledAt(field, rest))
	case kind == reflect.Map:
		copied.Set(reflect.MakeMap(t))
		for key, entry := range v.Seq2() {
			if key.String() == path[0].key.Text() {
				entry = filledAt(entry, path[1:])
			}
			copied.SetMapIndex(key, entry)
		}
	default:
		if kind == reflect.Slice {
			copied.Set(reflect.AppendSlice(reflect.Zero(t), v))
		}
		element := copied.Index(int(path[0].key.Int()))
		element.Set(filledAt(element, path[1:]))
	}
	return copied
}

// fill gives an empty v some other value. A pointer or an interface stays nil, which reads as null anyway.
func fill(v reflect.Value) {
	switch t := v.Type(); {
	case isInteger(t):
		setInteger(v, value.Int(1))
	case v.CanFloat():
		v.SetFloat(1)
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString("1")
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(reflect.Zero(t.Key()), reflect.Zero(t.Elem()))
	case t.Kind() == reflect.Array && t.Len() > 0:
		fill(v.Index(0))
	case isTime(t):
		v.Set(reflect.ValueOf(time.Unix(0, 0)).Convert(t))
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				fill(field)
			}
		}
	}
}
