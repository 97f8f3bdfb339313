package fuzz_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/rows"
)

// In these, X and Y stand for any column.
var batchTests = []string{
	"X = 'a'", "X != 'bc'", "X = 'q'", "X = 'pad'", `X = 'say "hi"'`,
	"X = 'x,y'", "X = ''", "X = 'é'", "X in ('a', 'q', 'NA')",
	"X > 1", "X > 5", "X = 7", "X not between 1 and 2", "X in (7, 8)", "X < 'b'",
	"X like 'l%'", "X not contains 'o'", "upper(X) = 'A'", "X is null",
	"X matches '^[0-9]{3}$'", "X ends with '7'", "any(split(X, '.'), p -> p = '5')",
	"length(replace(X, '1', '1111111111')) > 9", "try(X > 2)", "true", "null",
	"X > Y", "X = Y", "X != Y + 1", "X * Y <= Y - X", "X / Y > 1", "-(X + Y) < -3",
	"abs(X - Y) >= 2", "X * 0.1 + Y = 7.7", "X % 2 = Y", "X between Y and 9",
	"X is distinct from Y", "coalesce(X, Y) = '7'", "(X > 1 or Y > 1) is true",
	"X starts with Y", "X in (Y, 'a')", "now() > 2020-01-01", "is_short(X)",
}

func randomBatchCondition(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(3) == 0 {
		column := func() string { return []string{"x", "y", "z"}[random.IntN(3)] }
		return strings.NewReplacer("X", column(), "Y", column()).Replace(batchTests[random.IntN(len(batchTests))])
	}
	parts := make([]string, 1+random.IntN(3))
	for i := range parts {
		parts[i] = randomBatchCondition(random, depth-1)
	}
	opening := []string{"(", "(", "not ("}[random.IntN(3)]
	return opening + strings.Join(parts, []string{" and ", " or "}[random.IntN(2)]) + ")"
}

// regularCSV has enough rows and distinct cells to fill batches, and to make caches grow, evict and rest.
func regularCSV(random *rand.Rand, rows int) string {
	cells := []string{
		"", "7", "7", "1", "0", "-3", "1.5", "07", "a", "NA", " 7 ", `"7"`, `"x,y"`, "é",
		"\"two\nlines\"", "\"1,2,3\r\n4,5,6\"", `"a ""b"" and sixteen bytes more"""`,
		"7\x00", "123456789012345", "123456789012347", "1234567890123457",
	}
	lineEnd, distinct, mixed := []string{"\n", "\r\n", "\r"}[random.IntN(3)], 1<<random.IntN(20), random.IntN(8)
	var b strings.Builder
	for range rows {
		for _, end := range []string{",", ",", lineEnd} {
			if random.IntN(8) < mixed {
				b.WriteString(cells[random.IntN(len(cells))] + end)
			} else {
				fmt.Fprint(&b, random.IntN(distinct), end)
			}
		}
	}
	return b.String()
}

// FuzzBatches holds a run that tests rows in batches equal to one that tests each by itself,
// which a limit on the size of rows brings about.
func FuzzBatches(f *testing.F) {
	random := rand.New(rand.NewPCG(6, 28))
	for range 400 {
		body := randomCSV(random, 3)
		if random.IntN(2) == 0 { // without line breaks in cells
			body = strings.NewReplacer("\"two\nlines\"", "7", "\"\r\n\"", "NA", `"say ""hi"""`, `"-3"`).Replace(body)
		}
		if random.IntN(2) == 0 { // with the header again, and a number that semicolons put in doubt
			body = strings.NewReplacer("a,a,", "x,y,z\na,a,", "1.5", "1.234").Replace(body)
		}
		f.Add(body, random.Uint64(), uint16(random.IntN(1<<16)))
	}
	f.Fuzz(func(t *testing.T, body string, seed uint64, blockBytes uint16) {
		if len(body) > csvscan.MaxBatchedRow/2 {
			return
		}
		random := rand.New(rand.NewPCG(seed, 0))
		options := []rowsift.Option{rowsift.WithFunc("is_short", func(s string) bool { return len(s) < 2 })}
		if random.IntN(4) == 0 {
			options = append(options, rowsift.WithLimits(rowsift.Limits{Text: 1 + random.IntN(100)}))
		}
		filter, err := rowsift.Compile(randomBatchCondition(random, 2), options...)
		if err != nil {
			return
		}
		if random.IntN(3) == 0 {
			join := []func(...*rowsift.Filter) *rowsift.Filter{rowsift.And, rowsift.Or}[random.IntN(2)]
			filter = join(filter, rowsift.MustCompile("x != '1.5'"))
		}
		in := rows.Input{
			Delimiter: ",;"[random.IntN(2)], Nulls: [][]string{nil, {"bc", "7"}}[random.IntN(2)],
			BlockBytes: 1 + int(blockBytes),
		}
		in.Quote = []rows.Quoting{"", rows.QuoteBackslash, rows.QuoteNone}[random.IntN(3)]
		in.Ragged = random.IntN(4) == 0
		withCommas := "x,y,z\n" + regularCSV(random, random.IntN(1<<random.IntN(12))) + body
		text := strings.ReplaceAll(withCommas, ",", string(in.Delimiter))
		job := rows.FilterOptions{Invert: random.IntN(4) == 0, Limit: int64(random.IntN(4) / 3 * random.IntN(99))}
		job.Write.Format = []rows.Format{rows.Auto, rows.Auto, rows.JSONLines}[random.IntN(3)]
		written := random.IntN(4)
		run := func(maxRowBytes int) string {
			var kept, rest, bad bytes.Buffer
			in.MaxRowBytes, in.Sources = maxRowBytes, []rows.Source{
				{Name: "in.csv", Reader: strings.NewReader(text)},
				{
					Name:   "reordered.csv",
					Reader: strings.NewReader(strings.NewReplacer("x", "z", "z", "x").Replace(text)),
				},
			}
			if written&1 != 0 {
				job.Kept = &kept
			}
			if written&2 != 0 {
				job.Rest = &rest
			}
			job.OnBadRow = func(row *rows.RowError) error {
				fmt.Fprintln(&bad, row)
				return nil
			}
			summary, err := rows.Filter(context.Background(), in, filter, job)
			return fmt.Sprintf("%+v %v\n%s\n%s\n%s", summary.Counts, err, &kept, &rest, &bad)
		}
		got, want := strings.Split(run(0), "\n"), strings.Split(run(csvscan.MaxBatchedRow-1), "\n")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] || len(got) != len(want) {
				t.Fatalf("%s\ngot  %q of %d lines\nwant %q of %d", filter, got[i], len(got), want[i], len(want))
			}
		}
	})
}
