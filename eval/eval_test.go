package eval

import (
	"errors"
	"testing"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func planFor(t *testing.T, source string, env plan.Env) plan.Node {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	n, err := check.Expression(tree, env)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// A lost fast path changes no answer, so only this test and the benchmarks would notice.
func TestUsualComparisonsHaveAFastPathThatAgreesWithTheFullOne(t *testing.T) {
	texts := []string{"JFK", "jfk", "LGA", "5", "05", "5.0", "-7", "1e1", "NA", " 5", "é", "2024-02-01 10:00", "1,5"}
	for _, source := range []string{
		"a = 'JFK'", "'JFK' = a", "lower(a) in ('jfk', 'é')", "a = 5", "a in (5, 10)", "3 < a", "a between -7 and '5'",
		"a >= 2024-01-31", "a starts with 'J'", "a like '_F%'",
	} {
		n := planFor(t, source, plan.Env{})
		c := newCompiler(n, mapBinding{})
		_, fast := c.fastCompare(n, false)
		if fast == nil {
			t.Errorf("%s has no fast path", source)
			continue
		}
		full, decided := withOwnScratch(&c.Settings, c.fullComparison(n, false)), 0
		for _, text := range texts {
			got, want := fast.textReader(aString)(text), full(mapRow(map[string]any{"a": text}), nil).Truth
			if got != undecided {
				decided++
			}
			if got != undecided && got != want {
				t.Errorf("%s with %q: the fast path gives %s, and the full one %s", source, text, got, want)
			}
		}
		if decided == 0 {
			t.Errorf("the fast path of %s decides nothing", source)
		}
	}
}

func TestCheapTestsComeFirst(t *testing.T) {
	for source, want := range map[string]int{
		"a = 1 or b + 1 > c":                 cheap,
		"a = 1 and lower(b) = 'x'":           moderate,
		"any(l, x -> x) and lower(b) = 'x'":  expensive,
		"lower(b) = 'x' and not l[*].n > 10": expensive,
	} {
		if got := costOf(planFor(t, source, plan.Env{})); got != want {
			t.Errorf("%s is of class %d, want %d", source, got, want)
		}
	}
}

func TestOneScanServesSeveralPlans(t *testing.T) {
	program, err := JSON(nil, planFor(t, "a.b > 1", plan.Env{}), planFor(t, "upper(a.c)", plan.Env{}))
	if err != nil {
		t.Fatal(err)
	}
	w := program.NewWorker()
	for row, want := range map[string][2]string{
		`{"a": {"b": 2, "c": "x\u00e9"}}`: {"true", "'XÉ'"},
		`{"a": {"b": "many"}}`:            {"invalid", "null"},
		`{}`:                              {"unknown", "null"},
	} {
		if err := w.LoadJSON([]byte(row)); err != nil {
			t.Fatal(err)
		}
		if got := [2]string{w.Test(0).Truth.String(), w.Value(1).String()}; got != want {
			t.Errorf("%s: got %v, want %v", row, got, want)
		}
	}
}

func TestEachPartOfAJoinHasItsOwnBudget(t *testing.T) {
	var tight plan.Env
	tight.Limits.Work = 20
	row := map[string]any{"l": make([]any, 100)}
	limited, free := planFor(t, "any(l, x -> x > 1)", tight), planFor(t, "count(l, x -> x is null) = 100", plan.Env{})
	if a := GoRows(plan.Join(lang.OpOr, limited, free)).TestMap(row); a.Truth != lang.True {
		t.Errorf("the or is %s: %v", a.Truth, Err(a))
	}
	invalid, ok := errors.AsType[*InvalidError](Err(GoRows(plan.Join(lang.OpAnd, free, limited)).TestMap(row)))
	if !ok || invalid.Code != lang.CodeWorkLimit || invalid.Source != "any(l, x -> x > 1)" {
		t.Errorf("the and gives %v", invalid)
	}
}

func TestConstant(t *testing.T) {
	env := plan.Env{Params: map[string]value.Value{"n": value.Int(4)}}
	for source, want := range map[string]string{
		"count([1, 5, 9], x -> x > $n)": "2",
		"coalesce(null, $n < 5)":        "true",
		"try(1 / ($n - 4))":             "null",
	} {
		if got := Constant(planFor(t, source, env)).String(); got != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}
