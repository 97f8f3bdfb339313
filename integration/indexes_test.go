package integration

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/sqlgen"
)

// usesIndex says, for each condition, whether the engine should look its rows up in an index.
var usesIndex = map[string]bool{
	"m = 1": true, "m in (1, 2)": true, "m between 1 and 2": true, "m is null": true, "x > 100.5": true,
	"price = 19.99": true,
	"t = 'a'":       true, "t in ('a', 'é')": true, "t starts with 'a_b'": true, "t glob 'a*'": true,
	"t like 'a_b%c'": true,
	"uid = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'": true,
	"at >= 2034-01-31": true, "at > now() - 7d": true, "date(at) = 2024-01-31": true, "year(at) = 1999": true,
	"local < 2000-01-01 08:30":      true,
	"date(at) > current_date() - 7": true, "born = 2024-01-31": true, "born > current_date()": true,
	"year(born) = 1999": true,
	"m + 1 = 2":         false, "month(at) = 1": false, "t ends with 'a'": false,
}

var indexedColumns = []string{"m", "x", "price", "t", "uid", "mode", "at", "local", "born"}

// testIndexes asks for the plan of each condition, with and without a schema, inline and bound.
func testIndexes(t *testing.T, dialect sqlgen.Dialect, conditions map[string]bool,
	explain func(sqlgen.Clause) (plan string, indexed bool, err error),
) {
	for condition, want := range conditions {
		for mode := range 4 {
			var options []rowsift.Option
			if mode&1 != 0 {
				options = append(options, rowsift.WithSchema(tableSchema()))
			} else if strings.HasPrefix(condition, "mode") {
				continue // only a schema tells that a value is a member of an enum
			}
			clause, err := sqlgen.Where(rowsift.MustCompile(condition, options...), dialect,
				sqlgen.Options{Inline: mode&2 != 0})
			if err != nil {
				t.Fatal(err)
			}
			if plan, indexed, err := explain(clause); err != nil || indexed != want {
				t.Errorf("%s: %s\n%s %v", condition, clause.SQL, plan, err)
			}
		}
	}
}

func TestPostgresUsesIndexes(t *testing.T) {
	db := connectPostgres(t)
	for _, column := range indexedColumns {
		execute(t, db, "CREATE INDEX ON t0 ("+column+")")
	}
	execute(t, db, "CREATE INDEX ON t0 (t varchar_pattern_ops); CREATE INDEX ON t0 (lower(s)); SET enable_seqscan = "+
		"off")
	conditions := maps.Clone(usesIndex)
	conditions["lower(s) = 'a'"], conditions["mode = 'air'"] = true, true
	testIndexes(t, sqlgen.Postgres, conditions, func(clause sqlgen.Clause) (plan string, indexed bool, err error) {
		err = db.QueryRow("EXPLAIN (FORMAT YAML) SELECT * FROM t0 WHERE "+clause.SQL, clause.Args...).Scan(&plan)
		return plan, strings.Contains(plan, "Index Cond"), err
	})
}

func TestMySQLUsesIndexes(t *testing.T) {
	lookup := regexp.MustCompile(`"access_type": "(ref|range)"|"index_access_type": "index_(lookup|range_scan)"`)
	for variable, title := range map[string]string{"ROWSIFT_MYSQL": "MySQL", "ROWSIFT_MARIADB": "MariaDB"} {
		t.Run(strings.ToLower(title), func(t *testing.T) {
			db := connectMySQL(t, variable, title)
			for _, column := range indexedColumns {
				execute(t, db, "CREATE INDEX `"+column+"` ON t0 (`"+column+"`)")
			}
			// The table is so small that reading all of it would be cheaper.
			from := "t0 FORCE INDEX (`" + strings.Join(indexedColumns, "`, `") + "`)"
			testIndexes(t, sqlgen.MySQL, usesIndex, func(clause sqlgen.Clause) (plan string, indexed bool, err error) {
				err = db.QueryRow("EXPLAIN FORMAT=JSON SELECT * FROM "+from+" WHERE "+clause.SQL,
					clause.Args...).Scan(&plan)
				return plan, lookup.MatchString(plan), err
			})
		})
	}
}

// byHand has, for each condition, the SQL that a careful person would write for it.
var byHand = map[string]string{
	"status = 'void' and total > 100": "status = 'void' AND total > 100",
	"created >= 2024-01-21 19:00":     "created >= '2024-01-21 19:00Z'",
	"date(created) = 2024-01-01":      "created >= '2024-01-01 00:00Z' AND created < '2024-01-02 00:00Z'",
	"timeout > 499m55s":               "timeout > 29995000000000",
	"tags contains 't7'":              "tags @> '{t7}'",
	"tags[*] in ('t7', 't8')":         "tags && '{t7,t8}'",
	"any(tags, t -> t = 't7')":        "tags @> '{t7}'",
	"meta.plan = 'p7'":                `meta @> '{"plan": "p7"}'`,
	"meta.plan in ('p7', 'p8')":       `meta @> '{"plan": "p7"}' OR meta @> '{"plan": "p8"}'`,
	"meta.seats = 7":                  `meta @> '{"seats": 7}'`,
	"'r7' in meta.regions":            `meta @> '{"regions": ["r7"]}'`,
	"meta.regions[*] = 'r7'":          `meta @> '{"regions": ["r7"]}'`,
	"loose.plan = 'p7'":               `loose @> '{"plan": "p7"}'`,
	"extra.owner.name = 'o7'":         "extra -> 'owner' ->> 'name' = 'o7'",
	"extra.rank > 29995":              "(extra ->> 'rank')::numeric > 29995",
	"items[*].sku = 's7'":             "id IN (SELECT order_id FROM items WHERE sku = 's7')",
	"any(items, i -> i.sku = 's7' and i.total > 1)": "id IN (SELECT order_id FROM items " +
		"WHERE sku = 's7' AND total > 1)",
	"id = 7 and sum(items[*].total) > 1": "id = 7 AND " +
		"(SELECT sum(total) FROM items WHERE order_id = orders.id) > 1",
}

