// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// maxLinks is how many symbolic links Linux follows before it suspects a loop.
const maxLinks = 40

// A File is written beside its place, with no name or else under a hidden one,
// and moved there by [Commit]. A device or a pipe is written directly.
type File struct {
	name       string // as given
	place      string // after following links; "" for a device or a pipe
	replaces   bool   // a file is in that place already
	file       *os.File
	compressor compressor

	mu    sync.Mutex
	path  string // where the file is now, or will be once it has a name
	state state
}

// A state says who can see a file, and so whether discarding it removes it.
type state uint8

const (
	visible state = iota // It stays, whatever happens to the run.
	unnamed
	hidden
	removed
)

type compressor interface {
	io.WriteCloser
	Flush() error
}

// uncompressed writes to whichever file is open now.
type uncompressed struct{ *File }

func (u uncompressed) Write(data []byte) (int, error) { return u.file.Write(data) }

// Create starts an output file, which is discarded when ctx ends.
// The compression is "gzip", "zstd" or "".
func Create(ctx context.Context, name, compression string) (*File, error) {
	f := &File{name: name}
	if err := f.open(); err != nil {
		return nil, rowerr.OnFile("write", name, err)
	}
	switch compression {
	case "gzip":
		f.compressor = gzip.NewWriter(uncompressed{f})
	case "zstd":
		f.compressor, _ = zstd.NewWriter(uncompressed{f}, zstd.WithEncoderConcurrency(1)) // only a wrong option fails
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
	existing.Close()
	if err != nil {
		return err
	}
	if err := f.openHidden(0o600); err != nil {
		return err
	}
	f.replaces = true
	if err := f.keepAccess(info); err != nil {
		f.Discard()
		return err
	}
	return nil
}

func (f *File) openHidden(mode fs.FileMode) (err error) {
	f.place = followLinks(f.name)
	folder, _ := filepath.Split(f.place)
	f.path, f.state = folder+".rowsift-"+rand.Text()[:10], unnamed
	if f.file = openUnnamed(folder+".", mode); f.file != nil {
		return nil
	}
	f.state = hidden
	f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return err
}

// keepAccess lets those use the file who could use the one that it replaces, and nobody else.
func (f *File) keepAccess(replaced fs.FileInfo) error {
	const group, others = 0o070, 0o007
	mode := replaced.Mode()
	if !keepOwner(f.file, replaced) {
		// The group is now another, whose members were among the others.
		mode &^= group &^ (mode & others << 3)
	}
	// Under an access control list, the mode's bits for the group are the most that
	// any entry of the list allows. Without the list, the whole group would get that.
	if err := keepAttributes(f.file, f.place); err != nil {
		return fmt.Errorf("its access control list cannot be kept: %w", err)
	}
	_ = f.file.Chmod(mode) // Some file systems have no modes to keep.
	return nil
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

// Write writes data. If through is set, it also makes the file visible, and that goes on
// growing: in its place if that is free, and else beside it, under the name that Partial gives.
func (f *File) Write(data []byte, through bool) (n int, err error) {
	if f.compressor == nil {
		n, err = f.file.Write(data)
	} else if n, err = f.compressor.Write(data); err == nil && through {
		err = f.compressor.Flush()
	}
	if err == nil && through {
		err = f.show()
	}
	return n, rowerr.OnFile("write", f.name, err)
}

func (f *File) show() error {
	if err := f.link(); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.state == visible:
		return nil
	case f.replaces:
		return f.moveOpen(f.place + ".partial-" + rand.Text()[:6])
	}
	return f.moveOpen(f.place)
}

// Partial returns the name under which rows that were written through lie beside
// the file that they have not replaced. It returns "" if there are none.
func (f *File) Partial() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.state != visible || f.path == f.place {
		return ""
	}
	return f.path
}

// Commit puts files in their places, but none unless all could be written to the end.
func Commit(files ...*File) error {
	steps := []func(*File) error{
		(*File).endCompression, (*File).sync, (*File).link, (*File).close, (*File).moveIntoPlace,
	}
	for _, step := range steps {
		for _, f := range files {
			if err := step(f); err != nil {
				return rowerr.OnFile("write", f.name, err)
			}
		}
	}
	return nil
}

// Discard abandons the file, leaving whatever was in its place. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.endCompression() // what was written through should still unpack
	f.file.Close()
	f.removeHidden()
}

func (f *File) endCompression() error {
	if f.compressor == nil {
		return nil
	}
	return f.compressor.Close()
}

// sync waits for the disk if there is an old file to lose. Otherwise a
// power cut could come after the rename, but before the new bytes are stored.
func (f *File) sync() error {
	if !f.replaces {
		return nil
	}
	if err := f.file.Sync(); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// link gives an unnamed file its hidden name, since only a file with a name can replace another.
func (f *File) link() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.state != unnamed {
		return nil
	}
	err := giveName(f.file, f.path)
	if err == nil {
		f.state = hidden
	}
	return err
}

func (f *File) close() error { return f.file.Close() }

func (f *File) moveIntoPlace() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.path == f.place {
		return nil
	}
	return f.move(f.place)
}

// move renames the file for all to see. The caller holds the lock.
func (f *File) move(path string) error {
	if f.state == removed {
		return errors.New("it was discarded")
	}
	err := os.Rename(f.path, path)
	if err == nil {
		f.path, f.state = path, visible
	}
	return err
}

func (f *File) removeHidden() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.state == unnamed || f.state == hidden && os.Remove(f.path) == nil {
		f.state = removed
	}
}

// A Handle is embedded in rows.File, so that this package can reach the File behind it.
type Handle struct{ behind *File }

// Handle returns the handle that leads to f.
func (f *File) Handle() Handle { return Handle{f} }

func (h Handle) file() *File { return h.behind }

type holder interface{ file() *File }

// Of returns the file behind a *rows.File.
func Of(public holder) *File { return public.file() }

// WriteHeader writes to any writer what is not yet worth replacing an existing file for.
func WriteHeader(dst io.Writer, header []byte) (err error) {
	if public, ok := dst.(holder); ok {
		_, err = public.file().Write(header, false)
	} else if len(header) > 0 {
		_, err = dst.Write(header)
	}
	return err
}
