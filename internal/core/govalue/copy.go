package govalue

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Copier turns values into the arguments of a Go function.
type Copier struct {
	Types *Types
	Zone  *time.Location
	// Room is the number of values that may still be copied; a long text counts
	// as several. With the limit on depth, it ends the walk of a cyclic value.
	Room int
	// Names gives an any the name of an enum's value, and not its number.
	Names bool

	depth   int
	invalid value.Value
}

// Copy returns v as a Go value of type t, for which [Takes] holds, or the reason why it cannot.
// A null inside a list or map is invalid, unless its Go type can be nil.
func (c *Copier) Copy(v value.Value, t reflect.Type) (reflect.Value, *value.Invalid) {
	dst := reflect.New(t).Elem()
	c.set(dst, v)
	return dst, c.invalid.Invalid()
}

// Any is [Copier.Copy] for the type any.
func (c *Copier) Any(v value.Value) (any, *value.Invalid) {
	if v.Kind().Has(lang.Scalar) {
		return c.plain(v), nil
	}
	copied, invalid := c.Copy(v, reflect.TypeFor[any]())
	return copied.Interface(), invalid
}

// Takes returns the kinds that can be copied to type t, or Null if none can.
func Takes(t reflect.Type) lang.Kind { return takes(t, 0) }

// TakesEvery reports whether type t holds every value of the kinds that it [Takes].
func TakesEvery(t reflect.Type) bool {
	kind := scalarOf(t).kind
	return t == reflect.TypeFor[any]() || kind != notScalar && kind != signedKind && kind != unsignedKind
}

func takes(t reflect.Type, depth int) lang.Kind {
	const maxDepth = 10 // past which the type contains itself
	switch kind := t.Kind(); {
	case depth > maxDepth:
		return lang.Null
	case t == reflect.TypeFor[any]():
		return lang.AnyKind
	case isTime(t):
		return lang.Time
	case t == reflect.TypeFor[time.Duration]():
		return lang.Duration
	case isEnum(t):
		return lang.Number | lang.Text
	case isInteger(t), kind == reflect.Float32, kind == reflect.Float64:
		return lang.Number
	case kind == reflect.Bool:
		return lang.Boolean
	case kind == reflect.String, t == reflect.TypeFor[[]byte](), implements[encoding.TextUnmarshaler](t):
		return lang.Text
	case kind == reflect.Pointer:
		return takes(t.Elem(), depth+1)
	case kind == reflect.Slice && takes(t.Elem(), depth+1) != lang.Null:
		return lang.List
	case kind == reflect.Map && t.Key() == reflect.TypeFor[string]() && takes(t.Elem(), depth+1) != lang.Null:
		return lang.Object
	case kind == reflect.Struct && ReaderOf(t).Type.Possible().Has(lang.Object) && len(structFieldsOf(t)) > 0:
		return lang.Object
	}
	return lang.Null
}

var nilKinds = []reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map}

func (c *Copier) failed() bool { return c.invalid.Kind() == lang.InvalidKind }

func (c *Copier) set(dst reflect.Value, v value.Value) {
	const bytesPerValue = 64
	c.Room -= 1 + v.ScanSize()/bytesPerValue
	if c.Room < 0 || c.depth > rawjson.DefaultDepth {
		c.invalid = tooLarge()
	}
	if c.failed() {
		return
	}
	t := dst.Type()
	v = c.converted(v.Listed(), Takes(t))
	c.depth++
	switch {
	case v.CountsAsNull() && slices.Contains(nilKinds, t.Kind()) && (v.IsNull() || t.Kind() != reflect.Interface):
	case v.IsNull():
		c.invalid = value.NewInvalid(
			lang.CodeWrongKind,
			v,
			"is given a null among its elements",
			"to take nulls, the function needs elements that are pointers",
		)
	case v.Kind() == lang.InvalidKind:
		c.invalid = v
	case t.Kind() == reflect.Pointer:
		dst.Set(reflect.New(t.Elem()))
		c.set(dst.Elem(), v)
	case t.Kind() == reflect.Interface:
		c.setAny(dst, v)
	case v.Kind() == lang.List:
		c.setList(dst, v)
	case v.Kind() == lang.Object && t.Kind() == reflect.Struct:
		c.setStruct(dst, v)
	case v.Kind() == lang.Object:
		c.setMap(dst, v)
	default:
		c.setScalar(dst, v)
	}
	c.depth--
}

func (c *Copier) converted(v value.Value, want lang.Kind) value.Value {
	switch {
	case v.IsNull() || v.Kind().Has(want|lang.InvalidKind):
		return v
	case want == lang.Text && v.IsSpelled():
		return v.Spelled()
	case want == lang.Text && v.Kind().Has(lang.TextLike):
		return value.Text(string(v.AppendText(nil, nil)))
	case want == lang.Null || want.Has(lang.Text|lang.List|lang.Object):
		return value.WrongKind(v, want)
	}
	return v.As(want, c.Zone)
}

