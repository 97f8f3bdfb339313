package govalue

import (
	"database/sql/driver"
	"fmt"
	"iter"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func isEnum(t reflect.Type) bool {
	return isInteger(t) && (MarshalsItself(t) || implements[fmt.Stringer](t) || implements[error](t))
}

// enum reads an integer whose methods give its values names.
func (b *Builder) enum(r *Reader, t reflect.Type) {
	e := enumOf(t)
	shape := value.EnumShape(e)
	r.enum = e
	plainKinds[t.Kind()](r)
	if marshalsJSON(t) && !marshalsText(t) {
		// MarshalJSON may give anything, such as 1.5 for 150 cents.
		r.Type = &lang.Type{Kinds: lang.AnyKind, Go: t}
		r.then(func(n value.Value) value.Value {
			if marshaled := e.lookup(n).marshaled; marshaled != nil {
				return *marshaled
			}
			return shape.Named(n)
		})
		return
	}
	// A database holds its number, unless it is a Valuer, which may store either.
	r.Type = &lang.Type{Kinds: lang.Number | lang.Text, Whole: true, Named: !implements[driver.Valuer](t), Go: t}
	r.Plain = t.Kind()
	r.then(shape.Named)
}

// goEnum names the values of one integer type. It calls the type's methods on
// values of its own, so they cannot change the caller's.
type goEnum struct {
	t reflect.Type
	// recent keeps a row from allocating a name. A value evicts another of the same hash.
	recent [1 << enumCacheBits]atomic.Pointer[enumEntry]
	// near lists the names of the small numbers. all is asked only for a name that is not among those.
	near, all func() *nameList
	// listed is made by the first call of [Layout.EnumValues].
	listed  []EnumValue
	listing sync.Once
}

const enumCacheBits = 9

type enumEntry struct {
	number int64
	name   string
	// marshaled is what MarshalJSON gives, if that is neither a name nor the number.
	marshaled *value.Value
	panicked  bool
}

var enums sync.Map // reflect.Type to *goEnum

func enumOf(t reflect.Type) *goEnum {
	if known, ok := enums.Load(t); ok {
		return known.(*goEnum)
	}
	e := &goEnum{t: t}
	lister := func(numbers iter.Seq[int64]) func() *nameList {
		return sync.OnceValue(func() *nameList {
			if described := describedNames(t); described != nil {
				return described
			}
			return e.listNames(numbers)
		})
	}
	e.near, e.all = lister(nearNumbers), lister(allNumbers)
	known, _ := enums.LoadOrStore(t, e)
	return known.(*goEnum)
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
	defer func() { entry.panicked = recover() != nil }()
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
	} else if err, ok := x.(error); ok {
		entry.name = err.Error()
	} else if s, ok := x.(fmt.Stringer); ok {
		entry.name = s.String()
	}
	return entry
}
