// Package protorow lets conditions read protobuf messages, generated or dynamic.
//
//	f, err := rowsift.CompileFor[shoppb.Order]("status = 'PAID' and placedAt > now() - 1h", protorow.WithMessages())
//
// A field goes by its name in the .proto file or by its JSON name. One that has
// presence and is not set is null, and exists() is false of it. The name of a oneof
// gives the name of the field that is set. An enum compares by name against text,
// and by number against a number. Timestamp, Duration, Struct and the wrappers are
// the values that they hold. Extensions are not read, and an Any is not unpacked.
package protorow

import (
	"reflect"

	"google.golang.org/protobuf/proto"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
)

// WithMessages makes a filter read every [proto.Message] by its descriptor, whether
// it is the row itself, lies somewhere inside one, or is a parameter.
//
// The fields of a generated message are checked like those of any struct, and read
// by their offsets. To check those of a dynamic message, pass its [Schema] too.
func WithMessages() rowsift.Option { return plan.TypeOption[rowsift.Option](messages, nil) }

var messages = &govalue.Custom{Type: reflect.TypeFor[proto.Message](), Build: build}

func build(b *govalue.Builder, r *govalue.Reader, t reflect.Type) {
	switch {
	case b.Protobuf(r, t):
	case isGenerated(t):
		r.ReadFields(generatedFields(b, t))
	default:
		values := reflected{b.Types}
		r.ReadBy(nil, func(m any) value.Value { return values.message(m.(proto.Message).ProtoReflect()) })
	}
}
