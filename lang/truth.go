package lang

// Truth is one of the four answers that a condition can give.
type Truth uint8

// The four answers. Only True matches.
const (
	False   Truth = iota
	True          // the row matches
	Unknown       // an operand was null
	Invalid       // a value could not be read as the kind it had to be
)

func (t Truth) String() string { return [...]string{"false", "true", "unknown", "invalid"}[t] }

// Answer is a Truth and, if that is Invalid, the reason.
type Answer struct {
	Truth   Truth
	Problem *Problem
}

// AnswerOf returns true or false.
func AnswerOf(b bool) Answer {
	var truth Truth
	if b {
		truth = True
	}
	return Answer{Truth: truth}
}

// Not swaps true and false.
func (a Answer) Not() Answer {
	if a.Truth <= True {
		a.Truth ^= 1
	}
	return a
}

// And is false if either side is; failing that, invalid outranks unknown.
func (a Answer) And(b Answer) Answer { return a.join(b, False) }

// Or is true if either side is; failing that, invalid outranks unknown.
func (a Answer) Or(b Answer) Answer { return a.join(b, True) }

func (a Answer) join(b Answer, decisive Truth) Answer {
	switch {
	case a.Truth == decisive:
		return a
	case b.Truth == decisive, b.Truth > a.Truth:
		return b
	case b.Truth == Invalid && b.Problem.Fatal && !a.Problem.Fatal:
		return b // or try() would drop it along with a
	}
	return a
}

// Value returns the answer as a boolean, null or failure.
func (a Answer) Value() Value {
	switch a.Truth {
	case Unknown:
		return Value{}
	case Invalid:
		return a.Problem.AsValue()
	}
	return BoolValue(a.Truth == True)
}

// Truth reads v as a condition.
func (v Value) Truth() Answer {
	b := v.As(Boolean, nil)
	if b.Kind() != Boolean {
		return b.noAnswer()
	}
	return AnswerOf(b.Bool())
}

// noAnswer is what a null or a failure makes of the condition it is part of.
func (v Value) noAnswer() Answer {
	if problem := v.Problem(); problem != nil {
		return problem.AsAnswer()
	}
	return Answer{Truth: Unknown}
}

// IsBlank reports whether v is an empty text, cell, list or object.
func (v Value) IsBlank() Answer {
	switch v = v.Listed(); v.Kind() {
	case Null, Failure:
		if v.IsEmptyCell() {
			return AnswerOf(true)
		}
		return v.noAnswer()
	case Text:
		return AnswerOf(v.word == 0)
	case List:
		_, filled := v.Index(0)
		return AnswerOf(!filled)
	case Object:
		if v.shape.Empty != nil {
			return AnswerOf(v.shape.Empty(v))
		}
		return AnswerOf(v.Len() == 0)
	}
	return AnswerOf(false)
}
