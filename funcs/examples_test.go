package funcs_test

import (
	"testing"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func evaluate(t *testing.T, expression string) string {
	t.Helper()
	tree, err := parser.Parse(expression)
	if err != nil {
		t.Fatal(err)
	}
	source, err := check.Expression(tree, plan.Env{})
	if err != nil {
		t.Fatal(err)
	}
	return eval.Constant(source).String()
}

func TestEveryFunctionsExamples(t *testing.T) {
	for f := range funcs.All() {
		if len(f.Examples) == 0 || f.Doc == "" {
			t.Errorf("%s lacks its doc or an example", f.Name)
		}
		for _, example := range f.Examples {
			if got := evaluate(t, example.Source); got != example.Result {
				t.Errorf("%s: want %s, got %s", example.Source, example.Result, got)
			}
		}
	}
}

func TestEveryOperatorsExample(t *testing.T) {
	for i, operator := range lang.Operators() {
		if got := evaluate(t, operator.Example); got != "true" || operator.Op != lang.Op(i) {
			t.Errorf("%s, at %d of the table: got %s", operator.Example, i, got)
		}
	}
}
