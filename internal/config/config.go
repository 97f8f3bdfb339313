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
	"unicode"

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
	".yaml": document.YAML, ".yml": document.YAML, ".toml": document.TOML,
	".json": document.JSONOrJSONC, ".jsonc": document.JSONC,
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// HasKeys reports whether a file's name is that of YAML, JSON or TOML.
func HasKeys(name string) bool { return readers[extension(name)] != nil }

// IsCondition reports whether a file's name ends in [Extension].
func IsCondition(name string) bool { return extension(name) == Extension }

// IsGo reports whether a file's name is that of Go source.
func IsGo(name string) bool { return extension(name) == ".go" }

// TestSuffix ends the name of a file of tests for rules.
const TestSuffix = ".test.yaml"

// IsTest reports whether a file's name ends in [TestSuffix], or in its twin with .yml.
func IsTest(name string) bool {
	return strings.HasSuffix(name, TestSuffix) || strings.HasSuffix(name, ".test.yml")
}

// Supports reports whether [Read] knows the format of a file with this name.
func Supports(name string) bool { return HasKeys(name) || IsCondition(name) || IsGo(name) }

// File is what one file holds.
type File struct {
	Text string
	// Conditions and Forms are in the order of the file. An anchored one comes once, where it is written.
	Conditions []*Condition
	Forms      []*Form
	// Skipped are the conditions and forms that cannot be read until a template is filled in.
	Skipped []Skipped
	// Definitions are those of the Conditions that others use as $name, by that name.
	Definitions map[string]*Condition
	// ListDefinitions are lists of the file's own, where a program that reads its definitions needs a text.
	ListDefinitions []*document.Node
	// Ignores are what all the file's comments ask not to be told, whether they stand by a condition or not.
	Ignores Silence
	// Syntax is set if the file is not valid in its format.
	Syntax *document.SyntaxError

	name         string
	keys         Keys
	documents    []*document.Node
	masked       string // Text with its placeholders masked
	placeholders []placeholder
	silenced     silencedLines

	found     map[*document.Node]found
	uses      []use
	strayMaps []*document.Node
	taken     map[edge]bool
	shared    map[*document.Node]bool
	revisits  int
}

// Keys say where conditions stand in YAML, JSON and TOML. Each is a name, or a path such as routes[*].when.
type Keys struct {
	// Rules are the [DefaultKeys] if there are none.
	Rules []string
	// Definitions, if set, leads to a map of named conditions and expressions.
	Definitions string
}

// Form is a map that looks like a filter form.
type Form struct {
	*document.Node
	Silence Silence
	// HasUnknownTexts is as for a [Condition].
	HasUnknownTexts bool
}

// Skipped is a condition or a form that holds a template's placeholder, outside any quoted text.
type Skipped struct {
	Placeholder lang.Span
	Silence     Silence
}

// found is what a node under one of the keys has turned out to be. It has neither for one that is skipped.
type found struct {
	condition *Condition
	form      *Form
}

// Read finds what stands under keys in the text of a file, whose name tells its format. A text
// with no name is one condition. The error is for a name or a key that cannot be used.
func Read(name, text string, keys Keys) (*File, error) {
	f := &File{Text: text, name: name, keys: keys, found: map[*document.Node]found{}, taken: map[edge]bool{}}
	switch {
	case name == "":
		f.add(&document.Place{Node: document.Whole(text)}, nil, false)
	case IsCondition(name):
		f.masked, f.placeholders = maskTemplate(text)
		f.add(&document.Place{Node: document.Whole(text)}, nil, false)
	case HasKeys(name):
		if err := f.readKeys(); err != nil {
			return nil, err
		}
	case Supports(name):
		f.readGo()
	default:
		return nil, fmt.Errorf("cannot tell what %s holds: the name must end in "+
			".yaml, .yml, .json, .jsonc, .toml, .go or %s", name, Extension)
	}
	slices.SortFunc(f.Conditions, func(a, b *Condition) int { return a.Span.Start - b.Span.Start })
	return f, nil
}

func (f *File) readKeys() error {
	keys := f.keys.Rules
	if len(keys) == 0 {
		keys = DefaultKeys()
	}
	patterns, err := document.ParsePatterns(keys)
	if err != nil {
		return err
	}
	if err := document.CheckValues(f.name, f.Text); err != nil {
		if !slices.ContainsFunc(slices.Concat(keys, []string{"conditions"}), f.mayHave) {
			return nil // It is data that happens to lie among the rules.
		}
		return err
	}
	f.documents, err = f.parseTemplate(readers[extension(f.name)])
	f.Syntax, _ = errors.AsType[*document.SyntaxError](err)
	marker := "#"
	if strings.HasPrefix(extension(f.name), ".json") {
		marker = "//"
	}
	f.readComments(marker)
	if err := f.readDefinitions(); err != nil {
		return err
	}
	for _, pattern := range patterns {
		pattern.Find(f.documents, func(p *document.Place) {
			if !f.isDefinition(p) {
				f.add(p, nil, pattern.EndsInName())
			}
		})
	}
	for i, root := range f.documents {
		if len(f.keys.Rules) == 0 && isWholeForm(root) {
			f.add(&document.Place{Node: root, Index: i}, nil, false)
		}
	}
	return nil
}

