package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// chartedValues fit a short terminal, and show all twelve months.
const chartedValues = 12

// matchingValues charts the values in the rows that the last condition matches, if there is one.
func (s *Session) matchingValues(ctx context.Context, argument string) error {
	if s.condition == nil {
		return s.values(ctx, argument, nil)
	}
	where, err := s.lastCondition()
	if err != nil {
		return errors.New("the last condition does not fit these rows; type another, or use :values! to count all rows")
	}
	return s.values(ctx, argument, where)
}

func (s *Session) allValues(ctx context.Context, argument string) error {
	return s.values(ctx, argument, nil)
}

// values charts an expression over the rows that match where, or over all if that is nil or matches none.
func (s *Session) values(ctx context.Context, argument string, where plan.Node) error {
	tree, err := parser.Parse(argument)
	if field := s.sample.Find(lang.Path{{Name: argument}}); field != nil && err != nil {
		tree, err = parser.Parse(field.Path.String()) // a name that lacks its backticks
	}
	if err != nil {
		return err
	}
	expression, err := check.Expression(tree, s.settings())
	if err != nil {
		return err
	}
	var values *scan.Values
	var histogram *scan.Histogram
	scope := ""
	took, err := s.scanning(func(data scan.Data) (err error) {
		if where != nil {
			scope = "in all rows, since none matches " + words.Excerpt(lang.Print(s.condition.Root))
			found, err := data.Count(ctx, where, 0)
			if err != nil {
				return err
			}
			if matches := found.Answers[lang.True]; matches > 0 {
				data.Where = where
				scope = fmt.Sprintf("in the %s matching %s; :values! counts all",
					words.Counted(matches, "row"), words.Excerpt(lang.Print(s.condition.Root)))
			}
		}
		values, err = data.Values(ctx, expression, nil)
		if err == nil && (len(values.Commonest) > chartedValues || !values.Complete) {
			histogram, err = values.Histogram(ctx)
		}
		return err
	})
	if err != nil {
		return err
	}
	phrases := []screen.Phrase{
		{Text: words.Counted(values.Total, "value")}, {Text: words.Commas(int64(len(values.Commonest))) + " different"},
	}
	if !values.Complete {
		phrases[1].Text = "over " + words.Commas(scan.MaxDistinct) + " different"
	}
	bars := topBars(values)
	if histogram != nil {
		bars = histogramBars(histogram)
		phrases = append(phrases, screen.Phrase{Text: "least " + s.formatValue(histogram.Least)},
			screen.Phrase{Text: "most " + s.formatValue(histogram.Most)})
	}
	bars = appendAside(appendAside(bars, "null", values.Nulls), "invalid", values.Invalid)
	s.Out.Chart(bars, values.Total)
	s.Out.Phrases("", " · ", s.timed(phrases, took))
	if scope != "" {
		s.Out.Say(screen.Yellow, "%s", scope)
	}
	s.Out.Notices(values.Notices)
	return nil
}

func topBars(values *scan.Values) (bars []screen.Bar) {
	top := slices.Clone(values.Commonest[:min(len(values.Commonest), chartedValues)])
	numbers := !slices.ContainsFunc(top, func(f scan.Frequency) bool { return f.Quantity.String() != f.Text })
	if numbers && len(top) == len(values.Commonest) {
		slices.SortStableFunc(top, scan.ByQuantity)
	}
	others := values.Total - values.Nulls - values.Invalid
	for _, f := range top {
		bar := screen.Bar{Label: f.Literal(), Count: f.Count}
		if numbers {
			bar.Label = f.Text
		}
		bars, others = append(bars, bar), others-f.Count
	}
	return appendAside(bars, "others", others)
}

func histogramBars(h *scan.Histogram) (bars []screen.Bar) {
	width, last := 0, len(h.Edges)-1
	for _, edge := range h.Edges {
		width = max(width, len(edge))
	}
	for i, count := range h.Counts {
		var label string
		switch {
		case count == 0 && (i == 0 || i > last):
			continue
		case i == 0:
			label = "below " + h.Edges[0]
		case h.Least.Kind() == lang.Time && i <= last:
			label = h.Edges[i-1]
		case i > last:
			label = screen.PadLeft(h.Edges[last], width) + " →"
		default:
			label = screen.PadLeft(h.Edges[i-1], width) + " to <" + h.Edges[i]
		}
		bars = append(bars, screen.Bar{Label: label, Count: count})
	}
	return appendAside(bars, "others", h.Others)
}

func appendAside(bars []screen.Bar, label string, count int64) []screen.Bar {
	if count == 0 {
		return bars
	}
	return append(bars, screen.Bar{Label: label, Count: count, Aside: true})
}
