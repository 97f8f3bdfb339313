package govalue

import (
	"context"
	"encoding"
	"math"
	"reflect"
	"time"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// ScalarFunc calls a Go function whose parameters and result are all scalars, and allocates nothing.
type ScalarFunc struct {
	fn                    any
	takesContext, canFail bool
	params                []scalarParam
	result                scalarParam
	// enum is set if the result is an integer with names.
	enum *value.Shape
}

// scalarParam is the type of a parameter or a result, with what a call needs to know of it.
type scalarParam struct {
	goType reflect.Type
	kind   scalarKind
	// unused is the number of an integer's 64 bits that its type lacks.
	unused int
}

type scalarKind uint8

const (
	notScalar scalarKind = iota
	boolKind
	signedKind
	unsignedKind
	durationKind
	stringKind
	timeKind
	float64Kind
	float32Kind
)

// wordsOf is the number of integer registers that each kind takes. A float takes one register of the other sort.
var wordsOf = [...]int{
	boolKind: 1, signedKind: 1, unsignedKind: 1, durationKind: 1, stringKind: 2, timeKind: 3, float32Kind: 0,
}

func scalarOf(t reflect.Type) scalarParam {
	p := scalarParam{goType: t}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		p.kind = timeKind
	case t == reflect.TypeFor[time.Duration]():
		p.kind = durationKind
	case isInteger(t) && kind <= reflect.Int64:
		p.kind, p.unused = signedKind, 64-t.Bits()
	case isInteger(t):
		p.kind, p.unused = unsignedKind, 64-t.Bits()
	case implements[encoding.TextUnmarshaler](t):
	case kind == reflect.Bool:
		p.kind = boolKind
	case kind == reflect.String:
		p.kind = stringKind
	case kind == reflect.Float64:
		p.kind = float64Kind
	case kind == reflect.Float32:
		p.kind = float32Kind
	}
	return p
}

// ScalarFunc returns the way to call fn, or nil if it needs reflection. params leave out any context.
func (ts *Types) ScalarFunc(fn any, params []reflect.Type) *ScalarFunc {
	t := reflect.TypeOf(fn)
	f := &ScalarFunc{
		fn:           fn,
		takesContext: t.NumIn() > len(params),
		canFail:      t.NumOut() == 2,
		result:       scalarOf(t.Out(0)),
	}
	words, floats := 2*(t.NumIn()-len(params)), 0
	for _, param := range params {
		p := scalarOf(param)
		if p.kind == notScalar {
			return nil
		}
		if words += wordsOf[p.kind]; wordsOf[p.kind] == 0 {
			floats++
		}
		f.params = append(f.params, p)
	}
	fits := mem.HasRegisters && !t.IsVariadic() && words <= mem.MaxWords && floats <= mem.MaxFloats
	result := ts.Reader(t.Out(0))
	isTimeOrDuration := f.result.kind == timeKind || f.result.kind == durationKind
	readsPlainly := result.natural == nil && (result.Plain != reflect.Invalid || isTimeOrDuration)
	if !fits || !readsPlainly || f.result.kind == notScalar {
		return nil
	}
	if result.enum != nil {
		f.enum = value.EnumShape(result.enum)
	}
	return f
}

// IsUnary reports whether the function takes one argument, and neither a context nor a zone matters to it.
func (f *ScalarFunc) IsUnary() bool {
	return len(f.params) == 1 && !f.takesContext && f.params[0].kind != timeKind
}

// Call calls the function with arguments of the kinds that [Takes] gives for its parameters.
func (f *ScalarFunc) Call(ctx context.Context, zone *time.Location, args []value.Value) (result value.Value) {
	defer value.Recover(&result)
	var r mem.Registers
	if f.takesContext {
		r.AddContext(ctx)
	}
	for i, arg := range args {
		switch p := &f.params[i]; p.kind {
		case stringKind:
			r.AddString(arg.Clone().Text()) // The function may keep it.
		case boolKind:
			r.AddWord(wordOf(arg.Bool()))
		case durationKind:
			r.AddWord(uint64(arg.Duration()))
		case timeKind:
			r.AddTime(arg.Time().In(zone))
		case float64Kind:
			r.AddFloat(arg.Float())
		case float32Kind:
			r.AddFloat32(float32(arg.Float()))
		default:
			word, invalid := p.integer(arg)
			if invalid != nil {
				return invalid.AsValue().From(i)
			}
			r.AddWord(word)
		}
	}
	result, err := f.call(&r)
	if err != nil {
		return value.CallFailed(err)
	}
	return result
}

func wordOf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// integer returns the bits of an argument. What is no plain integer in range goes the general way.
func (p *scalarParam) integer(arg value.Value) (uint64, *value.Invalid) {
	if arg.Kind() == lang.Number {
		n, whole := arg.Whole()
		fits := p.kind == signedKind && n<<p.unused>>p.unused == n ||
			p.kind == unsignedKind && n >= 0 && n>>(64-p.unused) == 0
		if whole && fits {
			return uint64(n), nil
		}
	}
	copied, invalid := (&Copier{Room: math.MaxInt}).Copy(arg, p.goType)
	if copied.CanInt() {
		return uint64(copied.Int()), invalid
	}
	return copied.Uint(), invalid
}

func (f *ScalarFunc) call(r *mem.Registers) (value.Value, error) {
	switch f.result.kind {
	case stringKind:
		s, err := mem.Call[string](f.fn, f.canFail, r)
		return value.OwnedText(s), err
	case timeKind:
		t, err := mem.Call[time.Time](f.fn, f.canFail, r)
		return value.Time(t), err
	case float64Kind:
		x, err := mem.Call[float64](f.fn, f.canFail, r)
		return value.Float(x), err
	case float32Kind:
		x, err := mem.Call[float32](f.fn, f.canFail, r)
		return value.Float32(x), err
	}
	word, err := mem.Call[uint64](f.fn, f.canFail, r)
	var n value.Value
	switch unused := f.result.unused; f.result.kind {
	case boolKind:
		return value.Bool(uint8(word) != 0), err
	case durationKind:
		return value.Duration(time.Duration(word)), err
	case signedKind:
		n = value.Int(int64(word) << unused >> unused)
	default:
		n = value.Uint(word << unused >> unused)
	}
	if f.enum != nil {
		return f.enum.Named(n), err
	}
	return n, err
}
