package lang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

// Path is the way from a row to its values, such as items[*].sku. The empty
// path is the row itself.
type Path []Step

// Step is one part of a path: a name, or what a pair of brackets holds.
type Step struct {
	Kind  StepKind
	Name  string
	Index int64
}

// StepKind tells the steps apart.
type StepKind uint8

// The steps. A condition has only the first three; the others are for flattening.
const (
	NameStep     StepKind = iota // .name
	IndexStep                    // [2], or [-1] for the last element
	EachStep                     // [*]: each element of a list, or each value of an object
	ElementsStep                 // []: like [*], but an object counts as one element
	PositionStep                 // [#]: the index or key of each element
)

// With returns the path followed by more steps, and leaves p as it is.
func (p Path) With(steps ...Step) Path { return append(slices.Clip(p), steps...) }

// String returns the path as a condition writes it, and the empty path as a dot.
func (p Path) String() string {
	if len(p) == 0 {
		return "."
	}
	var b strings.Builder
	for i, step := range p {
		switch {
		case step.Kind == EachStep:
			b.WriteString("[*]")
		case step.Kind == ElementsStep:
			b.WriteString("[]")
		case step.Kind == PositionStep:
			b.WriteString("[#]")
		case step.Kind == IndexStep:
			b.WriteString("[" + strconv.FormatInt(step.Index, 10) + "]")
		case i == 0:
			b.WriteString(QuoteName(step.Name))
		case words.Printable(step.Name) != step.Name:
			b.WriteString("[" + QuoteText(step.Name) + "]")
		default:
			b.WriteString(dotted(step.Name))
		}
	}
	return b.String()
}

func dotted(name string) string {
	if words.IsName(name) {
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
	step, ok := stepOf(e)
	if !ok {
		return nil, false
	}
	path, ok := PathOf(Parent(e))
	return append(path, step), ok
}

// stepOf returns the last step of e, if that is a name, a literal index or [*].
func stepOf(e Expr) (Step, bool) {
	switch e := e.(type) {
	case *Member:
		return Step{Name: e.Name}, true
	case *Each:
		return Step{Kind: EachStep}, e.Over == Elements
	case *Index:
		key, sign := e.Key, int64(1)
		if minus, ok := key.(*Operation); ok && minus.Op == OpNegate {
			key, sign = minus.Args[0], -1
		}
		if literal, ok := key.(*Literal); ok {
			switch key := literal.Value.Any().(type) {
			case int64:
				return Step{Kind: IndexStep, Index: sign * key}, true
			case string:
				return Step{Name: key}, sign > 0
			}
		}
	}
	return Step{}, false
}

// Expands reports whether the step stands for every element, rather than for one value.
func (s Step) Expands() bool { return s.Kind >= EachStep }
