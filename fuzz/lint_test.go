package fuzz_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

func TestLintIsSound(t *testing.T) { property(checkLint).test(t) }
func FuzzLintIsSound(f *testing.F) { property(checkLint).fuzz(f) }

func TestLintSparesWhatARowMatches(t *testing.T) { property(checkPortraits).test(t) }
func FuzzLintSparesWhatARowMatches(f *testing.F) { property(checkPortraits).fuzz(f) }

// TestLintTrialsMakeClaims keeps the soundness test from passing for want of anything to refute.
func TestLintTrialsMakeClaims(t *testing.T) {
	claims := map[lang.Code]int{}
	for seed := range uint64(400) {
		for _, finding := range newLintTrial(t, fuzz.New(seed), seed).findings {
			claims[finding.Code]++
		}
	}
	for _, code := range []lang.Code{lint.CodeNeverTrue, lint.CodeAlwaysTrue, lint.CodeRedundant, lint.CodeNotInEnum} {
		if claims[code] < 5 {
			t.Errorf("400 conditions make only %d claims of %s", claims[code], code)
		}
	}
}

// lintTrial is a condition's findings, with rows that might refute them.
type lintTrial struct {
	*trial
	literals []string
	findings []lint.Finding
	rows     []map[string]any
	records  [][]string
}

func newLintTrial(t *testing.T, g *fuzz.Generator, seed uint64) *lintTrial {
	random, tr := rand.New(rand.NewPCG(seed, 2)), new(lintTrial)
	tr.drawRows(g, 60)
	source := g.Condition()
	if seed%4 != 0 && len(tr.literals) > 0 {
		source = newCrowd(random, tr.literals).condition(2)
	}
	tr.trial = newTrial(t, g, seed, source)
	known := &schema.Schema{Params: map[string]*lang.Type{"one": nil, "many": nil}, Complete: true}
	if seed%7 < 3 {
		known.Row = tr.narrow(seed%7 != 0)
	}
	tr.findings = lint.Condition(source, lint.Options{Schema: known, Zone: tr.env.Zone})
	return tr
}

// drawRows also keeps the ways to write the values that it meets.
func (tr *lintTrial) drawRows(g *fuzz.Generator, count int) {
	for range count {
		tr.rows, tr.records = append(tr.rows, g.GoRow()), append(tr.records, g.Record())
		if i := len(tr.rows); i%12 == 2 { // an enum, whose names are not in the order of its numbers
			level := slog.Level(i/12*4 - 4)
			tr.rows[i-1]["a"] = level
			tr.literals = append(tr.literals, strconv.Itoa(int(level)), lang.QuoteText(strconv.Itoa(int(level))))
		}
		v := govalue.Of(tr.rows[len(tr.rows)-1]["a"])
		if v.Kind().Has(lang.Scalar) && !strings.Contains(v.String(), "Inf") {
			tr.literals = append(tr.literals, v.String(), v.String(), lang.QuoteText(string(v.AppendText(nil, nil))))
		}
	}
}

// narrow keeps the rows whose field a is of one kind, or one of a few values, and returns their type.
func (tr *lintTrial) narrow(asEnum bool) *lang.Type {
	field := new(lang.Type)
	tr.records, tr.rows = nil, slices.DeleteFunc(tr.rows, func(row map[string]any) bool {
		v := govalue.Of(row["a"])
		// A float32 also equals the numbers that round to it, which lint rightly says are not in the enum.
		if v.IsEnum() || asEnum && v.IsFloat32() {
			return true
		}
		if asEnum && len(field.Enum) < 3 && v.Kind().Has(lang.Scalar) {
			field.Enum, field.Kinds = append(field.Enum, v.Literal()), field.Kinds|v.Kind()
			return false
		}
		if !asEnum && field.Kinds == lang.Null {
			field.Kinds = v.Kind()
		}
		return !v.IsNull() && (asEnum || v.Kind() != field.Kinds)
	})
	return &lang.Type{Kinds: lang.Object, Fields: []lang.Field{{Name: "a", Type: field}}}
}

