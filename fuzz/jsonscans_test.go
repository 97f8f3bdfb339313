package fuzz_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
)

func randomJSONItems(random *rand.Rand, depth int) string {
	scalars := []string{"1", "7", "2.5", "-3", `"a"`, `"\u0061"`, `"b\n"`, "null", "true", "1e1"}
	items := make([]string, random.IntN(6))
	switch choice := random.IntN(4); {
	case depth == 0 || choice == 0:
		return scalars[random.IntN(len(scalars))]
	case (choice == 1) == (depth%2 == 0):
		for i := range items {
			items[i] = fmt.Sprintf(`"%c":%s`, "pqv"[random.IntN(3)], randomJSONItems(random, random.IntN(depth)))
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	for i := range items {
		items[i] = randomJSONItems(random, depth-1)
	}
	return "[" + strings.Join(items, ", "[:1+random.IntN(2)]) + "]"
}

// Loops over raw JSON, and paths into json(), take their values from the scanner. Decoded rows do not.
func TestScannedValuesAnswerAsDecodedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, condition := range []string{
		"any(a, x -> x > 2)", "all(a, x -> x = 'a' or x = k)", "a[*].p = 'a' and a[*].q is null",
		"count(a, x -> x.p.q > 1 or exists(x.v)) = 1", "sum(a[*].p) > 3", "any(a.p, x -> x in (1, 'a'))",
		"any(a, x -> any(a, y -> x.p > y.p))", "any(a, x -> any(x.v, y -> y = x.p))", "a[*][0] = 7",
		"'a' in a[*].q", "a[*].p + a[*].q > k",
		"json(t).p > 1", "json(t).p.q = 'a'", "json(t).v is null", "any(json(t).p, x -> x = 7)",
	} {
		raw := rowsift.MustCompile(condition)
		decoded := rowsift.MustCompile(strings.ReplaceAll(condition, "json(t)", "a"))
		for range 1500 {
			items := randomJSONItems(random, 2+random.IntN(2))
			text := fmt.Appendf(nil, `{"a":%s,"k":7,"a":%s,"t":%[2]q}`, randomJSONItems(random, 3), items)
			var row map[string]any
			if err := json.Unmarshal(text, &row); err != nil {
				t.Fatal(err)
			}
			got, err := raw.MatchJSON(text)
			if want, wantErr := decoded.Match(row); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%s on %s gives %v, %v; want %v, %v", condition, text, got, err, want, wantErr)
			}
		}
	}
}

func TestRawNumbersAnswerAsDecodedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	number := func() string {
		return pick("", "", "-") + pick("0", "1", "2", "3", "12") + pick("", ".0", ".5", ".999", ".25e1", ".5E-1")
	}
	for range 200 {
		f, err := rowsift.Compile("x " + pick("> ", ">= ", "< ", "<= ", "= ", "between "+number()+" and ") + number())
		for i := 0; i < 40 && err == nil; i++ {
			text, row := []byte(`{"x":`+number()+`}`), map[string]any{}
			if err := json.Unmarshal(text, &row); err != nil {
				t.Fatal(err)
			}
			got, _ := f.MatchJSON(text)
			if want, _ := f.Match(row); got != want {
				t.Fatalf("%v on %s gives %v", f, text, got)
			}
		}
	}
}
