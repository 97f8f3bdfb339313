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
			test := pick("contains '%s'", "ilike '%%%s%%'", "like '%s%%'", `matches '%s\d?\b'`,
				"ends with '%s'", "= '%s'")
			part := not + pick("a", "a", "a", "b", "lower(b)") + " " + fmt.Sprintf(test, word())
			joined, apart = append(joined, part), append(apart, "("+part+" and "+part+" or "+part+")")
		}
		verdict := pick(") is true", ") is false")
		fast := rowsift.MustCompile("(" + strings.Join(joined, op) + verdict)
		slow := rowsift.MustCompile("(" + strings.Join(apart, op) + verdict)
		for range 20 {
			value := func() any {
				text := word() + pick("", " ", strings.Repeat("-", 40)) + word()
				values := []any{text, text, text, "none", nil, 12, []any{word()}, map[string]any{word(): 1}}
				return values[random.IntN(len(values))]
			}
			row := map[string]any{"a": value(), "b": value()}
			got, err := fast.Match(row)
			if want, wantErr := slow.Match(row); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%v on %q gives %v, %v; want %v, %v", fast, row, got, err, want, wantErr)
			}
		}
	}
}

func TestASetFindsPatternsByTheirWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	word := func() (text string) {
		for range 1 + random.IntN(3) {
			text += pick("ab", "Ba", "é", "e\u0301", "12", "sk", "ſK", "я")
		}
		return text
	}
	test := func() string {
		operation := pick("contains '%s'", "ilike '%%%s%%'", "like 'a%%%s%%'", `matches '(%s|zz)\b'`, "= '%s'")
		return pick("a", "a", "b", "lower(b)", "l[*]") + " " + fmt.Sprintf(operation, word())
	}
	set, rules := new(rowsift.Set), map[string]*rowsift.Filter{}
	for range 900 {
		name := fmt.Sprint("r", random.IntN(150))
		f, err := rowsift.Compile(test() + pick("", "", " and "+test(), " or "+test(), " and n > 1"))
		if err != nil { // as when lower() could never match
			continue
		}
		rules[name] = f
		set.Add(name, f)
		value := func() any {
			text := word() + pick("", " ", strings.Repeat("-", 40)) + word()
			return []any{text, text, text, text, nil, 12, []any{word()}}[random.IntN(7)]
		}
		row := map[string]any{"a": value(), "b": value(), "l": []any{word(), word()}, "n": pick("1", "2", "2", "x")}
		expectAsAlone(t, set, rules, row)
	}
}
