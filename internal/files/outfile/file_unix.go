//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives file the owner and group of the one it replaces, as far as we may.
// It reports whether the group is the same.
func keepOwner(file *os.File, replaced fs.FileInfo) bool {
	stat, ok := replaced.Sys().(*syscall.Stat_t)
	return ok && (file.Chown(int(stat.Uid), int(stat.Gid)) == nil || file.Chown(-1, int(stat.Gid)) == nil)
}

// moveOpen is move for a file that is still being written.
func (f *File) moveOpen(path string) error { return f.move(path) }
