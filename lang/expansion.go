package lang

import (
	"slices"
	"sort"
)

// Expansion ties a part of a tree's source to the text that somebody wrote.
//
// A condition that uses definitions is parsed with the text of each, in parentheses, in place of its
// $name. So every span of its tree is a place in that longer source, which nobody wrote. The outermost
// expansion stands for the condition itself, and holds one for each $name in it, and so on inward.
type Expansion struct {
	// Name is that of the definition, without its $. It is empty for the condition itself.
	Name string
	// Source is the text as it was written.
	Source string
	// Span is where that text stands in the tree's source, inside its parentheses.
	Span Span
	// Use is the place of the $name in the Source of the expansion around this one.
	Use Span
	// Inner are the definitions that Source uses, in order.
	Inner []*Expansion
}

// Bracketed returns the place of a definition in the tree's source, with its parentheses.
func (x *Expansion) Bracketed() Span { return Span{x.Span.Start - 1, x.Span.End + 1} }

// before returns the last definition in x whose opening parenthesis is before the offset, or nil.
func (x *Expansion) before(offset int) *Expansion {
	i := sort.Search(len(x.Inner), func(i int) bool { return x.Inner[i].Span.Start > offset })
	if i == 0 {
		return nil
	}
	return x.Inner[i-1]
}

// Written returns the place in x.Source of a span of the tree's source. What lies
// in an inner definition has the place of that definition's $name.
func (x *Expansion) Written(span Span) Span {
	offset := func(at int, isEnd bool) int {
		switch inner := x.before(at); {
		case inner == nil:
			return at - x.Span.Start
		case at >= inner.Bracketed().End:
			return at - inner.Bracketed().End + inner.Use.End
		case isEnd:
			return inner.Use.End
		default:
			return inner.Use.Start
		}
	}
	// A definition that ends in a comment was given a line break that its Source lacks.
	return Span{min(offset(span.Start, false), len(x.Source)), min(offset(span.End, true), len(x.Source))}
}

// Locate returns the innermost expansion that holds a span of the tree's source, and the place of the span
// in its Source. For a tree that uses no definition, that is the condition itself and the same span.
func (t *Tree) Locate(span Span) (*Expansion, Span) {
	x := t.Written
	if x == nil {
		return &Expansion{Source: t.Source, Span: Span{0, len(t.Source)}}, span
	}
	for inner := x.before(span.Start); inner != nil && span.End <= inner.Span.End; inner = x.before(span.Start) {
		x = inner
	}
	return x, x.Written(span)
}

// Error is [NewError] for diagnostics whose spans are those of the tree. It moves each to the place where
// its text was written, which may be in a definition.
func (t *Tree) Error(diagnostics ...Diagnostic) *Error {
	if t.Written == nil {
		return NewError(t.Source, diagnostics...)
	}
	var moved []Diagnostic
	for _, d := range diagnostics {
		d = t.moved(d)
		isSame := func(other Diagnostic) bool {
			return other.Definition == d.Definition && other.Span == d.Span && other.Message == d.Message
		}
		if !slices.ContainsFunc(moved, isSame) { // A definition may be used many times.
			moved = append(moved, d)
		}
	}
	return NewError(t.Written.Source, moved...)
}

func (t *Tree) moved(d Diagnostic) Diagnostic {
	x, span := t.Locate(d.Span)
	if d.Span = span; x.Name != "" {
		d.Definition, d.DefinitionSource = x.Name, x.Source
	}
	var fixes []Fix
	for _, fix := range d.Fixes {
		// A fix that covers a $name might replace it with a copy of the definition.
		owner, span := t.Locate(fix.Span)
		if owner == x && x.Source[span.Start:span.End] == t.Source[fix.Span.Start:fix.Span.End] {
			fix.Span = span
			fixes = append(fixes, fix)
		}
	}
	d.Fixes = fixes
	return d
}