// crowd writes conditions that test few subjects against few values, so that their parts often collide.
type crowd struct {
	*rand.Rand
	subjects, literals []string
}

func newCrowd(random *rand.Rand, literals []string) *crowd {
	c := &crowd{Rand: random}
	subject := c.one("a", "a", "a", "a", "a", "a", "lower(a)", "upper(trim(a))", "text(a)", "length(a)", "abs(a)",
		"month(a)", "try(a + 0)", "a + 0", "time(a)", "date(a)", "number(a)", "list[*]")
	c.subjects = []string{subject, subject, subject, subject, subject, "b"}
	for range 2 + c.IntN(3) {
		c.literals = append(c.literals, c.one(literals...))
	}
	return c
}

func (c *crowd) one(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *crowd) condition(depth int) string {
	if depth == 0 {
		return c.test()
	}
	parts := make([]string, 2+c.IntN(2))
	for i := range parts {
		parts[i] = c.condition(c.IntN(2) * c.IntN(depth))
	}
	return fmt.Sprintf(c.one("(%s)", "(%s)", "(%s)", "not (%s)", "((%s) is not true)", "((%s) is false)"),
		strings.Join(parts, c.one(" and ", " or ")))
}

func (c *crowd) test() string {
	subject, x, y, not := c.one(c.subjects...), c.one(c.literals...), c.one(c.literals...), c.one("", "", "not ")
	op := c.one(" = ", " = ", " != ", " < ", " <= ", " > ", " >= ")
	switch c.IntN(12) {
	case 0:
		return subject + " " + not + "between " + x + " and " + y
	case 1:
		return subject + " " + not + "in (" + x + ", " + y + ")"
	case 2:
		return subject + " is " + not + c.one("null", "blank", "null or blank", "true", "false", "distinct from "+x)
	case 3:
		return subject + " " + not +
			c.one("starts with ", "starts with ", "contains ", "ends with ", "like ", "ilike ") + x
	case 4:
		return c.one(x+op+subject, subject+op+"b", not+"a", subject+" like '%'")
	}
	return subject + op + x
}

func checkLint(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := newLintTrial(t, g, seed)
	for _, finding := range tr.findings {
		checkMistakes(t, tr.source, lang.NewError(tr.source, finding.Diagnostic))
		part, parent := tr.source[finding.Span.Start:finding.Span.End], parentOf(tr.tree.Root, finding.Span)
		switch listed := isListed(parent, finding.Span); {
		case hidesField(tr.tree.Root, finding.Span): // Alone, the part would read a field of that name.
		case finding.Code == lint.CodeAlwaysTrue:
			tr.neverGives(finding, part, lang.False)
		case finding.Code == lint.CodeNotInEnum:
			tr.neverGives(finding, "a = "+part, lang.True)
		case finding.Code == lint.CodeNeverTrue && listed:
			tr.neverGives(finding, lang.Print(parent.Args[0])+" = "+part, lang.True)
		case finding.Code == lint.CodeNeverTrue:
			tr.neverGives(finding, part, lang.True)
		case finding.Code == lint.CodeRedundant && !listed:
			tr.addsNothing(finding, parent)
		}
	}
}

// checkPortraits describes single rows so closely that few others fit, by how many tests
// come out for them. If lint has no sample for a row's kind of value, it calls its portrait never true.
func checkPortraits(t *testing.T, g *fuzz.Generator, seed uint64) {
	tr := &lintTrial{trial: newTrial(t, g, seed, "true")}
	if tr.drawRows(g, 8); len(tr.literals) == 0 {
		return
	}
	c := newCrowd(rand.New(rand.NewPCG(seed, 3)), tr.literals)
	c.literals = append(c.literals, c.one(tr.literals...), c.one(tr.literals...),
		c.one("true", "'e'", "'Zoe'", "0s", "''"))
	tr.rows, tr.records = tr.rows[:3], tr.records[:1]
	portraits := make([][]string, 7)
	for range 12 {
		test := c.test()
		truths, _ := tr.answers(test)
		for row, truth := range truths {
			if truth <= lang.True {
				opening := [...]string{lang.True: "(", lang.False: "not ("}[truth]
				portraits[row] = append(portraits[row], opening+test+")")
			}
		}
	}
	for _, tests := range slices.CompactFunc(portraits, slices.Equal) {
		source := strings.Join(tests, " and ")
		for _, finding := range lint.Condition(source, lint.Options{Zone: tr.env.Zone}) {
			// A test that is never true can be part of a portrait, after not.
			if finding.Code == lint.CodeNeverTrue && !strings.HasSuffix(source[:finding.Span.Start], "not (") &&
				!isListed(parentOf(parsed(t, source), finding.Span), finding.Span) {
				t.Fatalf("%s\nis true for one of %#v and %q, yet %s", source, tr.rows, tr.records, finding.Message)
			}
		}
	}
}

