package rulefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// A Suite is a *.test.yaml file. docs/rules.md describes the format.
type Suite struct {
	Name  string
	Rules *File
	Cases []Case
}

// A Case is a row, and the rules that must match it.
type Case struct {
	Name         string
	Line, Column int

	row              json.RawMessage
	matches, invalid []string
	*setting
}

// A setting is what a test fixes besides its rows. The cases that add nothing to the file's share it.
type setting struct {
	now    string
	params map[string]any
	stubs  map[string]stub
}

// A stub stands in for one of the program's functions.
type stub []result

type result struct {
	args    []any // nil for any arguments
	returns any
}

// LoadSuite reads a file of tests, and the rules that it names.
func LoadSuite(name string) (*Suite, error) {
	text, err := document.ReadFile(name, document.ConfigLimit)
	if err != nil {
		return nil, err
	}
	strict, documents := document.ReadStrict(text)
	r := suiteReader{strict, &Suite{Name: name}}
	switch {
	case len(documents) == 0:
		r.Fail(new(document.Node), "a file of tests needs rules and cases")
	case len(documents) > 1:
		r.Fail(documents[1], "a second document starts here, but a file of tests holds one")
	default:
		r.read(documents[0])
	}
	if r.Err != nil {
		return nil, fmt.Errorf("%s:%w", words.Printable(name), r.Err)
	}
	return r.suite, nil
}

type suiteReader struct {
	*document.Strict
	suite *Suite
}

func (r suiteReader) read(root *document.Node) {
	given := r.Map(root, "rules", "now", "params", "functions", "cases")
	rules, cases := r.Text(given["rules"]), document.Listed(given["cases"])
	switch {
	case rules == "":
		r.Fail(root, "a file of tests needs rules, the name of the file that it tests")
	case len(cases) == 0:
		r.Fail(root, "a file of tests needs cases, each with a row and the rules that it matches")
	case !filepath.IsAbs(rules):
		rules = filepath.Join(filepath.Dir(r.suite.Name), rules)
	}
	if r.Err != nil {
		return
	}
	var err error
	if r.suite.Rules, err = Load(rules, nil); err != nil {
		r.Fail(given["rules"], "%v", err)
		return
	}
	common, names := r.setting(&setting{}, given), r.suite.Rules.Names()
	for i, n := range cases {
		given := r.Map(n, "name", "row", "matches", "invalid", "now", "params", "functions")
		c := Case{Name: fmt.Sprint("case ", i+1), setting: r.setting(common, given), row: r.JSON(given["row"])}
		c.Line, c.Column = r.Position(n)
		if given["name"] != nil {
			c.Name = r.Text(given["name"])
		}
		c.matches, c.invalid = r.ruleNames(given["matches"], names), r.ruleNames(given["invalid"], names)
		if !given["row"].IsMap() {
			r.Fail(n, "a case needs a row, which is a map of its fields")
		} else if given["matches"] == nil || given["matches"].Kind == document.Null {
			r.Fail(n, "a case needs matches; write matches: [] if no rule matches its row")
		}
		r.suite.Cases = append(r.suite.Cases, c)
	}
}

func (r suiteReader) ruleNames(n *document.Node, known []string) []string {
	for _, item := range document.Listed(n) {
		if slices.Contains(known, item.Value) {
			continue
		}
		advice := "; its rules are " + listed(known)
		if nearest := words.Nearest(item.Value, known); nearest != "" {
			advice = "; did you mean " + words.Excerpt(nearest) + "?"
		}
		r.Fail(item, "%s has no rule %s%s", words.Printable(r.suite.Rules.Name), words.Excerpt(item.Value), advice)
	}
	return r.Texts(n)
}

// setting returns an outer setting, with what the keys of the file or of one case change in it.
func (r suiteReader) setting(outer *setting, given map[string]*document.Node) *setting {
	if given["now"] == nil && given["params"] == nil && given["functions"] == nil {
		return outer
	}
	s := &setting{outer.now, map[string]any{}, map[string]stub{}}
	maps.Copy(s.params, outer.params)
	maps.Copy(s.stubs, outer.stubs)
	if given["now"] != nil {
		s.now = r.Text(given["now"])
		if _, err := Clock(s.now, nil); err != nil {
			r.Fail(given["now"], "%v", err)
		}
	}
	for name, n := range r.Members(given["params"]) {
		s.params[name.Value] = r.value(n)
	}
	for name, n := range r.Members(given["functions"]) {
		s.stubs[name.Value] = r.stub(n)
	}
	return s
}

// stub reads one result for all calls, or a list of results for some arguments each.
func (r suiteReader) stub(n *document.Node) (results stub) {
	isResult := func(item *document.Node) bool { return item.Get("returns") != nil || item.Get("args") != nil }
	if n.Kind != document.List || !slices.ContainsFunc(n.Items, isResult) {
		return stub{{returns: r.value(n)}}
	}
	for _, item := range n.Items {
		given := r.Map(item, "args", "returns")
		if given["returns"] == nil {
			r.Fail(item, "each result of a function needs returns")
		}
		one := result{returns: r.value(given["returns"])}
		for _, arg := range document.Listed(given["args"]) {
			one.args = append(one.args, r.value(arg))
		}
		results = append(results, one)
	}
	return results
}

func (r suiteReader) value(n *document.Node) any { return decoded(r.JSON(n)) }

// decoded returns the value of some JSON, with every digit of its numbers.
func decoded(text []byte) (v any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&v) // What does not decode has been reported, and is null.
	return v
}

// call returns the first result that is for these arguments.
func (s stub) call(args ...any) (any, error) {
	text, err := json.Marshal(args)
	if err != nil {
		return nil, err
	}
	for _, result := range s {
		if result.args == nil || reflect.DeepEqual(result.args, decoded(text)) {
			return result.returns, nil
		}
	}
	return nil, fmt.Errorf("the test gives no result for the arguments %s", text)
}

// options returns the setting's options around those of the program.
// The program's functions outrank the stubs, and the test's parameters and time outrank the program's.
func (s *setting) options(ofProgram []rowsift.Option, rule Rule) (options []rowsift.Option) {
	for name, stub := range s.stubs {
		options = append(options, rowsift.WithFunc(name, stub.call))
	}
	options = append(append(options, ofProgram...), rowsift.WithParams(s.params))
	if s.now == "" {
		return options
	}
	return append(options, plan.NewOption[rowsift.Option](func(env *plan.Env) (err error) {
		env.Clock, err = Clock(s.now, cmp.Or(env.Zone, rule.Zone))
		return err
	}))
}

// Clock returns a clock that stands still at a time. If the time names no zone, it is in the given one.
func Clock(text string, zone *time.Location) (func() time.Time, error) {
	read, reading := value.ReadTime(text, lang.Notation{}, zone)
	if reading != value.Readable {
		return nil, fmt.Errorf("%s is not a time; write 2024-01-31T12:00:00Z or 2024-01-31 12:00", words.Excerpt(text))
	}
	now := read.Time()
	return func() time.Time { return now }, nil
}
