package rulefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// CodeTestFailed is the code of a case's failure.
const CodeTestFailed lang.Code = "test-failed"

// An Outcome is what came of one case.
type Outcome struct {
	Case
	// Matched has the indexes of the rules that matched its row.
	Matched []int
	// Failures has one entry for each rule that answered otherwise than the case says.
	Failures []Failure
}

// A Failure says what a rule did, and why.
type Failure struct{ Message, Explanation string }

// Run runs every case, with the options of the rules' program if there are any.
// The error is for a rule that does not compile.
func (s *Suite) Run(options ...rowsift.Option) (outcomes []Outcome, err error) {
	compiled := map[*setting][]*rowsift.Filter{}
	for _, c := range s.Cases {
		if compiled[c.setting] == nil {
			if compiled[c.setting], err = s.compile(c.setting, options); err != nil {
				return nil, err
			}
		}
		outcomes = append(outcomes, s.run(c, compiled[c.setting]))
	}
	return outcomes, nil
}

func (s *Suite) compile(under *setting, options []rowsift.Option) (filters []*rowsift.Filter, _ error) {
	for _, rule := range s.Rules.Rules {
		filter, err := rule.Compile(under.options(options, rule)...)
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, s.supplyHint(err))
		}
		filters = append(filters, filter)
	}
	return filters, nil
}

// supplyHint says where a test gives what a rule expects of its program.
func (s *Suite) supplyHint(err error) string {
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		return ""
	}
	keys := map[lang.Code]string{lang.CodeUnknownParam: "params", lang.CodeUnknownFunction: "functions"}
	if key := keys[refused.mistakes.Diagnostics[0].Code]; key != "" {
		return "\n  hint: if your program supplies it, give it under " + key + " in " + words.Printable(s.Name)
	}
	return ""
}

func (s *Suite) run(c Case, filters []*rowsift.Filter) Outcome {
	own := make([]lang.Truth, len(filters))
	for i, filter := range filters {
		var err error
		if own[i], err = filter.TestJSON(c.row); err != nil {
			own[i] = lang.Invalid
		}
	}
	settled := slices.Clone(own)
	s.Rules.Settle(settled)
	outcome := Outcome{Case: c}
	// Several rules may have one name, and then one of them is enough.
	gave := map[lang.Truth][]string{}
	for i, answer := range settled {
		gave[answer] = append(gave[answer], s.Rules.Rules[i].Name)
		if answer == lang.True {
			outcome.Matched = append(outcome.Matched, i)
		}
	}
	for i, rule := range s.Rules.Rules {
		lacking := func(wanted []string, answer lang.Truth) bool {
			return slices.Contains(wanted, rule.Name) && !slices.Contains(gave[answer], rule.Name)
		}
		var did string
		switch stopper := s.Rules.StoppedBy(own, i); {
		case settled[i] == lang.Invalid && !slices.Contains(c.invalid, rule.Name):
			did = "is invalid for this row"
		case settled[i] == lang.True && !slices.Contains(c.matches, rule.Name):
			did = "matches, but should not"
		case lacking(c.matches, lang.True) && own[i] == lang.True:
			did = "should match, but the row stops at " + words.Excerpt(s.Rules.Rules[stopper].Name)
		case lacking(c.matches, lang.True):
			did = "should match, but does not"
		case lacking(c.invalid, lang.Invalid):
			did = "should be invalid, but is not"
		default:
			continue
		}
		message := fmt.Sprintf("%s (%s:%d) %s", words.Excerpt(rule.Name), words.Printable(rule.File), rule.Line, did)
		outcome.Failures = append(outcome.Failures, Failure{message, explanation(filters[i], c.row)})
	}
	return outcome
}

func explanation(filter *rowsift.Filter, row []byte) string {
	why, err := filter.ExplainJSON(row)
	if why == nil {
		return err.Error()
	}
	return strings.TrimRight(why.String(), "\n")
}

// listed joins some names, and stops where a reader would.
func listed(names []string) string {
	const maxListed = 12
	shown := words.Printable(strings.Join(names[:min(len(names), maxListed)], ", "))
	if len(names) > maxListed {
		shown += ", …"
	}
	return shown
}
