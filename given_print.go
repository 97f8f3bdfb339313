package rowsift

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"

	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// withKnownValues returns the syntax tree of a plan, with the fields that were given values written as those.
func withKnownValues(n plan.Node) *lang.Tree {
	replacements := map[lang.Expr]lang.Expr{}
	plan.Walk(n, func(n plan.Node) bool {
		e := lang.Unparen(n.Info().Expr)
		if v, ok := knownValue(n); ok {
			replacements[e] = exprOf(v)
		}
		// No condition may say x = null, which is always unknown.
		if compare, ok := n.(*plan.Compare); ok && len(compare.Bounds) == 1 && compare.Bounds[0].Op != lang.OpIsDistinct {
			isNull := func(n plan.Node) bool { v, ok := knownValue(n); return ok && v.IsNull() }
			if slices.ContainsFunc(plan.Children(n), isNull) {
				replacements[e] = &lang.Literal{}
			}
		}
		return true
	})
	if len(replacements) == 0 {
		return plan.Tree(n)
	}
	return &lang.Tree{Root: replaced(n.Info().Expr, replacements)}
}

func knownValue(n plan.Node) (value.Value, bool) {
	if c, ok := n.(*plan.Const); ok && c.Origin == value.FromRow {
		return c.Value, true
	}
	return value.Value{}, false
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
