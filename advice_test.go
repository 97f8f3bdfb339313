package rowsift_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

// TestAdvice follows every fix, and every hint that spells out code, for the cases that fail.
// None may lead back to the same failure, and the golden file holds the answer that each gives for its row.
// UPDATE=1 rewrites that file: read the change as the author of the case would.
func TestAdvice(t *testing.T) {
	var followed strings.Builder
	for c := range allCases(t) {
		_, failure, culprit := c.outcome(c.condition)
		if failure == nil {
			continue
		}
		advised := adviceOf(c.condition, failure, culprit)
		if len(advised) > 0 {
			fmt.Fprintf(&followed, "\n%s\n", c.condition)
		}
		for _, condition := range advised {
			answer, next, _ := c.outcome(condition)
			if next != nil && next.Message == failure.Message {
				t.Errorf("%s: %s fails as before: %s", c.place, condition, next.Message)
			}
			fmt.Fprintf(&followed, "    %-8s %s\n", answer, condition)
		}
	}
	const path = "testdata/advice.golden"
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(followed.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for entry := range strings.SplitSeq(followed.String(), "\n\n") {
		if !strings.Contains(string(golden), strings.TrimSpace(entry)+"\n") {
			t.Errorf("%s does not have:\n%s", path, entry)
		}
	}
}

// outcome returns the answer of a condition for the case's row. If that is a failure,
// it also returns why, and for an invalid value the part of the condition that it came from.
func (c testCase) outcome(condition string) (answer string, failure *lang.Diagnostic, culprit string) {
	truth := rowsift.Invalid
	f, err := rowsift.Compile(condition)
	if err == nil && c.header != nil {
		truth, err = c.testers["CSV"](f)
	} else if err == nil {
		truth, err = c.testers["JSON"](f)
	}
	if mistakes, ok := errors.AsType[*rowsift.Error](err); ok {
		return "error", &mistakes.Diagnostics[0], ""
	}
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); ok {
		return "invalid", &invalid.Diagnostic, invalid.Field
	}
	return truth.String(), nil, ""
}

var callStart = regexp.MustCompile(`\b[a-z_]+\(`)

// adviceOf returns the conditions that following a diagnostic gives.
func adviceOf(condition string, d *lang.Diagnostic, culprit string) (advised []string) {
	for _, fix := range d.Fixes {
		advised = append(advised, fix.Apply(condition))
	}
	for hint := d.Hint; culprit != "" && callStart.MatchString(hint); {
		call := leadingCall(hint[callStart.FindStringIndex(hint)[0]:])
		hint = hint[strings.Index(hint, call)+len(call):]
		inside, isTry := strings.CutPrefix(strings.TrimSuffix(call, ")"), "try(")
		switch {
		case isTry && inside != "":
			advised = append(advised, strings.Replace(condition, inside, call, 1))
		case strings.Contains(call, "("+culprit):
			advised = append(advised, lang.Fix{Span: d.Span, Text: call}.Apply(condition))
		}
	}
	return advised
}

// leadingCall returns the call that starts a text, up to its closing bracket.
func leadingCall(text string) string {
	depth, quoted := 0, false
	for i, r := range text {
		switch {
		case r == '\'':
			quoted = !quoted
		case r == '(' && !quoted:
			depth++
		case r == ')' && !quoted:
			if depth--; depth == 0 {
				return text[:i+1]
			}
		}
	}
	return text
}
