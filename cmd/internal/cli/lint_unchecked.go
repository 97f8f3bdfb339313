package cli

import (
	"os"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/lint"
)

// defaultKey matches one of the default keys where it may be a key in YAML, JSON or TOML.
var defaultKey = words.Regexp(`\b(?:` + strings.Join(config.DefaultKeys(), "|") + `|conditions)["']?\s*[:=.\]]`)

// passOver notes a file that is not checked, if it has something under one of the default keys.
func (r *lintRun) passOver(name string) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxSchemaBytes {
		return // it is data, if anything
	}
	text, _ := document.ReadFile(name, document.ConfigLimit)
	key := defaultKey().FindStringIndex(text)
	if key == nil {
		return
	}
	read, _ := config.Read(name, text, config.Keys{}) // the name and the keys are known to be right
	offset := key[0]
	switch {
	case len(read.Conditions) > 0:
		offset = read.Conditions[0].Node.Entry
	case len(read.Forms) > 0:
		offset = read.Forms[0].Entry
	case len(read.Skipped) == 0 && read.Syntax == nil:
		return
	}
	line, column := document.Position(text, offset)
	r.passedOver = append(r.passedOver, uncheckedFile(name, line, column,
		"this file has a filter, where or condition key, but is not checked",
		"list it in "+project.FileName+" under files, or under exclude if the key is another tool's"))
}

func uncheckedFile(name string, line, column int, message, hint string) lint.FileFinding {
	return lint.FileFinding{
		File: name, Line: line, Column: column, EndLine: line, EndColumn: column,
		Severity: lint.Warning, Code: lint.CodeUncheckedFile, Message: message, Hint: hint,
	}
}

// unusedEntries warns of each path and key of a project file that found nothing,
// since a slip there leaves conditions unchecked.
func (r *lintRun) unusedEntries() (findings []lint.FileFinding) {
	if len(r.Key) > 0 {
		return nil // The flag has replaced the entries' keys.
	}
	for _, entry := range r.projects.Unused(r.Files) {
		const hint = "check the spelling of the entry's paths and keys"
		findings = append(findings, uncheckedFile(entry.File, entry.Line, 1, entry.Message, hint))
	}
	return findings
}
