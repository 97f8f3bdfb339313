package rowsift

import (
	"encoding/json"
	"math"
	"reflect"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// withKnownValues returns the syntax tree of a plan, with the fields that were given values written as those.
func withKnownValues(n plan.Node) *lang.Tree {
	replacements := map[lang.Expr]lang.Expr{}
	lists := map[*plan.Variable]lang.Expr{}
	var elements []*plan.Var
	plan.Walk(n, func(n plan.Node) bool {
		switch n := n.(type) {
		case *plan.Const:
			if n.Known {
				replacements[lang.Unparen(n.Expr)] = exprOfKnown(n)
			}
		case *plan.Loop:
			lists[n.Variable] = n.List.Info().Expr
		case *plan.Var:
			elements = append(elements, n)
		}
		return true
	})
	// In items[*].a < items[*].b the plan has the list once, and the text twice.
	for _, element := range elements {
		if each, ok := lang.Unparen(element.Expr).(*lang.Each); ok && len(replacements) > 0 {
			replacements[each.X] = replaced(lists[element.Variable], replacements)
		}
	}
	if len(replacements) == 0 {
		return plan.Tree(n)
	}
	return &lang.Tree{Root: replaced(n.Info().Expr, replacements)}
}

// exprOfKnown writes a known value as a literal if it is compared as one, and otherwise inside given().
func exprOfKnown(c *plan.Const) lang.Expr {
	switch v := c.Value; {
	case c.Origin == value.Constant:
		return exprOf(v)
	case v.IsEnum():
		return &lang.Call{Name: "given", Args: []lang.Expr{exprOf(v.Unnamed()), exprOf(v.Name())}}
	default:
		return &lang.Call{Name: "given", Args: []lang.Expr{exprOf(v)}}
	}
}

// exprOf writes a value. The language has no literal for an object, so that becomes json('{…}'), nor for infinity.
func exprOf(v value.Value) lang.Expr {
	switch v.Kind() {
	case lang.List:
		list := &lang.Sequence{}
		for element := range v.Elements() {
			list.Items = append(list.Items, exprOf(element))
		}
		return list
	case lang.Object:
		object, _ := (&govalue.Copier{Room: math.MaxInt}).Copy(v, reflect.TypeFor[any]())
		text, _ := json.Marshal(object.Interface())
		return &lang.Call{Name: "json", Args: []lang.Expr{&lang.Literal{Value: lang.ValueOf(string(text))}}}
	case lang.Number:
		if v.IsFloat() && math.IsInf(v.Float(), 0) {
			return &lang.Call{Name: "number", Args: []lang.Expr{&lang.Literal{Value: lang.ValueOf(v.String())}}}
		}
	}
	return &lang.Literal{Value: v.Literal()}
}

// replaced returns a copy of e with some of its nodes replaced.
func replaced(e lang.Expr, replacements map[lang.Expr]lang.Expr) lang.Expr {
	if replacement, ok := replacements[e]; ok {
		return replacement
	}
	var args []lang.Expr
	for _, child := range lang.Children(e) {
		args = append(args, replaced(child, replacements))
	}
	switch e := e.(type) {
	case *lang.Literal, *lang.Name, *lang.Param, *lang.Row:
		return e
	case *lang.Member:
		return &lang.Member{X: args[0], Name: e.Name}
	case *lang.Index:
		return &lang.Index{X: args[0], Key: args[1]}
	case *lang.Each:
		return &lang.Each{X: args[0], Over: e.Over}
	case *lang.Call:
		return &lang.Call{Name: e.Name, Args: args}
	case *lang.Lambda:
		return &lang.Lambda{Var: e.Var, Body: args[0]}
	case *lang.Sequence:
		return &lang.Sequence{Items: args, Round: e.Round}
	case *lang.Paren:
		return &lang.Paren{X: args[0]}
	case *lang.Operation:
		return &lang.Operation{Op: e.Op, Negated: e.Negated, Args: args}
	}
	panic(plan.Unknown(e))
}
