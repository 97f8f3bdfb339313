package call

import (
	"context"
	"fmt"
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
	f := &Func{Name: name, Variadic: t.IsVariadic(), External: true, Varies: true, Result: types.Reader(t.Out(0)).Type.Possible()}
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
		})
	}
	f.Unary, f.Call = unaryCall(fn), binaryCall(fn)
	if f.Unary != nil {
		f.Call = func(_ *Context, args []value.Value) value.Value { return f.Unary(args[0]) }
	} else if f.Call == nil {
		f.Call = reflectedCall(v, ins)
	}
	return f, nil
}

func takesContext(t reflect.Type) bool {
	return t.NumIn() > 0 && t.In(0) == reflect.TypeFor[context.Context]()
}

var errorType = reflect.TypeFor[error]()

// unaryCall and binaryCall avoid reflection, some 150 ns a call, for the usual signatures.
func unaryCall(fn any) func(value.Value) value.Value {
	switch fn := fn.(type) {
	case func(string) bool:
		return direct1(fn, ownedText, value.Bool)
	case func(string) string:
		return direct1(fn, ownedText, value.OwnedText)
	case func(string) int:
		return direct1(fn, ownedText, func(n int) value.Value { return value.Int(int64(n)) })
	case func(string) float64:
		return direct1(fn, ownedText, value.Float)
	case func(float64) bool:
		return direct1(fn, value.Value.Float, value.Bool)
	case func(float64) float64:
		return direct1(fn, value.Value.Float, value.Float)
	case func(int) bool:
		return directInt(fn, value.Bool)
	case func(int64) bool:
		return directInt(fn, value.Bool)
	case func(int) int:
		return directInt(fn, func(n int) value.Value { return value.Int(int64(n)) })
	case func(int64) int64:
		return directInt(fn, value.Int)
	}
	return nil
}

func binaryCall(fn any) func(*Context, []value.Value) value.Value {
	switch fn := fn.(type) {
	case func(string, string) bool:
		return direct2(fn, ownedText, value.Bool)
	case func(string, string) string:
		return direct2(fn, ownedText, value.OwnedText)
	case func(float64, float64) float64:
		return direct2(fn, value.Value.Float, value.Float)
	}
	return nil
}

// ownedText returns a text that the function may keep.
func ownedText(v value.Value) string { return v.Clone().Text() }

func direct1[A, R any](fn func(A) R, in func(value.Value) A, out func(R) value.Value) func(value.Value) value.Value {
	return func(arg value.Value) (result value.Value) {
		defer value.Recover(&result)
		return out(fn(in(arg)))
	}
}

func direct2[A, R any](fn func(A, A) R, in func(value.Value) A, out func(R) value.Value) func(*Context, []value.Value) value.Value {
	return func(_ *Context, args []value.Value) (result value.Value) {
		defer value.Recover(&result)
		return out(fn(in(args[0]), in(args[1])))
	}
}

func directInt[A int | int64, R any](fn func(A) R, out func(R) value.Value) func(value.Value) value.Value {
	return func(arg value.Value) (result value.Value) {
		defer value.Recover(&result)
		n, whole := arg.Whole()
		if !whole || int64(A(n)) != n {
			return govalue.DoesNotFit(arg)
		}
		return out(fn(A(n)))
	}
}

func reflectedCall(fn reflect.Value, ins []reflect.Type) func(*Context, []value.Value) value.Value {
	const stepsPerCall, stepsPerCopy = 10, 10
	return func(c *Context, args []value.Value) (result value.Value) {
		defer value.Recover(&result)
		copier := govalue.Copier{Types: c.Types, Zone: c.Zone, Room: int(c.workLeft() / stepsPerCopy)}
		room, in := copier.Room, make([]reflect.Value, 0, 1+len(args))
		if takesContext(fn.Type()) {
			ctx := c.Ctx
			if ctx == nil {
				ctx = context.Background()
			}
			in = append(in, reflect.ValueOf(ctx))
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
