package reference_test

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/parser"
)

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no case files")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		env := reference.Env{Now: time.Now()}
		for i, line := range strings.Split(string(text), "\n") {
			switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
			case "row":
				env.Row = jsonRow(t, rest)
			case "csv":
				env.Row = csvRow(t, rest)
			case "true", "false", "unknown", "invalid":
				tree, err := parser.Parse(withBackticks(rest, env.Row))
				if err != nil {
					t.Fatal(err)
				}
				if got := env.Test(tree.Root); got.String() != word {
					t.Errorf("%s:%d: got %v: %s", file, i+1, got, line)
				}
			}
		}
	}
}

// withBackticks marks the columns such as sc-status, since the reference knows no header.
// A name whose parts are all columns too stays arithmetic.
func withBackticks(condition string, row map[string]any) string {
	return regexp.MustCompile(`\w+(?: ?[-/] ?\w+)+`).ReplaceAllStringFunc(condition, func(written string) string {
		name := strings.ReplaceAll(written, " ", "")
		_, isColumn := row[name].(reference.Cell)
		parts := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '/' })
		if isColumn && slices.ContainsFunc(parts, func(part string) bool { return row[part] == nil }) {
			return "`" + name + "`"
		}
		return written
	})
}

func jsonRow(t *testing.T, text string) (row map[string]any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&row); err != nil {
		t.Fatal(err)
	}
	return row
}

// csvRow holds each cell under its column's exact name and its loose one.
func csvRow(t *testing.T, text string) map[string]any {
	lines, err := csv.NewReader(strings.NewReader(strings.Replace(text, " | ", "\n", 1))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	row := map[string]any{}
	for i, column := range lines[0] {
		row[column], row[words.LooseName(column)] = reference.Cell(lines[1][i]), reference.Cell(lines[1][i])
		if outer, inner, ok := strings.Cut(column, "."); ok {
			row[outer] = map[string]any{inner: row[column]}
		}
	}
	return row
}
