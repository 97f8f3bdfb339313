package eval

import (
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Objects compiles plans for any object, of a type that may be nil. Its error is a [*lang.Error].
func Objects(row *lang.Type, plans ...plan.Node) (Program, error) {
	return newProgram(objectBinding{row}, plans)
}

func (w *worker) LoadObject(object value.Value) {
	w.object = object
	w.load(objectRow(&w.object))
}

// Constant returns the value of a part of a plan that reads no field and no
// variable from outside itself. It may be invalid.
func Constant(n plan.Node) value.Value {
	var null value.Value
	s := new(scratch)
	s.Reset(defaultSettings)
	return newCompiler(n, objectBinding{}).rootValue().value(objectRow(&null), s)
}

func (p *program) TestObject(object value.Value) value.Answer {
	s := borrow(defaultSettings)
	s.row = object
	return s.giveBack(p.first(objectRow(&s.row), s))
}

// objectBinding reads fields from any value that is an object.
type objectBinding struct{ row *lang.Type }

func (b objectBinding) rowType() *lang.Type { return b.row }

func (objectBinding) whole(*plan.Row) getter {
	return func(row rowRef, _ *scratch) value.Value { return row.asObject() }
}

func (objectBinding) field(field *plan.Field) accessor {
	name := field.Name
	return accessor{
		get: func(row rowRef, _ *scratch) value.Value {
			v, found := row.asObject().Member(name)
			if !found && v.IsNull() {
				return row.asObject().Missing(name)
			}
			return v
		},
		exists: func(row rowRef) (value.Value, bool) { return row.asObject().Member(name) },
	}
}
