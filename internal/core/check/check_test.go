package check_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

var params = map[string]value.Value{
	"me":  value.Text("ann"),
	"ids": value.List([]value.Value{value.Int(1), {}, value.Int(2)}),
}

func checked(t *testing.T, source string, env plan.Env) (plan.Node, error) {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	env.Params = params
	return check.Condition(tree, env)
}

func planOf(t *testing.T, source string) plan.Node {
	t.Helper()
	n, err := checked(t, source, plan.Env{})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestLowering(t *testing.T) {
	for source, want := range map[string]string{
		"5 < size and tags[*] = 'new' and owner != $me": "(and (> size 5) (any tags v1 (= v1 'new')) (not (= owner 'ann')))",

		"((a)) = (1 + 2)":                 "(= a 3)",
		"a > '10'":                        "(> a 10)",
		"a = '10'":                        "(= a '10')",
		"text(a) > '10'":                  "(> (text a) '10')",
		"a not between 1 and b":           "(not (>=,<= a 1 b))",
		"active and not deleted":          "(and (truth active) (not (truth deleted)))",
		"a is not true":                   "(not (is true (truth a)))",
		"a['b'][0].c is null":             "(is null (index a.b 0).c)",
		"a in b":                          "(search a b)",
		"a in (1, b)":                     "(in a (list 1 b))",
		"none(l, x -> x.n > 1)":           "(not (any l v1 (> v1.n 1)))",
		"l[*].a < l[*].b":                 "(any l v1 (< v1.a v1.b))",
		"l[*].m[*]":                       "(any l v1 (any v1.m v2 (truth v2)))",
		"sum(l[*].m[*].n) > 1":            "(> (sum (collect l v1 (collect v1.m v2 v2.n))) 1)",
		"any(l, x -> any(x, x -> x = y))": "(any l v1 (any v1 v2 (= v2 y)))",
	} {
		if got := plan.Outline(planOf(t, source)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestRules(t *testing.T) {
	for source, want := range map[string]value.Rule{
		"a = b":                  value.ByValue,
		"a = 'x'":                value.AsText,
		"a = '10'":               value.AsText,
		"a < '10'":               value.AsNumber,
		"10 > a":                 value.AsNumber,
		"text(a) < '10'":         value.AsText,
		"a = '2024-01-31 09:00'": value.AsTextOrTime,
		"a > '2024-01-31 09:00'": value.AsTime,
		"a > 2s":                 value.AsDuration,
		"a = true":               value.AsBoolean,
	} {
		if got := planOf(t, source).(*plan.Compare).Bounds[0].Rule; got != want {
			t.Errorf("%s has rule %d, want %d", source, got, want)
		}
	}
}

func TestASchemaDoesNotChooseTheRule(t *testing.T) {
	row := &lang.Type{Kinds: lang.Object, Fields: []lang.Field{{Name: "n", Type: lang.TypeOf(lang.Number)}}}
	n, err := checked(t, "n = '10'", plan.Env{Row: row})
	if err != nil || n.(*plan.Compare).Bounds[0].Rule != value.AsText {
		t.Errorf("got %v, %v", n, err)
	}
}

func TestInDividesItsItems(t *testing.T) {
	for source, want := range map[string]string{
		"a in (1, b, 2)":    "[1 2] and 1 more",
		"a in $ids":         "[1 2] and 0 more",
		"a in (text('x'))":  "[] and 1 more",
		"a in ($me, 'bob')": "['ann' 'bob'] and 0 more",
	} {
		in := planOf(t, source).(*plan.In)
		if got := fmt.Sprint(in.Constants, " and ", len(in.Rest), " more"); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestEveryMistakeIsReportedOnce(t *testing.T) {
	_, err := checked(t, "lowr(totl) = 'x' or total = null or $who + 1 > 2", plan.Env{Row: lang.HeaderOf([]string{"total"})})
	mistakes, ok := errors.AsType[*lang.Error](err)
	if !ok {
		t.Fatal(err)
	}
	var codes []lang.Code
	for _, d := range mistakes.Diagnostics {
		codes = append(codes, d.Code)
	}
	if !slices.Equal(codes, []lang.Code{lang.CodeUnknownFunction, lang.CodeUnknownField, lang.CodeNullComparison, lang.CodeUnknownParam}) {
		t.Error(err)
	}
}

func TestForRowsFindsColumnsInEveryPartOfAJoin(t *testing.T) {
	joined := plan.Join(lang.OpOr, planOf(t, "ship_mode = 'air'"), planOf(t, "http.code > 499"))
	n, err := check.ForRows(joined, lang.HeaderOf([]string{"Ship Mode", "http.code"}))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := plan.Outline(n), "(or (= `Ship Mode` 'air') (> `http.code` 499))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFields(t *testing.T) {
	for source, want := range map[string]string{
		"1 < b and a[0].c = a[i].d":                      "[b a[0].c a i]",
		"l[*].price > 1":                                 "[l[*].price]",
		"any(l, x -> x.n > max)":                         "[l l[*].n max]",
		"any(l[*].m[*], x -> x.n > 1)":                   "[l[*].m[*] l[*].m[*].n]",
		"any(split(s, ','), x -> x = y) or json(t)[*].k": "[s y t]",
	} {
		var paths []lang.Path
		for _, use := range plan.Fields(planOf(t, source)) {
			paths = append(paths, use.Path)
		}
		if got := fmt.Sprint(paths); got != want {
			t.Errorf("%s reads %s, want %s", source, got, want)
		}
	}
}
