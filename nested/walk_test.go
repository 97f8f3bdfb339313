package nested_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested"
	"github.com/rowsift/rowsift/parser"
)

const row = `{"a": [{"n": 1}, {}, {"n": [2, 3]}], "o": {"0": 5, "k": 6, "\u006b": 7}, "none": [], "text": "xy"}`

func mustParsePath(t *testing.T, text string) lang.Path {
	t.Helper()
	path, err := parser.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestValuesAndFind(t *testing.T) {
	for text, want := range map[string][]string{
		".":         {row},
		"a[0].n":    {"1"},
		"a[-1].n":   {"[2, 3]"},
		"a[-3].n":   {"1"},
		"a[-4]":     {""},
		"a[3]":      {""},
		"a.n":       {""},
		"a[*].n":    {"1", "", "[2, 3]"},
		"a[*].n[*]": {"", "", "2", "3"},
		"a[#]":      {"0", "1", "2"},
		"o[0]":      {""},
		"o['0']":    {"5"},
		"o.k":       {"7"},
		"o[*]":      {"5", "7"},
		"o[#]":      {`"0"`, `"k"`},
		"o[].k":     {"7"},
		"none[*]":   nil,
		"text[0]":   {""},
		"gone.x[*]": {""},
	} {
		path := mustParsePath(t, text)
		if got := slices.Collect(nested.Values(row, path)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
		first := append(slices.DeleteFunc(want, func(value string) bool { return value == "" }), "")[0]
		if got := nested.Find(row, path); got != first {
			t.Errorf("%s: found %q, want %q", text, got, first)
		}
	}
}

func TestFindDoesNotAllocate(t *testing.T) {
	path := mustParsePath(t, "a[-1].n[1]")
	if allocs := testing.AllocsPerRun(10, func() { nested.Find(row, path) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestChildren(t *testing.T) {
	for json, want := range map[string]string{
		`[1, [2]]`: "[0]=1 [1]=[2]", `{"a b": 1, "c": {}}`: "`a b`=1 c={}", `"[1]"`: "", "": "",
	} {
		var got []string
		for step, child := range nested.Children(json) {
			got = append(got, lang.Path{step}.String()+"="+child)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", json, got, want)
		}
	}
}

func ExampleValues() {
	path, err := parser.ParsePath("items[*].sku")
	if err != nil {
		panic(err)
	}
	for value := range nested.Values(`{"items": [{"sku": "pen"}, {"sku": "ink"}]}`, path) {
		fmt.Println(value)
	}
	// Output:
	// "pen"
	// "ink"
}
