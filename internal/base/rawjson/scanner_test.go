package rawjson

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// planFor returns a plan for dotted paths, and their slots.
func planFor(paths ...string) (*Plan, []Slot) {
	plan := NewPlan(DefaultDepth)
	slots := make([]Slot, len(paths))
	for i, path := range paths {
		for key := range strings.SplitSeq(path, ".") {
			slots[i] = plan.Key(slots[i], key)
		}
	}
	return plan, slots
}

func TestScan(t *testing.T) {
	plan, slots := planFor("a", "b", "b.c", "b.c.d")
	s := plan.NewScanner()
	tests := []struct {
		row  string
		want []string
	}{
		{`{}`, []string{"", "", "", ""}},
		{`{"a":-1.5,"b":{"c":{"d":null}}}`, []string{"-1.5", `{"c":{"d":null}}`, `{"d":null}`, "null"}},
		{" { \"a\" : [ 1 ] ,\r\n\"b\" : { } }\r\n", []string{"[ 1 ]", "{ }", "", ""}},
		{`{"a":1,"\u0061":"two"}`, []string{`"two"`, "", "", ""}},
		{`{"b":{"c":{"d":1}},"b":2}`, []string{"", "2", "", ""}},
		{`{"b":{"c":{"d":1}},"b":{"c":{}}}`, []string{"", `{"c":{}}`, "{}", ""}},
		{`{"b":[{"c":1}],"x":{"a":1}}`, []string{"", `[{"c":1}]`, "", ""}},
	}
	for _, test := range tests {
		for range 2 { // the second time, the keys are guessed
			if err := s.Scan([]byte(test.row)); err != nil {
				t.Fatalf("%s: %v", test.row, err)
			}
			for i, slot := range slots {
				if s.Spans[slot] != test.want[i] {
					t.Errorf("%s: path %d is %q, want %q", test.row, i, s.Spans[slot], test.want[i])
				}
			}
		}
	}
}

