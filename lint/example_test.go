package lint_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
)

func ExampleCondition() {
	type Order struct {
		Total float64 `json:"total"`
	}
	options := lint.Options{Schema: schema.For[Order]()}
	for _, f := range lint.Condition("total > 5 and total < 3", options) {
		fmt.Printf("%d:%d %s %s: %s\n", f.Line, f.Column, f.Severity, f.Code, f.Message)
	}
	// Output: 1:1 error never-true: total > 5 and total < 3 are never both true
}

func ExampleFile() {
	const config = "routes:\n  - when: name like 'test*'\n"
	report, err := lint.File("routes.yaml", config, []string{"routes[*].when"}, lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d:%d %s\n", f.File, f.Line, f.Column, f.Code)
	}
	fmt.Println(report.Summary())
	// Output:
	// routes.yaml:2:21 wrong-wildcard
	// checked 1 condition in 1 file: 1 warning
}

// Lint never calls a function, so this is one code that only a row can give.
func Example_functionFailed() {
	f := rowsift.MustCompile("is_known(user)", rowsift.WithFunc("is_known", func(string) (bool, error) {
		return false, errors.New("the directory is down")
	}))
	_, err := f.Match(map[string]any{"user": "ada"})
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); ok {
		fmt.Printf("[%s]\n", invalid.Code)
	}
	// Output: [function-failed]
}
