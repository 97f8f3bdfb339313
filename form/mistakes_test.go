package form_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200s\n got %v\nwant %s", input, err, want)
	}
}

func TestBadForms(t *testing.T) {
	bomb := "conditions:\n- &g0 {field: a, operator: is null}\n"
	for i := range 40 {
		bomb += fmt.Sprintf("- &g%d {conditions: [*g%d, *g%[2]d]}\n", i+1, i)
	}
	for text, want := range map[string]string{
		"":                                "the form is empty",
		"# nothing\n":                     "the form is empty",
		"null":                            "a form is a mapping",
		"- {field: a}":                    "1:1: a form is a mapping",
		"field: a":                        "1:1: field belongs to a row",
		"condition: []":                   "1:1: there is no key 'condition'; did you mean 'conditions'?",
		"match: all\nmatch: any":          "2:1: match is given twice",
		"rules: []\nversion: 2":           "2:10: the form is of version 2, and this rowsift reads up to 1",
		"version: 1.1":                    "1:10: version is that of the format",
		"conditions: [{version: 1}]":      "1:15: version belongs at the top",
		"match:\u00a0any\nconditions: []": "no-break space",
		"```yaml\nmatch: any\n```":        "Markdown code fence",
		"match: some":                     "1:8: there is no match 'some'",
		"platform: snowflak":              "1:11: there is no platform 'snowflak'; did you mean 'snowflake'?",
		"conditions: {field: a}":          "1:13: conditions must be a list",
		"conditions: [a > 1]":             "1:14: a row is a mapping",
		"conditions: [":                   "not valid YAML or JSON",
		"match: all\n---\nmatch: any":     "3:1: a second document",
		"conditions:\n- field: a\n  operator: >\n":   "3:13: YAML does not read this operator as text",
		"conditions:\n- field: a\n  operator: !=\n":  "3:13: YAML does not read this operator as text",
		"conditions:\n- field: a\n  operator: >=\n":  `operator: ">="`,
		"conditions: &self [{conditions: *self}]":    "groups nest more than 50 deep",
		"{\n \"conditions\": [{\"é\": 1, \"x\":2}]}": "2:26: there is no key 'x'",
		bomb: "the form is larger than 8 MiB",
	} {
		_, err := form.Parse([]byte(text))
		wantError(t, text, err, want)
	}
}

func TestBadRows(t *testing.T) {
	for row, want := range map[string]string{
		"feild: a":          "2:4: there is no key 'feild'; did you mean 'field'?",
		"operator: is null": "2:3: this row needs a field",
		"field: a":          "2:3: this row needs an operator",
		"field: a, operator: equls": "2:24: there is no operator 'equls'; " +
			"did you mean 'equals'?",
		"field: a, operator: '=>'":                          "2:24: there is no operator '=>' [",
		"field: a, operator: equals":                        "'equals' needs a value",
		"field: a, operator: equals, value: null":           "use the operator is null",
		"field: a, operator: equals, value: [1]":            "takes one value, not a list",
		"field: a, operator: equals, value: {a: 1}":         "a value must be a text",
		"field: a, operator: equals, value: 0x1F":           "0x1F is not a decimal number",
		"field: a, operator: equals, value: !x y":           "YAML does not read this value as text",
		"field: a, operator: equals, value: Lee, Ann":       "a value with a comma goes in quotes",
		"field: a, operator: equals, value: {time: 1 or b}": "'1 or b' is not a time",
		"field: a, operator: in, value: [{parameter: a b}]": "2:36: 'a b' cannot be the name of a parameter",
		"field: a, operator: in, value: 1":                  "takes a list of values",
		"field: a, operator: in, value: [1, null]":          "2:39: nothing equals null",
		"field: a, operator: between, value: [1]":           "takes a list of two values",
		"field: a, operator: is null, value: 1":             "takes no value",
		"field: a, operator: '<', value: 1, other_field: b": "not both",
		"field: a, operator: is null, not: maybe":           "not must be true or false",
		"field: a, operator: is null, function: to lowr":    "did you mean 'to lower'?",
		"field: a, operator: is null, function: replace":    "replace is not a function of one field",
		"field: a, conditions: []":                          "both a row and a group",
		"not: true, conditions: []":                         "not belongs to a row",
		"platform: delta, conditions: []":                   "platform belongs at the top",
	} {
		_, err := form.Parse([]byte("conditions:\n- {" + row + "}"))
		wantError(t, row, err, want)
	}
}

