// Package project reads .rowsift.yaml, which says where a project keeps its conditions
// and what they are checked against, and finds the files that it lists.
package project

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/sqlgen"
)

// FileName is the name of the file that says where a project's conditions are.
const FileName = ".rowsift.yaml"

// Project is what a [FileName] holds. Its paths have slashes, and start from that file's folder.
type Project struct {
	Files []Rule
	// Exclude are the files and folders that a walk passes over.
	Exclude []string
}

// Rule says how to check some files.
type Rule struct {
	// Paths may hold * and ?, and ** for any folders. One with no slash is a name at any depth.
	Paths []string
	Keys  []string
	// Schema is the path of a JSON Schema or a data file, if there is one.
	Schema string
	// Dialect, if set, is the SQL that the conditions must be expressible in.
	Dialect sqlgen.Dialect
	// Line is where the rule starts in its file.
	Line int
}

// Parse reads the text of a [FileName]. Its error starts with a line and a column.
func Parse(text string) (*Project, error) {
	r := reader{text: text}
	documents, err := document.YAML(text)
	if broken, ok := errors.AsType[*document.SyntaxError](err); ok {
		r.fail(broken.Offset, "%s", broken.Error())
	}
	var p Project
	for _, root := range documents {
		r.keys(root, "files", "exclude")
		p.Exclude = append(p.Exclude, r.paths(root.Get("exclude"))...)
		for _, n := range listed(root.Get("files")) {
			p.Files = append(p.Files, r.rule(n))
		}
	}
	return &p, r.err
}

// reader keeps the first mistake.
type reader struct {
	text string
	err  error
}

func (r *reader) fail(offset int, format string, args ...any) {
	if r.err == nil {
		line, column := document.Position(r.text, offset)
		r.err = fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...))
	}
}

func (r *reader) rule(n *document.Node) Rule {
	r.keys(n, "paths", "keys", "schema", "dialect")
	rule := Rule{Paths: r.paths(n.Get("paths")), Keys: r.texts(n.Get("keys")), Schema: r.one(n.Get("schema"))}
	rule.Line, _ = document.Position(r.text, n.Start)
	if len(rule.Paths) == 0 {
		r.fail(n.Start, "each entry of files needs paths")
	}
	if _, err := document.ParsePatterns(rule.Keys); err != nil {
		r.fail(n.Get("keys").Start, "%v", err)
	}
	if dialect := n.Get("dialect"); dialect != nil {
		var err error
		if rule.Dialect, err = sqlgen.Lookup(r.one(dialect)); err != nil {
			r.fail(dialect.Start, "%v", err)
		}
	}
	return rule
}

// keys checks that n is a map with no keys but these, and none twice.
func (r *reader) keys(n *document.Node, known ...string) {
	if n.Kind != document.Map && n.Kind != document.Null {
		r.fail(n.Start, "this must be a map, whose keys may be %s", strings.Join(known, ", "))
	}
	for i, key := range n.Keys {
		if !slices.Contains(known, key.Value) {
			r.fail(key.Start, "there is no key %s here; there are %s", words.Excerpt(key.Value), strings.Join(known, ", "))
		} else if n.Get(key.Value) != n.Items[i] {
			r.fail(key.Start, "%s is given twice", key.Value)
		}
	}
}

// listed takes one value for a list of one.
func listed(n *document.Node) []*document.Node {
	switch {
	case n == nil || n.Kind == document.Null:
		return nil
	case n.Kind == document.List:
		return n.Items
	}
	return []*document.Node{n}
}

func (r *reader) texts(n *document.Node) (texts []string) {
	for _, item := range listed(n) {
		texts = append(texts, r.one(item))
	}
	return texts
}

func (r *reader) one(n *document.Node) string {
	if n == nil {
		return ""
	}
	if n.Value == "" {
		r.fail(n.Start, "this must be one text")
	}
	return n.Value
}

func (r *reader) paths(n *document.Node) []string {
	for _, item := range listed(n) {
		if _, err := path.Match(item.Value, ""); err != nil || strings.ContainsAny(item.Value, "{}") {
			r.fail(item.Start, "a path may hold *, ?, [a-z] and **; for several endings, list several paths")
		}
	}
	return r.texts(n)
}

// Rules returns the rules for a file.
func (p *Project) Rules(name string) []Rule {
	return slices.DeleteFunc(slices.Clone(p.Files), func(rule Rule) bool { return !covers(rule.Paths, name) })
}

// Excludes reports whether a walk is to pass over a file or folder.
func (p *Project) Excludes(name string) bool { return covers(p.Exclude, name) }

// covers reports whether one of the paths leads to name, or to a folder that holds it.
func covers(paths []string, name string) bool {
	return slices.ContainsFunc(paths, func(pattern string) bool {
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		return leadsTo(strings.FieldsFunc(path.Clean(pattern), func(r rune) bool { return r == '/' }), strings.Split(name, "/"))
	})
}

func leadsTo(pattern, name []string) bool {
	switch {
	case len(pattern) == 0 || pattern[0] == ".":
		return true
	case len(name) == 0:
		return false
	case pattern[0] == "**":
		return leadsTo(pattern[1:], name) || leadsTo(pattern, name[1:])
	}
	matched, _ := path.Match(pattern[0], name[0])
	return matched && leadsTo(pattern[1:], name[1:])
}
