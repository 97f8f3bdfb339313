//go:build linux || darwin

package rawjson

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// TestReadsStayInsideTheRow puts rows right against unreadable pages.
func TestReadsStayInsideTheRow(t *testing.T) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Munmap(pages) }()
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	longest := `{"` + strings.Repeat("k", 28) + `":-` + strings.Repeat("1", 70) +
		`,"` + strings.Repeat("k", 29) + `":-` +
		strings.Repeat("1", 30) + `.5,"a":"` + strings.Repeat("é", 90) + strings.Repeat(`\n`, 20) + `"}`
	w := newScannerPair()
	for _, text := range []string{order, longest} {
		for n := len(text); n > 0; n-- {
			for _, row := range [][]byte{page[:n], page[size-n:]} {
				copy(row, text)
				w.check(t, row)
				if end := ValueEnd(mem.String(row), 0); (end == n) != (n == len(text)) {
					t.Fatalf("ValueEnd(%q) = %d", row, end)
				}
			}
		}
	}
}
