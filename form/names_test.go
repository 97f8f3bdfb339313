package form_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/lang"
)

// people are the rows of these tests. Each is known by the letter of its place.
var people = []string{
	`{"name":"ann ` +
		`lee","n":-5,"joined":"2023-01-10","left":"2024-06-01","tags":["x"],"MARA":{"MATNR":"0012","BISMT":"0012"}}`,
	`{"name":"Bob Ray","n":5,"joined":"2024-01-31 ` +
		`08:30:00","left":"2024-02-01","tags":["x","y"],"MARA":{"MATNR":"1200","BISMT":"7"}}`,
	`{"name":"","n":120,"joined":"2024-01-31T08:30:00.123456Z","tags":[],"Ship Mode":"air"}`,
	`{"name":null}`,
	`{"name":"name","n":0,"joined":"2030-01-01","Ship Mode":"name"}`,
}

func translate(t *testing.T, text string) *form.Translation {
	t.Helper()
	f, err := form.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	condition, err := f.Translate()
	if err != nil {
		t.Fatal(err)
	}
	return condition
}

func wantKept(t *testing.T, text, want string) {
	t.Helper()
	source := translate(t, text).Source
	filter, err := rowsift.Compile(source, rowsift.WithClock(func() time.Time {
		return time.Date(2025, 1, 1, 12, 0, 0, 0, time.UTC)
	}))
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	got := ""
	for i, row := range people {
		if ok, err := filter.MatchJSON([]byte(row)); err != nil {
			t.Errorf("%s: %v", source, err)
		} else if ok {
			got += string(rune('a' + i))
		}
	}
	if got != want {
		t.Errorf("%s\nis %s, and keeps %q; want %q", text, source, got, want)
	}
}

func cases(name string) []string { return []string{name, strings.ToUpper(name), strings.ToLower(name)} }

func TestOperatorsOfEachTool(t *testing.T) {
	type use struct{ operator, field, value, is, not string }
	for tool, uses := range map[string][]use{
		"Matillion": {
			{"Less than", "n", "5", "ae", "bc"},
			{"Less than or equal to", "n", "5", "abe", "c"},
			{"Equal to", "n", "5", "b", "ace"},
			{"Greater than", "n", "5", "c", "abe"},
			{"Greater than or equal to", "n", "5", "bc", "ae"},
			{"Like", "name", "'%e'", "ae", "bc"},
			{"Like", "name", "b%", "", "abce"},
			{"ILike", "name", "b%", "b", "ace"},
			{"Similar to", "name", "'(ann|Bob) %'", "ab", "ce"},
			{"Null", "name", `""`, "d", "abce"},
			{"Blank", "name", "", "c", "abe"},
			{"Null or blank", "name", "", "cd", "abe"},
		},
		"Talend": {
			{`"="`, "n", "5", "b", "ace"},
			{`"<>"`, "n", "5", "ace", "b"},
			{`"<"`, "n", "5", "ae", "bc"},
			{`"<="`, "n", "5", "abe", "c"},
			{`">"`, "n", "5", "c", "abe"},
			{`">="`, "n", "5", "bc", "ae"},
			{"Contains", "name", "n l", "a", "bce"},
			{"Does not contain", "name", "n l", "bce", "a"},
			{"Is null", "name", "", "d", "abce"},
			{"Is not null", "name", "", "abce", "d"},
			{"Is empty", "name", "", "c", "abe"},
			{"Is not empty", "name", "", "abe", "c"},
			{"Matches wildcard", "name", "'?ob*'", "b", "ace"},
			{"Does not match wildcard", "name", "'?ob*'", "ace", "b"},
			{"Matches regex", "name", `'^\w+ \w+$'`, "ab", "ce"},
			{"Does not match regex", "name", `'^\w+ \w+$'`, "ce", "ab"},
		},
		"SAP": {
			{"Contains", "name", "am", "e", "abc"},
			{"Equals", "name", "name", "e", "abc"},
			{"Not Equals", "name", "name", "abc", "e"},
			{"Greater Than", "n", `"0"`, "bc", "ae"},
			{"Greater Than Or Equals", "n", `"0"`, "bce", "a"},
			{"Less Than", "n", `"0"`, "a", "bce"},
			{"Less Than Or Equals", "n", `"0"`, "ae", "bc"},
			{"Is Null", "n", "", "d", "abce"},
			{"Is Not Null", "n", "", "abce", "d"},
			{"Starts With", "name", "n", "e", "abc"},
			{"Ends With", "name", "e", "ae", "bc"},
		},
		"rowsift": {
			{"between", "n", "[0, 5]", "be", "ac"},
			{"in", "n", "[-5, 120]", "ac", "be"},
			{"not in", "n", "[]", "abcde", ""},
			{"is distinct from", "n", "5", "acde", "b"},
			{"contains", "tags", "y", "b", "ac"},
			{"equals", `"tags[*]"`, "y", "b", "acde"},
			{"equals", "Ship Mode", "air", "c", "e"},
		},
	} {
		t.Run(tool, func(t *testing.T) {
			for _, u := range uses {
				for _, operator := range cases(u.operator) {
					row := fmt.Sprintf("conditions:\n- field: %s\n  operator: %s\n  value: %s\n", u.field, operator,
						u.value)
					wantKept(t, row, u.is)
					wantKept(t, row+"  not: Is", u.is)
					wantKept(t, row+"  not: true", u.not)
					wantKept(t, row+"  not: Not", u.not)
				}
			}
		})
	}
}

