package rowsift_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

type order struct {
	Origin string    `json:"origin"`
	Year   int       `json:"year"`
	At     time.Time `json:"at"`
	OK     bool      `json:"ok"`
	Tags   []string  `json:"tags"`
	Items  []struct {
		Price float64 `json:"price"`
	} `json:"items"`
}

const awkwardRow = `{"w":"abc","n":5,"b":true,"k":"1,234","d":"01/02/2024","p":"(",
	"tags":["a","2"],"o":{"a":1},"items":[{"p":"x"}]}`

// TestMessages holds each error to its text in the golden file. UPDATE=1 rewrites the texts.
func TestMessages(t *testing.T) {
	const path = "testdata/messages.golden"
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for entry := range strings.SplitSeq(strings.TrimSpace(string(golden)), "\n\n") {
		head, want, _ := strings.Cut(entry, "\n")
		got := message(t, head)
		if all = append(all, head+"\n"+got); got != want && os.Getenv("UPDATE") == "" {
			t.Errorf("%s\ngot:\n%s\nwant:\n%s", head, got, want)
		}
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func message(t *testing.T, head string) string {
	var err error
	switch how, condition, _ := strings.Cut(strings.ReplaceAll(head, "⏎", "\n"), ": "); how {
	case "compile":
		_, err = rowsift.Compile(condition)
	case "struct":
		_, err = rowsift.CompileFor[order](condition)
	case "match":
		_, err = rowsift.MustCompile(condition).MatchJSON([]byte(awkwardRow))
	}
	if err == nil {
		t.Fatalf("%s: no error", head)
	}
	return err.Error()
}

func TestMistakesAsData(t *testing.T) {
	source := "yeer > 1 and\n  orígin = null"
	_, err := rowsift.CompileFor[order](source)
	var mistakes *rowsift.Error
	if !errors.As(err, &mistakes) || len(mistakes.Diagnostics) != 3 {
		t.Fatalf("want three mistakes, got %v", err)
	}
	first, last := mistakes.Diagnostics[0], mistakes.Diagnostics[2]
	if first.Code != lang.CodeUnknownField || first.Nearest != "year" ||
		first.Fixes[0].Apply(source) != "year > 1 and\n  orígin = null" {
		t.Errorf("first: %+v", first)
	}
	if last.Code != lang.CodeNullComparison || last.Line != 2 || last.Column != 3 {
		t.Errorf("last: %+v", last)
	}
}

func TestInvalidError(t *testing.T) {
	row := []byte(`{"ssn": "078-05-1120x"}`)
	_, err := rowsift.MustCompile("1 = 1 and ssn > 5").MatchJSON(row)
	clear(row) // the error must not be a view of the row
	var invalid *rowsift.InvalidError
	if !errors.As(err, &invalid) {
		t.Fatal(err)
	}
	if invalid.Field != "ssn" || invalid.Value != "'078-05-1120x'" || invalid.Code != lang.CodeUnreadable ||
		invalid.Column != 11 {
		t.Errorf("%+v", *invalid)
	}
	if !strings.Contains(invalid.Error(), "078-05") || strings.Contains(invalid.Redacted(), "078") ||
		!strings.Contains(invalid.Redacted(), "ssn") {
		t.Errorf("error %q, redacted %q", invalid, invalid.Redacted())
	}
}

func TestRedactedHidesCauses(t *testing.T) {
	fail := rowsift.WithFunc("check", func(s string) (bool, error) { return false, errors.New("bad " + s) })
	for _, condition := range []string{
		"check(x)", "json(x).a = 1", "'a' matches x", "in_cidr(x, '::/0')",
		"1 in [1 + x]",
	} {
		_, err := rowsift.MustCompile(condition, fail).Match(map[string]any{"x": "secret("})
		if invalid, ok := errors.AsType[*rowsift.InvalidError](
			err,
		); !ok ||
			strings.Contains(invalid.Redacted(), "secret") {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

func TestMessagesHoldNoControlCodes(t *testing.T) {
	_, matchErr := rowsift.MustCompile("x > 1").Match(map[string]any{"x": "\x1b[2J\u202e"})
	_, compileErr := rowsift.Compile("`\x1b[2J` = null or \x1b")
	_, checkErr := rowsift.CompileFor[order]("`\x1b[2J` = null")
	for _, err := range []error{matchErr, compileErr, checkErr} {
		if err == nil || strings.ContainsAny(err.Error(), "\x1b\u202e") {
			t.Errorf("%q", err)
		}
	}
}
