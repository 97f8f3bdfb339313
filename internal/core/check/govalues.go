package check

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// These checks go by what only a Go type knows: the fields of a struct that the program hands over, and the names of an
// enum.

// lacksField reports the step e into a constant, if that is a Go struct which cannot have the field.
func (c *checker) lacksField(e lang.Expr, object value.Value, name string, span lang.Span, f *fact) bool {
	goStruct := object.Struct()
	if goStruct == nil || slices.Contains(goStruct.Names, name) {
		return false
	}
	if _, found := object.Field(name); found || goStruct.Open && goStruct.Nearest(name) == "" {
		return false
	}
	d := c.report(
		f,
		lang.CodeUnknownField,
		span,
		c.quote(lang.Parent(e))+" has no field "+words.Excerpt(lang.QuoteName(name)),
	)
	if _, dotted := e.(*lang.Member); dotted {
		c.suggest(d, name, goStruct.Names, lang.QuoteName)
	} else {
		c.suggest(d, name, goStruct.Names, lang.QuoteText)
	}
	return true
}

// KnownFields returns a [*lang.Error] if a condition names a field that a Go struct lacks, where
// that struct is a known field of the row, or lies inside one. known is the object of those fields.
func KnownFields(root plan.Node, known value.Value) error {
	c := newChecker(plan.Tree(root), root.Info().Source.Env)
	plan.Walk(root, func(n plan.Node) bool {
		member, ok := n.(*plan.Member)
		if !ok {
			return true
		}
		path, object := plan.PathOf(member.X), known
		for _, step := range path {
			if step.Kind == lang.IndexStep {
				object, _ = object.At(value.Int(step.Index))
			} else {
				object, _ = object.Member(step.Name)
			}
		}
		switch e := lang.Unparen(member.Expr).(type) {
		case *lang.Member:
			c.lacksField(e, object, member.Name, e.NameSpan, new(fact))
		case *lang.Index:
			c.lacksField(e, object, member.Name, e.Key.Where(), new(fact))
		}
		return true
	})
	if c.mistakes == nil {
		return nil
	}
	return c.Tree.Error(c.mistakes...)
}

// unknownName reports a constant text, or one in a constant list, that is no name of the enum that it is compared with.
func (c *checker) unknownName(subject lang.Expr, t *lang.Type, constant lang.Expr, ordering bool, f *fact) bool {
	enum, named := govalue.EnumOf(t), c.facts[constant]
	if enum == nil || !named.Constant || named.Origin == value.ForcedText {
		return false
	}
	names := []value.Value{named.Value}
	if named.Value.Kind() == lang.List {
		names = slices.Collect(named.Value.Elements())
	}
	for _, name := range names {
		if !value.IsName(name) || isNameOf(enum, name.Text(), ordering) {
			continue
		}
		message := c.quote(subject) + " has no value named " + words.Excerpt(name.String())
		d := c.report(f, lang.CodeIncomparable, constant.Where(), message)
		c.suggest(d, name.Text(), value.NamesFor(enum, name.Text()), lang.QuoteText)
		if _, written := constant.(*lang.Literal); !written {
			d.Fixes = nil
		}
		return true
	}
	return false
}

// isNameOf reports whether a value of the enum may have the name. An ordering also takes what UnmarshalText does.
func isNameOf(enum value.EnumNames, name string, ordering bool) bool {
	if _, possible := enum.Canonical(name); possible {
		return true
	}
	parser, parses := enum.(value.Enum)
	if !ordering || !parses {
		return false
	}
	_, found := parser.Number(name)
	return found
}

// concealParams rewords the mistakes that may quote a parameter's value, since one of them is masked.
func (c *checker) concealParams() {
	for i, d := range c.mistakes {
		namesOnly := d.Code == lang.CodeUnknownParam || d.Code == lang.CodeUnknownField ||
			d.Code == lang.CodeUnknownFunction
		if namesOnly || d.Span != (lang.Span{}) && !strings.Contains(c.Tree.Source[d.Span.Start:d.Span.End], "$") {
			continue
		}
		const message = "the value of a parameter does not fit here, and is not shown since it may be masked"
		c.mistakes[i] = lang.Diagnostic{Code: d.Code, Span: d.Span, Message: message}
	}
}
