package fuzz_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/lang"
)

// These properties need no reference. Each says that two ways to ask one question give one answer.

func TestStructsAnswerAsMaps(t *testing.T) { property(checkStructAndMap).test(t) }
func FuzzStructsAnswerAsMaps(f *testing.F) { property(checkStructAndMap).fuzz(f) }

func TestPrintedFilters(t *testing.T) { property(checkPrinted).test(t) }
func FuzzPrintedFilters(f *testing.F) { property(checkPrinted).fuzz(f) }

func TestStringParameters(t *testing.T) { property(checkStringParameter).test(t) }
func FuzzStringParameters(f *testing.F) { property(checkStringParameter).fuzz(f) }

// checkStructAndMap wants a struct to answer as its map does under the struct's schema.
func checkStructAndMap(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := conditionTrial(t, g, seed)
	f := tr.filter()
	if f == nil {
		return
	}
	for range rowsPerCondition {
		row := g.GoRow()
		typed := structFor(row, seed)
		got, err := f.Test(typed)
		schema := rowsift.WithSchema(govalue.ReaderOf(reflect.TypeOf(typed)).Type)
		underSchema, mistake := rowsift.Compile(tr.source, tr.options(schema)...)
		switch tr.env.Row = row; {
		case hasCode(mistake, lang.CodeHiddenFields): // A schema is also an allow-list, which a struct is not.
		case isMistake(err) != isMistake(mistake):
			tr.disagree("a struct and not its schema", err, mistake)
		case mistake == nil:
			want, _ := underSchema.Test(row)
			tr.expectTruth("a struct and not its map", want)(got, err)
		}
	}
}

func hasCode(err error, code lang.Code) bool {
	mistakes, ok := errors.AsType[*rowsift.Error](err)
	return ok && slices.ContainsFunc(mistakes.Diagnostics, func(d lang.Diagnostic) bool { return d.Code == code })
}

// TestNoTrueComparisonIsAMistake holds the checker to the evaluator: knowing a field's type rules out no match.
func TestNoTrueComparisonIsAMistake(t *testing.T) {
	property(func(t *testing.T, g *fuzz.Generator, seed uint64) {
		values := g.Params()["many"].([]any)
		for i, param := range values {
			source := []string{"a = $p", "a >= $p", "a <= $p"}[i%3]
			f, err := rowsift.Compile(source, rowsift.WithParams(map[string]any{"p": param}))
			if err != nil {
				continue
			}
			for _, a := range values {
				row := map[string]any{"a": a}
				if matched, _ := f.Match(row); !matched {
					continue
				}
				// The one exception is meant: a field of numbers takes timestamp() to be read as dates.
				_, err := f.Match(structFor(row, seed))
				if isMistake(err) && !strings.Contains(fmt.Sprint(err), "a is a number") {
					t.Fatalf("%s is true for %#v and %#v, and yet: %v", source, a, param, err)
				}
			}
		}
	}).test(t)
}

// checkPrinted wants a filter's text, compiled again, to answer as the filter does, also after Given and Rebind.
func checkPrinted(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := conditionTrial(t, g, seed)
	f := tr.filter()
	if f == nil {
		return
	}
	rebind := func() {
		params := g.Params()
		if rebound, err := f.Rebind(params); err == nil {
			f, tr.env.Params = rebound, params
		}
	}
	give := func() {
		known := some(g.Row(), seed)
		maps.Copy(known, some(map[string]any{"a": g.Params()["one"]}, seed/3))
		if rest, err := f.Given(known); err == nil {
			f = rest
		}
	}
	for _, change := range [][]func(){{}, {rebind}, {give}, {give, rebind}, {rebind, give}, {give, give}}[seed%6] {
		change()
	}
	again, err := rowsift.Compile(f.String(), tr.options()...)
	if err != nil {
		t.Fatalf("%s prints as what does not compile: %s\n%v", tr.source, f, err)
	}
	for range 2 * rowsPerCondition {
		tr.env.Row = g.Row()
		want, _ := f.Test(tr.env.Row)
		tr.expectTruth("its text, "+f.String(), want)(again.Test(tr.env.Row))
	}
}

// checkStringParameter wants a Go string to equal, or be found in, another just where Go says so.
func checkStringParameter(t *testing.T, g *fuzz.Generator, _ uint64) {
	texts := slices.DeleteFunc(slices.Concat(g.Record(), g.Record()), func(s string) bool { return s == "" })
	inGo := map[string]func(a, b string) bool{
		"id = $p":           func(a, b string) bool { return a == b },
		"id in ('?!', $p)":  func(a, b string) bool { return a == b },
		"id in $list":       func(a, b string) bool { return a == b },
		"ids contains $p":   func(a, b string) bool { return a == b },
		"id = user":         func(a, b string) bool { return a == b },
		"id = tenant()":     func(a, b string) bool { return a == b },
		"id = concat($p)":   func(a, b string) bool { return a == b },
		"id contains $p":    strings.Contains,
		"id starts with $p": strings.HasPrefix,
		"id ends with $p":   strings.HasSuffix,
	}
	for _, param := range texts[:min(len(texts), 2)] {
		params := map[string]any{"p": param, "list": []string{"?", "??", "???", param}}
		tenant := rowsift.WithFunc("tenant", func() string { return param })
		for source, holds := range inGo {
			unbound := rowsift.MustCompile(source, rowsift.WithParams(params), tenant)
			f, err := unbound.Given(map[string]any{"user": param})
			if err != nil {
				t.Fatal(err)
			}
			set := rowsift.NewSet(map[string]*rowsift.Filter{"rule": f})
			for _, id := range texts {
				row := map[string]any{"id": id, "ids": []any{id}}
				matched, err := f.Match(row)
				names, setErr := set.MatchJSON(nil, []byte(g.JSON(row)))
				if want := holds(id, param); matched != want || len(names) == 1 != want || err != nil || setErr != nil {
					t.Fatalf("%s for %+q and %+q: got %v, %v; in a set %v, %v",
						source, id, param, matched, err, names, setErr)
				}
			}
		}
	}
}
