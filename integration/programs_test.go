package integration

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// These engines have no driver in pure Go. They run as programs of their own.

func startDuckDB(t *testing.T) engine {
	if _, err := exec.LookPath("duckdb"); err != nil {
		missing(t, "duckdb")
	}
	types := listed("id: 'INTEGER'", func(c column) string {
		return inQuotes(c.name, `"`) + ": " + inQuotes(c.sql.duckdb, "'")
	})
	setup := "SET autoinstall_known_extensions = false; SET threads = 1;\n" +
		"CREATE TABLE t0 AS FROM read_json(" + inQuotes(tableFile(t), "'") + ", columns = {" + types + "});\n"
	return func(queries []query) []result {
		const separator = "-- next --\n"
		script := bytes.NewBufferString(setup)
		for _, q := range queries {
			fmt.Fprintf(script, ".print '%s'\nSET TimeZone = '%s';\nPREPARE q AS %s;\nEXECUTE q%s;\nDEALLOCATE q;\n",
				strings.TrimSpace(separator), q.Zone, q.SQL, duckArgs(q.Args))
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
	schema := listed("id INT", func(c column) string { return inQuotes(c.name, "`") + " " + c.sql.spark })
	return startScript(t, "python3", "testdata/spark.py", tableFile(t), schema)
}

func startZetaSQL(t *testing.T) engine {
	folder := setting(t, "ROWSIFT_ZETASQL", "ZetaSQL")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	free.Close()
	run := startScript(t, "node", "testdata/zetasql.js", folder, port)

	cells := listed("INT64(r.id) AS id", func(c column) string {
		value := c.sql.google
		if !strings.Contains(value, "cell") {
			value = "CAST(JSON_VALUE(cell) AS " + value + ")"
		}
		name := strings.NewReplacer(`\`, `\\`, "`", `\x60`, "'", `\'`).Replace(c.name)
		return fmt.Sprintf("(SELECT %s FROM UNNEST([r['%s']]) AS cell WHERE JSON_TYPE(cell) != 'null') AS `%[2]s`",
			value, name)
	})
	load := query{
		SQL:  "SELECT " + cells + " FROM UNNEST(JSON_QUERY_ARRAY(PARSE_JSON(?, wide_number_mode => 'round'))) AS r",
		Args: []any{string(tableJSON(t))}, Zone: "UTC",
	}
	if r := run([]query{load})[0]; r.Error != "" {
		t.Fatal(r.Error)
	}
	return run
}

// startScript runs a script that answers each line of JSON, a batch of queries, with a line of results.
func startScript(t *testing.T, interpreter, script string, args ...string) engine {
	script, err := filepath.Abs(script)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(interpreter, append([]string{script}, args...)...)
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
		batch := make([]scriptQuery, len(queries))
		for i, q := range queries {
			batch[i] = scriptQuery{q.SQL, namedArgs(q.Args), q.Zone, q.Mode}
		}
		if err := errors.Join(encoder.Encode(batch), decoder.Decode(&results)); err != nil {
			stop()
			t.Fatalf("%s has stopped: %v\n%s", script, err, &log)
		}
		return results
	}
}

type scriptQuery struct {
	SQL  string               `json:"sql"`
	Args map[string]scriptArg `json:"args"`
	Zone string               `json:"zone"`
	Mode int                  `json:"mode"`
}

// scriptArg is spelled as text, since a JSON number would lose its type, and in JavaScript its last digits.
type scriptArg struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// namedArgs calls the arguments p1, p2 and so on, unless they have names.
func namedArgs(args []any) map[string]scriptArg {
	byName := map[string]scriptArg{}
	for i, arg := range args {
		named, ok := arg.(sql.NamedArg)
		if !ok {
			named = sql.Named(fmt.Sprint("p", i+1), arg)
		}
		byName[named.Name] = scriptArg{
			strings.Replace(fmt.Sprintf("%T", named.Value), "float64", "double", 1), fmt.Sprint(named.Value),
		}
	}
	return byName
}
