package lint_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
	"github.com/rowsift/rowsift/sqlgen"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func withOrders(t *testing.T) lint.Options {
	t.Helper()
	orders, err := schema.Parse([]byte(read(t, "../examples/config/order.schema.json")))
	if err != nil {
		t.Fatal(err)
	}
	return lint.Options{Schema: orders}
}

func TestConditions(t *testing.T) {
	orders := withOrders(t)
	for line := range strings.Lines(read(t, "testdata/conditions.txt")) {
		source, want, isCase := strings.Cut(line, " =>")
		if !isCase || strings.HasPrefix(line, "#") {
			continue
		}
		var options lint.Options
		if rest, ok := strings.CutPrefix(source, "schema: "); ok {
			source, options = rest, orders
		}
		var got []string
		for _, f := range lint.Condition(source, options) {
			got = append(got, fmt.Sprintf("%s@%s", f.Code, source[f.Span.Start:f.Span.End]))
			checkFixes(t, source, f, options)
		}
		if got, want := strings.Join(got, " | "), strings.TrimSpace(want); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

// checkFixes holds each fix to take its finding away, and to leave a condition that parses.
func checkFixes(t *testing.T, source string, f lint.Finding, options lint.Options) {
	t.Helper()
	for _, fix := range f.Fixes {
		for _, after := range lint.Condition(fix.Apply(source), options) {
			if after.Message == f.Message || after.Code == lang.CodeSyntax || after.Code == lang.CodeUnfinished {
				t.Errorf("%s is fixed to %s, where %s", source, fix.Apply(source), after.Message)
			}
		}
	}
}

func TestEnumsOfElements(t *testing.T) {
	const text = `{"properties": {"tags": {"type": "array", "items": {"enum": ["red", "blue"]}}}}`
	tagged, err := schema.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		"tags contains 'bleu'", "'bleu' in tags", "tags[*] = 'bleu'", "any(tags, t -> t = 'bleu')",
	} {
		found := lint.Condition(source, lint.Options{Schema: tagged})
		if len(found) != 1 || found[0].Code != lint.CodeNotInEnum || found[0].Nearest != "blue" {
			t.Errorf("%s: %+v", source, found)
		}
	}
}

func TestLimitsOfASchema(t *testing.T) {
	limited, err := schema.Parse([]byte(`{"properties": {
		"score": {"type": "number", "minimum": 0, "maximum": 1},
		"slot": {"allOf": [{"type": "integer", "minimum": 0}, {"exclusiveMaximum": 100}]},
		"port": {"anyOf": [{"type": "integer", "maximum": 65535}, {"type": "null"}]},
		"code": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "integer", "minimum": 100}]},
		"stars": {"type": "integer"},
		"country": {"type": "string", "pattern": "^[A-Z]{2}$"},
		"took": {"type": "string", "pattern": "^[0-9]+s$"},
		"name": {"type": "string", "pattern": "^(?!x)"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	written, err := schema.Parse(limited.JSON())
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"score > 80":                      "score is at most 1, so it is never 80",
		"score = -0.5":                    "score is at least 0, so it is never -0.5",
		"slot < 0.25":                     "slot is a whole number, so it is never 0.25",
		"port between 10000 and 200000":   "port is at most 65535, so it is never 200000",
		"port in (80, 65536)":             "port is at most 65535, so it is never 65536",
		"country not in ('DE', 'ie')":     "country matches '^[A-Z]{2}$', so it is never 'ie'",
		"port < 65536 and slot > -1":      "",
		"score * 100 > 80 and -slot < -5": "",
		"code = 50 or code = 500":         "",
		"stars > 4.5":                     "",
		"lower(country) = 'ie'":           "",
		"country = '' or country > 'M'":   "",
		"took = '1m' and name = 'x'":      "",
	} {
		for _, s := range []*schema.Schema{limited, written} {
			var got string
			for _, f := range lint.Condition(source, lint.Options{Schema: s}) {
				got += strings.TrimPrefix(f.Message, "by the schema, ")
			}
			if got != want {
				t.Errorf("%s: got %q, want %q", source, got, want)
			}
		}
	}
}

func TestAColumnIsOneFieldUnderAllItsNames(t *testing.T) {
	columns := []lang.Field{{Name: "Origin State"}, {Name: "http.code"}}
	header := &lang.Type{Kinds: lang.Object, Columns: true, Fields: columns}
	for _, source := range []string{
		"`Origin State` = 'Utah' and origin_state = 'Ohio'", "http.code > 500 and `http.code` < 400",
	} {
		found := lint.Condition(source, lint.Options{Schema: &schema.Schema{Row: header}})
		if len(found) != 1 || found[0].Code != lint.CodeNeverTrue {
			t.Errorf("%s: %+v", source, found)
		}
	}
}

func TestDialect(t *testing.T) {
	const source = "x > 1 and name matches 'a+'"
	if found := lint.Condition(source, lint.Options{Dialect: sqlgen.Postgres}); len(found) != 0 {
		t.Errorf("postgres: %+v", found)
	}
	found := lint.Condition(source, lint.Options{Dialect: sqlgen.Synapse})
	if len(found) != 1 || found[0].Code != sqlgen.CodeNotInDialect ||
		found[0].Severity != lint.Error || found[0].Column != 11 {
		t.Errorf("synapse: %+v", found)
	}
}

// Past the prover's budget, findings are missed but never made up, and the cheap checks go on.
func TestLongConditions(t *testing.T) {
	values := make([]string, 20_000)
	for i := range values {
		values[i] = fmt.Sprint(i)
	}
	for source, want := range map[string]int{
		"x in (" + strings.Join(values[:300], ", ") + ") and x < 0":     1,
		"x in (" + strings.Join(values, ", ") + ") and y > 1 and y < 0": 1,
		"x in (" + strings.Join(values, ", ") + ", 7)":                  1,
		"x = " + strings.Join(values[:5000], " or x = "):                0,
		"s like 'a*'" + strings.Repeat(" or s like 'a*'", 500):          100,
	} {
		if found := lint.Condition(source, lint.Options{}); len(found) != want {
			t.Errorf("%.40s: %d findings, want %d", source, len(found), want)
		}
	}
}

// Following a fix must give the rows that were meant. Where that is in doubt, there are several fixes or none.
func TestFixesAreSafeToFollow(t *testing.T) {
	for source, want := range map[string]string{
		"status = 'unpaid'": "",
		"status = 'PAID'":   "status = 'paid'",
		"hour(placed_at) between 22 and 6": "hour(placed_at) between 6 and 22 | " +
			"(hour(placed_at) >= 22 or hour(placed_at) <= 6)",
		"hour(placed_at) not between 22 and 6": "hour(placed_at) not between 6 and 22 | " +
			"not (hour(placed_at) >= 22 or hour(placed_at) <= 6)",
		"total between 5000 and 1000":    "total between 1000 and 5000",
		"customer.email like 'a_b*'":     `customer.email like 'a\_b%'`,
		"customer.email like '.*@a.com'": "",
		"customer.email like 'a?*'":      "",
		"customer.email glob 'a_%'":      "",
		"placed_at > now() - 60000": "placed_at > now() - 60000s | " +
			"placed_at > now() - 60000ms | placed_at > now() - 60000d",
		"placed_at <= 2024-01-31": "date(placed_at) <= 2024-01-31 | " +
			"placed_at <= 2024-01-31 00:00",
		"placed_at = current_date()": "date(placed_at) = current_date() | " +
			"placed_at = timestamp(current_date())",
		"placed_at between 2024-01-01 08:00 and 2024-01-31": "placed_at between 2024-01-01 08:00 and 2024-01-31 00:00",
		"total in (24-18)": "total in ('24-18') | total in (24 - 18)",
	} {
		found := lint.Condition(source, withOrders(t))
		if len(found) != 1 {
			t.Errorf("%s: %v", source, found)
			continue
		}
		var fixed []string
		for _, fix := range found[0].Fixes {
			fixed = append(fixed, fix.Apply(source))
		}
		if got := strings.Join(fixed, " | "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestUpgrade(t *testing.T) {
	for source, want := range map[string]string{
		"cost = '$980' or took in ('1m', '9:30') or load = '9%'":                         "'$980' '1m'",
		"level >= 'WARN' or d > 'PT5M' or a < '0x9f' or name > 'Paul'":                   "'WARN' 'PT5M' '0x9f'",
		"ok = 'true' and price != '10.5' and zip = '04100'":                              "'true' '10.5'",
		"text(name) = 'Zoë' or text(city) contains 'ü' or town = 'Köln'":                 "'Zoë' 'ü'",
		"text(cost) = '$1' and cost > '$5' and at = '2024-01-31 09:00' and name = 'Ann'": "",
	} {
		var got []string
		for _, f := range lint.Condition(source, lint.Options{Upgrade: true}) {
			got = append(got, source[f.Span.Start:f.Span.End])
		}
		if strings.Join(got, " ") != want || len(lint.Condition(source, lint.Options{})) > 0 {
			t.Errorf("%s\n got: %s\nwant: %s, and only on request", source, got, want)
		}
	}
}
