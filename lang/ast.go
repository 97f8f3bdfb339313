package lang

import (
	"iter"
	"strings"
)

// Span is a range of bytes in the source. Nodes built by a program have none.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Where returns the span; embedding a Span gives a node this method.
func (s Span) Where() Span { return s }

// To returns the span from the start of s to the end of other.
func (s Span) To(other Span) Span { return Span{s.Start, other.End} }

// Tree is a parsed source. Nothing changes it after parsing.
type Tree struct {
	Source   string
	Root     Expr
	Comments []Comment
	// Written is set if Source has definitions written out in it, and leads back to the texts that it was made of.
	Written *Expansion
}

// Text returns e as it was written.
func (t *Tree) Text(e Expr) string {
	span := e.Where()
	switch {
	case span.End <= span.Start || span.End > len(t.Source):
		return Print(e)
	case t.Written == nil:
		return t.Source[span.Start:span.End]
	}
	x, span := t.Locate(span)
	return x.Source[span.Start:span.End]
}

// Comment is the text from -- to the end of its line, dashes included.
type Comment struct {
	Span
	Text string
}

// Expr is a node of the tree: a pointer to one of the types below.
type Expr interface {
	Where() Span
	expr()
}

// Literal is null, a boolean, a number, a text, a time or a duration.
type Literal struct {
	Span
	// Value is the value; for a time without a zone, the one it has in UTC.
	Value Value
	// Spelling is a number, time or duration as written. It may be empty.
	Spelling string
	// DoubleQuoted marks a text that someone used to SQL may have meant as a field.
	DoubleQuoted bool
}

// Name is a field of the row, or the variable of a Lambda around it.
type Name struct {
	Span
	Name string
}

// IsBare reports whether the name was written, and without backticks.
func (e *Name) IsBare() bool { return e.End-e.Start == len(e.Name) }

// Param is $Name.
type Param struct {
	Span
	Name string
}

// Member is X.Name.
type Member struct {
	Span
	X        Expr
	Name     string
	NameSpan Span
}

// IsBare reports whether the name after the dot was written, and without backticks.
func (e *Member) IsBare() bool { return e.NameSpan.End-e.NameSpan.Start == len(e.Name) }

// Index is X[Key]: an element by number, or a field by text.
type Index struct {
	Span
	X, Key Expr
}

// Each is X[*], X[] or X.*. A lone * is an Each of the [Row].
type Each struct {
	Span
	X    Expr
	Over Range
}

// Range is what an [Each] ranges over.
type Range uint8

// The ranges.
const (
	Elements Range = iota // X[*]: the elements of a list, or the values of an object
	Items                 // X[]: the elements of a list, or an object itself
	Scalars               // X.*: the values at any depth that are neither lists nor objects
)

func (r Range) String() string { return [...]string{"[*]", "[]", ".*"}[r] }

// Row is the whole row. It stands only in the Each of a lone *, and has its span.
type Row struct{ Span }

// Call is Name(Args).
type Call struct {
	Span
	Name     string
	NameSpan Span
	Args     []Expr
	// Case says that a call of if was written as one when of SQL's case, and is printed so.
	Case bool
}

// Lambda is Var -> Body.
type Lambda struct {
	Span
	Var  string
	Body Expr
}

// Sequence is [Items], or (Items) after in.
type Sequence struct {
	Span
	Items []Expr
	Round bool
}

// Paren is (X).
type Paren struct {
	Span
	X Expr
}

// Operation is an operator with its operands, in source order: any number for
// and and or, three for between and for a pattern with an escape.
type Operation struct {
	Span
	Op Op
	// Negated makes it the not of itself: !=, not in, is not null.
	Negated bool
	OpSpan  Span
	Args    []Expr
}

// Bad stands for source that does not parse, in a tree from parser.ParsePartial.
// If that source follows an operand, as the dot does in "customer.", X is the
// operand. Otherwise X is nil.
type Bad struct {
	Span
	X Expr
}

func (*Bad) expr()       {}
func (*Literal) expr()   {}
func (*Name) expr()      {}
func (*Param) expr()     {}
func (*Member) expr()    {}
func (*Index) expr()     {}
func (*Each) expr()      {}
func (*Row) expr()       {}
func (*Call) expr()      {}
func (*Lambda) expr()    {}
func (*Sequence) expr()  {}
func (*Paren) expr()     {}
func (*Operation) expr() {}

// Children returns the nodes directly below e, in source order.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *Member:
		return []Expr{e.X}
	case *Index:
		return []Expr{e.X, e.Key}
	case *Each:
		return []Expr{e.X}
	case *Call:
		return e.Args
	case *Lambda:
		return []Expr{e.Body}
	case *Sequence:
		return e.Items
	case *Paren:
		return []Expr{e.X}
	case *Operation:
		return e.Args
	case *Bad:
		if e.X != nil {
			return []Expr{e.X}
		}
	}
	return nil
}

// Walk yields e and all the nodes below it, each before its children.
func Walk(e Expr) iter.Seq[Expr] {
	return func(yield func(Expr) bool) { walk(e, yield) }
}

func walk(e Expr, yield func(Expr) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range Children(e) {
		if !walk(child, yield) {
			return false
		}
	}
	return true
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// Parent returns what a step (a Member, Index or Each) steps into, else nil.
func Parent(e Expr) Expr {
	switch e := e.(type) {
	case *Member:
		return e.X
	case *Index:
		return e.X
	case *Each:
		return e.X
	}
	return nil
}

// Hyphenated reports whether e is a minus written tight between two names, as
// in content-type, which is more likely one name than a subtraction.
func Hyphenated(e *Operation) bool {
	if e.Op != OpSubtract || e.OpSpan == (Span{}) {
		return false
	}
	return isTightMinus(e) && endsWithName(e.Args[0]) && startsWithName(e.Args[1])
}

func isTightMinus(e *Operation) bool {
	return e.Op == OpSubtract && e.Args[0].Where().End == e.OpSpan.Start && e.Args[1].Where().Start == e.OpSpan.End
}

func endsWithName(e Expr) bool {
	switch e := e.(type) {
	case *Name:
		return e.IsBare()
	case *Member:
		return e.IsBare()
	case *Operation:
		number, _ := e.Args[len(e.Args)-1].(*Literal)
		isDigits := number != nil && number.Spelling != "" && strings.Trim(number.Spelling, "0123456789") == ""
		if isDigits && isTightMinus(e) {
			return endsWithName(e.Args[0]) // The name may go on after the number, as in ISO3166-1-Alpha.
		}
		return endsWithName(e.Args[len(e.Args)-1])
	}
	return false
}

func startsWithName(e Expr) bool {
	if operation, ok := e.(*Operation); ok {
		return operation.Op != OpNegate && startsWithName(operation.Args[0])
	}
	if parent := Parent(e); parent != nil {
		return startsWithName(parent)
	}
	return endsWithName(e)
}

// Unquoted lists the bare names that stand where e usually has a text, as JFK
// does in origin = JFK. One that is no field has most likely lost its quotes.
func (e *Operation) Unquoted() (names []*Name) {
	if e.Op != OpEqual && e.Op != OpIn && e.Op != OpContains && !e.Op.IsPattern() {
		return nil
	}
	operands := e.Args[1:2]
	if list, ok := e.Args[1].(*Sequence); ok {
		operands = list.Items
	} else if e.Op == OpIn {
		return nil
	}
	for _, operand := range operands {
		if name, ok := operand.(*Name); ok && name.IsBare() {
			names = append(names, name)
		}
	}
	return names
}
