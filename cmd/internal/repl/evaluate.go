package repl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// shownRows leave the question and its counts in sight on a terminal of 24 lines.
const shownRows = 10

func (s *Session) evaluate(ctx context.Context, tree *lang.Tree) error {
	expression, err := check.Expression(tree, s.settings())
	if err != nil {
		return err
	}
	s.last = tree
	switch {
	case len(plan.Fields(expression)) == 0:
		v, err := constant(expression)
		if err == nil {
			s.Out.Hang("", screen.Plain, s.formatValue(v))
		}
		return err
	case s.isCondition(expression):
		condition, err := check.Condition(tree, expression.Info().Source.Env)
		if err != nil {
			return err
		}
		s.condition, s.matchesShown = tree, 0
		return s.showMatches(ctx, condition)
	}
	return s.showExpression(ctx, expression)
}

// constant returns the value of an expression that names no field.
func constant(expression plan.Node) (value.Value, error) {
	v := eval.Constant(expression)
	if invalid := v.Invalid(); invalid != nil {
		return v, eval.NewInvalidError(invalid)
	}
	return v, nil
}

// formatValue writes a value as a condition would, and a time in the session's zone.
func (s *Session) formatValue(v value.Value) string {
	if v.Kind() != lang.Time {
		return v.String()
	}
	zone := cmp.Or(s.settings().Zone, time.UTC)
	if t := v.Time().In(zone); t.Equal(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, zone)) {
		return t.Format(time.DateOnly)
	}
	return scan.Show(v, zone)
}

// isCondition reports whether an expression can only be true or false, or is a field that holds nothing else.
func (s *Session) isCondition(expression plan.Node) bool {
	root := expression.Info().Expr
	if expression.Info().Type.Possible() == lang.Boolean {
		return true
	}
	path, isPath := lang.PathOf(root)
	return isPath && s.sample.Find(path) != nil && s.sample.Find(path).Kinds == lang.Boolean
}

func (s *Session) count(ctx context.Context, condition plan.Node, keep int) (
	count *scan.Count, took time.Duration, err error,
) {
	took, err = s.scanning(func(data scan.Data) (err error) {
		count, err = data.Count(ctx, condition, keep)
		return err
	})
	return count, took, err
}

// showMatches shows the matches that follow those already shown.
func (s *Session) showMatches(ctx context.Context, condition plan.Node) error {
	skipped := s.matchesShown
	count, took, err := s.count(ctx, condition, skipped+shownRows)
	if err != nil {
		return err
	}
	matches := count.First(lang.True)
	if skipped > 0 && len(matches) <= skipped {
		s.Out.Say(screen.Plain, "there are no more matches")
		return nil
	}
	s.matchesShown, matches = len(matches), matches[skipped:]
	s.showRows(matches, skipped, fieldColumns(matches, condition, true))
	s.summarise(count, condition, took)
	if left := count.Answers[lang.True] - int64(s.matchesShown); left > 0 {
		s.Out.Say(screen.Dim, ":more shows the next %d", min(left, shownRows))
	}
	s.offerFields(count.Notices, condition)
	if count.Answers[lang.True] > 0 || scan.Total(count.Answers) == 0 {
		return nil
	}
	return s.explainNoMatch(ctx, count, condition)
}

func (s *Session) more(ctx context.Context, _ string) error {
	if s.moreFields != nil {
		s.showFields(s.moreFields)
		return nil
	}
	condition, err := s.lastCondition()
	if err != nil {
		return err
	}
	return s.showMatches(ctx, condition)
}

