package govalue

import (
	"database/sql/driver"
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func isEnum(t reflect.Type) bool {
	return isInteger(t) && (MarshalsItself(t) || implements[fmt.Stringer](t))
}

// enum reads an integer whose methods give its values names.
func (b *Builder) enum(r *Reader, t reflect.Type) {
	e := newGoEnum(t)
	shape := value.EnumShape(e)
	r.enum = e
	plainKinds[t.Kind()](r)
	if marshalsJSON(t) && !marshalsText(t) {
		// MarshalJSON may give anything, such as 1.5 for 150 cents.
		r.Type = nil
		r.then(func(n value.Value) value.Value {
			if marshaled := e.lookup(n).marshaled; marshaled != nil {
				return *marshaled
			}
			return shape.Named(n)
		})
		return
	}
	// A database holds its number, unless it is a Valuer, which may store either.
	r.Type, r.Plain = &lang.Type{Kinds: lang.Number | lang.Text, Whole: true, Named: !implements[driver.Valuer](t)}, t.Kind()
	r.then(shape.Named)
}

// goEnum names the values of one integer type. It calls the type's methods on
// values of its own, so they cannot change the caller's.
type goEnum struct {
	t reflect.Type
	// recent keeps a row from allocating a name. A value evicts another of the same hash.
	recent [1 << enumCacheBits]atomic.Pointer[enumEntry]
	// numbers finds values by name, for a type that has no UnmarshalText.
	numbers func() map[string]value.Value
	// listed is made by the first call of [Layout.EnumValues].
	listed  []EnumValue
	listing sync.Once
}

// The range of numbers that enums use. Nothing lists a type's constants, so each number in it is tried.
const lowestEnum, highestEnum = -128, 1024

const enumCacheBits = 9

type enumEntry struct {
	number int64
	name   string
	// marshaled is what MarshalJSON gives, if that is neither a name nor the number.
	marshaled *value.Value
}

func newGoEnum(t reflect.Type) *goEnum {
	e := &goEnum{t: t}
	e.numbers = sync.OnceValue(e.listNumbers)
	return e
}

func (e *goEnum) Name(n value.Value) string { return e.lookup(n).name }

func (e *goEnum) lookup(n value.Value) *enumEntry {
	if !n.IsInt() {
		return e.describe(n)
	}
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads both small numbers and powers of two
	slot := &e.recent[uint64(n.Int())*goldenRatio>>(64-enumCacheBits)]
	entry := slot.Load()
	if entry == nil || entry.number != n.Int() {
		entry = e.describe(n)
		slot.Store(entry)
	}
	return entry
}

// describe asks the methods. Many fail or panic on a number that has no name; its digits then serve as one.
func (e *goEnum) describe(n value.Value) (entry *enumEntry) {
	entry = &enumEntry{number: n.Int(), name: n.String()}
	defer func() { _ = recover() }()
	pointer := reflect.New(e.t)
	setInteger(pointer.Elem(), n)
	x, name := pointer.Interface(), value.Value{}
	if marshalsJSON(e.t) {
		name = jsonReader(e.t)(x)
		isNumber := name.Kind() == lang.Number && name.String() == entry.name
		if !isNumber && !name.Kind().Has(lang.Text|lang.InvalidKind) {
			entry.marshaled = new(name)
		}
	}
	if marshalsText(e.t) && name.Kind() != lang.Text {
		name = marshaledText(x)
	}
	if name.Kind() == lang.Text {
		entry.name = name.Clone().Text()
	} else if s, ok := x.(fmt.Stringer); ok {
		entry.name = s.String()
	}
	return entry
}

func (e *goEnum) Number(name string) (n value.Value, found bool) {
	n, found = e.numbers()[name]
	if found || !implements[encoding.TextUnmarshaler](e.t) {
		return n, found
	}
	defer func() { _ = recover() }()
	pointer := reflect.New(e.t)
	if pointer.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(name)) != nil {
		return n, false
	}
	if pointer.Elem().CanInt() {
		return value.Int(pointer.Elem().Int()), true
	}
	return value.Uint(pointer.Elem().Uint()), true
}

// listNumbers tries the range that enums use. A name that several numbers share, such as "unknown", is left out.
func (e *goEnum) listNumbers() map[string]value.Value {
	numbers, shared := map[string]value.Value{}, map[string]bool{}
	for i := int64(lowestEnum); i <= highestEnum; i++ {
		if n := value.Int(i); setInteger(reflect.New(e.t).Elem(), n) {
			name := e.describe(n).name
			_, shared[name] = numbers[name]
			numbers[name] = n
		}
	}
	maps.DeleteFunc(numbers, func(name string, _ value.Value) bool { return shared[name] })
	return numbers
}
