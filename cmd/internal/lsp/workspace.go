package lsp

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
)

// A workspace is what has been read from the disk: project files and schemas.
type workspace struct {
	projects project.Finder
	// projectFiles are all the places where one was sought.
	projectFiles watched
	schemas      map[string]*loadedSchema
}

type loadedSchema struct {
	*schema.Schema
	err   error
	files watched
}

func newWorkspace() workspace {
	return workspace{project.Finder{}, watched{}, map[string]*loadedSchema{}}
}

// watched remembers what some files were like, by name. It has nil for one that was missing.
type watched map[string]os.FileInfo

func (w watched) add(name string) {
	if _, known := w[name]; !known {
		w[name], _ = os.Stat(name)
	}
}

func (w watched) hasChanged() bool {
	for name, before := range w {
		now, _ := os.Stat(name)
		if (now == nil) != (before == nil) {
			return true
		}
		if now == nil {
			continue
		}
		if !now.ModTime().Equal(before.ModTime()) || now.Size() != before.Size() || !os.SameFile(now, before) {
			return true
		}
	}
	return false
}

// refresh checks the open documents again if a project file or a schema has changed.
// After a save it also retries the schemas that failed, since the cause may lie in any file.
func (s *server) refresh(ctx context.Context, saved bool) error {
	w := &s.workspace
	changed := w.projectFiles.hasChanged()
	if changed {
		w.projects, w.projectFiles = project.Finder{}, watched{}
	}
	for name, loaded := range w.schemas {
		if loaded.files.hasChanged() || saved && loaded.err != nil {
			w.schemas[name], changed = s.load(ctx, name, loaded.files), true
		}
	}
	if !changed || s.shutDown {
		return nil
	}
	for _, d := range s.documents {
		s.configure(ctx, d)
		if err := s.publish(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// load reads a schema. It goes on watching the files of the last reading,
// in case this one fails before it reaches them.
func (s *server) load(ctx context.Context, name string, before watched) *loadedSchema {
	loaded := &loadedSchema{files: watched{}}
	// A # may start a pointer into the file, or be a part of its path.
	loaded.files.add(name)
	if hash := strings.LastIndexByte(name, '#'); hash >= 0 {
		loaded.files.add(name[:hash])
	}
	for file := range before {
		loaded.files.add(file)
	}
	loaded.Schema, loaded.err = s.LoadSchema(ctx, name)
	if loaded.Schema != nil {
		for _, file := range loaded.Files {
			loaded.files.add(file)
		}
	}
	return loaded
}

// configure finds the entries for a document, and their schemas.
func (s *server) configure(ctx context.Context, d *openFile) {
	w := &s.workspace
	d.entries, d.setupErrors = nil, nil
	var entries []project.Entry
	if d.onDisk {
		for below := d.name; filepath.Dir(below) != below; below = filepath.Dir(below) {
			w.projectFiles.add(filepath.Join(filepath.Dir(below), project.FileName))
		}
		found, excluded, err := w.projects.Entries(d.name)
		if err != nil && config.Supports(d.name) {
			d.setupErrors = append(d.setupErrors, err)
		}
		if excluded {
			return
		}
		entries = found
	}
	switch {
	case !config.Supports(d.name):
		return
	case len(entries) == 0 && !config.HasKeys(d.name):
		// Other tools use keys such as condition too, so YAML, JSON and TOML need an entry.
		entries = []project.Entry{{}}
	}
	for _, r := range entries {
		r.Schema = cmp.Or(r.Schema, s.Schema)
		if w.schemas[r.Schema] == nil {
			w.schemas[r.Schema] = s.load(ctx, r.Schema, nil)
		}
		loaded := w.schemas[r.Schema]
		if loaded.err != nil {
			d.setupErrors = append(d.setupErrors, loaded.err)
		}
		r.Options.Schema, r.Options.Cache = loaded.Schema, new(lint.Cache)
		r.Options.Zone = cmp.Or(r.Options.Zone, s.Zone)
		d.entries = append(d.entries, r)
	}
}
