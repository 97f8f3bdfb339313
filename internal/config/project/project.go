// Package project reads .rowsift.yaml, which says where a project keeps its conditions
// and what they are checked against, and finds the files that it lists.
package project

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/docs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/sqlgen"
)

// FileName is the name of the file that says where a project's conditions are.
const FileName = ".rowsift.yaml"

// Project is what a [FileName] holds. Its paths have slashes, and start from that file's folder.
type Project struct {
	Files []Entry
	// Exclude are the files and folders that a walk passes over.
	Exclude []string
}

// Entry says how to check some files.
type Entry struct {
	// Paths may hold * and ?, and ** for any folders. One with no slash is a name at any depth.
	Paths []string
	Keys  []string
	// Schema is the path of a JSON Schema or a data file, if there is one.
	Schema string
	// Options have the entry's dialect, tz, definitions, first_match and severity. They lack the schema.
	Options lint.Options
	// Line is where the entry starts in its file.
	Line int
}

// ConfigKeys returns where the entry's conditions and definitions stand.
func (e Entry) ConfigKeys() config.Keys {
	return config.Keys{Rules: e.Keys, Definitions: e.Options.DefinitionsKey}
}

// Parse reads the text of a [FileName]. Its error starts with a line and a column.
func Parse(text string) (*Project, error) {
	var p Project
	strict, documents := document.ReadStrict(text)
	r := reader{strict}
	for _, root := range documents {
		top := r.Map(root, "files", "exclude")
		p.Exclude = append(p.Exclude, r.paths(top["exclude"])...)
		for _, n := range document.Listed(top["files"]) {
			p.Files = append(p.Files, r.entry(n))
		}
	}
	return &p, r.Err
}

type reader struct{ *document.Strict }

func (r reader) entry(n *document.Node) Entry {
	given := r.Map(n, "paths", "keys", "schema", "dialect", "definitions", "first_match", "tz", "severity")
	e := Entry{Paths: r.paths(given["paths"]), Keys: r.keys(given["keys"]), Schema: r.Text(given["schema"])}
	e.Line, _ = r.Position(n)
	if len(e.Paths) == 0 {
		r.Fail(n, "each entry of files needs paths")
	}
	e.Options = lint.Options{
		DefinitionsKey: r.Text(given["definitions"]), FirstMatch: r.Bool(given["first_match"]),
		Severities: r.severities(given["severity"]),
	}
	r.keys(given["definitions"])
	var err error
	if dialect := given["dialect"]; dialect != nil {
		if e.Options.Dialect, err = sqlgen.Lookup(r.Text(dialect)); err != nil {
			r.Fail(dialect, "%v", err)
		}
	}
	if zone := given["tz"]; zone != nil {
		if e.Options.Zone, err = time.LoadLocation(r.Text(zone)); err != nil {
			r.Fail(zone, "there is no zone %q; names look like Europe/Oslo, America/New_York and UTC", zone.Value)
		}
	}
	return e
}

func (r reader) keys(n *document.Node) []string {
	keys := r.Texts(n)
	if _, err := document.ParsePatterns(keys); err != nil {
		r.Fail(n, "%v", err)
	}
	return keys
}

func (r reader) severities(n *document.Node) (severities map[lang.Code]lint.Severity) {
	for key, given := range r.Members(n) {
		code, severity := lang.Code(key.Value), lint.Severity(r.Text(given))
		switch {
		case docs.Finding(key.Value) == "":
			r.Fail(key, "there is no finding with the code %s", words.Excerpt(key.Value))
		case code == lint.CodeBadFile:
			r.Fail(key, "%s is always an error, since nothing in such a file is checked", code)
		case !slices.Contains([]lint.Severity{lint.Error, lint.Warning, lint.Off}, severity):
			r.Fail(given, "a severity is error, warning or off")
		case severities == nil:
			severities = map[lang.Code]lint.Severity{code: severity}
		default:
			severities[code] = severity
		}
	}
	return severities
}

func (r reader) paths(n *document.Node) []string {
	for _, item := range document.Listed(n) {
		if _, err := path.Match(item.Value, ""); err != nil || strings.ContainsAny(item.Value, "{}") {
			r.Fail(item, "a path may hold *, ?, [a-z] and **; for several endings, list several paths")
		}
	}
	return r.Texts(n)
}

// Entries returns the entries for a file. A severity that one of them gives
// holds for the others too, unless they give their own for that code.
func (p *Project) Entries(name string) []Entry {
	entries := slices.DeleteFunc(slices.Clone(p.Files), func(entry Entry) bool { return !covers(entry.Paths, name) })
	shared := map[lang.Code]lint.Severity{}
	for _, entry := range entries {
		maps.Copy(shared, entry.Options.Severities)
	}
	for i, entry := range entries {
		entries[i].Options.Severities = maps.Clone(shared)
		maps.Copy(entries[i].Options.Severities, entry.Options.Severities)
	}
	return entries
}

// Excludes reports whether a walk is to pass over a file or folder.
func (p *Project) Excludes(name string) bool { return covers(p.Exclude, name) }

// covers reports whether one of the paths leads to name, or to a folder that holds it.
func covers(paths []string, name string) bool {
	return slices.ContainsFunc(paths, func(pattern string) bool {
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		steps := strings.FieldsFunc(path.Clean(pattern), func(r rune) bool { return r == '/' })
		return leadsTo(steps, strings.Split(name, "/"))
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
