package fuzz_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/rawjson"
)

var rawJSONSeeds = []string{
	`{"a":1,"b":{"a":"x","b":[1,{"a":2}]},"c":null}`,
	` { "a" : [ 1 , -2.5e+3 , true , false ] , "b" : { } , "" : [ ] } `,
	`{"b":{"a":1,"b":{"a":2}},"b":{"c":3},"\u0061":"\ud83d\ude00\ud83d \"\\\/\b\f\n\r\t"}`,
	`{"é":"naïve ☃ 😀","a long key, longer than one vector is":0.5,"\ud800":1}`,
	`{"a":"` + strings.Repeat(`\\`, 40) + `","b":` + strings.Repeat("9", 70) + `.5}`,
	`{"a":01}`, `{"a":1.}`, `{"a":tru}`, `{"a":1,}`, `{"a":"\x"}`, "{\"a\":\"\xff\"}", "{\"a\":\"\t\"}",
	`{"a":1}}`, `{"a":[1}`, `[1,"two"]`, `"text"`, `-0`, `nul`, ``,
}

func validRawJSON(text string) bool { return json.Valid([]byte(text)) && utf8.ValidString(text) }

// standardJSONDepth is where encoding/json gives up.
const standardJSONDepth = 10000

func FuzzJSONScan(f *testing.F) {
	for _, seed := range rawJSONSeeds {
		f.Add(seed)
	}
	keys := []string{"a", "b", "", "é", "\uFFFD", "a long key, longer than one vector is"}
	plan := rawjson.NewPlan(standardJSONDepth)
	type step struct {
		parent, slot rawjson.Slot
		key          string
	}
	var steps []step
	var grow func(parent rawjson.Slot, keys []string)
	grow = func(parent rawjson.Slot, keys []string) {
		for _, key := range keys {
			slot := plan.Key(parent, key)
			steps = append(steps, step{parent, slot, key})
			if key == "b" {
				grow(slot, keys[:len(keys)/2])
			}
		}
	}
	grow(rawjson.Root, keys)
	scanner := plan.NewScanner()

	f.Fuzz(func(t *testing.T, row string) {
		_ = scanner.Scan([]byte(row)) // keys already seen take the faster path
		err := scanner.Scan([]byte(row))
		trimmed := strings.Trim(row, " \t\r\n")
		if valid := validRawJSON(row) && trimmed[0] == '{'; valid != (err == nil) {
			t.Fatalf("Scan(%q) = %v, but valid is %v", row, err, valid)
		}
		if err != nil {
			syntax, ok := errors.AsType[*rawjson.SyntaxError](err)
			if !ok || syntax.Offset < 0 || syntax.Offset > len(row) {
				t.Fatalf("Scan(%q) = %#v, want a place in the row", row, err)
			}
			return
		}
		want := make([]string, len(steps)+1)
		want[rawjson.Root] = trimmed
		for _, s := range steps {
			want[s.slot] = standardJSONMembers(want[s.parent])[s.key]
		}
		if !slices.Equal(scanner.Spans, want) {
			t.Fatalf("Scan(%q)\n got %q\nwant %q", row, scanner.Spans, want)
		}
	})
}

func FuzzJSONNavigate(f *testing.F) {
	for _, seed := range rawJSONSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		span, err := rawjson.Validate(text, standardJSONDepth)
		if valid := validRawJSON(text); valid != (err == nil) {
			t.Fatalf("Validate(%q) = %v, but valid is %v", text, err, valid)
		}
		if err == nil {
			checkJSONSpan(t, span)
		}
	})
}

func FuzzJSONQuote(f *testing.F) {
	f.Add("plain <b> \"é\" \\ \x00\x1f\n\u2028 \xff")
	f.Fuzz(func(t *testing.T, text string) {
		quoted := rawjson.AppendQuoted(nil, text)
		var got string
		if err := json.Unmarshal(quoted, &got); err != nil || !utf8.Valid(quoted) || got != string([]rune(text)) {
			t.Fatalf("AppendQuoted(%q) = %s, which reads as %q, %v", text, quoted, got, err)
		}
	})
}

// standardJSONMembers returns an object's raw values, and none for other spans.
func standardJSONMembers(span string) map[string]string {
	var raw map[string]json.RawMessage
	_ = json.Unmarshal([]byte(span), &raw)
	members := map[string]string{}
	for key, value := range raw {
		members[key] = string(value)
	}
	return members
}

func checkJSONSpan(t *testing.T, span string) {
	var text string
	if span[0] == '"' && (json.Unmarshal([]byte(span), &text) != nil || rawjson.Text(span) != text) {
		t.Fatalf("Text(%s) = %q, want %q", span, rawjson.Text(span), text)
	}

	var want []json.RawMessage
	_ = json.Unmarshal([]byte(span), &want) // other kinds have no elements
	var elements []string
	for e, pos := rawjson.NextElement(span, 0); e != ""; e, pos = rawjson.NextElement(span, pos) {
		elements = append(elements, e)
		checkJSONSpan(t, e)
	}
	if !slices.EqualFunc(elements, want, func(a string, b json.RawMessage) bool { return a == string(b) }) {
		t.Fatalf("elements of %s = %q, want %q", span, elements, want)
	}

	members := map[string]string{}
	for k, v, pos := rawjson.NextMember(span, 0); k != ""; k, v, pos = rawjson.NextMember(span, pos) {
		members[rawjson.Text(k)] = v
		checkJSONSpan(t, v)
	}
	if want := standardJSONMembers(span); !maps.Equal(members, want) {
		t.Fatalf("members of %s = %q, want %q", span, members, want)
	}
	for _, key := range append(slices.Collect(maps.Keys(members)), "a") {
		if got := rawjson.Field(span, key); got != members[key] {
			t.Fatalf("Field(%s, %q) = %q, want %q", span, key, got, members[key])
		}
	}
}
