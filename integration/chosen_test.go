package integration

import (
	"fmt"
	"os"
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
		"lower": strings.ToLower(alphabet), "upper": strings.ToUpper(alphabet), "days_ago": int(time.Since(instants[0].(time.Time)).Hours() / 24),
	})
	var trials []trial
	var queries []query
	refused := 0
	for condition := range strings.Lines(string(file)) {
		if strings.HasPrefix(condition, "#") {
			continue
		}
		for _, typed := range []bool{false, true} {
			options := []rowsift.Option{params}
			if typed {
				options = append(options, rowsift.WithSchema(tableSchema()), rowsift.WithZone(mustLoad("America/New_York")))
			}
			tr := matchTable(rowsift.MustCompile(condition, options...), typed)
			if tr.description += fmt.Sprintf("\n  with the schema, in New York and inverted: %t", typed); typed {
				tr.sessionZone = oddZone
			} else if !tr.discriminates() {
				t.Errorf("%s tells no rows apart", tr.description)
			}
			if both, err := tr.queries(on); err != nil {
				refused++
			} else {
				trials, queries = append(trials, tr), append(queries, both...)
			}
		}
	}
	disagreements := compare(t, trials, queries, run(queries))
	t.Logf("%s: %d chosen conditions: %d disagree; %d more were refused", on.dialect, len(trials), disagreements, refused)
	if share(refused, refused+len(trials)) > on.mostRefused {
		t.Error("too many conditions were refused")
	}
}

func TestPostgresUsesIndexes(t *testing.T) {
	db := connectPostgres(t)
	execute(t, db, `CREATE TEMPORARY TABLE t0 (m smallint, x float8, s text, at timestamptz, born date);
		CREATE INDEX ON t0 (m); CREATE INDEX ON t0 (x); CREATE INDEX ON t0 (s text_pattern_ops); CREATE INDEX ON t0 (lower(s));
		CREATE INDEX ON t0 (at); CREATE INDEX ON t0 (born); SET enable_seqscan = off`)
	for condition, indexed := range map[string]bool{
		"m = 1": true, "m in (1, 2)": true, "m between 1 and 5": true, "m is null": true, "x > 2.5": true,
		"s = 'a'": true, "s starts with 'a_b'": true, "s glob 'a*'": true, "lower(s) = 'a'": true,
		"at >= 2024-01-31": true, "at > now() - 7d": true, "date(at) = 2024-01-31": true, "year(at) = 2024": true,
		"date(at) > current_date() - 7": true, "born = 2024-01-31": true, "born < current_date()": true, "year(born) = 2024": true,
		"m + 1 = 2": false, "month(at) = 1": false,
	} {
		for _, inline := range []bool{false, true} {
			filter := rowsift.MustCompile(condition, rowsift.WithSchema(tableSchema()))
			clause, err := sqlgen.Where(filter, sqlgen.Postgres, sqlgen.Options{Inline: inline})
			if err != nil {
				t.Fatal(err)
			}
			var plan string
			err = db.QueryRow("EXPLAIN (FORMAT YAML) SELECT * FROM t0 WHERE "+clause.SQL, clause.Args...).Scan(&plan)
			if err != nil || strings.Contains(plan, "Index Cond") != indexed {
				t.Errorf("%s: %s\n%s %v", condition, clause.SQL, plan, err)
			}
		}
	}
}
