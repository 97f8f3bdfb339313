//go:build !linux

package outfile

import (
	"errors"
	"io/fs"
	"os"
)

// Only Linux opens a file that has no name yet, and keeps its access control list among its extended attributes.

func openUnnamed(string, fs.FileMode) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }

func keepAttributes(*os.File, string) error { return nil }
