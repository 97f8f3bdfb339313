package plan

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// An Engine selects rows by some conditions and not by others, as a database does.
type Engine interface {
	// CanTest reports whether the engine can tell exactly the rows for which n is true.
	CanTest(n Node) bool
	// Require makes the engine select only such rows from now on, and reports whether it will.
	Require(n Node) bool
}

// Split has an engine do all that it can of a condition. It returns what must
// still be tested on the rows that the engine selects, or nil if that is nothing.
func Split(n Node, engine Engine) (rest Node) {
	and, ok := n.(*Logic)
	if !ok || and.Op != lang.OpAnd {
		test := implied(n, isTrue, engine.CanTest)
		if test != nil && engine.Require(test) && test == n {
			return nil
		}
		return n
	}
	var parts []Node
	var written []lang.Expr
	for _, part := range and.Parts {
		if rest := Split(part, engine); rest != nil {
			parts, written = append(parts, rest), append(written, rest.Info().Expr)
		}
	}
	switch {
	case parts == nil:
		return nil
	case len(parts) == 1 || and.Source == nil:
		return Join(lang.OpAnd, parts...)
	}
	meta := and.Meta // The parts stay one condition, with one budget for a row.
	meta.Expr = &lang.Operation{Span: and.Expr.Where(), Op: lang.OpAnd, Args: written}
	return &Logic{Meta: meta, Op: lang.OpAnd, Parts: parts}
}

// Inverted returns the plan of "(n) is not true".
func Inverted(n Node) Node {
	joined := Joined(n)
	if joined == nil {
		meta := *n.Info()
		span := meta.Expr.Where()
		args := []lang.Expr{&lang.Paren{Span: span, X: meta.Expr}}
		meta.Expr = &lang.Operation{Span: span, Op: lang.OpIsTrue, Negated: true, Args: args}
		return &Not{Meta: meta, X: &Is{Meta: meta, Op: lang.OpIsTrue, X: n}, Inline: true}
	}
	parts := make([]Node, len(joined.Parts))
	for i, part := range joined.Parts {
		parts[i] = Inverted(part)
	}
	if joined.Op == lang.OpAnd {
		return Join(lang.OpOr, parts...)
	}
	return Join(lang.OpAnd, parts...)
}

// outcome is a set of answers that a condition may give.
type outcome struct{ truth, negated bool }

var (
	isTrue  = outcome{truth: true}
	notTrue = outcome{truth: true, negated: true} // false or unknown
)

// leansTrue reports whether the outcome takes in true: it is "true" or "not false".
func (o outcome) leansTrue() bool { return o.truth != o.negated }

// of returns the condition that is true where n has this outcome.
func (o outcome) of(n Node) Node {
	if !o.truth {
		n = &Not{Meta: *n.Info(), X: n}
	}
	if o.negated {
		return Inverted(n)
	}
	return n
}

// implied returns the narrowest condition that can be tested, and is true in every row in which n has
// that outcome. It returns nil if it finds none. An engine may do as it likes with a row that is invalid.
func implied(n Node, o outcome, canTest func(Node) bool) Node {
	if test := o.of(n); canTest(test) {
		return test
	}
	switch n := n.(type) {
	case *Logic:
		return impliedByParts(n, o, canTest)
	case *Not:
		return implied(n.X, outcome{!o.truth, o.negated}, canTest)
	case *Is:
		if n.Op == lang.OpIsTrue || n.Op == lang.OpIsFalse {
			return implied(n.X, outcome{n.Op == lang.OpIsTrue, !o.leansTrue()}, canTest)
		}
	case *Compare:
		if len(n.Bounds) > 1 {
			return impliedByParts(boundsApart(n), o, canTest)
		}
	case *Loop:
		if test := impliedByLoop(n, o, canTest); canTest(test) {
			return test
		}
	case *Match:
		if test := impliedByPattern(n); o == isTrue && test != nil && canTest(test) {
			return test
		}
	}
	return nil
}

// impliedByParts is for and and or. An and is true if all its parts are, and false if any is.
func impliedByParts(n *Logic, o outcome, canTest func(Node) bool) Node {
	tests := &Logic{Meta: n.Meta, Op: lang.OpOr}
	if (n.Op == lang.OpAnd) == o.leansTrue() {
		tests.Op = lang.OpAnd
	}
	for _, part := range n.Parts {
		if test := implied(part, o, canTest); test != nil {
			tests.Parts = append(tests.Parts, test)
		} else if tests.Op == lang.OpOr {
			return nil
		}
	}
	if tests.Parts == nil {
		return nil
	}
	return tests
}

// boundsApart returns between as the and of two comparisons.
func boundsApart(n *Compare) *Logic {
	both := &Logic{Meta: n.Meta, Op: lang.OpAnd}
	for _, bound := range n.Bounds {
		both.Parts = append(both.Parts, &Compare{Meta: n.Meta, Subject: n.Subject, Bounds: []Bound{bound}})
	}
	return both
}

// impliedByLoop goes by the elements that may pass the body if the loop is to
// be true, and by those that surely pass it if the loop is to be false.
func impliedByLoop(n *Loop, o outcome, canTest func(Node) bool) Node {
	loop := func(body Node) Node {
		return &Loop{Meta: n.Meta, Kind: n.Kind, List: n.List, Variable: n.Variable, Body: body}
	}
	ofElement := func(o outcome) Node {
		if test := implied(n.Body, o, func(body Node) bool { return canTest(loop(body)) }); test != nil {
			return test
		}
		return &Truth{Meta: n.Meta, X: &Const{Meta: n.Meta, Value: value.Bool(true)}}
	}
	if o.leansTrue() {
		return loop(ofElement(isTrue))
	}
	return &Not{Meta: n.Meta, X: loop(notTrue.of(ofElement(notTrue)))}
}

// impliedByPattern returns a test for a text that every match must have, or nil.
func impliedByPattern(n *Match) Node {
	var texts []string
	for _, part := range Children(n)[1:] {
		constant, ok := part.(*Const)
		if !ok || constant.Value.Kind() != lang.Text {
			return nil
		}
		texts = append(texts, words.NFC(constant.Value.Text()))
	}
	needed, ok := pattern.Pattern{Op: n.Op, Text: texts[0], Escape: append(texts, pattern.DefaultEscape)[1]}.Needs()
	if !ok || slices.Contains([]lang.Op{lang.OpContains, lang.OpStartsWith, lang.OpEndsWith}, n.Op) {
		return nil
	}
	sought := &Const{Meta: *n.Pattern.Info(), Value: value.Text(needed.Text)}
	return &Match{Meta: n.Meta, Op: needed.Op, Subject: n.Subject, Pattern: sought}
}
