package protorow

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// reflected reads any message through protoreflect.
type reflected struct{ types *govalue.Types }

func (r reflected) message(m protoreflect.Message) value.Value {
	fields := m.Descriptor().Fields()
	switch wellKnown(m.Descriptor()) {
	case lang.Time:
		return govalue.Timestamp(m.Get(fields.Get(0)).Int(), m.Get(fields.Get(1)).Int())
	case lang.Duration:
		return govalue.Duration(m.Get(fields.Get(0)).Int(), m.Get(fields.Get(1)).Int())
	case lang.Null:
		return r.object(m)
	}
	for i := range fields.Len() { // The rest hold one field, or a oneof.
		if v, isSet := r.field(m, fields.Get(i)); isSet {
			return govalue.NotNil(v)
		}
	}
	return value.Value{}
}

func (r reflected) object(m protoreflect.Message) value.Value {
	fields := m.Descriptor().Fields()
	members := func(yield func(string, value.Value) bool) {
		for i := range fields.Len() {
			if v, isSet := r.field(m, fields.Get(i)); isSet && !yield(string(fields.Get(i).Name()), v) {
				return
			}
		}
	}
	length := func() int { return len(maps.Collect(members)) }
	return newObject(members, length, func(name string) (value.Value, bool) {
		fd := fields.ByName(protoreflect.Name(name))
		if fd == nil {
			fd = fields.ByJSONName(name)
		}
		if fd != nil {
			return r.field(m, fd)
		}
		if oneof := m.Descriptor().Oneofs().ByName(protoreflect.Name(name)); oneof != nil && !oneof.IsSynthetic() {
			return chosen(m, oneof)
		}
		return value.Value{}, false
	})
}

func newObject(
	members iter.Seq2[string, value.Value],
	length func() int,
	field func(name string) (value.Value, bool),
) value.Value {
	shape := &value.Shape{
		Len:     func(value.Value) int { return length() },
		Field:   func(_ value.Value, name string) (value.Value, bool) { return field(name) },
		Members: func(value.Value) iter.Seq2[string, value.Value] { return members },
	}
	return shape.Object(nil, 0)
}

// chosen returns the name of the field of a oneof that is set.
func chosen(m protoreflect.Message, oneof protoreflect.OneofDescriptor) (value.Value, bool) {
	if fd := m.WhichOneof(oneof); fd != nil {
		return value.OwnedText(string(fd.Name())), true
	}
	return value.Value{}, false
}

// field returns a field's value, and whether it is there. One that is not set may still have a declared default.
func (r reflected) field(m protoreflect.Message, fd protoreflect.FieldDescriptor) (value.Value, bool) {
	isSet := !fd.HasPresence() || m.Has(fd)
	switch {
	case !isSet && !fd.HasDefault():
		return value.Value{}, false
	case fd.IsList():
		return nilIfEmpty(r.list(fd, m.Get(fd).List())), true
	case fd.IsMap():
		return nilIfEmpty(r.mapping(fd, m.Get(fd).Map())), true
	case fd.Kind() == protoreflect.BytesKind && !fd.HasPresence():
		return nilIfEmpty(r.single(fd, m.Get(fd))), true
	}
	return r.single(fd, m.Get(fd)), isSet
}

// nilIfEmpty makes an empty list, map or bytes satisfy "is null", since protobuf cannot tell it from one that is not
// set.
func nilIfEmpty(v value.Value) value.Value {
	switch {
	case v.Kind() == lang.Text && v.Text() == "":
		return govalue.Of([]byte(nil))
	case v.Kind().Has(lang.List|lang.Object) && v.Len() == 0:
		return v.AsNil()
	}
	return v
}

func (r reflected) list(fd protoreflect.FieldDescriptor, list protoreflect.List) value.Value {
	shape := &value.Shape{
		Indexed: true,
		Len:     func(value.Value) int { return list.Len() },
		Next: func(_ value.Value, i int) (value.Value, int) {
			if i >= list.Len() {
				return value.Value{}, -1
			}
			return r.single(fd, list.Get(i)), i + 1
		},
	}
	return shape.List(nil, 0)
}

func (r reflected) mapping(fd protoreflect.FieldDescriptor, entries protoreflect.Map) value.Value {
	members := func(yield func(string, value.Value) bool) {
		byName := map[string]protoreflect.Value{}
		for key, v := range entries.Range {
			byName[key.String()] = v
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			if !yield(name, r.single(fd.MapValue(), byName[name])) {
				return
			}
		}
	}
	return newObject(members, entries.Len, func(name string) (value.Value, bool) {
		if key := mapKey(fd.MapKey(), name); key.String() == name && entries.Has(key) {
			return r.single(fd.MapValue(), entries.Get(key)), true
		}
		return value.Value{}, false
	})
}

// mapKey returns the key that prints as name, if there is one, and else some other key.
func mapKey(fd protoreflect.FieldDescriptor, name string) protoreflect.MapKey {
	signed, _ := strconv.ParseInt(name, 10, 64)
	unsigned, _ := strconv.ParseUint(name, 10, 64)
	var key any = name
	switch fd.Default().Interface().(type) {
	case bool:
		key = name == "true"
	case int32:
		key = int32(signed)
	case int64:
		key = signed
	case uint32:
		key = uint32(unsigned)
	case uint64:
		key = unsigned
	}
	return protoreflect.ValueOf(key).MapKey()
}

// single reads one value of a field: all of it, or an element of its list or map.
func (r reflected) single(fd protoreflect.FieldDescriptor, v protoreflect.Value) value.Value {
	switch fd.Kind() {
	case protoreflect.BoolKind:
		return value.Bool(v.Bool())
	case protoreflect.StringKind:
		return value.OwnedText(v.String())
	case protoreflect.BytesKind:
		return value.Text(mem.String(v.Bytes()))
	case protoreflect.FloatKind:
		return value.Float32(float32(v.Float()))
	case protoreflect.DoubleKind:
		return value.Float(v.Float())
	case protoreflect.Uint32Kind, protoreflect.Uint64Kind, protoreflect.Fixed32Kind, protoreflect.Fixed64Kind:
		return value.Uint(v.Uint())
	case protoreflect.MessageKind, protoreflect.GroupKind:
		return r.types.Of(v.Message().Interface())
	case protoreflect.EnumKind:
		if fd.Enum().FullName() == nullValue {
			return value.Value{}
		}
		return value.EnumShape(enum{fd.Enum().Values()}).Named(value.Int(int64(v.Enum())))
	}
	return value.Int(v.Int())
}

type enum struct {
	values protoreflect.EnumValueDescriptors
}

func (e enum) Name(number value.Value) string {
	if named := e.values.ByNumber(protoreflect.EnumNumber(number.Int())); named != nil {
		return string(named.Name())
	}
	return number.String()
}

func (e enum) Number(name string) (value.Value, bool) {
	if named := e.values.ByName(protoreflect.Name(name)); named != nil {
		return value.Int(int64(named.Number())), true
	}
	return value.Value{}, false
}

func (e enum) Canonical(name string) (string, bool) {
	if number, found := e.Number(name); found {
		return e.Name(number), true
	}
	return name, false
}

func (e enum) Names() []string {
	names := make([]string, e.values.Len())
	for i := range names {
		names[i] = string(e.values.Get(i).Name())
	}
	return names
}
