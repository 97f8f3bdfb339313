package protorow

import (
	"reflect"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func isGenerated(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 &&
		t.Field(0).Type == reflect.TypeFor[protoimpl.MessageState]()
}

// generated finds the fields of a message in the struct that protoc-gen-go made for it.
type generated struct {
	*govalue.Builder
	t reflect.Type
}

func generatedFields(b *govalue.Builder, t reflect.Type) (fields []*govalue.StructField) {
	g := generated{b, t}
	message := g.newMessage().Descriptor()
	for i := range message.Fields().Len() {
		fd := message.Fields().Get(i)
		field := g.field(fd)
		field.Name = string(fd.Name())
		fields = append(fields, field)
		if message.Fields().ByName(protoreflect.Name(fd.JSONName())) == nil {
			alias := *field
			alias.Name, alias.Alias = fd.JSONName(), true
			fields = append(fields, &alias)
		}
	}
	for _, oneof := range realOneofs(message) {
		fields = append(fields, &govalue.StructField{
			Name: string(oneof.Name()), Alias: true, Reader: b.Reader(reflect.TypeFor[string]()),
			Compute: func(m any) (value.Value, bool) { return chosen(m.(proto.Message).ProtoReflect(), oneof) },
		})
	}
	return fields
}

func (g generated) newMessage() protoreflect.Message {
	return reflect.New(g.t).Interface().(proto.Message).ProtoReflect()
}

// field reads from the struct wherever its layout tells all, since protoreflect is slower and may allocate.
func (g generated) field(fd protoreflect.FieldDescriptor) *govalue.StructField {
	stored, found := g.stored(fd)
	switch isPointer := found && stored.Type.Kind() == reflect.Pointer; {
	case fd.HasDefault(), fd.IsMap() && fd.MapKey().Kind() == protoreflect.BoolKind:
	case fd.ContainingOneof() != nil && !fd.ContainingOneof().IsSynthetic():
		return g.choice(fd)
	case !found:
	case !fd.HasPresence() && !isPointer && (fd.IsList() || fd.IsMap() || fd.Kind() == protoreflect.BytesKind):
		return &govalue.StructField{Offset: stored.Offset, Reader: g.Reader(stored.Type).Then(nilIfEmpty)}
	case !fd.HasPresence() && !isPointer:
		return &govalue.StructField{Offset: stored.Offset, Reader: g.Reader(stored.Type)}
	case isPointer && stored.IsExported(): // The opaque API hides its fields, and keeps their presence in a bitmap.
		return &govalue.StructField{Through: []uintptr{stored.Offset}, Reader: g.Reader(stored.Type.Elem())}
	}
	values := reflected{g.Types}
	return &govalue.StructField{
		Reader:  &govalue.Reader{Type: g.typeOf(fd)},
		Compute: func(m any) (value.Value, bool) { return values.field(m.(proto.Message).ProtoReflect(), fd) },
	}
}

// stored finds a field by its number, which is in its tag: protobuf:"varint,1,opt,name=id".
func (g generated) stored(fd protoreflect.FieldDescriptor) (reflect.StructField, bool) {
	for field := range g.t.Fields() {
		if tag := strings.Split(
			field.Tag.Get("protobuf"),
			",",
		); len(tag) > 1 &&
			tag[1] == strconv.Itoa(int(fd.Number())) {
			return field, true
		}
	}
	return reflect.StructField{}, false
}

// choice reads one field of a oneof. That is an interface, which points to a
// struct of one field. Setting the field in a new message shows which struct.
func (g generated) choice(fd protoreflect.FieldDescriptor) *govalue.StructField {
	example := g.newMessage()
	example.Set(fd, example.NewField(fd))
	for field, held := range reflect.ValueOf(example.Interface()).Elem().Fields() {
		if held.Kind() != reflect.Interface || held.IsNil() {
			continue
		}
		index, wrapper := field.Index[0], held.Elem().Type()
		reader := g.Reader(wrapper.Elem().Field(0).Type)
		if fd.Kind() == protoreflect.BytesKind {
			reader = reader.Then(govalue.NotNil)
		}
		return &govalue.StructField{Reader: reader, Compute: func(m any) (value.Value, bool) {
			held := reflect.ValueOf(m).Elem().Field(index).Elem()
			if !held.IsValid() || held.Type() != wrapper || held.IsNil() {
				return value.Value{}, false
			}
			return reader.Load(held.UnsafePointer()), true
		}}
	}
	panic("protorow: " + g.t.String() + " has no place for " + string(fd.FullName()))
}

// typeOf is the type of a field that is read through protoreflect.
func (g generated) typeOf(fd protoreflect.FieldDescriptor) *lang.Type {
	return fieldType(fd, func(protoreflect.MessageDescriptor) *lang.Type {
		example := g.newMessage().NewField(fd)
		switch {
		case fd.IsList():
			example = example.List().NewElement()
		case fd.IsMap():
			example = example.Map().NewValue()
		}
		return g.Reader(reflect.TypeOf(example.Message().Interface())).Type
	})
}
