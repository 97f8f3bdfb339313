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
		switch invalid := s.row.Invalid(); {
		case s.row.Kind() == lang.Object:
			return objectRow(&s.row), nil
		case s.row.IsNull():
			return row, untestable(errNilRow).Invalid
		case invalid != nil && invalid.Cause != nil:
			return row, untestable(fmt.Errorf("the row cannot be read: %w", invalid.Cause)).Invalid
		}
		return row, untestable(notRow(b.t)).Invalid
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
