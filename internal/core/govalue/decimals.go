package govalue

import (
	"encoding"
	"math/big"
	"reflect"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// isDecimal recognises the decimal types of other modules, which marshal to a
// quoted number. They all have a Sign method, or wrap such a type and say so in their name.
func isDecimal(t reflect.Type) bool {
	hasSign := implements[interface{ Sign() int }](t)
	return t.Kind() == reflect.Struct && (hasSign || strings.Contains(t.Name(), "Decimal"))
}

// decimal makes r, which reads a decimal type by its methods, give numbers.
// For the common types it adds a way that allocates nothing.
func (b *Builder) decimal(r *Reader, t reflect.Type) {
	if isNullDecimal(t) {
		b.nullable(r, t)
		return
	}
	r.then(numberIfSpelled)
	if r.Type != nil {
		r.Type = lang.TypeOf(r.Type.Kinds | lang.Number)
	}
	if quick := quickDecimal(t); quick != nil {
		r.tryFirst(quick)
	}
}

// isNullDecimal reports whether t only makes a decimal type of its own package nullable.
func isNullDecimal(t reflect.Type) bool {
	if !isNullable(t) || t.NumField() != 2 {
		return false
	}
	held := t.Field(0).Type
	return held.PkgPath() == t.PkgPath() && quickDecimal(held) != nil
}

func numberIfSpelled(v value.Value) value.Value {
	if v.Kind() == lang.Text {
		if number, reading := v.Read(lang.Number, nil); reading <= value.Missing {
			return number
		}
	}
	return v
}

type (
	// scaledInteger is a decimal like that of shopspring/decimal, which is a *big.Int and an int32.
	scaledInteger interface {
		Coefficient() *big.Int
		Exponent() int32
	}
	// formatAppender is a decimal like that of cockroachdb/apd.
	formatAppender interface {
		Append(dst []byte, format byte) []byte
	}
)

// quickDecimal returns what reads a pointer to a decimal, or gives null for one that is
// too long or is no number. It returns nil if the type can only be marshaled.
func quickDecimal(t reflect.Type) func(pointer any) value.Value {
	if t.Kind() != reflect.Struct || !implements[interface{ Sign() int }](t) {
		return nil
	}
	for field := range t.Fields() {
		if field.Anonymous {
			return nil // It may have these methods from the field, and marshal in a way of its own to mask it.
		}
	}
	isScaledInteger := implements[scaledInteger](t) && t.NumField() == 2 &&
		t.Field(0).Type == reflect.TypeFor[*big.Int]() && t.Field(1).Type == reflect.TypeFor[int32]()
	switch {
	case isScaledInteger:
		return scaled
	case implements[encoding.TextAppender](t):
		return appended(func(x encoding.TextAppender, dst []byte) []byte {
			dst, _ = x.AppendText(dst)
			return dst
		})
	case implements[formatAppender](t):
		return appended(func(x formatAppender, dst []byte) []byte { return x.Append(dst, 'G') })
	}
	return nil
}

// scaled reads the two fields of a [scaledInteger], whose methods would copy the digits. Nil digits are zero.
func scaled(pointer any) value.Value {
	fields := reflect.ValueOf(pointer).Elem()
	digits, exponent := (*big.Int)(fields.Field(0).UnsafePointer()), int(fields.Field(1).Int())
	switch {
	case digits == nil:
		return value.Int(0)
	case digits.IsInt64():
		return value.Scaled(digits.Int64(), exponent)
	}
	return value.Value{}
}

var digitBuffers = sync.Pool{New: func() any { return new([64]byte) }}

func appended[I any](appendDigits func(I, []byte) []byte) func(pointer any) value.Value {
	return func(pointer any) value.Value {
		buffer := digitBuffers.Get().(*[64]byte)
		defer digitBuffers.Put(buffer)
		v := numberIfSpelled(value.Text(mem.String(appendDigits(pointer.(I), buffer[:0]))))
		if v.Kind() != lang.Number || v.ScanSize() > 0 { // The longest numbers are views of the buffer.
			return value.Value{}
		}
		return v
	}
}

func bigInteger(n *big.Int) value.Value {
	if n.IsInt64() {
		return value.Int(n.Int64())
	}
	return numberOf(n.String())
}

func fraction(r *big.Rat) value.Value {
	if r.IsInt() {
		return bigInteger(r.Num())
	}
	// Most have a few decimal places, and a small numerator.
	const places, scale = 9, 1_000_000_000
	top, bottom := r.Num(), r.Denom()
	if top.BitLen() < 32 && bottom.IsInt64() && scale%bottom.Int64() == 0 {
		if v := value.Scaled(top.Int64()*(scale/bottom.Int64()), -places); !v.IsNull() {
			return v
		}
	}
	if digits, exact := r.FloatPrec(); exact {
		return numberOf(r.FloatString(digits))
	}
	f, _ := r.Float64()
	return value.Float(f)
}
