//go:build !race

package rows_test

import (
	"io"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

func TestRowsCostNoAllocation(t *testing.T) {
	const n = 100_000
	filter := rowsift.MustCompile("a > 1 and b = 'x'")
	for _, text := range []string{
		"a,b\n" + strings.Repeat("2,x\n", n),
		"a,b\n" + strings.Repeat("\"2\",\"x\"\r\n", n),
		strings.Repeat(`{"a":2,"b":"x"}`+"\n", n),
		"[" + strings.Repeat(`{"a":2,"b":"x"},`, n) + "{}]",
	} {
		for _, selection := range [][]string{nil, {"b"}} {
			allocations := testing.AllocsPerRun(1, func() {
				summary, err := rows.Filter(
					t.Context(),
					rows.Input{Sources: []rows.Source{file(text)}},
					filter,
					rows.FilterOptions{Kept: io.Discard, Select: selection},
				)
				if err != nil || summary.Kept != n {
					t.Errorf("got %+v, %v", summary, err)
				}
			})
			if allocations > n/20 {
				t.Errorf("%.12q, selecting %v: %v allocations for %d rows", text, selection, allocations, n)
			}
		}
	}
}
