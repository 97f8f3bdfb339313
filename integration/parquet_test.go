package integration

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
	_ "github.com/rowsift/rowsift/rows/parquet"
)

// parquetTable has a column of each type, with nulls at every level, and repeats enough for some to get dictionaries.
const parquetTable = `CREATE TABLE t AS SELECT
	i AS id, nullif(i % 7, 3)::TINYINT AS tiny, (4294967295 - i)::UINTEGER AS u32,
	18446744073709551615::UBIGINT - i::UBIGINT AS u64,
	i % 3 = 0 AS flag, (i / 8 - 100)::FLOAT AS single, nullif(i % 1000, 5) / 7 AS ratio,
	((i - 500) * 0.01)::DECIMAL(9, 2) AS price, ((i - 500) * 123456789012345678.901)::DECIMAL(38, 3) AS huge,
	DATE '1969-12-01' + (i // 10)::INTEGER AS day, TIMESTAMP '2024-01-31' + to_microseconds(i * 60000001) AS local,
	TIMESTAMPTZ '2024-01-31 00:00:00+00' + to_minutes(i) AS instant, TIME '09:30:00' + to_seconds(i) AS clock,
	md5(i::TEXT)::UUID AS uuid, ['é', 'a"b', '', NULL][1 + i % 4] AS word, 'user' || i || '@example.org' AS email,
	CASE WHEN i % 5 > 0 THEN [nullif(n, 1) FOR n IN range(i % 4)] END AS list,
	CASE WHEN i % 6 > 0 THEN {a: nullif(i % 9, 0), b: [{c: [i, NULL]}, NULL]} END AS struct,
	CASE WHEN i % 8 > 0 THEN map(['k' || i % 3], [[i]]) END AS map, 2020 + i // 2048 AS year
	FROM range(5000) AS numbers(i);
`

// parquetConditions are the same in both languages, unless DuckDB's follows a |.
var parquetConditions = []string{
	"true", "tiny > 2 or flag", "not tiny = 1", "u32 > 4294967000", "u64 < 18446744073709551000", "single = -99.875",
	"ratio between 3 and 4.5", "price = -0.01 or price > 44.98", "huge >= 123456789012345678.901", "day < '1970-01-01'",
	"local > '2024-02-01 10:00:00'", "instant <= '2024-01-31T10:00:00Z'", "clock > '10:00:00'", "word in ('é', '')",
	"uuid = 'c4ca4238-a0b9-2382-0dcc-509a6f75849b'", "email like '%77@%'", "struct.a = 4 and year = 2021",
	"list[*] = 2|list_contains(list, 2)", "map.k1[0] > 4000|map['k1'][1] > 4000", "list is null", "id > tiny * 900",
}

func askDuckDB(t *testing.T, script string) string {
	t.Helper()
	command := exec.Command("duckdb", "-no-init", "-bail", "-list", "-noheader", "base.db")
	command.Stdin = strings.NewReader("SET TimeZone = 'UTC'; SET threads = 1;\n" + script)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("duckdb: %v: %s", err, out)
	}
	return string(out)
}

func filterParquet(t *testing.T, name, condition string, options rows.FilterOptions) {
	t.Helper()
	if _, err := rows.Filter(t.Context(), rows.Files(name), rowsift.MustCompile(condition), options); err != nil {
		t.Fatalf("%s: %v", condition, err)
	}
}

