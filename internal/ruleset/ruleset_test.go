package ruleset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/parser"
)

// neverAlone is a filter for tests that only look for candidates.
type neverAlone struct {
	plan.Holder
	tester
}

func filterOf(t *testing.T, source string) Filter {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	root, err := check.Condition(tree, plan.Env{})
	if err != nil {
		t.Fatal(err)
	}
	return plan.Hold[neverAlone](root)
}

// Running every rule would give the right answers too, so this holds the index to finding few.
func TestOnlyLikelyRulesAreRun(t *testing.T) {
	const row = `{"n": 7, "id": "7", "s": "K7-7", "ip": "10.0.7.1", "at": "2024-01-07T00:00:00Z", "took": "7s",
		"on": true, "tags": ["t7", null], "items": [{"n": 7}, {"n": 7}], "user": {"name": "U7"}, "none": null}`
	for template, want := range map[string]int{
		"n = %d":                                1,
		"n = '0%d'":                             1,
		"id = %d":                               1,
		"%d = n and on and s != ''":             1,
		"n in (%d, 1000)":                       1,
		"n = %d or missing = 'x'":               1,
		"n between %d and %[1]d.5":              1,
		"on and n >= %d and n < %[1]d.5":        1,
		"n > %d":                                7,
		"s starts with 'K%d-'":                  1,
		"s like '%%-%d'":                        1,
		"lower(user.name) = 'u%d'":              1,
		"tags[*] = 't%d'":                       1,
		"'t%d' in tags":                         1,
		"%d in items[*].n":                      1,
		"any(items, x -> x.n = %d)":             1,
		"in_cidr(ip, '10.0.%d.0/24')":           1,
		"at = 2024-01-%02d":                     1,
		"at < 2024-01-%02d":                     21,
		"took = %ds":                            1,
		"n = %d and length(s) > 1":              1,
		"none = %d and n > 1":                   0,
		"none = %d and n + 1 > 1":               28, // The sum could be invalid.
		"s = %d":                                28, // K7-7 is not a number.
		"n + 0 = %d":                            28,
		"n = %d or length(s) = 1":               28,
		"n in (%d, 100) and id in (7, 8, 9, 6)": 1,
	} {
		var set Set
		for i := 1; i <= 28; i++ {
			set.Update(map[string]Filter{fmt.Sprint(i): filterOf(t, fmt.Sprintf(template, i))})
		}
		m := set.snapshot().fields.json.Get().(*matcher)
		if err := m.worker.LoadJSON([]byte(row)); err != nil {
			t.Fatal(err)
		}
		m.begin(t.Context(), set.snapshot())
		m.find(0, nil)
		if len(m.candidates) != want {
			t.Errorf("%s: %d of 28 rules are run, want %d", template, len(m.candidates), want)
		}
	}
}

func TestIndexAgreesWithAList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var x index
	var entries []entry
	for id := range uint64(2000) {
		low := float64(random.IntN(50))
		// All entries share one bucket.
		e := entry{random.Uint64N(3) << 16, span{low, low + float64(random.IntN(10))}, &rule{id: id}}
		before, held := x, slices.Clone(entries)
		x, entries = x.with(e), append(entries, e)
		if i := random.IntN(2 * len(entries)); i < len(entries) {
			x, entries = x.without(entries[i]), slices.Delete(entries, i, i+1)
		}
		var want []*rule
		for _, other := range held {
			if other.hash == e.hash && other.low <= low && low <= other.high {
				want = append(want, other.rule)
			}
		}
		got := before.find(nil, e.hash, low) // The changes since must not have touched it.
		slices.SortFunc(got, func(a, b *rule) int { return int(a.id) - int(b.id) })
		if !slices.Equal(got, want) {
			t.Fatalf("after %d changes, found %d rules and want %d", id, len(got), len(want))
		}
	}
}

func TestRemovedRulesLeaveNothingBehind(t *testing.T) {
	var set Set
	set.Update(map[string]Filter{"kept": filterOf(t, "n = 1")})
	for i := range 600 {
		set.Update(map[string]Filter{"passing": filterOf(t, fmt.Sprintf("field%d = 1", i))})
	}
	set.Update(map[string]Filter{"passing": nil})
	if len(set.paths) > 450 || len(set.next.groups) != 1 {
		t.Errorf("%d fields and %d groups are left", len(set.paths), len(set.next.groups))
	}
	if names, _, err := set.MatchJSON(nil, []byte(`{"n": 1}`), Query{}); !slices.Equal(names, []string{"kept"}) {
		t.Errorf("got %v, %v", names, err)
	}
	set.Update(map[string]Filter{"kept": nil})
	if set.next.index.root != nil {
		t.Error("the index of no rules still holds something")
	}
}