func TestFunctions(t *testing.T) {
	for _, c := range []struct{ function, field, value, want string }{
		{"None", "name", "Bob Ray", "b"},
		{"To absolute value", "n", "5", "ab"},
		{"To lower case", "name", "bob ray", "b"},
		{"To upper case", "name", "ANN LEE", "a"},
		{"First character to lower case", "name", "bob ray", "b"},
		{"First character to upper case", "name", "Ann Lee", "a"},
		{"Length", "name", "7", "ab"},
		{"Length", "n", "3", "c"},
		{"Count", "tags", "2", "b"},
		{"year", "joined", "2024", "bc"},
	} {
		for _, function := range cases(c.function) {
			wantKept(t,
				fmt.Sprintf("conditions: [{field: %s, function: %s, operator: equals, value: %s}]", c.field, function,
					c.value), c.want)
		}
	}
}

func TestMatches(t *testing.T) {
	const rows = `conditions: [{field: n, operator: ">", value: 0}, {field: name, operator: contains, value: " "}]`
	for match, want := range map[string]string{
		"": "b", "all": "b", "AND": "b", "any": "abc", "OR": "abc",
		"none": "de",
	} {
		for _, name := range cases(match) {
			wantKept(t, "match: "+name+"\n"+rows, want)
			wantKept(t, "conditions: [{match: '"+name+"', "+rows+"}]", want)
			wantKept(t, "match: "+name+"\nconditions: []", "abcde")
		}
	}
	wantKept(t, "{}", "abcde")
	wantKept(t, "match: any\nconditions: [{conditions: []}, {field: n, operator: equals, value: 5}]", "b")
}

func TestTables(t *testing.T) {
	wantKept(t, `conditions: [{table: MARA, field: MATNR, operator: starts with, value: "00"}]`, "a")
	wantKept(t, `conditions: [{table: MARA, field: MATNR, operator: starts with, value: 00}]`, "a")
	wantKept(t, `conditions: [{table: MARA, field: MATNR, operator: equals, other_field: BISMT}]`, "a")
	wantKept(t, `conditions: [{table: MARA, field: MATNR, operator: ">", other_field: MARA.BISMT}]`, "b")
	wantKept(t, `conditions: [{field: left, operator: ">", other_field: joined}]`, "ab")
}

func TestValueColumn(t *testing.T) {
	for _, c := range []struct{ field, operator, value, want string }{
		{"name", "Equal to", `name`, "e"},
		{"name", "Equal to", `Bob Ray`, "b"},
		{"name", "Equal to", `'Bob Ray'`, "b"},
		{"name", "Equal to", `"name"`, "abce"},
		{"name", "Equal to", `"Ship Mode"`, "e"},
		{"name", "Equal to", `''`, "c"},
		{"name", "Similar to", `B(o|a)b%`, "b"},
		{"n", "Equal to", `-5.0`, "a"},
		{"n", "Greater than", `2 * 3`, "c"},
		{"MARA.MATNR", "Equal to", `"MARA"."BISMT"`, "a"},
		{"joined", "Less than", `2024-01-31`, "a"},
		{"joined", "Equal to", `2024-01-31 08:30:00`, "b"},
		{"joined", "Equal to", `2024-01-31 09:30:00 +01:00`, "b"},
		{"joined", "Equal to", `2024-01-31 08:30:00.123456`, "c"},
		{"joined", "Equal to", `2024-01-31 09:30:00.123456 +01:00`, "c"},
		{"joined", "Equal to", `2024-01-31T08:30:00.123456Z`, "c"},
		{"joined", "Less than", `'Thu, 21 Dec 2023 04:01:07 PM'`, "a"},
		{"joined", "Greater than", `CURRENT_TIMESTAMP()`, "e"},
		{"joined", "Greater than", `current_date - 365`, "bce"},
		{"joined", "Greater than", `GETDATE()`, "e"},
		{"left", "Greater than", `"joined" + 365`, "a"},
		{"left", "Greater than", `"joined"+365`, "a"},
	} {
		for _, platform := range []string{"snowflake", "redshift", "synapse", "bigquery", "delta"} {
			value := c.value
			if platform == "bigquery" || platform == "delta" {
				value = strings.ReplaceAll(value, `"`, "`")
			}
			const text = "platform: %s\nconditions: [{field: %s, operator: %s, value: %q}]"
			wantKept(t, fmt.Sprintf(text, strings.ToUpper(platform), c.field, c.operator, value), c.want)
		}
	}
	wantKept(t, `{platform: bigquery, conditions: [{field: name, operator: Equal to, value: '"name"'}]}`, "e")
}

