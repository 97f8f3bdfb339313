package project_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/config/project"
)

func TestProjectPaths(t *testing.T) {
	for pattern, cases := range map[string]struct{ in, out string }{
		"*.yaml":           {"a.yaml x/y/a.yaml", "a.yml a.yaml.bak"},
		"./a.yaml":         {"a.yaml", "x/a.yaml"},
		"/a.yaml":          {"a.yaml", "x/a.yaml"},
		"config/*.yaml":    {"config/a.yaml", "config/x/a.yaml x/config/a.yaml"},
		"config/**/*.yaml": {"config/a.yaml config/x/y/a.yaml", "a.yaml config/a.json"},
		"config/":          {"config/a.yaml x/config/y/a.json", "configs/a.yaml"},
		"**":               {"a.yaml x/a.yaml", ""},
		".":                {"a.yaml x/a.yaml", ""},
	} {
		p, err := project.Parse("files: [{paths: '" + pattern + "'}]\nexclude: '" + pattern + "'")
		if err != nil {
			t.Fatal(err)
		}
		for want, names := range map[bool]string{true: cases.in, false: cases.out} {
			for name := range strings.FieldsSeq(names) {
				if p.Excludes(name) != want || (len(p.Entries(name)) == 1) != want {
					t.Errorf("%s covers %s: want %v", pattern, name, want)
				}
			}
		}
	}
}

func TestProjectMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"file: []":                             "1:1: there is no key file here; there are files, exclude",
		"files:\n  - keys: [when]":             "2:5: each entry of files needs paths",
		"files: [a.yaml]":                      "1:9: this must be a map",
		"files: [{paths: a, paths: b}]":        "1:20: paths is given twice",
		"files: [{paths: '*.{yml,yaml}'}]":     "1:17: a path may hold",
		"files: [{paths: a, schema: [b, c]}]":  "1:28: this must be one text",
		"files: [{paths: a, keys: 'a..b'}]":    `1:26: "a..b" is not a key`,
		"files: [{paths: a, dialect: oracle}]": "1:29: ",
		"files:\n  - paths: *.yaml":            "2:",
	} {
		if _, err := project.Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("files:\n  - {paths: [a/**], keys: ['a[*].b'], schema: s.json, dialect: postgres}\nexclude: b")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := project.Parse(text); err != nil && !regexp.MustCompile(`^\d+:\d+: `).MatchString(err.Error()) {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
