package form_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/form"
)

type settings struct {
	Keep form.Filter `json:"keep" yaml:"keep"`
}

// loaders read a text that is both JSON and YAML, in each way that a decoder may hand it over.
var loaders = map[string]func(text string, into *settings) error{
	"JSON": func(text string, into *settings) error { return json.Unmarshal([]byte(text), into) },
	"YAML": func(text string, into *settings) error { return yaml.Load([]byte(text), into) },
	"another YAML library": func(text string, into *settings) error {
		var file struct{ Keep json.RawMessage }
		if err := json.Unmarshal([]byte(text), &file); err != nil || file.Keep == nil {
			return err
		}
		return into.Keep.UnmarshalYAML(func(x any) error { return json.Unmarshal(file.Keep, x) })
	},
}

const largeForm = `{"conditions": [{"field": "Total", "operator": "greater than", "value": 100}]}`

func TestAFilterLoadsWhateverLintAccepts(t *testing.T) {
	type order struct{ Total int }
	for keep, want := range map[string]string{
		`"Total > 100"`:                      "Total > 100",
		`true`:                               "true",
		largeForm:                            "Total > 100",
		`["Total < 900", ` + largeForm + `]`: "(Total < 900) and (Total > 100)",
	} {
		for format, load := range loaders {
			var loaded, again settings
			if err := load(`{"keep": `+keep+`}`, &loaded); err != nil {
				t.Fatalf("%s in %s: %v", keep, format, err)
			}
			saved, _ := json.Marshal(loaded)
			if err := load(string(saved), &again); err != nil {
				t.Fatalf("%s in %s: %v", saved, format, err)
			}
			f, err := form.CompileFor[order](again.Keep)
			if err != nil || f.String() != want {
				t.Fatalf("%s in %s gives %v, %v", keep, format, f, err)
			}
			if ok, err := f.Match(&order{500}); !ok {
				t.Errorf("%s does not match: %v", f, err)
			}
		}
	}
}

func TestAFilterFromTOML(t *testing.T) {
	var file map[string]any
	const text = `keep = ["a = 1", {conditions = [{field = "b", operator = "equals", value = "007"}]}]`
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}
	var keep form.Filter
	if err := keep.UnmarshalTOML(file["keep"]); err != nil {
		t.Fatal(err)
	}
	if f, err := keep.Compile(); err != nil || f.String() != "(a = 1) and (b = '007')" {
		t.Errorf("got %v, %v", f, err)
	}
}

func TestAFilterThatIsMissingOrWrong(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                          "the condition is empty",
		`{"keep": null}`:              "the condition is empty",
		`{"keep": []}`:                "the condition is empty",
		`{"keep": ["a = 1", null]}`:   "the condition is empty",
		`{"keep": ["a >", "b = 1"]}`:  "[unfinished]",
		`{"keep": ["f(a)", "g(a)"]}`:  "there is no function g",
		`{"keep": {"conditons": []}}`: "did you mean 'conditions'?",
		`{"keep": [[[["a"]]]]}`:       "nest too deep",
	} {
		for format, load := range loaders {
			var loaded settings
			err := load(text, &loaded)
			if err == nil {
				_, err = loaded.Keep.Compile()
			}
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s in %s gives %v, want %s", text, format, err, want)
			}
		}
	}
}
