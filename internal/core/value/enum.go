package value

import (
	"slices"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// An Enum is a Go integer type whose values have names, such as slog.Level.
// Its values are numbers, and act as their names wherever text is wanted.
type Enum interface {
	EnumNames
	Name(number Value) string
	Number(name string) (Value, bool)
}

// EnumNames are the names that an enum's values may have.
type EnumNames interface {
	// Names lists them all, or is nil if they cannot be listed.
	Names() []string
	// Canonical returns the name that a value prints with, of which this one may be an
	// alias. It reports false if it is certain that no value has the name.
	Canonical(name string) (canonical string, possible bool)
}

// Enum returns the type of a number that also has a name, or nil.
func (v Value) Enum() Enum {
	if v.shape == nil {
		return nil
	}
	return v.shape.enum
}

// IsName reports whether an enum is compared with this constant as with one of its names.
// Digits stand for a number, and a form that is left empty hands over the empty text.
func IsName(v Value) bool {
	if v.Kind() != lang.Text || v.Text() == "" {
		return false
	}
	_, reading := v.Read(lang.Number, nil)
	return reading != Readable
}

// A NameCheck tells whether an enum equals some constant texts just if its name is one of them. That is so
// unless one is an alias, or is no name of the type at all. It remembers its answer for the last enum.
type NameCheck struct{ last atomic.Pointer[nameVerdict] }

type nameVerdict struct {
	enum   Enum
	texts  int
	passes bool
}

// Passes takes the same texts each time, or more after them.
func (c *NameCheck) Passes(e Enum, texts []string) bool {
	if last := c.last.Load(); last != nil && last.enum == e && last.texts == len(texts) {
		return last.passes
	}
	passes := !slices.ContainsFunc(texts, func(text string) bool {
		canonical, possible := e.Canonical(text)
		return IsName(Text(text)) && (!possible || canonical != text)
	})
	c.last.Store(&nameVerdict{e, len(texts), passes})
	return passes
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

func (oneName) Names() []string { return nil }

func (oneName) Canonical(name string) (string, bool) { return name, true }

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
		return c.enumAgainstName(enum, name, other)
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
	return NewInvalid(
		lang.CodeIncomparable,
		enum,
		"cannot be ordered against a name that its type does not have",
		"check the spelling of the name",
	), Value{}
}

// enumAgainstName returns the two texts to test for equality. A name in the condition that the type does not
// have is invalid, since status != 'payed' would otherwise be true of every row.
func (c Comparison) enumAgainstName(enum, name, other Value) (Value, Value) {
	if !c.Right.isFixed() || other.Text() == name.Text() || !IsName(other) {
		return name, other
	}
	canonical, possible := enum.Enum().Canonical(other.Text())
	if possible {
		return name, other.WithText(canonical)
	}
	hint := "check the spelling of the name"
	if nearest := words.Nearest(other.Text(), NamesFor(enum.Enum(), other.Text())); nearest != "" {
		hint = "did you mean " + lang.QuoteText(nearest) + "?"
	}
	return NewInvalid(lang.CodeIncomparable, enum, "is compared with a name that its type does not have", hint), Value{}
}

// NamesFor returns the names of an enum that a text may have been meant for. If they
// cannot be listed, that is the name of what the type reads the text as: WARN for warn.
func NamesFor(names EnumNames, text string) []string {
	if e, ok := names.(Enum); ok && e.Names() == nil {
		if number, found := e.Number(text); found {
			return []string{e.Name(number)}
		}
	}
	return names.Names()
}