// mayHave reports whether all the words of a key or a path stand somewhere in the file.
func (f *File) mayHave(key string) bool {
	isMissing := func(word string) bool { return !strings.Contains(f.Text, word) }
	return !slices.ContainsFunc(strings.FieldsFunc(key, func(r rune) bool { return !unicode.IsLetter(r) }), isMissing)
}

// add takes what stands under a key: a condition, a form, or a list of those. Any other map is another tool's.
// underFixedKey says that the key is the same for every rule, and so is no name for this one.
func (f *File) add(p *document.Place, outer Silence, underFixedKey bool) {
	silence := outer.With(f.SilenceAt(p.Entry))
	switch {
	case silence.coversAll():
		if p.Kind == document.Scalar && f.placeholdersOf(p.Node) == nil {
			f.uses = append(f.uses, use{Place: p, underFixedKey: underFixedKey, isIgnored: true})
		}
		return
	case p.Kind == document.Map && !isForm(p.Node):
		if underFixedKey && len(f.keys.Rules) > 0 {
			f.strayMaps = append(f.strayMaps, p.Node)
		}
		return
	}
	_, again := f.found[p.Node]
	if p.Parent == nil || !f.isList(p.Parent.Node) { // The items of a list are shared if the list is.
		f.taken[edgeTo(p)] = true
	}
	if p.Kind != document.List {
		f.read(p.Node, silence)
		f.uses = append(f.uses, use{Place: p, underFixedKey: underFixedKey})
		return
	}
	if again {
		f.revisits++
	}
	if !again || f.revisits <= document.MaxAliased && !p.IsCycle() {
		f.found[p.Node] = found{}
		for item := range p.Inside() {
			f.add(item, silence, underFixedKey)
		}
	}
}

// StrayMaps returns the maps that stand under a key that was named for conditions, and in which nothing is checked.
// Each may be a form whose keys are misspelled. Under the default keys, such a map is taken for another tool's.
func (f *File) StrayMaps() []*document.Node {
	if f.strayMaps == nil {
		return nil
	}
	holdsRule := map[*document.Node]bool{}
	for _, u := range f.uses {
		for p := u.Parent; p != nil; p = p.Parent {
			holdsRule[p.Node] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(f.strayMaps), func(n *document.Node) bool { return holdsRule[n] })
}

// isList reports whether n is a list of conditions.
func (f *File) isList(n *document.Node) bool {
	_, isUnderKey := f.found[n]
	return isUnderKey && n.Kind == document.List
}

// read makes a condition or a form of a node, unless it has done so for another alias.
func (f *File) read(n *document.Node, silence Silence) found {
	it, done := f.found[n]
	if done {
		return it
	}
	placeholders := f.placeholdersOf(n)
	switch isTemplate := placeholders != nil; {
	case isTemplate && !f.unmaskTexts(n, slices.Clone(placeholders)):
		f.Skipped = append(f.Skipped, Skipped{placeholders[0], silence})
	case n.Kind == document.Map:
		it.form = &Form{n, silence, isTemplate}
		f.Forms = append(f.Forms, it.form)
	default:
		it.condition = NewCondition(f.Text, n)
		it.condition.HasUnknownTexts = isTemplate
		f.addCondition(it.condition, silence)
	}
	f.found[n] = it
	return it
}

func (f *File) addCondition(c *Condition, around Silence) {
	within := SilenceIn(c.Source)
	for _, ignore := range within {
		ignore.Span = c.FileSpan(ignore.Span)
	}
	c.Silence = around.With(within)
	f.Conditions, f.Ignores = append(f.Conditions, c), append(f.Ignores, within...)
}

// An edge leads to a node, from its key or else from its list.
type edge struct{ from, to *document.Node }

func edgeTo(p *document.Place) edge {
	if p.Key == nil && p.Parent != nil {
		return edge{p.Parent.Node, p.Node}
	}
	return edge{p.Key, p.Node}
}

// IsShared reports whether, through a YAML anchor, a node of a condition or a form is also the value of
// something else. Changing it would change that too.
func (f *File) IsShared(n *document.Node) bool {
	if f.shared == nil {
		f.shared = map[*document.Node]bool{}
		for _, root := range f.documents {
			f.reach(edge{nil, root})
		}
	}
	return f.shared[n]
}

// reach marks all that an edge leads to, without passing through a key that holds conditions.
func (f *File) reach(e edge) {
	if f.taken[e] || f.shared[e.to] {
		return
	}
	f.shared[e.to] = true
	for i, item := range e.to.Items {
		if e.to.Kind == document.Map {
			f.shared[e.to.Keys[i]] = true
			f.reach(edge{e.to.Keys[i], item})
		} else {
			f.reach(edge{e.to, item})
		}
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
	byStart := func(a, b lang.Fix) int { return a.Span.Start - b.Span.Start }
	for i, edit := range slices.SortedStableFunc(slices.Values(edits), byStart) {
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
	stillReads := after.Syntax == nil && len(after.Conditions) == len(f.Conditions)
	if !stillReads || !slices.EqualFunc(f.documents, after.documents, same) {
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
	mayDiffer = mayDiffer || f.found[a] != found{}
	same := func(a, b *document.Node) bool { return f.sameNode(a, b, mayDiffer, compared) }
	return a.Kind == b.Kind && (mayDiffer || a.Value == b.Value) &&
		slices.EqualFunc(a.Keys, b.Keys, same) && slices.EqualFunc(a.Items, b.Items, same)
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
