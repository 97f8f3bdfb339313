package rows_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

const benchRows = 200_000

// flights makes rows of the given form, which has verbs for their twelve values.
func flights(form string) string {
	random := rand.New(rand.NewPCG(1, 1))
	airports := []string{"JFK", "LGA", "EWR", "DFW", "ATL", "ORD"}
	var text strings.Builder
	for range benchRows {
		fmt.Fprintf(
			&text,
			form,
			2013,
			1+random.IntN(12),
			1+random.IntN(31),
			random.IntN(2400),
			random.IntN(130)-10,
			random.IntN(2400),
			random.IntN(
				130,
			)-30,
			random.IntN(5000),
			random.IntN(999),
			airports[random.IntN(3)],
			airports[random.IntN(6)],
			random.IntN(3000),
		)
	}
	return text.String()
}

func benchInputs() [][2]string {
	const (
		header = "year,month,day,dep_time,dep_delay,arr_time,arr_delay,carrier,flight,tailnum,origin,dest,distance\n"
		plain  = "%d,%d,%d,%d,%d,%d,%d,AA,%d,N%dAA,%s,%s,%d\n"
		object = `{"year":%d,"month":%d,"day":%d,"dep_time":%d,"dep_delay":%d,"arr_time":%d,"arr_delay":%d,` +
			`"carrier":"AA","flight":%d,"tailnum":"N%dAA","origin":"%s","dest":"%s","distance":%d}`
	)
	return [][2]string{
		{"csv", header + flights(plain)},
		{"crlf", header + flights(strings.Replace(plain, "\n", "\r\n", 1))},
		{"quoted", header + flights(`"`+strings.NewReplacer(",", `","`, "\n", "\"\n").Replace(plain))},
		{"stray quotes", header + flights(strings.Replace(plain, "AA", `A"`, 1))},
		{"jsonl", flights(object + "\n")},
		{"array", "[" + flights(object+",") + "{}]"},
		{"concatenated", flights(object)},
	}
}

// BenchmarkRead measures the pipeline alone: four cells of a CSV row, or the validation of a JSON row.
func BenchmarkRead(b *testing.B) {
	job := rows.Job{Start: func(*rows.Layout) (rows.Plan, error) {
		return rows.Plan{Cells: []int{0, 2, 10, 11}, NewWork: func() rows.Work {
			return func(*rows.Row, *rows.Output) error { return nil }
		}}, nil
	}}
	for _, input := range benchInputs() {
		b.Run(input[0], func(b *testing.B) {
			b.SetBytes(int64(len(input[1])))
			for b.Loop() {
				if _, err := rows.Run(
					b.Context(),
					rows.Input{Sources: []rows.Source{file(input[1])}},
					job,
				); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*benchRows), "ns/row")
		})
	}
}

// BenchmarkFilter passes about half of the rows through.
func BenchmarkFilter(b *testing.B) {
	filter := rowsift.MustCompile("year = 2013 and day >= 16 and origin != dest")
	for _, input := range benchInputs() {
		b.Run(input[0], func(b *testing.B) {
			b.SetBytes(int64(len(input[1])))
			for b.Loop() {
				in := rows.Input{Sources: []rows.Source{file(input[1])}}
				if _, err := rows.Filter(b.Context(), in, filter, rows.FilterOptions{Kept: io.Discard}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