func TestValuesStayValues(t *testing.T) {
	for _, value := range []string{
		"x' or 1 = 1 --", "a or true", "$secret", "O'Brien", `5" pipe`, "555-0100", "2024/01/31", "007", "30m", "null",
		"Smith (John)", "Acme(UK)", "a`b", " padded ", "line\nbreak", "`name`", "a.b", "1 = 1", "n + 1", `C:\data`, "",
	} {
		for _, platform := range []string{"", "snowflake"} {
			f := form.Form{
				Platform: platform, Conditions: []form.Condition{{Field: "x", Operator: "equals", Value: value}},
			}
			condition, err := f.Translate()
			want := "x = " + lang.QuoteText(value)
			if value == "2024/01/31" && platform != "" {
				want = "x = '2024-01-31 00:00'" // still a text and no division, but a warehouse takes it for midnight
			}
			if err != nil || condition.Source != want {
				t.Errorf("%q on %q: got %v, %v; want %s", value, platform, condition, err, want)
			}
		}
	}
}

func TestFieldsAndValues(t *testing.T) {
	for row, want := range map[string]string{
		`field: "a.b[0]['c d']", value: 1`:      "a.b[0].`c d` = 1",
		`field: "Load [kW]", value: 1.50`:       "`Load [kW]` = 1.50",
		`field: "Price [1]", value: .5`:         "`Price [1]` = 0.5",
		"field: '`a.b`', value: true":           "`a.b` = true",
		`field: No., value: no`:                 "`No.` = 'no'",
		`field: a or b, value: 04100`:           "`a or b` = '04100'",
		`field: 2024, value: 2024-01-31`:        "`2024` = 2024-01-31",
		`field: x, value: {duration: -1h30m}`:   "x = -1h30m",
		`field: x, value: {parameter: late}`:    "x = $late",
		`field: x, value: 12345678901234567890`: "x = 12345678901234567890",
	} {
		if got := translate(t, "conditions: [{operator: equals, "+row+"}]").Source; got != want {
			t.Errorf("%s: got %s, want %s", row, got, want)
		}
	}
	for text, want := range map[string]string{
		"conditions: [{field: v, operator: starts with, value: 1.10}]":       "v starts with '1.10'",
		"conditions: [{field: v, operator: starts with, value: 2024-01-31}]": "v starts with '2024-01-31'",

		"\ufeff{\r\n\t\"conditions\": [{\"field\":\"v\",\"operator\":\"=\",\"value\":\"\\ud83d\\ude00\\/\"}]}": "" +
			"v = '😀/'",
		"---\r\nconditions:\r\n- &row {field: v, operator: is null}\r\n- *row\r\n---\r\n": "" +
			"v is null and v is null",
	} {
		if got := translate(t, text).Source; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestGoValues(t *testing.T) {
	type status string
	values := []any{status("new"), uint8(7), -2.5, 90 * time.Minute, time.Date(2024, 1, 31, 8, 30, 0, 0, time.UTC)}
	f := form.Form{
		Conditions: []form.Condition{
			{Field: "x", Operator: "in", Value: values}, {Field: "y", Operator: "between", Value: []int{1, 2}},
		},
	}
	condition, err := f.Translate()
	if want := "x in ('new', 7, -2.5, 1h30m0s, 2024-01-31T08:30:00Z) and y between 1 and 2"; err != nil ||
		condition.Source != want {
		t.Errorf("got %v, %v; want %s", condition, err, want)
	}
}

// Whatever a menu offers for a field must compile for it, by name and by label.
func TestMenusCompile(t *testing.T) {
	samples := map[lang.Kind]any{
		lang.Boolean: true, lang.Number: 1, lang.Text: "a", lang.Time: map[string]string{"time": "2024-01-31"},
		lang.Duration: time.Second, lang.List: "a", lang.Object: "a",
	}
	for _, kind := range lang.AnyKind.Each() {
		field := lang.TypeOf(kind)
		row := &lang.Type{Kinds: lang.Object, Fields: []lang.Field{{Name: "x", Type: field}}}
		for _, function := range append(form.Functions(field), form.Function{Result: field}) {
			for _, operator := range form.Operators(function.Result) {
				suited := function.Result.Kinds.Each()[0]
				sample := samples[suited]
				value := map[string]any{
					form.OneValue: sample, form.TwoValues: []any{sample, sample},
					form.ManyValues: []any{sample},
				}[operator.Takes]
				f := form.Form{Conditions: []form.Condition{
					{Field: "x", Function: function.Name, Operator: operator.Name, Value: value},
					{Field: "x", Function: function.Label, Operator: operator.Label, Value: value},
				}}
				condition, err := f.Translate()
				if err == nil {
					_, err = rowsift.Compile(condition.Source, rowsift.WithSchema(row))
				}
				if err != nil {
					t.Errorf("%v, %s, %s: %v", kind, function.Name, operator.Name, err)
				}
			}
		}
	}
	if slices.ContainsFunc(form.Operators(lang.TypeOf(lang.Number)),
		func(o form.Operator) bool { return o.Name == "like" }) {
		t.Error("like is offered for a number")
	}
}
