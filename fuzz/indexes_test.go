package fuzz_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
)

type simpleRow struct {
	S     string
	N     int
	Small int32
	F     float64
	On    bool
	Inner struct{ S string }
}

// TestSimpleStructsAnswerAsMaps holds the truth tables of structs, and Indexes, to the closures of maps.
func TestSimpleStructsAnswerAsMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	text := func() string {
		letters := []byte(strings.Repeat("a", []int{0, 1, 2, 3, 4, 7, 8, 9, 16, 17}[random.IntN(10)]))
		if len(letters) > 0 && random.IntN(2) == 0 {
			letters[[]int{0, len(letters) / 2, len(letters) - 1}[random.IntN(3)]] = 'b'
		}
		return string(letters)
	}
	var condition func(depth int) string
	condition = func(depth int) string {
		if depth > 0 {
			not, op := []string{"", "not "}[random.IntN(2)], []string{"and", "or"}[random.IntN(2)]
			return fmt.Sprintf("%s(%s %s %s)", not, condition(random.IntN(depth)), op, condition(depth-1))
		}
		tests := []string{
			"S = '" + text() + "'", "Inner.S != '" + text() + "'", "S in ('" + text() + "', '" + text() + "')",
			"N > 1", "N != 2", "Small between -1 and 1.5", "F >= 1", "2 > F", "On", "On = false", "On != true",
			"length(S) > 3", "6 / N > 2",
		}
		return tests[random.IntN(len(tests))]
	}
	rows, asMaps := make([]simpleRow, 300), make([]map[string]any, 300)
	for i := range rows {
		r := &rows[i]
		r.S, r.Inner.S, r.On = text(), text(), random.IntN(2) == 0
		r.Small = random.Int32N(5) - 2
		if i < 280 { // The last rows divide by zero.
			r.N = 1 + random.IntN(3)
		}
		r.F = []float64{0.5, 1, 2, math.NaN()}[random.IntN(4)]
		asMaps[i] = map[string]any{
			"S": r.S, "N": r.N, "Small": r.Small, "F": r.F, "On": r.On, "Inner": map[string]any{"S": r.Inner.S},
		}
	}
	for range 300 {
		source := condition(random.IntN(5))
		plain := rowsift.MustCompile(source)
		typed, err := rowsift.For[simpleRow](plain)
		if err != nil {
			t.Fatal(err)
		}
		want, failed := []int{-1}, false
		for i := range rows {
			truth, _ := plain.Test(asMaps[i])
			if got, _ := typed.Test(&rows[i]); got != truth {
				t.Fatalf("%s is %v for %+v, want %v", source, got, rows[i], truth)
			}
			if failed = failed || truth == rowsift.Invalid; truth == rowsift.True && !failed {
				want = append(want, i)
			}
		}
		got, err := typed.Indexes([]int{-1}, rows)
		if _, isInvalid := errors.AsType[*rowsift.InvalidError](err); !slices.Equal(got, want) || isInvalid != failed {
			t.Fatalf("%s gives %v, %v; want %v", source, got, err, want)
		}
	}
}
