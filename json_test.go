package rowsift_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lint"
)

func checkJSON(t *testing.T, x any, want string) {
	t.Helper()
	var got, compact bytes.Buffer
	encoder := json.NewEncoder(&got)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(
		x,
	); err != nil || json.Compact(&compact, []byte(want)) != nil ||
		got.String() != compact.String()+"\n" {
		t.Errorf("got %s%v\nwant %s", &got, err, &compact)
	}
}

func TestAMistakeMarshalsAsTheManualShows(t *testing.T) {
	page, err := os.ReadFile("docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```json\n")
	want, _, _ := strings.Cut(rest, "```")
	_, err = rowsift.Compile("status = null")
	checkJSON(t, err, want)
}

func TestInvalidValuesFindingsAndExplanationsAsJSON(t *testing.T) {
	const invalid = `{"source": "'é' = a or\nn + 1 = 2", "diagnostics": [{
		"code": "wrong-kind", "message": "n is true, which is not a number",
		"span": {"start": 12, "end": 13}, "line": 2, "column": 1, "end_line": 2, "end_column": 2, "field": "n",
			"value": "true"}]}`
	f, row := rowsift.MustCompile("'é' = a or\nn + 1 = 2"), named{"n": true}
	_, err := f.Match(row)
	checkJSON(t, err, invalid)
	explanation, _ := f.Explain(row)
	checkJSON(
		t,
		explanation,
		`{"text": "'é' = a or n + 1 = 2", "span": {"start": 0, "end": 21}, "truth": "invalid", "parts": [
		{"text": "'é' = a", "span": {"start": 0, "end": 8}, "truth": "unknown", "values": [{"of": "a",
			"value": "null"}]},
		{"text": "n + 1 = 2", "span": {"start": 12, "end": 21}, "truth": "invalid", "error": `+invalid+`,
			"values": [{"of": "n", "value": "true"}]}]}`,
	)

	var findings []struct {
		Code, Severity string
		EndColumn      int `json:"end_column"`
	}
	text, _ := json.Marshal(lint.Condition("a = 1 and a = 2", lint.Options{}))
	if err := json.Unmarshal(
		text,
		&findings,
	); err != nil || len(findings) != 1 || findings[0].Severity != "error" ||
		findings[0].EndColumn != 16 {
		t.Errorf("findings are %s, %v", text, err)
	}
}
