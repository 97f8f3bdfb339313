package rows_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/rows"
)

func numbers(n int) (text string) {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintln(&lines, i)
	}
	return lines.String()
}

func always(work rows.Work) func(*rows.Layout) (rows.Plan, error) {
	return func(*rows.Layout) (rows.Plan, error) {
		return rows.Plan{AllCells: true, NewWork: func() rows.Work { return work }}, nil
	}
}

func keepAll(row *rows.Row, out *rows.Output) error {
	out.Kept = row.AppendTo(out.Kept)
	out.Keep()
	return nil
}

// failAt keeps every row, and then takes one back.
func failAt(bad int) rows.Work {
	return func(row *rows.Row, out *rows.Output) error {
		if _ = keepAll(row, out); row.Cells[0] == strconv.Itoa(bad) {
			return errors.New("unlucky")
		}
		return nil
	}
}

func TestRunStopsAtTheRightRow(t *testing.T) {
	for _, c := range []struct {
		bad, limit, kept int
		err              string
	}{
		{bad: -1, kept: 5000},
		{bad: -1, limit: 3333, kept: 3333},
		{bad: 3333, limit: 3333, kept: 3333},
		{bad: 3332, limit: 3333, kept: 3332, err: "in:3334: unlucky"},
		{bad: 0, err: "in:2: unlucky"},
	} {
		var got strings.Builder
		in := rows.Input{Sources: []rows.Source{file("n\n" + numbers(5000))}, BlockBytes: 64}
		counts, err := rows.Run(
			t.Context(),
			in,
			rows.Job{Start: always(failAt(c.bad)), Kept: &got, Limit: int64(c.limit)},
		)
		if got.String() != numbers(c.kept) || counts != (rows.Counts{Read: int64(c.kept), Kept: int64(c.kept)}) ||
			(err == nil) != (c.err == "") ||
			err != nil && err.Error() != c.err {
			t.Errorf("%+v: got %d bytes, %+v, %v", c, got.Len(), counts, err)
		}
	}
}

type largestWrite struct{ largest, total int }

func (w *largestWrite) Write(data []byte) (int, error) {
	w.largest, w.total = max(w.largest, len(data)), w.total+len(data)
	return len(data), nil
}

func TestManyResultsOfOneRowStream(t *testing.T) {
	const results, size = 4000, 1000
	var got largestWrite
	counts, err := rows.Run(t.Context(), rows.Input{Sources: []rows.Source{file("n\n1\n2\n")}}, rows.Job{
		Kept:     &got,
		OnBadRow: func(*rows.RowError) error { return nil },
		Start: always(func(row *rows.Row, out *rows.Output) error {
			for range results {
				out.Kept = append(out.Kept, make([]byte, size)...)
				out.Keep()
			}
			if row.Cells[0] == "2" {
				return errors.New("too late")
			}
			return nil
		}),
	})
	if err != nil || counts.Read != 2 || counts.Bad != 1 || got.total != int(counts.Kept)*size ||
		counts.Kept < results ||
		got.largest > 2<<20 {
		t.Errorf("got %+v, %+v, %v", got, counts, err)
	}
}

// pipeTo runs a job on a pipe, and returns the pipe and the job's output.
func pipeTo(ctx context.Context, job rows.Job) (in *io.PipeWriter, out *io.PipeReader) {
	source, in := io.Pipe()
	out, kept := io.Pipe()
	job.Kept = kept
	go func() {
		_, err := rows.Run(ctx, rows.Input{Sources: []rows.Source{{Name: "pipe", Reader: source}}}, job)
		kept.CloseWithError(err)
	}()
	return in, out
}

// exchange writes to a pipe that stays open, and so hangs unless the answer comes at once.
func exchange(t *testing.T, in io.Writer, out io.Reader, send, want string) {
	t.Helper()
	if _, err := io.WriteString(in, send); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, len(want))
	if _, err := io.ReadFull(out, got); err != nil || string(got) != want {
		t.Fatalf("after %q got %q, %v; want %q", send, got, err, want)
	}
}

func TestStreamsPassRowsAsTheyArrive(t *testing.T) {
	for _, steps := range [][]string{
		{"a,b\n1,2\n", "1,2\n", "3,\"x\ny\"\n4,", "3,\"x\ny\"\n", "5\r\n", "4,5\r\n"},
		{"{}\n", "{}\n", "{\n \"a\": 1\n}\n{", "{\"a\":1}\n"},
		{"[{\"a\":1}", "{\"a\":1}\n", ",{}", "{}\n"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		in, out := pipeTo(ctx, rows.Job{Start: always(keepAll)})
		for i := 0; i < len(steps); i += 2 {
			exchange(t, in, out, steps[i], steps[i+1])
		}
		cancel()
		if _, err := io.ReadAll(out); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled run ended with %v", err)
		}
		in.Close()
	}
}

func TestSpoolMakesAStreamReadableTwice(t *testing.T) {
	in, release, err := rows.Input{Sources: []rows.Source{trickle(gzipped(clean))}}.Spool(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	for range 2 {
		if got, err := dump(in, in.Sources[0]); got != want || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestHeadersMustAgree(t *testing.T) {
	in := rows.Input{Sources: []rows.Source{file("a,b\n1,2\n"), file(""), file("A;B\n3;4\n"), file("a,c\n5,6\n")}}
	counts, err := rows.Run(t.Context(), in, rows.Job{Start: always(keepAll)})
	if counts.Read != 2 || err == nil || !strings.HasSuffix(err.Error(), "it lacks the column 'b'") {
		t.Errorf("got %+v, %v", counts, err)
	}
}
