//go:build !unix

package outfile

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) bool { return true }

// moveOpen is move for a file that is still being written. Windows moves no file that is open.
func (f *File) moveOpen(path string) (err error) {
	if err = f.file.Close(); err == nil {
		err = f.move(path)
	}
	if err == nil {
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}
