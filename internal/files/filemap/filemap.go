// Package filemap maps a file into memory, so that it can be read without being copied,
// and tells whether a file has changed under its reader.
//
// If the file shrinks, reading the part that is gone is a fault, which ends the
// program unless it happens inside [Guard].
package filemap

import (
	"errors"
	"os"
	"runtime/debug"
	"sync"
)

// A Mapping is a file in memory. It is safe for concurrent use.
type Mapping struct {
	// Data must not be written to.
	Data []byte

	file *os.File
	was  *Version

	mu       sync.Mutex
	released int
}

// New maps as much of a file as it had in that version. The file must
// stay open until all is released. It returns nil if this file or system does not allow that.
func New(file *os.File, was *Version) *Mapping {
	data := mapFile(file, was.Size())
	if data == nil {
		return nil
	}
	return &Mapping{Data: data, file: file, was: was}
}

// Step is the size in bytes of what Release gives back at a time. It is a multiple of
// every page size, and giving back less would interrupt the other cores more often.
const Step = 4 << 20

// Release gives back the memory of the first n bytes, which must not be read again.
func (m *Mapping) Release(n int) {
	if n < len(m.Data) {
		n -= n % Step
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if n > m.released {
		unmap(m.Data[m.released:n])
		m.released = n
	}
}

// Check returns an error if what has been read may not be the file's bytes.
// After a file is cut, the rest of its last page reads as zeros, without a fault.
func (m *Mapping) Check() error { return m.was.Check(m.file) }

// Guard calls read, and returns an error in place of a panic that the file of *m is
// to blame for. That may be nil, and read may set it.
func Guard(m **Mapping, read func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if *m == nil {
			return
		}
		if cause := recover(); cause != nil {
			if err = (*m).blame(cause); err == nil {
				panic(cause)
			}
		}
	}()
	read()
	return nil
}

func (m *Mapping) blame(cause any) error {
	if err := m.Check(); err != nil {
		return err
	}
	// Text that was found valid is read a second time without checks.
	if now, err := m.file.Stat(); err != nil || !now.ModTime().Equal(m.was.ModTime()) {
		return errChanged
	}
	if _, isFault := cause.(interface{ Addr() uintptr }); isFault {
		return errors.New("input/output error")
	}
	return nil
}
