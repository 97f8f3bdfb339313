package integration

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the conditions")
	count = flag.Int("conditions", 0, "how many conditions to run on each engine, if not the usual number")
)

// target is an engine, and how much of it to ask.
type target struct {
	name    string
	dialect sqlgen.Dialect
	start   func(*testing.T) engine
	// guard stands before a clause with placeholders, as a tenant's would.
	guard      string
	conditions int
	// maxRefused is the share beyond which the dialect has lost something that it could write.
	maxRefused float64
}

var targets = []target{
	{"sqlite", sqlgen.SQLite, startSQLite, "id >= ?", 5000, 0.30},
	{"postgres", sqlgen.Postgres, startPostgres, "id >= $1", 5000, 0.10},
	{"mysql", sqlgen.MySQL, startMySQL("ROWSIFT_MYSQL", "MySQL"), "id >= ?", 2000, 0.25},
	{"mariadb", sqlgen.MySQL, startMySQL("ROWSIFT_MARIADB", "MariaDB"), "id >= ?", 2000, 0.25},
	{"duckdb", sqlgen.DuckDB, startDuckDB, "id >= $1", 2000, 0.15},
	{"bigquery", sqlgen.BigQuery, startZetaSQL, "id >= ?", 2000, 0.20},
	{"spark", sqlgen.Spark, startSpark, "id >= :p1", 1000, 0.15},
}

// trial is one condition, and what Match makes of the table.
type trial struct {
	description string
	filter      *rowsift.Filter
	options     sqlgen.Options
	rows        []object
	// selected and invalid are ids. The engine may do as it likes with the invalid ones.
	selected, invalid []int
	// rest, if Split has left one, is applied to the rows that the engine selects.
	rest *rowsift.Filter
}

var zones = []*time.Location{
	time.UTC, time.UTC, time.UTC, mustLoad("America/New_York"), mustLoad("Asia/Kathmandu"),
	time.FixedZone("", -(3*60+30)*60),
}

// oddZone, as the session's, shows any clause that depends on it.
const oddZone = "Australia/Lord_Howe"

func mustLoad(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(err)
	}
	return zone
}

// inGo is a function that no engine has, so that Split has work to do on every engine.
var inGo = rowsift.WithFunc("is_odd", func(n int) bool { return n%2 != 0 })

// newTrial returns the nth trial, or false if its condition has a mistake.
func newTrial(n uint64, dialect sqlgen.Dialect, rule string) (trial, bool) {
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, n)), params: map[string]any{}}
	g.typed = g.IntN(2) == 0
	condition, zone, lenient := g.expand(rule), zones[g.IntN(len(zones))], g.IntN(5) == 0

	options := []rowsift.Option{rowsift.WithParams(g.params), rowsift.WithZone(zone), inGo}
	if g.typed {
		options = append(options, rowsift.WithSchema(tableSchema()))
	}
	if lenient {
		options = append(options, rowsift.WithInvalidAsNull())
	}
	filter, err := rowsift.Compile(condition, options...)
	if err != nil {
		return trial{}, false
	}
	sqlOptions := sqlgen.Options{Invert: g.IntN(4) == 0}
	if g.IntN(4) == 0 {
		sqlOptions.ColumnZone = time.UTC
	}
	if g.IntN(2) == 0 {
		sqlOptions.Types = tableTypes(dialect)
	}
	tr := matchTable(filter, dialect, sqlOptions)
	tr.description = fmt.Sprintf("%s\n  params %q, zone %q, schema %t, invalid as null %t, inverted %t, columns in "+
		"UTC %t, types %t",
		condition, fmt.Sprint(g.params), zone, g.typed, lenient, sqlOptions.Invert, sqlOptions.ColumnZone != nil,
		sqlOptions.Types != nil)
	return tr, true
}