func (s *Session) summarise(count *scan.Count, condition plan.Node, took time.Duration) {
	matches, total := count.Answers[lang.True], scan.Total(count.Answers)
	share := fmt.Sprintf("%s of %s match", words.Commas(matches), words.Counted(total, "row"))
	head := screen.Phrase{Style: screen.Green, Text: share}
	switch matches {
	case 0:
		head.Style = screen.Bold
	case 1:
		head.Text += "es"
	}
	if matches > 0 && matches < total {
		head.Text += " (" + screen.Percent(matches, total) + ")"
	}
	phrases := []screen.Phrase{head}
	for _, truth := range screen.Truths[1:] {
		if n := count.Answers[truth]; n > 0 {
			text := words.Commas(n) + " " + truth.String()
			if truth == lang.Unknown {
				text += nullFields(count.First(lang.Unknown), condition)
			}
			phrases = append(phrases, screen.Phrase{Style: screen.TruthStyles[truth], Text: text})
		}
	}
	s.Out.Phrases("", " · ", s.timed(phrases, took))
	s.Out.CountNotices(count, condition)
}

// nullFields names, in brackets, the fields that left some rows unknown.
func nullFields(unknown []*scan.Row, condition plan.Node) string {
	const maxNames = 10 // more than the excerpt shows
	var names []string
	for _, row := range unknown {
		why, err := row.Explain(condition)
		if err != nil {
			return ""
		}
		for _, part := range why.All() {
			i := slices.IndexFunc(part.Values, func(seen eval.Seen) bool { return seen.Kind == lang.Null })
			hasNull := part.Truth == lang.Unknown && i >= 0
			if hasNull && len(names) < maxNames && !slices.Contains(names, part.Values[i].Of) {
				names = append(names, part.Values[i].Of)
			}
		}
	}
	if names == nil {
		return ""
	}
	return " (" + words.Excerpt(strings.Join(names, " or ")) + " is null)"
}

func (s *Session) showExpression(ctx context.Context, expression plan.Node) error {
	var first []*scan.Row
	var more bool
	var notices scan.Notices
	if _, err := s.scanning(func(data scan.Data) (err error) {
		first, more, notices, err = data.First(ctx, expression, shownRows)
		if err != nil || !more || notices.Absent == nil {
			return err
		}
		all, err := data.Count(ctx, expression, 0) // a later row may have what the first ones lack
		if err == nil {
			notices = all.Notices
		}
		return err
	}); err != nil {
		return err
	}
	var invalid *eval.InvalidError
	result := column{name: lang.Print(expression.Info().Expr), cell: func(row *scan.Row) string {
		v, _ := row.Value(expression) // the scan has compiled it for these rows
		if v.Invalid() != nil && invalid == nil {
			invalid = eval.NewInvalidError(v.Invalid())
		}
		if v.IsNull() {
			return "null"
		}
		return scan.Show(v, expression.Info().Source.Zone)
	}}
	columns := []column{result}
	if _, isPath := lang.PathOf(expression.Info().Expr); !isPath {
		columns = append(columns, fieldColumns(first, expression, false)...)
	}
	s.showRows(first, 0, columns)
	if more {
		s.Out.Say(screen.Dim, "the first %s; :values! counts the values of all",
			words.Counted(int64(len(first)), "row"))
	} else if len(first) == 0 {
		s.Out.Say(screen.Plain, "there are no rows")
	}
	if invalid != nil {
		s.Out.Invalid("", invalid)
	}
	s.Out.Notices(notices)
	s.offerFields(notices, expression)
	return nil
}

// offerFields makes the line with the nearest names, and with quotes where they were left out, the fix on offer.
func (s *Session) offerFields(notices scan.Notices, source plan.Node) {
	replacements := map[string]string{}
	for _, field := range notices.Absent {
		replacements[field.Field] = field.Nearest
		if field.Unquoted {
			replacements[field.Field] = lang.QuoteText(field.Field)
		}
	}
	var typos []lang.Diagnostic
	for _, field := range plan.Fields(source) {
		e := field.Node.Info().Expr
		if written, ok := lang.PathOf(e); ok && replacements[written.String()] != "" {
			fix := lang.Fix{Span: e.Where(), Text: replacements[written.String()]}
			typos = append(typos, lang.Diagnostic{Span: e.Where(), Fixes: []lang.Fix{fix}})
		}
	}
	if typos != nil {
		s.fix, _ = corrected(lang.NewError(plan.Tree(source).Source, typos...))
	}
}
