package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

// Report is the result of checking some files.
type Report struct {
	Files      int `json:"files"`
	Conditions int `json:"conditions"`
	// Skipped counts the conditions that were not checked because they hold a template's placeholder.
	Skipped  int           `json:"skipped,omitempty"`
	Findings []FileFinding `json:"findings"`
}

// FileFinding is a finding at its place in a file.
type FileFinding struct {
	File string `json:"file"`
	// Lines and columns count from 1, columns in characters. The end is just past the last character.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`

	Severity Severity  `json:"severity"`
	Code     lang.Code `json:"code"`
	Message  string    `json:"message"`
	Hint     string    `json:"hint,omitempty"`
	Fixes    []Fix     `json:"fixes,omitempty"`

	// Span is the same place in bytes of the text.
	Span lang.Span `json:"-"`

	detail string // the lines that follow the message on a terminal
}

// Fix is a correction in the condition's own terms, without the file's quotes and escapes.
type Fix struct {
	Old string `json:"old"`
	New string `json:"new"`
	// Meaning tells one fix from another.
	Meaning string `json:"meaning,omitempty"`
	// Edit is the same correction as a change of the file's text. It is nil if the file cannot take it.
	Edit *lang.Fix `json:"-"`
	// Certain says that the fix is the only one and involves no guess, so that lint --fix applies it.
	Certain bool `json:"certain,omitempty"`
}

// Add takes in the report on another file.
func (r *Report) Add(other Report) {
	r.Files += other.Files
	r.Conditions += other.Conditions
	r.Skipped += other.Skipped
	r.Findings = append(r.Findings, other.Findings...)
}

// Merge takes in another report on the same file, and keeps its findings in order and distinct.
func (r *Report) Merge(other Report) {
	if r.Files > 0 { // A comment that one check has no use for may serve the other.
		r.Findings, other.Findings = unusedInBoth(r.Findings, other.Findings), unusedInBoth(other.Findings, r.Findings)
	}
	r.Add(other)
	r.Files = min(r.Files, 1)
	order := func(a, b FileFinding) int {
		return cmp.Or(a.Span.Start-b.Span.Start, cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(r.Findings, order)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b FileFinding) bool { return order(a, b) == 0 })
}

// unusedInBoth returns some findings, less each of an unused comment that the others do not have too.
func unusedInBoth(findings, others []FileFinding) []FileFinding {
	return slices.DeleteFunc(slices.Clone(findings), func(f FileFinding) bool {
		isSame := func(other FileFinding) bool { return other.Code == f.Code && other.Span == f.Span }
		return f.Code == CodeUnusedIgnore && !slices.ContainsFunc(others, isSame)
	})
}

// String shows the finding under its line of the file.
func (f FileFinding) String() string {
	place := fmt.Sprintf("%d:%d", f.Line, f.Column)
	if f.File != "" {
		place = words.Printable(f.File) + ":" + place
	}
	if f.detail == "" && f.Hint != "" {
		f.detail = "\n  hint: " + f.Hint
	}
	return fmt.Sprintf("%s: %s: %s [%s]%s", place, f.Severity, f.Message, f.Code, f.detail)
}

// Summary says what was checked and what was found.
func (r *Report) Summary() string {
	var found []string
	for _, severity := range []Severity{Error, Warning} {
		if n := r.Count(severity); n > 0 {
			found = append(found, words.Counted(n, string(severity)))
		}
	}
	if found == nil {
		found = []string{"no findings"}
	}
	checked := "checked " + words.Counted(r.Conditions, "condition")
	if r.Files > 0 {
		checked += " in " + words.Counted(r.Files, "file")
	}
	if r.Skipped > 0 {
		checked += fmt.Sprintf(", skipped %d with placeholders", r.Skipped)
	}
	return checked + ": " + strings.Join(found, ", ")
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// A site is where a finding stands in a file.
type site struct {
	span    lang.Span
	silence config.Silence

	// The rest is needed for fixes. They are in terms of source, and edit turns one into a change of the node.
	source string
	edit   func(lang.Fix) (_ lang.Fix, ok bool)
	node   *document.Node
}

// add places a finding, unless it is silenced.
func (f *file) add(finding Finding, at site) {
	severity, span := f.options.severityOf(finding), at.span
	if at.silence.Covers(finding.Code) || severity == Off {
		return
	}
	placed := FileFinding{
		File: f.name, Span: span, Severity: severity, Code: finding.Code, Message: finding.Message, Hint: finding.Hint,
	}
	if at.edit == nil {
		finding.Fixes = nil
	}
	// Detail gets more than it shows, but not the whole of a file that is all on one line.
	const reach = 256
	pastByteOrderMark := len(f.Text) - len(strings.TrimPrefix(f.Text, "\ufeff"))
	from, to := max(min(pastByteOrderMark, span.Start), span.Start-reach), min(len(f.Text), span.Start+reach)
	near := lang.Span{Start: span.Start - from, End: min(span.End, to) - from}
	placed.detail = lang.Diagnostic{Span: near, Hint: finding.Hint}.Detail(withLineFeeds(f.Text[from:to]))
	for _, fix := range finding.Fixes {
		offered := Fix{Old: at.source[fix.Span.Start:fix.Span.End], New: fix.Text, Meaning: fix.Meaning}
		if inFile, ok := at.edit(fix); ok {
			offered.Edit, offered.Certain = &inFile, isCertain(finding, offered) && !f.IsShared(at.node)
		}
		placed.Fixes = append(placed.Fixes, offered)
		shown := lang.Diagnostic{Span: fix.Span, Fixes: []lang.Fix{fix}}.Detail(at.source)
		placed.detail += shown[strings.LastIndexByte(shown, '\n'):]
	}
	f.found = append(f.found, placed)
}

// withLineFeeds makes a line feed of each carriage return that ends a line by itself.
var withLineFeeds = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace

// report gives the findings their lines and columns.
func (f *file) report() (r Report) {
	slices.SortStableFunc(f.found, func(a, b FileFinding) int { return a.Span.End - b.Span.End })
	position := document.Positions(f.Text)
	for i, found := range f.found {
		f.found[i].EndLine, f.found[i].EndColumn = position(found.Span.End)
	}
	slices.SortStableFunc(f.found, func(a, b FileFinding) int { return a.Span.Start - b.Span.Start })
	position = document.Positions(f.Text)
	for i, found := range f.found {
		f.found[i].Line, f.found[i].Column = position(found.Span.Start)
	}
	r.Merge(Report{
		Files: min(1, len(f.name)), Conditions: len(f.Conditions) + len(f.Forms), Skipped: len(f.Skipped),
		Findings: f.found,
	})
	return r
}
