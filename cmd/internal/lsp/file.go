package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

// An openFile is a document that the editor has open.
type openFile struct {
	text
	uri     string
	version int
	// name tells its format, and is its path if it is onDisk.
	name   string
	onDisk bool

	// entries say where its conditions stand, and what they are checked against. It may have none.
	entries []project.Entry
	// setupErrors say why its project file or a schema could not be read.
	setupErrors []error
	// findings are those of the latest check.
	findings []lint.FileFinding
}

func newOpenFile(uri, language string) *openFile {
	d := &openFile{uri: uri, name: uri}
	if parsed, err := url.Parse(uri); err == nil && parsed.Scheme == "file" {
		d.name, d.onDisk = parsed.Path, true
		if parsed.Fragment != "" { // Some editors do not escape a # in a path.
			d.name += "#" + parsed.Fragment
		}
		if runtime.GOOS == "windows" && parsed.Host != "" {
			d.name = "//" + parsed.Host + d.name
		} else if runtime.GOOS == "windows" {
			d.name = strings.TrimPrefix(d.name, "/") // as in file:///c:/rules.yaml
		}
		d.name = filepath.Clean(d.name)
	}
	if language == "rowsift" && !config.Supports(d.name) {
		d.name += config.Extension
	}
	return d
}

// check lints the document, and returns its diagnostics.
func (d *openFile) check() []diagnostic {
	all, failures := []diagnostic{}, slices.Clone(d.setupErrors)
	var whole lint.Report
	for _, r := range d.entries {
		report, err := lint.File(d.name, d.content, r.Keys, r.Options)
		if err != nil {
			failures = append(failures, err)
		}
		whole.Merge(report)
	}
	for _, err := range failures {
		all = append(all, diagnostic{Severity: severityError, Source: "rowsift", Message: err.Error()})
	}
	// A Go file has a server of its own to tell of its syntax.
	d.findings = slices.DeleteFunc(whole.Findings, func(f lint.FileFinding) bool {
		return f.Code == lint.CodeBadFile && config.IsGo(d.name)
	})
	for _, f := range d.findings {
		all = append(all, d.diagnostic(f))
	}
	return all
}

func (d *openFile) diagnostic(f lint.FileFinding) diagnostic {
	found := diagnostic{d.rangeOf(f.Span), severityError, string(f.Code), "rowsift", f.Message}
	if f.Severity == lint.Warning {
		found.Severity = severityWarning
	}
	if f.Hint != "" {
		found.Message += "\n" + f.Hint
	}
	return found
}

// codeActions offers each fix of the findings in a range, and to apply all the certain fixes in the document.
func (d *openFile) codeActions(p *params) (any, error) {
	wants := func(kind string) bool {
		includes := func(only string) bool { return strings.HasPrefix(kind+".", only+".") }
		return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, includes)
	}
	actions, asked, anyCertain := []codeAction{}, d.span(p.Range), false
	for _, f := range d.findings {
		for _, fix := range f.Fixes {
			anyCertain = anyCertain || fix.Certain
			if fix.Edit != nil && f.Span.Start <= asked.End && asked.Start <= f.Span.End && wants(quickFix) {
				action := d.action(titleOf(fix), quickFix, *fix.Edit)
				action.Diagnostics, action.IsPreferred = []diagnostic{d.diagnostic(f)}, fix.Certain
				actions = append(actions, action)
			}
		}
	}
	if !anyCertain || !wants(fixAll) {
		return actions, nil
	}
	fixed := d.content
	for _, r := range d.entries {
		var err error
		if fixed, err = lint.ApplyFixes(d.name, fixed, r.Keys, r.Options); err != nil {
			return actions, nil // the single fixes are still on offer
		}
	}
	whole := lang.Fix{Span: lang.Span{End: len(d.content)}, Text: fixed}
	return append(actions, d.action("Apply all of rowsift's certain fixes", fixAll, whole)), nil
}

func (d *openFile) action(title, kind string, fix lang.Fix) codeAction {
	action := codeAction{Title: title, Kind: kind}
	action.Edit.Changes = map[string][]textEdit{d.uri: {d.edit(fix)}}
	return action
}

func titleOf(fix lint.Fix) string {
	old, title := words.Excerpt(strings.TrimSpace(fix.Old)), words.Excerpt(strings.TrimSpace(fix.New))
	switch {
	case title == "":
		title = "Remove " + old
	case old == "":
		title = "Insert " + title
	default:
		title = "Change to " + title
	}
	if fix.Meaning != "" {
		title += " (" + fix.Meaning + ")"
	}
	return title
}

// format lays out the conditions that parse, and changes nothing else.
func (d *openFile) format(*params) (any, error) {
	edits, taken := []textEdit{}, map[lang.Span]bool{}
	for _, r := range d.entries {
		file, err := config.Read(d.name, d.content, r.ConfigKeys())
		if err != nil || file.Syntax != nil {
			return nil, err
		}
		fixes := file.Format(lang.DefaultWidth)
		if _, err := file.Apply(fixes); err != nil {
			return nil, err
		}
		for _, fix := range fixes {
			if !taken[fix.Span] { // two entries may find one condition
				edits, taken[fix.Span] = append(edits, d.edit(fix)), true
			}
		}
	}
	return edits, nil
}
