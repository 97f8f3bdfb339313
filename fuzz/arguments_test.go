package fuzz_test

import (
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
)

func TestArguments(t *testing.T) { property(checkArguments).test(t) }
func FuzzArguments(f *testing.F) { property(checkArguments).fuzz(f) }

// checkArguments wants the reference's answers for parameters from a command line, which compare as cells do.
func checkArguments(t *testing.T, g *fuzz.Generator, seed uint64) {
	sources := []string{
		"a = $one", "$one != a", "a in $many", "a not in $many",
		"a >= $one", "a in ($one, b)", "a is distinct from $one",
	}
	tr := newTrial(t, g.Flat(), seed, sources[seed%uint64(len(sources))])
	var many []value.Value
	var manyForReference []any
	for _, text := range append(g.Record(), g.Record()...) {
		many, manyForReference = append(many, value.Argument(text)), append(manyForReference, reference.Argument(text))
	}
	tr.env.Params = map[string]any{"one": manyForReference[0], "many": manyForReference}
	env := plan.Env{
		Params: map[string]value.Value{"one": many[0], "many": value.List(many)}, InvalidAsNull: tr.env.InvalidAsNull,
	}
	env.Zone = tr.env.Zone
	root, err := check.Condition(tr.tree, env)
	if err != nil {
		checkMistakes(t, tr.source, err)
		return
	}
	f := plan.Hold[rowsift.Filter](root)
	records, err := f.BindCSV(fuzz.Header)
	if err != nil {
		t.Fatal(err)
	}
	for range rowsPerCondition {
		row, record, cells := g.Row(), g.Record(), map[string]any{}
		tr.expectTruth("JSON", tr.truthFor(row))(f.TestJSON([]byte(g.JSON(row))))
		for i, name := range fuzz.Header {
			cells[name] = reference.Cell(record[i])
		}
		tr.expectTruth("record", tr.truthFor(cells))(records.Test(record))
	}
}
