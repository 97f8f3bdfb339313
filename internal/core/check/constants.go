package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// fold makes the node constant, or reports why its value cannot be computed.
func (c *checker) fold(e lang.Expr, f *fact, v value.Value) {
	invalid := v.Invalid()
	switch {
	case invalid == nil:
		f.Constant, f.Value, f.Type = true, v, typeOf(v.Kind())
	case c.trying == 0 || invalid.Fatal:
		c.reportInvalid(e, f, invalid)
	}
}

func (c *checker) literal(e *lang.Literal, f *fact) {
	v := value.OfLiteral(e.Value)
	if v.Kind() == lang.Time && e.Spelling != "" {
		v, _ = value.ReadTime(e.Spelling, lang.Notation{}, c.env.Zone)
	}
	c.fold(e, f, v)
}

func (c *checker) param(e *lang.Param, f *fact) {
	f.hasParam = true
	if v, ok := c.env.Params[e.Name]; ok {
		c.fold(e, f, v)
	} else if t, ok := c.env.Declared[e.Name]; ok {
		f.Type = t
	} else {
		d := c.report(f, lang.CodeUnknownParam, e.Span, "the parameter "+c.quote(e)+" has no value")
		if strings.Trim(e.Name, "0123456789") == "" && len(e.Name) > 1 {
			d.Hint = "an amount goes in quotes, as in " + lang.QuoteText("$"+e.Name)
			return
		}
		names := slices.AppendSeq(slices.Collect(maps.Keys(c.env.Params)), maps.Keys(c.env.Declared))
		names = slices.AppendSeq(names, maps.Keys(c.env.Definitions))
		slices.Sort(names)
		c.suggest(d, e.Name, names, func(name string) string { return "$" + name })
	}
}

func (c *checker) sequence(e *lang.Sequence, f *fact) {
	element := typeOf(lang.Null)
	for _, item := range e.Items {
		element = lang.Either(element, c.whole(item, f.take(c.expr(item))).Type)
	}
	if values, ok := c.constants(e.Items); ok {
		c.fold(e, f, value.List(values))
	}
	f.Type = &lang.Type{Kinds: lang.List, Element: element}
	c.keepVersion(e.Items, f)
}

// constants returns the values of nodes that have been checked, if all are constant.
func (c *checker) constants(nodes []lang.Expr) ([]value.Value, bool) {
	if slices.ContainsFunc(nodes, func(e lang.Expr) bool { return !c.facts[e].Constant }) {
		return nil, false
	}
	values := make([]value.Value, len(nodes))
	for i, e := range nodes {
		values[i] = c.facts[e].Value
	}
	return values, true
}
