package rowsift_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

func ExampleFilter_Explain() {
	f := rowsift.MustCompile("origin = 'JFK' and (dep_delay / 60 > 1 or cancelled)")
	why, err := f.Explain(map[string]any{"origin": "JFK", "dep_delay": 45})
	if err != nil {
		panic(err)
	}
	fmt.Println(why)
	fmt.Println(why.Parts[1].Parts[0].Values[0].Value)
	// Output:
	// unknown  origin = 'JFK' and (dep_delay / 60 > 1 or cancelled)
	// true     ├─ origin = 'JFK'  -- origin is 'JFK'
	// unknown  └─ dep_delay / 60 > 1 or cancelled
	// false       ├─ dep_delay / 60 > 1  -- dep_delay is 45; dep_delay / 60 is 0.75
	// unknown     └─ cancelled  -- cancelled is null
	// 45
}

const explainedOrder = `{"id": 7, "weight": "20 kg", "none": [], "stock": {"oslo": 0, "rome": 4},
	"sizes": [1, 2, 3, 4, 5, 6, 7],
	"items": [{"price": 20, "tags": ["a"]}, {"price": 150, "tags": ["b", "c"]}]}`

var explanations = []string{`
true     any(items, i -> i.price > 100 and id = $id)
false    ├─ [0] i.price > 100 and id = $id
false    │  ├─ i.price > 100  -- i.price is 20
true     │  └─ id = $id  -- id is 7; $id is 7
true     └─ [1] i.price > 100 and id = $id
true        ├─ i.price > 100  -- i.price is 150
true        └─ id = $id  -- id is 7; $id is 7`, `
true     items[*].tags[*] = 'c'
false    ├─ [0] items[*].tags[*] = 'c'
false    │  └─ [0] items[*].tags[*] = 'c'  -- items[*].tags[*] is 'a'
true     └─ [1] items[*].tags[*] = 'c'
false       ├─ [0] items[*].tags[*] = 'c'  -- items[*].tags[*] is 'b'
true        └─ [1] items[*].tags[*] = 'c'  -- items[*].tags[*] is 'c'`, `
false    all(sizes, n -> n < 6)  -- 3 elements not shown
true     ├─ [0] n < 6  -- n is 1
true     ├─ [1] n < 6  -- n is 2
true     ├─ [2] n < 6  -- n is 3
false    └─ [5] n < 6  -- n is 6`, `
true     count(stock, n -> n > 0) = 1  -- count(stock, n -> n > 0) is 1
false    ├─ ['oslo'] n > 0  -- n is 0
true     └─ ['rome'] n > 0  -- n is 4`, `
false    none[*] = 1 or any(lost, x -> x)
false    ├─ none[*] = 1  -- none is []
false    └─ any(lost, x -> x)  -- lost is null`, `
true     sum(items[*].price) between 1 and 200  -- items[*].price is [20, 150]; sum(items[*].price) is 170`, `
false    id = 8 and not weight > 5
false    ├─ id = 8  -- id is 7
invalid  └─ not weight > 5
invalid     └─ weight > 5  -- weight is '20 kg', which is not a number`, `
true     (lost = 1 or id = 8) is not true
unknown  └─ lost = 1 or id = 8
unknown     ├─ lost = 1  -- lost is null
false       └─ id = 8  -- id is 7`}

