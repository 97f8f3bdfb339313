package fuzz_test

import (
	"flag"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

var (
	seedCount = flag.Uint64("seeds", 400, "how many seeds each property is tested with")
	firstSeed = flag.Uint64("first-seed", 0, "the first of those seeds")
)

// rowsPerCondition spreads the cost of compiling, and lets one row's leftovers show in the next.
const rowsPerCondition = 4

// property checks what it draws from a generator.
type property func(t *testing.T, g *fuzz.Generator, seed uint64)

func (check property) test(t *testing.T) {
	const mostFailures = 10
	failures := 0
	for seed := *firstSeed; seed < *firstSeed+*seedCount && failures < mostFailures; seed++ {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, fuzz.New(seed), seed) }) {
			failures++
		}
	}
}

func (check property) fuzz(f *testing.F) {
	for seed := range uint64(16) {
		f.Add(seed, []byte(strings.Repeat(fmt.Sprint(seed*7919), int(seed))))
	}
	f.Fuzz(func(t *testing.T, seed uint64, choices []byte) { check(t, fuzz.Steered(seed, choices), seed) })
}

var zones = func() (zones []*time.Location) {
	for _, name := range []string{"UTC", "UTC", "America/New_York", "Europe/Berlin", "America/Sao_Paulo"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			panic(err)
		}
		zones = append(zones, zone)
	}
	return zones
}()

// trial is one source with its settings, for the product and for the reference.
type trial struct {
	*testing.T
	source string
	tree   *lang.Tree
	env    reference.Env
}

func newTrial(t *testing.T, g *fuzz.Generator, seed uint64, source string) *trial {
	tree, err := parser.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return &trial{t, source, tree, reference.Env{
		Params: g.Params(), Zone: zones[seed%uint64(len(zones))], InvalidAsNull: seed%3 == 0,
		Now: time.Date(2024, 5, 1, 1, 30, 0, 0, time.UTC),
	}}
}

// conditionTrial pads some conditions to the size at which their work is counted.
func conditionTrial(t *testing.T, g *fuzz.Generator, seed uint64) *trial {
	tr := newTrial(t, g, seed, g.Condition())
	if seed%13 == 0 {
		tr.source += strings.Repeat(" and 1 = 1", 200)
	}
	return tr
}

func (tr *trial) options(more ...rowsift.Option) []rowsift.Option {
	more = append(more, rowsift.WithParams(tr.env.Params), rowsift.WithZone(tr.env.Zone),
		rowsift.WithClock(func() time.Time { return tr.env.Now }))
	if tr.env.InvalidAsNull {
		more = append(more, rowsift.WithInvalidAsNull())
	}
	return more
}

// filter returns nil for a condition that does not compile.
func (tr *trial) filter(more ...rowsift.Option) *rowsift.Filter {
	f, err := rowsift.Compile(tr.source, tr.options(more...)...)
	checkMistakes(tr.T, tr.source, err)
	return f
}

// expression returns nil for an expression that does not compile.
func (tr *trial) expression(more ...rowsift.Option) plan.Node {
	env := plan.Of(rowsift.MustCompile("true", tr.options(more...)...)).Info().Source.Env
	source, err := check.Expression(tr.tree, env)
	checkMistakes(tr.T, tr.source, err)
	return source
}

func (tr *trial) truthFor(row map[string]any) lang.Truth {
	tr.env.Row = row
	return tr.env.Test(tr.tree.Root)
}

func (tr *trial) valueFor(row map[string]any) string {
	tr.env.Row = row
	return reference.Describe(tr.env.Value(tr.tree.Root))
}

// expectTruth returns a function to hand the product's answer to.
func (tr *trial) expectTruth(kind string, want lang.Truth) func(lang.Truth, error) {
	return func(got lang.Truth, err error) {
		tr.Helper()
		if got != want || (got == lang.Invalid) != (err != nil) {
			tr.disagree(kind, fmt.Sprint(got, " ", err), want)
		}
		checkWording(tr.T, tr.source, err)
	}
}

func (tr *trial) expectValue(kind, want string, v value.Value) {
	tr.Helper()
	if got := reference.Describe(forReference(v)); got != want {
		tr.disagree(kind, got, want)
	}
	if problem := v.Invalid(); problem != nil {
		checkWording(tr.T, tr.source, eval.NewInvalidError(problem))
	}
}

func (tr *trial) disagree(kind string, got, want any) {
	tr.Helper()
	source, used := lang.Print(tr.tree.Root), map[string]any{}
	maps.Copy(used, tr.env.Row)
	for name, v := range tr.env.Params {
		used["$"+name] = v
	}
	for node := range lang.Walk(tr.tree.Root) {
		if name := strings.Trim(lang.Print(node), "`"); used[name] != nil {
			source += fmt.Sprintf("\n%s: %T %.300s", name, used[name], reference.Describe(used[name]))
			delete(used, name)
		}
	}
	tr.Fatalf("as %s in %v, invalid as null %v: got %.200v, want %.200v\n%s",
		kind, tr.env.Zone, tr.env.InvalidAsNull, got, want, source)
}

func forReference(v value.Value) any {
	switch v.Kind() {
	case lang.InvalidKind:
		return reference.Invalid{}
	case lang.Boolean:
		return v.Bool()
	case lang.Text:
		return v.Text()
	case lang.Time:
		return v.Time()
	case lang.Duration:
		return v.Duration()
	case lang.Number:
		if v.IsInteger() || v.IsLong() {
			return v.Literal().Any()
		}
		return v.Float()
	case lang.List:
		list := []any{}
		for element := range v.Elements() {
			list = append(list, forReference(element))
		}
		return list
	case lang.Object:
		object := map[string]any{}
		for key, member := range v.Members() {
			object[key] = forReference(member)
		}
		return object
	}
	return nil
}

func jsonProgram(t *testing.T, n plan.Node) eval.Program {
	program, err := eval.JSON(nil, n)
	if err != nil {
		t.Fatal(err)
	}
	return program
}
