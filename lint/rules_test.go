package lint_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
)

// Each case has its rules between semicolons, and wants the number of a rule with the names that its finding gives.
func TestAcrossRules(t *testing.T) {
	declared, err := schema.Parse([]byte(`{"x-rowsift": {
		"parameters": {"n": {}}, "functions": {"tier": {"arguments": [{}]}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ rules, anyOrder, firstMatch string }{
		{"a = 1 and b; b and a = 1", "2:r1", "2:r1"},
		{"x between 1 and 5; y; x >= 1 and x <= 5", "3:r1", "3:r1"},
		{"s = 'a'; s = 'a' and t > 1", "", "2:r1"},
		{"s = 'a' and t > 1; s = 'a'", "", ""},
		{"x < 5; y; x >= 5; x between 3 and 7", "", "4:r1,r3"},
		{"true; x = 1", "", "2:r1"},
		{"x = 1; true", "", ""},
		{"in_cidr(ip, '10.0.0.0/8'); in_cidr(ip, '10.1.0.0/16') and port = 22", "", "2:r1"},
		{"in_cidr(ip, '10.1.0.0/16'); in_cidr(ip, '10.0.0.0/8')", "", ""},
		{"path starts with '/api'; path like '/api/v1/%'; path = '/api'", "", "2:r1 3:r1"},
		{"lower(ua) contains 'bot'; lower(ua) contains 'googlebot'", "", "2:r1"},
		{"tier(u) in ('a', 'b'); tier(u) = 'a' and x > $n", "", "2:r1"},
		{"$live and x; env = 'prod' and x", "2:r1", "2:r1"},
		{"$live; $live", "", "2:r1"},
		{"bucket(id, 100) < 0; bucket(id, 100) < 0; false; false", "", ""},
		{"x = 1; x = 1 -- rowsift:ignore duplicate-rule, shadowed-rule", "", ""},
		{"s = '${A}'; s = '${B}'", "", ""},
	} {
		var text strings.Builder
		for i, rule := range strings.Split(c.rules, "; ") {
			fmt.Fprintf(&text, "- {name: r%d, filter: %q}\n", i+1, rule)
		}
		for firstMatch, want := range map[bool]string{false: c.anyOrder, true: c.firstMatch} {
			options := lint.Options{
				Schema: declared, FirstMatch: firstMatch, Definitions: map[string]string{"live": "env = 'prod'"},
				Severities: map[lang.Code]lint.Severity{lint.CodeUnusedIgnore: lint.Off},
			}
			var got []string
			for _, f := range check(t, "a.yaml", text.String(), options).Findings {
				got = append(got,
					fmt.Sprintf("%d:%s", f.Line, strings.Join(ruleName.FindAllString(f.Message, -1), ",")))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s, with first_match %t: got %q, want %q", c.rules, firstMatch, got, want)
			}
		}
	}
}

var ruleName = regexp.MustCompile(`\br\d\b`)

func TestOnlyTheRulesOfOneListCompete(t *testing.T) {
	for text, want := range map[string]int{
		"a: [{filter: x}]\nb: [{filter: x}]\n":             0,
		"filter: x\n---\nfilter: x\n":                      0,
		"- {filter: x, where: x}\n":                        0,
		"- {filter: &a x}\n- {filter: *a}\n":               0,
		"a: {filter: x}\nb: {filter: x}\n":                 1,
		"- {name: a, filter: x}\n- {name: a, filter: y}\n": 1,
		"- filter: x\n- filter: {conditions: [{field: x, operator: '=', value: 1}]}\n- filter: x = 1\n": 1,
	} {
		if found := check(t, "a.yaml", text, lint.Options{}).Findings; len(found) != want {
			t.Errorf("%q: %v", text, found)
		}
	}
}

func TestCompareShowsATellingRow(t *testing.T) {
	for _, c := range []struct{ before, after, gained, lost string }{
		{"p glob '*.{js,css}'", "p glob '*.{js, css}'", `{"p":"x. css"}`, `{"p":"x.css"}`},
		{"version(v) >= '4.10'", "v >= '4.10'", `{"v":"4.9"}`, ""},
		{"known is not true", "not known", "", `{}`},
	} {
		change, err := lint.Compare(c.before, c.after, lint.Options{})
		if err != nil || string(change.Gained) != c.gained || string(change.Lost) != c.lost {
			t.Errorf("%s to %s: gained %s, lost %s, %v", c.before, c.after, change.Gained, change.Lost, err)
		}
	}
}
