package lang_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func TestFormat(t *testing.T) {
	const width = 32
	for name, c := range map[string]struct{ source, want string }{
		"canonical words": {"A==1&&!(B<>2)", "A = 1 and not (B != 2)"},
		"split stays":     {"a = 1\n  AND b = 2 and c\n", "a = 1\nand b = 2\nand c"},
		"split list":      {"a and x in (1, 2,\n3)", "a\nand x in (\n  1, 2,\n  3\n)"},
		"text as written": {"s=='\b' or s=='\t'", "s = '\b' or s = '\t'"},
		"exactly full":    {"aaaaaaaaaa = 1 and bbbbbbbbb = 2", "aaaaaaaaaa = 1 and bbbbbbbbb = 2"},
		"one too many":    {"aaaaaaaaaa = 1 and bbbbbbbbbb = 2", "aaaaaaaaaa = 1\nand bbbbbbbbbb = 2"},
		"wide letters":    {"名前 = '東京都千代田区' and b = 22", "名前 = '東京都千代田区'\nand b = 22"},
		"parentheses": {
			"year = 1999 and (origin = 'RSW' or destination = 'DFW') and (a or b)",
			"year = 1999\nand (\n  origin = 'RSW'\n  or destination = 'DFW'\n)\nand (a or b)",
		},
		"and under or": {
			"a and b or origin = 'RSW' and destination = 'DFW'",
			"a and b\nor origin = 'RSW'\n  and destination = 'DFW'",
		},
		"values fill lines": {
			"x in (1000, 2000, 3000, 4000, -5000, 6000, 7000)",
			"x in (\n  1000, 2000, 3000, 4000, -5000,\n  6000, 7000\n)",
		},
		"arguments": {
			"concat(lower(first_name), ' ', lower(last_name)) = 'a b'",
			"concat(\n  lower(first_name),\n  ' ',\n  lower(last_name)\n) = 'a b'",
		},
		"lambda": {
			"ANY(items, i -> i.price > 100 and i.sku like 'TEST%')",
			"any(items, i ->\n  i.price > 100\n  and i.sku like 'TEST%'\n)",
		},
		"long comparison": {
			"lower(ship_mode) = 'second class air'",
			"lower(ship_mode)\n  = 'second class air'",
		},
		"comments": {
			"-- late\n\n-- really\na>1 and -- one  \r\n-- two\nb>2 --three\n-- end",
			"-- late\n\n-- really\na > 1 -- one\n-- two\nand b > 2 --three\n-- end",
		},
		"comments in a list": {
			"x in (1, -- one\n2, 3 -- three\n-- 4\n)",
			"x in (\n  1, -- one\n  2, 3 -- three\n  -- 4\n)",
		},
		"comment inside an operator": {"x is -- why\nnot null", "x is not null -- why"},
		"dashes in a text":           {"x = '-- no'", "x = '-- no'"},
		"a field named blank": {
			"a_long_field_of_the_row is null or (`blank`) or b is null or `blank`",
			"a_long_field_of_the_row is null\nor (blank)\nor b is null\nor `blank`",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, source := range []string{c.source, c.want} {
				if got := formatted(t, source, width); got != c.want {
					t.Errorf("%q gives\n%s\nwant\n%s", source, got, c.want)
				}
			}
		})
	}
}

func TestFormatWithoutWidthKeepsOneLine(t *testing.T) {
	source := strings.Repeat("a = 1 and ", 100) + "b"
	if got := formatted(t, source, 0); got != source {
		t.Errorf("got %s", got)
	}
}

func TestFormatAddsTheParenthesesThatABuiltTreeLacks(t *testing.T) {
	a, b := &lang.Name{Name: "a"}, &lang.Name{Name: "b"}
	either := &lang.Operation{Op: lang.OpOr, Args: []lang.Expr{a, b}}
	tree := &lang.Tree{Root: &lang.Operation{Op: lang.OpAnd, Args: []lang.Expr{a, either}}}
	if got, want := lang.Format(tree, 12), "a\nand (a or b)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func formatted(t *testing.T, source string, width int) string {
	t.Helper()
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return lang.Format(tree, width)
}
