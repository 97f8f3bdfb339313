package docs_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// TestCases runs the blocks that give a row and then conditions with their answers.
func TestCases(t *testing.T) {
	ran := 0
	for _, page := range pages(t) {
		for _, b := range blocks(read(t, page)) {
			if b.language != "cases" {
				continue
			}
			var kind, row string
			for line := range strings.Lines(b.text) {
				word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
				if word == "row" || word == "csv" {
					kind, row = word, strings.TrimSpace(rest)
				} else if got := answer(rest, kind, row); got != word {
					t.Errorf("%s:%d: got %s: %s", page, b.line, got, line)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("no cases")
	}
}

func answer(condition, kind, row string) string {
	f, err := rowsift.Compile(condition)
	if err != nil {
		return "error"
	}
	if kind == "row" {
		truth, _ := f.TestJSON([]byte(row))
		return truth.String()
	}
	header, record, _ := strings.Cut(row, " | ")
	bound, err := f.BindCSV(strings.Split(header, ","))
	if err != nil {
		return "error"
	}
	truth, _ := bound.Test(strings.Split(record, ","))
	return truth.String()
}

// TestFunctionsPage holds functions.md equal to the records. UPDATE=1 writes it.
func TestFunctionsPage(t *testing.T) {
	expectFile(t, "functions.md", functionsPage())
}

// TestComparisonTables holds the tables in language.md equal to the one that the product reads. UPDATE=1 writes them.
func TestComparisonTables(t *testing.T) {
	page := read(t, "language.md")
	tables := map[string]string{"rankings": "| Ranking | From the lowest to the highest |\n|---|---|\n"}
	for _, ranking := range value.Rankings {
		ranks := strings.ReplaceAll(strings.Join(ranking.Ranks, ","), " ", "` or `")
		tables["rankings"] += fmt.Sprintf("| A%s | `%s` |\n", ranking.Name[1:], strings.ReplaceAll(ranks, ",", "`; `"))
	}
	for name, pairs := range map[string][]value.Pair{"value pairs": value.ValuePairs, "text pairs": value.TextPairs} {
		table := "| Sides | `=` and `in` | `<`, `<=`, `>` and `>=` |\n|---|---|---|\n"
		for _, p := range pairs {
			table += fmt.Sprintf("| %s | %s | %s |\n", p.Sides, p.Equal, p.Order)
		}
		tables[name] = table
	}
	for name, table := range tables {
		start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->\n"
		before, rest, found := strings.Cut(page, start)
		_, after, foundEnd := strings.Cut(rest, end)
		if !found || !foundEnd {
			t.Fatalf("language.md has no place for the %s", name)
		}
		page = before + start + "\n" + table + "\n" + end + after
	}
	expectFile(t, "language.md", page)
}

// expectFile holds a generated file to its content, or writes it if UPDATE is set.
func expectFile(t *testing.T, name, want string) {
	if os.Getenv("UPDATE") != "" {
		write(t, name, want)
	}
	if read(t, name) != want {
		t.Errorf("%s is out of date: run UPDATE=1 go test ./docs", name)
	}
}

func functionsPage() string {
	var b strings.Builder
	b.WriteString(`# Functions and operators

<!-- Generated from the records of functions and operators by UPDATE=1 go test ./docs -->

Names may be in any letter case. Null in gives null out, unless the entry says otherwise.
[The language](language.md) says how values are read and compared.
`)
	group := ""
	for f := range funcs.All() {
		if f.Group != group {
			group = f.Group
			fmt.Fprintf(&b, "\n## %s\n\n| Function | Gives | Example |\n|---|---|---|\n", group)
		}
		names, examples := []string{code(f.Signature())}, []string{}
		for _, alias := range f.Aliases {
			names = append(names, code(alias+"()"))
		}
		for _, example := range f.Examples {
			examples = append(examples, code(example.Source)+" → "+code(example.Result))
		}
		fmt.Fprintf(&b, "| %s | %s | %s |\n", strings.Join(names, ", "), f.Doc, strings.Join(examples, "<br>"))
	}
	b.WriteString("\n## Operators\n\nLoosest first. Operators of one level bind equally, from the left.\n\n")
	b.WriteString("| Level | Operator | Negated | Meaning | A true example |\n|---|---|---|---|---|\n")
	for _, o := range lang.Operators() {
		doc := strings.NewReplacer("|", `\|`, "*", `\*`).Replace(o.Doc)
		fmt.Fprintf(&b, "| %d | %s | %s | %s | %s |\n",
			o.Precedence, code(o.Spellings...), code(o.Negations...), doc, code(o.Example))
	}
	return b.String()
}

func code(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
	}
	return strings.Join(quoted, ", ")
}
