package lang

import (
	"strconv"
	"strings"
)

// Path is the way from a row to a value: its first step is a name.
type Path []Step

// Step is one of .Name, [Index] and [*].
type Step struct {
	Kind  StepKind
	Name  string
	Index int64
}

// StepKind tells the steps apart.
type StepKind uint8

// The steps.
const (
	NameStep StepKind = iota
	IndexStep
	EachStep
)

// String returns the path as a condition writes it.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		switch {
		case step.Kind == EachStep:
			b.WriteString("[*]")
		case step.Kind == IndexStep:
			b.WriteString("[" + strconv.FormatInt(step.Index, 10) + "]")
		case i == 0:
			b.WriteString(QuoteName(step.Name))
		default:
			b.WriteString(dotted(step.Name))
		}
	}
	return b.String()
}

func dotted(name string) string {
	if isWord(name) {
		return "." + name
	}
	return "." + backticked(name)
}

// PathOf returns the path that e spells, if e is a name followed only by names,
// literal indexes and [*].
func PathOf(e Expr) (Path, bool) {
	e = Unparen(e)
	if name, ok := e.(*Name); ok {
		return Path{{Name: name.Name}}, true
	}
	step, ok := StepOf(e)
	if !ok {
		return nil, false
	}
	path, ok := PathOf(Parent(e))
	return append(path, step), ok
}

// StepOf returns the last step of e, if that is a name, a literal index or [*].
func StepOf(e Expr) (Step, bool) {
	switch e := e.(type) {
	case *Member:
		return Step{Name: e.Name}, true
	case *Each:
		return Step{Kind: EachStep}, true
	case *Index:
		key, sign := e.Key, int64(1)
		if minus, ok := key.(*Operation); ok && minus.Op == OpNegate {
			key, sign = minus.Args[0], -1
		}
		if literal, ok := key.(*Literal); ok && literal.Value.IsInt() {
			return Step{Kind: IndexStep, Index: sign * literal.Value.Int()}, true
		} else if ok && sign > 0 && literal.Value.Kind() == Text {
			return Step{Name: literal.Value.Text()}, true
		}
	}
	return Step{}, false
}

// Member takes the step .name, and reports whether it led anywhere.
func (v Value) Member(name string) (Value, bool) {
	switch v.Kind() {
	case Object:
		return v.Field(name)
	case Failure:
		return v, false
	case List:
		if _, filled := v.Index(0); filled {
			hint := "put [*] after it to reach the fields of its elements"
			if name == "length" {
				hint = "count its elements with length(list)"
			}
			return Fail(CodeWrongKind, v, "has no fields of its own", hint), false
		}
	}
	return Value{}, false
}

// At takes the step [key], and reports whether it led anywhere.
func (v Value) At(key Value) (Value, bool) {
	switch {
	case v.Kind() == Failure || key.Kind() == Failure || key.IsNull():
		return FirstFailure(v, key), false
	case key.Kind() == Text:
		return v.Member(key.Text())
	case key.Kind() != Number:
		return WrongKind(key, Number|Text).From(1), false
	case v.Kind() == Object:
		return v.Field(key.String())
	case v.Kind() != List:
		return Value{}, false
	}
	if i, whole := key.Whole(); whole {
		return v.Index(i)
	}
	return NotWhole(key).From(1), false
}

// NotWhole returns the failure of a number that had to be a whole one.
func NotWhole(v Value) Value {
	return Fail(CodeWrongKind, v, "is not a whole number of 64 bits", "")
}
