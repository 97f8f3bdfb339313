package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

type lookup struct {
	in   *lang.Type
	name string
}

// find is Type.Find, remembered: a long condition names few fields many times.
func (c *checker) find(t *lang.Type, name string) []int {
	if t == nil || len(t.Fields) < 32 && !t.Columns {
		return t.Find(name)
	}
	found, ok := c.found[lookup{t, name}]
	if !ok && !c.full() {
		if c.found == nil {
			c.found = map[lookup][]int{}
		}
		found = t.Find(name)
		c.found[lookup{t, name}] = found
	}
	return found
}

func (c *checker) variable(name string) *variable {
	for i, v := range slices.Backward(c.lambdas) {
		if v.lambda.Var == name {
			return &c.lambdas[i]
		}
	}
	return nil
}

func (c *checker) name(e *lang.Name, f *fact) {
	f.fromRow()
	if v := c.variable(e.Name); v != nil {
		f.Binder, f.Type, f.rangesOverField = v.lambda, v.typ, v.overField
		c.capturedName(e, v.lambda, f)
		return
	}
	c.rowField(e.Name, e.Span, f)
}

func (c *checker) rowField(name string, span lang.Span, f *fact) {
	row := c.env.Row
	f.fromRow()
	// A CSV schema that allows `Is Admin` lets is_admin stand for it. That must
	// not reach a field of the row that is really named is_admin.
	if header := c.header(); header != nil && header != row {
		if found := c.find(header, name); len(found) == 1 {
			name = header.Fields[found[0]].Name
		}
	}
	f.IsField, f.Field = true, name
	found := c.find(row, name)
	if len(found) == 1 && !c.isKnown(name) {
		f.Field = row.Fields[found[0]].Name
	}
	switch {
	case c.isKnown(f.Field):
	case len(found) == 1:
		f.Column, f.Type = found[0], row.Fields[found[0]].Type
	case len(found) > 1:
		c.ambiguousColumn(name, found, span, f)
	case row != nil && row.Closed:
		d := c.report(f, lang.CodeUnknownField, span, "there is no field "+words.Excerpt(lang.QuoteName(name)))
		if hint := row.Absent[name]; hint != "" {
			d.Hint = hint
		} else if fn := funcs.Lookup(name); fn != nil && len(fn.Params) == 0 {
			fix(d, span, name+"()", "")
		} else {
			c.suggest(d, name, row.Names(), lang.QuoteName)
		}
	case row != nil:
		f.Type = row.Unlisted(name)
	}
}

// header returns the CSV header by which names are first looked up, if there is one.
func (c *checker) header() *lang.Type {
	for _, t := range [...]*lang.Type{c.env.Schema, c.env.Row} {
		if t != nil && t.Columns {
			return t
		}
	}
	return nil
}

func (c *checker) isKnown(field string) bool {
	_, known := c.env.Known[field]
	return known
}

func (c *checker) ambiguousColumn(name string, found []int, span lang.Span, f *fact) {
	first, second := c.env.Row.Fields[found[0]].Name, c.env.Row.Fields[found[1]].Name
	if first == second {
		message := fmt.Sprintf("columns %d and %d are both named %s",
			found[0]+1, found[1]+1, words.Excerpt(lang.QuoteName(first)))
		c.report(f, lang.CodeAmbiguousField, span, message).Hint = "rename one of them"
		return
	}
	message := fmt.Sprintf("%s could be %s or %s", lang.QuoteName(name), lang.QuoteName(first), lang.QuoteName(second))
	d := c.report(f, lang.CodeAmbiguousField, span, words.Printable(message))
	fix(d, span, lang.QuoteName(first), "")
	fix(d, span, lang.QuoteName(second), "")
}

// dottedColumn returns the column name that e spells, as http.code does.
func (c *checker) dottedColumn(e lang.Expr) (string, bool) {
	switch e := e.(type) {
	case *lang.Name:
		return e.Name, c.variable(e.Name) == nil && !c.isKnown(e.Name)
	case *lang.Member:
		name, ok := c.dottedColumn(e.X)
		return name + "." + e.Name, ok
	}
	return "", false
}

func (c *checker) member(e *lang.Member, f *fact) {
	if row := c.header(); row != nil {
		if name, ok := c.dottedColumn(e); ok {
			head, _, _ := strings.Cut(name, ".")
			if len(c.find(row, name)) > 0 || len(c.find(row, head)) == 0 {
				c.rowField(name, e.Span, f)
				return
			}
		}
	}
	x := f.take(c.expr(e.X))
	c.nameStep(e, e.Name, e.NameSpan, x, f)
}

