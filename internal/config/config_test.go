package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/config"
)

func read(t *testing.T, name, text string) *config.File {
	t.Helper()
	file, err := config.Read(name, text, config.Keys{})
	if err != nil || file.Syntax != nil && !config.IsGo(name) {
		t.Fatalf("%q: %v, %v", text, err, file.Syntax)
	}
	return file
}

func TestWhatIsChecked(t *testing.T) {
	for _, c := range []struct {
		name, text, sources string
		skipped             int
	}{
		{"a.yaml", "{{- if .A }}\nfilter: a\n{{- else }}\nfilter: b\n{{- end }}\n", "a,b", 0},
		{
			"a.yaml", "{{/* two\nlines */}}\n{{ .Key }}: 1\nlabels:\n  {{- include \"x\" . | nindent 2 }}\nfilter: a\n",
			"a", 0,
		},
		{
			"a.yaml",
			"filter: {{ .F | quote }}\nwhere: \"a = '{{ .B | default \"c\" }}'\"\ncondition: ${{ inputs.c }}\n", "", 3,
		},
		{"a.yaml", "filter: |\n  a\n  {{- if .B }}\n  and b\n  {{- end }}\nwhere: c\n", "c", 1},
		{"a.yaml", "filter: >\n  a and\n  {{ .More }}\nwhere:\n{{ toYaml .W | indent 2 }}\n", "", 2},
		{
			"a.yaml",
			"labels: {{- include \"x\" . | nindent 2 }}\n  app: a\n" +
				"filter: {{ .F | nindent 2 }}\nwhere:\n  {{ .First }}\n  and b\n",
			"", 2,
		},
		{"a.yaml", "a:\n  filter: a\n  {{ toYaml .Rest }}\n", "a", 0},
		{"a.yaml", "filter:\n  conditions:\n    - {field: a, operator: '>', value: ${N:-5}}\n", "", 1},
		{
			"a.yaml", "filter: !Sub a = '${AWS::Region}'\nwhere: a contains '${'\n",
			"a = '${AWS::Region}',a contains '${'", 0,
		},
		{"a.yaml", "filter: 'a = ''{{7*7}}'''\nwhere: |\n  b = '${x:y}'\n", "a = '{{7*7}}',b = '${x:y}'\n", 0},
		{"a.yaml", "filter: a = '${x:' or b = '${y}'\n", "a = '${x:' or b = '${y}'", 0},
		{"a.yaml", "filter: c = '{{' or d = '}}'\n", "c = '{{' or d = '}}'", 0},
		{"a.yaml", "filter: a = '{{ x | default('c') }}'\nwhere: a = 1 and `${B}` = 2\n", "", 2},
		{"a.yaml", "filter: {conditions: [{field: a, operator: '=', value: '${B}'}]}\n", "", 0},
		{"a.rowsift", "a = '${B}'", "a = '${B}'", 0},
		{"a.json", `{"port": ${PORT}, "filter": "a", "where": "b > ${MIN}"}`, "a", 1},
		{"a.json", `{"filter": "a = '{{'", "b": {"c": 1}}`, "a = '{{'", 0},
		{
			"a.json",
			"// top\n{\"url\": \"http://a/*\", /* one */ \"filter\": \"a // b\",\n" +
				"\"where\": \"c\", // rowsift:ignore\n}",
			"a // b", 0,
		},
		{"a.jsonc", `{"filter": ["a = ',]'",],}`, "a = ',]'", 0},
		{"a.toml", "port = ${PORT}\nfilter = 'a'\nwhere = 'b > ${MIN}'\n", "a", 1},
		{"a.rowsift", "a > ${MIN}\n", "", 1},
		{
			"a.go",
			"package a\nimport r \"github.com/rowsift/rowsift\"\n" +
				"func f() { r.CompileFor[T](`a` + \" or b\"); regexp.Compile(\"c\"); r.Compile(d); r.MustCompile(\"e\"",
			"a or b,e", 0,
		},
	} {
		file := read(t, c.name, c.text)
		var sources []string
		for _, condition := range file.Conditions {
			sources = append(sources, condition.Source)
		}
		if got := strings.Join(sources, ","); got != c.sources || len(file.Skipped) != c.skipped {
			t.Errorf("%q has %q and skips %d", c.text, got, len(file.Skipped))
		}
	}
}

// Each rule is shown as its name, and the number of its group.
func TestRules(t *testing.T) {
	for _, c := range [][3]string{
		{"when", "alerts: [{name: page, when: a}, {id: 7, when: b}, {when: c}]", "page:0 7:0 alerts[2]:0"},
		{"when", "big: {when: a}\nsmall: {when: b}\n", "big:0 small:0"},
		{"when", "flags: {a: {rules: [{when: a}]}}\n", "a.rules[0]:0"},
		{"when", "when: a\n", "when:0"},
		{"when", "- when: a\n- when: b\n", "[0]:0 [1]:0"},
		{"when", "x: {when: [a, b]}\n", "x[0]:0 x[1]:0"},
		{"all.*", "all: {name: a, id: b}\n", "name:0 id:0"},
		{"when unless", "- {name: a, unless: b, when: a}\n- {name: c, when: c}\n", "a.unless:0 a.when:1 c:1"},
		{"when", "eu: [{name: a, when: a}, {name: b, when: b}]\nus: [{name: a, when: a}]\n", "eu.a:0 b:0 us.a:1"},
		{"when", "a: {match: {when: a}}\nb: {match: {when: b}}\n", "a.match:0 b.match:0"},
		{"when", "- {name: a, when: a}\n- {name: a, when: b}\n", "a:0 a:0"},
		{"r.when when", "r: [&a {name: a, when: x}, {<<: *a, name: b}]\ns: [*a]\n", "r.a:0 b:0 s.a:1"},
		{"when", "metadata: {name: a}\nwhen: a\n---\nmetadata: {name: b}\nwhen: b\n", "a:0 b:0"},
		{"when", "shared: {when: a, b: b}\nx: {when: $when}\n", "x:0"},
	} {
		file, err := config.Read("a.yaml", c[1], config.Keys{Rules: strings.Fields(c[0]), Definitions: "shared"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, rule := range file.Rules() {
			got = append(got, fmt.Sprintf("%s:%d", rule.Name, rule.Group))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%q has %s, want %s", c[1], got, c[2])
		}
	}
}

func TestCursor(t *testing.T) {
	for text, want := range map[string]string{
		"filter: a and ^\n":              "a and ^",
		"filter: a and^ b\n":             "a and^ b",
		"filter: ^\nnext: 1\n":           "^",
		"filter: 'a = ''é'' or b.^'\n":   "a = 'é' or b.^",
		"filter: \"\\u00e9 = ^x\"\n":     "é = ^x",
		"filter: |\r\n  a\r\n  or ^\r\n": "a\nor ^\n",
		"filter: >\n  a or\n  ^\nb: 1\n": "a or\n^",
		"filter: 'a'^\n":                 "",
		"fil^ter: a\n":                   "",
		"filter: a\n^next: 1\n":          "",
		"filter: a # ^\n":                "",
	} {
		offset, got := strings.Index(text, "^"), ""
		if c := read(t, "a.yaml", strings.Replace(text, "^", "", 1)).At(offset); c != nil {
			source, at := c.Cursor(offset)
			got = source[:at] + "^" + source[at:]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
