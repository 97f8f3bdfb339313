package rows

import (
	"context"
	"io"
	"os"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// Spool returns an input that can be read many times, and gives the same rows each
// time. It copies streams to private temporary files, which release removes, and
// passes over what is later appended to a file.
func (in Input) Spool(ctx context.Context) (spooled Input, release func(), err error) {
	var copies []*os.File
	removeCopies := func() {
		for _, file := range copies {
			removePrivate(file)
		}
	}
	defer func() {
		if err != nil {
			removeCopies()
		}
	}()
	in = in.pin()
	for i, source := range in.Sources {
		if info := source.stat(); source.isRereadable() || info != nil && info.IsDir() {
			continue
		}
		file, err := privateFile()
		if err != nil {
			return in, nil, err
		}
		copies = append(copies, file)
		size, err := source.copyTo(ctx, file)
		if err != nil {
			return in, nil, err
		}
		in.Sources[i].Reader = io.NewSectionReader(file, 0, size)
	}
	return in, removeCopies, nil
}

func (s Source) copyTo(ctx context.Context, file *os.File) (int64, error) {
	var size int64
	done := make(chan error, 1)
	go func() {
		stream, err := s.open()
		if err == nil {
			defer stream.Close()
			size, err = io.Copy(file, stream)
			err = temporaryError(err)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return size, err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// privateFile returns a temporary file that only this user can read.
func privateFile() (*os.File, error) {
	file, err := os.CreateTemp("", "rowsift-*")
	if err == nil {
		os.Remove(file.Name()) // where an open file may lose its name, not even a crash leaves it behind
	}
	return file, temporaryError(err)
}

func removePrivate(file *os.File) {
	file.Close()
	os.Remove(file.Name())
}

func temporaryError(err error) error {
	return rowerr.OnFile("keep the rows for a second reading in", os.TempDir(), err)
}
