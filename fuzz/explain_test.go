package fuzz_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// FuzzExplain checks that an explanation agrees with Match, as a whole and in each part.
func FuzzExplain(f *testing.F) {
	for seed := range uint64(120) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		g, flat := fuzz.New(seed), seed%3 == 0
		if flat {
			g = fuzz.NewFlat(seed)
		}
		condition := g.Condition()
		c := explainChecker{t: t, options: []rowsift.Option{
			rowsift.WithParams(g.Params()), rowsift.WithClock(func() time.Time { return time.Unix(1_700_000_000, 0) }),
		}}
		if seed%4 == 0 {
			c.options = append(c.options, rowsift.WithInvalidAsNull())
		}
		filter, err := rowsift.Compile(condition, c.options...)
		if err != nil {
			return
		}
		if other, err := rowsift.Compile(g.Condition(), c.options...); err == nil && seed%5 == 0 {
			filter = rowsift.Or(rowsift.And(filter, other), other)
		}
		for range 4 {
			if flat {
				c.record(filter, g.Record())
				continue
			}
			raw := json.RawMessage(g.JSON(g.Row()))
			c.tally(filter, raw)
			for _, row := range []any{g.Row(), g.GoRow(), raw} {
				why, err := filter.Explain(row)
				if err != nil {
					t.Fatalf("%s on %v: %v", filter, row, err)
				}
				c.check(filter, why, row, func(f *rowsift.Filter) (rowsift.Truth, error) { return f.Test(row) })
			}
		}
	})
}

type explainChecker struct {
	t       *testing.T
	options []rowsift.Option
}

func (c explainChecker) record(filter *rowsift.Filter, record []string) {
	why, err := filter.ExplainCSV(fuzz.Header, record)
	if _, bindErr := filter.BindCSV(fuzz.Header); (err == nil) != (bindErr == nil) {
		c.t.Fatalf("%s: ExplainCSV gives %v, and BindCSV %v", filter, err, bindErr)
	}
	if err == nil {
		c.check(filter, why, record, func(f *rowsift.Filter) (rowsift.Truth, error) {
			bound, err := f.BindCSV(fuzz.Header)
			if err != nil {
				c.t.Fatal(err)
			}
			return bound.Test(record)
		})
	}
}

// tally checks that counting one row gives the answers that explaining it does.
func (c explainChecker) tally(filter *rowsift.Filter, row []byte) {
	w, tally := jsonProgram(c.t, plan.Of(filter)).WithParts().NewWorker(), eval.NewTally(plan.Of(filter))
	if err := w.LoadJSON(row); err != nil {
		c.t.Fatal(err)
	}
	w.Count(tally)
	parts := partsOfTheRow(eval.Explain(w))
	// A part that saw no rows is behind a guard.
	tally = slices.DeleteFunc(tally, func(count eval.PartCount) bool {
		return count.Rows == [len(count.Rows)]int64{}
	})
	if !slices.EqualFunc(tally, parts, func(count eval.PartCount, part *rowsift.Explanation) bool {
		return count.Text == part.Text && count.Rows[part.Truth] == 1
	}) {
		c.t.Fatalf("on %s the tally is %v, and the explanation\n%s", row, tally, parts[0])
	}
}

// partsOfTheRow leaves out what is about an element.
func partsOfTheRow(e *rowsift.Explanation) []*rowsift.Explanation {
	parts := []*rowsift.Explanation{e}
	for _, part := range e.Parts {
		if part.Element == "" {
			parts = append(parts, partsOfTheRow(part)...)
		}
	}
	return parts
}

func (c explainChecker) check(
	filter *rowsift.Filter, why *rowsift.Explanation, row any, test func(*rowsift.Filter) (rowsift.Truth, error),
) {
	if truth, _ := test(filter); why.Truth != truth {
		c.t.Fatalf("on %v, Test gives %v and Explain\n%s", row, truth, why)
	}
	// Each part gives the answer that it would give as a condition of its own.
	for _, part := range partsOfTheRow(why) {
		if part.Span == (lang.Span{}) {
			continue // Joined filters are taken in order, which their text does not say.
		}
		alone, err := rowsift.Compile(part.Text, c.options...)
		if err != nil {
			c.t.Fatalf("%s of\n%s\n%v", part.Text, why, err)
		}
		if truth, _ := test(alone); part.Truth != truth {
			c.t.Fatalf("on %s, %s alone is %v, but\n%s", row, part.Text, truth, why)
		}
	}
	told := false
	for _, part := range why.All() {
		told = told || part.Err != nil
		if !elementsShowWhy(part) {
			c.t.Fatalf("on %s, the elements of %s do not bear it out:\n%s", row, part.Text, why)
		}
	}
	if why.Truth == rowsift.Invalid && !told {
		c.t.Fatalf("on %s, nothing says why:\n%s", row, why)
	}
}

// elementsShowWhy reports whether any, none and [*] show a true element exactly if there is one.
func elementsShowWhy(part *rowsift.Explanation) bool {
	if len(part.Parts) == 0 || part.Parts[0].Element == "" || part.Truth > rowsift.True {
		return true
	}
	shown := slices.ContainsFunc(part.Parts, func(e *rowsift.Explanation) bool { return e.Truth == rowsift.True })
	tree, _ := parser.Parse(part.Text)
	call, _ := tree.Root.(*lang.Call)
	switch {
	case call != nil && strings.EqualFold(call.Name, "none"):
		return shown == (part.Truth == rowsift.False)
	case call != nil && strings.EqualFold(call.Name, "any"), part.Parts[0].Text == part.Text:
		return shown == (part.Truth == rowsift.True)
	}
	return true
}
