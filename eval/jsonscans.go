package eval

import (
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// The scanner that validates a row of JSON also finds the elements of an array that a loop runs over, and the keys
// in them that the loop's body reads. Each turn puts those in slots of the row. So the body reaches i.price as it
// would a field of the row, with the same fast paths, and the array's text is not read a second time.

// A scannedLoop is one whose variable stands for a slot.
type scannedLoop struct {
	variable *plan.Variable
	array    rawjson.Slot
	element  accessor
}

// withScannedElements compiles a loop in that way if it can, and also in the usual way for the rows in which the
// list is no array, or one too long to keep. Loops inside others go without, or each would double the closures.
func withScannedElements[F ~func(rowRef, *scratch) R, R any](c *compiler, n *plan.Loop, compile func(*plan.Loop) F) F {
	usual := compile(n)
	b, isJSON := c.binding.(jsonBinding)
	if !isJSON || b.read != nil || len(c.slots) > 0 {
		return usual
	}
	array, ok := b.slotOf(n.List)
	if !ok {
		return usual
	}
	c.scanned = &scannedLoop{n.Variable, array, b.at(b.keys.Element(array), rawjson.Root, nil)}
	scanned := compile(n)
	c.scanned = nil
	return func(row rowRef, s *scratch) R {
		if row.asJSON().scanner.HasElements(array) {
			return scanned(row, s)
		}
		return usual(row, s)
	}
}

// slotOf returns the slot of a path that starts at the row and goes on by names alone.
func (b jsonBinding) slotOf(path plan.Node) (rawjson.Slot, bool) {
	switch n := path.(type) {
	case *plan.Field:
		return b.keys.Key(rawjson.Root, n.Name), true
	case *plan.Member:
		if parent, ok := b.slotOf(n.X); ok {
			return b.keys.Key(parent, n.Name), true
		}
	}
	return 0, false
}

// embeddedJSON compiles a path into the JSON that a text holds, such as json(payload).user.id, as one scan that
// both validates the text and finds the value. The usual steps take over wherever they might give more than that.
func (c *compiler) embeddedJSON(n *plan.Member, usual getter) getter {
	var keys []string
	var start plan.Node = n
	for member, ok := n, true; ok; member, ok = start.(*plan.Member) {
		keys, start = append([]string{member.Name}, keys...), member.X
	}
	opened, ok := start.(*plan.Call)
	if !ok || !opened.Func.OpensJSON || c.metered || plan.Contains(opened, mayVary) {
		return usual
	}
	argument, lookup := c.operand(opened.Args[0]), rawjson.NewLookup(keys, c.Limits.JSONDepth)
	return func(row rowRef, s *scratch) value.Value {
		if text := argument(row, s); text.Kind() == lang.Text {
			if span, ok := lookup.Find(text.Text()); ok {
				return value.FromJSON(span).Inside(text)
			}
		}
		return usual(row, s)
	}
}