// nameStep checks the step by name that e takes into x.
func (c *checker) nameStep(e lang.Expr, name string, span lang.Span, x, f *fact) {
	kinds, parent := x.Kinds(), lang.Parent(e)
	switch found := c.find(x.Type, name); {
	case f.broken:
	case x.Constant:
		if !c.lacksField(e, x.Value, name, span, f) {
			v, _ := x.Value.Member(name)
			c.fold(e, f, v)
		}
	case x.Type == nil || kinds == lang.Null:
	case len(found) > 0:
		f.Type = x.Type.Fields[found[0]].Type
	case kinds.Has(lang.Object) && !x.Type.Closed:
		f.Type = x.Type.Unlisted(name)
	case kinds.Has(lang.Object):
		message := c.quote(parent) + " has no field " + words.Excerpt(lang.QuoteName(name))
		d := c.report(f, lang.CodeUnknownField, span, message)
		if hint := x.Type.Absent[name]; hint != "" {
			d.Hint = hint
		} else if _, dotted := e.(*lang.Member); dotted {
			c.suggest(d, name, x.Type.Names(), lang.QuoteName)
		} else {
			c.suggest(d, name, x.Type.Names(), lang.QuoteText)
		}
	case kinds.Has(lang.List):
		d := c.report(f, lang.CodeWrongKind, e.Where(), c.quote(parent)+" is a list, which has no fields of its own")
		if name == "length" {
			fix(d, e.Where(), "length("+c.Tree.Text(parent)+")", "")
		} else {
			fix(d, parent.Where(), c.Tree.Text(parent)+"[*]", "")
		}
	case name == "length" && kinds.Has(lang.Text):
		d := c.report(f, lang.CodeWrongKind, e.Where(), c.quote(parent)+" is text, which has no fields")
		fix(d, e.Where(), "length("+c.Tree.Text(parent)+")", "its characters")
		fix(d, e.Where(), "length(json("+c.Tree.Text(parent)+"))", "the elements of a JSON list")
	default:
		c.notCollection(parent, x, f)
	}
}

func (c *checker) notCollection(e lang.Expr, x, f *fact) {
	message := c.quote(e) + " is " + x.Kinds().Phrase() + ", which has no fields or elements"
	d := c.report(f, lang.CodeWrongKind, e.Where(), message)
	if x.Kinds().Has(lang.Text) {
		d.Hint = value.KindHint(lang.Text, lang.List)
		fix(d, e.Where(), "json("+c.Tree.Text(e)+")", "")
	}
}

func (c *checker) index(e *lang.Index, f *fact) {
	x, key := f.take(c.expr(e.X)), f.take(c.expr(e.Key))
	switch kinds := x.Kinds(); {
	case f.broken || kinds == lang.Null || !c.expect(e.Key, f, lang.Number|lang.Text, lang.Number|lang.Text):
	case x.Constant && key.Value.Kind() == lang.Text && c.lacksField(e, x.Value, key.Value.Text(), e.Key.Where(), f):
	case x.Constant && key.Constant:
		v, _ := x.Value.At(key.Value)
		c.fold(e, f, v)
	case key.Constant && key.Value.Kind() == lang.Number && kinds == lang.Object &&
		len(c.find(x.Type, key.Value.String())) > 0:
		message := c.quote(e.Key) + " is a number, and the keys of an object are texts"
		d := c.report(f, lang.CodeWrongKind, e.Key.Where(), message)
		fix(d, e.Key.Where(), lang.QuoteText(key.Value.String()), "")
	case key.Constant && (key.Value.Kind() == lang.Text || kinds == lang.Object):
		c.nameStep(e, string(key.Value.AppendText(nil, nil)), e.Key.Where(), x, f)
	case kinds == lang.Text && key.Value.IsInt() && key.Value.Int() >= 0:
		d := c.report(f, lang.CodeWrongKind, e.X.Where(), c.quote(e.X)+" is text, which has no fields or elements")
		fix(d, e.X.Where(), "json("+c.Tree.Text(e.X)+")", "an element of a JSON list")
		fix(d, e.Span, fmt.Sprintf("substring(%s, %d, 1)", c.Tree.Text(e.X), uint64(key.Value.Int())+1), "a character")
	case !kinds.Has(lang.List | lang.Object):
		c.notCollection(e.X, x, f)
	default:
		if c.listable(e.X, x, f) {
			f.Type = x.Type.Elements()
		}
	}
}

// expect reports e, and returns false, if it cannot be of an accepted kind.
func (c *checker) expect(e lang.Expr, f *fact, accepted, wanted lang.Kind) bool {
	kinds := c.facts[e].Kinds()
	if !wanted.Has(lang.Text) {
		kinds = c.facts[e].meant()
	}
	if kinds == lang.Null || kinds.Has(accepted) {
		return true
	}
	message := c.quote(e) + " is " + kinds.Phrase() + ", where " + wanted.Phrase() + " is needed"
	d := c.report(f, lang.CodeWrongKind, e.Where(), message)
	d.Hint = value.KindHint(kinds, wanted)
	return false
}
