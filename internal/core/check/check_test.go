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
		"5 < size and tags[*] = 'new' and owner != $me": "(and (> size 5) (any tags v1 (= v1 'new')) " +
			"(not (= owner 'ann')))",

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

// outlineOfTest shows the scale and the texts of a test, and where it is true and invalid.
func outlineOfTest(n plan.Node) string {
	_, test := plan.TestOf(n)
	outline := fmt.Sprint(test.Kind(), test.Unit, test.Texts)
	for _, answer := range []lang.Truth{lang.True, lang.Invalid} {
		for _, i := range test.Intervals(answer) {
			opening, closing := map[bool]string{false: "[", true: "("}, map[bool]string{false: "]", true: ")"}
			outline += fmt.Sprintf(" %v %s%v %v%s", answer, opening[i.LowOpen], i.Low, i.High, closing[i.HighOpen])
		}
	}
	return outline
}

func TestTestsAreData(t *testing.T) {
	for source, want := range map[string]string{
		"a = 'x'":             "text[x]",
		"a = '10'":            "number[10] true [10 10]",
		"a in (3, 1, 3)":      "number[] true [1 1] true [3 3]",
		"a < '10'":            "number[] true [null 10)",
		"10 < a":              "number[] true (10 null]",
		"a between 1 and 2.5": "number[] true [1 2.5]",
		"a between 2 and 1":   "number[]",
		"a >= '5 kg'":         "numberkg[] true [5 null]",
		"text(a) < '10'":      "text[] true [null '10')",
		"a > 2s":              "duration[] true (2s null]",
		"a = true":            "boolean[] true [true true]",
		"a <= '2024-01'":      "text0000-00[] true [null '2024-01'] invalid ('2024-01' '2024-02')",
		"a <= 2024-01-31": "time[] true [null 2024-01-31T00:00:00Z] " +
			"invalid (2024-01-31T00:00:00Z 2024-02-01T00:00:00Z)",
	} {
		if got := outlineOfTest(planOf(t, source)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestASchemaDoesNotChangeTheTest(t *testing.T) {
	row := &lang.Type{Kinds: lang.Object, Fields: []lang.Field{{Name: "n", Type: lang.TypeOf(lang.Number)}}}
	n, err := checked(t, "n = '10'", plan.Env{Row: row})
	if err != nil || outlineOfTest(n) != outlineOfTest(planOf(t, "n = '10'")) {
		t.Errorf("got %v, %v", n, err)
	}
}

func TestInDividesItsItems(t *testing.T) {
	for source, want := range map[string]string{
		"a in (1, b, 2)":    "[1 2] and 1 more",
		"a in $ids":         "[1 2] and 0 more",
		"a in (text('x'))":  "[] and 1 more",
		"a in ($me, 'bob')": "['ann' 'bob'] and 0 more",
		"a in ($me, '5m')":  "['ann'] and 1 more",
	} {
		in := planOf(t, source).(*plan.In)
		if got := fmt.Sprint(in.Constants, " and ", len(in.Rest), " more"); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestEveryMistakeIsReportedOnce(t *testing.T) {
	env := plan.Env{Row: lang.HeaderOf([]string{"total"})}
	_, err := checked(t, "lowr(totl) = 'x' or total = null or $who + 1 > 2", env)
	mistakes, ok := errors.AsType[*lang.Error](err)
	if !ok {
		t.Fatal(err)
	}
	var codes []lang.Code
	for _, d := range mistakes.Diagnostics {
		codes = append(codes, d.Code)
	}
	want := []lang.Code{lang.CodeUnknownFunction, lang.CodeUnknownField, lang.CodeNullComparison, lang.CodeUnknownParam}
	if !slices.Equal(codes, want) {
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
