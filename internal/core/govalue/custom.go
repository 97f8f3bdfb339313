package govalue

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/value"
)

// Custom is an exception to the standard way of reading Go values.
type Custom struct {
	// Type is the type that it applies to, a pointer to it, or an interface that it implements.
	Type reflect.Type
	// Build fills in the reader of such a type t, which is never a pointer or an interface.
	Build func(b *Builder, r *Reader, t reflect.Type)

	last atomic.Pointer[Types]
}

func (ts *Types) customFor(t reflect.Type) *Custom {
	if isIndirect(t) {
		return nil
	}
	for _, c := range slices.Backward(ts.custom) {
		if t == c.Type || reflect.PointerTo(t).AssignableTo(c.Type) {
			return c
		}
	}
	return nil
}

// Conversion returns the exception that reads a T as whatever convert returns for it.
func Conversion[T any](convert func(T) any) (*Custom, error) {
	want := reflect.TypeFor[T]()
	target := want
	if want.Kind() == reflect.Pointer {
		target = want.Elem()
	}
	switch {
	case convert == nil:
		return nil, fmt.Errorf("the function that reads %s is nil", want)
	case target.PkgPath() == "" && want != reflect.TypeFor[error]() || want != target && isIndirect(target):
		return nil, fmt.Errorf(
			"cannot change how %s is read: that takes a named type from a package, or a pointer to one",
			want,
		)
	}
	return &Custom{Type: want, Build: func(b *Builder, r *Reader, t reflect.Type) {
		r.natural = b.newReader(t)
		b.build(r.natural, t)
		ts := b.Types
		r.ReadBy(nil, func(pointer any) value.Value {
			if isIndirect(want) {
				return ts.converted(convert(pointer.(T)))
			}
			return ts.converted(convert(*pointer.(*T)))
		})
	}}, nil
}

// converted reads the result of a conversion. That is not converted again, so a
// function from time.Time may return a time.Time. The values inside it are.
func (ts *Types) converted(x any) value.Value {
	v := reflect.Indirect(reflect.ValueOf(x))
	if !v.IsValid() {
		return value.Value{}
	}
	switch natural := ts.Reader(v.Type()).natural; {
	case natural == nil:
		return ts.Of(x)
	case v.CanAddr():
		return natural.Load(v.Addr().UnsafePointer())
	default:
		return natural.Unbox(x)
	}
}
