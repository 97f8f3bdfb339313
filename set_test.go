package rowsift_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rowsift/rowsift"
)

func ExampleSet_Add() {
	var rules rowsift.Set
	rules.Add("page", rowsift.MustCompile("status >= 500"))
	rules.Add("billing", rowsift.MustCompile("path starts with '/pay'"))
	rules.Remove("page")
	fmt.Println(rules.MatchJSON(nil, []byte(`{"status": 503, "path": "/pay/card"}`)))
	// Output: [billing] <nil>
}

func accountRule(i int) *rowsift.Filter {
	return rowsift.MustCompile(
		fmt.Sprintf("account = 'a%06d' and dest = 'DFW' and dep_delay between %d and 140", i, i%100),
	)
}

func accountRules(n int) *rowsift.Set {
	filters := make(map[string]*rowsift.Filter, n)
	for i := range n {
		filters[fmt.Sprint("rule", i)] = accountRule(i)
	}
	return rowsift.NewSet(filters)
}

func TestARuleTakesUnderTwoKilobytes(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const rules = 5000
	before, set := heap(), accountRules(rules)
	names, err := set.Match(nil, map[string]any{"account": "a000017", "dest": "DFW", "dep_delay": 20})
	if !slices.Equal(names, []string{"rule17"}) {
		t.Errorf("got %v, %v", names, err)
	}
	if each := (heap() - before) / rules; each > 2000 {
		t.Errorf("a rule takes %d bytes", each)
	}
	runtime.KeepAlive(set)
}

func TestAFilterStillWorksAloneOnceItIsInASet(t *testing.T) {
	f := rowsift.MustCompile("N > $least -- a comment", rowsift.WithParams(map[string]any{"least": 5}))
	rowsift.NewSet(map[string]*rowsift.Filter{"rule": f})
	if ok, err := f.Match(map[string]any{"N": 6}); !ok || f.String() != "N > $least" || len(f.AST().Comments) != 1 {
		t.Errorf("%s gives %t, %v", f, ok, err)
	}
}

func TestManyErrorsGiveAShortMessage(t *testing.T) {
	filters := map[string]*rowsift.Filter{"sound": rowsift.MustCompile("ok")}
	for i := range 1000 {
		filters[fmt.Sprintf("r%04d", i)] = rowsift.MustCompile(fmt.Sprint("weight > ", i))
	}
	names, err := rowsift.NewSet(filters).MatchJSON(nil, []byte(`{"weight": "heavy", "ok": true}`))
	if !slices.Equal(names, []string{"sound"}) || len(err.Error()) > 1000 ||
		!strings.HasSuffix(err.Error(), "997 more rules") {
		t.Fatalf("got %v, %v", names, err)
	}
	each := err.(interface{ Unwrap() []error }).Unwrap()
	last, _ := errors.AsType[*rowsift.InvalidError](each[len(each)-1])
	if len(each) != 1000 || last.Source != "weight > 999" {
		t.Errorf("the last of %d errors is %v", len(each), last)
	}
}

func TestARuleThatDoesNotFitTheStructIsAnError(t *testing.T) {
	type order struct{ Total int }
	set := rowsift.NewSet(
		map[string]*rowsift.Filter{"early": rowsift.MustCompile("Totl = 1"), "fits": rowsift.MustCompile("Total = 2")},
	)
	for _, want := range []string{"early", "added"} {
		names, err := set.Match(nil, order{2})
		if ruleErr, ok := errors.AsType[*rowsift.RuleError](err); !ok || ruleErr.Name != want || len(names) != 1 {
			t.Errorf("got %v, %v", names, err)
		}
		set.Remove("early")
		set.Add("added", rowsift.MustCompile("Total = 3 and Total.x = 1"))
	}
}

func TestAFailingFunctionIsCalledOnce(t *testing.T) {
	calls := 0
	f := rowsift.MustCompile("a in (1, 1.0) and known(a)", rowsift.WithFunc("known", func(int) (bool, error) {
		calls++
		return false, errors.New("the directory is down")
	}))
	if _, err := rowsift.NewSet(map[string]*rowsift.Filter{"rule": f}).
		Match(nil, map[string]any{"a": 1}); err == nil ||
		calls != 1 {
		t.Errorf("%d calls, %v", calls, err)
	}
}

