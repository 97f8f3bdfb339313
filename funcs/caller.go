package funcs

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
)

// FromGo makes a record of a Go function that returns a value, or a value and
// an error. Its parameters may be strings, numbers, bools, time.Time,
// time.Duration, any, and slices, string-keyed maps and pointers of those.
// Only a pointer or an any is handed null; otherwise null is the result.
func FromGo(name string, fn any) (*Func, error) {
	value := reflect.ValueOf(fn)
	switch {
	case lang.QuoteName(name) != name:
		return nil, fmt.Errorf("%s cannot be the name of a function", lang.QuoteText(name))
	case value.Kind() != reflect.Func || value.IsNil():
		return nil, fmt.Errorf("function %s: %T is not a func", name, fn)
	}
	t := value.Type()
	if n := t.NumOut(); n == 0 || n > 2 || t.Out(0) == errorType || n == 2 && t.Out(1) != errorType {
		return nil, fmt.Errorf("function %s must return a value, or a value and an error", name)
	}
	f := &Func{Name: name, Variadic: t.IsVariadic(), Varies: true, Result: nested.LayoutOf(t.Out(0)).Type.Possible()}
	ins := make([]reflect.Type, t.NumIn())
	for i := range ins {
		last := f.Variadic && i == len(ins)-1
		if ins[i] = t.In(i); last {
			ins[i] = ins[i].Elem()
		}
		kinds, goKind := nested.Takes(ins[i]), ins[i].Kind()
		if kinds == lang.Null {
			return nil, fmt.Errorf("function %s: a condition cannot pass a %s", name, ins[i])
		}
		f.Params = append(f.Params, Param{
			Name: "arg" + strconv.Itoa(i+1), Kinds: kinds, Optional: last,
			TakesNull: goKind == reflect.Pointer || goKind == reflect.Interface, Gathers: kinds == lang.List,
		})
	}
	if f.Unary = unaryCall(fn); f.Unary != nil {
		f.Call = func(_ *Context, args []lang.Value) lang.Value { return f.Unary(args[0]) }
	} else if f.Call = binaryCall(fn); f.Call == nil {
		f.Call = reflectedCall(value, ins)
	}
	return f, nil
}

var errorType = reflect.TypeFor[error]()

// unaryCall and binaryCall avoid reflection, some 150 ns a call, for the usual signatures.
func unaryCall(fn any) func(lang.Value) lang.Value {
	switch fn := fn.(type) {
	case func(string) bool:
		return direct1(fn, lasting, lang.BoolValue)
	case func(string) string:
		return direct1(fn, lasting, lang.StringValue)
	case func(string) int:
		return direct1(fn, lasting, func(n int) lang.Value { return lang.IntValue(int64(n)) })
	case func(string) float64:
		return direct1(fn, lasting, lang.FloatValue)
	case func(float64) bool:
		return direct1(fn, lang.Value.Float, lang.BoolValue)
	case func(float64) float64:
		return direct1(fn, lang.Value.Float, lang.FloatValue)
	case func(int) bool:
		return directInt(fn, lang.BoolValue)
	case func(int64) bool:
		return directInt(fn, lang.BoolValue)
	case func(int) int:
		return directInt(fn, func(n int) lang.Value { return lang.IntValue(int64(n)) })
	case func(int64) int64:
		return directInt(fn, lang.IntValue)
	}
	return nil
}

func binaryCall(fn any) func(*Context, []lang.Value) lang.Value {
	switch fn := fn.(type) {
	case func(string, string) bool:
		return direct2(fn, lasting, lang.BoolValue)
	case func(string, string) string:
		return direct2(fn, lasting, lang.StringValue)
	case func(float64, float64) float64:
		return direct2(fn, lang.Value.Float, lang.FloatValue)
	}
	return nil
}

// lasting returns a text that the function may keep.
func lasting(v lang.Value) string { return v.Detached().Text() }

func direct1[A, R any](fn func(A) R, in func(lang.Value) A, out func(R) lang.Value) func(lang.Value) lang.Value {
	return func(arg lang.Value) (result lang.Value) {
		defer nested.Recover(&result)
		return out(fn(in(arg)))
	}
}

func direct2[A, R any](fn func(A, A) R, in func(lang.Value) A, out func(R) lang.Value) func(*Context, []lang.Value) lang.Value {
	return func(_ *Context, args []lang.Value) (result lang.Value) {
		defer nested.Recover(&result)
		return out(fn(in(args[0]), in(args[1])))
	}
}

func directInt[A int | int64, R any](fn func(A) R, out func(R) lang.Value) func(lang.Value) lang.Value {
	return func(arg lang.Value) (result lang.Value) {
		defer nested.Recover(&result)
		n, whole := arg.Whole()
		if !whole || int64(A(n)) != n {
			return nested.DoesNotFit(arg)
		}
		return out(fn(A(n)))
	}
}

func reflectedCall(fn reflect.Value, ins []reflect.Type) func(*Context, []lang.Value) lang.Value {
	const stepsPerCopy = 10
	return func(c *Context, args []lang.Value) (result lang.Value) {
		defer nested.Recover(&result)
		copier := nested.Copier{Zone: c.Zone, Room: int(c.work / stepsPerCopy)}
		room, in := copier.Room, make([]reflect.Value, len(args))
		var problem *lang.Problem
		for i, arg := range args {
			if in[i], problem = copier.Copy(arg, ins[min(i, len(ins)-1)]); problem != nil {
				result = problem.AsValue().From(i)
				break
			}
		}
		if c.Spend(int64(room-copier.Room) * stepsPerCopy); problem != nil {
			return result
		}
		out := fn.Call(in)
		if len(out) == 2 && !out[1].IsNil() {
			return nested.Failed(out[1].Interface().(error))
		}
		return nested.FromGo(out[0].Interface())
	}
}
