//go:build unix

package rows_test

import (
	"errors"
	"io"
	"os"
	"syscall"
	"testing"

	"github.com/rowsift/rowsift/internal/files/outfile"
	"github.com/rowsift/rowsift/rows"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, name, text string) *rows.File {
	t.Helper()
	f, err := rows.Create(t.Context(), name)
	must(t, err)
	_, err = io.WriteString(f, text)
	must(t, err)
	return f
}

func holds(t *testing.T, name, want string, files int) {
	t.Helper()
	got, err := os.ReadFile(name)
	if entries, _ := os.ReadDir("."); string(got) != want || err != nil || len(entries) != files {
		t.Errorf("%s holds %q (%v) among %v; want %q among %d files", name, got, err, entries, want, files)
	}
}

func TestFileIsWholeOrUntouched(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	must(t, os.Chmod("out", 0o646))
	create(t, "out", "half").Discard()
	holds(t, "out", "old", 1)

	f := create(t, "out", "new")
	if text, _ := os.ReadFile("out"); string(text) != "old" {
		t.Errorf("before Commit the file holds %q", text)
	}
	must(t, rows.Commit(f))
	f.Discard()
	holds(t, "out", "new", 1)
	if info, _ := os.Stat("out"); info.Mode() != 0o646 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestFileFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("target", "link"))
	if !outfile.SamePlace("link", "./target") || outfile.SamePlace("link", "other") {
		t.Error("a link to a file that is yet to be made is not known for it")
	}
	for _, text := range []string{"made", "replaced"} {
		must(t, rows.Commit(create(t, "link", text)))
		holds(t, "target", text, 2)
	}
}

func TestFileWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	f, err := rows.Create(t.Context(), "out")
	must(t, err)
	f.WriteThrough = true
	_, err = io.WriteString(f, "so far")
	must(t, err)
	holds(t, "out", "so far", 1)
	f.Discard()
	holds(t, "out", "so far", 1)
}

func TestFileWrittenThroughReplacesAnotherOnlyWhenCommitted(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	writeThrough := func(text string) *rows.File {
		f := create(t, "out", "")
		f.WriteThrough = true
		_, err := io.WriteString(f, text)
		must(t, err)
		return f
	}
	failed := writeThrough("so far")
	failed.Discard()
	holds(t, "out", "old", 2)
	holds(t, failed.Partial(), "so far", 2)

	must(t, os.Remove(failed.Partial()))
	must(t, rows.Commit(writeThrough("all")))
	holds(t, "out", "all", 1)
}

func TestFileIsCompressedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, first := range map[string]byte{"out.csv.gz": 0x1f, "out.csv.zst": 0x28} {
		must(t, rows.Commit(create(t, name, clean)))
		text, _ := os.ReadFile(name)
		if got, err := dump(rows.Input{}, rows.Source{Name: name}); got != want || text[0] != first {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestFullDisk(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("no /dev/full")
	}
	f, err := rows.Create(t.Context(), "/dev/full")
	must(t, err)
	defer f.Discard()
	if _, err := io.WriteString(
		f,
		"x",
	); !errors.Is(err, syscall.ENOSPC) ||
		err.Error() != "cannot write /dev/full: no space left on device" {
		t.Errorf("got %v", err)
	}
}