const largeTables = `
	CREATE TABLE orders AS SELECT
		CAST(i AS bigint) AS id, CASE WHEN i % 10000 = 0 THEN 'void' ELSE 'paid' END AS status,
		CAST(i AS numeric) AS total,
		TIMESTAMPTZ '2024-01-01 00:00Z' + i * INTERVAL '1 minute' AS created, i * 1000000000::bigint AS timeout,
		ARRAY['t' || i, 'all'] AS tags, document AS meta, document AS loose,
		JSONB_BUILD_OBJECT('owner', JSONB_BUILD_OBJECT('name', 'o' || i), 'rank', i) AS extra
	FROM GENERATE_SERIES(1, 30000) AS i,
		JSONB_BUILD_OBJECT('plan', 'p' || i, 'seats', i, 'regions', ARRAY['r' || i]) AS document;
	CREATE TABLE items AS SELECT id AS order_id, 's' || id AS sku, total - 1 AS total FROM orders;
	ALTER TABLE orders ADD PRIMARY KEY (id);
	CREATE INDEX ON orders (status); CREATE INDEX ON orders (created); CREATE INDEX ON orders (timeout);
	CREATE INDEX ON orders USING gin (tags); CREATE INDEX ON orders USING gin (meta jsonb_path_ops);
	CREATE INDEX ON orders USING gin (loose);
	CREATE INDEX ON orders ((extra -> 'owner' ->> 'name')); CREATE INDEX ON orders (((extra ->> 'rank')::numeric));
	CREATE INDEX ON items (sku); CREATE INDEX ON items (order_id);
	ANALYZE`

type largeOrder struct {
	ID      int64         `json:"id"`
	Status  string        `json:"status"`
	Total   float64       `json:"total"`
	Created time.Time     `json:"created"`
	Timeout time.Duration `json:"timeout"`
	Tags    []string      `json:"tags"`
	Meta    struct {
		Plan    string   `json:"plan"`
		Seats   int      `json:"seats"`
		Regions []string `json:"regions"`
	} `json:"meta"`
	Loose json.RawMessage `json:"loose"`
	Extra struct {
		Owner map[string]string `json:"owner"`
		Rank  int               `json:"rank"`
	} `json:"extra"`
	Items []struct {
		Sku   string  `json:"sku"`
		Total float64 `json:"total"`
	} `json:"items"`
}

// buffersRead runs a query as a prepared statement, and returns how many buffers it reads and how many rows it gives.
func buffersRead(t *testing.T, db *sql.DB, where sqlgen.Clause) (buffers, rows float64) {
	t.Helper()
	execute(t, db, "DEALLOCATE ALL")
	execute(t, db, "PREPARE q AS SELECT * FROM orders WHERE "+where.SQL)
	args := make([]string, len(where.Args))
	for i, arg := range where.Args {
		args[i] = inQuotes(fmt.Sprint(arg), "'")
	}
	statement := strings.TrimSuffix("EXECUTE q("+strings.Join(args, ", ")+")", "()")
	var text []byte
	var plans []struct{ Plan map[string]any }
	check(t, db.QueryRow("EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) "+statement).Scan(&text))
	check(t, json.Unmarshal(text, &plans))
	top := plans[0].Plan
	return top["Shared Hit Blocks"].(float64) + top["Shared Read Blocks"].(float64), top["Actual Rows"].(float64)
}

func TestPostgresReadsNoMoreThanSQLByHand(t *testing.T) {
	source, _ := inSchema(t, "large")
	db := open(t, "pgx", source+" default_query_exec_mode=simple_protocol")
	execute(t, db, largeTables)
	items := sqlgen.Relation{Table: "items", On: map[string]string{"order_id": "id"}, Types: typesOf(t, db, "items")}
	options := sqlgen.Options{Types: typesOf(t, db, "orders"), Relations: map[string]sqlgen.Relation{"items": items}}
	expect := func(condition string, filter *rowsift.Filter, options sqlgen.Options) {
		clause, err := sqlgen.Where(filter, sqlgen.Postgres, options)
		check(t, err)
		buffersRead(t, db, clause) // The first use of an index reads a little more.
		least, wantRows := buffersRead(t, db, sqlgen.Clause{SQL: byHand[condition]})
		buffers, rows := buffersRead(t, db, clause)
		t.Logf("%s: %v buffers, and %v by hand", condition, buffers, least)
		if buffers > 2*least || least > 100 || rows != wantRows {
			t.Errorf("%s gives %v rows, and by hand %v, as %s", condition, rows, wantRows, clause.SQL)
		}
	}
	compile := func(condition string) *rowsift.Filter {
		filter, err := rowsift.CompileFor[largeOrder](condition)
		check(t, err)
		return filter.Filter
	}
	for condition := range byHand {
		expect(condition, compile(condition), options)
	}
	// A statement that has run five times may get one plan for all arguments.
	execute(t, db, "SET plan_cache_mode = force_generic_plan")
	for _, condition := range []string{"created >= 2024-01-21 19:00", "date(created) = 2024-01-01"} {
		expect(condition, compile(condition), options)
		expect(condition, rowsift.MustCompile(condition), sqlgen.Options{})
	}
}
