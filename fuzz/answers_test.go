package fuzz_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func TestConditions(t *testing.T) { property(checkCondition).test(t) }
func FuzzConditions(f *testing.F) { property(checkCondition).fuzz(f) }

func TestValues(t *testing.T) { property(checkValue).test(t) }
func FuzzValues(f *testing.F) { property(checkValue).fuzz(f) }

func TestRecords(t *testing.T) { property(checkRecords).test(t) }
func FuzzRecords(f *testing.F) { property(checkRecords).fuzz(f) }

func TestCombinedFilters(t *testing.T) { property(checkCombined).test(t) }
func FuzzCombinedFilters(f *testing.F) { property(checkCombined).fuzz(f) }

func TestJumbles(t *testing.T) { property(checkJumbles).test(t) }
func FuzzJumbles(f *testing.F) { property(checkJumbles).fuzz(f) }

// checkCondition wants the reference's answer however the row is held.
func checkCondition(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := conditionTrial(t, g, seed)
	f := tr.filter()
	if f == nil {
		return
	}
	// The reference knows no types, so TestStructsAnswerAsMaps has these.
	goesByType := plan.Contains(plan.Of(f), plan.GoesByType)
	for range rowsPerCondition {
		row := g.Row()
		want, text := tr.truthFor(row), []byte(g.JSON(row))
		tr.expectTruth("map", want)(f.Test(row))
		tr.expectTruth("JSON", want)(f.TestJSON(text))
		var raw map[string]json.RawMessage
		if err := json.Unmarshal(text, &raw); err != nil {
			t.Fatal(err)
		}
		tr.expectTruth("map of raw messages", want)(f.Test(raw))

		texts := map[string]string{}
		for name, x := range row {
			if text, ok := x.(string); ok {
				texts[name] = text
			} else {
				delete(row, name)
			}
		}
		if truth, err := f.Test(texts); !isMistake(err) && !goesByType {
			tr.expectTruth("map of texts", tr.truthFor(row))(truth, err)
		}

		row = g.GoRow()
		want = tr.truthFor(row)
		tr.expectTruth("map of Go values", want)(f.Test(row))
		if !strings.Contains(tr.source, "(*)") { // It does not list its fields.
			tr.expectTruth("own row", want)(f.Test(ownRow(row)))
		}
		truth, err := f.Test(structFor(row, seed))
		if isMistake(err) {
			checkMistakes(t, tr.source, err)
		} else if !goesByType {
			tr.expectTruth("struct", want)(truth, err)
		}
	}
}

func isMistake(err error) bool {
	_, ok := errors.AsType[*rowsift.Error](err)
	return ok
}

func checkValue(t *testing.T, g *fuzz.Generator, seed uint64) {
	checkExpression(newTrial(t, g, seed, g.Expression()), g)
}

func checkJumbles(t *testing.T, g *fuzz.Generator, seed uint64) {
	source := g.Jumble()
	if _, err := parser.Parse(source); err == nil {
		checkExpression(newTrial(t, g, seed, source), g)
	}
}

func checkExpression(tr *trial, g *fuzz.Generator) {
	source := tr.expression()
	if source == nil {
		return
	}
	worker := jsonProgram(tr.T, source).NewWorker()
	for range rowsPerCondition {
		row := g.Row()
		if err := worker.LoadJSON([]byte(g.JSON(row))); err != nil {
			tr.Fatal(err)
		}
		tr.expectValue("JSON", tr.valueFor(row), worker.Value(0))
	}
}

// checkRecords tests a condition and an expression on the same CSV records.
func checkRecords(t *testing.T, g *fuzz.Generator, seed uint64) {
	condition, expression := conditionTrial(t, g.Flat(), seed), newTrial(t, g, seed, g.Expression())
	f, value := condition.filter(), expression.expression()
	if f == nil || value == nil {
		return
	}
	columns := make([]eval.Column, len(fuzz.Header))
	for i, name := range fuzz.Header {
		columns[i] = eval.Column{
			Name: name, NullWords: seed>>i&4 != 0, DumpNulls: seed>>i&8 != 0, Nulls: []string{"1", "air"}[:seed%4/3*2],
		}
	}
	program, err := eval.Records(columns, plan.Of(f), value)
	if err != nil { // that cells are text shows more mistakes
		return
	}
	plain, err := f.BindCSV(fuzz.Header)
	if err != nil {
		t.Fatal(err)
	}
	worker := program.NewWorker()
	for range rowsPerCondition {
		record, row := g.Record(), map[string]any{}
		for i, name := range fuzz.Header {
			row[name] = reference.Cell(record[i])
		}
		condition.expectTruth("record", condition.truthFor(row))(plain.Test(record))
		for i, column := range columns {
			isDumped := column.DumpNulls && slices.Contains([]string{"NULL", `\N`}, record[i])
			isNullWord := column.NullWords && reference.Read(lang.Boolean, record[i], nil) == nil
			if isNullWord || isDumped || slices.Contains(column.Nulls, record[i]) {
				row[column.Name] = reference.NullCell(record[i])
			}
		}
		worker.LoadRecord(record)
		answer := worker.Test(0)
		condition.expectTruth("record with null marks", condition.truthFor(row))(answer.Truth, eval.Err(answer))
		expression.expectValue("record with null marks", expression.valueFor(row), worker.Value(1))
	}
}

// checkCombined wants filters to keep their own settings in a Set, in And and Or, and when rebound.
func checkCombined(t *testing.T, g *fuzz.Generator, seed uint64) {
	first, second := conditionTrial(t, g, seed), conditionTrial(t, g, seed/2)
	a, b := first.filter(), second.filter()
	if a == nil || b == nil {
		return
	}
	params := g.Params()
	if rebound, err := b.Rebind(params); err == nil {
		b, second.env.Params = rebound, params
	}
	set, both, either := rowsift.NewSet(map[string]*rowsift.Filter{"a": a, "b": b}), rowsift.And(a, b), rowsift.Or(a, b)
	for range rowsPerCondition {
		row := g.Row()
		x, y, text := first.truthFor(row), second.truthFor(row), []byte(g.JSON(row))
		strongest := func(order ...lang.Truth) lang.Truth {
			return order[min(slices.Index(order, x), slices.Index(order, y))]
		}
		and, or := x, strongest(lang.True, lang.Invalid, lang.Unknown, lang.False)
		if x == lang.True {
			and = y
		}
		first.expectTruth("a map, and "+second.source, and)(both.Test(row))
		first.expectTruth("JSON, or "+second.source, or)(either.TestJSON(text))

		checkSet := func(names []string, err error) {
			if slices.Contains(names, "a") != (x == lang.True) || slices.Contains(names, "b") != (y == lang.True) ||
				(err != nil) != (x == lang.Invalid || y == lang.Invalid) {
				first.disagree("a set with "+second.source, []any{names, err}, []any{x, y})
			}
		}
		checkSet(set.MatchJSON(nil, text))
		checkSet(set.Match(nil, row))
	}
}
