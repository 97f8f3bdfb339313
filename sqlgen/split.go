package sqlgen

import (
	"errors"
	"regexp/syntax"
	"slices"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// Split is [Where] for a filter that the dialect may not express in full. The
// engine does all that it can, and the returned filter does the rest on the rows
// that the engine selects. Together they select exactly what the filter matches.
// If nothing is left over, the returned filter is nil.
//
// A field that Options.Columns leaves out is still an error, even in a part that Go would do.
func Split(filter *rowsift.Filter, dialect Dialect, options Options) (Clause, *rowsift.Filter, error) {
	clause, err := Where(filter, dialect, options)
	if _, isMistake := errors.AsType[*rowsift.Error](err); !isMistake {
		return clause, nil, err
	}
	w, err := newWriter(dialect, options)
	if err != nil {
		return Clause{}, nil, err
	}
	root := plan.Of(filter)
	if err := w.checkAllNames(root); err != nil {
		return Clause{}, nil, err
	}
	s := &splitter{writer: w}
	all := root
	var rest plan.Node
	if options.Invert {
		s.require(root, notTrue)
		all = inverted(root)
		rest = all
	} else {
		rest = s.requireConjuncts(root)
	}
	condition := w.and(s.required...)
	if w.built > maxBuiltBytes { // The fragments that were built last are cut short.
		condition, rest = w.truth(true), all
	}
	if rest == nil {
		return w.finish(condition), nil, nil
	}
	return w.finish(condition), plan.Hold[rowsift.Filter](rest), nil
}

// checkAllNames makes sure that the parts which are left to Go keep to the allow-list too.
func (w *writer) checkAllNames(n plan.Node) error {
	for _, root := range plan.Roots(n) {
		w.begin(root)
		w.checkNames(root)
		w.mistakes = slices.DeleteFunc(w.mistakes, func(d lang.Diagnostic) bool { return d.Code == CodeNotInDialect })
		if err := w.err(); err != nil {
			return err
		}
	}
	return nil
}

// outcome is a set of answers that a condition may give.
type outcome struct{ truth, negated bool }

var (
	isTrue  = outcome{truth: true}
	notTrue = outcome{truth: true, negated: true} // false or unknown
)

// leansTrue reports whether the outcome takes in true: it is "true" or "not false".
func (o outcome) leansTrue() bool { return o.truth != o.negated }

// splitter gathers what the engine can require of a row.
type splitter struct {
	*writer
	required []fragment
	argsUsed int
}

// requireConjuncts requires each operand of a top-level and, and returns those that Go must still test, or nil.
func (s *splitter) requireConjuncts(n plan.Node) plan.Node {
	and, ok := n.(*plan.Logic)
	if !ok || and.Op != lang.OpAnd {
		if s.require(n, isTrue) {
			return nil
		}
		return n
	}
	var parts []plan.Node
	var written []lang.Expr
	for _, part := range and.Parts {
		if rest := s.requireConjuncts(part); rest != nil {
			parts, written = append(parts, rest), append(written, rest.Info().Expr)
		}
	}
	switch {
	case parts == nil:
		return nil
	case len(parts) == 1 || and.Source == nil:
		return plan.Join(lang.OpAnd, parts...)
	}
	rest := *and // The parts stay one condition, with one budget for a row.
	rest.Parts, rest.Expr = parts, &lang.Operation{Span: and.Expr.Where(), Op: lang.OpAnd, Args: written}
	return &rest
}

// require adds the narrowest test that passes every row in which n has that outcome, and reports whether it passes no other.
func (s *splitter) require(n plan.Node, o outcome) (exact bool) {
	test, exact := s.narrowest(n, o)
	if !s.fitsArgs(test) {
		return false
	}
	s.required, s.argsUsed = append(s.required, test), s.argsUsed+s.countArgs(test)
	return exact
}

func (s *splitter) fitsArgs(test fragment) bool {
	return s.hasRoomForArgs(s.argsUsed + s.countArgs(test))
}

func (s *splitter) narrowest(n plan.Node, o outcome) (_ fragment, exact bool) {
	joined := plan.Joined(n)
	if joined == nil {
		s.begin(n)
		return s.implied(n, o)
	}
	return s.combined(joined, o, s.narrowest)
}

// implied returns a test that is true in every row in which n has that outcome. If it is exact, it is true in no other.
func (s *splitter) implied(n plan.Node, o outcome) (_ fragment, exact bool) {
	test, ok := s.attempt(func() fragment { return s.hasOutcome(n, o) })
	if ok {
		return test, true
	}
	switch n := n.(type) { // Of any other node nothing is known, and test is always true.
	case *plan.Logic:
		test, _ = s.combined(n, o, s.implied)
	case *plan.Not:
		test, _ = s.implied(n.X, outcome{!o.truth, o.negated})
	case *plan.Is:
		if n.Op == lang.OpIsTrue || n.Op == lang.OpIsFalse {
			test, _ = s.implied(n.X, outcome{n.Op == lang.OpIsTrue, !o.leansTrue()})
		}
	case *plan.Compare:
		if len(n.Bounds) > 1 {
			test, _ = s.combined(boundsApart(n), o, s.implied)
		}
	case *plan.Loop:
		test, _ = s.attempt(func() fragment { return s.impliedByLoop(n, o) })
	case *plan.Match:
		if o == isTrue {
			test, _ = s.attempt(func() fragment { return s.impliedByPattern(n) })
		}
	}
	return test, false
}

// attempt returns what write gives if that has no mistake, and otherwise a test that is always true.
func (s *splitter) attempt(write func() fragment) (_ fragment, ok bool) {
	mistakes, reported, muted := s.mistakes, s.reported, s.muted
	s.mistakes, s.reported, s.muted = nil, map[lang.Expr]bool{}, false
	test := write()
	ok = len(s.mistakes) == 0 && s.fitsArgs(test)
	s.mistakes, s.reported, s.muted = mistakes, reported, muted
	if !ok {
		return s.truth(true), false
	}
	return test, true
}

func (s *splitter) hasOutcome(n plan.Node, o outcome) fragment {
	var test fragment
	if o.truth {
		test = s.condition(n, onlyTruth)
	} else {
		test = s.not(s.condition(n, allAnswers))
	}
	if o.negated {
		return s.isTrue(test, false)
	}
	return test
}

// combined is for and and or. An and is true if all its parts are, and false if any is.
func (s *splitter) combined(n *plan.Logic, o outcome, each func(plan.Node, outcome) (fragment, bool)) (_ fragment, exact bool) {
	exact = true
	tests := make([]fragment, len(n.Parts))
	for i, part := range n.Parts {
		var partIsExact bool
		tests[i], partIsExact = each(part, o)
		exact = exact && partIsExact
	}
	switch {
	case (n.Op == lang.OpAnd) == o.leansTrue():
		return s.and(tests...), exact
	case slices.Contains(tests, s.truth(true)):
		return s.truth(true), exact
	}
	return s.or(tests...), exact
}

// boundsApart returns between as the and of two comparisons.
func boundsApart(n *plan.Compare) *plan.Logic {
	both := &plan.Logic{Meta: n.Meta, Op: lang.OpAnd}
	for _, bound := range n.Bounds {
		both.Parts = append(both.Parts, &plan.Compare{Meta: n.Meta, Subject: n.Subject, Bounds: []plan.Bound{bound}})
	}
	return both
}

// impliedByLoop goes by the elements that may pass the body if the loop is to
// be true, and by those that surely pass it if the loop is to be false.
func (s *splitter) impliedByLoop(n *plan.Loop, o outcome) fragment {
	defer s.pointAt(n)()
	loop := s.quantified(n.Kind, s.listOf(n.List), func(element term) fragment {
		s.variables[n.Variable] = element
		if o.leansTrue() {
			mayPass, _ := s.implied(n.Body, isTrue)
			return mayPass
		}
		mayFail, _ := s.implied(n.Body, notTrue)
		return s.isTrue(mayFail, false)
	})
	return s.notIf(!o.leansTrue(), loop)
}

// impliedByPattern tests for the text that a match must start with, or else for the longest that it must contain.
func (s *splitter) impliedByPattern(n *plan.Match) fragment {
	defer s.pointAt(n)()
	args := s.terms(plan.Children(n))
	if n.Op == lang.OpContains || slices.ContainsFunc(args[1:], func(t term) bool { return !t.constant }) {
		return s.truth(true)
	}
	tree, err := parseRegexp(patternOf(n.Op, args))
	if err != nil {
		return s.truth(true)
	}
	needed := pattern.Pattern{Op: lang.OpContains}
	sequence := sequenceOf(tree)
	for i, part := range sequence {
		switch literal := string(part.Rune); {
		case part.Op != syntax.OpLiteral || part.Flags&syntax.FoldCase != 0:
		case i == 1 && sequence[0].Op == syntax.OpBeginText:
			return s.fits(s.as(args[0], lang.Text), pattern.Pattern{Op: lang.OpStartsWith, Text: literal})
		case len(literal) > len(needed.Text):
			needed.Text = literal
		}
	}
	if needed.Text == "" {
		return s.truth(true)
	}
	return s.fits(s.as(args[0], lang.Text), needed)
}

// sequenceOf lists the parts that a regular expression matches one after another.
func sequenceOf(tree *syntax.Regexp) (parts []*syntax.Regexp) {
	if tree.Op != syntax.OpConcat && tree.Op != syntax.OpCapture {
		return []*syntax.Regexp{tree}
	}
	for _, sub := range tree.Sub {
		parts = append(parts, sequenceOf(sub)...)
	}
	return parts
}

// inverted returns the plan of "(n) is not true".
func inverted(n plan.Node) plan.Node {
	joined := plan.Joined(n)
	if joined == nil {
		meta := *n.Info()
		span := meta.Expr.Where()
		meta.Expr = &lang.Operation{Span: span, Op: lang.OpIsTrue, Negated: true, Args: []lang.Expr{&lang.Paren{Span: span, X: meta.Expr}}}
		return &plan.Not{Meta: meta, X: &plan.Is{Meta: meta, Op: lang.OpIsTrue, X: n}, Inline: true}
	}
	parts := make([]plan.Node, len(joined.Parts))
	for i, part := range joined.Parts {
		parts[i] = inverted(part)
	}
	if joined.Op == lang.OpAnd {
		return plan.Join(lang.OpOr, parts...)
	}
	return plan.Join(lang.OpAnd, parts...)
}
