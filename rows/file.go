package rows

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxLinks is how many symbolic links Linux follows before it suspects a loop.
const maxLinks = 40

// A File is an output that appears whole or not at all. It is written under a
// hidden name beside its place, and moved there by [Commit]. A device or a pipe
// is written directly, and a name that ends in .gz or .zst is compressed.
type File struct {
	// WriteThrough puts the file in its place with the first row, for rows that
	// could not be had again if the run failed.
	WriteThrough bool

	name   string // as given
	place  string // after following links
	file   *os.File
	packer packer

	mu     sync.Mutex
	hidden string // "" once there is nothing to remove
}

type packer interface {
	io.WriteCloser
	Flush() error
}

// unpacked writes to whichever file is open now.
type unpacked struct{ *File }

func (u unpacked) Write(data []byte) (int, error) { return u.file.Write(data) }

// Create starts an output file, which is discarded when ctx ends.
func Create(ctx context.Context, name string) (*File, error) {
	f := &File{name: name}
	if err := f.open(); err != nil {
		return nil, fileError("write", name, err)
	}
	switch compressionOf(name) {
	case "gzip":
		f.packer = gzip.NewWriter(unpacked{f})
	case "zstd":
		f.packer, _ = zstd.NewWriter(unpacked{f}, zstd.WithEncoderConcurrency(1)) // only a wrong option fails
	}
	context.AfterFunc(ctx, f.removeHidden)
	return f, nil
}

func (f *File) open() error {
	// Opening it tells whether we may write there, as it would tell the shell.
	existing, err := os.OpenFile(f.name, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return f.openHidden(0o666)
	} else if err != nil {
		return err
	}
	info, err := existing.Stat()
	if err == nil && !info.Mode().IsRegular() {
		f.file = existing
		return nil
	}
	if existing.Close(); err != nil {
		return err
	}
	if err := f.openHidden(0o600); err != nil {
		return err
	}
	keepOwner(f.file, info)
	_ = f.file.Chmod(info.Mode()) // some file systems have no modes to keep
	return nil
}

func (f *File) openHidden(mode fs.FileMode) (err error) {
	f.place = followLinks(f.name)
	folder, _ := filepath.Split(f.place)
	f.hidden = folder + ".rowsift-" + rand.Text()[:10]
	f.file, err = os.OpenFile(f.hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return err
}

// followLinks returns the file that a write to name would reach, whether or not it exists.
func followLinks(name string) string {
	for range maxLinks {
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(name); !filepath.IsAbs(target) {
			target = folder + target // Join would take ".." out, which is wrong after a linked folder
		}
		name = target
	}
	return name
}

// SamePlace reports whether writing to both names would reach one regular file.
func SamePlace(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	folderA, baseA := filepath.Split(followLinks(a))
	folderB, baseB := filepath.Split(followLinks(b))
	infoA, errA = os.Stat(folderA + ".")
	infoB, errB = os.Stat(folderB + ".")
	return baseA == baseB && errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Write writes rows, and compresses them if the file's name says so.
func (f *File) Write(data []byte) (int, error) { return f.write(data, f.WriteThrough) }

// writeHeader writes what is not yet worth replacing an existing file for.
func writeHeader(dst io.Writer, header []byte) error {
	if f, ok := dst.(*File); ok {
		_, err := f.write(header, false)
		return err
	}
	return write(dst, header)
}

func (f *File) write(data []byte, through bool) (n int, err error) {
	if f.packer == nil {
		n, err = f.file.Write(data)
	} else if n, err = f.packer.Write(data); err == nil && through {
		err = f.packer.Flush()
	}
	if err == nil && through {
		err = f.surface()
	}
	return n, fileError("write", f.name, err)
}

// Commit puts files in their places, but none unless all could be written to the end.
func Commit(files ...*File) error {
	for _, f := range files {
		if err := f.close(); err != nil {
			return fileError("write", f.name, err)
		}
	}
	for _, f := range files {
		if err := f.moveIntoPlace(); err != nil {
			return fileError("write", f.name, err)
		}
	}
	return nil
}

// Discard abandons the file, leaving whatever was in its place. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.close() // what was written through should still unpack
	f.removeHidden()
}

func (f *File) close() error {
	if f.packer != nil {
		if err := f.packer.Close(); err != nil {
			f.file.Close()
			return err
		}
	}
	return f.file.Close()
}

func (f *File) moveIntoPlace() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.place == "" {
		return nil
	}
	if f.hidden == "" {
		return errors.New("it was discarded")
	}
	if err := os.Rename(f.hidden, f.place); err != nil {
		return err
	}
	f.hidden, f.place = "", ""
	return nil
}

func (f *File) removeHidden() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.hidden != "" && os.Remove(f.hidden) == nil {
		f.hidden = ""
	}
}
