package integration

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

// testChosen runs what is too slow to generate often, or too rare to leave to chance.
func testChosen(t *testing.T, on target, run engine) {
	file, err := os.ReadFile("testdata/conditions.txt")
	if err != nil {
		t.Fatal(err)
	}
	params := rowsift.WithParams(map[string]any{
		"lower": strings.ToLower(alphabet), "upper": strings.ToUpper(alphabet),
		"days_ago": int(time.Since(instants[0].(time.Time)).Hours() / 24),
	})
	var trials []trial
	var queries []query
	var refused, known int
	for line := range strings.Lines(string(file)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		condition, differs := knownDifference(line, on.name)
		for _, typed := range []bool{false, true} {
			options := []rowsift.Option{params}
			if typed {
				options = append(options, rowsift.WithSchema(tableSchema()),
					rowsift.WithZone(mustLoad("America/New_York")))
			}
			tr := matchTable(rowsift.MustCompile(condition, options...), on.dialect, sqlgen.Options{Invert: typed})
			tr.description += fmt.Sprintf("\n  with the schema, in New York and inverted: %t", typed)
			if !typed && !tr.discriminates() {
				t.Errorf("%s tells no rows apart", tr.description)
			}
			both := tr.queries(t, on, len(trials)/2)
			switch {
			case differs && tr.disagreement(run(both[:1])[0]) == "":
				t.Errorf("%s\n  is marked as a known difference, but agrees", tr.description)
			case differs:
				known++
			default:
				trials, queries = append(trials, tr), append(queries, both...)
			}
			if tr.rest != nil {
				refused++
			}
		}
	}
	disagreements := compare(t, trials, queries, run(queries))
	t.Logf("%s: %d chosen conditions, of which %d were split: %d disagree; %d more are known to differ", on.name,
		len(trials), refused, disagreements, known)
	if share(refused, len(trials)) > on.maxRefused {
		t.Error("too many conditions were refused")
	}
}

// knownDifference takes off a line the mark "-- differs on ENGINES: REASON", and reports whether that names the engine.
func knownDifference(line, engine string) (condition string, differs bool) {
	condition, mark, _ := strings.Cut(line, " -- differs on ")
	engines, _, _ := strings.Cut(mark, ":")
	return condition, slices.Contains(strings.Split(engines, ", "), engine)
}

// testLong runs conditions that would pass an engine's limits on nesting or on arguments, if they were written plainly.
func testLong(t *testing.T, on target, run engine) {
	var terms []string
	for n := range 1500 {
		terms = append(terms, fmt.Sprintf("n > %d and n < %d", 3*n, 3*n+2))
	}
	conditions := []string{strings.Join(terms, " or ")}
	if on.name == "postgres" || on.name == "sqlite" {
		conditions = append(conditions, "n in $numbers", "s not in $texts", "price in $prices")
	}
	numbers, words, prices := make(array, 70_000), slices.Clone(texts[:40]), make(array, 70_000)
	for i := range numbers {
		numbers[i], words, prices[i] = 2*i, append(words, fmt.Sprint("word ", i)), float64(10*i+1)/100+0.09
	}
	params := rowsift.WithParams(map[string]any{"numbers": numbers, "texts": words, "prices": prices})
	for _, condition := range conditions {
		tr := matchTable(rowsift.MustCompile(condition, params), on.dialect, sqlgen.Options{})
		for _, r := range run(tr.queries(t, on, 0)) {
			if how := tr.disagreement(r); how != "" || tr.rest != nil ||
				!tr.discriminates() {
				t.Errorf("%.50s: split %t, tells rows apart %t; %.300s", condition, tr.rest != nil, tr.discriminates(),
					how)
			}
		}
	}
}

// testGoStrings shows that a Go string parameter selects just the strings that Go's own == and package strings do.
func testGoStrings(t *testing.T, on target, run engine) {
	equal := func(a, b string) bool { return a == b }
	inGo := map[string]func(cell, param string) bool{
		"tenant = $t": equal, "tenant in ($t, 'other')": equal, "text(tenant) = $t": equal,
		"tenant != $t":       func(a, b string) bool { return a != b },
		"tenant contains $t": strings.Contains, "tenant starts with $t": strings.HasPrefix,
		"tenant ends with $t": strings.HasSuffix,
	}
	conditions := slices.Sorted(maps.Keys(inGo))
	var trials []trial
	var queries []query
	for i, param := range tenants {
		// Each string meets = with no schema, with one, and with types. The other conditions take turns.
		for mode, condition := range []string{
			"tenant = $t", "tenant = $t", "tenant = $t", conditions[i%len(conditions)],
		} {
			options, sqlOptions := []rowsift.Option{rowsift.WithParams(map[string]any{"t": param})}, sqlgen.Options{}
			switch mode {
			case 1:
				options = append(options, rowsift.WithSchema(tableSchema()))
			case 2:
				sqlOptions.Types = tableTypes(on.dialect)
			}
			tr := trial{filter: rowsift.MustCompile(condition, options...), options: sqlOptions, rows: table}
			tr.description = fmt.Sprintf("%s\n  with %+q, in mode %d", condition, param, mode)
			for id, row := range table {
				if cell, ok := row["tenant"].(string); ok && inGo[condition](cell, param.(string)) {
					tr.selected = append(tr.selected, id)
				}
			}
			queries, trials = append(queries, tr.queries(t, on, len(trials))[1]), append(trials, tr)
			if tr.rest != nil {
				t.Errorf("%s was left to Go", tr.description)
			}
		}
	}
	compare(t, trials, queries, run(queries))
}

// testUnknownTypes misleads the writer, which knows nothing of the columns. Each clause must be right, or fail.
func testUnknownTypes(t *testing.T, on target, run engine) {
	conditions := []string{
		"ok = 'yes'", "ok != 'f'", "m = 'x'", "mode = 'train'", "mode contains 'a'", "uid = 'a'",
		"uid starts with 'a0'",
		"mail = 'air'", "mail like 'a%'", "code = 'a '", "code ends with 'a'", "at = $instant", "born = $day",
		"price = $price",
	}
	// To SQLite and MariaDB, a column of JSON is a column of text.
	if on.name != "sqlite" && on.name != "mariadb" {
		conditions = append(conditions, "tags contains 'a'", "scores contains '1'", "items contains 'a'",
			"who contains 'a'",
			"length(tags) = 1", "length(items) = 1", "tags is blank", "items is blank")
	}
	if on.name == "sqlite" { // where a time is a text too
		conditions = slices.DeleteFunc(conditions, func(s string) bool { return s == "at = $instant" })
	}
	params := rowsift.WithParams(map[string]any{
		"instant": "2024-01-31T08:30:00Z", "day": "2024-01-31", "price": "2.50",
	})
	var trials []trial
	var queries []query
	for _, condition := range conditions {
		tr := matchTable(rowsift.MustCompile(condition, params), on.dialect, sqlgen.Options{})
		queries, trials = append(queries, tr.queries(t, on, 0)[1]), append(trials, tr)
	}
	failed := 0
	for i, r := range run(queries) {
		if r.Error != "" {
			failed++
		} else if how := trials[i].disagreement(r); how != "" {
			t.Errorf("%s\n  %s\n  %s", trials[i].description, how, queries[i].SQL)
		}
	}
	t.Logf("%s: of %d clauses for columns of unknown types, %d fail and the others are right", on.name, len(trials),
		failed)
}
