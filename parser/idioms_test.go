package parser

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/lang"
)

func TestIdioms(t *testing.T) {
	text, err := os.ReadFile("testdata/idioms.txt")
	if err != nil {
		t.Fatal(err)
	}
	var sources []string
	for _, line := range regexp.MustCompile(`(?m)^([^#].*?) +([⇒⊢]) (.*)$`).FindAllStringSubmatch(string(text), -1) {
		source, fixed, want := line[1], line[2] == "⇒", line[3]
		sources = append(sources, source)
		_, err := Parse(source)
		mistakes, ok := errors.AsType[*lang.Error](err)
		if !ok {
			t.Fatalf("%s parses", source)
		}
		d := mistakes.Diagnostics[0]
		if !fixed && (d.Fixes != nil || !strings.Contains(d.Message+d.Hint, want)) || fixed && (d.Fixes == nil || d.Fixes[0].Apply(source) != want) {
			t.Errorf("want %s, got %v", want, err)
		}
		if _, err := Parse(want); fixed && err != nil {
			t.Errorf("the fix of %s: %v", source, err)
		}
	}
	for i, pattern := range idiomPatterns() {
		if !slices.ContainsFunc(sources, pattern.MatchString) {
			t.Errorf("no example of %s", idioms[i].pattern)
		}
	}
}
