package rowsift_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/sqlgen"
)

func ExampleWithStrict() {
	deny := rowsift.MustCompile("risk > 80", rowsift.WithStrict())
	denied, err := deny.Match(map[string]any{"user": "ann"})
	if denied || err != nil {
		fmt.Println("refused:", err)
	}
	// Output:
	// refused: risk is null, so the answer is unknown [unknown-answer]
	//     risk > 80
	//     ^^^^
	//   hint: say what a missing value means, with coalesce(), is null or is true
}

func TestStrictNamesTheNullField(t *testing.T) {
	raw := json.RawMessage(`{"n": 1, "s": "x", "user": {}, "items": [{"price": 1}, {}]}`)
	var decoded map[string]any
	if err := json.Unmarshal(raw, &decoded); err != nil {
		t.Fatal(err)
	}
	for condition, want := range map[string]string{
		"gone is null and n = 1 and risk > 80":   "risk",
		"(gone > 1 and n = 2) or not user.admin": "user.admin",
		"n + lower(user.name) > 1":               "user.name",
		"user.roles[*] = 'banned'":               "user.roles",
		"none(roles, r -> r = 'banned')":         "roles",
		"count(roles, r -> r = 'banned') > 0":    "roles",
		"any(items, i -> i.price > 5)":           "i.price",
		"all(items, i -> i.price < 5)":           "i.price",
		"try(number(s)) > 1":                     "try(number(s))",
		"n = 2 or null":                          "null",
	} {
		for _, row := range []any{raw, decoded, named(decoded)} {
			f := rowsift.MustCompile(condition, rowsift.WithStrict())
			truth, err := f.Test(row)
			invalid, ok := errors.AsType[*rowsift.InvalidError](err)
			if truth != rowsift.Invalid || !ok || invalid.Code != lang.CodeUnknownAnswer || invalid.Field != want {
				t.Errorf("%s on a %T gives %v, %v; want an error for %s", condition, row, truth, err, want)
			}
			if e, _ := f.Explain(row); e.Truth != rowsift.Invalid {
				t.Errorf("%s is explained as\n%v", condition, e)
			}
		}
	}
	answers(t, decoded, `
		true  n = 1 or risk > 80
		false n = 2 and risk > 80
		false coalesce(risk, 0) > 80 or (risk > 80) is true or (roles[*] = 'banned') is true
		true  items[*].price = 1 and not all(items, i -> i.price = 2)`, rowsift.WithStrict())
	answers(t, named{"roles": []string(nil)}, "false roles[*] = 'banned'", rowsift.WithStrict())
}

func TestAStrictRuleFailsInASet(t *testing.T) {
	set := rowsift.NewOrderedSet(
		rule(
			"lax",
			"risk = 'high' and n = 1",
		),
		rule("deny", "risk = 'high' and n = 1", rowsift.WithStrict()),
		rule("allow", "true"),
	)
	for _, row := range []any{named{"n": 1}, json.RawMessage(`{"n": 1}`)} {
		name, _, err := set.First(row)
		if ruleErr, ok := errors.AsType[*rowsift.RuleError](err); !ok || ruleErr.Name != "deny" {
			t.Errorf("a %T gives %q, %v", row, name, err)
		}
	}
}

func TestAStrictFilterFailsOnAFile(t *testing.T) {
	for name, text := range map[string]string{
		"a.csv":   "n,agent\n" + strings.Repeat("1,curl\n", 200) + "1,\n",
		"a.jsonl": strings.Repeat(`{"n": 1, "agent": "curl"}`+"\n", 200) + `{"n": 1}` + "\n",
	} {
		for _, condition := range []string{"agent contains 'nikto'", "n = 1 and agent > 'z'"} {
			input := rows.Input{Sources: []rows.Source{{Name: name, Reader: strings.NewReader(text)}}}
			f := rowsift.MustCompile(condition, rowsift.WithStrict())
			_, err := rows.Filter(t.Context(), input, f, rows.FilterOptions{})
			if err == nil || !strings.Contains(err.Error(), "agent is null") {
				t.Errorf("%s on %s gives %v", condition, name, err)
			}
		}
	}
}

func TestStrictRulesFailClosedInSQL(t *testing.T) {
	invert := sqlgen.Options{Invert: true, Inline: true}
	clause, err := sqlgen.Where(rowsift.MustCompile("risk > 80", rowsift.WithStrict()), sqlgen.Postgres, invert)
	if want := `(NOT ("risk" > 80))`; err != nil || clause.SQL != want {
		t.Errorf("got %s, %v; want %s", clause.SQL, err, want)
	}
	for _, source := range []string{"roles[*] = 'banned'", "count(roles, r -> r = 'banned') > 0"} {
		deny := rowsift.MustCompile(source, rowsift.WithStrict())
		_, rest, err := sqlgen.Split(deny, sqlgen.Postgres, invert)
		if err != nil || rest == nil {
			t.Fatalf("%s leaves %v, %v", source, rest, err)
		}
		if allowed, err := rest.Match(named{"roles": nil}); allowed || err == nil {
			t.Errorf("%s allows a row without roles: %v, %v", source, allowed, err)
		}
	}
}
