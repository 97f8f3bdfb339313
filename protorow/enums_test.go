package protorow_test

import (
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/protorow"
)

var jobFile = func() protoreflect.FileDescriptor {
	const text = `name: "job.proto" syntax: "proto3"
		enum_type {
			name: "State" options {allow_alias: true}
			value {name: "IDLE" number: 0} value {name: "RUNNING" number: 9000001}
				value {name: "STARTED" number: 9000001}
		}
		message_type {name: "Job" field {name: "state" number: 1 type_name: ".State"}}`
	var described descriptorpb.FileDescriptorProto
	if err := prototext.Unmarshal([]byte(text), &described); err != nil {
		panic(err)
	}
	file, err := protodesc.NewFile(&described, nil)
	if err != nil {
		panic(err)
	}
	return file
}()

// state has the methods of a generated enum.
type state int32

func (state) Descriptor() protoreflect.EnumDescriptor { return jobFile.Enums().Get(0) }

func (s state) String() string {
	return string(s.Descriptor().Values().ByNumber(protoreflect.EnumNumber(s)).Name())
}

func TestAnEnumsNamesComeFromItsDescriptor(t *testing.T) {
	const running = 9000001
	job := dynamicpb.NewMessage(jobFile.Messages().Get(0))
	job.Set(job.Descriptor().Fields().Get(0), protoreflect.ValueOfEnum(running))
	type generated struct {
		State state `json:"state"`
	}
	compile := func(condition string) *rowsift.Filter { return rowsift.MustCompile(condition, protorow.WithMessages()) }
	set := rowsift.NewSet(
		map[string]*rowsift.Filter{"alias": compile("state = 'STARTED'"), "idle": compile("state = 'IDLE'")},
	)
	for _, row := range []any{job, generated{running}} {
		holds(t, row, `
			state = 'RUNNING' and state = 'STARTED' and state != 'IDLE' and state > 'IDLE'
			state in ('IDLE', 'STARTED', 'IDLE')`, protorow.WithMessages())
		if ok, err := compile("state != 'STRATED'").Match(row); ok || err == nil {
			t.Errorf("a misspelt name on a %T gives %v, %v", row, ok, err)
		}
		if name, _, err := set.First(row); name != "alias" {
			t.Errorf("a set gives %q, %v for a %T", name, err, row)
		}
	}
	if _, err := rowsift.Compile(
		"state != 'STRATED'",
		rowsift.WithSchema(protorow.Schema(job.Descriptor())),
	); err == nil {
		t.Error("a misspelt name compiles against the schema")
	}
}
