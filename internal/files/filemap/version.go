package filemap

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"sync"
	"time"
)

var (
	errShrank  = errors.New("it shrank while it was being read")
	errChanged = errors.New("it was overwritten while it was being read")
)

// A file's fingerprint is made from so many pieces of it, spread evenly from its first byte to its last.
const (
	pieces     = 8
	pieceBytes = 512
	// Up to wholeBytes, one read of it all is quicker than a read for each piece.
	wholeBytes = 32 << 10
)

// appendTime is longer than a write takes between setting a file's time and setting its size.
const appendTime = 20 * time.Millisecond

// A Version is a regular file as it was at one moment.
type Version struct {
	fs.FileInfo
	fingerprint uint32
}

// VersionOf returns the present version of a file, or nil if it has no size to go
// by, as a pipe and the files in /proc have not.
func VersionOf(file *os.File) *Version {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	return &Version{info, fingerprint(file, info.Size())}
}

// Check returns an error if the file no longer starts with this version's bytes.
//
// A log that is appended to gets a new time too, and must still be read. So a file that has
// grown is judged by its fingerprint, in which a rewrite shows because it moves the text about.
func (v *Version) Check(file *os.File) error {
	now, err := file.Stat()
	if err == nil && now.Size() == v.Size() && !now.ModTime().Equal(v.ModTime()) {
		time.Sleep(appendTime)
		now, err = file.Stat()
	}
	switch {
	case err != nil:
		return err
	case now.Size() < v.Size():
		return errShrank
	case now.Size() == v.Size() && now.ModTime().Equal(v.ModTime()):
		return nil
	case now.Size() == v.Size(), fingerprint(file, v.Size()) != v.fingerprint:
		return errChanged
	}
	return nil
}

func fingerprint(file *os.File, size int64) (sum uint32) {
	// A read that fails here will fail for the rows too.
	buffer := buffers.Get().(*[wholeBytes]byte)
	defer buffers.Put(buffer)
	if size <= wholeBytes {
		n, _ := file.ReadAt(buffer[:size], 0)
		return crc32.ChecksumIEEE(buffer[:n])
	}
	for i := range int64(pieces) {
		n, _ := file.ReadAt(buffer[:pieceBytes], (size-pieceBytes)*i/(pieces-1))
		sum = crc32.Update(sum, crc32.IEEETable, buffer[:n])
	}
	return sum
}

var buffers = sync.Pool{New: func() any { return new([wholeBytes]byte) }}
