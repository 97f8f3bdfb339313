package integration

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"
)

// query selects ids from the table, which is named t0.
type query struct {
	SQL  string
	Args []any
	// Zone is the session's.
	Zone string
}

type result struct {
	IDs   []int  `json:"ids"`
	Error string `json:"error"`
}

// An engine holds the table, and answers a batch of queries.
type engine func(queries []query) []result

// missing skips a test whose engine is not there, which CI must not do.
func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing; integration/run installs it", what)
}

func needPython(t *testing.T, module string) {
	t.Helper()
	if exec.Command("python3", "-c", "import "+module).Run() != nil {
		missing(t, "the Python module "+module)
	}
}

func inQuotes(name, quote string) string {
	return quote + strings.ReplaceAll(name, quote, quote+quote) + quote
}

// listed joins what each column gives.
func listed(first string, each func(column) string) string {
	parts := []string{first}
	for _, c := range columns {
		parts = append(parts, each(c))
	}
	return strings.Join(parts, ", ")
}

func open(t *testing.T, driver, source string) *sql.DB {
	t.Helper()
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1) // a temporary table and a zone belong to one connection
	t.Cleanup(func() { db.Close() })
	return db
}

func execute(t *testing.T, db *sql.DB, statement string, args ...any) {
	t.Helper()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func selectIDs(db *sql.DB, q query) (r result) {
	rows, err := db.Query(q.SQL, q.Args...)
	if err == nil {
		for rows.Next() && err == nil {
			r.IDs = append(r.IDs, 0)
			err = rows.Scan(&r.IDs[len(r.IDs)-1])
		}
		err = errors.Join(err, rows.Err(), rows.Close())
	}
	if err != nil {
		r.Error = err.Error()
	}
	return r
}

func connectPostgres(t *testing.T) *sql.DB {
	source := os.Getenv("ROWSIFT_POSTGRES")
	if source == "" {
		missing(t, "PostgreSQL")
	}
	return open(t, "pgx", source)
}

func startPostgres(t *testing.T) engine {
	db := connectPostgres(t)
	execute(t, db, "CREATE TEMPORARY TABLE t0 ("+listed("id integer", func(c column) string { return inQuotes(c.name, `"`) + " " + c.postgres })+")")
	execute(t, db, "INSERT INTO t0 SELECT * FROM json_populate_recordset(NULL::t0, $1)", string(tableJSON(t)))
	return func(queries []query) (results []result) {
		for i, q := range queries {
			// The clause must mean the same under either setting.
			execute(t, db, "SELECT set_config('TimeZone', $1, false), set_config('standard_conforming_strings', $2, false)", q.Zone, fmt.Sprint(i%4 < 2))
			results = append(results, selectIDs(db, q))
		}
		return results
	}
}

func startSQLite(t *testing.T) engine {
	db := open(t, "sqlite", ":memory:")
	affinities := map[string]string{"SMALLINT": "INTEGER", "BIGINT": "INTEGER", "BOOLEAN": "INTEGER", "INTEGER": "INTEGER", "DOUBLE": "REAL", "DECIMAL(10, 2)": "NUMERIC", "VARCHAR": "TEXT"}
	execute(t, db, "CREATE TABLE t0 ("+listed("id INTEGER", func(c column) string { return inQuotes(c.name, `"`) + " " + affinities[c.duckdb] })+")")
	for _, row := range table {
		args := []any{row["id"]}
		for _, c := range columns {
			value := row[c.name]
			if affinities[c.duckdb] == "" && value != nil {
				data, _ := json.Marshal(value)
				value = strings.Trim(string(data), `"`)
			}
			args = append(args, value)
		}
		execute(t, db, "INSERT INTO t0 VALUES (?"+strings.Repeat(", ?", len(columns))+")", args...)
	}
	return func(queries []query) (results []result) {
		for _, q := range queries {
			results = append(results, selectIDs(db, q))
		}
		return results
	}
}

func startDuckDB(t *testing.T) engine {
	if _, err := exec.LookPath("duckdb"); err != nil {
		missing(t, "duckdb")
	}
	types := listed("id: 'INTEGER'", func(c column) string { return inQuotes(c.name, `"`) + ": " + inQuotes(c.duckdb, "'") })
	setup := "SET autoinstall_known_extensions = false; SET threads = 1;\n" +
		"CREATE TABLE t0 AS FROM read_json(" + inQuotes(tableFile(t), "'") + ", columns = {" + types + "});\n"
	return func(queries []query) []result {
		const separator = "-- next --\n"
		script := bytes.NewBufferString(setup)
		for _, q := range queries {
			fmt.Fprintf(script, ".print '%s'\nSET TimeZone = '%s';\nPREPARE q AS %s;\nEXECUTE q%s;\nDEALLOCATE q;\n", strings.TrimSpace(separator), q.Zone, q.SQL, duckArgs(q.Args))
		}
		command := exec.Command("duckdb", "-no-init", "-list", "-noheader")
		command.Stdin = script
		output, _ := command.CombinedOutput() // each failure is in the output
		parts := strings.Split(string(output), separator)
		if parts[0] != "" || len(parts) != len(queries)+1 {
			t.Fatalf("duckdb gave %d answers to %d queries: %s", len(parts)-1, len(queries), parts[0])
		}
		results := make([]result, len(queries))
		for i, part := range parts[1:] {
			if json.Unmarshal([]byte("["+strings.Join(strings.Fields(part), ",")+"]"), &results[i].IDs) != nil {
				results[i].Error = part
			}
		}
		return results
	}
}

// duckArgs spells texts in hexadecimal, so that they owe nothing to the quoting under test.
func duckArgs(args []any) string {
	var spelled []string
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			spelled = append(spelled, fmt.Sprintf("decode(from_hex('%x'))", arg))
		case float64:
			spelled = append(spelled, fmt.Sprintf("'%v'::DOUBLE", arg))
		default:
			spelled = append(spelled, fmt.Sprintf("'%d'::BIGINT", arg))
		}
	}
	if spelled == nil {
		return ""
	}
	return "(" + strings.Join(spelled, ", ") + ")"
}

