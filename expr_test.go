package rowsift_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

func ExampleCompileExpr() {
	key, _ := rowsift.CompileExpr("concat(lower(country), '.', if(total > 1000, 'large', 'small'))")
	fmt.Println(key.Eval(map[string]any{"country": "NO", "total": 1250}))
	// Output: no.large <nil>
}

func evaluate(t *testing.T, source string, row any, options ...rowsift.Option) (any, error) {
	t.Helper()
	e, err := rowsift.CompileExpr(source, options...)
	if err != nil {
		t.Fatal(err)
	}
	return e.Eval(row)
}

func TestAnExpressionGivesGoValues(t *testing.T) {
	type line struct{ Price float64 }
	type invoice struct {
		Name  string
		Count int
		Due   time.Time
		Lines []line
		Note  *string
	}
	due := time.Date(2024, 1, 31, 9, 0, 0, 0, time.UTC)
	row := invoice{"Ann", 3, due, []line{{0.1}, {0.2}}, nil}
	raw, _ := json.Marshal(row)
	var decoded map[string]any
	if err := json.Unmarshal(raw, &decoded); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]any{
		"upper(Name)":                      "ANN",
		"length(Name) * 2":                 int64(6),
		"$total":                           0.3,
		"Count > 2":                        true,
		"Note":                             nil,
		"Note > 2":                         nil,
		"Due + 1h":                         due.Add(time.Hour),
		"Count * 1m":                       3 * time.Minute,
		"Lines[*].Price":                   []any{0.1, 0.2},
		"Lines[0]":                         map[string]any{"Price": 0.1},
		"Lines[0].Price + 1e-18 * Count":   json.Number("0.100000000000000003"),
		"coalesce(try(number(Name)), 'x')": "x",
	} {
		for _, row := range []any{row, &row, decoded, json.RawMessage(raw)} {
			total := rowsift.WithDefinitions(map[string]string{"total": "sum(Lines[*].Price)"})
			if got, err := evaluate(t, source, row, total); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s of a %T is %#v, %v; want %#v", source, row, got, err, want)
			}
		}
	}
	if got, _ := evaluate(t, "level", named{"level": slog.LevelWarn}); got != "WARN" {
		t.Errorf("an enum gives %#v", got)
	}
}

func TestAnExpressionsValueOutlivesItsRow(t *testing.T) {
	e, _ := rowsift.CompileExpr("[a, upper(a), o]")
	row := json.RawMessage(`{"a": "x", "o": {"k": "v"}}`)
	got, err := e.Eval(row)
	clear(row)
	if _, err := e.Eval(json.RawMessage(`{"a": "y"}`)); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(got) != "[x X map[k:v]]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTheErrorsOfAnExpression(t *testing.T) {
	if _, err := rowsift.CompileExpr("lowr(a)"); !isMistake(err) {
		t.Errorf("an unknown function gives %v", err)
	}
	if _, err := evaluate(t, "Nmae", struct{ Name string }{}); !isMistake(err) {
		t.Errorf("a field that the struct lacks gives %v", err)
	}
	for _, source := range []string{"n + 1", "l", "n > 1"} {
		_, err := evaluate(t, source, named{"n": "many", "l": []any{make(chan int)}})
		if _, ok := errors.AsType[*rowsift.InvalidError](err); !ok {
			t.Errorf("%s gives %v", source, err)
		}
	}
	for _, row := range []any{nil, 5, (*struct{ N int })(nil), json.RawMessage(`{"N"`)} {
		if got, err := evaluate(t, "N", row); err == nil {
			t.Errorf("%#v is taken for a row, and gives %v", row, got)
		}
	}
	if _, err := (*rowsift.Expr)(nil).Eval(named{}); err == nil {
		t.Error("a nil expression gives no error")
	}
}
