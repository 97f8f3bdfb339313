package check_test

import (
	"testing"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// The rows of a Parquet file are checked by its schema, and then again as JSON.
func TestQuotedColumnStaysSettled(t *testing.T) {
	env := plan.Env{HeaderMayFollow: true}
	tree, err := check.Parse(`"Cost" > 5`, env)
	if err != nil {
		t.Fatal(err)
	}
	n, err := check.Condition(tree, env)
	for _, row := range []*lang.Type{lang.HeaderOf([]string{"Cost"}), nil} {
		if err == nil {
			n, err = check.ForRows(n, row)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := lang.Print(plan.Tree(n).Root); got != "Cost > 5" {
		t.Errorf("got %s, want Cost > 5", got)
	}
}