func TestExplanationsAreDrawn(t *testing.T) {
	for _, want := range explanations {
		want = want[1:]
		first, _, _ := strings.Cut(want, "\n")
		condition, _, _ := strings.Cut(first[len("unknown  "):], "  --")
		got, err := rowsift.MustCompile(condition, rowsift.WithParams(map[string]any{"id": 7})).
			ExplainJSON([]byte(explainedOrder))
		if err != nil || got.String() != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}

type explainedRow struct{ n int }

func (r explainedRow) Field(name string) (any, bool) { return r.n, name == "n" }

func TestExplainTakesWhatMatchTakes(t *testing.T) {
	type point struct {
		N int `json:"n"`
	}
	var nilMap map[string]int
	var boxed any = map[string]any{"n": 2}
	f := rowsift.MustCompile("n > 1")
	for _, row := range []any{
		map[string]any{"n": 2},
		map[string]int{"n": 0},
		nilMap, map[string]any(nil), &nilMap, &boxed,
		point{2},
		&point{1}, (*point)(nil),
		new(*point),
		explainedRow{2},
		json.RawMessage(`{"n": "x"}`), json.RawMessage(`{"n"`),
		struct{ M int }{},
		nil, 5, "n",
		[]int{1},
	} {
		truth, testErr := f.Test(row)
		why, err := f.Explain(row)
		if err == nil && why.Err != nil {
			err = why.Err
		}
		if fmt.Sprint(err) != fmt.Sprint(testErr) || why != nil && why.Truth != truth {
			t.Errorf("%#v: Explain gives %v, %v; Test gives %v, %v", row, why, err, truth, testErr)
		}
	}
}

func TestExplainCSV(t *testing.T) {
	f, header := rowsift.MustCompile("ship_mode = 'air' and http.code > 400"), []string{"\ufeffShip Mode", "http.code"}
	why, err := f.ExplainCSV(header, []string{"air", ""})
	if err != nil || why.Truth != rowsift.Unknown || why.Parts[0].Values[0].String() != "ship_mode is 'air'" {
		t.Errorf("got %v, %v", why, err)
	}
	if _, err := f.ExplainCSV(header, []string{"air"}); err == nil {
		t.Error("a short record was explained")
	}
}

func TestJoinedFiltersAreExplainedUnderTheirOwnOptions(t *testing.T) {
	strict := rowsift.MustCompile("n > $n", rowsift.WithParams(map[string]any{"n": 1}))
	lenient := rowsift.MustCompile("n > $n", rowsift.WithParams(map[string]any{"n": 2}), rowsift.WithInvalidAsNull())
	why, _ := rowsift.Or(rowsift.And(lenient), strict, rowsift.Or()).Explain(map[string]any{"n": "x"})
	const want = `invalid  (n > $n) or (n > $n) or (false)
unknown  ├─ n > $n  -- n is 'x'; $n is 2
invalid  ├─ n > $n  -- $n is 1; n is 'x', which is not a number
false    └─ false`
	if why.String() != want {
		t.Errorf("got\n%s\nwant\n%s", why, want)
	}
}

func TestExplainShowsNothingThatASchemaHides(t *testing.T) {
	user := &lang.Type{
		Kinds:  lang.Object,
		Closed: true,
		Fields: []lang.Field{{Name: "name", Type: lang.TypeOf(lang.Text)}},
	}
	schema := &lang.Type{Kinds: lang.Object, Closed: true, Fields: []lang.Field{
		{Name: "user", Type: user}, {Name: "friends", Type: &lang.Type{Kinds: lang.List, Element: user}},
	}}
	const row = `{"user": {"name": "a", "token": "secret"}, "friends": [{"name": {"token": "secret"}}]}`
	for _, condition := range []string{
		"user is null", "exists(user)", "any(friends, f -> f is null)",
		"friends[*].name = 'b'", "length(friends) = 1",
	} {
		why, err := rowsift.MustCompile(condition, rowsift.WithSchema(schema)).ExplainJSON([]byte(row))
		if err != nil || strings.Contains(why.String(), "secret") || !strings.Contains(why.String(), " is a") {
			t.Errorf("%s: got %v, %v", condition, why, err)
		}
	}
}

func TestExplainAsksTheClockOnce(t *testing.T) {
	asked := 0
	clock := func() time.Time { asked++; return time.Unix(0, 0) }
	why, _ := rowsift.MustCompile("now() > a or now() > b", rowsift.WithClock(clock)).Explain(map[string]any{})
	if asked != 1 {
		t.Errorf("the clock was asked %d times for\n%s", asked, why)
	}
}

func TestExplanationOfNestedListsStaysSmall(t *testing.T) {
	condition := strings.Repeat("any(l, x -> ", 12) + "x < 0" + strings.Repeat(")", 12)
	f := rowsift.MustCompile(condition, rowsift.WithLimits(rowsift.Limits{Work: 100_000}))
	for _, list := range [][]int{{1, 2}, make([]int, 1000)} {
		row := map[string]any{"l": list}
		truth, _ := f.Test(row)
		why, _ := f.Explain(row)
		if lines := strings.Count(why.String(), "\n"); why.Truth != truth || lines > 200 {
			t.Errorf("%v in %d lines, where Test gives %v", why.Truth, lines, truth)
		}
	}
}
