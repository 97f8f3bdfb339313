package lang

import (
	"math"
	"slices"
	"strings"
)

// DefaultWidth is the line length that rowsift fmt wraps at: it fits a diff and a terminal.
const DefaultWidth = 80

// Format returns the canonical text of a tree with its comments, wrapped to
// width columns where the condition has a place to break. A part that its author
// split over lines stays split. A width of 0 breaks lines only for comments. The
// text has no final line break.
//
// It means what the text of [Print] means, and formatting it again changes nothing.
func Format(tree *Tree, width int) string {
	f := formatter{source: tree.Source, comments: tree.Comments, keepsSplits: width > 0}
	whole := &block{}
	f.gap(whole, 0, tree.Root.Where().Start)
	f.expr(tree.Root, PrecLambda)
	f.gap(whole, 0, math.MaxInt)
	if width <= 0 {
		width = math.MaxInt32
	}
	return wrap(f.String(), f.gaps, width)
}

// formatter prints a tree on one line, and notes the gaps at which that line may break.
type formatter struct {
	printer
	source   string
	comments []Comment // those not yet given to a gap
	gaps     []gap
	opened   []*block // those that start after the last gap

	keepsSplits bool
	splits      int // how many of the author's line breaks have been kept
}

// isSplit reports whether the author broke the line between two offsets of the source.
// The blocks around that place are then broken too.
func (f *formatter) isSplit(from, to int) bool {
	inSource := 0 < from && from < to && to <= len(f.source) // A tree that was built has no offsets.
	if !f.keepsSplits || !inSource || !strings.Contains(f.source[from:to], "\n") {
		return false
	}
	f.splits++
	return true
}

// gap notes a place to break, and gives it the comments that stand before the source offset upTo.
func (f *formatter) gap(b *block, indent, upTo int) *gap {
	if len(f.gaps) > 0 {
		f.gaps[len(f.gaps)-1].opens, f.opened = f.opened, nil
	}
	g := gap{at: f.Len(), block: b, indent: indent}
	for ; len(f.comments) > 0 && f.comments[0].Start < upTo; f.comments = f.comments[1:] {
		g.remarks = append(g.remarks, remarkOf(f.source, f.comments[0]))
	}
	f.gaps = append(f.gaps, g)
	return &f.gaps[len(f.gaps)-1]
}

// block prints a part whose gaps break if it does not fit its line, holds a comment or was split.
func (f *formatter) block(body func(*block)) {
	b, comments, splits := &block{start: f.Len()}, len(f.comments), f.splits
	f.opened = append(f.opened, b)
	body(b)
	b.next, b.broken = len(f.gaps), len(f.comments) < comments || f.splits > splits
}

func (f *formatter) expr(e Expr, least Precedence) {
	if precedenceOf(e) < least {
		e = &Paren{X: e}
	}
	switch e := e.(type) {
	case *Paren:
		f.bracketed("(", []Expr{e.X}, ")", e.Span)
	case *Sequence:
		if e.Round {
			f.bracketed("(", e.Items, ")", e.Span)
		} else {
			f.bracketed("[", e.Items, "]", e.Span)
		}
	case *Call:
		f.call(e)
	case *Operation:
		f.operation(e, least)
	case *Literal:
		f.literal(e)
	default:
		f.printer.expr(e, least)
	}
}

// literal keeps a text in single quotes as it was written. Escapes in double quotes would hide
// a control character that stands where the author meant a backslash and a letter.
func (f *formatter) literal(e *Literal) {
	if e.Value.Kind() == Text && e.Start < e.End && e.End <= len(f.source) {
		if written := f.source[e.Start:e.End]; written[0] == '\'' && !strings.ContainsAny(written, "\r\n") {
			f.WriteString(written)
			return
		}
	}
	f.printer.literal(e)
}

// bracketed puts each item on a line of its own, except that plain values fill their lines.
func (f *formatter) bracketed(open string, items []Expr, closing string, span Span) {
	plain := !slices.ContainsFunc(items, isCompound)
	commented := len(f.comments) > 0 && f.comments[0].Start > span.Start && f.comments[0].Start < span.End
	if plain && len(items) <= 1 && !commented {
		f.list(open, items, closing)
		return
	}
	f.block(func(b *block) {
		f.WriteString(open)
		previous := span.Start + 1
		for i, item := range items {
			if i > 0 {
				f.WriteByte(',')
			}
			split := f.isSplit(previous, item.Where().Start)
			if f.gap(b, 1, item.Where().Start).fills = plain && i > 0 && !split; i > 0 {
				f.WriteByte(' ')
			}
			f.expr(item, PrecLambda)
			previous = item.Where().End
		}
		f.gap(b, 0, span.End).closes = true
		f.WriteString(closing)
	})
}

func isCompound(e Expr) bool {
	switch e := e.(type) {
	case *Operation:
		return e.Op != OpNegate || isCompound(e.Args[0])
	case *Call:
		return len(e.Args) > 0
	case *Paren, *Sequence, *Lambda:
		return true
	}
	return false
}

// call keeps the head of any(list, x -> on one line, with the condition under it.
func (f *formatter) call(e *Call) {
	if isCase(e) {
		f.caseOf(e)
		return
	}
	var lambda *Lambda
	if len(e.Args) == 2 {
		lambda, _ = e.Args[1].(*Lambda)
	}
	open := strings.ToLower(e.Name) + "("
	if lambda == nil {
		f.bracketed(open, e.Args, ")", e.Span)
		return
	}
	f.block(func(b *block) {
		f.WriteString(open)
		f.expr(e.Args[0], PrecLambda)
		f.WriteString(", " + QuoteName(lambda.Var) + " ->")
		f.isSplit(e.Args[0].Where().End, lambda.Body.Where().Start)
		f.gap(b, 1, lambda.Body.Where().Start)
		f.WriteByte(' ')
		f.expr(lambda.Body, PrecLambda)
		f.gap(b, 0, e.End).closes = true
		f.WriteByte(')')
	})
}

func (f *formatter) operation(e *Operation, least Precedence) {
	operator := &operators[e.Op]
	switch {
	case e.Op == OpNegate || Hyphenated(e):
		f.printer.operation(e)
	case e.Op == OpNot:
		f.WriteString("not ")
		f.expr(e.Args[0], PrecNot)
	case operator.Fixity == Postfix:
		f.expr(e.Args[0], operator.Precedence)
		f.WriteString(" " + e.Op.Spelling(e.Negated))
	default:
		f.block(func(b *block) { f.infix(e, b, least) })
	}
}

// infix breaks before the operator: at every and or or, and at any other only if it must.
func (f *formatter) infix(e *Operation, b *block, least Precedence) {
	isLogic := e.Op == OpAnd || e.Op == OpOr
	level, indent := operators[e.Op].Precedence, 1
	if isLogic && least == PrecLambda {
		indent = 0
	}
	f.expr(e.Args[0], level)
	for i, arg := range e.Args[1:] {
		word, upTo := e.Op.Spelling(e.Negated), arg.Where().Start
		switch {
		case isLogic:
		case i == 0:
			upTo = e.OpSpan.Start
		case e.Op == OpBetween:
			word = "and"
		default:
			word = "escape"
		}
		split := f.isSplit(e.Args[i].Where().End, arg.Where().Start)
		f.gap(b, indent, upTo).fills = !isLogic && !split
		f.WriteString(" " + word + " ")
		f.expr(arg, level+1)
	}
}
