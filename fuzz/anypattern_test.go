package fuzz_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
)

// Patterns on one text share a pass over it, unless something stands between each and the or.
func TestJoinedPatternsAnswerAsEachAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	word := func() string { return pick("ab", "Ba", "é", "12", "sk") + pick("", "a", "e\u0301", "S") }
	for range 300 {
		op, not := " or ", ""
		if random.IntN(3) == 0 {
			op, not = " and ", "not "
		}
		var joined, apart []string
		for range 3 + random.IntN(20) {
			test := pick("contains '%s'", "ilike '%%%s%%'", "like '%s%%'", `matches '%s\d?\b'`, "ends with '%s'", "= '%s'")
			part := not + pick("a", "a", "a", "b", "lower(b)") + " " + fmt.Sprintf(test, word())
			joined, apart = append(joined, part), append(apart, "("+part+" and "+part+" or "+part+")")
		}
		verdict := pick(") is true", ") is false")
		fast := rowsift.MustCompile("(" + strings.Join(joined, op) + verdict)
		slow := rowsift.MustCompile("(" + strings.Join(apart, op) + verdict)
		for range 20 {
			value := func() any {
				text := word() + pick("", " ", strings.Repeat("-", 40)) + word()
				return []any{text, text, text, "none", nil, 12, []any{word()}, map[string]any{word(): 1}}[random.IntN(8)]
			}
			row := map[string]any{"a": value(), "b": value()}
			got, err := fast.Match(row)
			if want, wantErr := slow.Match(row); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%v on %q gives %v, %v; want %v, %v", fast, row, got, err, want, wantErr)
			}
		}
	}
}
