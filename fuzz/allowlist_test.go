package fuzz_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

func TestAllowList(t *testing.T) { property(checkAllowList).test(t) }
func FuzzAllowList(f *testing.F) { property(checkAllowList).fuzz(f) }

// checkAllowList wants what compiles under a schema to give the reference's
// answer both for the whole row and for the row without its hidden fields.
// The reference knows no types, so what goes by them is left to TestStructsAnswerAsMaps.
func checkAllowList(t *testing.T, g *fuzz.Generator, seed uint64) {
	condition, expression := conditionTrial(t, g, seed), newTrial(t, g, seed, g.Expression())
	random := rand.New(rand.NewPCG(seed, 2))
	for range rowsPerCondition {
		row := g.Row()
		schema := schemaFor([]any{row}, random)
		text, rows := []byte(g.JSON(row)), []map[string]any{row, visible(row, schema).(map[string]any)}
		if f := condition.filter(rowsift.WithSchema(schema)); f != nil && !plan.Contains(plan.Of(f), plan.GoesByType) {
			for _, seen := range rows {
				want := condition.truthFor(seen)
				condition.expectTruth("a map under a schema", want)(f.Test(row))
				condition.expectTruth("JSON under a schema", want)(f.TestJSON(text))
			}
		}
		source := expression.expression(rowsift.WithSchema(schema))
		if source != nil && !plan.Contains(source, plan.GoesByType) {
			worker := jsonProgram(t, source).NewWorker()
			if err := worker.LoadJSON(text); err != nil {
				t.Fatal(err)
			}
			for _, seen := range rows {
				expression.expectValue("JSON under a schema", expression.valueFor(seen), worker.Value(0))
			}
		}
	}
}

// schemaFor returns a type that all the values have, and that leaves some of their fields out.
func schemaFor(values []any, random *rand.Rand) *lang.Type {
	t := new(lang.Type)
	var elements, others []any
	fields := map[string][]any{}
	for _, value := range values {
		t.Kinds |= govalue.Of(value).Kind()
		list, _ := value.([]any)
		elements = append(elements, list...)
		object, _ := value.(map[string]any)
		for key, member := range object {
			fields[key] = append(fields[key], member)
		}
	}
	if random.IntN(4) == 0 {
		t.Kinds |= lang.Text | lang.Number
	}
	if t.Kinds.Has(lang.List) {
		t.Element = schemaFor(elements, random)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if random.IntN(5) == 0 {
			others = append(others, fields[key]...)
		} else {
			t.Fields = append(t.Fields, lang.Field{Name: key, Type: schemaFor(fields[key], random)})
		}
	}
	if t.Closed = t.Kinds.Has(lang.Object) && random.IntN(3) > 0; !t.Closed && others != nil {
		t.Other = schemaFor(others, random)
	}
	return t
}

// visible returns the value without the fields that its type leaves out.
func visible(value any, t *lang.Type) any {
	switch v := value.(type) {
	case []any:
		list := []any{}
		for _, element := range v {
			list = append(list, visible(element, t.Element))
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, member := range v {
			if found := t.Find(key); found != nil {
				object[key] = visible(member, t.Fields[found[0]].Type)
			} else if !t.Closed {
				object[key] = visible(member, t.Other)
			}
		}
		return object
	}
	return value
}

func TestLooseNamesReachOnlyTheSchemasColumns(t *testing.T) {
	header := eval.HeaderType([]eval.Column{{Name: "Origin State"}, {Name: "http.code"}})
	f := rowsift.MustCompile("origin_state = 'Utah' and http.code = 1", rowsift.WithSchema(header))
	for row, want := range map[string]lang.Truth{
		`{"Origin State": "Utah", "http.code": 1}`:      lang.True,
		`{"origin_state": "Utah", "http": {"code": 1}}`: lang.Unknown,
	} {
		if got, err := f.TestJSON([]byte(row)); got != want {
			t.Errorf("%s: got %v (%v)", row, got, err)
		}
	}
}