func TestARowMeetsTheOldRuleOrTheNew(t *testing.T) {
	set := accountRules(20)
	set.Add("moving", rowsift.MustCompile("a = 1"))
	done := make(chan struct{})
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
				}
				if names, err := set.MatchJSON(
					nil,
					[]byte(`{"a": 1, "b": "xy"}`),
				); !slices.Equal(
					names,
					[]string{"moving"},
				) {
					t.Errorf("got %v, %v", names, err)
					return
				}
			}
		})
	}
	for i := range 300 {
		set.Add(
			"moving",
			rowsift.MustCompile([]string{"a = 1", "b starts with 'x'", fmt.Sprintf("a > 0 and new%d is null", i)}[i%3]),
		)
		set.Remove(fmt.Sprint("rule", i))
	}
	close(done)
	readers.Wait()
}

func TestEqualConditionsKeepTheirOwnNamesAndOptions(t *testing.T) {
	set := rowsift.NewSet(
		map[string]*rowsift.Filter{"lenient": rowsift.MustCompile("n > 1", rowsift.WithInvalidAsNull())},
	)
	for i := range 150 {
		set.Add(fmt.Sprintf("r%03d", i), rowsift.MustCompile("n > 1"))
	}
	for i := range 148 {
		set.Remove(fmt.Sprintf("r%03d", i+1))
	}
	if names, err := set.MatchJSON(nil, []byte(`{"n": 2}`)); !slices.Equal(names, []string{"lenient", "r000", "r149"}) {
		t.Errorf("got %v, %v", names, err)
	}
	if _, err := set.MatchJSON(
		nil,
		[]byte(`{"n": "x"}`),
	); strings.Count(err.Error(), "rule ") != 2 ||
		strings.Contains(err.Error(), "lenient") {
		t.Error(err)
	}
}

// BenchmarkSetChange shows that adding and removing a rule cost about the same in a set of any size.
func BenchmarkSetChange(b *testing.B) {
	for _, size := range []int{1000, 100_000} {
		set := accountRules(size)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				set.Add("extra", accountRule(size+i%1000))
				set.Remove("extra")
			}
		})
	}
}

func rule(name, condition string, options ...rowsift.Option) rowsift.Rule {
	return rowsift.Rule{Name: name, Filter: rowsift.MustCompile(condition, options...)}
}

func ExampleSet_First() {
	routes := rowsift.NewOrderedSet(
		rowsift.Rule{Name: "review", Filter: rowsift.MustCompile("total > 1000")},
		rowsift.Rule{Name: "nordic", Filter: rowsift.MustCompile("country in ('NO', 'SE')")},
		rowsift.Rule{Name: "other", Filter: rowsift.MustCompile("true")},
	)
	fmt.Println(routes.First(map[string]any{"total": 1250, "country": "NO"}))
	// Output: review true <nil>
}

func TestAnOrderedSetKeepsItsOrder(t *testing.T) {
	set := rowsift.NewOrderedSet(rule("z", "n > 1"), rule("a", "n > 2"), rule("z", "n > 3"), rule("m", "n > 1"))
	check := func(want string) {
		t.Helper()
		for _, row := range []any{map[string]any{"n": 5}, json.RawMessage(`{"n": 5}`)} {
			if names, err := set.Match([]string{"kept"}, row); strings.Join(names, " ") != "kept "+want {
				t.Errorf("got %q, %v; want %s", names, err, want)
			}
		}
	}
	check("z a z m")
	set.Add("b", rowsift.MustCompile("true"))
	set.Add("z", rowsift.MustCompile("true"))
	check("z a m b")
	set.Remove("a")
	set.Add("a", rowsift.MustCompile("true"))
	check("z m b a")
	_, err := rowsift.NewOrderedSet(rule("z", "n > 1"), rule("a", "n > 2")).Match(nil, named{"n": "x"})
	if first, ok := errors.AsType[*rowsift.RuleError](err); !ok || first.Name != "z" {
		t.Errorf("the errors are %v", err)
	}
}

func TestFirstNeverPassesOverAnInvalidRule(t *testing.T) {
	set := rowsift.NewOrderedSet(rule("trusted", "ip = 'home'"), rule("deny", "risk > 80"), rule("allow", "port = 443"))
	for row, want := range map[string]string{
		`{"ip": "home", "risk": "high", "port": 443}`: "trusted true <nil>",
		`{"ip": "away", "risk": "high", "port": 443}`: ` false rule "deny": risk is 'high'`,
		`{"ip": "away", "risk": 90, "port": "x"}`:     "deny true <nil>",
		`{"ip": "away", "risk": 10, "port": 443}`:     "allow true <nil>",
		`{"ip": "away", "risk": 10, "port": 80}`:      " false <nil>",
	} {
		var decoded map[string]any
		if err := json.Unmarshal([]byte(row), &decoded); err != nil {
			t.Fatal(err)
		}
		for _, row := range []any{json.RawMessage(row), decoded} {
			if name, ok, err := set.First(row); !strings.HasPrefix(fmt.Sprintln(name, ok, err), want) {
				t.Errorf("%s gives %q, %v, %v", row, name, ok, err)
			}
		}
	}
	for _, row := range []any{json.RawMessage(`{"ip"`), nil, 5} {
		if _, ok, err := set.First(row); ok || err == nil {
			t.Errorf("%v gives %v, %v", row, ok, err)
		}
	}
}

