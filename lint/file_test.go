package lint_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, name, text string, options lint.Options, keys ...string) lint.Report {
	t.Helper()
	report, err := lint.File(name, text, keys, options)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return report
}

// marked returns the text with each finding's place in «», counting lines and columns afresh.
func marked(text string, findings []lint.FileFinding) string {
	var b strings.Builder
	line, column := 1, 1
	for _, r := range text + "\x00" {
		for _, f := range findings {
			if f.Line == line && f.Column == column {
				b.WriteString("«")
			}
			if f.EndLine == line && f.EndColumn == column {
				b.WriteString("»")
			}
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
		b.WriteRune(r)
	}
	return strings.TrimSuffix(b.String(), "\x00")
}

var unmarked = strings.NewReplacer("«", "", "»", "")

func TestPlaces(t *testing.T) {
	for name, cases := range map[string][]string{
		"a.yaml": {
			"filter: id = 1 and «totl» > 5\n",
			"naïve: {x: 名前, where: 'status = ''new'' and «totl» > 5'}\n",
			`filter: "customer.email = '\t\u00e9\x41\U0001F600\"\\ \_' and «t\x6ftl» > 5"`,
			"filter: \"id = 1 \\\n   \\ and\n\n  \\t«totl» > 5\"\n",
			"filter: id = 1\n  and «totl»\n  > 5 # note\n",
			"filter: |+2 # a > note\n    id = 1\n\n  and «totl» > 5\n",
			"filter: >-\n  id = 1\n    and id > 0 -- rowsift:ignore redundant\n  and «totl» > 5\n",
			"filter: &a !!str # note\n  '«totl» > 5'\nwhere: *a\n",
			"base: &base\n  text: &text «totl» > 5\nother: {condition: *text}\n",
			"filter: id = 1\n---\n---\nfilter: «totl» > 5\n...\n---\nwhere: [id = 1, «idd» = 2]\n",
			"filter: «id > 5\n  and id < 3»\n",
			"filter: «»''\n«where:»\ncondition: {other: tool}\n",
			"filter: «!id» and true\n",
			"a: 1\n b«»: 2\n",
			"filter:\n  conditions:\n    - {field: «totl», operator: '>', value: 1}\n" +
				"    - field: id\n      operator: is null\n",
			"filter:\n  conditions:\n    - {field: status, operator: in, value: [new, '«paied»']}\n",
			"filter:\n  conditions:\n    - {field: «id», operator: '>', value: 5}\n" +
				"    - {field: id, operator: '<', value: 3}\n",
			"filter:\n  «conditons»:\n    - {field: id, operator: '>', value: 5}\n",
			"filter:\n  conditions:\n    - {field: totl, operator: '>', value: 1} # rowsift:ignore unknown-field\n",
			"# rowsift:ignore unknown-field\n# more\nfilter:\n  - totl > 5\n" +
				"where:\n  - totl > 5 # rowsift:ignore\n  - «totl» > 6\n",
			"filter: totl > 1 and status = «'nwe'» # rowsift:ignore unknown-field\n",
			"# rowsift:ignore\n\nfilter: «totl» > 5\n",
			"filter: id = 1 «-- note\n  and id = 2»\n",
			"filter: >\n  id = 1 -- note\n  -- more\n",
		},
		"a.json": {
			`{"é": [{"filter": "customer.email = \"\\n\ud83d\ude00\/\" and\n«t\u006ftl» > 5"}]}`,
			"{\n\t\"where\"\n\t:\n\t\"«totl» > 5\", \"filter\": true, «\"condition\": null»}",
			`{"filter": {"conditions": [{"field": "id", "operator": "=", ` +
				`"value": 1}, {"field": "«totl»", "operator": "is null", "not": true}]}}`,
			`{"filter": "id = 1",«»}`,
			`«»`,
		},
		"a.toml": {
			`filter = "customer.email = \"\u00e9\" and «totl» > 5" # note`,
			`a.b.where = 'customer.email = "\\" and «totl» > 5'`,
			"[[a]]\n[[a]]\n[a.b]\n\"filter\" = \"\"\"\nid = 1 \\  \n   and «totl» > 5\"\"\"\n",
			"where = '''\n'a' = customer.email\nand «totl» > 5'''\n",
			`a = [{filter = ["id = 1", "«totl» > 5"]}]`,
			"[[filter.conditions]]\nfield = 'id'\noperator = '>'\nvalue = 1_000\n" +
				"[[filter.conditions]]\nfield = 'due'\noperator = '«>>»'\nvalue = 2024-01-31\n",
			"filter = 'totl > 5' # rowsift:ignore unknown-field\n",
			"a = 1\nfilter = «»id\n",
		},
		"a.rowsift": {"-- note\nid = 1\n\tand «totl» > 5\n"},
	} {
		for _, want := range cases {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				text := unmarked.Replace(want)
				report := check(t, name, "\ufeff"+strings.ReplaceAll(text, "\n", lineEnd), withOrders(t))
				if got := marked(text, report.Findings); got != want {
					t.Errorf("%s with %q:\n%s\nwant:\n%s\n%v", name, lineEnd, got, want, report.Findings)
				}
			}
		}
	}
}

