package fuzz_test

import (
	"encoding/json"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/parser"
)

// A generator whose conditions were refused, or all gave one answer, would let every other test pass.
func TestGeneratorReachesEveryAnswer(t *testing.T) {
	const conditions = 1000
	answers := map[rowsift.Truth]int{}
	for seed := range uint64(conditions) {
		g := fuzz.New(seed)
		source, row := g.Condition(), g.JSON(g.Row())
		if again := fuzz.New(seed).Condition(); again != source {
			t.Fatalf("seed %d gave %q, then %q", seed, source, again)
		}
		if _, err := parser.Parse(source); err != nil {
			t.Fatal(err)
		}
		if !json.Valid([]byte(row)) {
			t.Fatalf("not JSON: %s", row)
		}
		if f, err := rowsift.Compile(source, rowsift.WithParams(g.Params())); err == nil {
			truth, _ := f.TestJSON([]byte(row))
			answers[truth]++
		}
	}
	t.Log(answers)
	for _, truth := range []rowsift.Truth{rowsift.True, rowsift.False, rowsift.Unknown, rowsift.Invalid} {
		if answers[truth] < conditions/20 {
			t.Errorf("only %d of %d conditions are %v", answers[truth], conditions, truth)
		}
	}
}
