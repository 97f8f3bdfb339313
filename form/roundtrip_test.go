package form_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/fuzz"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomField(r *rand.Rand) string {
	return pick(r, "a", "b", "Ship Mode", "blank", "null", "o.x", "`o.x`", "list[0]", "list[-1]", "list[*]", "list")
}

func randomValue(r *rand.Rand, platform string) any {
	if platform != "" && r.IntN(3) == 0 {
		column := map[string]string{"snowflake": `"b"`, "delta": "`b`"}[platform]
		return pick(r, column, column+" + 365", "-"+column, "'it''s'", "'5'", "CURRENT_DATE - 1", "upper("+column+")",
			"2 * 3", "'a' ")
	}
	return pick[any](r, "a", "A%", "", " ", "5", "05", "it's", "a\nb", "no", "Null", "~", "*", "é", "a, b",
		"2024-01-31", "1e3", "x: y", "#",
		"current_date x", 5, -5, 0.5, json.Number("5.0"), json.Number("1e2"), true, false,
		map[string]string{"time": "2024-01-31"}, map[string]string{"time": "2024-01-31 08:30"},
		map[string]string{"duration": "-90m"}, map[string]string{"parameter": "p"})
}

func randomConditions(r *rand.Rand, platform string, depth int) []form.Condition {
	conditions := make([]form.Condition, r.IntN(4))
	for i := range conditions {
		if depth < 3 && r.IntN(4) == 0 {
			conditions[i] = form.Condition{
				Match: pick(r, "all", "any", "none"), Conditions: randomConditions(r, platform, depth+1),
			}
			continue
		}
		operator := pick(r, form.Operators(nil)...)
		c := form.Condition{
			Field: randomField(r), Function: pick(r, "", "", "", "lower", "Length", "abs"), Not: r.IntN(3) == 0,
			Operator: operator.Name,
		}
		switch {
		case operator.Takes == form.NoValue:
		case operator.Takes != form.TwoValues && r.IntN(5) == 0:
			c.OtherField = randomField(r)
		case operator.Takes == form.OneValue:
			c.Value = randomValue(r, platform)
		default:
			c.Value = []any{randomValue(r, platform), randomValue(r, platform)}
		}
		conditions[i] = c
	}
	return conditions
}

func randomRow(r *rand.Rand) map[string]any {
	cell := func() any {
		return pick[any](r, nil, "a", "Ab", "", "5", "it's", "2024-01-31", "NA", 5, -5, 0.5, 1, true, false,
			-90*time.Minute)
	}
	return map[string]any{
		"a": cell(), "b": cell(), "Ship Mode": cell(), "blank": cell(), "null": cell(),
		"o": map[string]any{"x": cell()}, "o.x": cell(), "list": []any{cell(), cell()}[:r.IntN(3)],
	}
}

var fixedClock = rowsift.WithClock(func() time.Time { return time.Date(2024, 2, 1, 12, 0, 0, 0, time.UTC) })

func compile(f *form.Form, options ...rowsift.Option) (*rowsift.Filter, error) {
	condition, err := f.Translate()
	if err != nil {
		return nil, err
	}
	return rowsift.Compile(condition.Source, append(options, fixedClock)...)
}

// stored returns a form as it is read back from YAML and from JSON.
func stored(t *testing.T, f *form.Form) (forms []*form.Form) {
	t.Helper()
	for _, write := range []func() ([]byte, error){f.YAML, f.MarshalJSON} {
		text, err := write()
		if err != nil {
			t.Fatal(err)
		}
		read, err := form.Parse(text)
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		forms = append(forms, read)
	}
	return forms
}

