package logformat_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

// transcript returns each row's line and fields, and the bad rows' lines.
func transcript(t *testing.T, in rows.Input) string {
	t.Helper()
	var good, bad strings.Builder
	work := func(row *rows.Row, out *rows.Output) error {
		if clone := row.Clone(); !json.Valid(row.JSON()) || string(clone.JSON()) != string(row.JSON()) {
			t.Errorf("%q gives %q, and its clone %q", row.Text, row.JSON(), clone.JSON())
		}
		out.Kept = fmt.Appendf(out.Kept, "%d %s\n", row.Line, row.JSON())
		return nil
	}
	_, err := rows.Run(t.Context(), in, rows.Job{
		Kept: &good,
		Start: func(*rows.Layout) (rows.Plan, error) {
			return rows.Plan{AllCells: true, NewWork: func() rows.Work { return work }}, nil
		},
		OnBadRow: func(row *rows.RowError) error {
			fmt.Fprintln(&bad, row)
			return nil
		},
	})
	return fmt.Sprint(good.String(), bad.String(), err)
}

// FuzzLogs holds that any text gives valid rows or errors, and the same ones however it is cut into blocks.
func FuzzLogs(f *testing.F) {
	f.Add("a=1 b=\"x \\\" y\" c\r\n=\n\nd=\"\\xff\ne=")
	f.Add("web-1 | {\"a\":[1]}\n{main} {}\rx {\"\n")
	f.Add("::1 - a b [1/Jan/2024:10:00:05 +0100] \"GET / HTTP/1.0\" 200 - \"-\" \"\\x22\"\na, [] \"\" - -\n")
	f.Add("#separator \\x09\n#fields\ta\tb\n1\t-\n#x\n#fields\tb\n2\n")
	f.Add("#Fields: a b\n\"x \"\" y\" \"\n\r#Fields:\n1")
	f.Add("#Fields: a\n1\n#\xff\n #2\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, in := range []rows.Input{
			{Format: rows.Logfmt},
			{Format: rows.Prefixed},
			{Format: rows.Combined},
			{Format: rows.Fields},
			{Pattern: `(?P<a>\w+)=(?P<b>.)?`},
		} {
			in.Sources = []rows.Source{{Name: "log", Reader: strings.NewReader("\n" + text)}}
			whole := transcript(t, in)
			in.BlockBytes, in.Sources[0].Reader = 3, iotest.OneByteReader(strings.NewReader("\n"+text))
			if inPieces := transcript(t, in); inPieces != whole {
				t.Fatalf("as %q, a file gives\n%s\nand a pipe\n%s", in.Format, whole, inPieces)
			}
		}
	})
}

// FuzzLogfmtValues holds that a value which is quoted as Go's loggers do it comes back as it was.
func FuzzLogfmtValues(f *testing.F) {
	f.Add(`a "b" \ c=d\`, "é\n\x00\u2028")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !utf8.ValidString(a) || !utf8.ValidString(b) {
			t.Skip()
		}
		line := "a=" + strconv.Quote(a+".") + " b=" + strconv.QuoteToASCII(b+".")
		in := rows.Input{Sources: []rows.Source{{Name: "log", Reader: strings.NewReader(line)}}}
		var got map[string]string
		object, _, _ := strings.Cut(strings.TrimPrefix(transcript(t, in), "1 "), "\n")
		err := json.Unmarshal([]byte(object), &got)
		if want := (map[string]string{"a": a + ".", "b": b + "."}); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s gives %s (%v)", line, object, err)
		}
	})
}

type lineChannel chan string

func (c lineChannel) Write(data []byte) (int, error) {
	c <- string(data)
	return len(data), nil
}

func TestAFollowedLogGivesEachRowAsItComes(t *testing.T) {
	for header, line := range map[string]string{
		"":             "a=1 b=2\n",
		"\n":           "[web] {\"a\":1}\n",
		"\n\n":         "::1 - - [31/Jan/2024:10:00:05 +0100] \"GET / HTTP/1.0\" 200 1\n",
		"#Fields: a\n": "1\n",
	} {
		stream, feed := io.Pipe()
		defer feed.Close()
		written := make(lineChannel, 10)
		go func() {
			in := rows.Input{Sources: []rows.Source{{Name: "log", Reader: stream}}}
			_, _ = rows.Filter(t.Context(), in, rowsift.MustCompile("true"), rows.FilterOptions{Kept: written})
		}()
		for _, text := range []string{header + line, line} {
			fmt.Fprint(feed, text)
			for got := ""; got != line; {
				select {
				case got = <-written:
				case <-time.After(time.Minute):
					t.Fatalf("%q is held back", line)
				}
			}
		}
	}
}
