package govalue

import (
	"database/sql/driver"
	"encoding/json"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Layout is how the values of a Go type are kept outside the program, by a database
// driver or by encoding/json. That is not always what they read as: a time.Duration
// is kept as a number. The zero Layout knows nothing.
type Layout struct {
	Form Form
	// Nullable says that the type is a pointer, or is like sql.NullString. A null that is kept is then null in Go too.
	Nullable bool
	// OmitsZero says that encoding/json leaves the field out when it has its zero value.
	OmitsZero bool

	types  *Types
	reader *Reader
}

// Form is one way in which Go values are kept.
type Form uint8

// The forms.
const (
	AsRead      Form = iota // It is kept as what it reads as, for all that is known.
	Integer                 // A plain integer.
	Float64                 // A plain float64.
	Float32                 // A plain float32.
	Decimal                 // A decimal type, which gives drivers its digits as a text.
	Nanoseconds             // A time.Duration.
	Enum                    // An integer that has names.
	// It marshals as something else than is kept, as 150 cents do as 1.5, or 16 bytes as a ULID.
	Recoded
	Identifier // An array of bytes that is kept as its text, as a UUID is, perhaps in a column of bytes.
	Address    // An IP address.
	Bytes      // A []byte. A nil one is kept as null.
	Collection // A slice or a map. A nil one is kept as null, and reads as empty.
	Struct     // A struct that is read by its fields.
	RawJSON    // The bytes of a JSON text, which a driver is handed as bytes.
	Document   // Bytes or a map that marshal themselves, and tell the driver how to keep their JSON.
)

// LayoutOf returns the layout of a Go type, which may be nil.
func (ts *Types) LayoutOf(t reflect.Type) Layout {
	l := Layout{types: ts.orStandard()}
	if t != nil && t.Kind() == reflect.Pointer {
		t, l.Nullable = t.Elem(), true
	}
	if t == nil || isIndirect(t) || l.types.customFor(t) != nil {
		return Layout{}
	}
	if isNullable(t) && !MarshalsItself(t) && unwrapped(t).NumField() == 2 {
		l = ts.LayoutOf(unwrapped(t).Field(0).Type)
		l.Nullable = true
		return l
	}
	l.reader = ts.Reader(t)
	l.Form = formOf(l.reader)
	return l
}

func formOf(r *Reader) Form {
	t := r.goType
	isBytes := t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
	isValuer, marshalsJSON := implements[driver.Valuer](t), implements[json.Marshaler](t)
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return Nanoseconds
	case r.enum != nil && r.enum.lookup(value.Int(1)).marshaled == nil:
		return Enum
	case r.enum != nil && !isValuer:
		return Recoded
	case isDecimal(t) && isValuer:
		return Decimal
	case marshalsJSON && isBytes && !isValuer:
		return RawJSON
	case marshalsJSON && (isBytes || t.Kind() == reflect.Map):
		return Document
	case t == reflect.TypeFor[net.IP](), t == reflect.TypeFor[netip.Addr]():
		return Address
	case MarshalsItself(t) && t.Kind() == reflect.Array && isValuer:
		if givesDriverBytes(t) {
			return Recoded
		}
		return Identifier
	case MarshalsItself(t):
		return AsRead
	case isBytes:
		return Bytes
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		return Collection
	case r.Fields != nil:
		return Struct
	case isValuer:
		return AsRead
	case isInteger(t):
		return Integer
	case t.Kind() == reflect.Float64:
		return Float64
	case t.Kind() == reflect.Float32:
		return Float32
	}
	return AsRead
}

func givesDriverBytes(t reflect.Type) (isBytes bool) {
	defer func() { _ = recover() }()
	kept, _ := reflect.New(t).Interface().(driver.Valuer).Value()
	_, isBytes = kept.([]byte)
	return isBytes
}

// Member returns the layout of a struct's field, or of a map's values.
func (l Layout) Member(name string) Layout {
	if l.Form != Struct {
		return l.Element()
	}
	field := l.reader.Fields[name]
	if field == nil || field.goType == nil {
		return Layout{}
	}
	member := l.types.LayoutOf(field.goType)
	if member.reader == nil {
		return member
	}
	member.Nullable = member.Nullable || !field.IsInline()
	_, options, _ := strings.Cut(field.owner.FieldByIndex(field.index).Tag.Get("json"), ",")
	member.OmitsZero = !member.Nullable && slices.ContainsFunc(strings.Split(options, ","), func(option string) bool {
		return option == "omitzero" || option == "omitempty" && field.goType.Kind() != reflect.Struct
	})
	return member
}

// Element returns the layout of a slice's elements, or of a map's values.
func (l Layout) Element() Layout {
	if l.Form != Collection {
		return Layout{}
	}
	return l.types.LayoutOf(l.reader.goType.Elem())
}

// ZeroText returns the zero value as it would stand in JSON, without quotes.
func (l Layout) ZeroText() string {
	data, _ := json.Marshal(reflect.New(l.reader.goType).Interface()) // What cannot be marshaled is never kept.
	return strings.Trim(string(data), `"`)
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Number int64
	Name   string
	// InColumn is what a driver keeps for it, and InJSON what encoding/json does. Each is a number or a text.
	InColumn, InJSON value.Value
}

// EnumValues lists the values of an enum that lie in the range that enums use.
func (l Layout) EnumValues() []EnumValue {
	e := l.reader.enum
	e.listing.Do(func() {
		for number := int64(lowestEnum); number <= highestEnum; number++ {
			if v, ok := l.EnumValue(number); ok {
				e.listed = append(e.listed, v)
			}
		}
	})
	return e.listed
}

// EnumValue returns the enum's value of that number, if the type can hold it and a driver can keep it.
func (l Layout) EnumValue(number int64) (v EnumValue, ok bool) {
	defer func() { _ = recover() }() // The methods of many enums panic on a number that has no name.
	n, pointer := value.Int(number), reflect.New(l.reader.goType)
	if !setInteger(pointer.Elem(), n) {
		return v, false
	}
	v = EnumValue{Number: number, Name: l.reader.enum.describe(n).name, InColumn: n, InJSON: n}
	if data, err := json.Marshal(pointer.Interface()); err != nil || data[0] == '"' {
		v.InJSON = value.Text(v.Name)
	}
	if valuer, isValuer := pointer.Interface().(driver.Valuer); isValuer {
		kept, err := valuer.Value()
		v.InColumn = Of(kept).Clone()
		return v, err == nil && v.InColumn.Kind().Has(lang.Number|lang.Text)
	}
	return v, true
}

// NumberOf returns the number that an ordering takes an enum's name for.
func (l Layout) NumberOf(name string) (value.Value, bool) { return l.reader.enum.Number(name) }
