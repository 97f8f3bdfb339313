package lint_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

// TestMain seeds the property tests. -rapid.seed=0 draws other cases each time.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func format(t failer, name, text string, width int) string {
	t.Helper()
	file, err := config.Read(name, text, config.Keys{})
	if err == nil {
		text, err = file.Apply(file.Format(width))
	}
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return text
}

func applyFixes(t failer, name, text string) string {
	t.Helper()
	fixed, err := lint.ApplyFixes(name, text, nil, lint.Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return fixed
}

func TestFixesAreEscapedForTheirPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"a.yaml", "filter: &a x = null # why\nwhere: *a\n", "filter: &a x is null # why\nwhere: *a\n"},
		{"a.yaml", "filter: 'x = 1 or\n   s = ‘a’'\n", "filter: 'x = 1 or\n   s = ''a'''\n"},
		{
			"a.yaml", "filter: >-  # note\n  1 < x\n  < 5\nnext: 1\n",
			"filter: >-  # note\n  1 < x\n  and x < 5\nnext: 1\n",
		},
		{"a.yaml", "where: [x => 1, x < 2]\n", "where: [x >= 1, x < 2]\n"},
		{"a.yaml", "filter: select * from t where `a b` > 1\n", "filter: \"`a b` > 1\"\n"},
		{"a.yaml", "filter: s = 'a #1' or s = 'b #2' # why\n", "filter: \"s = 'a #1' or s = 'b #2'\" # why\n"},
		{"a.json", `{"filter": "s = r'\\d'" /* why */}`, `{"filter": "s = '\\d'" /* why */}`},
		{"a.yaml", "filter: x = null and s = '{{ .S }}'\n", "filter: x is null and s = '{{ .S }}'\n"},
		{"a.yaml", "label: &a x = null\nfilter: *a\n", "label: &a x = null\nfilter: *a\n"},
		{"a.yaml", "filter: &a [x = null]\ntags: *a\n", "filter: &a [x = null]\ntags: *a\n"},
		{"a.toml", "filter = 's = ‘a’' # why\n", "filter = \"s = 'a'\" # why\n"},
		{"a.go", goFile("\"x = 1 and \" +\n`y => 2`"), goFile("\"x = 1 and \" +\n`y >= 2`")},
		{"a.go", goFile("`\"a b\" = 'c'`"), goFile("\"`a b` = 'c'\"")},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(c[1], "\n", lineEnd), strings.ReplaceAll(c[2], "\n", lineEnd)
			if got := applyFixes(t, c[0], text); got != want {
				t.Errorf("%q is fixed to\n%q, want\n%q", text, got, want)
			}
		}
	}
}

func TestGuessesAreNotApplied(t *testing.T) {
	for _, source := range []string{
		"status = 'unpaid'", "totals > 5", "(id = 1 or id = 2 and total > 5", "id = 1 total > 5",
		"customer.email like 'a*'",
		"hour(placed_at) between 22 and 6", "items.sku = 'a'", "id = 1 or id = 2 and total > 5", "log(total) > 1",
		"totl > 5", "totla > 5", "status = 'PAID'", "status = 'nwe'", "lower(status) = 'NEW'", "len(status) > 1",
		"status = 'new' and 'paid'", "total between 5000 and 1000", `status like 'a\.b'`, "items | length = 0",
	} {
		fixed, err := lint.ApplyFixes("", source, nil, withOrders(t))
		if fixed != source || len(lint.Condition(source, withOrders(t))) == 0 {
			t.Errorf("%s has no finding, or is fixed to %s: %v", source, fixed, err)
		}
	}
}

