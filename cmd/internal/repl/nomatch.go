package repl

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

const (
	// Each search is a scan of the file, and a few are enough to go on with.
	maxSearches = 3
	maxNearest  = 3
	// maxListed values are named when none is near.
	maxListed = 6
)

// explainNoMatch shows where the rows are lost, and what was probably meant.
func (s *Session) explainNoMatch(ctx context.Context, count *scan.Count, condition plan.Node) error {
	parts := eval.NewTally(condition)
	parts[0].Rows = count.Answers
	if len(parts) > 1 {
		s.Out.Line()
		counted, _, err := s.countParts(ctx, condition)
		if err != nil {
			return err
		}
		parts = counted.Parts
		s.Out.Parts(parts)
	}
	s.showFindings(condition)
	var searches []search
	for _, part := range parts {
		if part.Rows[lang.True] == 0 && part.Rows[lang.False] > 0 {
			searches = append(searches, searchesOf(part.Node)...)
		}
	}
	for _, search := range searches[:min(len(searches), maxSearches)] {
		if err := s.suggest(ctx, search, condition); err != nil {
			return err
		}
	}
	return nil
}

// showFindings shows what lint finds, such as like 'a*' or age = 18-24.
func (s *Session) showFindings(condition plan.Node) {
	found := &lang.Error{Source: plan.Tree(condition).Source}
	for _, finding := range lint.Condition(found.Source, lint.Options{Zone: condition.Info().Source.Zone}) {
		if finding.Code != lang.CodeUnknownParam {
			found.Diagnostics = append(found.Diagnostics, finding.Diagnostic)
		}
	}
	if found.Diagnostics == nil {
		return
	}
	s.Out.Line()
	s.Out.Mistakes(found, -1)
	if fixed, ok := corrected(found); ok && s.fix == "" {
		s.fix = fixed
	}
}

// search is a text that a condition looked for in vain. With none wanted, it was for a number, time or duration.
type search struct {
	subject, wanted lang.Expr
	text            string
}

// searchesOf finds the texts in x = 'text' and x in ('text', …), or else the x of x > 5.
func searchesOf(n plan.Node) (searches []search) {
	var subject plan.Node
	var wanted []plan.Node
	equality := true
	switch n := n.(type) {
	case *plan.Compare:
		if n.Bounds[0].Op != lang.OpIsDistinct {
			subject, wanted, equality = n.Subject, plan.Children(n)[1:], n.Bounds[0].Op == lang.OpEqual
		}
	case *plan.In:
		subject, wanted = n.Subject, plan.Children(n.List)
	case *plan.Loop:
		if n.IsWildcard() {
			return searchesOf(n.Body)
		}
	}
	if _, constant := subject.(*plan.Const); constant {
		return nil
	}
	for _, item := range wanted {
		switch c, constant := item.(*plan.Const); {
		case !constant:
		case c.Value.Kind().Has(lang.Number | lang.Time | lang.Duration):
			return []search{{subject: subject.Info().Expr}}
		case c.Value.Kind() == lang.Text && equality:
			searches = append(searches, search{subject.Info().Expr, c.Expr, c.Value.Text()})
		}
	}
	return searches
}

// suggest names the values that occur and are nearest to what was wanted, or else the commonest.
func (s *Session) suggest(ctx context.Context, search search, condition plan.Node) error {
	tree := plan.Tree(condition)
	subject, err := check.Expression(&lang.Tree{Source: tree.Source, Root: search.subject}, condition.Info().Source.Env)
	if err != nil {
		return err
	}
	if search.wanted == nil {
		return s.showRange(ctx, subject)
	}
	var all, near *scan.Values
	if _, err := s.scanning(func(data scan.Data) (err error) {
		all, err = data.Values(ctx, subject, nil)
		if err == nil && !all.Complete {
			near, err = data.Values(ctx, subject, func(text string) bool { return isNear(search.text, text) })
		} else {
			near = all
		}
		return err
	}); err != nil {
		return err
	}
	listed, lead := nearest(search.text, near.Commonest), "the nearest"
	switch {
	case len(listed) > 0:
		if _, literal := search.wanted.(*lang.Literal); literal && s.fix == "" {
			s.fix = lang.Fix{Span: search.wanted.Where(), Text: listed[0].Literal()}.Apply(tree.Source)
		}
	case len(all.Commonest) == 0:
		return nil
	case all.Complete && len(all.Commonest) <= maxListed:
		listed, lead = all.Commonest, "all there is"
	default:
		listed, lead = all.Commonest[:min(maxListed, len(all.Commonest))], "the commonest"
	}
	s.Out.Line()
	s.Out.Say(screen.Plain, "%s is never %s; %s:",
		words.Excerpt(lang.Print(search.subject)), words.Excerpt(lang.QuoteText(search.text)), lead)
	bars := make([]screen.Bar, len(listed))
	for i, f := range listed {
		bars[i] = screen.Bar{Label: f.Literal(), Count: f.Count}
	}
	s.Out.Chart(bars, all.Total)
	return nil
}

// showRange names the least and the greatest value that occurs.
func (s *Session) showRange(ctx context.Context, subject plan.Node) error {
	var values *scan.Values
	var histogram *scan.Histogram
	if _, err := s.scanning(func(data scan.Data) (err error) {
		if values, err = data.Values(ctx, subject, nil); err == nil {
			histogram, err = values.Histogram(ctx)
		}
		return err
	}); err != nil {
		return err
	}
	switch name := words.Excerpt(lang.Print(subject.Info().Expr)); {
	case histogram != nil:
		s.Out.Line()
		s.Out.Say(screen.Plain, "%s runs from %s to %s",
			name, s.formatValue(histogram.Least), s.formatValue(histogram.Most))
	case len(values.Commonest) == 1 && values.Complete:
		s.Out.Line()
		s.Out.Say(screen.Plain, "the only value of %s is %s", name, topBars(values)[0].Label)
	}
	return nil
}

func containsFold(text, wanted string) bool {
	wanted = strings.TrimSpace(wanted)
	return wanted != "" && strings.Contains(strings.ToLower(text), strings.ToLower(wanted))
}

func isNear(wanted, text string) bool {
	return containsFold(text, wanted) || words.Nearest(wanted, []string{text}) != ""
}

// nearest returns the values that wanted may be a typo for, and then those that hold it.
func nearest(wanted string, commonest []scan.Frequency) (found []scan.Frequency) {
	near := slices.DeleteFunc(slices.Clone(commonest), func(f scan.Frequency) bool { return !isNear(wanted, f.Text) })
	for len(near) > 0 && len(found) < maxNearest {
		texts := make([]string, len(near))
		for i, f := range near {
			texts[i] = f.Text
		}
		best := max(0, slices.Index(texts, words.Nearest(wanted, texts)))
		found = append(found, near[best])
		near = slices.Delete(near, best, best+1)
	}
	return found
}
