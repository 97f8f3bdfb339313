package protorow

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/rowsift/rowsift/lang"
)

// Schema returns the type of a message for rowsift.WithSchema, with the names of the .proto file.
//
// The result is the caller's own: removing fields from it makes an allow-list.
// Each field has one name in it, so that removing that name hides the field.
func Schema(message protoreflect.MessageDescriptor) *lang.Type {
	return describer{name: func(fd protoreflect.FieldDescriptor) string { return string(fd.Name()) }}.describe(message)
}

// SchemaByJSONNames is [Schema] with the names that protojson writes, such as placedAt for placed_at.
func SchemaByJSONNames(message protoreflect.MessageDescriptor) *lang.Type {
	return describer{name: protoreflect.FieldDescriptor.JSONName}.describe(message)
}

type describer struct {
	name func(protoreflect.FieldDescriptor) string
	// started holds the types of messages, which may contain themselves.
	started map[protoreflect.FullName]*lang.Type
}

func (d describer) describe(message protoreflect.MessageDescriptor) *lang.Type {
	if d.started == nil {
		d.started = map[protoreflect.FullName]*lang.Type{}
	}
	switch kinds := wellKnown(message); {
	case kinds == lang.AnyKind:
		return nil
	case kinds == lang.Scalar:
		return singleType(message.Fields().Get(0), nil)
	case kinds != lang.Null:
		return &lang.Type{Kinds: kinds}
	case d.started[message.FullName()] != nil:
		return d.started[message.FullName()]
	}
	t := &lang.Type{Kinds: lang.Object, Closed: true}
	d.started[message.FullName()] = t
	for i := range message.Fields().Len() {
		fd := message.Fields().Get(i)
		t.Fields = append(t.Fields, lang.Field{Name: d.name(fd), Type: fieldType(fd, d.describe)})
	}
	for _, oneof := range realOneofs(message) {
		names := &lang.Type{Kinds: lang.Text}
		for i := range oneof.Fields().Len() {
			names.Enum = append(names.Enum, lang.ValueOf(string(oneof.Fields().Get(i).Name())))
		}
		t.Fields = append(t.Fields, lang.Field{Name: string(oneof.Name()), Type: names})
	}
	return t
}

// realOneofs leaves out those that the compiler makes up for optional fields.
func realOneofs(message protoreflect.MessageDescriptor) (oneofs []protoreflect.OneofDescriptor) {
	for i := range message.Oneofs().Len() {
		if oneof := message.Oneofs().Get(i); !oneof.IsSynthetic() {
			oneofs = append(oneofs, oneof)
		}
	}
	return oneofs
}

const nullValue = "google.protobuf.NullValue"

// wellKnown returns the kinds that a message stands for: Scalar for a wrapper, and Null for an ordinary message.
func wellKnown(message protoreflect.MessageDescriptor) lang.Kind {
	switch name, _ := strings.CutPrefix(string(message.FullName()), "google.protobuf."); {
	case name == string(message.FullName()):
	case name == "Timestamp":
		return lang.Time
	case name == "Duration":
		return lang.Duration
	case name == "Struct":
		return lang.Object
	case name == "ListValue":
		return lang.List
	case name == "Value":
		return lang.AnyKind
	case message.ParentFile().Path() == "google/protobuf/wrappers.proto":
		return lang.Scalar
	}
	return lang.Null
}

type messageTyper func(protoreflect.MessageDescriptor) *lang.Type

func fieldType(fd protoreflect.FieldDescriptor, ofMessage messageTyper) *lang.Type {
	switch {
	case fd.IsList():
		return &lang.Type{Kinds: lang.List, Element: singleType(fd, ofMessage)}
	case fd.IsMap():
		return &lang.Type{Kinds: lang.Object, Other: singleType(fd.MapValue(), ofMessage)}
	}
	return singleType(fd, ofMessage)
}

func singleType(fd protoreflect.FieldDescriptor, ofMessage messageTyper) *lang.Type {
	switch fd.Kind() {
	case protoreflect.BoolKind:
		return &lang.Type{Kinds: lang.Boolean}
	case protoreflect.StringKind, protoreflect.BytesKind:
		return &lang.Type{Kinds: lang.Text}
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		return &lang.Type{Kinds: lang.Number}
	case protoreflect.MessageKind, protoreflect.GroupKind:
		return ofMessage(fd.Message())
	case protoreflect.EnumKind:
		t, values := &lang.Type{Kinds: lang.Number | lang.Text, Whole: true, Named: true}, fd.Enum().Values()
		for i := range values.Len() {
			t.Enum = append(
				t.Enum,
				lang.ValueOf(string(values.Get(i).Name())),
				lang.ValueOf(int64(values.Get(i).Number())),
			)
		}
		return t
	}
	return &lang.Type{Kinds: lang.Number, Whole: true}
}
