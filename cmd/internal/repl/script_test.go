package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/cmd/internal/screen"
)

func runScript(t testing.TB, script string, out io.Writer) error {
	s := New(Config{Out: screen.New(out), Errors: screen.New(out)})
	defer s.Close()
	if err := s.Load(t.Context(), Sample()); err != nil {
		t.Fatal(err)
	}
	return s.RunScript(t.Context(), strings.NewReader(script))
}

func TestPipedRowsAreNotRun(t *testing.T) {
	for input, isRows := range map[string]bool{
		"id,total\n1,5\n": true,
		"Orders of March\n\nShip Mode;Time in port\nair;it's 3\nsea;4\nrail;5\n": true,
		"id\ttotal\r\n1\t5\r\n":     true,
		`{"total": 5}`:              true,
		"\ufeff[\n  {\n":            true,
		"\x1f\x8b\x08\x00":          true,
		"total > 5\n:values id\n":   false,
		"any(items,\n i -> i.qty >": false,
		"id in 1,2\n":               false,
		"id = 1, 2\nid = 3, 4\n":    false,
		"[1, 2]\n":                  false,
		"-- a, b\n-- c, d\n":        false,
		"":                          false,
	} {
		var out strings.Builder
		err := runScript(t, input, &out)
		if errors.Is(err, errRowsAsScript) != isRows || isRows && out.Len() > 0 {
			t.Errorf("%q: got %v, and printed %q", input, err, out.String())
		}
	}
}

// Looking at one line at a time must end a correct input where parsing all of it would.
func TestMultilineEndsWhereTheParserWould(t *testing.T) {
	for _, input := range []string{
		"a and\n-- why (\nb\nc", "(a\ncontains\n'(' )\nc", "a +\nb between 1\nand 2\nc",
		"a or\nb is\nnull\nc", "a or\n\nc", "a or\nb = 'x\nc", "a or\nb)\nc",
		":row {\n\"a\": [1,\n\"]\"]\n}\nc",
	} {
		var m multiline
		for line := range strings.SplitSeq(input, "\n") {
			goesOn := m.add(line)
			if goesOn != unfinished(m.text.String()) {
				t.Errorf("after %q, goes on is %v", m.text.String(), goesOn)
			}
			if !goesOn {
				break
			}
		}
	}
}

func benchmarkGrowth(b *testing.B, piece string, size int) {
	for _, n := range []int{size, 10 * size} {
		var script strings.Builder
		for i := range n {
			fmt.Fprintf(&script, piece, i)
		}
		script.WriteString("total = 12\n")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := runScript(b, script.String(), io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkGrowthIndexedPaths(b *testing.B) { benchmarkGrowth(b, "items[%d].qty = 1 or ", 1000) }

func BenchmarkGrowthIndexedPathsNoMatch(b *testing.B) {
	benchmarkGrowth(b, "items[%d].qty = 77 and ", 500)
}

func BenchmarkGrowthContinuationLines(b *testing.B) { benchmarkGrowth(b, "total = %d or\n", 1000) }
