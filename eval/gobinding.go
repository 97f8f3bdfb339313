package eval

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// goBinding takes the address of a Go value for the row. It stands for one binding
// for each source, since each has its own idea of how types are read.
type goBinding struct {
	binding
	t reflect.Type
}

func goProgram(condition plan.Node, t reflect.Type) (*program, error) {
	b := goBinding{t: t}
	for _, reader := range b.readers(condition) {
		if !reader.Type.Possible().Has(lang.Object) {
			return nil, notRow(t)
		}
	}
	return newProgram(b, []plan.Node{condition})
}

func (b goBinding) readers(condition plan.Node) (readers []*govalue.Reader) {
	for _, root := range plan.Roots(condition) {
		readers = append(readers, root.Info().Source.Types.Reader(b.t))
	}
	return readers
}

func (b goBinding) under(types *govalue.Types) binding {
	reader := types.Reader(b.t)
	if reader.Fields != nil {
		return structBinding{reader}
	}
	if b.t == reflect.TypeFor[map[string]string]() {
		return textMapBinding{reader.Type}
	}
	if reader.Ask != nil {
		return askingBinding{reader, types}
	}
	return loadingBinding{objectBinding{reader.Type}, reader, b.t}
}

// loadingBinding reads a row that is no plain struct: a map, a Row, or a type that
// marshals or is converted. It makes an object of it once, before the source runs.
type loadingBinding struct {
	objectBinding
	reader *govalue.Reader
	t      reflect.Type
}

//go:noinline
func (b loadingBinding) opener(*compiler) opener {
	return func(row rowRef, s *scratch) (rowRef, *value.Invalid) {
		s.row = b.reader.Load(row.at)
		if s.row.Kind() != lang.Object {
			return row, untestable(whyNoRow(s.row, b.t)).Invalid
		}
		return objectRow(&s.row), nil
	}
}

var errNilRow = errors.New("the row is nil")

func notRow(t reflect.Type) error {
	if t.Kind() == reflect.Struct && govalue.MarshalsItself(t) {
		return fmt.Errorf("a value of type %s is not a row: its MarshalJSON or MarshalText gives no object; "+
			"if it has that method from an embedded field, give the field a name", t)
	}
	return fmt.Errorf("a value of type %s is not a row: pass a map, a struct or a Row, or use MatchJSON or BindCSV", t)
}

// GoObjects compiles an expression for rows of a Go type, which [LoadGo] loads.
func GoObjects(t reflect.Type, expression plan.Node) (Program, error) {
	if t == nil {
		return nil, errNilRow
	}
	row := expression.Info().Source.Types.Reader(t).Type
	if !row.Possible().Has(lang.Object) {
		return nil, notRow(t)
	}
	return Objects(row, expression)
}

// LoadGo gives a Go value to a worker of [GoObjects].
func LoadGo(w Worker, types *govalue.Types, row any) error {
	object := types.Of(row)
	w.LoadObject(object)
	return whyNoRow(object, reflect.TypeOf(row))
}

// whyNoRow returns nil if what a value of type t reads as is an object.
func whyNoRow(v value.Value, t reflect.Type) error {
	switch invalid := v.Invalid(); {
	case v.Kind() == lang.Object:
		return nil
	case v.IsNull():
		return errNilRow
	case invalid != nil && invalid.Cause != nil:
		return fmt.Errorf("the row cannot be read: %w", invalid.Cause)
	}
	return notRow(t)
}
