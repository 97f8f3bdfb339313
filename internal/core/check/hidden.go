package check

import "github.com/rowsift/rowsift/lang"

// A schema is an allow-list, yet never changes an answer. So whatever could see
// the fields that it leaves out is refused, not given a narrowed view.

// restricted reports whether Row is an allow-list. A struct or header that has taken its place is none.
func (c *checker) restricted() bool { return c.env.Restricted && c.env.Schema == nil }

// listable reports x, and returns false, if ranging over it could reach a hidden field.
func (c *checker) listable(e lang.Expr, x, f *fact) bool {
	if !c.restricted() || x.Gathers || x.Type == nil || !x.Type.Kinds.Has(lang.Object) {
		return true
	}
	// Elements of several types lose what each hides, so only a map's or a list's may pass.
	mixed := len(x.Type.Fields) > 0 || x.Type.Kinds.Has(lang.List)
	if x.Type.Closed || mixed && c.hides(x.Type, map[*lang.Type]bool{}) {
		c.hidden(e, f)
		return false
	}
	return true
}

// whole reports e if it is taken as a whole, at every depth, and has hidden fields. It returns x.
func (c *checker) whole(e lang.Expr, x *fact) *fact {
	if c.restricted() && c.hides(x.Type, map[*lang.Type]bool{}) {
		c.hidden(e, x)
	}
	return x
}

func (c *checker) hidden(e lang.Expr, f *fact) {
	c.report(f, lang.CodeHiddenFields, e.Where(), c.quote(e)+" may hold fields that the schema leaves out").
		Hint = "name its fields one by one"
}

func (c *checker) hides(t *lang.Type, seen map[*lang.Type]bool) bool {
	if t == nil || seen[t] || !t.Kinds.Has(lang.List|lang.Object) {
		return false
	}
	seen[t] = true
	for _, field := range t.Fields {
		if c.hides(field.Type, seen) {
			return true
		}
	}
	return t.Closed || c.hides(t.Element, seen) || c.hides(t.Other, seen)
}
