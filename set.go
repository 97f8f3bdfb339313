package rowsift

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/ruleset"
)

// Set is many named filters that test the same rows, as a router's rules do.
// It indexes them, so a row costs about as much as the rules that it matches.
//
// A set from [NewOrderedSet] answers in the order that its rules were given in, and any other in the order of
// their names. The zero Set is empty. A Set is safe for concurrent use, and matching never waits for a change.
type Set struct {
	// rules answers in the order of its keys. A rule's key is its name, after its rank if the set is ordered.
	rules   ruleset.Set
	ordered bool

	mu sync.Mutex // guards the rest, which only an ordered set has
	// keys are those of the rules with each name.
	keys     map[string][]string
	nextRank uint64
}

// Rule is a filter with the name that a [Set] answers with.
type Rule struct {
	Name   string
	Filter *Filter
}

// NewSet returns the set of the filters, each under its name. It answers in the order of the names.
func NewSet(filters map[string]*Filter) *Set {
	rules := make(map[string]ruleset.Filter, len(filters))
	for name, f := range filters {
		rules[name] = notNil(f)
	}
	s := new(Set)
	s.rules.Update(rules)
	return s
}

// NewOrderedSet returns a set that answers in the order of the rules.
// Several may have one name, as the "allow" and "deny" of a firewall do.
func NewOrderedSet(rules ...Rule) *Set {
	s := &Set{ordered: true, keys: map[string][]string{}}
	filters := make(map[string]ruleset.Filter, len(rules))
	for _, rule := range rules {
		filters[s.newKey(rule.Name)] = notNil(rule.Filter)
	}
	s.rules.Update(filters)
	return s
}

// rankLength is the number of bytes before the name in the key of an ordered set's rule.
const rankLength = 8

// newKey returns a key that sorts after all that the ordered set has had.
func (s *Set) newKey(name string) string {
	key := string(binary.BigEndian.AppendUint64(nil, s.nextRank)) + name
	s.nextRank++
	s.keys[name] = append(s.keys[name], key)
	return key
}

func (s *Set) nameOf(key string) string {
	if s.ordered {
		return key[rankLength:]
	}
	return key
}

// Add adds a rule, in place of any that have its name. In an ordered set, a new name goes last.
// A row that is being matched meets the old rule or the new one, never both or neither.
func (s *Set) Add(name string, f *Filter) { s.replace(name, notNil(f)) }

// Remove removes the rules of that name, if there are any.
func (s *Set) Remove(name string) { s.replace(name, nil) }

// replace puts a filter, or none, in the place of the first rule with a name, and removes the others.
func (s *Set) replace(name string, f ruleset.Filter) {
	if !s.ordered {
		s.rules.Update(map[string]ruleset.Filter{name: f})
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	old, change := s.keys[name], map[string]ruleset.Filter{}
	for _, key := range old {
		change[key] = nil
	}
	switch {
	case f == nil:
		delete(s.keys, name)
	case old == nil:
		change[s.newKey(name)] = f
	default:
		change[old[0]], s.keys[name] = f, old[:1]
	}
	s.rules.Update(change)
}

// Match appends to names those of the rules that match a row, in the set's order.
// It takes any row that [Filter.Match] does.
//
// A rule that finds a value invalid does not hide the others: their names are
// returned with the error. That holds a [*RuleError] for each such rule, as one
// from errors.Join would, though its message shows only the first few.
func (s *Set) Match(names []string, row any) ([]string, error) {
	return s.match(names, row, ruleset.Query{})
}

// MatchJSON is Match for a JSON object, which it scans once for all the rules.
func (s *Set) MatchJSON(names []string, row []byte) ([]string, error) {
	keys, failures, err := s.rules.MatchJSON(names, row, ruleset.Query{})
	if err != nil {
		return names, err
	}
	return s.named(keys, len(names), failures)
}

// MatchContext is Match with a context, which serves as it does in [Filter.MatchContext].
func (s *Set) MatchContext(ctx context.Context, names []string, row any) ([]string, error) {
	return s.match(names, row, ruleset.Query{Ctx: ctx})
}

func (s *Set) match(names []string, row any, q ruleset.Query) ([]string, error) {
	keys, failures, err := s.ask(names, row, q)
	if err != nil {
		return names, err
	}
	return s.named(keys, len(names), failures)
}

// ask appends the keys of the rules that match any sort of row.
func (s *Set) ask(keys []string, row any, q ruleset.Query) (_ []string, failures []ruleset.Failure, err error) {
	if raw, isJSON := row.(json.RawMessage); isJSON {
		keys, failures, err = s.rules.MatchJSON(keys, raw, q)
	} else {
		keys, failures = s.rules.Match(keys, row, q)
	}
	if q.Ctx != nil && q.Ctx.Err() != nil { // The answer may rest on a part that was cut short.
		return nil, nil, q.Ctx.Err()
	}
	return keys, failures, err
}

// named turns the keys from start on, and those of the failures, into names.
func (s *Set) named(keys []string, start int, failures []ruleset.Failure) ([]string, error) {
	for i := start; s.ordered && i < len(keys); i++ {
		keys[i] = s.nameOf(keys[i])
	}
	if failures == nil {
		return keys, nil
	}
	errs := make(ruleErrors, len(failures))
	for i, failure := range failures {
		errs[i] = &RuleError{s.nameOf(failure.Name), failure.Err}
	}
	return keys, errs
}

// First returns the name of the first rule, in the set's order, that matches a row. It takes any row that
// [Filter.Match] does. If an earlier rule is invalid, that is the error, a [*RuleError]: it is never passed over.
// The functions of the later rules are not called.
func (s *Set) First(row any) (name string, ok bool, err error) {
	return s.first(row, ruleset.Query{First: true})
}

// FirstContext is First with a context, which serves as it does in [Filter.MatchContext].
func (s *Set) FirstContext(ctx context.Context, row any) (name string, ok bool, err error) {
	return s.first(row, ruleset.Query{Ctx: ctx, First: true})
}

func (s *Set) first(row any, q ruleset.Query) (name string, ok bool, err error) {
	var room [16]string
	switch keys, failures, err := s.ask(room[:0], row, q); {
	case failures != nil && (len(keys) == 0 || failures[0].Name < keys[0]):
		return "", false, &RuleError{s.nameOf(failures[0].Name), failures[0].Err}
	case len(keys) == 0:
		return "", false, err
	default:
		return s.nameOf(keys[0]), true, nil
	}
}

// RuleError is the error of one filter of a [Set].
type RuleError struct {
	Name string `json:"rule"`
	Err  error  `json:"error"`
}

func (e *RuleError) Error() string { return fmt.Sprintf("rule %q: %v", e.Name, e.Err) }

// Unwrap returns the filter's own error.
func (e *RuleError) Unwrap() error { return e.Err }

// ruleErrors are the errors of one row, in the order of the rules.
type ruleErrors []*RuleError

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
	if plan.Of(f) == nil {
		return newFilter(planOf(f))
	}
	return f
}
