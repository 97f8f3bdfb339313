package filemap

import (
	"math/bits"
	"os"

	"golang.org/x/sys/unix"

	"github.com/rowsift/rowsift/internal/base/mem"
)

func mapFile(file *os.File, size int64) (data []byte) {
	conn, err := file.SyscallConn()
	if err != nil || bits.UintSize < 64 { // 32 bits leave too few addresses
		return nil
	}
	_ = conn.Control(func(fd uintptr) { // If it fails, data stays nil.
		// Unlike unix.Mmap, this lets the mapping be given back a part at a time.
		if start, err := unix.MmapPtr(int(fd), 0, nil, uintptr(size), unix.PROT_READ, unix.MAP_SHARED); err == nil {
			data = mem.SliceAt[byte](start, int(size))
			_ = unix.Madvise(data, unix.MADV_SEQUENTIAL) // It is only a hint to read ahead.
		}
	})
	return data
}

func unmap(data []byte) {
	_ = unix.MunmapPtr(mem.SliceData(data), uintptr(len(data))) // It fails only for addresses that were never mapped.
}
