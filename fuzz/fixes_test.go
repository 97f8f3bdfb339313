package fuzz_test

import (
	"errors"
	"testing"

	"github.com/rowsift/rowsift"
)

func TestFixesKeepTheirPlaceAmongOperators(t *testing.T) {
	for source, want := range map[string]string{
		"not 1 < a < 5":                   "not (1 < a and a < 5)",
		"b and 1 < a < 5":                 "b and 1 < a and a < 5",
		"a = 1 or'x'":                     "a = 1 or a = 'x'",
		`"a"in (1, 2)`:                    "a in (1, 2)",
		"a like'x' or 1":                  "a like'x' or a like 1",
		"not a = null":                    "not a is null",
		"b is distinct from list[*] != 1": "b is distinct from (not (list[*] = 1))",
	} {
		_, err := rowsift.Compile(source)
		mistakes, ok := errors.AsType[*rowsift.Error](err)
		if !ok || mistakes.Diagnostics[0].Fixes[0].Apply(source) != want {
			t.Errorf("%s: want the fix %s, got %v", source, want, err)
		}
	}
}
