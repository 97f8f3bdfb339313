package rows_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

// A hook runs before its first write, and keeps all that is written.
type hook struct {
	strings.Builder
	first func()
}

func (h *hook) Write(data []byte) (int, error) {
	if h.Len() == 0 {
		h.first()
	}
	return h.Builder.Write(data)
}

func fileOf(t *testing.T, text string) (name string) {
	t.Helper()
	name = filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestAFileThatShrinksIsAnError(t *testing.T) {
	name := fileOf(t, strings.Repeat(`{"a":1}`+"\n", 100_000))
	in := rows.Files(name)
	in.BlockBytes = 64 // so that the reader cannot be far ahead
	kept := &hook{first: func() { _ = os.Truncate(name, 400_000) }}
	_, err := rows.Filter(t.Context(), in, rowsift.And(), rows.FilterOptions{Kept: kept})
	if cause, ok := errors.AsType[rows.Error](
		err,
	); !ok || cause.Code() != "file" ||
		!strings.Contains(err.Error(), "it shrank") {
		t.Errorf("got %v", err)
	}
}

// The header is written between the reading that finds the keys and the one that writes the rows.
func TestAFileThatGrowsIsReadAsItWas(t *testing.T) {
	const row = `{"a":1}` + "\n"
	first, second := fileOf(t, row), fileOf(t, row)
	kept := &hook{first: func() { _ = os.WriteFile(second, []byte(row+`{"late":2}`+"\n"), 0o600) }}
	_, err := rows.Filter(
		t.Context(),
		rows.Files(first, second),
		rowsift.And(),
		rows.FilterOptions{Kept: kept, Write: rows.WriteOptions{Format: rows.CSV}},
	)
	if kept.String() != "a\n1\n1\n" || err != nil {
		t.Errorf("got %q, %v", kept.String(), err)
	}
}

func TestAFileThatIsReplacedBetweenReadingsIsAnError(t *testing.T) {
	first := fileOf(t, `{"a":1}`+strings.Repeat("\n", 2<<20)) // too large for the second to be read beside it
	second, other := fileOf(t, `{"a":2}`), fileOf(t, `{"b":3}`)
	kept := &hook{first: func() { _ = os.Rename(other, second) }}
	_, err := rows.Filter(
		t.Context(),
		rows.Files(first, second),
		rowsift.And(),
		rows.FilterOptions{Kept: kept, Write: rows.WriteOptions{Format: rows.CSV}},
	)
	if err == nil || !strings.Contains(err.Error(), "it was replaced") {
		t.Errorf("got %q, %v", kept.String(), err)
	}
}

func TestAFileThatIsOverwrittenIsAnError(t *testing.T) {
	const count = 1 << 18
	old := strings.Repeat(`{"a":1}`+"\n", count)
	for change, c := range map[string]struct {
		text string
		at   int
		says string
	}{
		"one byte":           {"2", len(old) - 4003, "it was overwritten"},
		"by a longer text":   {strings.Repeat(`{"a":2}`+"\n", count+1), 0, "it was overwritten"},
		"only by a last row": {`{"a":2}` + "\n", len(old), ""},
	} {
		for _, encoding := range []string{"", "windows-1252"} { // A file that is decoded is read, and not mapped.
			name := fileOf(t, old)
			in := rows.Files(name)
			in.BlockBytes, in.Encoding = 4096, encoding
			_ = os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour))
			kept := &hook{first: func() {
				file, _ := os.OpenFile(name, os.O_WRONLY, 0)
				_, _ = file.WriteAt([]byte(c.text), int64(c.at))
				file.Close()
			}}
			_, err := rows.Filter(t.Context(), in, rowsift.And(), rows.FilterOptions{Kept: kept})
			if c.says == "" && (err != nil || kept.String() != old) || !strings.Contains(fmt.Sprint(err), c.says) {
				t.Errorf("%s, encoding %q: got %v", change, in.Encoding, err)
			}
		}
	}
}

// endlessRows counts the reads that start after it has been handed back.
type endlessRows struct {
	handedBack atomic.Bool
	late       atomic.Int32
}

func (r *endlessRows) Read(p []byte) (int, error) {
	if r.handedBack.Load() {
		r.late.Add(1)
	}
	return copy(p, `{"a":1}`+"\n"), nil
}

func TestNoReadStartsAfterTheLimit(t *testing.T) {
	sources := make([]endlessRows, 200)
	for i := range sources {
		in := rows.Input{Sources: []rows.Source{{Name: "in", Reader: &sources[i]}}}
		if _, err := rows.Filter(t.Context(), in, rowsift.And(), rows.FilterOptions{Limit: 3}); err != nil {
			t.Fatal(err)
		}
		sources[i].handedBack.Store(true)
	}
	for i := range sources {
		if late := sources[i].late.Load(); late > 0 {
			t.Fatalf("%d reads started after run %d had returned", late, i)
		}
	}
}
