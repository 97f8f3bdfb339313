package plan

import (
	"slices"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Substitute returns a copy of one condition under a new source, with a constant in place of each field in
// the source's Known. The constant keeps the origin of a field. So it is compared just as it would
// be if the row held it, and its value can never be a mistake in the condition.
func Substitute(n Node, source *Source) Node {
	m := *n.Info()
	m.Source = source
	one := func(child Node) Node { return Substitute(child, source) }
	each := func(children []Node) []Node {
		copies := make([]Node, len(children))
		for i, child := range children {
			copies[i] = one(child)
		}
		return copies
	}
	switch n := n.(type) {
	case *Const:
		if n.Known {
			return known(m, n.Value)
		}
		return &Const{Meta: m, Value: n.Value}
	case *Field:
		return substituteField(&Field{Meta: m, Name: n.Name, Column: n.Column})
	case *Member:
		return stepInto(&Member{Meta: m, X: one(n.X), Name: n.Name})
	case *Index:
		return stepInto(&Index{Meta: m, X: one(n.X), Key: one(n.Key)})
	case *Call:
		if n.Func.Form == call.Exists {
			return substituteExists(m, n)
		}
		return &Call{Meta: m, Func: n.Func, Args: each(n.Args), Prepared: n.Prepared}
	case *Compare:
		return substituteCompare(m, n, each(Children(n)))
	case *In:
		return substituteIn(m, one(n.Subject), one(n.List), n.SkipsNulls)
	case *Search:
		return substituteSearch(m, one(n.Subject), one(n.List))
	case *Match:
		match := *n
		match.Meta, match.Subject, match.Pattern = m, one(n.Subject), one(n.Pattern)
		if n.Escape != nil {
			match.Escape = one(n.Escape)
		}
		return &match
	case *Param:
		return &Param{Meta: m, Name: n.Name}
	case *Row:
		return &Row{Meta: m}
	case *Var:
		return &Var{Meta: m, Variable: n.Variable}
	case *Logic:
		return &Logic{Meta: m, Op: n.Op, Parts: each(n.Parts)}
	case *Not:
		return &Not{Meta: m, X: one(n.X), Inline: n.Inline}
	case *Is:
		return &Is{Meta: m, Op: n.Op, X: one(n.X)}
	case *Truth:
		return &Truth{Meta: m, X: one(n.X)}
	case *Loop:
		return &Loop{Meta: m, Kind: n.Kind, List: one(n.List), Body: one(n.Body), Variable: n.Variable}
	case *List:
		return &List{Meta: m, Items: each(n.Items)}
	case *Arithmetic:
		return &Arithmetic{Meta: m, Op: n.Op, Args: each(n.Args)}
	}
	panic(Unknown(n))
}

// known returns the constant that stands for a known field, or for a part of one.
func known(m Meta, v value.Value) *Const {
	m.Type, m.Origin, m.Declared = lang.TypeOf(v.Kind()), value.FromRow, m.Declared && v.Kind() == lang.Text
	return &Const{Meta: m, Value: v, Known: true}
}

// substituteField also goes by the name as it was written. Under a CSV header
// that may differ from the column's, and user.id may be one column.
func substituteField(n *Field) Node {
	if v, ok := n.Source.Known[n.Name]; ok {
		return known(n.Meta, v)
	}
	path, _ := lang.PathOf(lang.Unparen(n.Expr))
	if len(path) == 0 {
		return n
	}
	v, ok := n.Source.Known[path[0].Name]
	if !ok {
		return n
	}
	for _, step := range path[1:] {
		if v, _ = v.Member(step.Name); v.Kind() == lang.InvalidKind {
			return known(n.Meta, value.Value{})
		}
	}
	return known(n.Meta, v)
}

// stepInto takes a constant step into a known field, unless the step is invalid.
func stepInto(step Node) Node {
	children := Children(step)
	parent, ok := children[0].(*Const)
	if !ok || !parent.Known {
		return step
	}
	var v value.Value
	if member, ok := step.(*Member); ok {
		v, _ = parent.Value.Member(member.Name)
	} else if key, ok := ConstantOf(children[1]); ok {
		v, _ = parent.Value.At(key)
	} else {
		return step
	}
	if v.Kind() == lang.InvalidKind {
		return step
	}
	return known(*step.Info(), v)
}

// substituteExists leaves the last step of its path untaken, since a value would not tell whether that leads anywhere.
func substituteExists(m Meta, n *Call) Node {
	arg, source := *n.Args[0].Info(), m.Source
	arg.Source = source
	var path Node
	switch step := n.Args[0].(type) {
	case *Member:
		path = &Member{Meta: arg, X: Substitute(step.X, source), Name: step.Name}
	case *Index:
		path = &Index{Meta: arg, X: Substitute(step.X, source), Key: Substitute(step.Key, source)}
	default:
		path = Substitute(step, source)
	}
	if _, isKnown := path.(*Const); isKnown {
		return known(m, value.Bool(true))
	}
	return &Call{Meta: m, Func: n.Func, Args: []Node{path}}
}

func substituteIn(m Meta, subject, list Node, skipsNulls bool) Node {
	if written, ok := list.(*List); ok {
		for _, item := range written.Items {
			promote(item, lang.OpEqual, subject)
		}
	}
	return NewIn(m, subject, list, skipsNulls)
}

// substituteSearch makes a test against constants of a search in a known list, where it can.
func substituteSearch(m Meta, subject, list Node) Node {
	if promote(list, lang.OpIn, subject) {
		return NewIn(m, subject, list, true)
	}
	return &Search{Meta: m, Subject: subject, List: list}
}

// substituteCompare takes the copies of the subject and of the operands.
func substituteCompare(m Meta, n *Compare, sides []Node) Node {
	copied := &Compare{Meta: m, Subject: sides[0]}
	switch op := n.Bounds[0].Op; {
	case len(n.Bounds) > 1:
		for i, b := range n.Bounds {
			copied.Bounds = append(copied.Bounds, Bound{Op: b.Op, Operand: sides[i+1]})
		}
	case n.Mirrored:
		copied = NewCompare(m, op.Mirror(), sides[1], sides[0])
	default:
		copied = NewCompare(m, op, sides[0], sides[1])
	}
	for _, b := range copied.Bounds {
		promote(b.Operand, b.Op, copied.Subject)
	}
	return copied
}

// promote makes a literal of a known value that a subject from the row is tested against, if it reads as one.
// It then prints as itself, as in owner = 7, where any other known value must print as given(…).
//
// The only answer that this changes is for a text such as '2 of 3' against a number, a time or a duration,
// which becomes invalid as it is for a literal or a parameter, and not false.
func promote(n Node, op lang.Op, subject Node) bool {
	c, isConstant := n.(*Const)
	_, subjectIsConstant := subject.(*Const)
	t := subject.Info().Type
	if !isConstant || !c.Known || subjectIsConstant || subject.Info().Origin != value.FromRow || t != nil && t.Named {
		return false
	}
	values := []value.Value{c.Value}
	if isList := c.Value.Kind() == lang.List; isList != (op == lang.OpIn) {
		return false
	} else if isList {
		values = slices.Collect(c.Value.Elements())
	}
	field := value.Operand{Kinds: t.Meant()}
	for _, v := range values {
		literal := value.Operand{Kinds: v.Kind(), Value: v}
		if !v.ReadsAsWritten(op.IsOrdering()) || !value.Comparable(field, literal, op.IsOrdering(), nil) {
			return false
		}
	}
	c.Origin = value.Constant
	return true
}