// Whatever style and escapes an encoder picks, a finding points at its own characters.
func TestPlacesInEncodedFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		noise := rapid.StringOf(rapid.RuneFrom([]rune("ab  \t\n\\\"'#:&<é名😀\u00a0\u0085\u2028\x01")))
		space := rapid.SampledFrom([]string{" ", "\n", "\n\n  ", "\t", " \n"})
		text := func() string { return "'" + strings.ReplaceAll(noise.Draw(t, "text"), "'", "''") + "'" }
		source := "s = " + text() + space.Draw(t, "space") + "or t = " + text() + " or" + space.Draw(t,
			"space") + "zzz(s)" + space.Draw(t, "space")

		style := rapid.SampledFrom([]yaml.Style{
			0, yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle, yaml.LiteralStyle,
			yaml.FoldedStyle,
		}).Draw(t, "style")
		config := map[string]any{"a": noise.Draw(t, "before"), "filter": source}
		inJSON, _ := json.Marshal(config)
		inTOML, _ := toml.Marshal(config)
		multiline, _ := toml.Marshal(struct {
			Source string `toml:"filter,multiline"`
		}{source})
		config["filter"] = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: source, Style: style}
		inYAML, _ := yaml.Marshal(config)
		for name, file := range map[string][]byte{
			"a.json": inJSON, "a.toml": inTOML, "b.toml": multiline, "a.yaml": inYAML,
		} {
			report := check(t, name, string(file), lint.Options{})
			got, want := marked(string(file), report.Findings), strings.Replace(string(file), "zzz", "«zzz»", 1)
			if got != want {
				t.Fatalf("%s:\n%q\n%v", name, got, report.Findings)
			}
		}
	})
}

func TestKeys(t *testing.T) {
	const config = `
when: top(x)
base: &base {when: base(x)}
routes:
  - when: first(x)
    order_filter: suffix(x)
  - <<: *base
named: {a: a(x), b: b(x)}
deep: {routes: [{when: deep(x)}]}
example.com/filter: dotted(x)
loop: &loop [*loop]
`
	for key, want := range map[string]string{
		"when":                 "top base first deep",
		".when":                "top",
		"$.when":               "top",
		"*_filter":             "suffix",
		"routes[*].when":       "base first",
		"routes.when":          "base first",
		"routes.*.when":        "base first",
		"routes[0].when":       "first",
		"**.routes.when":       "base first deep",
		"named.*":              "a b",
		"'example.com/filter'": "dotted",
		"loop":                 "",
	} {
		var got []string
		report := check(t, "a.yaml", config, lint.Options{}, key)
		for _, f := range report.Findings {
			name, _, _ := strings.Cut(strings.TrimPrefix(f.Message, "there is no function "), ";")
			got = append(got, name)
		}
		if strings.Join(got, " ") != want || report.Conditions != len(got) {
			t.Errorf("%s finds %d: %v, want %s", key, report.Conditions, got, want)
		}
	}
	for _, key := range []string{"", "a..b", "a[", "a[x]"} {
		if _, err := lint.File("a.yaml", config, []string{key}, lint.Options{}); err == nil {
			t.Errorf("%q is taken for a key", key)
		}
	}
}

func TestAliasesAreNotExpanded(t *testing.T) {
	config := "a0: &a0 {filter: x = null}\n"
	for i := 1; i < 60; i++ {
		config += fmt.Sprintf("a%d: &a%d [*a%d, *a%[3]d]\n", i, i, i-1)
	}
	report := check(t, "a.yaml", config+"where: *a59\n", lint.Options{})
	if report.Conditions != 1 || len(report.Findings) != 1 || report.Findings[0].Code != lang.CodeNullComparison {
		t.Errorf("%+v", report)
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	brackets := strings.Repeat("[", 100_000)
	for name, text := range map[string]string{
		"a.yaml": brackets, "a.json": brackets, "a.toml": "a = " + brackets,
		"b.toml": strings.Repeat("a.", 1000) + "filter = 'x'",
	} {
		found := check(t, name, text, lint.Options{}).Findings
		if len(found) != 1 || found[0].Code != lint.CodeBadFile {
			t.Errorf("%s: %v", name, found)
		}
	}
}

// checkEdits holds fmt and --fix to succeed on any file that parses, and every cursor to lie within its condition.
func checkEdits(t *testing.T, name, text string) {
	file, _ := config.Read(name, text, config.Keys{})
	if file.Syntax != nil || !utf8.ValidString(text) {
		return
	}
	format(t, name, applyFixes(t, name, text), 30)
	for offset := range text + " " {
		if c := file.At(offset); c != nil {
			if source, at := c.Cursor(offset); at > len(source) {
				t.Errorf("%s: the cursor at %d is at %d of %q", name, offset, at, source)
			}
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add("a: &a\n  filter: \"x > 5 and\\\n x < 3\"\nwhere: {conditions: [{field: a, operator: '=', value: *a}]}\n")
	f.Add(`{"filter": ["x = \u006eull", {"match": "any", "conditions": []}]}`)
	f.Add("[[a.filter.conditions]]\nfield = 'a'\n[b]\nwhere = \"\"\"x like 'a*' -- b\\\n c\"\"\"\n")
	f.Add("{{ if .A }}\n- filter: |\n    a==${B}\n" +
		"  where: [a = null, 'b=>1'] # c\n  condition: a = 'b #1'\n{{ end }}\n")
	f.Add(goFile("\"a = null\" + `&& b`"))
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.yaml", "a.json", "a.toml", "a.rowsift", "a.go"} {
			checkEdits(t, name, text)
			for _, found := range check(t, name, text, lint.Options{}).Findings {
				if found.Line < 1 || found.EndLine < found.Line ||
					found.EndLine > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
					t.Errorf("%s: %v is outside the file", name, found)
				}
				if shown := strings.ReplaceAll(found.String(), "\n", ""); words.Printable(shown) != shown {
					t.Errorf("%s: %q has control codes", name, shown)
				}
			}
		}
	})
}
