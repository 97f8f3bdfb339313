package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
)

// foreignFolders hold what others wrote, and a walk passes over them.
var foreignFolders = []string{".git", ".hg", ".svn", ".venv", "node_modules", "vendor"}

// A Finder finds the project file that governs a file. It remembers the answer for each folder,
// by absolute path, so it does not see a project file change. Make one with Finder{}.
type Finder map[string]*located

// located is a project with the folder that its file is in.
type located struct {
	*Project
	folder string
	used   map[use]bool
}

// A use is a path or a key, of the entry on some line, that has found a condition.
type use struct {
	line       int
	what, text string
}

// nearest returns the project of a folder, or nil. The search upwards ends at the top of a repository.
func (f Finder) nearest(folder string) (p *located, err error) {
	if p, ok := f[folder]; ok {
		return p, nil
	}
	name := filepath.Join(folder, FileName)
	text, err := document.ReadFile(name, document.ConfigLimit)
	_, noRepository := os.Stat(filepath.Join(folder, ".git"))
	switch {
	case err == nil:
		p = &located{folder: folder, used: map[use]bool{}}
		if p.Project, err = Parse(text); err != nil {
			return nil, fmt.Errorf("%s:%w", shortened(name), err)
		}
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case noRepository != nil && filepath.Dir(folder) != folder:
		if p, err = f.nearest(filepath.Dir(folder)); err != nil {
			return nil, err
		}
	}
	f[folder] = p
	return p, nil
}

// shortened returns an absolute path as it is reached from the working folder.
func shortened(name string) string {
	here, _ := os.Getwd() // without one, Rel fails
	if relative, err := filepath.Rel(here, name); err == nil {
		return relative
	}
	return name
}

// Entries returns what the nearest project says of a file or folder.
func (f Finder) Entries(name string) (entries []Entry, excluded bool, err error) {
	if name, err = filepath.Abs(name); err != nil {
		return nil, false, err
	}
	p, err := f.nearest(filepath.Dir(name))
	if p == nil {
		return nil, false, err
	}
	inside, _ := filepath.Rel(p.folder, name) // both are absolute
	inside = filepath.ToSlash(inside)
	if !config.IsTest(name) { // The rows of a test may have any key.
		entries = p.Entries(inside)
	}
	for i, entry := range entries {
		if entry.Schema != "" && !filepath.IsAbs(entry.Schema) {
			entries[i].Schema = shortened(filepath.Join(p.folder, entry.Schema))
		}
	}
	return entries, p.Excludes(inside), nil
}

// EntriesFor returns the entries under which a file is read, of which there is at least one.
// Keys, if there are any, replace those of the first entry, and the other entries are left out.
func (f Finder) EntriesFor(name string, keys []string) (entries []Entry, err error) {
	if name != "" {
		entries, _, err = f.Entries(name)
	}
	if len(entries) == 0 {
		entries = []Entry{{}}
	}
	if len(keys) > 0 {
		entries[0].Keys, entries = keys, entries[:1]
	}
	return entries, err
}

// NoteUse records that an entry has found a condition in a file. Finds tells whether a key alone finds one there.
func (f Finder) NoteUse(name string, entry Entry, finds func(key string) bool) {
	name, _ = filepath.Abs(name)
	p := f[filepath.Dir(name)]
	if p == nil {
		return
	}
	inside, _ := filepath.Rel(p.folder, name) // both are absolute
	for _, u := range usesOf(entry) {
		if !p.used[u] && u.what == "path" {
			p.used[u] = covers([]string{u.text}, filepath.ToSlash(inside))
		} else if !p.used[u] {
			p.used[u] = finds(u.text)
		}
	}
}

func usesOf(entry Entry) (uses []use) {
	for _, path := range entry.Paths {
		uses = append(uses, use{entry.Line, "path", path})
	}
	for _, key := range entry.Keys {
		uses = append(uses, use{entry.Line, "key", key})
	}
	return uses
}

// An UnusedEntry is an entry of a project file that found no conditions, or a path or key of one that found none.
type UnusedEntry struct {
	File    string
	Line    int
	Message string
}

// Unused returns what found nothing, in the projects that lie wholly inside the folders.
func (f Finder) Unused(folders []string) (unusedEntries []UnusedEntry) {
	for folder, p := range f {
		holdsIt := func(walked string) bool {
			walked, _ = filepath.Abs(walked)
			inside, err := filepath.Rel(walked, folder)
			return err == nil && filepath.IsLocal(inside)
		}
		if p == nil || p.folder != folder || !slices.ContainsFunc(folders, holdsIt) {
			continue
		}
		file := shortened(filepath.Join(folder, FileName))
		for _, entry := range p.Files {
			if len(entry.Keys) == 0 && entry.Schema == "" && len(entry.Options.Severities) > 0 {
				continue // It may be there just to give other entries its severities.
			}
			unused := slices.DeleteFunc(usesOf(entry), func(u use) bool { return p.used[u] })
			if len(unused) == len(usesOf(entry)) {
				unusedEntries = append(unusedEntries, UnusedEntry{file, entry.Line, "this entry finds no conditions"})
				continue
			}
			for _, u := range unused {
				message := "the " + u.what + " " + words.Excerpt(u.text) + " finds no conditions"
				unusedEntries = append(unusedEntries, UnusedEntry{file, entry.Line, message})
			}
		}
	}
	slices.SortStableFunc(unusedEntries, func(a, b UnusedEntry) int { return strings.Compare(a.File, b.File) })
	return unusedEntries
}

// A Choice reports whether a walk is to take a file, for which the project has these entries.
type Choice func(name string, entries []Entry) bool

// Expand replaces each folder among names by the files in it that takes accepts. No file comes twice.
func (f Finder) Expand(ctx context.Context, names []string, takes Choice) (files []string, walked bool, err error) {
	seen := map[string]bool{}
	add := func(name string) {
		if absolute, _ := filepath.Abs(name); !seen[absolute] {
			seen[absolute], files = true, append(files, name)
		}
	}
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			add(name)
			continue
		}
		walked = true
		if err := f.walk(ctx, name, takes, add); err != nil {
			return nil, false, err
		}
	}
	return files, walked, nil
}

func (f Finder) walk(ctx context.Context, folder string, takes Choice, add func(string)) error {
	items, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", folder, errors.Unwrap(err))
	}
	for _, item := range items {
		name := filepath.Join(folder, item.Name())
		entries, excluded, err := f.Entries(name)
		switch {
		case err != nil, excluded, item.Name() == FileName, slices.Contains(foreignFolders, item.Name()):
		case item.IsDir():
			err = f.walk(ctx, name, takes, add)
		case takes(name, entries) && isRegular(name):
			add(name)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// isRegular reports whether name is a file, or a link to one: not a pipe to hang on, nor an editor's lock.
func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
