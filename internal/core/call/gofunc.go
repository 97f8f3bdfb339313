package call

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// FromGo makes the record of a function of the caller's, as rowsift.WithFunc describes it.
func FromGo(name string, fn any, types *govalue.Types) (*Func, error) {
	v := reflect.ValueOf(fn)
	switch {
	case lang.QuoteName(name) != name:
		return nil, fmt.Errorf("%s cannot be the name of a function", lang.QuoteText(name))
	case v.Kind() != reflect.Func || v.IsNil():
		return nil, fmt.Errorf("function %s: %T is not a func", name, fn)
	}
	t := v.Type()
	if n := t.NumOut(); n == 0 || n > 2 || t.Out(0) == errorType || n == 2 && t.Out(1) != errorType {
		return nil, fmt.Errorf("function %s must return a value, or a value and an error", name)
	}
	f := &Func{
		Name:     name,
		Variadic: t.IsVariadic(),
		External: true,
		Varies:   true,
		Result:   types.Reader(t.Out(0)).Type.Possible(),
	}
	ins := slices.Collect(t.Ins())
	if takesContext(t) {
		ins = ins[1:]
	}
	for i := range ins {
		last := f.Variadic && i == len(ins)-1
		if last {
			ins[i] = ins[i].Elem()
		}
		kinds, goKind := govalue.Takes(ins[i]), ins[i].Kind()
		if kinds == lang.Null {
			return nil, fmt.Errorf("function %s: a condition cannot pass a %s", name, ins[i])
		}
		f.Params = append(f.Params, Param{
			Name: "arg" + strconv.Itoa(i+1), Kinds: kinds, Optional: last,
			TakesNull: goKind == reflect.Pointer || goKind == reflect.Interface, Gathers: kinds == lang.List,
			Fits: fits(ins[i]),
		})
	}
	f.Call = reflectedCall(v, ins)
	if scalar := types.ScalarFunc(fn, ins); scalar != nil {
		f.Call = func(c *Context, args []value.Value) value.Value {
			return scalar.Call(c.context(), c.Location(), args)
		}
		if f.Unary = unaryCall(fn); f.Unary == nil && scalar.IsUnary() {
			f.Unary = func(arg value.Value) value.Value {
				return scalar.Call(context.Background(), nil, []value.Value{arg})
			}
		}
	}
	return f, nil
}

// context returns what to give a function that takes one.
func (c *Context) context() context.Context {
	if c.Ctx == nil {
		return context.Background()
	}
	return c.Ctx
}

// fits returns the trial of a constant as a Go value of type t, or nil if every value of the right kind is one.
func fits(t reflect.Type) func(*Context, value.Value) *value.Invalid {
	if govalue.TakesEvery(t) {
		return nil
	}
	return func(c *Context, arg value.Value) *value.Invalid {
		tried := func() (failure value.Value) {
			defer value.Recover(&failure) // It may call UnmarshalText.
			copier := govalue.Copier{Types: c.Types, Zone: c.Zone, Room: math.MaxInt}
			if _, invalid := copier.Copy(arg, t); invalid != nil {
				return invalid.AsValue()
			}
			return value.Value{}
		}
		return tried().Invalid()
	}
}

func takesContext(t reflect.Type) bool {
	return t.NumIn() > 0 && t.In(0) == reflect.TypeFor[context.Context]()
}

var errorType = reflect.TypeFor[error]()

// unaryCall calls the commonest signatures as themselves, which saves a quarter of a short condition's time.
func unaryCall(fn any) func(value.Value) value.Value {
	ownedText := func(v value.Value) string { return v.Clone().Text() } // The function may keep it.
	switch fn := fn.(type) {
	case func(string) bool:
		return direct(fn, ownedText, value.Bool)
	case func(string) string:
		return direct(fn, ownedText, value.OwnedText)
	case func(float64) bool:
		return direct(fn, value.Value.Float, value.Bool)
	case func(float64) float64:
		return direct(fn, value.Value.Float, value.Float)
	}
	return nil
}

func direct[A, R any](fn func(A) R, in func(value.Value) A, out func(R) value.Value) func(value.Value) value.Value {
	return func(arg value.Value) (result value.Value) {
		defer value.Recover(&result)
		return out(fn(in(arg)))
	}
}

func reflectedCall(fn reflect.Value, ins []reflect.Type) func(*Context, []value.Value) value.Value {
	const stepsPerCall, stepsPerCopy = 10, 10
	return func(c *Context, args []value.Value) (result value.Value) {
		defer value.Recover(&result)
		copier := govalue.Copier{Types: c.Types, Zone: c.Zone, Room: int(c.workLeft() / stepsPerCopy)}
		room, in := copier.Room, make([]reflect.Value, 0, 1+len(args))
		if takesContext(fn.Type()) {
			in = append(in, reflect.ValueOf(c.context()))
		}
		for i := 0; i < len(args) && result.IsNull(); i++ {
			copied, invalid := copier.Copy(args[i], ins[min(i, len(ins)-1)])
			in = append(in, copied)
			if invalid != nil {
				result = invalid.AsValue().From(i)
			}
		}
		c.Spend(stepsPerCall + int64(room-copier.Room)*stepsPerCopy)
		if !result.IsNull() {
			return result
		}
		out := fn.Call(in)
		if len(out) == 2 && !out[1].IsNil() {
			return value.CallFailed(out[1].Interface().(error))
		}
		return c.Types.Of(out[0].Interface())
	}
}