// SQL that is not understood must not pass as a text that nothing equals.
func TestBadValueColumns(t *testing.T) {
	for value, want := range map[string]string{
		`"due`:                           `its " is out of place`,
		`'it's'`:                         `its ' is out of place`,
		`"due" + days`:                   "days is not in quotes",
		`DATEADD(day, 1, "due")`:         "there is no function DATEADD",
		`SYSDATE()`:                      "there is no function SYSDATE",
		`'a' or "b" = 1`:                 "more than arithmetic",
		`"a" -- b`:                       "it is not a column",
		`CURRENT_DATE - INTERVAL 1 AEON`: "it is not a column",
	} {
		f := form.Form{
			Platform: "snowflake", Conditions: []form.Condition{{Field: "x", Operator: "equals", Value: value}},
		}
		_, err := f.Translate()
		wantError(t, value, err, want)
		wantError(t, value, err, "conditions[0].value: this value cannot be read")
	}
}

func TestExplainPointsIntoTheForm(t *testing.T) {
	condition := translate(t, `conditions:
- {field: n, operator: in, value: [-1, many]}
- match: none
  conditions:
  - {field: nme, not: true, operator: "<", other_field: tag}
  - {field: n, function: lowr, operator: is null}
  - {field: name, operator: matches regex, value: "("}
`)
	_, err := rowsift.Compile(condition.Source, rowsift.WithSchema(schema.For[struct {
		Name string `json:"name"`
		N    int    `json:"n"`
	}]().Row))
	explained, ok := errors.AsType[*form.Error](condition.Explain(err))
	if !ok {
		t.Fatal(err)
	}
	got := ""
	for _, m := range explained.Mistakes {
		got += fmt.Sprintln(m.Line, m.Column, m.Path, m.Code)
	}
	const want = `2 40 conditions[0].value[1] incomparable
5 13 conditions[1].conditions[0].field unknown-field
5 57 conditions[1].conditions[0].other_field unknown-field
6 26 conditions[1].conditions[1].function unknown-function
7 51 conditions[1].conditions[2].value bad-pattern
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestInsideJSON(t *testing.T) {
	var config struct{ Filter form.Form }
	err := json.Unmarshal([]byte(`{"filter": {"conditions": [{"field": "a", "operator": null}]}}`), &config)
	wantError(t, "", err, "conditions[0].operator: this row needs an operator")
}

func TestNoForm(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1 and b + c > 2":     "1:11: b + c has no form",
		"a > b + 1":               "with a platform, a value may be computed",
		"any(a, x -> x > 1)":      "1:1: any(a, x -> x > 1) has no form",
		"lower(trim(a)) = 'x'":    "a row starts with a field, or a function of one field",
		"'x' in tags":             "test a list with contains",
		"a like 'x!%' escape '!'": "a row has no escape",
		"a in $list":              "in takes a list of values or a field",
		"false":                   "false has no form",
		"a = 1 or true":           "1:10: true has no form",
	} {
		tree, err := parser.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		_, err = form.Of(tree, "")
		wantError(t, source, err, want)
	}
}

func TestJSONWithComments(t *testing.T) {
	_, err := form.Parse([]byte("// late\n{\"conditions\": [ /* one */\n  {\"field\": \"a\", \"operator\": " +
		"\"nul\"},\n]}"))
	if err == nil || !strings.HasPrefix(err.Error(), "3:30: there is no operator 'nul'") {
		t.Errorf("got %v", err)
	}
}

func TestSuggestionsKeepTheSense(t *testing.T) {
	row := func(operator string) string {
		return "conditions: [{field: a, operator: '" + operator + "', value: 1}]"
	}
	for text, want := range map[string]string{
		row("not less than"):      "",
		row("greater than equal"): "greater than or equals",
		row("doesnt contain"):     "does not contain",
		row("uncontains"):         "not contains",
		row("not equal"):          "not equals",
		"match: one":              "",
		"match: xor":              "",
		"match: nay":              "any",
	} {
		_, err := form.Parse([]byte(text))
		if err == nil {
			t.Fatalf("%s is taken", text)
		}
		_, suggestion, _ := strings.Cut(err.Error(), "did you mean '")
		if got, _, _ := strings.Cut(suggestion, "'"); got != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}
