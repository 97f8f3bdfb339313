package value

import "github.com/rowsift/rowsift/lang"

// Answer is a Truth and, if that is Invalid, the reason.
type Answer struct {
	Truth   lang.Truth
	Invalid *Invalid
}

// AnswerOf returns true or false.
func AnswerOf(b bool) Answer {
	var truth lang.Truth
	if b {
		truth = lang.True
	}
	return Answer{Truth: truth}
}

// Not swaps true and false.
func (a Answer) Not() Answer {
	if a.Truth <= lang.True {
		a.Truth ^= 1
	}
	return a
}

// And is false if either side is; failing that, invalid outranks unknown.
func (a Answer) And(b Answer) Answer { return a.join(b, lang.False) }

// Or is true if either side is; failing that, invalid outranks unknown.
func (a Answer) Or(b Answer) Answer { return a.join(b, lang.True) }

func (a Answer) join(b Answer, decisive lang.Truth) Answer {
	switch {
	case a.Truth == decisive:
		return a
	case b.Truth == decisive, b.Truth > a.Truth:
		return b
	case b.Truth == lang.Invalid && b.Invalid.Fatal && !a.Invalid.Fatal:
		return b // or try() would drop it along with a
	}
	return a
}

// Value returns the answer as a boolean, null or invalid.
func (a Answer) Value() Value {
	switch a.Truth {
	case lang.Unknown:
		return Value{}
	case lang.Invalid:
		return a.Invalid.AsValue()
	}
	return Bool(a.Truth == lang.True)
}

// Truth reads v as a condition.
func (v Value) Truth() Answer {
	b := v.As(lang.Boolean, nil)
	if b.Kind() != lang.Boolean {
		return b.noAnswer()
	}
	return AnswerOf(b.Bool())
}

// noAnswer is what a null or an invalid value makes of the condition it is part of.
func (v Value) noAnswer() Answer {
	if invalid := v.Invalid(); invalid != nil {
		return invalid.AsAnswer()
	}
	return Answer{Truth: lang.Unknown}
}

// IsBlank reports whether v is an empty text, cell, list or object.
func (v Value) IsBlank() Answer {
	switch v = v.Listed(); v.Kind() {
	case lang.Null, lang.InvalidKind:
		if v.IsEmptyCell() {
			return AnswerOf(true)
		}
		return v.noAnswer()
	case lang.Text:
		return AnswerOf(v.word == 0)
	case lang.List:
		_, filled := v.Index(0)
		return AnswerOf(!filled)
	case lang.Object:
		if v.shape.Empty != nil {
			return AnswerOf(v.shape.Empty(v))
		}
		return AnswerOf(v.Len() == 0)
	}
	return AnswerOf(false)
}
