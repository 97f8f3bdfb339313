package rows_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

func ExampleFilter() {
	filter := rowsift.MustCompile("dep_delay > 90")
	summary, err := rows.Filter(context.Background(), rows.Files("../examples/flights.csv"), filter, rows.FilterOptions{
		Kept:   os.Stdout,
		Select: []string{"carrier", "flight"},
		Write:  rows.WriteOptions{Format: rows.JSONLines},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Kept, "of", summary.Read)
	// Output:
	// {"carrier":"AA","flight":"1187"}
	// {"carrier":"UA","flight":"15"}
	// 2 of 16
}

// Malformed and invalid rows stop a run unless OnBadRow takes them.
func ExampleFilter_badRows() {
	in := rows.Input{
		Sources: []rows.Source{{Name: "stock", Reader: strings.NewReader("item;count\nbolt;12\nnut;3;extra\n")}},
	}
	summary, err := rows.Filter(context.Background(), in, rowsift.MustCompile("count > 10"), rows.FilterOptions{
		OnBadRow: func(bad *rows.RowError) error {
			fmt.Printf("line %d: %s", bad.Line, bad.Text)
			return nil
		},
	})
	fmt.Println(summary.Kept, summary.Bad, err)
	// Output:
	// line 3: nut;3;extra
	// 1 1 <nil>
}

// A job of your own: the first column in capitals, worked out on all cores and written in order.
func ExampleRun() {
	shout := func(row *rows.Row, out *rows.Output) error {
		out.Kept = fmt.Appendln(out.Kept, strings.ToUpper(row.Cells[0]))
		out.Keep()
		return nil
	}
	in := rows.Input{Sources: []rows.Source{{Name: "stock", Reader: strings.NewReader("item,count\nbolt,12\nnut,3\n")}}}
	_, err := rows.Run(context.Background(), in, rows.Job{
		Kept: os.Stdout,
		Start: func(layout *rows.Layout) (rows.Plan, error) {
			if layout.Format.IsJSON() {
				return rows.Plan{}, fmt.Errorf("%s has no columns", layout.Name)
			}
			return rows.Plan{Cells: []int{0}, NewWork: func() rows.Work { return shout }}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// BOLT
	// NUT
}

// The name decides the format and the compression, and a failed run leaves no file.
func ExampleCreate() {
	ctx := context.Background()
	late, err := rows.Create(ctx, "late.jsonl.gz")
	if err != nil {
		log.Fatal(err)
	}
	defer late.Discard()
	_, err = rows.Filter(
		ctx,
		rows.Files("flights.csv"),
		rowsift.MustCompile("dep_delay > 90"),
		rows.FilterOptions{Kept: late},
	)
	if err == nil {
		err = rows.Commit(late)
	}
	fmt.Println(err)
}
