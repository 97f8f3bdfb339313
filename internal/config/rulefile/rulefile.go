// Package rulefile loads the rules of a configuration file as its program would run them, and runs their tests.
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// File is the rules of one file, in its order for each entry of the project that lists it.
type File struct {
	Name  string
	Rules []Rule
}

// Rule is a named condition, with what .rowsift.yaml says of it.
type Rule struct {
	Name, Source string
	File         string
	Line         int
	Definitions  map[string]string
	// Zone is nil unless the rule's entry names one.
	Zone *time.Location
	// Queue is the same for rules of which only the first that matches a row counts. It is 0 for any other rule.
	Queue int

	key    string
	offset int
}

// Load reads a file under the entries that its project has for it. Keys, if there are any, replace theirs.
// It is an error for the file to have no rules.
func Load(name string, keys []string) (*File, error) {
	entries, err := project.Finder{}.EntriesFor(name, keys)
	if err != nil {
		return nil, err
	}
	f, err := Read(name, name, entries)
	if err == nil && len(f.Rules) == 0 {
		return nil, NoRules(name, entries)
	}
	return f, err
}

// NoRules returns the error for a file in which the entries find no rules.
func NoRules(name string, entries []project.Entry) error {
	keys := entries[0].Keys
	if len(keys) == 0 {
		keys = config.DefaultKeys()
	}
	return fmt.Errorf("found no rules under %s in %s\n  hint: an entry of %s says which keys hold them",
		strings.Join(keys, " or "), name, project.FileName)
}

// Read reads the file with one name in the format that another name tells.
func Read(name, formatOf string, entries []project.Entry) (*File, error) {
	if !config.HasKeys(formatOf) && !config.IsCondition(formatOf) {
		return nil, fmt.Errorf("cannot tell what %s holds: rules stand in YAML, JSON, TOML or %s files",
			name, config.Extension)
	}
	text, err := document.ReadFile(name, document.ConfigLimit)
	if err != nil {
		return nil, err
	}
	f := &File{Name: name}
	for _, entry := range entries {
		read, err := config.Read(formatOf, text, entry.ConfigKeys())
		if err == nil {
			err = f.add(read, entry)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

// add takes the rules that one entry finds.
func (f *File) add(read *config.File, entry project.Entry) error {
	if broken := read.Syntax; broken != nil {
		line, column := document.Position(read.Text, broken.Offset)
		return fmt.Errorf("%s:%d:%d: %w", f.Name, line, column, broken)
	}
	earlier, firstQueue := map[string]*Rule{}, len(f.Rules)+1
	for i, rule := range f.Rules {
		earlier[rule.Name] = &f.Rules[i]
	}
	var rules []Rule
	definitions, lineOf := read.DefinedSources(), document.Lines(read.Text)
	for _, found := range read.Rules() {
		rule := Rule{
			Name: found.Name, File: f.Name, Line: lineOf(found.Offset), Definitions: definitions,
			Zone: entry.Options.Zone, key: found.Key, offset: found.Offset,
		}
		if found.IsIgnored && !parses(found.Condition.Source) {
			continue
		}
		var err error
		if rule.Source, err = found.Source(); err != nil {
			return rule.mistake(err)
		}
		if entry.Options.FirstMatch {
			rule.Queue = firstQueue + found.Group
		}
		switch namesake := earlier[found.Name]; {
		case namesake == nil:
		case namesake.offset == rule.offset: // Two entries have found it.
			namesake.Queue = cmp.Or(namesake.Queue, rule.Queue)
			continue
		case namesake.key != rule.key:
			namesake.Name, rule.Name = found.Name+"."+namesake.key, found.Name+"."+rule.key
		}
		rules = append(rules, rule)
	}
	f.Rules = append(f.Rules, rules...)
	return nil
}

func parses(source string) bool {
	_, err := parser.Parse(source)
	return err == nil
}

func (r Rule) mistake(err error) error {
	return fmt.Errorf("%s:%d: cannot use the rule %s\n%w", words.Printable(r.File), r.Line, words.Excerpt(r.Name), err)
}

// Compile compiles the rule with its definitions, and in its zone unless an option sets another.
func (r Rule) Compile(options ...rowsift.Option) (*rowsift.Filter, error) {
	own := plan.NewOption[rowsift.Option](func(env *plan.Env) error {
		env.Zone = cmp.Or(env.Zone, r.Zone)
		return nil
	})
	options = append(slices.Clip(options), rowsift.WithDefinitions(r.Definitions), own)
	filter, err := rowsift.Compile(r.Source, options...)
	if mistakes, ok := errors.AsType[*lang.Error](err); ok {
		err = refusal{mistakes}
	}
	if err != nil {
		return nil, r.mistake(err)
	}
	return filter, nil
}

// A refusal is the compiler's. It does not unwrap, since it would then be shown without its file and its rule.
type refusal struct{ mistakes *lang.Error }

func (r refusal) Error() string { return r.mistakes.Error() }

// Plans compiles every rule under one environment.
func (f *File) Plans(env plan.Env) ([]plan.Node, error) {
	env.Definitions = nil // Each rule has its own.
	under := plan.NewOption[rowsift.Option](func(own *plan.Env) error {
		*own = env
		return nil
	})
	plans := make([]plan.Node, len(f.Rules))
	for i, rule := range f.Rules {
		filter, err := rule.Compile(under)
		if err != nil {
			return nil, err
		}
		plans[i] = plan.Of(filter)
	}
	return plans, nil
}

// SetZone gives every rule a zone.
func (f *File) SetZone(zone *time.Location) {
	for i := range f.Rules {
		f.Rules[i].Zone = zone
	}
}

// Around returns env for a condition that stands beside the rules. It has their zone and their
// definitions, and each rule is a definition too if its name is free. f may be nil.
func (f *File) Around(env plan.Env) plan.Env {
	if f == nil {
		return env
	}
	env.Definitions = map[string]string{}
	for _, rule := range slices.Backward(f.Rules) {
		if _, isParam := env.Params[rule.Name]; !isParam && !strings.Contains(rule.Source, "$"+rule.Name) {
			env.Definitions[rule.Name] = rule.Source
		}
	}
	for _, rule := range f.Rules {
		maps.Copy(env.Definitions, rule.Definitions)
		env.Zone = cmp.Or(env.Zone, rule.Zone)
	}
	return env
}

// Names returns the names of the rules.
func (f *File) Names() []string {
	names := make([]string, len(f.Rules))
	for i, rule := range f.Rules {
		names[i] = rule.Name
	}
	return names
}

// stops reports whether an answer keeps a row from the later rules of a queue. As in Set.First, an invalid one does.
func stops(answer lang.Truth) bool { return answer == lang.True || answer == lang.Invalid }

// Settle takes each rule's answer for one row, and makes it false for the rules that the row does not reach.
func (f *File) Settle(answers []lang.Truth) {
	var room [8]int
	stopped := room[:0]
	for i := range f.Rules {
		switch queue := f.Rules[i].Queue; {
		case queue == 0:
		case slices.Contains(stopped, queue):
			answers[i] = lang.False
		case stops(answers[i]):
			stopped = append(stopped, queue)
		}
	}
}

// StoppedBy returns the earlier rule that keeps a row with these answers from rule i, or -1 if the row reaches it.
func (f *File) StoppedBy(answers []lang.Truth, i int) int {
	for j, earlier := range f.Rules[:i] {
		if earlier.Queue != 0 && earlier.Queue == f.Rules[i].Queue && stops(answers[j]) {
			return j
		}
	}
	return -1
}
