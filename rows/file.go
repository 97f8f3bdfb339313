package rows

import (
	"context"

	"github.com/rowsift/rowsift/internal/files/outfile"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A File is an output that appears whole or not at all: nothing shows under its
// name until [Commit]. A device or a pipe is written directly, and a name that
// ends in .gz or .zst is compressed.
type File struct {
	// WriteThrough shows the rows as they are written, for rows that could not be had again if the
	// run failed. An existing file is still replaced only by [Commit]: see [File.Partial].
	WriteThrough bool

	name string
	fileHandle
}

// fileHandle lets outfile.WriteHeader reach the file behind a File.
type fileHandle = outfile.Handle

// Create starts an output file, which is discarded when ctx ends.
func Create(ctx context.Context, name string) (*File, error) {
	file, err := outfile.Create(ctx, name, rowformat.CompressionOf(name))
	if err != nil {
		return nil, err
	}
	return &File{name: name, fileHandle: file.Handle()}, nil
}

// Write writes rows, and compresses them if the file's name says so.
func (f *File) Write(data []byte) (int, error) { return outfile.Of(f).Write(data, f.WriteThrough) }

// Partial returns the name of the file beside an existing one that holds the rows which were
// written through. It returns "" if there is none, as after [Commit].
func (f *File) Partial() string { return outfile.Of(f).Partial() }

// Discard abandons the file, leaving whatever was in its place. After Commit it does nothing.
func (f *File) Discard() { outfile.Of(f).Discard() }

// Commit puts files in their places, but none unless all could be written to the end.
func Commit(files ...*File) error {
	inner := make([]*outfile.File, len(files))
	for i, f := range files {
		inner[i] = outfile.Of(f)
	}
	return outfile.Commit(inner...)
}