func TestFirstCallsNoLaterFunction(t *testing.T) {
	var called []string
	ask := rowsift.WithFunc("ask", func(name string, answer bool) bool {
		called = append(called, name)
		return answer
	})
	set := rowsift.NewOrderedSet(
		rule(
			"a",
			"ask('a', n = 1)",
			ask,
		),
		rule("b", "n <= 2"),
		rule("c", "ask('c', true)", ask),
		rule("d", "ask('d', true)", ask),
	)
	for n, want := range map[int]string{1: "a [a]", 2: "b [a]", 3: "c [a c]"} {
		called = nil
		if name, _, err := set.First(named{"n": n}); fmt.Sprint(name, " ", called) != want {
			t.Errorf("%d gives %s after %v, %v", n, name, called, err)
		}
	}
}

func TestASetTakesAContext(t *testing.T) {
	type key struct{}
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), key{}, "ann"))
	caller := rowsift.WithFunc("caller", func(ctx context.Context) any { return ctx.Value(key{}) })
	set := rowsift.NewOrderedSet(rule("own", "owner = caller()", caller), rule("listed", "any(l, x -> x = 1)"))
	rows := []any{named{"owner": "ann", "l": []int{1}}, json.RawMessage(`{"owner": "ann", "l": [1]}`)}
	for _, row := range rows {
		names, err := set.MatchContext(ctx, nil, row)
		first, _, _ := set.FirstContext(ctx, row)
		if fmt.Sprint(names, first) != "[own listed]own" {
			t.Errorf("a %T gives %v and %s, %v", row, names, first, err)
		}
	}
	cancel()
	for _, row := range rows {
		names, err := set.MatchContext(ctx, nil, row)
		_, ok, firstErr := set.FirstContext(ctx, row)
		if names != nil || ok || !errors.Is(err, context.Canceled) || !errors.Is(firstErr, context.Canceled) {
			t.Errorf("a %T gives %v, %v and %v, %v", row, names, err, ok, firstErr)
		}
		if names, err := set.Match(nil, row); fmt.Sprint(names) != "[listed]" {
			t.Errorf("afterwards, a %T gives %v, %v", row, names, err)
		}
	}
}

func TestASetIndexesRulesThatHaveTheirOwnTypes(t *testing.T) {
	type id struct{ n int }
	type event struct{ Account id }
	reads := 0
	scaled := func(by int) rowsift.Option {
		return rowsift.WithType(func(x id) any {
			reads++
			return x.n * by
		})
	}
	ones, tens := scaled(1), scaled(10)
	rules := []rowsift.Rule{rule("plain", "Account is not null"), rule("misfit", "Account = 0 and Acount = 1", ones)}
	for i := range 500 {
		condition := fmt.Sprint("Account = ", i)
		rules = append(rules, rule(fmt.Sprint("one", i), condition, ones), rule(fmt.Sprint("ten", i), condition, tens))
	}
	set := rowsift.NewOrderedSet(rules...)
	for _, row := range []any{event{id{7}}, map[string]any{"Account": id{7}}} {
		_, _ = set.Match(nil, row) // The first row of a type is read more often.
		reads = 0
		names, err := set.Match(nil, row)
		if _, isStruct := row.(event); fmt.Sprint(names) != "[plain one7 ten70]" || reads > 2 ||
			isMistake(err) != isStruct {
			t.Errorf("a %T gives %v after %d reads, %v", row, names, reads, err)
		}
	}

	// There are too many ways to index them all, and one rule joins two of them.
	set.Remove("misfit")
	set.Add("joined", rowsift.And(rowsift.MustCompile("Account = 7", ones), rowsift.MustCompile("Account = 70", tens)))
	for by := range 8 {
		set.Add(fmt.Sprint(by), rowsift.MustCompile(fmt.Sprint("Account = ", 7*by), scaled(by)))
	}
	if names, err := set.Match(nil, event{id{7}}); fmt.Sprint(names) != "[plain one7 ten70 joined 0 1 2 3 4 5 6 7]" {
		t.Errorf("got %v, %v", names, err)
	}
}
