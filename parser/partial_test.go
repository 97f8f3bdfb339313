package parser_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

var partialCases = map[string]string{
	"totl > 5 and customer.":             "totl > 5 and customer…",
	"total >":                            "total > …",
	"a = and b":                          "a = … and b",
	"a = = 1 or b":                       "a = … or b",
	"total is":                           "total…",
	"total > 7 days and b":               "total > 7… and b",
	"Ship Mode = 'air' and b":            "… and b",
	"a =~ 'x' or b":                      "a… or b",
	"name = 'unclosed":                   "name = …",
	"lower(trim(name":                    "lower(trim(name))",
	"any(items, i -> i.qty > 1 and i.":   "any(items, i -> i.qty > 1 and i…)",
	"x in (1, 2,":                        "x in (1, 2, …)",
	"x in (1, , 2) and y":                "x in (1, …, 2) and y",
	"case when a > 1 and b then":         "if(a > 1 and b, …)",
	"extract(month from":                 "month(…)",
	"a[ and b":                           "a[… and b]",
	"a) and b":                           "… and b",
	"(a = 1] and b":                      "(a = 1… and b)",
	"x between 1 or y":                   "… or y",
	"x between a b and 5 or y":           "… or y",
	"a b is null or blank or c":          "… or c",
	"a is null b and c":                  "… and c",
	"a.startsWith('x' and y) and b":      "… and b",
	"a = 1, b = 2":                       "a = 1…",
	"f((1, 2), b) and c":                 "f(…, b) and c",
	"":                                   "…",
	strings.Repeat("a b or ", 40) + "c":  "…",
	strings.Repeat("(", 300) + "a and b": "…",
}

func TestParsePartial(t *testing.T) {
	for source, want := range partialCases {
		tree, err := parser.ParsePartial(source, lang.Limits{})
		if got := lang.Print(tree.Root); got != want || err == nil {
			t.Errorf("%.50s: got %s, want %s; the error is %.50v", source, got, want, err)
		}
	}
}

// FuzzParsePartial checks that any text gives the strict parser's error, and a
// tree whose nodes lie in order within their parents.
func FuzzParsePartial(f *testing.F) {
	for source := range partialCases {
		f.Add(source)
	}
	f.Add("not a.b[0] like 'x%' escape '!' -- c\nor count(l[*].m, x -> -x * $p >= 2024-01-31) is not null")
	f.Fuzz(func(t *testing.T, source string) {
		_, strict := parser.Parse(source)
		tree, err := parser.ParsePartial(source, lang.Limits{})
		if (err == nil) != (strict == nil) || err != nil && err.Error() != strict.Error() {
			t.Fatalf("the error is %v, and Parse gives %v", err, strict)
		}
		if whole := tree.Root.Where(); whole.Start < 0 || whole.End > len(source) {
			t.Fatalf("the tree is at %v", whole)
		}
		for e := range lang.Walk(tree.Root) {
			if _, isBad := e.(*lang.Bad); isBad && err == nil {
				t.Fatal("a source that parses has a bad part")
			}
			end := e.Where().Start
			for _, child := range lang.Children(e) {
				if child.Where().Start < end {
					t.Fatalf("%s at %v is out of order in %s", lang.Print(child), child.Where(), lang.Print(e))
				}
				end = child.Where().End
			}
			if end > e.Where().End {
				t.Fatalf("%s at %v ends before %d", lang.Print(e), e.Where(), end)
			}
		}
	})
}
