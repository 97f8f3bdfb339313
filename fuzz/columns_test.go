package fuzz_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/rows"
)

// measurements has cells that seldom repeat, so that caches rest and the loops over whole columns take their place.
func measurements(random *rand.Rand, layout string) string {
	odd := []string{
		"", "NA", "soon", "5", "20240131", "10:30", "0001-01-01 00:00:00", "2024-02-30 00:00:00", "2024-01-31",
		"2024-01-31 00:00:00", "2024-01-31 00:00:00.5", "2024-01-31T01:00:00+01:00", "$1.5", "1.5", "-1.5",
		"1.50000000000000000001", "1.49999999999999999999", "-1.5000000001", "1.2345678901e5", "1.2345678901x",
		"1.5e+00", "15E-01", "-1.4e-07", "9e+99", "1e-0x", "1.", "-", "-0", "2e+00",
	}
	cell := func(usual string) string {
		if random.IntN(20) == 0 {
			usual = odd[random.IntN(len(odd))]
		}
		return fmt.Sprintf([]string{`"%s"`, " %s", "%s ", "%s"}[min(3, random.IntN(20))], usual)
	}
	text := []string{"start,end,x,y"}
	for range 3000 {
		start := time.Date(2024, 1, 29, 0, 0, random.IntN(5*86400), random.IntN(3)*5e8, time.UTC)
		end := start.Add(time.Duration(random.IntN(5))*15*time.Minute + time.Duration(random.IntN(3)-1)*time.Second/2)
		x, y := fmt.Sprintf("%.*f", 12+random.IntN(12), random.NormFloat64()*2), fmt.Sprint(random.IntN(4))
		cells := []string{cell(start.Format(layout)), cell(end.Format(layout)), cell(x), cell(y)}
		text = append(text, strings.Join(cells, ","))
	}
	return strings.Join(text, "\r\n")
}

func TestLoopsOverColumnsAgreeWithSingleRows(t *testing.T) {
	conditions := []string{
		"x > 1.5", "x not between -1.5 and 1.5", "x < -1.5 or x >= 1.5", "x != 1.5", "x > '$1'",
		"start >= 2024-01-31", "start <= 2024-01-31", "start > 2024-01-31 00:00:00.25", "start = 2024-01-31",
		"start >= 2024-01-30 and not start >= '2024-02-01'", "start between 2024-01-30 and 2024-01-31",
		"end - start > 30m", "end - start = 30m", "end - start <= 30m500ms", "date(end) - start >= -12h", "x - y > 1s",
		"abs(x) > 2 * y", "-x / 3 <= y + 0.5",
		"x * (1 - coalesce(y, 0)) > 1.5", "round(x) * length(y) = 2", "abs(floor(x) - trim(y)) <= 1", "x % y + x > 1",
	}
	layouts := []string{time.DateTime, time.RFC3339Nano, "01/02/2006 15:04:05", "02.01.2006 15:04:05"}
	random := rand.New(rand.NewPCG(3, 4))
	for i, layout := range layouts {
		text, zone := measurements(random, layout), []*time.Location{time.UTC, time.FixedZone("", -5*3600)}[i/3]
		for _, condition := range conditions {
			filter := rowsift.MustCompile(condition, rowsift.WithZone(zone))
			run := func(maxRowBytes int) string {
				var kept, bad bytes.Buffer
				source := rows.Source{Name: "in.csv", Reader: strings.NewReader(text)}
				in, job := rows.Input{MaxRowBytes: maxRowBytes, Sources: []rows.Source{source}}, rows.FilterOptions{}
				in.Nulls = [][]string{nil, {"soon", "NA"}, {"1.5", "5"}, nil}[i]
				job.Select = [][]string{nil, nil, {"x", "start"}, {"y", "twice=2*x"}}[i]
				job.Kept, job.OnBadRow = &kept, func(row *rows.RowError) error {
					fmt.Fprintln(&bad, row)
					return nil
				}
				summary, err := rows.Filter(context.Background(), in, filter, job)
				if err != nil {
					t.Fatalf("%s: %v", condition, err)
				}
				return fmt.Sprintf("%+v\n%s\n%s", summary.Counts, &kept, &bad)
			}
			if got, want := run(0), run(csvscan.MaxBatchedRow-1); got != want {
				t.Errorf("%s, with times as %s\ngot  %.80s\nwant %.80s", condition, layout, got, want)
			}
		}
	}
}
