//go:build !race

package rowsift_test

import (
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/mem"
)

type plane struct {
	Origin string  `json:"origin"`
	City   string  `json:"city"`
	At     string  `json:"at"`
	Delay  int     `json:"delay"`
	Load   float64 `json:"load"`
	Gone   *int    `json:"gone"`
}

var usualConditions = []string{
	"origin = 'JFK' and delay > 60 and load between 0.5 and 1",
	"origin != city and delay > load and delay * 2 >= 100",
	"gone > 1 or gone is null",
	"origin in ('EWR', 'JFK') and delay in (1, 2, 75) and delay in ('75', '9') and city in ('Évora', 'Porto')",
	"origin like 'J%' and origin ilike '_f%' and origin glob 'J?{K,X}'",
	"origin matches '^[A-Z]+$' and origin similar to '(J|K)%'",
	"city contains 'vo' and city starts with 'É' and delay like '7%'",
	"lower(origin) = 'jfk' and lower(city) = 'évora' and upper(origin) in ('JFK', 'LGA') and lower(origin) like 'j%'",
	"at > 2024-01-01 and at < '2025-01-01' and year(at) = 2024",
}

// matchers returns a way to match one row, for each kind of row.
func matchers(t testing.TB, condition string) map[string]func() (bool, error) {
	f := rowsift.MustCompile(condition)
	typed, err := rowsift.For[plane](f)
	if err != nil {
		t.Fatal(err)
	}
	bound, err := f.BindCSV([]string{"origin", "city", "at", "delay", "load", "gone"})
	if err != nil {
		t.Fatal(err)
	}
	const at = "2024-05-01T01:00:00+02:00"
	row := &plane{"JFK", "Évora", at, 75, 0.75, nil}
	decoded := map[string]any{"origin": "JFK", "city": "Évora", "at": at, "delay": 75, "load": 0.75}
	texts := map[string]string{"origin": "JFK", "city": "Évora", "at": at, "delay": "75", "load": "0.75"}
	raw := []byte(`{"origin":"JFK","city":"\u00c9vora","at":"` + at + `","delay":75,"load":0.75,"gone":null}`)
	record := []string{"JFK", "Évora", at, "75", "0.75", ""}
	return map[string]func() (bool, error){
		"map":            func() (bool, error) { return f.Match(decoded) },
		"map of strings": func() (bool, error) { return f.Match(texts) },
		"struct pointer": func() (bool, error) { return f.Match(row) },
		"typed":          func() (bool, error) { return typed.Match(row) },
		"JSON":           func() (bool, error) { return f.MatchJSON(raw) },
		"CSV":            func() (bool, error) { return bound.Match(record) },
	}
}

func TestMatchingDoesNotAllocate(t *testing.T) {
	for _, condition := range usualConditions {
		for kind, match := range matchers(t, condition) {
			if ok, err := match(); !ok {
				t.Errorf("%s, as %s: no match: %v", condition, kind, err)
			}
			if n := testing.AllocsPerRun(100, func() { _, _ = match() }); n != 0 {
				t.Errorf("%s, as %s: %v allocations a row", condition, kind, n)
			}
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, condition := range usualConditions {
		for kind, match := range matchers(b, condition) {
			b.Run(condition[:20]+"/"+kind, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, _ = match()
				}
			})
		}
	}
}

func TestCallsWithScalarsDoNotAllocate(t *testing.T) {
	if !mem.HasRegisters {
		t.Skip("functions are called by reflection here")
	}
	for _, condition := range scalarCalls {
		f := rowsift.MustCompile(condition, scalarFuncs...)
		if n := testing.AllocsPerRun(100, func() { _, _ = f.Match(aParcel) }); n != 0 {
			t.Errorf("%s: %v allocations a row", condition, n)
		}
	}
}

func TestFirstDoesNotAllocate(t *testing.T) {
	set, row := rowsift.NewOrderedSet(rule("a", "Count > 5"), rule("b", "Code = 'AB1'")), aParcel
	if n := testing.AllocsPerRun(100, func() { _, _, _ = set.First(row) }); n != 0 {
		t.Errorf("%v allocations a row", n)
	}
}

// boxedRow is a Row whose Field allocates nothing.
type boxedRow struct{ origin, delay any }

func (r *boxedRow) Field(name string) (any, bool) {
	switch name {
	case "origin":
		return r.origin, true
	case "delay":
		return r.delay, true
	}
	return nil, false
}

// BenchmarkRow sets a Row beside a map with the same fields.
func BenchmarkRow(b *testing.B) {
	f := rowsift.MustCompile("origin = 'JFK' and delay > 60")
	for kind, row := range map[string]any{
		"Row": &boxedRow{"JFK", 75},
		"map": map[string]any{"origin": "JFK", "delay": 75},
	} {
		b.Run(kind, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = f.Match(row)
			}
		})
	}
}
