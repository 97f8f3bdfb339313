package schema_test

import (
	"fmt"
	"log"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/schema"
)

func ExampleParse() {
	file := []byte(`{"properties": {"total": {"type": "number"}}}`)

	s, err := schema.Parse(file)
	if err != nil {
		log.Fatal(err)
	}
	_, err = rowsift.Compile("totl > 100", rowsift.WithSchema(s.Row))
	fmt.Println(err)
	// Output:
	// 1:1: there is no field totl; did you mean total? [unknown-field]
	//     totl > 100
	//     ^^^^
	//   fix:  total > 100
}
