package reference

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// elementsOf returns what a loop ranges over: a list, nil or Invalid.
func elementsOf(v any) any {
	switch v := v.(type) {
	case []any:
		return v
	case map[string]any:
		values := []any{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			values = append(values, v[key])
		}
		return values
	}
	if isNull(v) {
		return nil
	}
	return Invalid{}
}

// rangeOf returns what a step ranges over: a list, nil or Invalid.
func (s scope) rangeOf(each *lang.Each) any {
	v := s.value(each.X)
	switch _, isObject := v.(map[string]any); {
	case each.Over == lang.Items && isObject:
		return []any{v}
	case each.Over == lang.Scalars && !isNull(v) && !isInvalid(v):
		return scalarsIn(v)
	}
	return s.settle(elementsOf(v))
}

func scalarsIn(v any) []any {
	elements, ok := elementsOf(v).([]any)
	if !ok {
		return []any{v}
	}
	found := []any{}
	for _, element := range elements {
		found = append(found, scalarsIn(element)...)
	}
	return found
}

func listOf(items []any) any {
	if slices.ContainsFunc(items, isInvalid) {
		return Invalid{}
	}
	return items
}

func with(bound map[string]any, name string, v any) map[string]any {
	wider := map[string]any{}
	maps.Copy(wider, bound)
	wider[name] = v
	return wider
}

// pathKey is the same for every way of writing one path.
func pathKey(e lang.Expr) string {
	if path, ok := lang.PathOf(e); ok {
		return path.String()
	}
	return lang.Print(e)
}

// openWildcard returns the first [*] in e that stands for no element yet. Those
// within a condition of their own, or where all the elements are meant, are not e's.
func (s scope) openWildcard(e lang.Expr) *lang.Each {
	switch e := e.(type) {
	case *lang.Operation:
		if !e.Op.IsArithmetic() {
			return nil
		}
	case *lang.Call:
		if isCall(e, "any", "all", "none", "count", "sum", "min", "max") {
			return nil
		}
		if isCall(e, "if") {
			return s.firstOpen(e.Args[1:])
		}
	case *lang.Each:
		if _, bound := s.elements[pathKey(e)]; !bound && s.openWildcard(e.X) == nil {
			return e
		}
	}
	return s.firstOpen(lang.Children(e))
}

func (s scope) firstOpen(args []lang.Expr) *lang.Each {
	for _, arg := range args {
		if each := s.openWildcard(arg); each != nil {
			return each
		}
	}
	return nil
}

// forEach returns the result for every choice of elements for the [*] in args.
func (s scope) forEach(args []lang.Expr, result func(scope) any) []any {
	each := s.firstOpen(args)
	if each == nil {
		return []any{result(s)}
	}
	list := s.rangeOf(each)
	if isInvalid(list) {
		return []any{list}
	}
	elements, _ := list.([]any)
	results := []any{}
	for _, element := range elements {
		inner := s
		inner.elements = with(s.elements, pathKey(each), element)
		results = append(results, inner.forEach(args, result)...)
	}
	return results
}

// some reads a [*] in args as "some element".
func (s scope) some(args []lang.Expr, test func(scope) any) any {
	s.elements, s.joined = s.joined, nil
	if s.firstOpen(args) == nil {
		return test(s)
	}
	return known(or(s.forEach(args, func(s scope) any {
		truth := test(s)
		isSearch := slices.ContainsFunc(slices.Collect(maps.Keys(s.elements)), func(key string) bool {
			return strings.HasSuffix(key, "*")
		})
		if isSearch && isInvalid(truth) {
			return false
		}
		return truth
	})...))
}

// gather returns the value of e, or all its values if it has a [*].
func (s scope) gather(e lang.Expr) any {
	s.elements = nil
	if s.openWildcard(e) == nil {
		return s.value(e)
	}
	if s.rangeOf(s.openWildcard(e)) == nil {
		return nil
	}
	return listOf(s.forEach([]lang.Expr{e}, func(s scope) any { return s.value(e) }))
}

func known(truth any) any {
	if truth == nil {
		return false
	}
	return truth
}

func (s scope) loop(name string, args []lang.Expr) any {
	list := s.settle(elementsOf(s.gather(args[0])))
	if isInvalid(list) {
		return list
	}
	lambda := args[1].(*lang.Lambda)
	elements, _ := list.([]any)
	truths, count := []any{}, 0
	for _, element := range elements {
		inner := s
		inner.variables = with(s.variables, lambda.Var, element)
		truth := known(inner.truth(lambda.Body))
		truths = append(truths, truth)
		if truth == true {
			count++
		}
	}
	switch {
	case name == "any":
		return or(truths...)
	case name == "none":
		return not(or(truths...))
	case name == "all":
		return and(append(truths, list != nil)...)
	case slices.ContainsFunc(truths, isInvalid):
		return Invalid{}
	}
	return count
}

// summary is sum, min or max.
func (s scope) summary(name string, list any) any {
	elements, ok := list.([]any)
	if !ok {
		return wrongUnlessNull(list)
	}
	var values []any
	for _, element := range elements {
		if v := normal(element); !isNull(v) {
			values = append(values, v)
		}
	}
	if name == "sum" {
		return s.sum(values)
	}
	return s.extreme(map[string]int{"min": -1, "max": 1}[name], values)
}

func (s scope) sum(values []any) (total any) {
	if mixCurrencies(values...) {
		return Invalid{}
	}
	for _, v := range values {
		switch v = s.quantity(v); {
		case v == nil:
		case isInvalid(v), kindOf(v) == instant, total != nil && kindOf(v) != kindOf(total):
			return Invalid{}
		case total == nil:
			total = v
		default:
			total = s.arithmetic(lang.OpAdd, total, v)
		}
	}
	return total
}

// extreme is min or max. One element says how all are read, and each must have an order against it.
func (s scope) extreme(direction int, values []any) (best any) {
	model := slices.IndexFunc(values, func(v any) bool {
		_, isVersion := v.(Version)
		return isVersion || kindOf(v) == text && (s.lookOf(v) == withUnit || s.lookOf(v) == period)
	})
	if model < 0 {
		model = slices.IndexFunc(values, func(v any) bool { return kindOf(v) != text || s.lookOf(v) > nullWord })
	}
	for _, v := range values {
		if model >= 0 {
			if sign := s.sign(false, side{value: v}, side{value: values[model]}); sign == nil {
				continue
			} else if isInvalid(sign) {
				return sign
			}
		}
		sign := s.sign(false, side{value: v, forced: model < 0}, side{value: best})
		if n, ok := sign.(int); best == nil || ok && n*direction > 0 {
			best = v
		} else if !ok {
			return Invalid{}
		}
	}
	if model < 0 || best == nil {
		return best
	}
	return s.readLike(best, values[model])
}

// readLike returns v as it is ordered against the model. An amount keeps its unit.
func (s scope) readLike(v, model any) any {
	_, isVersion := model.(Version)
	switch {
	case isVersion:
		return ReadVersion(v)
	case amountOf(v).unit != "", kindOf(v) == text && stopwatch.MatchString(strings.TrimSpace(fmt.Sprint(v))),
		kindOf(model) == text && s.lookOf(model) >= period && kindOf(v) == text:
		return v
	case kindOf(s.quantity(model)) == instant:
		return s.as(instant, v)
	}
	return s.quantity(v)
}
