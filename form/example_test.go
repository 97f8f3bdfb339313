package form_test

import (
	"fmt"
	"log"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/lang"
)

func ExampleParse() {
	f, err := form.Parse([]byte(`conditions: [{field: age, operator: Less than, value: 30}]`))
	if err != nil {
		log.Fatal(err)
	}
	condition, err := f.Translate()
	if err != nil {
		log.Fatal(err)
	}
	filter, err := rowsift.Compile(condition.Source)
	if err != nil {
		log.Fatal(condition.Explain(err)) // with lines and columns in the form
	}
	fmt.Println(filter.Match(map[string]any{"age": 25}))
	// Output: true <nil>
}

func ExampleOf() {
	f, err := form.Of(rowsift.MustCompile("not (age < 30 or name is null)").AST(), "")
	if err != nil {
		log.Fatal(err)
	}
	text, _ := f.YAML()
	fmt.Print(string(text))
	// Output:
	// version: 1
	// match: all
	// conditions:
	//   - {field: age, not: true, operator: less than, value: 30}
	//   - {field: name, operator: is not null}
}

func ExampleOperators() {
	for _, operator := range form.Operators(lang.TypeOf(lang.List)) {
		fmt.Printf("%s: %q, takes %s\n", operator.Name, operator.Label, operator.Takes)
	}
	// Output:
	// contains: "Contains", takes value
	// does not contain: "Does not contain", takes value
	// is null: "Is null", takes nothing
	// is not null: "Is not null", takes nothing
	// is empty: "Is empty", takes nothing
	// is not empty: "Is not empty", takes nothing
	// is null or empty: "Is null or empty", takes nothing
}
