// Package ruletest runs the *.test.yaml files of rowsift test under go test, where the
// rules can call the program's real functions. docs/rules.md describes the files.
package ruletest

import (
	"path/filepath"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/config/rulefile"
)

// Run runs the test files that a pattern such as "config/*.test.yaml" matches, with a subtest for each case.
// It fails if there are none.
//
// Give it the options that the program compiles its rules with. A function among them replaces the results
// that a file gives for it, while the file's now and params replace the program's.
func Run(t *testing.T, pattern string, options ...rowsift.Option) {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Helper()
			runFile(t, name, options)
		})
	}
}

func runFile(t *testing.T, name string, options []rowsift.Option) {
	t.Helper()
	suite, err := rulefile.LoadSuite(name)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := suite.Run(options...)
	if err != nil {
		t.Fatal(err)
	}
	for _, outcome := range outcomes {
		t.Run(outcome.Name, func(t *testing.T) {
			t.Helper()
			for _, failure := range outcome.Failures {
				t.Errorf("%s:%d: %s\n%s", name, outcome.Line, failure.Message, failure.Explanation)
			}
		})
	}
}
