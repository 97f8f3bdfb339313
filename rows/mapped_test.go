package rows_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

// numbered returns n rows of which every thousandth has an invalid b.
func numbered(n int, head, row, between, tail string) string {
	var b strings.Builder
	b.WriteString(head)
	for i := range n {
		if i > 0 {
			b.WriteString(between)
		}
		cell := fmt.Sprint(i % 7)
		if i%1000 == 999 {
			cell = "many é"
		}
		fmt.Fprintf(&b, row, i, cell, strings.Repeat("x", 200))
	}
	return b.String() + tail
}

func layouts(n int) map[string]string {
	const object = `{"a":%d,"b":%q,"c":%q}`
	return map[string]string{
		"CSV":        numbered(n, "\ufeffa,b,c\r\n", "%d,%s,%s", "\r\n", ""),
		"JSON Lines": numbered(n, "", object, "\n", "\n"),
		"JSON array": numbered(n, "[", object, ",\n", "]"),
	}
}

// transcript returns all that a run writes and reports. Errors are worded only after it has ended.
func transcript(t *testing.T, in rows.Input, condition string, options rows.FilterOptions) string {
	var kept bytes.Buffer
	var bad []error
	options.Kept, options.OnBadRow = &kept, func(row *rows.RowError) error {
		bad = append(bad, row)
		return nil
	}
	summary, err := rows.Filter(t.Context(), in, rowsift.MustCompile(condition), options)
	return fmt.Sprintf("%+v %v %v %v\n%v\n%s", summary.Counts, summary.NullFields, summary.Warnings, err, bad, &kept)
}

func TestAMappedFileReadsAsItsBytesDo(t *testing.T) {
	for layout, text := range layouts(25_000) { // past the 4 MiB that are unmapped at a time
		name := fileOf(t, text)
		inMemory := rows.Input{Sources: []rows.Source{{Name: name, Reader: strings.NewReader(text)}}}
		got, want := transcript(
			t,
			rows.Files(name),
			"b > 5",
			rows.FilterOptions{},
		), transcript(
			t,
			inMemory,
			"b > 5",
			rows.FilterOptions{},
		)
		if got != want || !strings.Contains(got, "Read:25000") {
			t.Errorf("%s: got %.300s\nwant %.300s", layout, got, want)
		}
	}
}

func TestAnOpenFileIsMappedFromWhereItStands(t *testing.T) {
	const skipped = "not a row\n"
	text := layouts(500)["JSON Lines"]
	file, err := os.Open(fileOf(t, skipped+text))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	_, _ = file.Seek(int64(len(skipped)), io.SeekStart)
	got := transcript(
		t,
		rows.Input{Sources: []rows.Source{{Name: "in", Reader: file}}, BlockBytes: 1000},
		"true",
		rows.FilterOptions{},
	)
	if rest, _ := io.ReadAll(file); !strings.HasSuffix(got, "[]\n"+text) || len(rest) > 0 {
		t.Errorf("got %.300s, and %d bytes are left", got, len(rest))
	}
}

// The file is cut under the worker that is on one row, in the middle of a page or long before it.
func TestAMappedFileThatShrinksIsAnError(t *testing.T) {
	for layout, text := range layouts(2000) {
		for _, size := range []int{0, len(text)/2 + 3000, len(text) - 10} {
			name := fileOf(t, text)
			in := rows.Files(name)
			in.BlockBytes = 8000
			cut := rowsift.WithFunc(
				"cut",
				func(a int) bool { return a != 1000 || os.Truncate(name, int64(size)) == nil },
			)
			var kept bytes.Buffer
			_, err := rows.Filter(
				t.Context(),
				in,
				rowsift.MustCompile("cut(a) and c like '%x'", cut),
				rows.FilterOptions{Kept: &kept},
			)
			if err == nil || !strings.Contains(err.Error(), "it shrank") || bytes.IndexByte(kept.Bytes(), 0) >= 0 {
				t.Errorf("%s cut to %d bytes: got %v", layout, size, err)
			}
		}
	}
}