func parsed(t *testing.T, source string) lang.Expr {
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return tree.Root
}

// isListed reports whether a span is one of the values after in.
func isListed(in *lang.Operation, span lang.Span) bool {
	return in != nil && in.Op == lang.OpIn &&
		slices.ContainsFunc(lang.Children(in.Args[1]), func(e lang.Expr) bool { return e.Where() == span })
}

// hidesField reports whether a span is inside a lambda whose variable has the name of a field.
func hidesField(root lang.Expr, span lang.Span) bool {
	for e := range lang.Walk(root) {
		l, ok := e.(*lang.Lambda)
		if ok && l.Where().Start <= span.Start && span.End <= l.Where().End && slices.Contains(fuzz.Header, l.Var) {
			return true
		}
	}
	return false
}

// parentOf returns the innermost operation around a span.
func parentOf(root lang.Expr, span lang.Span) (parent *lang.Operation) {
	for e := range lang.Walk(root) {
		if o, ok := e.(*lang.Operation); ok && o.Span != span && o.Start <= span.Start && span.End <= o.End {
			parent = o
		}
	}
	return parent
}

// answers returns what the evaluator says of a source in each row, and in each record under each notation.
func (tr *lintTrial) answers(source string) (truths []lang.Truth, rows []any) {
	f, err := rowsift.Compile(source, tr.options()...)
	if err != nil {
		return nil, nil // the parameters' values do not suit it
	}
	for _, row := range tr.rows {
		truth, _ := f.Test(row)
		truths, rows = append(truths, truth), append(rows, row)
	}
	for _, notation := range []lang.Notation{
		{},
		{Decimal: lang.DecimalComma, Dates: lang.DayFirst},
		{Decimal: lang.DecimalPoint, Dates: lang.MonthFirst},
		{Dates: lang.YearFirst, FirstYear: 1900},
	} {
		var columns []eval.Column
		for _, name := range fuzz.Header {
			columns = append(columns, eval.Column{Name: name, Notation: notation})
		}
		program, err := eval.Records(columns, plan.Of(f))
		for i := 0; err == nil && i < len(tr.records); i++ {
			truths = append(truths, program.TestRecord(tr.records[i]).Truth)
			rows = append(rows, []any{tr.records[i], notation})
		}
	}
	return truths, rows
}

func (tr *lintTrial) neverGives(claim lint.Finding, source string, truth lang.Truth) {
	truths, rows := tr.answers(source)
	if i := slices.Index(truths, truth); i >= 0 {
		tr.Fatalf("%s\n%s\nyet %s is %v for %#v", tr.source, claim.Message, source, truth, rows[i])
	}
}

func (tr *lintTrial) addsNothing(claim lint.Finding, chain *lang.Operation) {
	shorter := *chain
	shorter.Args = slices.DeleteFunc(slices.Clone(chain.Args), func(e lang.Expr) bool {
		return e.Where() == claim.Span
	})
	with, rows := tr.answers(lang.Print(chain))
	without, _ := tr.answers(lang.Print(&shorter))
	for i := range min(len(with), len(without)) {
		if with[i] != without[i] && min(with[i], without[i]) <= lang.True {
			tr.Fatalf("%s\n%s\nyet it is %v with it and %v without for %#v",
				tr.source, claim.Message, with[i], without[i], rows[i])
		}
	}
}
