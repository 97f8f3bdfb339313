package rowsift_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

func TestAJoinOfANilFilterIsInvalid(t *testing.T) {
	yes := rowsift.MustCompile("true")
	for _, f := range []*rowsift.Filter{rowsift.And(nil, yes), rowsift.And(yes, new(rowsift.Filter)), rowsift.Or(nil)} {
		if ok, err := f.Match(named{}); ok || err == nil || !strings.Contains(err.Error(), "a filter is nil") {
			t.Errorf("%s gives %v, %v", f, ok, err)
		}
	}
}

func TestAndStopsAtItsGuard(t *testing.T) {
	called := rowsift.WithFunc("spy", func(any) bool { t.Error("the second part ran"); return true })
	f := rowsift.And(rowsift.MustCompile("tenant = 7"), rowsift.MustCompile("note > 5 and spy(note)", called))
	for tenant, want := range map[string]rowsift.Truth{"null": rowsift.Unknown, "8": rowsift.False, "[]": rowsift.Invalid} {
		raw := json.RawMessage(`{"note": "secret", "tenant": ` + tenant + "}")
		var decoded named
		if err := json.Unmarshal(raw, &decoded); err != nil {
			t.Fatal(err)
		}
		for _, row := range []any{raw, decoded, map[string]any(decoded)} {
			got, err := f.Test(row)
			explanation, _ := f.Explain(row)
			if shown := fmt.Sprint(err, explanation); got != want || explanation.Truth != want || len(explanation.Parts) != 1 || strings.Contains(shown, "secret") {
				t.Errorf("tenant %s in a %T: got %v, want %v\n%s", tenant, row, got, want, shown)
			}
		}
	}
}

func TestEachPartHasItsOwnJSONDepth(t *testing.T) {
	shallow, deep := rowsift.MustCompile("n = 1", rowsift.WithLimits(rowsift.Limits{JSONDepth: 2})), rowsift.MustCompile("n = 1")
	row := []byte(`{"n": 1, "l": [[1]]}`)
	if ok, err := rowsift.Or(shallow, deep).MatchJSON(row); !ok {
		t.Errorf("Or: %v", err)
	}
	names, err := rowsift.NewSet(map[string]*rowsift.Filter{"shallow": shallow, "deep": deep, "nil": nil}).MatchJSON(nil, row)
	if fmt.Sprint(names) != "[deep]" || err == nil || !strings.Contains(err.Error(), `rule "shallow"`) || !strings.Contains(err.Error(), `rule "nil"`) {
		t.Errorf("Set: %v, %v", names, err)
	}
	both := rowsift.And(deep, shallow)
	_, err = both.MatchJSON(row)
	explanation, _ := both.ExplainJSON(row)
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); !ok || invalid.Code != lang.CodeDepthLimit || explanation.Parts[1].Err == nil {
		t.Errorf("And: %v\n%v", err, explanation)
	}
	if ok, err := both.MatchJSON([]byte(`{"n": 1, "l": [1]}`)); !ok {
		t.Errorf("at the limit: %v", err)
	}
}
