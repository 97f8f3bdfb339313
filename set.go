package rowsift

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/ruleset"
)

// Set is many named filters that test the same rows, as a router's rules do.
// It indexes them, so a row costs about as much as the rules that it matches.
//
// The zero Set is empty. A Set is safe for concurrent use, and matching never waits for a change.
type Set struct{ rules ruleset.Set }

// NewSet returns the set of the filters, each under its name.
func NewSet(filters map[string]*Filter) *Set {
	rules := make(map[string]ruleset.Filter, len(filters))
	for name, f := range filters {
		rules[name] = notNil(f)
	}
	s := new(Set)
	s.rules.Update(rules)
	return s
}

// Add adds a rule, in place of any that has its name. A row that is being
// matched meets the old rule or the new one, never both or neither.
func (s *Set) Add(name string, f *Filter) {
	s.rules.Update(map[string]ruleset.Filter{name: notNil(f)})
}

// Remove removes the rule of that name, if there is one.
func (s *Set) Remove(name string) { s.rules.Update(map[string]ruleset.Filter{name: nil}) }

// MatchJSON scans a JSON object once for all the filters, and appends to names
// those of the ones that match, in order of name.
//
// A filter that finds a value invalid does not hide the others: their names are
// returned with the error. That holds a [*RuleError] for each such filter, as one
// from errors.Join would, though its message shows only the first few.
func (s *Set) MatchJSON(names []string, row []byte) ([]string, error) {
	var errs ruleErrors
	names, err := s.rules.MatchJSON(names, row, errs.add)
	return names, errs.or(err)
}

// Match is MatchJSON for any row that [Filter.Match] takes.
func (s *Set) Match(names []string, row any) ([]string, error) {
	if raw, ok := row.(json.RawMessage); ok {
		return s.MatchJSON(names, raw)
	}
	var errs ruleErrors
	names = s.rules.Match(names, row, errs.add)
	return names, errs.or(nil)
}

// RuleError is the error of one filter of a [Set].
type RuleError struct {
	Name string `json:"rule"`
	Err  error  `json:"error"`
}

func (e *RuleError) Error() string { return fmt.Sprintf("rule %q: %v", e.Name, e.Err) }

// Unwrap returns the filter's own error.
func (e *RuleError) Unwrap() error { return e.Err }

// ruleErrors are the errors of one row, in order of name.
type ruleErrors []*RuleError

func (errs *ruleErrors) add(name string, err error) { *errs = append(*errs, &RuleError{name, err}) }

func (errs ruleErrors) or(err error) error {
	if len(errs) == 0 {
		return err
	}
	slices.SortFunc(errs, func(a, b *RuleError) int { return strings.Compare(a.Name, b.Name) })
	return errs
}

func (errs ruleErrors) Unwrap() []error {
	each := make([]error, len(errs))
	for i, err := range errs {
		each[i] = err
	}
	return each
}

func (errs ruleErrors) Error() string {
	const maxShown = 3 // Thousands of rules may read the same bad value.
	var lines []string
	for _, err := range errs[:min(len(errs), maxShown)] {
		lines = append(lines, err.Error())
	}
	if len(errs) > maxShown {
		lines = append(lines, "and the errors of "+words.Counted(len(errs)-maxShown, "more rule"))
	}
	return strings.Join(lines, "\n")
}

// notNil stands a rule that is always invalid in for a nil filter.
func notNil(f *Filter) *Filter {
	if f == nil || plan.Of(f) == nil {
		return newFilter(planOf(f))
	}
	return f
}
