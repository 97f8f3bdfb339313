package docs_test

import (
	"cmp"
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
)

// task is a row of one of the guide's tables: what is wanted, its condition, and what that gives.
var task = regexp.MustCompile("(?m)^\\|[^|]+\\| `([^|]+)` \\| ([^|]+) \\|$")

// TestGuide holds each condition in the guide's tables to the orders or the answer beside it.
func TestGuide(t *testing.T) {
	page := read(t, "guide.md")
	all := blocks(page)
	nestedOrder := all[slices.IndexFunc(all, func(b block) bool { return b.language == "json" })].text
	tasks := task.FindAllStringSubmatch(page, -1)
	if rows := strings.Count(page, "\n| ") - strings.Count(page, "\n|---"); len(tasks) != rows {
		t.Errorf("only %d of the tables' %d rows are tested", len(tasks), rows)
	}
	for _, m := range tasks {
		condition, want := m[1], m[2]
		if truth, isAnswer := map[string]string{"yes": "true", "no": "false"}[want]; !isAnswer {
			expectOrders(t, condition, want)
		} else if got := answer(condition, "row", nestedOrder); got != truth {
			t.Errorf("%s: got %s, want %s", condition, got, truth)
		}
	}
}

func TestQueryBuilderExportsAreConditions(t *testing.T) {
	for line := range strings.Lines(read(t, "testdata/react-querybuilder.txt")) {
		if !strings.HasPrefix(line, "#") {
			want, condition, _ := strings.Cut(line, "|")
			expectOrders(t, condition, strings.TrimSpace(want))
		}
	}
}

// expectOrders checks the ids of the sample orders that match, which are written as "1, 3" or "none".
func expectOrders(t *testing.T, condition, want string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(read(t, "../examples/orders.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	filter, err := rowsift.Compile(condition)
	if err != nil {
		t.Fatal(err)
	}
	bound, err := filter.BindCSV(records[0])
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, order := range records[1:] {
		if matched, err := bound.Match(order); err != nil {
			t.Error(err)
		} else if matched {
			ids = append(ids, order[0])
		}
	}
	if got := cmp.Or(strings.Join(ids, ", "), "none"); got != want {
		t.Errorf("%s: got the orders %s, want %s", condition, got, want)
	}
}

func TestWalkthroughShowsTheExampleAsItIs(t *testing.T) {
	for _, b := range blocks(read(t, "walkthrough.md")) {
		if b.title != "" && b.text != read(t, filepath.Join("..", b.title)) {
			t.Errorf("walkthrough.md:%d differs from %s", b.line, b.title)
		}
	}
}

func TestReadmeLinksEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		if filepath.Dir(page) == "." && !strings.Contains(readme, "](docs/"+page+") |") {
			t.Errorf("the README's table of pages lacks %s", page)
		}
	}
}
