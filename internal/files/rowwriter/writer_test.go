package rowwriter_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/files/rowwriter"
)

func written(t *testing.T, options rowwriter.Options, names []string, records ...[]rowwriter.Cell) string {
	t.Helper()
	var got strings.Builder
	w := rowwriter.New(&got, options)
	if err := w.Start(names); err != nil {
		t.Fatal(err)
	}
	for _, cells := range records {
		if _, err := w.Write(w.Append(nil, cells)); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return got.String()
}

func TestWriterFormats(t *testing.T) {
	records := [][]rowwriter.Cell{
		{{Text: "1.50", JSON: true}, {Text: "a,\"b\"\t\x1b"}},
		{{JSON: true}, {Text: `{ "k": ["x y"] }`, JSON: true}},
	}
	first, second := `{"n":1.50,"v":"a,\"b\"\t\u001b"}`, `{"n":null,"v":{"k":["x y"]}}`
	for format, want := range map[string]string{
		"csv":   "n,v\n1.50,\"a,\"\"b\"\"\t\x1b\"\n,\"{\"\"k\"\":[\"\"x y\"\"]}\"\n",
		"tsv":   "n\tv\n1.50\t\"a,\"\"b\"\"\t\x1b\"\n\t\"{\"\"k\"\":[\"\"x y\"\"]}\"\n",
		"jsonl": first + "\n" + second + "\n",
		"json":  "[\n" + first + ",\n" + second + "\n]\n",
		"table": "   n  v\n────  ─────────────\n1.50  a,\"b\"\\t\\u001b\n      {\"k\":[\"x y\"]}\n",
	} {
		if got := written(t, rowwriter.Options{Format: format}, []string{"n", "v"}, records...); got != want {
			t.Errorf("%v: got\n%swant\n%s", format, got, want)
		}
	}
	if got := written(t, rowwriter.Options{Format: "json"}, nil); got != "[]\n" {
		t.Errorf("no rows as JSON: %q", got)
	}
}

func TestFormulasStayText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-2+3": "'-2+3", "+cmd|x": "'+cmd|x",
		"\t=1": "\"'\t=1\"", " =a,b": `"' =a,b"`,
		"-5": "-5", "+1.5e3": "+1.5e3", "-1,5": `"-1,5"`, "-": "-", "a=b": "a=b",
		"-$5.00": "-$5.00", "+44 20 7946 0000": "+44 20 7946 0000", "-5 kg": "-5 kg", "--": "--",
		"-A1": "'-A1", "-$A$1": "'-$A$1", "-5 A1": "'-5 A1", "+1-SUM(1)": "'+1-SUM(1)",
		"-name": "'-name", "-1|x!y": "'-1|x!y",
		"": `""`,
	} {
		got := written(t, rowwriter.Options{}, []string{"=h"}, []rowwriter.Cell{{Text: text}})
		if got != "'=h\n"+want+"\n" {
			t.Errorf("%q was written as %q", text, got)
		}
	}
	got := written(t, rowwriter.Options{RawCells: true}, []string{"h"}, []rowwriter.Cell{{Text: `"=1"`, JSON: true}})
	if got != "h\n=1\n" {
		t.Errorf("a raw cell was written as %q", got)
	}
}

func TestLongTableKeepsEveryRow(t *testing.T) {
	records := make([][]rowwriter.Cell, 2500)
	for i := range records {
		records[i] = []rowwriter.Cell{{Text: "x"}}
	}
	records[2000] = []rowwriter.Cell{{Text: "longer"}}
	got := written(t, rowwriter.Options{Format: "table"}, []string{"h"}, records...)
	if strings.Count(got, "x\n") != 2499 || !strings.Contains(got, "\nlonger\n") || strings.Count(got, "h\n") != 1 {
		t.Errorf("got %d lines", strings.Count(got, "\n"))
	}
}
