package ruleset

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// A term demands that a column has a certain key, or lies in a range.
type term struct {
	column column
	key    uint64
	// word is the one that the key stands for, in a column by words.
	word    string
	isRange bool
	span    span
}

// span is a range with both of its ends. It may be wider than the test that it stands for.
type span struct{ low, high float64 }

var everything = span{math.Inf(-1), math.Inf(1)}

// choices are what a condition needs to be true: all the terms of at least one choice.
// For a = 1 and b in (2, 3) they are {a: 1, b: 2} and {a: 1, b: 3}. Nil demands nothing.
type choices [][]term

// maxProduct bounds how far and multiplies choices, and so the memory of a rule.
const maxProduct = 8

// keyFinder derives the choices of one rule.
type keyFinder struct {
	paths plan.PathFinder
	// subjects are the syntax of each column's subject.
	subjects map[subject]lang.Expr
	// texts are the constant texts that each column is tested to equal.
	texts map[column][]string
	// tested are the columns of all the rule's tests. Unless it is opaque, the
	// rule cannot be invalid while each of those is plain or null.
	tested []column
	opaque bool
}

func (f *keyFinder) choices(n plan.Node) choices {
	switch n := n.(type) {
	case *plan.Logic:
		return f.logic(n)
	case *plan.Not:
		f.choices(n.X)
		return nil
	case *plan.Loop:
		if element := f.elementOf(n); element != nil {
			return f.loop(n, element)
		}
	case *plan.Is:
		if n.Op == lang.OpIsNull && f.column(n.X, column{by: byBeingValid}, false) != nil {
			return nil
		}
	}
	terms, ok := f.test(n)
	if !ok {
		f.opaque = true
		return nil
	}
	var all choices
	for i := range terms {
		all = append(all, terms[i:i+1])
	}
	return all
}

// elementOf returns the column of a loop's variable, or nil if its list is no path.
func (f *keyFinder) elementOf(n *plan.Loop) *column {
	f.paths.Enter(n)
	return f.column(&plan.Var{Meta: n.Meta, Variable: n.Variable}, column{by: byBeingValid}, false)
}

// loop keeps only the terms that are about the loop's elements. Another term
// could be false while the list is invalid, and the loop with it.
func (f *keyFinder) loop(n *plan.Loop, element *column) choices {
	body := f.choices(n.Body)
	if n.Kind != plan.Any {
		return nil
	}
	for i, terms := range body {
		body[i] = slices.DeleteFunc(slices.Clone(terms), func(t term) bool {
			return !strings.HasPrefix(t.column.path, element.path)
		})
		if len(body[i]) == 0 {
			return nil
		}
	}
	return body
}

func (f *keyFinder) logic(n *plan.Logic) (all choices) {
	parts := make([]choices, len(n.Parts))
	for i, part := range n.Parts {
		parts[i] = f.choices(part)
	}
	switch {
	case n.Op == lang.OpOr && slices.ContainsFunc(parts, func(c choices) bool { return c == nil }):
		return nil
	case n.Op == lang.OpOr:
		return slices.Concat(parts...)
	case n.InOrder(): // Its parts run in order, so a later one that is false does not hide an invalid one.
		parts = parts[:min(1, len(parts))]
	}
	slices.SortStableFunc(parts, func(a, b choices) int { return len(a) - len(b) })
	for _, part := range parts {
		if all == nil {
			all = part
		} else if len(all) == 1 || len(all)*len(part) <= maxProduct {
			all = product(all, part)
		}
	}
	return all
}

func product(a, b choices) (all choices) {
	for _, first := range a {
		for _, second := range b {
			all = append(all, merged(first, second))
		}
	}
	return all
}

// maxTerms is more fields than it takes to single out a rule.
const maxTerms = 6

// merged returns the terms that one lookup can serve: each column once, and at most one range and one with many keys.
func merged(terms, more []term) []term {
	terms = slices.Clone(terms)
	for _, t := range more {
		i := slices.IndexFunc(terms, func(other term) bool {
			bothHaveMany := other.column.hasManyKeys() && t.column.hasManyKeys()
			return other.column == t.column || other.isRange && t.isRange || bothHaveMany
		})
		switch {
		case i < 0 && len(terms) < maxTerms:
			terms = append(terms, t)
		case i >= 0 && terms[i].column == t.column && terms[i].isRange && t.isRange && !t.column.many:
			terms[i].span = span{max(terms[i].span.low, t.span.low), min(terms[i].span.high, t.span.high)}
		}
	}
	return terms
}

func compareColumns(a, b column) int {
	return cmp.Or(
		cmp.Compare(a.path, b.path), cmp.Compare(a.recase, b.recase),
		cmp.Compare(a.by, b.by), cmp.Compare(a.length, b.length), cmp.Compare(a.scale.Class, b.scale.Class),
	)
}
