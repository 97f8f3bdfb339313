package rows

import (
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/rowsift/rowsift/internal/files/filemap"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// A Source is a file or a stream, plain or compressed with gzip or zstd.
type Source struct {
	// Name stands in messages, and is the file to open if there is no Reader.
	Name string
	// Reader is not closed. If it has ReadAt, Seek and Size as a bytes.Reader does,
	// it is read from where it stands without being moved, and so can be read many times.
	Reader io.Reader

	pinned *filemap.Version // of the file as it was before the first of several readings
}

type sizedReader interface {
	io.ReaderAt
	io.Seeker
	Size() int64
}

func unread(r sizedReader) *io.SectionReader {
	at, _ := r.Seek(0, io.SeekCurrent)
	return io.NewSectionReader(r, at, max(0, r.Size()-at))
}

// stat describes the file behind s. It returns nil if there is none.
func (s Source) stat() fs.FileInfo {
	var info fs.FileInfo
	if s.Reader == nil {
		info, _ = os.Stat(s.Name)
	} else if file, ok := s.Reader.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

// size returns the length of s, or -1 for a stream, whose rows come when they come.
func (s Source) size() int64 {
	if sized, ok := s.Reader.(sizedReader); ok {
		return unread(sized).Size()
	}
	if info := s.stat(); info != nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return -1
}

// An openSource is a source's bytes, and what must be closed after them.
type openSource struct {
	io.Reader
	file *os.File // nil unless it was opened by its name
}

func (o openSource) Close() error {
	if o.file == nil {
		return nil
	}
	return o.file.Close()
}

// whole returns all the bytes that are yet to be read, to be read in any order, or nil for a stream.
func (o openSource) whole() *io.SectionReader {
	switch r := o.Reader.(type) {
	case *snapshot:
		return io.NewSectionReader(r.file, r.was.Size()-r.left, r.left)
	case sizedReader:
		return unread(r)
	}
	return nil
}

func (s Source) open() (openSource, error) {
	if sized, ok := s.Reader.(sizedReader); ok {
		return openSource{Reader: unread(sized)}, nil
	}
	if file, ok := s.Reader.(*os.File); ok {
		return openSource{Reader: snapshotOf(file, nil)}, nil
	}
	if s.Reader != nil {
		return openSource{Reader: s.Reader}, nil
	}
	file, err := os.Open(s.Name)
	if err != nil {
		return openSource{}, rowerr.OnFile("read", s.Name, err)
	}
	if now, _ := file.Stat(); s.pinned != nil && !os.SameFile(s.pinned.FileInfo, now) {
		file.Close()
		return openSource{}, rowerr.New(rowerr.File, "cannot read %s: it was replaced while it was being read", s.Name)
	}
	return openSource{snapshotOf(file, s.pinned), file}, nil
}

// pin returns an input whose files give the same bytes each time they are read, even if they grow.
func (in Input) pin() Input {
	in.Sources = slices.Clone(in.Sources)
	for i, source := range in.Sources {
		if source.Reader != nil || source.pinned != nil || !source.isRereadable() {
			continue
		}
		if file, err := os.Open(source.Name); err == nil { // Reading it will report the error.
			in.Sources[i].pinned = filemap.VersionOf(file)
			file.Close()
		}
	}
	return in
}

// A snapshot reads the bytes that a regular file had at the start. It is an error
// if they are no longer there, as after a log has been rotated or a report written anew.
type snapshot struct {
	file      *os.File
	was       *filemap.Version
	left      int64
	unchecked int // how many bytes were read since the file was last seen to be the same
}

// checkedBytes is how much may be read between two looks at whether a file has changed.
const checkedBytes = 64 << 10

// snapshotOf returns file itself if it has no size to go by.
func snapshotOf(file *os.File, was *filemap.Version) io.Reader {
	if was == nil {
		was = filemap.VersionOf(file)
	}
	at, err := file.Seek(0, io.SeekCurrent)
	if err != nil || was == nil {
		return file
	}
	return &snapshot{file: file, was: was, left: was.Size() - at}
}

func (s *snapshot) Read(p []byte) (int, error) {
	if s.left <= 0 {
		return 0, io.EOF
	}
	n, err := s.file.Read(p[:min(int64(len(p)), s.left)])
	s.left -= int64(n)
	s.unchecked += n
	// An early end is no error by itself: the files in /sys claim a size that they do not have.
	if err != nil || s.left == 0 || s.unchecked >= checkedBytes {
		s.unchecked = 0
		if changed := s.was.Check(s.file); changed != nil {
			return 0, changed
		}
	}
	return n, err
}

// check finds a source that cannot be opened before any other has been read. It returns the source's size.
func (s Source) check() (size int64, err error) {
	if s.Reader != nil {
		return s.size(), nil
	}
	info, err := os.Stat(s.Name)
	switch {
	case err != nil:
		return 0, rowerr.OnFile("read", s.Name, err)
	case info.IsDir():
		return 0, errFolder
	case !info.Mode().IsRegular():
		return -1, nil // opening a pipe would wait for its writer
	}
	file, err := os.Open(s.Name)
	if err != nil {
		return 0, rowerr.OnFile("read", s.Name, err)
	}
	return info.Size(), file.Close()
}

func (s Source) isRereadable() bool {
	_, sized := s.Reader.(sizedReader)
	return sized || s.Reader == nil && s.size() >= 0
}

func (in Input) isRereadable() bool {
	return !slices.ContainsFunc(in.Sources, func(s Source) bool { return !s.isRereadable() })
}

// totalSize returns the length of all the sources, or 0 if it is not known.
func totalSize(sizes []int64) (total int64) {
	for _, size := range sizes {
		if size < 0 {
			return 0
		}
		total += size
	}
	return total
}