func TestOnlyTheSpellingOfANameIsFixed(t *testing.T) {
	fields, err := schema.Parse([]byte(`{"properties": {"user_id": {}, "latency_ms": {}, "power_mW": {}, "v1_5": {}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"userId": "user_id", "USER_ID": "user_id", "Power_mW": "power_mW",
		"latency_s": "latency_s", "power_MW": "power_MW", "v15": "v15",
	} {
		if got, _ := lint.ApplyFixes("", name+" > 5", nil, lint.Options{Schema: fields}); got != want+" > 5" {
			t.Errorf("%s is fixed to %s", name, got)
		}
	}
}

func TestFormatInPlace(t *testing.T) {
	for _, c := range [][3]string{
		{
			"a.yaml", "a:\n  - filter: first_field==1 && second_field==2 && third_field==3 # why\n",
			"a:\n  - filter: first_field = 1 and second_field = 2 and third_field = 3 # why\n",
		},
		{
			"a.yaml", "filter: |+ # why\n  first_field==1 -- one\n  && b\n\nnext: 1\n",
			"filter: |+ # why\n  first_field = 1 -- one\n  and b\n\nnext: 1\n",
		},
		{
			"a.yaml", "filter: >\n    first_field==1 && second_field==2 && third_field==3\n",
			"filter: >\n    first_field = 1\n    and second_field = 2\n    and third_field = 3\n",
		},
		{"a.yaml", "filter: >\n  a==1 -- this hides\n  && b\n", "filter: >\n  a==1 -- this hides\n  && b\n"},
		{
			"a.yaml", "filter: a==1 # rowsift:ignore\nwhere: b=={{ .B }}\ncondition: c==1\n",
			"filter: a==1 # rowsift:ignore\nwhere: b=={{ .B }}\ncondition: c = 1\n",
		},
		{"a.json", `{"filter": "a==\"b\" -- one\n&& c"}`, `{"filter": "a = \"b\" -- one\nand c"}`},
		{
			"a.toml", "filter = '''\n  first_field==1 && second_field==2 && third_field==3\n'''\n",
			"filter = '''\n  first_field = 1\n  and second_field = 2\n  and third_field = 3\n'''\n",
		},
		{"a.yaml", "filter: >\n  a==1\n  && b\n", "filter: >\n  a = 1\n  and b\n"},
		{"a.yaml", "filter: a==1\n  && b\n", "filter: a = 1\n  and b\n"},
		{"a.json", `{"filter": "a matches '\bx\b'&&b"}`, `{"filter": "a matches '\bx\b' and b"}`},
		{"a.yaml", "filter: &a a==1\nlabel: *a\n", "filter: &a a==1\nlabel: *a\n"},
		{"a.yaml", "filter: a=='{{ .A  }}'\n", "filter: a = '{{ .A  }}'\n"},
		{"a.go", goFile("`a==1`"), goFile("`a = 1`")},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(c[1], "\n", lineEnd), strings.ReplaceAll(c[2], "\n", lineEnd)
			if got := format(t, c[0], text, 44); got != want {
				t.Errorf("%q is formatted as\n%q, want\n%q", text, got, want)
			}
		}
	}
}

func goFile(condition string) string {
	return "package a\n\nimport \"github.com/rowsift/rowsift\"\n\n" +
		"// keep\nvar f = rowsift.MustCompile(" + condition + ") // keep\n"
}

// drawCondition returns an untidy condition whose texts and names are hard to quote.
// If it may have mistakes, they have certain fixes.
func drawCondition(t *rapid.T, mistakes bool) string {
	noise := rapid.StringOfN(rapid.RuneFrom([]rune("ab  \\\"'#:,[&*é😀\u00a0\t")), 0, 6, -1)
	var b strings.Builder
	for i := range rapid.IntRange(1, 5).Draw(t, "parts") {
		if i > 0 {
			b.WriteString(rapid.SampledFrom([]string{" and ", "&&", "\n  AND ", " -- note\nand "}).Draw(t, "joiner"))
		}
		shapes := []string{"NAME==TEXT", "NAME  <>  TEXT", "!(NAME IN(TEXT,1))", "NAME = TEXT", "TEXT IN NAME"}
		if mistakes {
			shapes = append(shapes, "NAME != null", "NAME => 1", "NAME isnull", "1 < NAME < 5", "NAME = ‘a’")
		}
		name := lang.QuoteName(fmt.Sprint("f", i, noise.Draw(t, "name")))
		text := "'" + strings.ReplaceAll(noise.Draw(t, "text"), "'", "''") + "'"
		b.WriteString(strings.NewReplacer("NAME", name, "TEXT",
			text).Replace(rapid.SampledFrom(shapes).Draw(t, "shape")))
	}
	return b.String()
}

// A sample is a file, and its format's own way to read it as a map whose key filter has the condition.
type sample struct {
	name, text string
	decode     func(text string) (map[string]any, error)
}

func decoder(unmarshal func([]byte, any) error) func(string) (map[string]any, error) {
	return func(text string) (document map[string]any, err error) {
		err = unmarshal([]byte(text), &document)
		return document, err
	}
}

func decodeGo(text string) (map[string]any, error) {
	file, err := goparser.ParseFile(token.NewFileSet(), "", text, 0)
	if err != nil {
		return nil, err
	}
	call := file.Decls[1].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0].(*ast.CallExpr)
	source, err := strconv.Unquote(call.Args[0].(*ast.BasicLit).Value)
	return map[string]any{"filter": source, "arguments": len(call.Args)}, err
}

// samplesOf writes a condition in each format and style.
// A style that cannot hold it gives a file that does not parse, or another condition.
func samplesOf(t *rapid.T, source string) (samples []sample) {
	inJSON, _ := json.Marshal(source)
	indented := strings.ReplaceAll(source, "\n", "\n    ")
	for _, value := range []string{
		indented + " # keep", "'" + strings.ReplaceAll(indented, "'", "''") + "'", string(inJSON) + " # keep",
		"| # keep\n    " + indented, ">-\n    " + indented, "|2\n    " + indented,
	} {
		samples = append(samples, sample{"a.yaml", "# keep\nbefore: [é]\n" +
			"filter: &anchor " + value + "\nafter: 'filter: a==1' # keep\n", decoder(yaml.Unmarshal)})
	}
	samples = append(samples,
		sample{"a.yaml", "{before: 1, filter: " + indented + ", after: 2} # keep\n", decoder(yaml.Unmarshal)},
		sample{
			"a.json", "{\"before\": \"é\",\n\"filter\": " + string(inJSON) + ", \"after\": [1]}\n",
			decoder(json.Unmarshal),
		},
		sample{"a.go", goFile(strconv.QuoteToASCII(source)), decodeGo},
		sample{"a.go", goFile("`" + source + "`"), decodeGo})
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(source)
	for _, value := range []string{
		string(inJSON), "'" + source + "'", "'''\n" + source + "\n'''", `"""` + escaped + `"""`,
	} {
		samples = append(samples,
			sample{"a.toml", "# keep\nfilter = " + value + " # keep\n[after]\na = 1\n", decoder(toml.Unmarshal)})
	}
	if rapid.Bool().Draw(t, "crlf") {
		for i := range samples {
			samples[i].text = strings.ReplaceAll(samples[i].text, "\n", "\r\n")
		}
	}
	return samples
}

// meaning returns a source without its layout and comments, or "" if it does not parse.
func meaning(source string) string {
	tree, err := parser.Parse(source)
	if err != nil {
		return ""
	}
	return lang.Print(tree.Root)
}

// After fmt or --fix, a file is the same document except for its condition,
// which is what it would have become on its own.
func TestEditsChangeOnlyConditions(t *testing.T) {
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		fixing, width := rapid.Bool().Draw(t, "fixing"), rapid.SampledFrom([]int{0, 20, 80}).Draw(t, "width")
		edit := func(name, text string) string {
			if fixing {
				return applyFixes(t, name, text)
			}
			return format(t, name, text, width)
		}
		for _, s := range samplesOf(t, drawCondition(t, fixing)) {
			before, err := s.decode(s.text)
			source, _ := before["filter"].(string)
			want := meaning(edit("", source))
			if err != nil || want == "" || strings.Contains(source, "-- note and") {
				continue
			}
			edited := edit(s.name, s.text)
			after, err := s.decode(edited)
			result, _ := after["filter"].(string)
			delete(before, "filter")
			delete(after, "filter")
			mustStay := strings.Contains(s.text, ">-") &&
				strings.Contains(source, "-- note") // folding would join the comment with the next line
			compared++
			switch {
			case err != nil || !reflect.DeepEqual(before, after):
				t.Fatalf("%q\nbecomes another document: %v\n%q", s.text, err, edited)
			case meaning(result) != want, !fixing && !mustStay && strings.Contains(result, "=="),
				strings.Count(result, "-- note") != strings.Count(source, "-- note"):
				t.Fatalf("%q\nbecomes\n%q\nwant the condition %s", s.text, edited, want)
			case strings.Count(edited, " keep") != strings.Count(s.text, " keep"),
				strings.Count(edited, "&anchor") != strings.Count(s.text, "&anchor"):
				t.Fatalf("%q\nloses a comment or an anchor:\n%q", s.text, edited)
			case strings.Contains(s.text, "\r") && strings.Count(edited, "\n") != strings.Count(edited, "\r\n"):
				t.Fatalf("%q\ngets other line ends:\n%q", s.text, edited)
			case edit(s.name, edited) != edited:
				t.Fatalf("%q\nchanges again:\n%q", edited, edit(s.name, edited))
			}
		}
	})
	if compared < 500 {
		t.Errorf("only %d files were compared", compared)
	}
}

func TestCacheGivesTheSameFindings(t *testing.T) {
	cached := withOrders(t)
	cached.Cache = new(lint.Cache)
	const form = "where: {conditions: [{field: totl, operator: '>', value: 1}]}\n"
	for _, text := range []string{
		"filter: totl > 1\n" + form,
		"a: [\n",
		"\n\nfilter: totl > 1 # rowsift:ignore unknown-field\n" + form,
		form + "filter: 'totl > 1'\n",
		"- filter: total > 1\n- filter: total > 2\n- filter: 1 < total\n",
		"- filter: total > 1\n- filter: total > 3\n- filter: 1 < total\n",
		"- filter: 1 < total\n- filter: total > 3\n- filter: total > 1\n- filter: 3 < total\n",
	} {
		got, want := check(t, "a.yaml", text, cached), check(t, "a.yaml", text, withOrders(t))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
