package sqlgen_test

import (
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/sqlgen"
)

func with(name string, value any) rowsift.Option {
	return rowsift.WithParams(map[string]any{name: value})
}

type clauseCase struct {
	name    string
	filter  *rowsift.Filter
	dialect sqlgen.Dialect
	options sqlgen.Options
	want    string
	args    []any
}

func expectClauses(t *testing.T, cases []clauseCase) {
	t.Helper()
	for _, c := range cases {
		got, err := sqlgen.Where(c.filter, c.dialect, c.options)
		if err != nil || got.SQL != c.want || !reflect.DeepEqual(got.Args, c.args) {
			t.Errorf("%s:\n got %s %v %v\nwant %s %v", c.name, got.SQL, got.Args, err, c.want, c.args)
		}
	}
}

func TestClauses(t *testing.T) {
	noon := rowsift.WithClock(func() time.Time { return time.Date(2024, 1, 31, 12, 0, 0, 0, time.UTC) })
	columns := func(pairs ...string) sqlgen.Options {
		options := sqlgen.Options{Inline: true, Columns: map[string]string{}}
		for i := 0; i < len(pairs); i += 2 {
			options.Columns[pairs[i]] = pairs[i+1]
		}
		return options
	}
	expectClauses(t, []clauseCase{
		{
			"joined filters keep their own parameters",
			rowsift.And(rowsift.MustCompile("tenant = $v", with("v", "acme")),
				rowsift.MustCompile("a = $v or true = $v", with("v", false))),
			sqlgen.Synapse,
			sqlgen.Options{FirstPlaceholder: 4},
			"([tenant] = @p4 AND CAST(CAST([tenant] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(@p4 AS " +
				"VARBINARY(MAX)) AND [a] = 0)",
			[]any{"acme"},
		},
		{
			"an or stays inside its filter",
			rowsift.And(rowsift.MustCompile("a = 1"), rowsift.MustCompile("b = 2 or c = 1")),
			sqlgen.SQLite,
			sqlgen.Options{},
			"(`a` = ? AND (`b` = ? OR `c` = ?))",
			[]any{int64(1), int64(2), int64(1)},
		},
		{"no filters", rowsift.Or(), sqlgen.Synapse, sqlgen.Options{Invert: true}, "(1 = 1)", nil},
		{
			"a clock makes now a constant", rowsift.MustCompile("at > now() - 1d", noon), sqlgen.Postgres,
			sqlgen.Options{},
			`("at" > $1 AND "at" >= DATE '-infinity')`,
			[]any{"2024-01-30 12:00:00+00:00"},
		},
		{
			"an optional parameter", rowsift.MustCompile("$n is null or n = $n", with("n", nil)), sqlgen.Spark,
			sqlgen.Options{},
			"(TRUE OR CAST(NULL AS BOOLEAN))", nil,
		},
		{
			"a path may have a column", rowsift.MustCompile("user.name = 'a' and `Ship Mode` is null"), sqlgen.SQLite,
			columns("user.name", "u.name", "Ship Mode", "`s.1`.ship mode"),
			"((`u`.`name` COLLATE BINARY) = 'a' AND `s.1`.`ship mode` IS NULL)", nil,
		},
		{
			"Snowflake's case", rowsift.MustCompile("a or b or c"), sqlgen.Snowflake,
			columns("a", "t.low", "b", "`low`", "c", "Mixed"), `("T"."LOW" OR "low" OR "Mixed")`, nil,
		},
		{
			"a variable hides no column and no table", rowsift.MustCompile("any(tags, x -> x = 1 and n = 2)"),
			sqlgen.Spark,
			columns("tags", "E1", "n", "e2.n"), "(COALESCE(EXISTS(`E1`, e3 -> e3 = 1 AND `e2`.`n` = 2), FALSE))", nil,
		},
		{
			"a variable is not a mapped path", rowsift.MustCompile("any(tags, user -> user.name = 'a')"), sqlgen.Spark,
			columns("tags", "tags", "user.name", "secret"), "(COALESCE(EXISTS(`tags`, e1 -> e1['name'] = 'a'), FALSE))",
			nil,
		},
		{
			"names may keep their case", rowsift.MustCompile("due"), sqlgen.Snowflake,
			sqlgen.Options{KeepCase: true},
			`("due")`, nil,
		},
		{
			"a path may be spelled in either way", rowsift.MustCompile("user.id"), sqlgen.SQLite,
			columns("user['id']", "user_id"), "(`user_id`)", nil,
		},
	})
}

