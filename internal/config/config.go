// Package config finds the conditions and filter forms in a YAML, JSON, TOML, Go or
// .rowsift file, and rewrites them in place. Offsets count the bytes of the file as it
// was given, with its byte order mark and its line ends.
package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

// Extension ends the name of a file that holds one condition and nothing else.
const Extension = ".rowsift"

// DefaultKeys returns the keys under which conditions are sought if none are given.
func DefaultKeys() []string { return []string{"filter", "where", "condition"} }

type reader func(string) ([]*document.Node, error)

var readers = map[string]reader{
	".yaml": document.YAML, ".yml": document.YAML, ".json": document.JSONOrJSONC, ".jsonc": document.JSONC, ".toml": document.TOML,
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// HasKeys reports whether a file's name is that of YAML, JSON or TOML.
func HasKeys(name string) bool { return readers[extension(name)] != nil }

// IsCondition reports whether a file's name ends in [Extension].
func IsCondition(name string) bool { return extension(name) == Extension }

// Supports reports whether [Read] knows the format of a file with this name.
func Supports(name string) bool {
	return HasKeys(name) || IsCondition(name) || extension(name) == ".go"
}

// File is what one file holds.
type File struct {
	Text string
	// Conditions and Forms are in the order of the file. An anchored one comes once, where it is written.
	Conditions []*Condition
	Forms      []Form
	// Skipped counts the conditions and forms that hold a template's placeholder.
	Skipped int
	// Syntax is set if the file is not valid in its format.
	Syntax *document.SyntaxError

	name         string
	keys         []string
	documents    []*document.Node
	masked       string // Text with its placeholders masked
	placeholders []placeholder
	silenced     silencedLines
	seen         map[*document.Node]bool
}

// Form is a map that looks like a filter form.
type Form struct {
	*document.Node
	Silence Silence
}

// Read finds what stands under keys in the text of a file, whose name tells its format. A text
// with no name is one condition. The error is for a name or a key that cannot be used.
func Read(name, text string, keys []string) (*File, error) {
	f := &File{Text: text, name: name, keys: keys, seen: map[*document.Node]bool{}}
	switch {
	case name == "":
		f.Conditions = []*Condition{NewCondition(text, document.Whole(text))}
	case IsCondition(name):
		_, f.placeholders = maskTemplate(text)
		f.add(document.Whole(text), Silence{})
	case HasKeys(name):
		if err := f.readKeys(); err != nil {
			return nil, err
		}
	case Supports(name):
		f.readGo()
	default:
		return nil, fmt.Errorf("cannot tell what %s holds: the name must end in .yaml, .yml, .json, .jsonc, .toml, .go or %s", name, Extension)
	}
	slices.SortFunc(f.Conditions, func(a, b *Condition) int { return a.Span.Start - b.Span.Start })
	return f, nil
}

func (f *File) readKeys() error {
	keys := f.keys
	if len(keys) == 0 {
		keys = DefaultKeys()
	}
	patterns, err := document.ParsePatterns(keys)
	if err != nil {
		return err
	}
	f.documents, err = f.parseTemplate(readers[extension(f.name)])
	f.Syntax, _ = errors.AsType[*document.SyntaxError](err)
	marker := "#"
	if strings.HasPrefix(extension(f.name), ".json") {
		marker = "//"
	}
	f.silenced = silencedLinesOf(f.Text, marker)
	for _, pattern := range patterns {
		pattern.Find(f.documents, func(n *document.Node) { f.add(n, Silence{}) })
	}
	for _, root := range f.documents {
		if len(f.keys) == 0 && isWholeForm(root) {
			f.add(root, Silence{})
		}
	}
	return nil
}

// add takes what stands under a key: a condition, a form, or a list of those. Any other map is another tool's.
func (f *File) add(n *document.Node, outer Silence) {
	if f.seen[n] {
		return
	}
	f.seen[n] = true
	silence := outer.With(f.SilenceAt(n.Entry))
	switch {
	case silence.all, n.Kind == document.Map && !isForm(n):
	case n.Kind == document.List:
		for _, item := range n.Items {
			f.add(item, silence)
		}
	case f.holdsPlaceholder(n):
		f.Skipped++
	case n.Kind == document.Map:
		f.Forms = append(f.Forms, Form{n, silence})
	default:
		c := NewCondition(f.Text, n)
		c.Silence = silence
		f.Conditions = append(f.Conditions, c)
	}
}

// At returns the condition that a cursor at an offset is in, or nil.
func (f *File) At(offset int) *Condition {
	for _, c := range f.Conditions {
		if c.pieceAt(offset) >= 0 {
			return c
		}
	}
	return nil
}

// Apply returns the text after some edits, of which any that overlaps an earlier one is left out. As a
// last guard, it fails unless the result reads as the same documents apart from conditions and forms.
func (f *File) Apply(edits []lang.Fix) (string, error) {
	var b strings.Builder
	done := 0
	for i, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b lang.Fix) int { return a.Span.Start - b.Span.Start }) {
		if i == 0 || edit.Span.Start > done {
			b.WriteString(f.Text[done:edit.Span.Start] + edit.Text)
			done = edit.Span.End
		}
	}
	text := b.String() + f.Text[done:]
	after, err := Read(f.name, text, f.keys)
	if err != nil {
		return "", err
	}
	compared := map[*document.Node]bool{}
	same := func(a, b *document.Node) bool { return f.sameNode(a, b, false, compared) }
	if after.Syntax != nil || len(after.Conditions) != len(f.Conditions) || !slices.EqualFunc(f.documents, after.documents, same) {
		return "", fmt.Errorf("%s is left as it is, since the change would alter more than its conditions", f.name)
	}
	return text, nil
}

// sameNode compares a node of this file with one of its edited copy.
func (f *File) sameNode(a, b *document.Node, mayDiffer bool, compared map[*document.Node]bool) bool {
	if compared[a] {
		return true
	}
	compared[a] = true
	mayDiffer = mayDiffer || f.seen[a] && (a.Kind != document.Map || isForm(a))
	same := func(a, b *document.Node) bool { return f.sameNode(a, b, mayDiffer, compared) }
	return a.Kind == b.Kind && (mayDiffer || a.Value == b.Value) && slices.EqualFunc(a.Keys, b.Keys, same) && slices.EqualFunc(a.Items, b.Items, same)
}

// isForm tells a filter form, even one with a misspelled key, from any other map.
func isForm(n *document.Node) bool {
	if slices.Contains([]string{"all", "any", "none"}, strings.ToLower(n.Get("match").Text())) {
		return true
	}
	for i, key := range n.Keys {
		rows := n.Items[i].Items
		holdsRows := n.Items[i].Kind == document.List && len(rows) > 0 && rows[0].Kind == document.Map
		if key.Value == "conditions" || holdsRows && words.Nearest(key.Value, []string{"conditions"}) != "" {
			return true
		}
	}
	return n.Get("field") != nil && n.Get("operator") != nil
}

// isWholeForm is stricter than isForm, since other tools' files have conditions at the top too.
func isWholeForm(root *document.Node) bool {
	rows := root.Get("conditions")
	return rows != nil && slices.ContainsFunc(rows.Items, func(row *document.Node) bool {
		return row.Get("field") != nil && row.Get("operator") != nil || row.Get("conditions") != nil
	})
}
