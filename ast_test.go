package rowsift_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

func TestUnfinishedTextIsStillChecked(t *testing.T) {
	type order struct {
		Total    float64               `json:"total"`
		Customer struct{ Name string } `json:"customer"`
	}
	for source, want := range map[string]string{
		"totl > 5 and customer.":          "unknown-field unfinished",
		"custmer.":                        "unknown-field unfinished",
		"totl >":                          "unknown-field unfinished",
		"total = = 1 or lowr(total) = 1":  "syntax unknown-function",
		"total = null and (totl":          "null-comparison unfinished unknown-field",
		"substring(customer.Name":         "unfinished",
		"Ship Mode = 'air'":               "syntax",
		"customer.Name.startsWith('A')":   "syntax",
		"select * from t where total > 1": "syntax",
		"any(total, i => i.a and i.b)":    "syntax",
	} {
		_, err := rowsift.CompileFor[order](source)
		mistakes, ok := errors.AsType[*rowsift.Error](err)
		if !ok {
			t.Fatalf("%s: got %v", source, err)
		}
		var codes []string
		for _, d := range mistakes.Diagnostics {
			codes = append(codes, string(d.Code))
		}
		if strings.Join(codes, " ") != want {
			t.Errorf("%s: want %s, got\n%v", source, want, err)
		}
	}
}

func operation(op lang.Op, args ...lang.Expr) *lang.Operation {
	return &lang.Operation{Op: op, Args: args}
}

func TestMalformedTrees(t *testing.T) {
	a := &lang.Name{Name: "a"}
	cycle, parens := operation(lang.OpNot, nil), &lang.Paren{}
	cycle.Args[0], parens.X = cycle, parens
	var doubled lang.Expr = a
	for range 100 {
		doubled = operation(lang.OpAnd, doubled, doubled)
	}
	equals := func(v lang.Value) lang.Expr { return operation(lang.OpEqual, a, &lang.Literal{Value: v}) }
	for _, c := range []struct {
		tree lang.Expr
		want string
	}{
		{nil, "a nil node"},
		{(*lang.Name)(nil), "a nil node"},
		{&lang.Member{Name: "b"}, "a nil node"},
		{operation(lang.OpIn, a, (*lang.Sequence)(nil)), "a nil node"},
		{&lang.Call{Name: "any", Args: []lang.Expr{a, &lang.Lambda{Var: "x"}}}, "a nil node"},
		{struct{ *lang.Name }{a}, "unknown type"},
		{&lang.Bad{}, "did not parse"},
		{operation(200, a, a), "unknown operator 200"},
		{operation(lang.OpAnd), "gives 0 operands to the operator and"},
		{operation(lang.OpEqual, a, a, a), "gives 3 operands"},
		{operation(lang.OpBetween, a, a), "gives 2 operands"},
		{&lang.Operation{Op: lang.OpLess, Negated: true, Args: []lang.Expr{a, a}}, "no negated form"},
		{cycle, "has a cycle"},
		{parens, "has a cycle"},
		{doubled, "is the limit"},
		{&lang.Param{Name: "$a"}, "without the $"},
		{&lang.Name{Name: "\xff"}, "not UTF-8"},
		{equals(lang.ValueOf(math.Inf(1))), "no condition can hold"},
		{equals(lang.ValueOf(json.Number(""))), "no condition can hold"},
		{equals(lang.ValueOf(json.Number("1 or b"))), "no condition can hold"},
		{&lang.Call{Name: "a b"}, "no function"},
	} {
		_, err := rowsift.CompileAST(c.tree, rowsift.WithLimits(lang.Limits{Source: 10_000}))
		if _, ok := errors.AsType[*rowsift.Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestRewrittenTrees(t *testing.T) {
	tree, err := parser.Parse("price > 1.50")
	if err != nil {
		t.Fatal(err)
	}
	literal := tree.Root.(*lang.Operation).Args[1].(*lang.Literal)
	literal.Value = lang.ValueOf(int64(-7)) // its spelling is now out of date
	shared := operation(lang.OpIn, &lang.Name{Name: "tag"}, &lang.Paren{X: &lang.Name{Name: "tags"}})
	filter, err := rowsift.CompileAST(operation(lang.OpAnd, operation(lang.OpOr, tree.Root), shared, shared))
	if err != nil {
		t.Fatal(err)
	}
	literal.Value = lang.ValueOf(int64(99)) // too late to matter
	const want = "price > -7 and tag in tags and tag in tags"
	if ok, err := filter.MatchJSON(
		[]byte(`{"price": 0, "tag": "a", "tags": ["a"]}`),
	); !ok || err != nil ||
		filter.String() != want {
		t.Errorf("%s gives %v, %v", filter, ok, err)
	}
}

// FuzzCompileAST checks that a parsed tree compiles as its source does.
func FuzzCompileAST(f *testing.F) {
	for _, seed := range []string{
		"a > 1.50 and not b like 'x%' escape '!'", "any(l, x -> x in (1, 2)) or l[*] between -1 and 2",
		"t > 2024-01-31 08:30 + 1h", "1 < a < 3",
		"a = null or a-b = \"b\" or l[*] != 1", "max(1, 2) = count(l[*] > 1)", "a = 1 or 2",
		"b = None or b || 'x' = 'y'", "1e400 > a", "a in (b)",
	} {
		f.Add(seed)
	}
	row := []byte(`{"a": 2, "b": "xy", "l": [1, 5], "t": "2024-01-31 09:45"}`)
	f.Fuzz(func(t *testing.T, source string) {
		tree, syntax := parser.ParsePartial(source, lang.Limits{})
		built, err := rowsift.CompileAST(tree.Root)
		parsed, mistake := rowsift.Compile(source)
		if syntax != nil || mistake != nil {
			return // Some mistakes, such as a-b for `a-b`, show only in the source.
		}
		if err != nil {
			t.Fatal(err)
		}
		got, _ := built.TestJSON(row)
		if want, _ := parsed.TestJSON(row); got != want && !strings.Contains(strings.ToLower(source), "now") {
			t.Fatalf("the tree gives %v, and the source %v", got, want)
		}
	})
}
