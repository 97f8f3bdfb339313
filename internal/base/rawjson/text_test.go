package rawjson

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestTextAndQuotingAgreeWithEncodingJSON(t *testing.T) {
	for _, text := range []string{
		"", "plain", "Zoë 😀", "\"\\/\b\f\n\r\t\x00\x1f\x7f", "bad \xff\xfe bytes \xe2\x82", strings.Repeat("é\n", 20),
	} {
		var got, want string
		quoted := AppendQuoted(nil, text)
		theirs, _ := json.Marshal(text)
		if err := json.Unmarshal(quoted, &got); err != nil || json.Unmarshal(theirs, &want) != nil || got != want {
			t.Errorf("AppendQuoted(%q) = %s, %v", text, quoted, err)
		}
		if got := Text(string(theirs)); got != want {
			t.Errorf("Text(%s) = %q, want %q", theirs, got, want)
		}
	}
	if got := Text(`"\ud83d\ude00 \ud83d \ude00\u0041"`); got != "😀 \uFFFD \uFFFDA" {
		t.Errorf("surrogates give %q", got)
	}
}

func TestWalkingASpan(t *testing.T) {
	const object = `{ "a" : [ 1, "]" , {"b": 2} ], "\u0062": 1, "b": "x y" }`
	want := []Member{{"a", `[ 1, "]" , {"b": 2} ]`}, {"b", `"x y"`}}
	if got := Members(object); !slices.Equal(got, want) {
		t.Errorf("Members = %q, want %q", got, want)
	}
	var elements []string
	array := Field(object, "a")
	for element, pos := NextElement(array, 0); element != ""; element, pos = NextElement(array, pos) {
		elements = append(elements, element)
	}
	if want := []string{"1", `"]"`, `{"b": 2}`}; !slices.Equal(elements, want) {
		t.Errorf("elements = %q, want %q", elements, want)
	}
	if got := Field(object, "c") + Field(array, "b"); got != "" {
		t.Errorf("a missing key gives %q", got)
	}
	if got := string(AppendCompact(nil, object)); got != `{"a":[1,"]",{"b":2}],"\u0062":1,"b":"x y"}` {
		t.Errorf("AppendCompact = %s", got)
	}
}