func (c *Copier) setScalar(dst reflect.Value, v value.Value) {
	t := dst.Type()
	parser, parses := dst.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case isInteger(t) && v.Kind() == lang.Text:
		n, named := ReaderOf(t).enum.Number(v.Text())
		if !named {
			n = v.As(lang.Number, nil)
		}
		if !setInteger(dst, n) {
			c.invalid = value.NewInvalid(lang.CodeUnreadable, v, "is not the name of a "+t.String(), "")
		}
	case isInteger(t) && v.Kind() == lang.Number:
		if !setInteger(dst, v) {
			c.invalid = doesNotFit(v)
		}
	case parses && v.Kind() == lang.Text:
		if err := parser.UnmarshalText([]byte(v.Text())); err != nil {
			c.invalid = (&value.Invalid{
				Code: lang.CodeUnreadable, Value: v, Why: "is not a " + t.String(),
				Cause: err,
			}).AsValue()
		}
	case dst.CanFloat():
		dst.SetFloat(v.Float())
	default:
		dst.Set(reflect.ValueOf(c.plain(v)).Convert(t))
	}
}

func (c *Copier) setAny(dst reflect.Value, v value.Value) {
	var copied reflect.Value
	switch v.Kind() {
	case lang.List:
		copied = reflect.ValueOf(new([]any)).Elem()
		c.setList(copied, v)
	case lang.Object:
		copied = reflect.ValueOf(new(map[string]any)).Elem()
		c.setMap(copied, v)
	default:
		copied = reflect.ValueOf(c.plain(v))
	}
	dst.Set(copied)
}

func (c *Copier) setList(dst reflect.Value, v value.Value) {
	n, i := v.Len(), 0
	if n > c.Room {
		c.invalid = tooLarge()
		return
	}
	dst.Set(reflect.MakeSlice(dst.Type(), n, n))
	for element := range v.Elements() {
		c.set(dst.Index(i), element)
		if c.failed() {
			return
		}
		i++
	}
}

func (c *Copier) setMap(dst reflect.Value, v value.Value) {
	dst.Set(reflect.MakeMap(dst.Type()))
	for key, member := range v.Members() {
		element := reflect.New(dst.Type().Elem()).Elem()
		c.set(element, member)
		if c.failed() {
			return
		}
		dst.SetMapIndex(reflect.ValueOf(strings.Clone(key)), element)
	}
}

// setStruct passes a struct of the same type as Go would. From any other object
// it fills the fields by name, as encoding/json does: null leaves a field zero.
func (c *Copier) setStruct(dst reflect.Value, v value.Value) {
	if shape := c.Types.Reader(dst.Type()).shape; shape != nil && v.HasShape(shape) {
		address, _ := v.Content()
		dst.Set(reflect.NewAt(dst.Type(), address).Elem())
		return
	}
	for _, field := range structFieldsOf(dst.Type()) {
		member, _ := v.Field(field.Name)
		if member.IsNull() {
			continue
		}
		target := dst
		for _, i := range field.index {
			if target.Kind() == reflect.Pointer && target.IsNil() {
				target.Set(reflect.New(target.Type().Elem()))
			}
			target = reflect.Indirect(target).Field(i)
		}
		c.set(target, member)
	}
}

// plain returns a scalar as the Go type that holds it best.
func (c *Copier) plain(v value.Value) any {
	switch kind := v.Kind(); {
	case kind == lang.Text:
		return v.Clone().Text()
	case c.Names && v.IsEnum():
		return v.Name().Text()
	case kind == lang.Boolean:
		return v.Bool()
	case kind == lang.Duration:
		return v.Duration()
	case kind == lang.Time && c.Zone != nil:
		return v.Time().In(c.Zone)
	case kind == lang.Time:
		return v.Time()
	case v.IsInt():
		return v.Int()
	case v.IsBig() || v.IsLong():
		return json.Number(v.Unnamed().String())
	}
	return v.Float()
}

// setInteger stores a number in a Go integer, if it fits.
func setInteger(dst reflect.Value, v value.Value) bool {
	if v.Kind() != lang.Number {
		return false
	}
	n, whole := v.Whole()
	if dst.CanInt() {
		dst.SetInt(n)
		return whole && dst.Int() == n
	}
	u, whole := uint64(n), whole && n >= 0
	if v.IsBig() {
		var err error
		u, err = strconv.ParseUint(v.Text(), 10, 64)
		whole = err == nil
	}
	dst.SetUint(u)
	return whole && dst.Uint() == u
}

// doesNotFit returns the invalid value for a number that a Go integer cannot hold.
func doesNotFit(v value.Value) value.Value {
	return value.NewInvalid(lang.CodeWrongKind, v, "is not a whole number that the function can take", "")
}
