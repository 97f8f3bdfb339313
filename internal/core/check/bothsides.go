package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A function such as quantity reads both sides of a comparison: quantity(cpu) > '500m' is checked
// and lowered as quantity(cpu) > quantity('500m'). Nothing after the checker needs to know.

// readerOf returns such a function if e is what it gave, or a sum or a choice among such numbers.
func (c *checker) readerOf(e lang.Expr) *call.Func {
	switch e := e.(type) {
	case *lang.Call:
		fn := c.facts[e].Func
		if fn.ReadsBothSides {
			return fn
		}
		if !fn.Picks && !fn.KeepsUnit {
			return nil
		}
	case *lang.Operation:
		if !e.Op.IsArithmetic() || c.facts[e].IsField {
			return nil
		}
	case *lang.Paren, *lang.Sequence:
	default:
		return nil
	}
	for _, child := range lang.Children(e) {
		if fn := c.readerOf(child); fn != nil {
			return fn
		}
	}
	return nil
}

// readBothSides has the other sides of a comparison read by the function that one of them calls.
func (c *checker) readBothSides(e *lang.Operation, f *fact) {
	if !c.mayReadBothSides || e.Op.IsPattern() || e.Op == lang.OpContains {
		return
	}
	i := slices.IndexFunc(e.Args, func(side lang.Expr) bool { return c.readerOf(side) != nil })
	if i < 0 {
		return
	}
	fn, sides := c.readerOf(e.Args[i]), e.Args
	if e.Op == lang.OpIn {
		sides = append([]lang.Expr{e.Args[0]}, c.itemsToRead(e.Args[1], fn, f)...)
	}
	for _, side := range sides {
		// To the rest of the language, 500m without quotes is a duration.
		if literal, ok := side.(*lang.Literal); ok && strings.HasSuffix(literal.Spelling, "m") {
			c.fold(side, c.facts[side], value.OwnedText(literal.Spelling))
		}
		switch own := c.facts[side]; {
		case !own.Kinds().Has(lang.Text):
		case own.Constant:
			c.fold(side, own, c.apply(fn, []value.Value{own.Value}))
			f.take(own)
		default:
			own.readBy = fn
		}
	}
}

// itemsToRead returns the items that are written after in. A list that is not written out is read now, or refused.
func (c *checker) itemsToRead(list lang.Expr, fn *call.Func, f *fact) []lang.Expr {
	own := c.facts[list]
	switch sequence, written := list.(*lang.Sequence); {
	case written && !own.Gathers:
		return sequence.Items
	case own.Constant && own.Value.Kind() == lang.List:
		items := slices.Collect(own.Value.Elements())
		for i := range items {
			if items[i] = c.apply(fn, items[i:i+1]); items[i].Invalid() != nil {
				c.reportInvalid(list, f, items[i].InElement().Invalid())
				return nil
			}
		}
		c.fold(list, own, value.List(items))
	case own.Elements().Possible().Has(lang.Text) && c.readerOf(list) == nil && own.usesRow:
		d := c.report(f, lang.CodeWrongKind, list.Where(),
			"the elements of "+c.quote(list)+" must be read by "+fn.Name+" too")
		each := map[bool]string{false: "[*]"}[own.Gathers]
		fix(d, list.Where(), fn.Name+"("+c.Tree.Text(list)+each+")", "")
	}
	return nil
}
