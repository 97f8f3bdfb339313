package eval

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/parser"
)

func TestStepsAgreeWithClosures(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var condition func(depth int) string
	condition = func(depth int) string {
		if depth == 0 {
			return []string{"s = 'a'", "s != 'ab'", "s = ''", "n > 1", "n != 2", "x between 1 and 2.5", "2 >= x"}[random.IntN(7)]
		}
		return fmt.Sprintf("%s(%s %s %s)", []string{"", "not "}[random.IntN(2)], condition(random.IntN(depth)), []string{"and", "or"}[random.IntN(2)], condition(depth-1))
	}
	stepped := 0
	for range 300 {
		source := condition(2) + " or " + condition(2)
		tree, _ := parser.Parse(source)
		n, err := check.Condition(tree, plan.Env{})
		if err != nil {
			t.Fatal(err)
		}
		closures, called := compile(n, mapBinding{}).standalone(), false
		steps := withSteps(n, func(row rowRef, s *scratch) value.Answer {
			called = true
			return closures(row, s)
		})
		for i := range 40 {
			row := map[string]any{"s": []string{"", "a", "ab", "b"}[random.IntN(4)], "n": random.IntN(4), "x": float64(random.IntN(8)) / 2}
			if i > 30 {
				row[[]string{"s", "n", "x"}[random.IntN(3)]] = []any{nil, math.NaN(), "2", 2, true}[random.IntN(5)]
			}
			got, want := steps(mapRow(row), nil).Truth, closures(mapRow(row), nil).Truth
			if got != want {
				t.Fatalf("%s is %v for %v, want %v", source, got, row, want)
			}
			if !called {
				stepped++
			}
		}
	}
	if stepped < 300*30 {
		t.Errorf("only %d rows were decided by steps", stepped)
	}
}
