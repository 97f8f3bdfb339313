package sqlgen_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/sqlgen"
)

// That the clause and the rest together select what Match does is tested on real engines, in integration.
func TestSplit(t *testing.T) {
	compile := func(condition string) *rowsift.Filter {
		return rowsift.MustCompile(condition, rowsift.WithFunc("odd", func(n int) bool { return n%2 != 0 }))
	}
	for _, c := range []struct {
		filter    *rowsift.Filter
		invert    bool
		sql, rest string
	}{
		{compile("a = 1 and b = 2"), false, "(`a` = 1 AND `b` = 2)", ""},
		{compile("odd(c) and a = 1 and (b = 2 and odd(d))"), false, "(`a` = 1 AND `b` = 2)", "odd(c) and odd(d)"},
		{compile("odd(a) or b = 2"), false, "(TRUE)", "odd(a) or b = 2"},
		{compile("a = 1 and odd(c) or b = 2"), false, "(`a` = 1 OR `b` = 2)", "a = 1 and odd(c) or b = 2"},
		{compile("not (a = 1 or odd(c))"), false, "(NOT (`a` = 1))", "not (a = 1 or odd(c))"},
		{compile("not (a = 1 and odd(c))"), false, "(TRUE)", "not (a = 1 and odd(c))"},
		{compile("a between 1 and number(odd(c))"), false, "(`a` >= 1)", "a between 1 and number(odd(c))"},
		{compile(`s matches '^N1\d+'`), false, "(`s` GLOB 'N1*')", `s matches '^N1\d+'`},
		{compile(`s matches 'a\d+(long)b?'`), false, "(`s` GLOB '*long*')", `s matches 'a\d+(long)b?'`},
		{compile(`s similar to 'ab*c'`), false, "(`s` GLOB 'a*')", `s similar to 'ab*c'`},
		{
			compile(`s matches '(?i)^ab' or s matches '^a|b'`), false, "(TRUE)",
			`s matches '(?i)^ab' or s matches '^a|b'`,
		},
		{compile(`s not matches '^ab'`), false, "(TRUE)", `s not matches '^ab'`},
		{
			compile("any([1, 2], x -> a = x and odd(c))"), false, "((`a` = 1 OR `a` = 2) IS TRUE)",
			"any([1, 2], x -> a = x and odd(c))",
		},
		{compile("a = 1 or odd(c)"), true, "((`a` = 1) IS NOT TRUE)", "(a = 1 or odd(c)) is not true"},
		{rowsift.And(compile("a = 1"), compile("odd(c) and b = 2")), false, "(`a` = 1 AND `b` = 2)", "odd(c)"},
		{rowsift.Or(compile("a = 1"), compile("odd(c)")), true, "((`a` = 1) IS NOT TRUE)", "(odd(c)) is not true"},
	} {
		clause, rest, err := sqlgen.Split(c.filter, sqlgen.SQLite, sqlgen.Options{Inline: true, Invert: c.invert})
		left := ""
		if rest != nil {
			left = rest.String()
		}
		if err != nil || clause.SQL != c.sql || left != c.rest {
			t.Errorf("%s:\n got %s and %q, %v\nwant %s and %q", c.filter, clause.SQL, left, err, c.sql, c.rest)
		}
	}
}

// The rest runs on whole rows, so a field that has no column must not get through to it.
func TestSplitKeepsToColumns(t *testing.T) {
	options := sqlgen.Options{Columns: map[string]string{"name": "name", "user.id": "user_id"}}
	for condition, allowed := range map[string]bool{
		"name matches 'a' and odd(user.id)": true, "odd(salary)": false, "name matches 'a' and odd(user.role)": false,
		"name matches salary": false,
	} {
		filter := rowsift.MustCompile(condition, rowsift.WithFunc("odd", func(n int) bool { return n%2 != 0 }))
		_, _, err := sqlgen.Split(filter, sqlgen.SQLite, options)
		mistakes, _ := errors.AsType[*rowsift.Error](err)
		if allowed != (err == nil) || !allowed && mistakes.Diagnostics[0].Code != lang.CodeUnknownField {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

func TestSplitLeavesWhatPassesALimit(t *testing.T) {
	many := make([]int, 3000)
	for i := range many {
		many[i] = i
	}
	for condition, want := range map[string]string{
		"a in $many and b is null": "([b] IS NULL)",
		strings.Repeat("(", 50) + "a" + strings.Repeat(" is distinct from b)", 50): "(1 = 1)",
	} {
		filter := rowsift.MustCompile(condition, with("many", many))
		clause, rest, err := sqlgen.Split(filter, sqlgen.Synapse, sqlgen.Options{})
		if err != nil || clause.SQL != want || rest == nil {
			t.Fatalf("%.40s: got %.100s, %v", condition, clause.SQL, err)
		}
		row := map[string]any{"a": 1}
		got, _ := rest.Test(row)
		if whole, _ := filter.Test(row); got != whole {
			t.Errorf("%.40s: the rest gives %v, and the whole %v", condition, got, whole)
		}
	}
}