// keeps works a group out the slow way, from the matches of its single rows. A group of no rows has no say.
func keeps(
	t *testing.T, platform, match string, conditions []form.Condition, row any, options []rowsift.Option,
) (kept, hasSay bool) {
	count, held := 0, 0
	for _, c := range conditions {
		ok, says := false, true
		if c.Match != "" {
			ok, says = keeps(t, platform, c.Match, c.Conditions, row, options)
		} else if single, err := compile(&form.Form{
			Platform:   platform,
			Conditions: []form.Condition{c},
		}, options...); err != nil {
			t.Fatal(err)
		} else {
			ok, _ = single.Match(row)
		}
		if says {
			count++
		}
		if says && ok {
			held++
		}
	}
	return count == 0 || map[string]bool{"all": held == count, "any": held > 0, "none": held == 0}[match], count > 0
}

func TestFormToConditionToFormKeepsAnswers(t *testing.T) {
	options := []rowsift.Option{rowsift.WithParams(map[string]any{"p": "5"})}
	tried := 0
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		f := &form.Form{Platform: pick(r, "", "", "snowflake", "delta"), Match: pick(r, "all", "any", "none")}
		f.Conditions = randomConditions(r, f.Platform, 0)
		filter, err := compile(f, options...)
		if err != nil {
			continue // such as 5 between true and false
		}
		tried++
		again, err := form.Of(filter.AST(), f.Platform)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		rows := []map[string]any{randomRow(r), randomRow(r), randomRow(r), randomRow(r), randomRow(r)}
		for _, other := range append(stored(t, f), stored(t, again)...) {
			twin, err := compile(other, options...)
			if err != nil {
				t.Fatalf("seed %d: %s\n%v", seed, filter, err)
			}
			for _, row := range rows {
				want, _ := filter.Test(row)
				if got, _ := twin.Test(row); got != want {
					t.Fatalf("seed %d: on %v\n%s is %v\n%s is %v", seed, row, filter, want, twin, got)
				}
			}
		}
		want, _ := keeps(t, f.Platform, f.Match, f.Conditions, rows[0], options)
		if got, err := filter.Match(rows[0]); err == nil && got != want {
			t.Fatalf("seed %d: %s on %v is %v", seed, filter, rows[0], got)
		}
	}
	if tried < 250 {
		t.Errorf("only %d forms compiled", tried)
	}
}

func TestConditionToFormKeepsRows(t *testing.T) {
	tried := 0
	for seed := range uint64(1000) {
		g := fuzz.New(seed)
		source, params := g.Condition(), rowsift.WithParams(g.Params())
		filter, err := rowsift.Compile(source, params, fixedClock)
		if err != nil {
			continue
		}
		f, err := form.Of(filter.AST(), []string{"", "redshift", "bigquery"}[seed%3])
		if err != nil {
			continue
		}
		tried++
		for _, read := range stored(t, f) {
			twin, err := compile(read, params)
			if err != nil {
				t.Fatalf("seed %d: %s\n%v", seed, source, err)
			}
			for range 6 {
				row := g.Row()
				want, failed := filter.Match(row)
				if got, err := twin.Match(row); got != want || err != nil && failed == nil {
					t.Fatalf("seed %d: on %v\n%s is %v\n%s is %v (%v)", seed, row, source, want, twin, got, err)
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d conditions had a form", tried)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("match: none\nconditions:\n- {table: T, field: 'a[0]', function: Length, not: true, operator: in, value: " +
		"[1, 2024-01-31, {duration: 1d}]}")
	f.Add(`{"platform":"delta","conditions":[{"conditions":[{"field":"a","operator":">","value":"` +
		"`b`" + ` + 1"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		read, err := form.Parse([]byte(text))
		if err != nil {
			return
		}
		want, _ := read.Translate()
		for _, again := range stored(t, read) {
			if got, _ := again.Translate(); got.Source != want.Source {
				t.Fatalf("%s became %s", want.Source, got.Source)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, size := range []int{100, 10_000} {
		text := []byte("conditions:\n")
		for i := range size {
			text = fmt.Appendf(text, "- {field: user.name, operator: equals, value: name%d}\n", i)
		}
		b.Run(fmt.Sprint(size, "rows"), func(b *testing.B) {
			for b.Loop() {
				if _, err := form.Parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
