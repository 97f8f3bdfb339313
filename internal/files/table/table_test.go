package table_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/files/table"
)

func TestTruncate(t *testing.T) {
	for width, want := range []string{"", "…", "…", "東…", "東…", "東京…", "東京都", "東京都"} {
		if got := table.Truncate("東京都", width); got != want {
			t.Errorf("width %d: got %q, want %q", width, got, want)
		}
	}
}

var (
	header = []string{"city", "people", "note"}
	cities = [][]string{
		{"東京", "13960000", "the largest of the three by a long way"},
		{"Oslo", "709000", ""},
		{"Bern", "", "a\tb"},
	}
)

func TestRender(t *testing.T) {
	want := `city    people  note
────  ────────  ──────────────────
東京  13960000  the largest of th…
Oslo    709000
Bern            a\tb
`
	if got := table.Render(header, cities, 34); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := table.Render(header, cities, 20); !strings.HasSuffix(got, "+ 1 more: note\n") {
		t.Errorf("the column left out is not named:\n%s", got)
	}
}

func TestRenderFitsEveryWidth(t *testing.T) {
	for width := 1; width < 70; width++ {
		for line := range strings.SplitSeq(table.Render(header, cities, width), "\n") {
			if table.Width(line) > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
	}
}

func TestOneHugeCellPadsNoOtherRowAsFar(t *testing.T) {
	huge := strings.Repeat("x", 100_000)
	lines := strings.Split(table.Render([]string{"a", "b"}, [][]string{{huge, "p"}, {"y", "q"}}, 0), "\n")
	if lines[2] != huge+"  p" || len(lines[3]) > 1000 {
		t.Errorf("the rows take %d and %d bytes", len(lines[2]), len(lines[3]))
	}
}
