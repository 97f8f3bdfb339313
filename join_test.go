package rowsift_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

func TestAJoinOfANilFilterIsInvalid(t *testing.T) {
	yes := rowsift.MustCompile("true")
	for _, f := range []*rowsift.Filter{rowsift.And(nil, yes), rowsift.And(yes, new(rowsift.Filter)), rowsift.Or(nil)} {
		if ok, err := f.Match(named{}); ok || err == nil || !strings.Contains(err.Error(), "a filter is nil") {
			t.Errorf("%s gives %v, %v", f, ok, err)
		}
	}
}

func TestAndStopsAtItsGuard(t *testing.T) {
	called := rowsift.WithFunc("spy", func(any) bool { t.Error("the second part ran"); return true })
	f := rowsift.And(rowsift.MustCompile("tenant = 7"), rowsift.MustCompile("note > 5 and spy(note)", called))
	for tenant, want := range map[string]rowsift.Truth{
		"null": rowsift.Unknown, "8": rowsift.False,
		"[]": rowsift.Invalid,
	} {
		raw := json.RawMessage(`{"note": "secret", "tenant": ` + tenant + "}")
		var decoded named
		if err := json.Unmarshal(raw, &decoded); err != nil {
			t.Fatal(err)
		}
		for _, row := range []any{raw, decoded, map[string]any(decoded)} {
			got, err := f.Test(row)
			explanation, _ := f.Explain(row)
			if shown := fmt.Sprint(
				err,
				explanation,
			); got != want || explanation.Truth != want || len(explanation.Parts) != 1 ||
				strings.Contains(shown, "secret") {
				t.Errorf("tenant %s in a %T: got %v, want %v\n%s", tenant, row, got, want, shown)
			}
		}
	}
}

func TestEachPartHasItsOwnJSONDepth(t *testing.T) {
	shallow, deep := rowsift.MustCompile(
		"n = 1",
		rowsift.WithLimits(rowsift.Limits{JSONDepth: 2}),
	), rowsift.MustCompile(
		"n = 1",
	)
	row := []byte(`{"n": 1, "l": [[1]]}`)
	if ok, err := rowsift.Or(shallow, deep).MatchJSON(row); !ok {
		t.Errorf("Or: %v", err)
	}
	names, err := rowsift.NewSet(map[string]*rowsift.Filter{"shallow": shallow, "deep": deep, "nil": nil}).
		MatchJSON(nil, row)
	if fmt.Sprint(names) != "[deep]" || err == nil || !strings.Contains(err.Error(), `rule "shallow"`) ||
		!strings.Contains(err.Error(), `rule "nil"`) {
		t.Errorf("Set: %v, %v", names, err)
	}
	both := rowsift.And(deep, shallow)
	_, err = both.MatchJSON(row)
	explanation, _ := both.ExplainJSON(row)
	if invalid, ok := errors.AsType[*rowsift.InvalidError](
		err,
	); !ok || invalid.Code != lang.CodeDepthLimit ||
		explanation.Parts[1].Err == nil {
		t.Errorf("And: %v\n%v", err, explanation)
	}
	if ok, err := both.MatchJSON([]byte(`{"n": 1, "l": [1]}`)); !ok {
		t.Errorf("at the limit: %v", err)
	}
}

// randomJoin returns a tree of And, Or and Not over tests of the fields a to c.
func randomJoin(random *rand.Rand, depth int) *rowsift.Filter {
	if depth == 0 || random.IntN(4) == 0 {
		return rowsift.MustCompile(fmt.Sprintf("%c > 1", 'a'+random.IntN(3)))
	}
	parts := make([]*rowsift.Filter, random.IntN(4))
	for i := range parts {
		parts[i] = randomJoin(random, depth-1)
	}
	joined := []func(...*rowsift.Filter) *rowsift.Filter{rowsift.And, rowsift.Or}[random.IntN(2)](parts...)
	if random.IntN(3) == 0 {
		return rowsift.Not(joined)
	}
	return joined
}

func TestNotSwapsTrueAndFalseAndNothingElse(t *testing.T) {
	swapped := map[rowsift.Truth]rowsift.Truth{
		rowsift.True: rowsift.False, rowsift.False: rowsift.True,
		rowsift.Unknown: rowsift.Unknown, rowsift.Invalid: rowsift.Invalid,
	}
	random, cells := rand.New(rand.NewPCG(1, 2)), []any{0, 2, nil, "x"}
	for range 100 {
		f := randomJoin(random, 3)
		not := rowsift.Not(f)
		set := rowsift.NewOrderedSet(rowsift.Rule{Name: "not", Filter: not})
		unordered := plan.Hold[rowsift.Filter](plan.WithoutOrderedOr(plan.Of(not)))
		for i := range 64 {
			row := map[string]any{"a": cells[i%4], "b": cells[i/4%4], "c": cells[i/16]}
			truth, _ := f.Test(row)
			want := swapped[truth]
			got, _ := not.Test(row)
			explanation, _ := not.Explain(row)
			_, inSet, err := set.First(row)
			rest, _ := not.Given(named{"a": row["a"]})
			given, _ := rest.Test(row)
			forSQL, _ := unordered.Match(row)
			sameTruth := got == want && explanation.Truth == want && given == want
			sameMatch := inSet == (want == rowsift.True) && forSQL == inSet && (err != nil) == (want == rowsift.Invalid)
			if !sameTruth || !sameMatch {
				t.Fatalf("%s is %v on %v; its Not is %v, given a %v, in a set %v, %v, for SQL %v\n%v",
					f, truth, row, got, given, inSet, err, forSQL, explanation)
			}
		}
	}
}

func TestNotLastsThroughGivenAndRebind(t *testing.T) {
	f := rowsift.MustCompile("role = $role or size > 5", params("role", "admin"))
	rest, _ := f.Given(named{"role": "clerk"})
	for want, not := range map[string]*rowsift.Filter{
		"not (role = $role or size > 5)": rowsift.Not(f),
		"false":                          rowsift.Not(rest),
	} {
		rebound, err := not.Rebind(named{"role": "clerk"})
		if err != nil || rebound.String() != want {
			t.Fatalf("got %v, %v; want %s", rebound, err, want)
		}
		if truth, err := rebound.Test(named{"role": "clerk", "size": 1}); truth != rowsift.False {
			t.Errorf("%s is %v, %v", rebound, truth, err)
		}
	}
}

func TestTheTextOfANegatedJoinEndsWhereTheFilterDoes(t *testing.T) {
	f := rowsift.Not(rowsift.And(rowsift.MustCompile("a"), rowsift.MustCompile("b")))
	again := rowsift.MustCompile(f.String())
	for _, a := range []any{true, false, nil} {
		for _, b := range []any{true, false, nil} {
			want, _ := f.Test(named{"a": a, "b": b})
			if got, _ := again.Test(named{"a": a, "b": b}); got != want {
				t.Errorf("%s is %v for %v and %v, want %v", again, got, a, b, want)
			}
		}
	}
}
