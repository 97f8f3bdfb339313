package rows

import (
	"context"
	"io"
	"os"

	"github.com/rowsift/rowsift"
)

// discoverColumns gives columns to the outlets that turn JSON into a table. It
// reads files an extra time for their keys; rows from a stream go to a spool.
func (f *filtering) discoverColumns(first *Layout) error {
	var (
		keys    [2]*keySet
		preview = filtering{ctx: f.ctx, input: f.input, source: f.source}
	)
	for i, o := range f.outlets {
		if o == nil || !o.foresee(first) {
			continue
		}
		if !f.input.isRereadable() {
			s, err := newSpool(o)
			if err != nil {
				return err
			}
			f.spools = append(f.spools, s)
			continue
		}
		keys[i] = newKeySet()
		preview.outlets[i] = newOutlet(keys[i], WriteOptions{Format: JSONLines}, nil)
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
			f.outlets[i].selection, f.outlets[i].discovered = found.selection(), true
		}
	}
	return nil
}

// A spool holds an outlet's rows as JSON Lines until all their keys are known.
type spool struct {
	*os.File
	dst     io.Writer
	options WriteOptions
}

// newSpool diverts an outlet.
func newSpool(o *outlet) (*spool, error) {
	file, err := privateFile()
	if err != nil {
		return nil, err
	}
	s := &spool{file, o.dst, o.options}
	o.dst, o.options = s, WriteOptions{Format: JSONLines}
	return s, nil
}

func (s *spool) Write(rows []byte) (int, error) {
	n, err := s.File.Write(rows)
	return n, temporaryError(err)
}

func (s *spool) drain(ctx context.Context, original Input) error {
	size, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return temporaryError(err)
	}
	in := Input{Format: JSONLines, MaxRowBytes: original.MaxRowBytes}
	in.Sources = []Source{{Name: original.Sources[0].Name, Reader: io.NewSectionReader(s, 0, size)}}
	_, err = Filter(ctx, in, rowsift.And(), FilterOptions{Kept: s.dst, Write: s.options})
	return err
}

func (f *filtering) releaseSpools() {
	for _, s := range f.spools {
		removePrivate(s.File)
	}
}