func TestColumnTypes(t *testing.T) {
	oslo := mustLoad(t, "Europe/Oslo")
	typed, err := rowsift.CompileFor[struct{ Tags []string }]("Tags contains 'gift'")
	if err != nil {
		t.Fatal(err)
	}
	expectClauses(t, []clauseCase{
		{
			"a value that is repeated is bound each time", rowsift.MustCompile("a = 'x'"), sqlgen.MySQL,
			sqlgen.Options{},
			"(`a` = CONCAT(?) AND CAST(CONVERT(`a` USING utf8mb4) COLLATE utf8mb4_bin AS BINARY) = ?)",
			[]any{"x", "x"},
		},
		{
			"fractions go as text, which no driver rounds",
			rowsift.MustCompile("a > 199999.99 or a = 0.30000000000000004"), sqlgen.Snowflake,
			sqlgen.Options{},
			`("A" > CAST(? AS DECIMAL(8, 2)) OR "A" = CAST(? AS DOUBLE))`,
			[]any{"199999.99", "0.30000000000000004"},
		},
		{
			"a struct says what its fields hold", typed.Filter, sqlgen.Spark,
			sqlgen.Options{Inline: true},
			"(COALESCE(EXISTS(`Tags`, e1 -> e1 = 'gift'), FALSE))", nil,
		},
		{
			"MySQL's columns may hold another clock than UTC",
			rowsift.MustCompile("at >= 2024-01-31 12:00Z", rowsift.WithZone(oslo)), sqlgen.MySQL,
			sqlgen.Options{ColumnZone: oslo},
			"(`at` >= CAST(? AS DATETIME(6)))",
			[]any{"2024-01-31 13:00:00"},
		},
		{
			"Redshift's remainder takes two of one type", rowsift.MustCompile("m % 2 = 1"), sqlgen.Redshift,
			sqlgen.Options{},
			`(((CAST(1 AS BIGINT) * "m") % CAST($1 AS BIGINT)) = CAST($2 AS BIGINT))`,
			[]any{int64(2), int64(1)},
		},
		{
			"Redshift's anchors take in all lines, and an empty text can match",
			rowsift.MustCompile("a matches '^x*$'"), sqlgen.Redshift,
			sqlgen.Options{},
			`(LEN(COLLATE(CAST("a" AS VARCHAR(65535)), 'case_sensitive')) = 0 OR ` +
				`REGEXP_INSTR(COLLATE(CAST("a" AS VARCHAR(65535)), 'case_sensitive'), $1, 1, 1, 0, 'p') > 0)`,
			[]any{`\Ax*\z`},
		},
		{
			"Synapse keeps the places of a wide DECIMAL", rowsift.MustCompile("a * b > c - d"), sqlgen.Synapse,
			sqlgen.Options{},
			"((CAST(0 AS BIGINT) + [a]) * [b] > CAST(0 AS BIGINT) + [c] - [d])", nil,
		},
	})
}