func matchTable(filter *rowsift.Filter, dialect sqlgen.Dialect, options sqlgen.Options) trial {
	tr := trial{description: filter.String(), filter: filter, options: options, rows: table}
	if options.ColumnZone != nil || dialect == sqlgen.MySQL {
		tr.rows = tableInUTC
	}
	for id, row := range tr.rows {
		if matched, err := filter.Match(row); err != nil {
			tr.invalid = append(tr.invalid, id)
		} else if matched != options.Invert {
			tr.selected = append(tr.selected, id)
		}
	}
	return tr
}

func (tr trial) discriminates() bool {
	return len(tr.selected) > 0 && len(tr.selected)+len(tr.invalid) < len(table)
}

// queries returns the trial as Split writes it, with its values inline and bound, and sets
// the rest. Split must leave nothing over, and write the same, just when Where can write it all.
func (tr *trial) queries(t *testing.T, on target, mode int) []query {
	t.Helper()
	var queries []query
	for _, inline := range []bool{true, false} {
		options := tr.options
		options.Inline, options.FirstPlaceholder = inline, 2
		clause, rest, err := sqlgen.Split(tr.filter, on.dialect, options)
		whole, refusal := sqlgen.Where(tr.filter, on.dialect, options)
		if err != nil || (refusal == nil) != (rest == nil) || refusal == nil && whole.SQL != clause.SQL {
			t.Fatalf("%s\n  Where gives %s, %v\n  Split gives %s, %v, %v", tr.description, whole.SQL, refusal,
				clause.SQL, rest, err)
		}
		q := query{SQL: "SELECT id FROM t0 WHERE " + clause.SQL, Zone: oddZone, Mode: mode}
		if !inline {
			q.SQL, q.Args = "SELECT id FROM t0 WHERE "+on.guard+" AND "+clause.SQL,
				append([]any{int64(0)}, clause.Args...)
		}
		tr.rest, queries = rest, append(queries, q)
	}
	return queries
}

// disagreement says how an engine's answer differs from Match's, if it does.
func (tr trial) disagreement(r result) string {
	if r.Error != "" {
		return "the engine failed: " + r.Error
	}
	for id, row := range tr.rows {
		got := slices.Contains(r.IDs, id)
		if got && tr.rest != nil {
			got, _ = tr.rest.Match(row)
		}
		if got != slices.Contains(tr.selected, id) && !slices.Contains(tr.invalid, id) {
			return fmt.Sprintf("selected by the engine: %t, by Match: %t, the row %q, left to Go: %v", got, !got,
				fmt.Sprint(tr.cellsRead(row)), tr.rest)
		}
	}
	return ""
}

func (tr trial) cellsRead(row object) object {
	cells := object{}
	for _, path := range tr.filter.Fields() {
		for _, c := range columns {
			if strings.HasPrefix(path+".", c.name+".") || strings.HasPrefix(path, c.name+"[") {
				cells[c.name] = row[c.name]
			}
		}
	}
	return cells
}

func TestEnginesAgreeWithMatch(t *testing.T) {
	for _, on := range targets {
		t.Run(on.name, func(t *testing.T) {
			if *count > 0 {
				on.conditions = *count
			}
			run := on.start(t)
			t.Run("generated", func(t *testing.T) { testGenerated(t, on, run) })
			t.Run("split", func(t *testing.T) { testSplit(t, on, run) })
			t.Run("chosen", func(t *testing.T) { testChosen(t, on, run) })
			t.Run("strings", func(t *testing.T) { testGoStrings(t, on, run) })
			t.Run("unknown", func(t *testing.T) { testUnknownTypes(t, on, run) })
			t.Run("long", func(t *testing.T) { testLong(t, on, run) })
			t.Run("harness", func(t *testing.T) { testHarness(t, on, run) })
		})
	}
}