func startSpark(t *testing.T) engine {
	needPython(t, "pyspark")
	script, err := os.ReadFile("testdata/spark.py")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("python3", "-c", string(script), tableFile(t), listed("id INT", func(c column) string { return inQuotes(c.name, "`") + " " + c.spark }))
	command.Dir = t.TempDir()
	var log bytes.Buffer
	command.Stderr = &log
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop := func() {
		in.Close()
		_, _ = io.Copy(io.Discard, out)
		_ = command.Wait()
	}
	t.Cleanup(stop)
	encoder, decoder := json.NewEncoder(in), json.NewDecoder(out)
	return func(queries []query) (results []result) {
		batch := make([]sparkQuery, len(queries))
		for i, q := range queries {
			batch[i] = forSpark(q)
		}
		if err := errors.Join(encoder.Encode(batch), decoder.Decode(&results)); err != nil {
			stop()
			t.Fatalf("Spark has stopped: %v\n%s", err, &log)
		}
		return results
	}
}

// sparkQuery has its arguments by name.
type sparkQuery struct {
	SQL  string         `json:"sql"`
	Args map[string]any `json:"args"`
	Zone string         `json:"zone"`
}

func forSpark(q query) sparkQuery {
	args := map[string]any{}
	for _, arg := range q.Args {
		named, ok := arg.(sql.NamedArg)
		if !ok {
			named = sql.Named("p1", arg) // the guard's
		}
		if f, ok := named.Value.(float64); ok {
			named.Value = json.Number(fmt.Sprintf("%.17e", f)) // or a whole one would arrive as an int
		}
		args[named.Name] = named.Value
	}
	return sparkQuery{q.SQL, args, q.Zone}
}
