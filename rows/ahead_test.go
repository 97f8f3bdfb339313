package rows_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

func gzipOf(text string) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.Bytes()
}

// Sources that have a Reader are read one after another.
func checkReadingAhead(t *testing.T, files [][]byte, condition string, options rows.FilterOptions) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	dir, atOnce, inTurn := t.TempDir(), rows.Input{BlockBytes: 20_000}, rows.Input{BlockBytes: 20_000}
	for i, file := range files {
		name := filepath.Join(dir, fmt.Sprint(i, ".gz"))
		if err := os.WriteFile(name, file, 0o600); err != nil {
			t.Fatal(err)
		}
		atOnce.Sources = append(atOnce.Sources, rows.Source{Name: name})
		inTurn.Sources = append(inTurn.Sources, rows.Source{Name: name, Reader: bytes.NewReader(file)})
	}
	if got, want := transcript(t, atOnce, condition, options), transcript(t, inTurn, condition, options); got != want {
		t.Errorf("%+v\ngot  %.400s\nwant %.400s", options, got, want)
	}
}

func TestCompressedFilesReadAtOnceGiveTheSameRun(t *testing.T) {
	texts := layouts(1200)
	csv, json := gzipOf(texts["CSV"]), gzipOf(texts["JSON Lines"])
	unusual := [][]byte{
		csv, json, gzipOf(texts["JSON array"]), gzipOf(""), gzipOf("c,b,a\nx,9,1\n"), gzipOf("a,b,d\n1,9,x\n"),
		gzipOf("a,b,c\n1,9,x\nTotal,9,x\n"), csv[:len(csv)/2], gzipOf(`{"a":1,"b":`), []byte("a,b,c\n1,,not packed\n"),
	}
	random := rand.New(rand.NewPCG(8, 15))
	for range 40 {
		usual, files := unusual[random.IntN(2)], make([][]byte, 2+random.IntN(7))
		for i := range files {
			files[i] = usual
			if random.IntN(4) == 0 {
				files[i] = unusual[random.IntN(len(unusual))]
			}
		}
		options := rows.FilterOptions{Select: [][]string{nil, nil, {"b", "a"}}[random.IntN(3)]}
		options.Write.Format = []rows.Format{rows.Auto, rows.Auto, rows.JSONLines, rows.CSV}[random.IntN(4)]
		checkReadingAhead(t, files, "b > 5", options)
	}
}

func TestAFileAheadOfItsTurnMayWriteMoreThanCanBeHeld(t *testing.T) {
	large := gzipOf("a,b\n" + strings.Repeat("1,"+strings.Repeat("x", 997)+"\n", 8000))
	checkReadingAhead(t, [][]byte{large, large, large, large}, "a = 1", rows.FilterOptions{})
}

func TestLongZstdWindowsAreTakenOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const window, files, rowsEach = 64 << 20, 8, 40_000
	var packed bytes.Buffer
	w, _ := zstd.NewWriter(&packed, zstd.WithWindowSize(window), zstd.WithEncoderConcurrency(1))
	_, _ = w.Write([]byte(strings.Repeat(`{"a":1}`+"\n", rowsEach))) // After one block, the size can no longer be told.
	w.Close()
	name := filepath.Join(t.TempDir(), "long.jsonl.zst")
	if err := os.WriteFile(name, packed.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	in := rows.Files(slices.Repeat([]string{name}, files)...)
	summary, err := rows.Filter(t.Context(), in, rowsift.And(), rows.FilterOptions{})
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err != nil || summary.Kept != files*rowsEach || taken > 2*window {
		t.Errorf("%d rows (%v) took %d MiB", summary.Kept, err, taken>>20)
	}
}
