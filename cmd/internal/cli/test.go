package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/report"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/lint"
)

var testSubcommand = subcommand{
	name:    "test",
	summary: "Run rules on the sample rows in *.test.yaml files; with none, in this folder.",
	examples: `
rowsift test
rowsift test config/alerts.test.yaml
rowsift test --strict --output github`,
	new: func() command { return new(testCommand) },
}

type testCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files of tests, and folders to look for them in."`

	outputFlag
	Strict bool `help:"Exit with status 1 also if no case matches some rule."`
}

// testResults are what --output json writes.
type testResults struct {
	Files  int `json:"files"`
	Cases  int `json:"cases"`
	Failed int `json:"failed"`
	// Unmatched are the rules that no case has matched so far, in any file of tests.
	Unmatched []ruleAt           `json:"unmatched"`
	Findings  []lint.FileFinding `json:"findings"`

	tested  map[string]bool // the files of rules
	matched map[ruleAt]bool
	// namesakes counts the rules of a file with each name. Its keys have no line.
	namesakes map[ruleAt]int
}

type ruleAt struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Rule string `json:"rule"`
}

func (c *testCommand) run(ctx context.Context, con *console) error {
	if len(c.Paths) == 0 {
		c.Paths = []string{"."}
	}
	isTest := func(name string, _ []project.Entry) bool { return config.IsTest(name) }
	names, _, err := project.Finder{}.Expand(ctx, c.Paths, isTest)
	if err != nil {
		return err
	} else if len(names) == 0 {
		return fmt.Errorf("found no *%s files in %s", config.TestSuffix, strings.Join(c.Paths, ", "))
	}
	results := testResults{
		Unmatched: []ruleAt{}, Findings: []lint.FileFinding{},
		tested: map[string]bool{}, matched: map[ruleAt]bool{}, namesakes: map[ruleAt]int{},
	}
	status := exitDone
	for _, name := range names {
		if err := results.file(name); err != nil { // One broken file must not hide the others.
			status = exitStatus(con.report(err))
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	results.Unmatched = slices.DeleteFunc(results.Unmatched, func(rule ruleAt) bool { return results.matched[rule] })
	run := report.Run{Findings: results.Findings, Summary: results.summary(), Whole: results, Text: failureText}
	if err := report.Write(con.stdout, run, c.Output, version()); err != nil && !isClosedPipe(err) {
		return err
	}
	if results.Failed > 0 || c.Strict && len(results.Unmatched) > 0 {
		return max(status, exitUnmet)
	}
	return status
}

func (r *testResults) file(name string) error {
	suite, err := rulefile.LoadSuite(name)
	if err != nil {
		if !config.IsTest(name) {
			err = fmt.Errorf("%w\n  hint: name a *%s file, which in turn names its rules", err, config.TestSuffix)
		}
		return err
	}
	outcomes, err := suite.Run()
	if err != nil {
		return err
	}
	var rules []ruleAt
	for _, rule := range suite.Rules.Rules {
		rules = append(rules, ruleAt{filepath.Clean(rule.File), rule.Line, rule.Name})
	}
	if !r.tested[rules[0].File] {
		r.tested[rules[0].File], r.Unmatched = true, append(r.Unmatched, rules...)
		for _, rule := range rules {
			r.namesakes[ruleAt{File: rule.File, Rule: rule.Rule}]++
		}
	}
	r.Files, r.Cases = r.Files+1, r.Cases+len(outcomes)
	for _, outcome := range outcomes {
		for _, i := range outcome.Matched {
			r.matched[rules[i]] = true
		}
		r.Failed += min(1, len(outcome.Failures))
		for _, failure := range outcome.Failures {
			r.Findings = append(r.Findings, lint.FileFinding{
				File: name, Line: outcome.Line, Column: outcome.Column,
				EndLine: outcome.Line, EndColumn: outcome.Column,
				Severity: lint.Error, Code: rulefile.CodeTestFailed,
				Message: words.Printable(outcome.Name) + ": " + failure.Message + "\n" + failure.Explanation,
			})
		}
	}
	return nil
}

// failureText shows the explanation, which is all but the first line of the message, below that line.
func failureText(f lint.FileFinding) string {
	var explanation string
	f.Message, explanation, _ = strings.Cut(f.Message, "\n")
	return f.String() + strings.ReplaceAll("\n"+explanation, "\n", "\n    ")
}

func (r *testResults) summary() string {
	var b strings.Builder
	for i, rule := range r.Unmatched {
		name := words.Printable(rule.Rule)
		if r.namesakes[ruleAt{File: rule.File, Rule: rule.Rule}] > 1 {
			name += fmt.Sprintf(" (line %d)", rule.Line)
		}
		if i > 0 && rule.File == r.Unmatched[i-1].File {
			b.WriteString(", " + name)
		} else {
			b.WriteString("\nno case matches these rules of " + words.Printable(rule.File) + ": " + name)
		}
	}
	outcome := "all passed"
	if r.Failed > 0 {
		outcome = fmt.Sprint(r.Failed, " failed")
	}
	fmt.Fprintf(&b, "\nran %s in %s", words.Counted(r.Cases, "case"), words.Counted(r.Files, "file"))
	if r.Cases > 0 {
		b.WriteString(": " + outcome)
	}
	return b.String()[1:]
}