func TestMistakesPointAtThePart(t *testing.T) {
	allowed := sqlgen.Options{Columns: map[string]string{"name": "name", "user.name": "user_name", "tags": "tags"}}
	texts := rowsift.WithSchema(&lang.Type{Kinds: lang.Object, Other: lang.TypeOf(lang.Text)})
	none, plain := with("", nil), sqlgen.Options{}
	for _, c := range []struct {
		condition string
		option    rowsift.Option
		dialect   sqlgen.Dialect
		options   sqlgen.Options
		want      string
	}{
		{
			"a = 1 and b matches 'x' or c similar to 'y'", none, sqlgen.SQLite, plain,
			"not-in-dialect b matches 'x'; not-in-dialect c similar to 'y'",
		},
		{
			"name = 'a' or salary > 1 or user.role = 'b'", none, sqlgen.Postgres, allowed,
			"unknown-field salary; unknown-field user",
		},
		{"user.name = 'a' or any(tags, t -> t = text(salary))", none, sqlgen.Postgres, allowed, "unknown-field salary"},
		{"coalesce(1, salary) = 1", none, sqlgen.Postgres, allowed, "unknown-field salary"},
		{"name = 'a'", none, sqlgen.Postgres, sqlgen.Options{Columns: map[string]string{}}, "unknown-field name"},
		{"a < b", texts, sqlgen.Postgres, plain, "needs-kind a < b"},
		{"a.x = b.y", none, sqlgen.DuckDB, plain, "needs-kind a.x = b.y"},
		{
			"a = '9m' or b in ('x', '9Gi') or text(c) = '9m'", none, sqlgen.Postgres, plain,
			"not-in-dialect a = '9m'; not-in-dialect b in ('x', '9Gi')",
		},
		{
			"a >= 'Tue' or text(c) > 'Tue' or d > $last or e = 'Tue'", with("last", "Fri"), sqlgen.Postgres, plain,
			"not-in-dialect a >= 'Tue'; not-in-dialect d > $last",
		},
		{
			"a > twice(2)", rowsift.WithFunc("twice", func(n int) int { return 2 * n }), sqlgen.Spark, plain,
			"not-in-dialect twice(2)",
		},
		{
			"lower(a) = 'x'", rowsift.WithFunc("lower", strings.TrimSpace), sqlgen.Spark, plain,
			"not-in-dialect lower(a)",
		},
		{"a = $s", with("s", "a\x00b"), sqlgen.Postgres, plain, "not-in-dialect $s"},
		{"a > $s", with("s", "a\xffb"), sqlgen.SQLite, sqlgen.Options{Inline: true}, "not-in-dialect $s"},
		{"`${env:HOME}` = 1", none, sqlgen.Spark, plain, "not-in-dialect `${env:HOME}`"},
		{
			strings.Repeat("a", 64) + " = 1", none, sqlgen.Postgres, plain,
			"not-in-dialect " + strings.Repeat("a", 64),
		},
		{
			"at > 2024-01-31 08:30:00.0001", none, sqlgen.SQLite, plain,
			"not-in-dialect 2024-01-31 08:30:00.0001",
		},
		{"hour(at) = 1", rowsift.WithZone(mustLoad(t, "CET")), sqlgen.Postgres, plain, "not-in-dialect at"},
		{
			"try(coalesce(a / b, 1)) = 1", none, sqlgen.DuckDB, plain,
			"not-in-dialect try(coalesce(a / b, 1))",
		},
		{"keys(a)[0] = 'x'", none, sqlgen.DuckDB, plain, "not-in-dialect keys(a)[0]"},
		{
			"extract(a, 'x|xy') = 'x' or extract(a, 'a(b)?') = 'b'", none, sqlgen.Postgres, plain,
			"not-in-dialect extract(a, 'x|xy'); not-in-dialect extract(a, 'a(b)?')",
		},
		{"version(a) > '1.0-rc.1'", none, sqlgen.Postgres, plain, "not-in-dialect version(a) > '1.0-rc.1'"},
		{
			"a in $many", with("many", make([]int, 2099)), sqlgen.Synapse,
			sqlgen.Options{FirstPlaceholder: 2099},
			"clause-limit a in $many",
		},
		{"a matches 'x{256}'", none, sqlgen.Postgres, plain, "not-in-dialect a matches 'x{256}'"},
	} {
		clause, err := sqlgen.Where(rowsift.MustCompile(c.condition, c.option), c.dialect, c.options)
		var got []string
		if refusal, ok := errors.AsType[*rowsift.Error](err); ok {
			for _, d := range refusal.Diagnostics {
				got = append(got, fmt.Sprint(d.Code, " ", c.condition[d.Span.Start:d.Span.End]))
			}
		}
		if strings.Join(got, "; ") != c.want || clause.SQL != "" {
			t.Errorf("%s:\n got %q %s\nwant %s", c.condition, got, clause.SQL, c.want)
		}
	}
}

