package flatten_test

import (
	"fmt"
	"log"

	"github.com/rowsift/rowsift/nested/flatten"
)

func ExampleReader_Rows() {
	table, err := flatten.New([]flatten.Column{
		{Path: "id", Type: flatten.Integer},
		{Path: "items[*].sku"},
	}, flatten.Options{})
	if err != nil {
		log.Fatal(err)
	}
	reader := table.NewReader()
	for cells, err := range reader.Rows([]byte(`{"id":"7","items":[{"sku":"pen"},{"sku":"ink"}]}`)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(cells)
	}
	// Output:
	// [7 "pen"]
	// [7 "ink"]
}

func ExampleFinder() {
	finder := flatten.NewFinder("")
	for _, row := range []string{`{"id":1}`, `{"id":2,"items":[{"id":3}]}`} {
		if _, err := finder.Add([]byte(row)); err != nil {
			log.Fatal(err)
		}
	}
	table, err := flatten.New(finder.Columns(), flatten.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, column := range table.Columns() {
		fmt.Println(column.Name, "=", column.Path)
	}
	// Output:
	// id = id
	// items_id = items[*].id
}
