package integration

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/sqlgen"
)

// No engine is at hand for these dialects. A parse shows that the syntax is sound, and no more.
func TestSqlglotParses(t *testing.T) {
	needPython(t, "sqlglot")
	for dialect, sqlglotName := range map[sqlgen.Dialect]string{
		sqlgen.Snowflake: "snowflake", sqlgen.Redshift: "redshift", sqlgen.Synapse: "tsql",
	} {
		t.Run(string(dialect), func(t *testing.T) {
			const unsound = "(a = 'O'Brien')" // which must fail, or the parse shows nothing
			clauses := append(append(goldenClauses(t, dialect), generatedClauses(dialect)...), unsound)
			input, _ := json.Marshal(clauses)
			command := exec.Command("python3", "testdata/parse.py", sqlglotName)
			command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
			output, err := command.Output()
			var failures []string
			if err != nil || json.Unmarshal(output, &failures) != nil || len(failures) != len(clauses) {
				t.Fatalf("sqlglot gave %q, %v", output, err)
			}
			for i, failure := range failures {
				if (failure != "") != (clauses[i] == unsound) {
					t.Fatalf("%s\n%s", failure, clauses[i])
				}
			}
			t.Logf("%s: %d clauses parse", dialect, len(clauses)-1)
		})
	}
}

func goldenClauses(t *testing.T, dialect sqlgen.Dialect) (clauses []string) {
	golden, err := os.ReadFile("../sqlgen/testdata/" + string(dialect) + ".sql")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(golden)) {
		if strings.HasPrefix(line, "(") {
			clauses = append(clauses, line)
		}
	}
	return clauses
}

func generatedClauses(dialect sqlgen.Dialect) (clauses []string) {
	for n := range uint64(600) {
		if tr, ok := newTrial(n, dialect, "condition"); ok {
			if clause, err := sqlgen.Where(tr.filter, dialect,
				sqlgen.Options{Invert: tr.options.Invert, Inline: n%2 == 0}); err == nil {
				clauses = append(clauses, clause.SQL)
			}
		}
	}
	return clauses
}