func mustLoad(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestBadOptions(t *testing.T) {
	for _, column := range []string{"", "a.", ".a", "a..b", "`a", "a`b`"} {
		if _, err := sqlgen.Where(rowsift.MustCompile("a"), sqlgen.Spark,
			sqlgen.Options{Columns: map[string]string{"a": column}}); err == nil {
			t.Errorf("the column %q was taken", column)
		}
	}
	for _, options := range []sqlgen.Options{
		{Expressions: map[string]string{"a": " "}},
		{Expressions: map[string]string{"a": "meta ? 'a'"}, QuestionMarks: true},
		{Relations: map[string]sqlgen.Relation{"b": {Table: "b"}}},
		{Relations: map[string]sqlgen.Relation{"b": {On: map[string]string{"a_id": "id"}}}},
	} {
		if _, err := sqlgen.Where(rowsift.MustCompile("a"), sqlgen.Postgres, options); err == nil {
			t.Errorf("%v was taken", options)
		}
	}
	if _, err := sqlgen.Where(rowsift.MustCompile("a"), "oracle", sqlgen.Options{}); err == nil {
		t.Error("an unknown dialect was taken")
	}
	if _, err := sqlgen.Where(rowsift.MustCompile("a"), sqlgen.Spark,
		sqlgen.Options{FirstPlaceholder: -1}); err == nil {
		t.Error("a negative placeholder was taken")
	}
}

// Lint passes over a parameter that is declared but has no value, so that must hide no other mistake.
func TestDeclaredParameters(t *testing.T) {
	tree, err := parser.Parse("a like $p and b + $p > 1 and c matches 'x'")
	if err != nil {
		t.Fatal(err)
	}
	root, err := check.Condition(tree, plan.Env{Declared: map[string]*lang.Type{"p": nil}})
	if err != nil {
		t.Fatal(err)
	}
	_, err = sqlgen.Where(plan.Hold[rowsift.Filter](root), sqlgen.SQLite, sqlgen.Options{})
	var codes []lang.Code
	if mistakes, ok := errors.AsType[*rowsift.Error](err); ok {
		for _, d := range mistakes.Diagnostics {
			codes = append(codes, d.Code)
		}
	}
	if !slices.Equal(codes, []lang.Code{lang.CodeUnknownParam, lang.CodeUnknownParam, sqlgen.CodeNotInDialect}) {
		t.Errorf("got %v", err)
	}
}

func TestGrowthIsBounded(t *testing.T) {
	nest := func(before, core, after string) string {
		return strings.Repeat(before, 50) + core + strings.Repeat(after, 50)
	}
	for _, condition := range []string{
		nest("any([1, 2, 3], x -> ", "x = a", ")"),
		nest("any([1, 2, 3], x -> ", "x = 5", ")"),
		nest("(", "a", " is distinct from b)"),
	} {
		filter, err := rowsift.Compile(condition)
		if err != nil {
			t.Fatal(err)
		}
		_, err = sqlgen.Where(filter, sqlgen.SQLite, sqlgen.Options{})
		if refusal, ok := errors.AsType[*rowsift.Error](err); !ok ||
			refusal.Diagnostics[0].Code != sqlgen.CodeClauseLimit {
			t.Errorf("%.40s: got %.200v", condition, err)
		}
	}
}

// Twice the operators may make a clause little more than twice as long, and never four times.
func TestGrowthIsLinear(t *testing.T) {
	for _, step := range []string{
		"%s + p.a", "p.a - (%s)", "(%s) * p.b", "(%s) / p.c", "p.c / (%s)", "-(%s) + 0.1", "abs(%s) * 1.5", "(%s) %% 7",
		"round(%s) + p.a", "round(%s, 2) / 3", "floor(%s) / p.a", "coalesce(%s, 0) / p.a", "if(p.a > 1, 2, %s)",
	} {
		for _, name := range sqlgen.Names() {
			size := func(steps int) int {
				condition := "p.x"
				for range steps {
					condition = fmt.Sprintf(step, condition)
				}
				if name == "redshift" || name == "synapse" { // which have no paths
					condition = strings.ReplaceAll(condition, "p.", "")
				}
				clause, err := sqlgen.Where(rowsift.MustCompile(condition+" > 1"), sqlgen.Dialect(name),
					sqlgen.Options{})
				if mistakes, ok := errors.AsType[*rowsift.Error](err); ok &&
					mistakes.Diagnostics[0].Code != sqlgen.CodeNotInDialect {
					t.Errorf("%s, %s: %.60v", name, step, err)
				}
				return len(clause.SQL)
			}
			if short, long := size(8), size(16); short > 0 && long > 3*short {
				t.Errorf("%s, %s: 8 steps take %d bytes, and 16 take %d", name, step, short, long)
			}
		}
	}
}

func TestChainOfIfsIsOneCase(t *testing.T) {
	condition := strings.Repeat("if(a > 1, b, ", 12) + "0" + strings.Repeat(")", 12) + " > 5"
	got := written(rowsift.MustCompile(condition), sqlgen.Synapse, sqlgen.Options{})
	if strings.Count(got, "CASE") != 1 || strings.Count(got, "WHEN") != 12 {
		t.Errorf("got %s", got)
	}
}

func TestNothingElseLooksLikeAPlaceholder(t *testing.T) {
	marks := regexp.MustCompile(`\?|@\w`)
	filters := []*rowsift.Filter{rowsift.MustCompile("a['@b?'] = 'c@d?' and `e?@f` matches '(?s)g?\\?.'")}
	for _, f := range features(t) {
		filters = append(filters, f.filter)
	}
	for _, name := range sqlgen.Names() {
		for i, filter := range filters {
			for _, options := range []sqlgen.Options{{QuestionMarks: true}, {Inline: true, QuestionMarks: i == 0}} {
				clause, _, err := sqlgen.Split(filter, sqlgen.Dialect(name), options)
				_, isNamed := append(clause.Args, nil)[0].(sql.NamedArg)
				if found := marks.FindAllString(clause.SQL, -1); err != nil || len(found) != len(clause.Args) ||
					isNamed {
					t.Errorf("%s, %s: %v, %v", name, filter, clause, err)
				}
			}
		}
	}
}

func TestMySQLGetsNoPatternThatBacktracksMuch(t *testing.T) {
	for pattern, isSafe := range map[string]bool{
		`^EU-\d+$`: true, `foo.*bar`: true, `.*foo.*`: true, `^(\d{1,3}\.){3}\d+$`: true, `^(ab|ba)+$`: true,
		`\w+@\w+\.com`: true, `(?i)colou?r|gr[ae]y`: true, `^a.*b.*c`: true, `^[a-z]+(-[a-z]+)*$`: true,
		`^(a+)+$`: false, `^(a|aa)+$`: false, `(\w+\s?)*$`: false, `^(a*)*b`: false, `(.*a){12}`: false,
		`.*a.*b.*c`: false, `^(a?){30}a{30}`: false, `^(|a|b|)+c`: false, `^((ab)*|(ba)*a)*c`: false,
		`\d+\d+\d+x`: false, "^" + strings.Repeat("a?", 30) + "a{30}": false, `a{0,900}a{0,900}b`: false,
	} {
		filter := rowsift.MustCompile("s matches $p", with("p", pattern))
		if _, err := sqlgen.Where(filter, sqlgen.MySQL, sqlgen.Options{}); (err == nil) != isSafe {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func TestLongList(t *testing.T) {
	values := make([]string, 100_000)
	for i := range values {
		values[i] = fmt.Sprintf("user-%d@example.com", i)
	}
	clause, err := sqlgen.Where(rowsift.MustCompile("email in $all", with("all", values)), sqlgen.Snowflake,
		sqlgen.Options{})
	if err != nil || len(clause.Args) != len(values) {
		t.Errorf("got %d arguments, and %v", len(clause.Args), err)
	}
}
