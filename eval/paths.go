package eval

import (
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// binding is how closures reach the fields of one kind of row.
type binding interface {
	// rowType is what the kind of row knows of its fields, or nil.
	rowType() *lang.Type
	field(field *plan.Field) accessor
	// whole reads the row as one object.
	whole(row *plan.Row) getter
}

// accessor reads a field that a binding reaches directly. Only get is always set.
type accessor struct {
	get    getter
	exists func(row rowRef) (invalid value.Value, found bool)
	// member may reach a field of this one directly too. slow takes the step the usual way.
	member func(name string, slow getter) (accessor, bool)
	// specialize joins a fast comparison to the access, or returns nil.
	specialize func(fast *fastCompare) test
	// estimate reads a number without making a value of it.
	estimate estimator
	// place is set for a field that lies in a struct itself.
	place place
}

// alwaysExists is the exists of a field that every row has.
func alwaysExists(rowRef) (value.Value, bool) { return value.Value{}, true }

// accessor returns that of a path which starts at the row, or at a scanned element, and goes on by names alone.
func (c *compiler) accessor(n plan.Node) (accessor, bool) {
	switch n := n.(type) {
	case *plan.Field:
		return c.binding.field(n), true
	case *plan.Var:
		if c.scanned != nil && c.scanned.variable == n.Variable {
			return c.scanned.element, true
		}
	case *plan.Member:
		if outer, ok := c.accessor(n.X); ok && outer.member != nil {
			return outer.member(n.Name, c.member(n, outer.get))
		}
	}
	return accessor{}, false
}

// path compiles a field, a variable or a step.
func (c *compiler) path(n plan.Node) getter {
	if field, ok := c.accessor(n); ok {
		return c.nullIfInvalid(n, field.get)
	}
	switch n := n.(type) {
	case *plan.Var:
		return c.nullIfInvalid(n, variable(c.slots[n.Variable]))
	case *plan.Member:
		return c.embeddedJSON(n, c.member(n, c.value(n.X)))
	case *plan.Index:
		return c.index(n)
	}
	panic(plan.Unknown(n))
}

// nullIfInvalid makes what the caller's row cannot give null at once, if that is wanted.
// Otherwise an invalid value gets its place from whatever uses it, which saves a call.
func (c *compiler) nullIfInvalid(n plan.Node, get getter) getter {
	if !c.InvalidAsNull {
		return get
	}
	at := c.site(n)
	return func(row rowRef, s *scratch) value.Value { return at.value(s, get(row, s)) }
}

//go:noinline
func variable(slot int) getter {
	return func(_ rowRef, s *scratch) value.Value { return s.variables[slot] }
}

func (c *compiler) member(n *plan.Member, parent getter) getter {
	name, at, metered := n.Name, c.site(n, n.X), c.metered
	return func(row rowRef, s *scratch) value.Value {
		x := parent(row, s)
		if metered && !s.Spend(call.ScanCost(x)) {
			return at.value(s, s.OutOfWork())
		}
		var v value.Value
		var found bool
		if x.Kind() != lang.Object {
			v, _ = x.Member(name)
		} else if v, found = x.Field(name); !found && v.IsNull() {
			v = x.Missing(name)
		}
		return at.value(s, v)
	}
}

func (c *compiler) index(n *plan.Index) getter {
	x, key, at := c.operand(n.X), c.operand(n.Key), c.site(n, n.X, n.Key)
	if _, step, ok := plan.LastStep(n); !ok || step.Index < 0 {
		x = c.meter(n.X, x) // To count from the end of raw JSON is to read it twice.
	}
	step := value.Value.At
	if n.Key.Info().Origin == value.FromRow {
		step = value.Value.AtRowKey
	}
	return func(row rowRef, s *scratch) value.Value {
		v, _ := step(x(row, s), key(row, s))
		return at.value(s, v)
	}
}

func (c *compiler) exists(path plan.Node) getter {
	var parent, key getter
	switch n := path.(type) {
	case *plan.Field:
		if b, ok := c.binding.(slotBinding); ok {
			return slotGetter(b.slotOf(lang.Path{{Name: n.Name}}, true))
		}
		exists, at := c.binding.field(n).exists, c.site(n)
		return func(row rowRef, s *scratch) value.Value {
			v, found := exists(row)
			return at.existence(s, v, found)
		}
	case *plan.Var:
		return constant(value.Bool(true))
	case *plan.Member:
		parent, key = c.operand(n.X), constant(value.Text(n.Name))
	case *plan.Index:
		parent, key = c.operand(n.X), c.operand(n.Key)
	default:
		panic(plan.Unknown(n))
	}
	at := c.site(path, plan.Children(path)...)
	return func(row rowRef, s *scratch) value.Value {
		v, found := parent(row, s).At(key(row, s))
		return at.existence(s, v, found)
	}
}

// existence is whether a step led anywhere, unless the step itself was invalid.
func (at *site) existence(s *scratch, v value.Value, found bool) value.Value {
	v = at.value(s, v)
	if v.Kind() == lang.InvalidKind && !found {
		return v
	}
	return value.Bool(found)
}
