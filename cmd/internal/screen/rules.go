package screen

import (
	"context"
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// RuleCounts are how the rules of a file answered for all the rows.
type RuleCounts struct {
	// heaps has one for each answer of each rule, and then one for the rows that no rule matches, and one for all.
	heaps   []scan.Heap
	notices scan.Notices
}

const answersPerRule = int(lang.Invalid) + 1

// CountRules runs the rules, whose plans are given, on every row.
func CountRules(ctx context.Context, data scan.Data, f *rulefile.File, plans []plan.Node) (c RuleCounts, err error) {
	none := len(plans) * answersPerRule
	c.heaps, c.notices, err = data.Sort(ctx, plans, none+2, 1, func(answers []lang.Truth, put func(heap int)) {
		f.Settle(answers)
		matched := false
		for i, answer := range answers {
			put(i*answersPerRule + int(answer))
			matched = matched || answer == lang.True
		}
		if !matched {
			put(none)
		}
		put(none + 1)
	})
	return c, err
}

// Rules prints how many rows each rule matches. If there is only one row, it explains that.
func (s *Screen) Rules(f *rulefile.File, plans []plan.Node, counts RuleCounts) error {
	none, all := counts.heaps[len(counts.heaps)-2], counts.heaps[len(counts.heaps)-1]
	if all.Rows == 1 && counts.notices.Malformed == 0 {
		return s.RulesForRow(f, plans, all.First[0])
	}
	var bars []Bar
	for i, rule := range f.Rules {
		matches := counts.heaps[i*answersPerRule+int(lang.True)]
		bars = append(bars, Bar{Label: words.Printable(rule.Name), Count: matches.Rows})
	}
	s.Chart(append(bars, Bar{Label: "(no rule)", Count: none.Rows, Aside: true}), all.Rows)
	for i, rule := range f.Rules {
		if invalid := counts.heaps[i*answersPerRule+int(lang.Invalid)]; invalid.Rows > 0 {
			row := invalid.First[0]
			s.Say(Red, "%s is invalid for %s", rule.Name, words.Counted(invalid.Rows, "row"))
			s.Invalid(fmt.Sprintf("%s:%d: ", row.Layout.Name, row.Line), row.Invalid(plans[i]))
		}
	}
	s.Notices(counts.notices)
	return s.Err
}

// RulesForRow explains each rule's answer for one row, and ends with the rules that match it.
func (s *Screen) RulesForRow(f *rulefile.File, plans []plan.Node, row *scan.Row) error {
	explanations, answers := make([]*eval.Explanation, len(plans)), make([]lang.Truth, len(plans))
	for i, condition := range plans {
		var err error
		if explanations[i], err = row.Explain(condition); err != nil {
			return err
		}
		answers[i] = explanations[i].Truth
	}
	var matching, invalid []string
	for i, rule := range f.Rules {
		head := s.Paint(Bold, words.Printable(fmt.Sprintf("%s:%d: %s", rule.File, rule.Line, rule.Name)))
		if stopper := f.StoppedBy(answers, i); stopper >= 0 {
			s.Line(head, s.Paint(Dim, ": not reached, since the row stops at "+words.Printable(f.Rules[stopper].Name)))
			continue
		}
		s.Line(head)
		s.Explanation(explanations[i])
		switch answers[i] {
		case lang.True:
			matching = append(matching, rule.Name)
		case lang.Invalid:
			invalid = append(invalid, rule.Name)
		}
	}
	if matching != nil {
		s.Say(Green, "the row matches %s", strings.Join(matching, ", "))
	}
	if invalid != nil {
		s.Say(Red, "the row is invalid for %s", strings.Join(invalid, ", "))
	} else if matching == nil {
		s.Say(Bold, "the row matches no rule")
	}
	return s.Err
}
