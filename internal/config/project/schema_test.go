package project_test

import (
	"testing"

	"github.com/rowsift/rowsift/internal/config/project"
)

func TestIsSchema(t *testing.T) {
	for text, want := range map[string]bool{
		`{"$schema":"x"}`:                                        true,
		`{"type":"object"}`:                                      true,
		`{"properties":{"a":{"type":"string"}}}`:                 true,
		`{"type":"objekt","properties":{"a":{}}}`:                true,
		`{"type":"object","properties":{"a":"int"},"version":2}`: true,
		`{"type":"array","items":{"type":"object"}}`:             true,
		`{"title":"Order","anyOf":[{}]}`:                         true,
		`{"type":"Feature","properties":{"a":{}},"geometry":{}}`: false,
		`{"type":"click","properties":{"x":1}}`:                  false,
		`{"title":"a","items":[{"b":1}]}`:                        false,
		`{"type":"object","size":3}`:                             false,
		"{\"type\":\"object\"}\n{\"type\":\"object\"}":           false,
		`[{"a":1}]`: false,
		"a,b\n1,2":  false,
	} {
		if got := project.IsSchema(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
