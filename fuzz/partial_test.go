package fuzz_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/parser"
)

func TestGiven(t *testing.T) { property(checkGiven).test(t) }
func FuzzGiven(f *testing.F) { property(checkGiven).fuzz(f) }

func TestRebind(t *testing.T) { property(checkRebind).test(t) }
func FuzzRebind(f *testing.F) { property(checkRebind).fuzz(f) }

// some returns the entries of m that the bits of choice pick.
func some(m map[string]any, choice uint64) map[string]any {
	picked := map[string]any{}
	for i, name := range slices.Sorted(maps.Keys(m)) {
		if choice*0x9e3779b97f4a7c15>>(i%64)&1 == 1 {
			picked[name] = m[name]
		}
	}
	return picked
}

// checkGiven wants, from what is left of a filter, the reference's answer for the merged row.
func checkGiven(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := conditionTrial(t, g, seed)
	f := tr.filter()
	if f == nil || strings.Contains(tr.source, "(*)") { // A * searches the row alone.
		return
	}
	first, second := some(g.GoRow(), seed), some(g.Row(), seed+1)
	rest, err := f.Given(first)
	if seed%2 == 0 {
		second = nil
	} else if err == nil {
		rest, err = rest.Given(second)
	}
	if err != nil && strings.Contains(err.Error(), "is '?'") {
		return // A known value that is itself invalid is refused at once.
	} else if err != nil && strings.Contains(err.Error(), "a lone *") {
		return
	} else if err != nil {
		t.Fatalf("%s: %v", tr.source, err)
	}
	if _, err := parser.Parse(rest.String()); err != nil {
		t.Fatalf("%s leaves what does not parse: %v", tr.source, err)
	}
	for range rowsPerCondition {
		row := g.Row()
		merged := maps.Clone(row)
		maps.Copy(merged, second)
		maps.Copy(merged, first)
		// A known number compares as a parameter does, which makes such a text invalid where a field would not.
		tr.env.Unequal = new(bool)
		want := tr.truthFor(merged)
		if *tr.env.Unequal {
			continue
		}
		tr.expectTruth("map after Given, "+rest.String(), want)(rest.Test(row))
		tr.expectTruth("JSON after Given", want)(rest.TestJSON([]byte(g.JSON(row))))
		tr.expectTruth("own row after Given", want)(rest.Test(ownRow(row)))
		if explanation, err := rest.Explain(row); err != nil || explanation.Truth != want {
			tr.disagree("explanation after Given", fmt.Sprint(explanation, err), want)
		}
	}
}

// checkRebind wants a rebound filter to do just what a newly compiled one does, mistakes included.
func checkRebind(t *testing.T, g *fuzz.Generator, seed uint64) {
	source := g.Condition()
	for try := 0; try < 20 && !strings.Contains(source, "$"); try++ {
		source = g.Condition()
	}
	tr := newTrial(t, g, seed, source)
	f := tr.filter()
	if f == nil {
		return
	}
	for round := range uint64(2) {
		changes := g.Params()
		if row := g.GoRow(); round%2 == 1 && len(row) > 0 { // values of any kind
			fields := slices.Sorted(maps.Keys(row))
			for i, name := range slices.Sorted(maps.Keys(changes)) {
				changes[name] = row[fields[(i+int(seed%100))%len(fields)]]
			}
		}
		if seed%4 == 0 {
			changes = some(changes, seed+round)
		}
		before := maps.Clone(tr.env.Params)
		maps.Copy(tr.env.Params, changes)
		fresh, want := rowsift.Compile(tr.source, tr.options()...)
		rebound, err := f.Rebind(changes)
		// Of two values that are themselves invalid, either may be named.
		if fmt.Sprint(err) != fmt.Sprint(want) && !strings.Contains(fmt.Sprint(err), "is '?'") {
			tr.disagree("Rebind", err, want)
		}
		if err != nil {
			tr.env.Params = before
			continue
		}
		tr.env.Row = g.Row()
		for kind, row := range map[string]any{"map": tr.env.Row, "struct": structFor(tr.env.Row, seed)} {
			want, wantErr := fresh.Test(row)
			got, err := rebound.Test(row)
			if got != want || isMistake(err) != isMistake(wantErr) {
				tr.disagree("rebound filter on a "+kind, fmt.Sprint(got, " ", err), fmt.Sprint(want, " ", wantErr))
			}
		}
		tr.expectTruth("rebound filter on JSON", tr.truthFor(tr.env.Row))(rebound.TestJSON([]byte(g.JSON(tr.env.Row))))
		f = rebound
	}
}
