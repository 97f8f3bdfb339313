package value

import "github.com/rowsift/rowsift/lang"

// An Enum is a Go integer type whose values have names, such as slog.Level.
// Its values are numbers, and act as their names wherever text is wanted.
type Enum interface {
	Name(number Value) string
	Number(name string) (Value, bool)
}

// EnumShape returns the shape that [Shape.Named] marks the numbers of e with.
func EnumShape(e Enum) *Shape { return &Shape{Indexed: true, enum: e} }

// Named returns the number n as a value of the shape's enum.
func (s *Shape) Named(n Value) Value {
	n.shape = s
	return n
}

// Named returns a value of an enum of which nothing else is known.
func Named(number Value, name string) Value { return EnumShape(oneName{number, name}).Named(number) }

type oneName struct {
	number Value
	name   string
}

func (e oneName) Name(Value) string { return e.name }

func (e oneName) Number(name string) (Value, bool) { return e.number, name == e.name }

// IsEnum reports whether v is a number that also has a name.
func (v Value) IsEnum() bool { return v.shape != nil && v.shape.enum != nil }

// Name returns the name of an enum's value, as a text.
func (v Value) Name() Value { return OwnedText(v.shape.enum.Name(v.Unnamed())) }

// Unnamed returns the plain number of an enum's value.
func (v Value) Unnamed() Value {
	v.shape = nil
	return v
}

// enumAgainst compares by name, with two exceptions. Digits stand for the number,
// as in level = '8'. And an ordering goes by number, since level >= 'WARN' must
// hold for ERROR. Neither applies if the name is itself a quantity, such as '1.50'.
func (c Comparison) enumAgainst(enum, other Value, ordering bool) (Value, Value) {
	name := enum.Name()
	if other.Kind() != lang.Text || c.Right == ForcedText {
		return name, other
	}
	number, reading := other.Read(lang.Number, c.Zone)
	if !ordering && reading != Readable {
		return name, other
	}
	if _, own := name.ReadQuantity(c.Zone); own == Readable {
		return name, other
	}
	if reading == Readable {
		return enum.Unnamed(), number
	}
	if number, found := enum.shape.enum.Number(other.Text()); found {
		return enum.Unnamed(), number
	}
	return NewInvalid(lang.CodeIncomparable, enum, "cannot be ordered against a name that its type does not have", "check the spelling of the name"), Value{}
}
