package rowsift_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strings"

	"github.com/rowsift/rowsift"
)

func Example() {
	f, err := rowsift.Compile("origin = 'JFK' and dep_delay > 60")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Match(map[string]any{"origin": "JFK", "dep_delay": 75}))
	fmt.Println(f.MatchJSON([]byte(`{"origin": "JFK", "dep_delay": 5}`)))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleCompileFor() {
	type Flight struct {
		Origin string `json:"origin"`
		Delay  int    `json:"dep_delay"`
	}
	late, _ := rowsift.CompileFor[Flight]("dep_delay > 60")
	fmt.Println(late.Match(&Flight{Origin: "JFK", Delay: 75}))

	_, err := rowsift.CompileFor[Flight]("orign = 'JFK'")
	fmt.Println(err)
	// Output:
	// true <nil>
	// 1:1: there is no field orign; did you mean origin? [unknown-field]
	//     orign = 'JFK'
	//     ^^^^^
	//   fix:  origin = 'JFK'
}

func ExampleFilter_BindCSV() {
	records, _ := csv.NewReader(strings.NewReader("Origin State,Cost\nTexas,120\nOhio,\n")).ReadAll()
	costly, _ := rowsift.MustCompile("origin_state != 'Utah' and cost > 100").BindCSV(records[0])
	for _, record := range records[1:] {
		fmt.Println(costly.Test(record))
	}
	// Output:
	// true <nil>
	// unknown <nil>
}

type request struct{ *http.Request }

func (r request) Field(name string) (any, bool) {
	switch name {
	case "method":
		return r.Method, true
	case "path":
		return r.URL.Path, true
	}
	return nil, false
}

func ExampleRow() {
	r, _ := http.NewRequest(http.MethodPost, "/admin/users", nil)
	fmt.Println(rowsift.MustCompile("method != 'GET' and path glob '/admin/*'").Match(request{r}))
	// Output: true <nil>
}

func ExampleFilter_Rebind() {
	late := rowsift.MustCompile("delay > $limit", rowsift.WithParams(map[string]any{"limit": 60}))
	veryLate, _ := late.Rebind(map[string]any{"limit": 180})

	row := map[string]any{"delay": 75}
	fmt.Println(late.Match(row))
	fmt.Println(veryLate.Match(row))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleWithFunc() {
	domain := func(email string) string { return email[strings.LastIndex(email, "@")+1:] }
	f := rowsift.MustCompile("domain(email) = 'example.com'", rowsift.WithFunc("domain", domain))
	fmt.Println(f.Match(map[string]string{"email": "ann@example.com"}))
	// Output: true <nil>
}

func ExampleAnd() {
	guard := rowsift.MustCompile("tenant = $id", rowsift.WithParams(map[string]any{"id": 7}))
	theirs, _ := rowsift.Compile("size > 10 or true")
	fmt.Println(rowsift.And(guard, theirs).Match(map[string]any{"tenant": 8}))
	// Output: false <nil>
}

func ExampleWithType() {
	type Money struct{ cents int64 }
	dollars := rowsift.WithType(func(m Money) any { return float64(m.cents) / 100 })
	f := rowsift.MustCompile("sum(prices) = 3.75", dollars)
	fmt.Println(f.Match(map[string]any{"prices": []Money{{125}, {250}}}))
	// Output: true <nil>
}

func ExampleFilter_Given() {
	policy := rowsift.MustCompile("user.role = 'admin' or owner = user.id")
	rest, _ := policy.Given(map[string]any{"user": map[string]any{"role": "clerk", "id": 7}})
	fmt.Println(rest) // owner = 7
	// Output: owner = 7
}

func ExampleError() {
	source := "status = null"
	_, err := rowsift.Compile(source)
	var mistakes *rowsift.Error
	if errors.As(err, &mistakes) {
		d := mistakes.Diagnostics[0]
		for _, fix := range d.Fixes {
			fmt.Println(d.Line, d.Column, d.Code, "|", fix.Apply(source))
		}
	}
	// Output: 1 1 null-comparison | status is null
}

func ExampleInvalidError() {
	_, err := rowsift.MustCompile("weight > 10").Match(map[string]any{"weight": "20 kg"})
	var invalid *rowsift.InvalidError
	if errors.As(err, &invalid) {
		fmt.Println(invalid.Message)
		fmt.Println(invalid.Redacted())
	}
	// Output:
	// weight is '20 kg', which is not a number
	// weight is text that is not a number [unreadable]
	//     weight > 10
	//     ^^^^^^
	//   hint: guard against such values, or make them null with try(weight > 10)
}

func ExampleCondition() {
	var config struct {
		Keep rowsift.Condition `json:"keep"`
	}
	if err := json.Unmarshal([]byte(`{"keep": "Level IN ('warn','error')"}`), &config); err != nil {
		log.Fatal(err)
	}
	keep, _ := config.Keep.Compile()
	fmt.Println(keep, keep.Fields())
	// Output: Level in ('warn', 'error') [Level]
}

func ExampleSelect() {
	rows := []map[string]any{{"n": 1}, {"n": 5}, {"n": 9}}
	for row, err := range rowsift.Select(rowsift.MustCompile("n > 3"), slices.Values(rows)) {
		fmt.Println(row, err)
	}
	// Output:
	// map[n:5] <nil>
	// map[n:9] <nil>
}

func ExampleSet() {
	rules := rowsift.NewSet(map[string]*rowsift.Filter{
		"page":    rowsift.MustCompile("status >= 500"),
		"billing": rowsift.MustCompile("path starts with '/pay'"),
		"slow":    rowsift.MustCompile("took > 2s"),
	})
	fmt.Println(rules.MatchJSON(nil, []byte(`{"status": 503, "path": "/pay/card", "took": "80ms"}`)))
	// Output: [billing page] <nil>
}