// DuckDB writes a table in several ways. rowsift must read the same rows,
// select the same, and write what DuckDB reads back.
func TestParquetAgreesWithDuckDB(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		missing(t, "duckdb")
	}
	t.Chdir(t.TempDir())
	var queries strings.Builder
	for _, condition := range parquetConditions {
		theirs := condition[strings.IndexByte(condition, '|')+1:]
		fmt.Fprintf(&queries, "SELECT string_agg(id, ' ' ORDER BY id) FROM t WHERE %s;\n", theirs)
	}
	selected := strings.Split(askDuckDB(t, parquetTable+queries.String()), "\n")
	asJSON := askDuckDB(t, `SELECT to_json(r) FROM (SELECT * REPLACE (
		huge::TEXT::JSON AS huge, single::TEXT::JSON AS single,
		replace(local::TEXT, ' ', 'T') AS local,
		strftime(instant, '%Y-%m-%dT%H:%M:%SZ') AS instant) FROM t ORDER BY id) AS r;`)

	for name, options := range map[string]string{
		"snappy.parquet": "ROW_GROUP_SIZE 2048",
		"zstd.parquet":   "COMPRESSION zstd, PARQUET_VERSION v2",
		"gzip.parquet":   "COMPRESSION gzip, DICTIONARY_SIZE_LIMIT 0",
		"lz4.parquet":    "COMPRESSION lz4, PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 0",
		"folder":         "COMPRESSION brotli, PARTITION_BY (year)",
	} {
		t.Run(name, func(t *testing.T) {
			askDuckDB(t, fmt.Sprintf("COPY t TO '%s' (FORMAT parquet, %s);", name, options))
			var all strings.Builder
			filterParquet(t, name, "true", rows.FilterOptions{Kept: &all})
			expectSameObjects(t, all.String(), asJSON)
			for i, condition := range parquetConditions {
				ours, _, _ := strings.Cut(condition, "|")
				var ids strings.Builder
				filterParquet(
					t,
					name,
					ours,
					rows.FilterOptions{Kept: &ids, Select: []string{"id"}, Write: rows.WriteOptions{Format: rows.CSV}},
				)
				if got := strings.Join(strings.Fields(ids.String())[1:], " "); got != selected[i] {
					t.Errorf("%s selects %.200s, and in DuckDB %.200s", ours, got, selected[i])
				}
			}
			expectCopiesToAgree(t, name)
		})
	}
}

func expectSameObjects(t *testing.T, ours, theirs string) {
	t.Helper()
	a, b := strings.Split(ours, "\n"), strings.Split(theirs, "\n")
	if len(a) != len(b) {
		t.Fatalf("there are %d rows, and in DuckDB %d", len(a)-1, len(b)-1)
	}
	for i := range len(a) - 1 {
		var x, y map[string]any
		if json.Unmarshal([]byte(a[i]), &x) != nil || json.Unmarshal([]byte(b[i]), &y) != nil ||
			!reflect.DeepEqual(x, y) {
			t.Fatalf("a row is\n%s\nand in DuckDB\n%s", a[i], b[i])
		}
	}
}

// expectCopiesToAgree parts the rows between two files, which DuckDB must find to be the table again.
func expectCopiesToAgree(t *testing.T, name string) {
	t.Helper()
	var kept, rest bytes.Buffer
	filterParquet(
		t,
		name,
		"tiny > 2",
		rows.FilterOptions{Kept: &kept, Rest: &rest, Write: rows.WriteOptions{Format: rows.Parquet}},
	)
	if err := errors.Join(
		os.WriteFile("kept", kept.Bytes(), 0o600),
		os.WriteFile("rest", rest.Bytes(), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	// The last two queries make DuckDB skip by the bounds that were written.
	got := askDuckDB(t, `CREATE TEMP VIEW copy AS FROM read_parquet(['kept', 'rest']);
		SELECT count(*) FROM ((FROM t EXCEPT ALL FROM copy) UNION ALL (FROM copy EXCEPT ALL FROM t));
		SELECT count(*) FROM ((DESCRIBE t) EXCEPT (DESCRIBE copy));
		SELECT count(*) FROM copy WHERE huge < 0 AND price < 0;
		SELECT count(*) FROM copy WHERE u64 > 18446744073709551605 AND u32 > 4294967285;`)
	if want := "0\n0\n500\n10\n"; got != want {
		t.Errorf("of the copy, DuckDB says %q, want %q", got, want)
	}
}
