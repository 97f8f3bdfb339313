// Package report writes the findings of lint and test for people and for tools.
package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lint"
)

// A Run is what lint or test has found.
type Run struct {
	Findings []lint.FileFinding
	// Summary ends the output for people.
	Summary string
	// Whole is written as JSON. It has the findings and the counts.
	Whole any
	// Text shows a finding on a terminal.
	Text func(lint.FileFinding) string
}

// OfLint returns the run that gave a report.
func OfLint(r lint.Report) Run {
	r.Findings = append([]lint.FileFinding{}, r.Findings...) // [] rather than null
	return Run{r.Findings, r.Summary(), r, lint.FileFinding.String}
}

// Write writes a run as text, json, sarif or github. SARIF names the version of the tool.
func Write(w io.Writer, r Run, format, version string) error {
	switch format {
	case "text":
		return writeLines(w, r, r.Text)
	case "json":
		return JSON(w, r.Whole)
	case "sarif":
		return writeSARIF(w, r, version)
	case "github":
		return writeGitHub(w, r)
	}
	return fmt.Errorf("there is no format %s", format)
}

// advice returns the message, the hint and the fixes, a line each.
func advice(f lint.FileFinding) string {
	lines := []string{f.Message}
	if f.Hint != "" {
		lines = append(lines, "hint: "+f.Hint)
	}
	for _, fix := range f.Fixes {
		line := "fix: " + words.Excerpt(strings.TrimSpace(fix.Old)) + " → " + words.Excerpt(strings.TrimSpace(fix.New))
		if fix.Meaning != "" {
			line += " (" + fix.Meaning + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// writeGitHub writes the report as the workflow commands that annotate a pull request.
func writeGitHub(w io.Writer, r Run) error {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	return writeLines(w, r, func(f lint.FileFinding) string {
		place := ""
		if f.File != "" {
			name := property.Replace(words.Printable(filepath.ToSlash(inRepository(f.File))))
			place = fmt.Sprintf("file=%s,line=%d,endLine=%d,", name, f.Line, f.EndLine)
			if f.Line == f.EndLine { // GitHub takes columns only within a line, and includes the last
				place += fmt.Sprintf("col=%d,endColumn=%d,", f.Column, max(f.Column, f.EndColumn-1))
			}
		}
		return fmt.Sprintf("::%s %stitle=%s::%s", f.Severity, place, f.Code, message.Replace(advice(f)))
	})
}

// inRepository returns a file's path from the top of the repository that the command runs in, which is how
// GitHub and SARIF name files. Outside a repository, and for a file that is not in it, the name stays as it is.
func inRepository(name string) string {
	absolute, _ := filepath.Abs(name) // If this fails, so does Rel.
	top, _ := filepath.Abs(".")
	for ; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Stat(filepath.Join(top, ".git")); err != nil {
			continue
		}
		if inside, err := filepath.Rel(top, absolute); err == nil && filepath.IsLocal(inside) {
			return inside
		}
		break
	}
	return name
}

func writeLines(w io.Writer, r Run, line func(lint.FileFinding) string) error {
	buffered := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintln(buffered, line(f))
	}
	fmt.Fprintln(buffered, r.Summary)
	return buffered.Flush()
}

// JSON writes a value as indented JSON. It also escapes the characters that JSON allows
// and a terminal obeys, such as the C1 control codes.
func JSON(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	lines := strings.Split(text.String(), "\n")
	for i, line := range lines {
		lines[i] = words.Printable(line)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n"))
	return err
}
