package govalue

import (
	"encoding/json"
	"log/slog"
	"math"
	"math/big"
	"reflect"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// wellKnown reads the types of the standard library and of protobuf that stand
// for a plain value, and reports whether t is one.
func (b *Builder) wellKnown(r *Reader, t reflect.Type) bool {
	switch {
	case isTime(t):
		readAs(r, lang.TypeOf(lang.Time), value.Time)
	case t == reflect.TypeFor[time.Duration]():
		readAs(r, lang.TypeOf(lang.Duration), value.Duration)
	case t == reflect.TypeFor[json.Number]():
		readAs(r, lang.TypeOf(lang.Number), numberOf)
	case t == reflect.TypeFor[json.RawMessage]():
		readAs(r, nil, rawJSON)
	case t == reflect.TypeFor[big.Int]():
		r.ReadBy(wholeNumber(), func(n any) value.Value { return bigInteger(n.(*big.Int)) })
	case t == reflect.TypeFor[big.Rat]():
		r.ReadBy(lang.TypeOf(lang.Number), func(n any) value.Value { return fraction(n.(*big.Rat)) })
	case t == reflect.TypeFor[slog.Value]():
		readAs(r, nil, b.Types.logValue)
	case t == reflect.TypeFor[slog.Record]():
		b.logRecord(r)
	default:
		return b.Protobuf(r, t)
	}
	return true
}

// isTime reports whether t is time.Time, or is defined as one and does not marshal in a way of its own.
func isTime(t reflect.Type) bool {
	goTime := reflect.TypeFor[time.Time]()
	return t == goTime || t.Kind() == reflect.Struct && t.ConvertibleTo(goTime) && !MarshalsItself(t)
}

// Protobuf reads protobuf's well-known types, and reports whether t is one. It
// goes by the names of generated code, so that no program need link protobuf.
func (b *Builder) Protobuf(r *Reader, t reflect.Type) bool {
	pkg, ok := strings.CutPrefix(t.PkgPath(), "google.golang.org/protobuf/types/known/")
	if !ok {
		return false
	}
	switch name := pkg + "." + t.Name(); {
	case name == "timestamppb.Timestamp":
		b.combined(r, lang.Time, "Seconds", "Nanos", Timestamp)
	case name == "durationpb.Duration":
		b.combined(r, lang.Duration, "Seconds", "Nanos", Duration)
	case pkg == "wrapperspb":
		b.wrapper(r, "Value")
	case name == "structpb.Struct":
		b.wrapper(r, "Fields")
	case name == "structpb.ListValue":
		b.wrapper(r, "Values")
	case name == "structpb.Value":
		b.wrapper(r, "Kind")
	case name == "structpb.NullValue":
		readAs(r, nil, func(struct{}) value.Value { return value.Value{} })
	case strings.HasPrefix(name, "structpb.Value_"): // one choice of Kind
		b.wrapper(r, t.Field(0).Name)
	default:
		return false
	}
	return true
}

// Timestamp returns the time that a protobuf Timestamp holds.
func Timestamp(seconds, nanos int64) value.Value { return value.Time(time.Unix(seconds, nanos)) }

// Duration returns the length of time that a protobuf Duration holds.
func Duration(seconds, nanos int64) value.Value {
	const maxSeconds = math.MaxInt64/int64(time.Second) - 3 // nanos may add up to 2.2
	if seconds > maxSeconds || seconds < -maxSeconds {
		return unreadable("is a duration of more than 292 years")
	}
	return value.Duration(time.Duration(seconds)*time.Second + time.Duration(nanos))
}
