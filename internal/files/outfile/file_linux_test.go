package outfile

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// oneMoreUser is an access control list, as Linux stores it, that lets the owner and
// user 12345 read and write, and gives the group and the others nothing.
func oneMoreUser() []byte {
	type entry struct {
		Tag, Permissions uint16
		ID               uint32
	}
	const version, nobody = 2, 1<<32 - 1
	const owner, user, group, mask, others = 1, 2, 4, 16, 32
	list, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, version), binary.LittleEndian, []entry{
		{owner, 6, nobody}, {user, 6, 12345}, {group, 0, nobody}, {mask, 6, nobody}, {others, 0, nobody},
	})
	return list
}

func accessTo(name string) (os.FileMode, []byte) {
	list := make([]byte, maxAttributeBytes)
	size, _ := unix.Getxattr(name, accessList, list)
	info, _ := os.Stat(name)
	return info.Mode(), list[:max(0, size)]
}

func TestAReplacedFileKeepsItsAccess(t *testing.T) {
	for test, c := range map[string]struct{ holder, attribute string }{
		"its own list":                       {"out", accessList},
		"no list, though its folder has one": {".", "system.posix_acl_default"},
	} {
		t.Run(test, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.WriteFile("out", []byte("old"), 0o640); err != nil {
				t.Fatal(err)
			}
			if err := unix.Setxattr(c.holder, c.attribute, oneMoreUser(), 0); err != nil {
				t.Skip("this file system has no access control lists:", err)
			}
			wantMode, wantList := accessTo("out")
			f, err := Create(t.Context(), "out", "")
			if err == nil {
				err = Commit(f)
			}
			if mode, list := accessTo("out"); err != nil || mode != wantMode || !bytes.Equal(list, wantList) {
				t.Errorf("got %v and %x (%v), want %v and %x", mode, list, err, wantMode, wantList)
			}
		})
	}
}
