package rows_test

import (
	"context"
	"fmt"
	"log"
	"os"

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
