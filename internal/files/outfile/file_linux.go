package outfile

import (
	"io/fs"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// openUnnamed opens a file in a folder without giving it a name, so that not even
// a killed process leaves it behind. It returns nil if the file system cannot.
func openUnnamed(folder string, mode fs.FileMode) *os.File {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
	if err != nil {
		return nil
	}
	if _, err := os.Stat(procPath(file)); err != nil { // without /proc it could never get a name
		file.Close()
		return nil
	}
	return file
}

func procPath(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }

func giveName(file *os.File, name string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}

const (
	accessList = "system.posix_acl_access"
	// maxAttributeBytes is Linux's limit on one extended attribute, and on the list of their names.
	maxAttributeBytes = 64 << 10
)

// keepAttributes gives file the extended attributes of the one it replaces. Only an access
// control list must be kept; the others, such as a security label, are kept where we may set them.
func keepAttributes(file *os.File, replaced string) error {
	fd, buffer := int(file.Fd()), make([]byte, maxAttributeBytes)
	_ = unix.Fremovexattr(fd, accessList) // The folder may have handed one down.
	size, err := unix.Listxattr(replaced, buffer)
	if err != nil {
		return nil //nolint:nilerr // This file system has no attributes.
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		isAccessList := strings.HasPrefix(name, "system.") // NFS has its own name for one.
		if !isAccessList && !strings.HasPrefix(name, "user.") && name != "security.selinux" {
			continue // Capabilities and checksums belong to the old content.
		}
		size, err := unix.Getxattr(replaced, name, buffer)
		if err == nil {
			err = unix.Fsetxattr(fd, name, buffer[:size], 0)
		}
		if err != nil && isAccessList {
			return err
		}
	}
	return nil
}
