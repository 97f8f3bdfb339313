package rows

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

// discoverColumns gives columns to the destinations that turn JSON into a table. It
// reads files an extra time for their keys; rows from a stream go to a spool.
func (f *filterRun) discoverColumns(first *rowformat.Layout) error {
	var (
		keys    [2]*keySet
		preview = filterRun{ctx: f.ctx, input: f.input, condition: f.condition}
	)
	for i, d := range f.destinations {
		if d == nil {
			continue
		}
		d.chooseFormat(first)
		if !d.needsKeys(first) {
			continue
		}
		if first.Row != nil && len(f.input.Sources) == 1 { // Its schema has all the keys.
			d.selection, d.discovered = selectKeys(first.Row.Names()), true
			continue
		}
		if !f.input.isRereadable() {
			s, err := newSpool(d)
			if err != nil {
				return err
			}
			f.spools = append(f.spools, s)
			continue
		}
		keys[i] = &keySet{survey.Survey[struct{}]{MaxDepth: 1, MaxFields: maxDiscovered + 1}}
		preview.destinations[i] = newDestination(keys[i], WriteOptions{Format: JSONLines}, nil)
	}
	if keys == [2]*keySet{} {
		return nil
	}
	preview.options = FilterOptions{Invert: f.options.Invert, Limit: f.options.Limit, Progress: f.options.Progress}
	if f.options.OnBadRow != nil {
		preview.options.OnBadRow = func(*RowError) error { return nil } // they are met again
	}
	if _, err := preview.run(); err != nil {
		return err
	}
	for i, found := range keys {
		if found != nil {
			f.destinations[i].selection, f.destinations[i].discovered = selectKeys(found.Root.Names()), true
		}
	}
	return nil
}

// maxDiscovered is the most columns that a spreadsheet opens. Keys beyond it are
// data, such as ids, and would make the output grow with the square of the input.
const maxDiscovered = 16_384

// A keySet is written JSON Lines, and collects their keys in order of appearance.
type keySet struct{ survey.Survey[struct{}] }

func (k *keySet) Write(lines []byte) (int, error) {
	for row := range strings.Lines(mem.String(lines)) {
		k.Add(&k.Root, strings.TrimSpace(row))
	}
	if len(k.Root.Fields) > maxDiscovered {
		return 0, rowerr.New(rowerr.Output,
			"the rows have more than %d different keys, too many to be columns; name some with %v, or use %v",
			maxDiscovered, rowerr.SelectOption, rowerr.ToOption.With(JSONLines))
	}
	return len(lines), nil
}

func selectKeys(keys []string) []selected {
	selection := make([]selected, len(keys))
	for i, key := range keys {
		selection[i].Field = rowformat.Field{Name: key, Path: lang.Path{{Name: key}}}
	}
	return selection
}

// Widen is [Input.Spool] for ragged rows. It reads them once, and returns an input whose
// layouts have a column for every cell of the widest. expects is as in a [Job].
func (in Input) Widen(ctx context.Context, expects ...string) (wide Input, release func(), err error) {
	if wide, release, err = in.Spool(ctx); err != nil {
		return in, nil, err
	}
	var mu sync.Mutex
	widest := 0
	measure := func(row *Row, _ *Output) error {
		layout := rowformat.Of(row.Layout)
		// Counting delimiters is quicker than cutting the row.
		if layout.Delimiter != 0 && bytes.Count(row.Text, []byte{layout.Delimiter}) >= len(row.Cells) {
			cells := layout.Cells(row.Text)
			mu.Lock()
			defer mu.Unlock()
			if len(cells) > len(row.Cells) {
				widest = max(widest, len(cells))
			}
		}
		return nil
	}
	job := Job{Expects: expects, MixedColumns: true}
	job.OnBadRow = func(*RowError) error { return nil } // They are met again.
	job.Start = func(*Layout) (Plan, error) {
		return Plan{Validates: true, NewWork: func() Work { return measure }}, nil
	}
	if _, err := Run(ctx, wide, job); err != nil {
		release()
		return in, nil, err
	}
	wide.width = widest
	return wide, release, nil
}

// A spool holds a destination's rows as JSON Lines until all their keys are known.
type spool struct {
	*os.File
	dst     io.Writer
	options WriteOptions
}

// newSpool diverts a destination.
func newSpool(d *destination) (*spool, error) {
	file, err := privateFile()
	if err != nil {
		return nil, err
	}
	s := &spool{file, d.dst, d.options}
	d.dst, d.options = s, WriteOptions{Format: JSONLines}
	return s, nil
}

func (s *spool) Write(rows []byte) (int, error) {
	n, err := s.File.Write(rows)
	return n, temporaryError(err)
}

func (s *spool) drain(ctx context.Context, original Input) (warnings []Error, err error) {
	size, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, temporaryError(err)
	}
	in := Input{Format: JSONLines, MaxRowBytes: original.MaxRowBytes}
	in.Sources = []Source{{Name: original.Sources[0].Name, Reader: io.NewSectionReader(s, 0, size)}}
	summary, err := Filter(ctx, in, rowsift.And(), FilterOptions{Kept: s.dst, Write: s.options})
	return summary.Warnings, err
}

func (f *filterRun) releaseSpools() {
	for _, s := range f.spools {
		removePrivate(s.File)
	}
}
