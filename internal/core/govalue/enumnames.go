package govalue

import (
	"encoding"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Go has no way to ask a type for its constants. So the names of an enum are found by asking for the name of
// each number in a range, and telling real names from what the method says of a number that it does not know.

// nameList is what is known of an enum's names.
type nameList struct {
	// names are in the order of their numbers.
	names []string
	// numbers has each name, and null for one that several numbers share, as "unknown" may be.
	numbers map[string]value.Value
	// complete says that the type has no other names.
	complete bool
}

const (
	// Nearly all enums lie in the near range, which is asked first.
	lowestEnum, highestEnum = -128, 1024
	// highestFar takes in codes such as 40001. Beyond it, only round numbers and powers of two are asked.
	highestFar = 1 << 16
	// maxNames is more than any list of constants. A type with more makes a name up for every number.
	maxNames = 1000
)

func nearNumbers(yield func(int64) bool) {
	for n := int64(lowestEnum); n <= highestEnum && yield(n); {
		n++
	}
}

func allNumbers(yield func(int64) bool) {
	for n := int64(lowestEnum); n <= highestFar; n++ {
		if !yield(n) {
			return
		}
	}
	const roundNumbers, step = 1000, 100_000
	for n := int64(1); n <= roundNumbers; n++ {
		if !yield(n*step) || !yield(n*step+1) {
			return
		}
	}
	for n := int64(2 * highestFar); n > 0 && yield(n); {
		n *= 2
	}
}

// listNames asks for the names of those of the numbers that the type can hold.
func (e *goEnum) listNames(numbers iter.Seq[int64]) *nameList {
	list := &nameList{numbers: map[string]value.Value{}, complete: !implements[error](e.t)}
	room, isMadeUp := reflect.New(e.t).Elem(), e.madeUpNames()
	for i := range numbers {
		n := value.Int(i)
		if !setInteger(room, n) {
			continue
		}
		entry := e.describe(n)
		if entry.panicked && i > highestEnum { // Its names are an array, which has ended. Panics are slow.
			break
		}
		name := entry.name
		switch _, shared := list.numbers[name]; {
		case isMadeUp(name, n):
		case shared:
			list.numbers[name] = value.Value{}
		case len(list.names) == maxNames:
			list.complete = false
			return list
		default:
			list.names, list.numbers[name] = append(list.names, name), n
			// A name such as 1.50 or 5s is one spelling of a quantity, and has others.
			_, reading := value.Text(name).ReadQuantity(nil)
			list.complete = list.complete && reading != value.Readable
		}
	}
	list.complete = list.complete && len(list.names) > 1 // One name for every number is a mask.
	return list
}

// madeUpNames returns the test for a name such as Status(7), which is what the type calls an unknown number.
func (e *goEnum) madeUpNames() func(name string, n value.Value) bool {
	unlikely := value.Int(math.MaxInt64>>(64-e.t.Bits()) - 4)
	before, after, hasDigits := strings.Cut(e.describe(unlikely).name, unlikely.String())
	return func(name string, n value.Value) bool {
		return name == "" || name == n.String() || hasDigits && name == before+n.String()+after
	}
}

// describedNames returns the names of a protobuf enum, aliases included, or nil for any other
// type. It calls the descriptor's methods by their names, so that no program need link protobuf.
func describedNames(t reflect.Type) (list *nameList) {
	method := reflect.Zero(t).MethodByName("Descriptor")
	const descriptor = "protoreflect.EnumDescriptor"
	if !method.IsValid() || method.Type().NumOut() != 1 || method.Type().Out(0).String() != descriptor {
		return nil
	}
	list = &nameList{numbers: map[string]value.Value{}, complete: true}
	values := method.Call(nil)[0].MethodByName("Values").Call(nil)[0]
	for i := range int(values.MethodByName("Len").Call(nil)[0].Int()) {
		one := values.MethodByName("Get").Call([]reflect.Value{reflect.ValueOf(i)})[0]
		name := one.MethodByName("Name").Call(nil)[0].String()
		list.names, list.numbers[name] = append(
			list.names,
			name,
		), value.Int(
			one.MethodByName("Number").Call(nil)[0].Int(),
		)
	}
	return list
}

// Names returns all the names of the type, or nil if they cannot be listed.
func (e *goEnum) Names() []string {
	if len(e.near().names) < maxNames && e.all().complete {
		return e.all().names
	}
	return nil
}

func (e *goEnum) Canonical(name string) (canonical string, possible bool) {
	n, found := e.near().numbers[name]
	if !found && len(e.near().names) < maxNames {
		n, found = e.all().numbers[name]
	}
	switch {
	case found && !n.IsNull():
		return e.Name(n), true
	case found || e.isMadeUp(name):
		return name, true
	case e.Names() != nil:
		return name, false
	}
	return name, !e.refuses(name)
}

// isMadeUp reports whether the name is the one that the type gives to the number within it, as Status(7) is.
func (e *goEnum) isMadeUp(name string) bool {
	n, _ := value.ReadNumber(
		strings.TrimFunc(name, func(char rune) bool { return char < '0' || char > '9' }),
		lang.Notation{},
	)
	return n.IsInt() && setInteger(reflect.New(e.t).Elem(), n) && e.Name(n) == name
}

// refuses reports whether a type with endless names, as slog.Level has, shows by UnmarshalText that this is none.
func (e *goEnum) refuses(name string) bool {
	names := e.near().names
	if len(names) < 2 {
		return false
	}
	if _, readsItsOwn := e.unmarshaled(names[0]); !readsItsOwn {
		return false
	}
	if _, reading := value.Text(name).ReadQuantity(nil); reading == value.Readable {
		return false
	}
	n, ok := e.unmarshaled(name)
	return !ok || e.Name(n) != name
}

func (e *goEnum) Number(name string) (n value.Value, found bool) {
	if n = e.near().numbers[name]; !n.IsNull() {
		return n, true
	}
	if n, found = e.unmarshaled(name); found || e.Names() == nil {
		return n, found
	}
	n = e.all().numbers[name]
	return n, !n.IsNull()
}

func (e *goEnum) unmarshaled(name string) (n value.Value, ok bool) {
	defer func() { _ = recover() }()
	pointer := reflect.New(e.t)
	parser, parses := pointer.Interface().(encoding.TextUnmarshaler)
	switch {
	case !parses || parser.UnmarshalText([]byte(name)) != nil:
		return n, false
	case pointer.Elem().CanInt():
		return value.Int(pointer.Elem().Int()), true
	}
	return value.Uint(pointer.Elem().Uint()), true
}

// EnumOf returns the names of the enum that a value of this type is, or nil.
func EnumOf(t *lang.Type) value.EnumNames {
	switch {
	case t == nil:
	case t.Go != nil && isInteger(t.Go):
		return enumOf(t.Go)
	case t.Named && t.Enum != nil:
		return listedEnum(t.Enum)
	}
	return nil
}

// listedEnum is an enum of which a schema lists the names and the numbers.
type listedEnum []lang.Value

func (e listedEnum) Names() (names []string) {
	for _, v := range e {
		if v.Kind() == lang.Text {
			names = append(names, v.Text())
		}
	}
	return names
}

func (e listedEnum) Canonical(name string) (string, bool) {
	return name, slices.Contains(e.Names(), name)
}
