package plan

import (
	"slices"
	"sync/atomic"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Side returns the node's origin as a comparison sees it, which is finer than Origin.
func (m *Meta) Side() value.Origin {
	switch {
	case m.Origin == value.Constant && m.Handed:
		return value.Handed
	case m.Origin == value.FromRow && m.Declared:
		return value.Declared
	}
	return m.Origin
}

// Comparison returns the rules for comparing the values of two nodes.
func Comparison(a, b Node) value.Comparison {
	return value.Comparison{
		Left: a.Info().Side(), Right: b.Info().Side(),
		Computed: IsComputed(a) || IsComputed(b), Zone: a.Info().Source.Zone,
	}
}

// IsComputed reports whether n is arithmetic on the row, for [value.Comparison.Computed].
func IsComputed(n Node) bool {
	_, isArithmetic := n.(*Arithmetic)
	return isArithmetic && n.Info().Origin == value.FromRow
}

// GoesByType reports whether n orders by a parameter's text. Against a field
// that is declared to be a string, that is by code point, and otherwise by what the text spells.
func GoesByType(n Node) bool {
	compare, ok := n.(*Compare)
	return ok && compare.Bounds[0].Op.IsOrdering() && slices.ContainsFunc(Children(n), func(side Node) bool {
		return side.Info().Side() == value.Handed && side.Info().Type.Possible().Has(lang.Text)
	})
}

// ConstantOf returns the value of a constant that decides how the other side of
// a comparison is read. That is any constant but one in text(), or a known field.
func ConstantOf(n Node) (value.Value, bool) {
	if c, ok := n.(*Const); ok && c.Origin == value.Constant {
		return c.Value, true
	}
	return value.Value{}, false
}

// NewCompare returns the comparison of two sides by = or an ordering, with the more constant one on the right.
func NewCompare(m Meta, op lang.Op, left, right Node) *Compare {
	if constancy(left) > constancy(right) {
		return &Compare{Meta: m, Subject: right, Bounds: []Bound{{Op: op.Mirror(), Operand: left}}, Mirrored: true}
	}
	return &Compare{Meta: m, Subject: left, Bounds: []Bound{{Op: op, Operand: right}}}
}

func constancy(n Node) int {
	switch c, ok := n.(*Const); {
	case !ok:
		return 0
	case c.Origin == value.FromRow:
		return 1
	}
	return 2
}

// NewIn returns the test of whether the subject is in a [List] that the condition writes out, or in a constant list.
func NewIn(m Meta, subject, list Node, skipsNulls bool) *In {
	n := &In{Meta: m, Subject: subject, List: list, SkipsNulls: skipsNulls, Rules: Comparison(subject, list)}
	n.Rules.Computed = IsComputed(subject)
	if written, ok := list.(*List); ok {
		n.divide(written.Items)
	} else {
		constants := list.(*Const).Value
		n.Constants = slices.AppendSeq(make([]value.Value, 0, constants.Len()), constants.Elements())
	}
	if skipsNulls {
		n.Constants = slices.DeleteFunc(n.Constants, value.Value.IsNull)
	}
	return n
}

// divide shares the items out between Constants and Rest. A quoted '5m' and a parameter's "5m" equal
// different things, so only one sort of text can be among the Constants. A quoted word fits in with either.
func (n *In) divide(items []Node) {
	isHandedText := func(item Node) bool {
		v, _ := ConstantOf(item)
		return item.Info().Handed && v.Kind() == lang.Text
	}
	n.Rules.Right, n.Constants = value.Constant, make([]value.Value, 0, len(items))
	if slices.ContainsFunc(items, isHandedText) {
		n.Rules.Right = value.Handed
	}
	for _, item := range items {
		v, ok := ConstantOf(item)
		isQuotedAmongHanded := n.Rules.Right == value.Handed && v.Kind() == lang.Text && !item.Info().Handed
		if ok && (!isQuotedAmongHanded || v.ReadsAsWritten(false)) {
			n.Constants = append(n.Constants, v)
		} else {
			n.Rest = append(n.Rest, item)
		}
	}
}

// TestOf returns the subject of a comparison with constants, and the comparison as data.
// For any other node, and for is distinct from, it returns nil.
func TestOf(n Node) (subject Node, _ *value.Test) {
	switch n := n.(type) {
	case *Compare:
		return n.Subject, n.test.get(n.newTest)
	case *In:
		if n.Rest == nil {
			return n.Subject, n.test.get(func() *value.Test { return n.Rules.EqualTo(n.Constants...) })
		}
	}
	return nil, nil
}

func (n *Compare) newTest() *value.Test {
	rules := Comparison(n.Subject, n.Bounds[0].Operand)
	bounds := make([]value.Bound, len(n.Bounds))
	for i, b := range n.Bounds {
		c, ok := b.Operand.(*Const)
		if !ok || b.Op == lang.OpIsDistinct {
			return nil
		}
		bounds[i] = value.Bound{Op: b.Op, Value: c.Value, Origin: c.Side()}
	}
	if bounds[0].Op == lang.OpEqual {
		return rules.EqualTo(bounds[0].Value)
	}
	return rules.Within(bounds...)
}

// lazyTest makes a node's test when the first back end asks. Many conditions are only checked, and a list may be long.
type lazyTest struct{ made atomic.Pointer[value.Test] }

func (l *lazyTest) get(newTest func() *value.Test) *value.Test {
	if l.made.Load() == nil {
		l.made.Store(newTest())
	}
	return l.made.Load()
}
