package fuzz_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/sqlgen"
)

// TestEveryBackEndKnowsEveryOperatorAndFunction takes the example of each
// record through each back end, so that one which was forgotten somewhere fails here.
func TestEveryBackEndKnowsEveryOperatorAndFunction(t *testing.T) {
	for _, operator := range lang.Operators() {
		t.Run(operator.Op.String(), func(t *testing.T) {
			if !checkBackEnds(t, operator.Example) {
				t.Errorf("no dialect can write %s", operator.Example)
			}
		})
	}
	for f := range funcs.All() {
		t.Run(f.Name, func(t *testing.T) {
			hasSQL := false
			for _, example := range f.Examples {
				test := "is not distinct from " + example.Result
				if strings.HasPrefix(example.Result, "[") {
					test = "is not blank"
				}
				hasSQL = checkBackEnds(t, "("+example.Source+") "+test) || hasSQL
			}
			if !hasSQL && withoutSQL[f.Name] == "" {
				t.Error("no dialect can write it: give it SQL in sqlgen/functions.go")
			}
		})
	}
}

// withoutSQL gives the reason for each function that every dialect refuses.
var withoutSQL = map[string]string{
	"quantity":     "no engine reads the suffixes",
	"from_unix_ns": "engines keep times to the microsecond",
}

// checkBackEnds runs a true condition with its first literal moved into the row,
// so that nothing can fold it away. It reports whether some dialect can write it.
func checkBackEnds(t *testing.T, example string) (hasSQL bool) {
	source, x := withField(t, example)
	row := map[string]any{"x": x}
	text, err := json.Marshal(row)
	if err != nil {
		t.Fatal(err)
	}
	tr := newTrial(t, fuzz.New(1), 1, source)
	f, err := rowsift.Compile(source, tr.options()...)
	if err != nil {
		t.Fatal(err)
	}
	if got := tr.truthFor(row); got != lang.True {
		t.Errorf("%s: the reference gives %s", source, got)
	}
	tr.expectTruth("a map", lang.True)(f.Test(row))
	tr.expectTruth("a struct", lang.True)(f.Test(struct {
		X any `json:"x"`
	}{x}))
	tr.expectTruth("JSON", lang.True)(f.TestJSON(text))
	if why, err := f.Explain(row); err != nil || why.Truth != lang.True {
		t.Errorf("%s is explained as %v, %v", source, why, err)
	}
	if names, err := rowsift.NewSet(map[string]*rowsift.Filter{"rule": f}).MatchJSON(nil, text); len(names) != 1 {
		t.Errorf("%s: a set gives %v, %v", source, names, err)
	}
	for _, finding := range lint.Condition(source, lint.Options{}) {
		if finding.Code == lint.CodeNeverTrue {
			t.Errorf("%s: lint says %s", source, finding.Message)
		}
	}
	if stored, err := form.Of(f.AST(), ""); err == nil {
		again, err := stored.Translate()
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		tr.expectTruth("a form", lang.True)(rowsift.MustCompile(again.Source, tr.options()...).Test(row))
	}
	for _, dialect := range []string{"postgres", "duckdb", "spark"} {
		_, err := inlineSQL(t, f, dialect)
		hasSQL = hasSQL || err == nil
	}
	return hasSQL
}

// withField replaces the first literal that is not null by the field x, and returns its value.
func withField(t *testing.T, source string) (string, any) {
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	for e := range lang.Walk(tree.Root) {
		if literal, ok := e.(*lang.Literal); ok && literal.Value.Kind() != lang.Null && !isUnit(literal) {
			source = lang.Fix{Span: literal.Span, Text: "x"}.Apply(source)
			if d, ok := literal.Value.Any().(time.Duration); ok {
				return source, d.String() // JSON has no other way to hold one.
			}
			return source, literal.Value.Any()
		}
	}
	return source, nil
}

// isUnit reports whether a literal is the first argument of date_trunc, which SQL needs to be a constant.
func isUnit(e *lang.Literal) bool { return e.Value.Any() == "month" }

func inlineSQL(t *testing.T, f *rowsift.Filter, name string) (string, error) {
	dialect, err := sqlgen.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	clause, err := sqlgen.Where(f, dialect, sqlgen.Options{Inline: true})
	return clause.SQL, err
}

// TestNoTwoOperatorsHaveTheSameSQL catches an operator that falls into another's branch.
func TestNoTwoOperatorsHaveTheSameSQL(t *testing.T) {
	seen := map[string]string{}
	for _, operator := range lang.Operators() {
		spellings := slices.Concat(operator.Spellings[:1], operator.Negations[:min(1, len(operator.Negations))])
		for _, spelling := range spellings {
			source := map[lang.Fixity]string{
				lang.Infix: "x %s 'a%%b|c'", lang.Postfix: "x %s", lang.Prefix: "%s x",
			}[operator.Fixity]
			switch op := operator.Op; {
			case op == lang.OpNegate:
				source = "%sx > 3"
			case op.IsArithmetic():
				source = "x %s 2 > 3"
			case op.IsLogic() && operator.Fixity == lang.Infix:
				source = "x %s y"
			case op == lang.OpIn:
				source = "x %s (1, 2)"
			case op == lang.OpBetween:
				source = "x %s 1 and 2"
			}
			source = fmt.Sprintf(source, spelling)
			sql, err := inlineSQL(t, rowsift.MustCompile(source), "postgres")
			if err != nil {
				t.Fatal(err)
			}
			if other, ok := seen[sql]; ok {
				t.Errorf("%s and %s are both %s", other, source, sql)
			}
			seen[sql] = source
		}
	}
}