func TestErrors(t *testing.T) {
	tests := []struct {
		row   string
		cause Cause
		want  string
	}{
		{``, Truncated, "1: it ends too soon; expected a value"},
		{`{"a":1`, Truncated, "7: it ends too soon; expected ',' or '}'"},
		{`{"a":"x`, Truncated, "8: it ends too soon; expected a closing quote"},
		{`{"a":tr`, Truncated, "8: it ends too soon; expected the rest of true"},
		{"{\"a\":\"\xe2\x82", Truncated, "9: it ends too soon; expected the rest of a character"},
		{`[1]`, NotObject, "1: a row must be an object ({…}), found a list"},
		{"\x1b[2J", NotObject, "1: a row must be an object ({…}), found the character U+001B"},
		{"{\"a\":\"caf\xe9 \"}", NotUTF8, "10: the text is not UTF-8 (found the byte 0xE9)"},
		{`{"a":` + strings.Repeat("[", 100_000), TooDeep, "1005: lists and objects are nested more than 1000 deep"},
		{`{'a':1}`, Malformed, "2: expected a key in double quotes, found a single quote"},
		{`{"a":1,}`, Malformed, "8: expected a key in double quotes, found '}'"},
		{`{"a":NaN}`, Malformed, "6: expected a value, found 'NaN'"},
		{`{"a":007}`, Malformed, "6: a number cannot have a leading zero"},
		{`{"a":1.}`, Malformed, "8: expected a digit, found '}'"},
		{`{"a":"C:\dir"}`, Malformed, `10: expected one of " \ / b f n r t u after the backslash, found 'dir'`},
		{"{\"a\":\"\t\"}", Malformed, `7: found a tab inside quotes; close the quotes or write it as \t`},
		{`{"a":1}{`, Malformed, "8: expected nothing after the end of the value, found '{'"},
	}
	s := NewPlan(DefaultDepth).NewScanner()
	for _, test := range tests {
		err := s.Scan([]byte(test.row))
		got, ok := errors.AsType[*SyntaxError](err)
		if !ok || got.Cause != test.cause || got.Error() != "bad JSON at byte "+test.want {
			t.Errorf("%.30q: got %#v, want cause %d and %s", test.row, err, test.cause, test.want)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	if _, err := Validate(`[{"a":[]}]`, 3); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Validate(`[{"a":[]}]`, 2); err == nil {
		t.Error("past the limit: no error")
	}
}

func TestMoreKeysThanAScannerRemembers(t *testing.T) {
	plan := NewPlan(DefaultDepth)
	want := []string{""}
	var members []string
	for i := range 2 * maxHeads {
		key := fmt.Sprint(strings.Repeat("k", i%(2*maxHeadSize)), i)
		plan.Key(plan.Key(Root, key), "n")
		want = append(want, fmt.Sprintf(`{"n":%d}`, i), fmt.Sprint(i))
		members = append(members, fmt.Sprintf(`%q:{"n":%d}`, key, i))
	}
	s := plan.NewScanner()
	for range 3 {
		want[Root] = "{" + strings.Join(members, ",") + "}"
		if err := s.Scan([]byte(want[Root])); err != nil || !slices.Equal(s.Spans, want) {
			t.Fatalf("wrong spans; error %v", err)
		}
		slices.Reverse(members)
	}
}

const order = `{"id":48213,"placed":"2024-03-09T14:05:00Z","status":"shipped",` +
	`"total":-129.95,"gift":false,"note":null,` +
	`"customer":{"name":"Zoë \"Z\" Example","country":"NZ","tier":2},"tags":["new","sale"],` +
	`"link":"https://shop.example/orders/48213/receipt","weight":1.5e3,"items":3}`

func BenchmarkScan(b *testing.B) {
	plan, _ := planFor("status", "total", "customer.country", "items")
	row := []byte(order)
	for _, vector := range slices.Compact([]bool{false, bitmap.HasVectors}) {
		b.Run(fmt.Sprint("vector=", vector), func(b *testing.B) {
			s := plan.NewScanner()
			s.parser.vector = vector
			b.SetBytes(int64(len(row)))
			for b.Loop() {
				if err := s.Scan(row); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestElements(t *testing.T) {
	plan, slots := planFor("a")
	element, _ := planFor("x")
	plan.Each(slots[0], element)
	s := plan.NewScanner()
	tests := map[string][]string{
		`{"a":[{"x":1}, 2, {"y":{"x":3}}]}`: {`{"x":1}`, "1", "2", "", `{"y":{"x":3}}`, ""},
		`{"a":[1],"a":[2]}`:                 {"2", ""},
		`{"a":[1],"a":{"x":2}}`:             nil,
		`{"b":[1]}`:                         nil,
		`{"a":[` + strings.Repeat("1,", maxListSpans) + `1]}`: nil,
	}
	for row, want := range tests {
		if err := s.Scan([]byte(row)); err != nil || !slices.Equal(s.Elements(slots[0]), want) {
			t.Errorf("%.40s: got %.9q, %v; want %q", row, s.Elements(slots[0]), err, want)
		}
	}
	err := s.Scan([]byte(`{"a":[{"x":01}]}`))
	if err == nil || !strings.Contains(err.Error(), "byte 12: a number cannot") {
		t.Errorf("a fault in an element gives %v", err)
	}
}

func TestAnotherCheckOfUTF8(t *testing.T) {
	plan, slots := planFor("a")
	plan.Each(slots[0], NewPlan(DefaultDepth))
	var checked []string
	s := plan.NewScanner().CheckUTF8With(func(text []byte) bool {
		checked = append(checked, string(text))
		return true
	})
	const rest = `é"],"b":"plain","c":"été"}` // is checked once, from the first byte that needs it
	if err := s.Scan([]byte(`{"a":["caf` + rest)); err != nil || !slices.Equal(checked, []string{rest}) {
		t.Errorf("checked %q, %v", checked, err)
	}
}

func TestDepth(t *testing.T) {
	plan, slots := planFor("a")
	plan.Each(slots[0], NewPlan(DefaultDepth))
	s := plan.NewScanner()
	for row, want := range map[string]int{`{"b":1}`: 1, `{"a":[{"x":[]}],"b":{}}`: 4, `{"b":[[]],"c":[]}`: 3} {
		if err := s.Scan([]byte(row)); err != nil || s.Depth() != want {
			t.Errorf("%s: depth %d, %v", row, s.Depth(), err)
		}
	}
}