// testGenerated goes on until the dialect has written enough conditions whole. Those that it refuses run split.
func testGenerated(t *testing.T, on target, run engine) {
	var trials []trial
	var queries []query
	var refused, discriminating, invalid int
	for n := uint64(0); len(trials)-refused < on.conditions && refused < 2*on.conditions; n++ {
		tr, ok := newTrial(n, on.dialect, "condition")
		if !ok {
			continue
		}
		queries = append(queries, tr.queries(t, on, len(trials))...)
		trials, invalid = append(trials, tr), invalid+len(tr.invalid)
		if tr.rest != nil {
			refused++
		}
		if tr.discriminates() {
			discriminating++
		}
	}
	disagreements := compare(t, trials, queries, run(queries))
	refusedShare, discriminatingShare := share(refused, len(trials)), share(discriminating, len(trials))
	t.Logf("%s: %d conditions whole and %d (%.1f%%) split, inline and bound: %d disagree; %.1f%% select some rows "+
		"and not others; %.1f%% of rows were invalid",
		on.name, len(trials)-refused, refused, 100*refusedShare, disagreements, 100*discriminatingShare,
		100*share(invalid, len(trials)*len(table)))
	if refusedShare > on.maxRefused || discriminatingShare < 0.75 {
		t.Error("too many conditions were refused, or too few tell rows apart")
	}
}

// testSplit runs conditions with a part that only Go can do.
// A clause that is always true would agree, so most must leave rows out.
func testSplit(t *testing.T, on target, run engine) {
	var trials []trial
	var queries []query
	for n := uint64(0); len(trials) < on.conditions/10; n++ {
		if tr, ok := newTrial(n, on.dialect, "split"); ok {
			queries = append(queries, tr.queries(t, on, len(trials))...)
			trials = append(trials, tr)
		}
	}
	results := run(queries)
	disagreements := compare(t, trials, queries, results)
	narrowed := share(len(slices.DeleteFunc(results, func(r result) bool {
		return len(r.IDs) == len(table)
	})), len(queries))
	t.Logf("%s: %d conditions that call Go: %d disagree; in %.1f%% the engine left rows out", on.name, len(trials),
		disagreements, 100*narrowed)
	if narrowed < 0.5 {
		t.Error("too few clauses narrow the rows")
	}
}

// compare reports the shortest of the trials that disagree, and returns how many do.
func compare(t *testing.T, trials []trial, queries []query, results []result) int {
	t.Helper()
	var reports []string
	each := len(queries) / len(trials)
	for n, tr := range trials {
		for i := n * each; i < (n+1)*each; i++ {
			if how := tr.disagreement(results[i]); how != "" {
				reports = append(reports,
					fmt.Sprintf("%s\n  %s\n  %s %v", tr.description, how, queries[i].SQL, queries[i].Args))
				break
			}
		}
	}
	const maxShown = 8
	slices.SortStableFunc(reports, func(a, b string) int { return strings.Index(a, "\n") - strings.Index(b, "\n") })
	for _, report := range reports[:min(len(reports), maxShown)] {
		t.Error(report)
	}
	return len(reports)
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

// testHarness shows that the comparison can fail: it must catch each of these likely mistranslations.
func testHarness(t *testing.T, on target, run engine) {
	for condition, naive := range map[string]string{
		"(m > 1) is not true":    "NOT (m > 1)",
		"s contains '_'":         "s LIKE '%_%'",
		"trim(s) = 'ab'":         "REPLACE(s, ' ', '') = 'ab'",
		"big = 9007199254740993": "big BETWEEN 9007199254740992 AND 9007199254740993",
		"m between 1 and 5":      "m > 1 AND m <= 5",
		"concat(s, t) = 'a'":     "COALESCE(s, t) = 'a'",
		"m not in [1, e1]":       "m NOT IN (1, e1)",
		"round(x) = 0":           "x + 0.5 >= 0 AND x + 0.5 < 1",
		"m = 1":                  "no_such_column = 1",
	} {
		tr := matchTable(rowsift.MustCompile(condition), on.dialect, sqlgen.Options{})
		if how := tr.disagreement(run([]query{{SQL: "SELECT id FROM t0 WHERE " + naive, Zone: "UTC"}})[0]); how == "" {
			t.Errorf("%s passed for %s on %s", naive, condition, on.name)
		} else if failed := strings.HasPrefix(how, "the engine failed"); failed != strings.HasPrefix(naive, "no_such") {
			t.Errorf("%s: %s", naive, how)
		}
	}
}
