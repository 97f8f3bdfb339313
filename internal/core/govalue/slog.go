package govalue

import (
	"iter"
	"log/slog"
	"reflect"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (ts *Types) logValue(v slog.Value) value.Value {
	v = v.Resolve()
	switch v.Kind() {
	case slog.KindString:
		return value.OwnedText(v.String())
	case slog.KindInt64:
		return value.Int(v.Int64())
	case slog.KindUint64:
		return value.Uint(v.Uint64())
	case slog.KindFloat64:
		return value.Float(v.Float64())
	case slog.KindBool:
		return value.Bool(v.Bool())
	case slog.KindDuration:
		return value.Duration(v.Duration())
	case slog.KindTime:
		return value.Time(v.Time())
	case slog.KindGroup:
		group := map[string]any{}
		eachAttr(slog.Attr{Value: v}, func(attr slog.Attr) { group[attr.Key] = attr.Value })
		return ts.Of(group)
	}
	if x := v.Any(); reflect.TypeOf(x) != reflect.TypeFor[*slog.Value]() { // which could point back at v
		return ts.Of(x)
	}
	return unreadable("involves a pointer from one slog.Value to another")
}

// eachAttr visits an attribute as slog's handlers do: a group with no key is part of the one around it.
func eachAttr(attr slog.Attr, visit func(slog.Attr)) {
	if attr.Key != "" {
		visit(attr)
	} else if group := attr.Value.Resolve(); group.Kind() == slog.KindGroup {
		for _, inner := range group.Group() {
			eachAttr(inner, visit)
		}
	}
}

// logRecord reads a slog.Record as slog's JSON handler writes it: time, level, msg, and then the attributes.
// An attribute cannot take the place of those three. The struct's own names serve too, where no attribute has them.
func (b *Builder) logRecord(r *Reader) {
	ts, own := b.Types, b.newReader(r.goType)
	b.structure(own, r.goType)
	builtIn := map[string]*StructField{}
	*r.Type = lang.Type{Kinds: lang.Object}
	for _, names := range [][2]string{{slog.TimeKey, "Time"}, {slog.LevelKey, "Level"}, {slog.MessageKey, "Message"}} {
		field := own.Fields[names[1]]
		builtIn[names[0]] = field
		r.Type.Fields = append(r.Type.Fields, lang.Field{Name: names[0], Type: field.Reader.Type})
	}
	field := func(object value.Value, name string) (value.Value, bool) {
		p, _ := object.Content()
		if field := builtIn[name]; field != nil {
			return field.Load(p)
		}
		if last, found := lastAttr((*slog.Record)(p), name); found {
			return ts.logValue(last), true
		}
		return own.Load(p).Field(name)
	}
	members := func(object value.Value) iter.Seq2[string, value.Value] {
		p, _ := object.Content()
		names := map[string]string{
			slog.TimeKey:    slog.TimeKey,
			slog.LevelKey:   slog.LevelKey,
			slog.MessageKey: slog.MessageKey,
		}
		for attr := range (*slog.Record)(p).Attrs {
			eachAttr(attr, func(attr slog.Attr) { names[attr.Key] = attr.Key })
		}
		return sortedMembers(names, func(name string) value.Value {
			v, _ := field(object, name)
			return v
		})
	}
	r.readAsObject(&value.Shape{
		Field: field, Members: members, Len: func(object value.Value) int { return count(members(object)) },
	})
}

func lastAttr(record *slog.Record, key string) (last slog.Value, found bool) {
	for attr := range record.Attrs {
		eachAttr(attr, func(attr slog.Attr) {
			if attr.Key == key {
				last, found = attr.Value, true
			}
		})
	}
	return last, found
}
