package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/rowsift/rowsift/docs"
	"github.com/rowsift/rowsift/internal/base/words"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
)

const manual = "https://github.com/rowsift/rowsift/blob/main/docs/"

// object is a part of a SARIF log, whose shape is the standard's and not ours.
type object = map[string]any

// writeSARIF writes the report as a SARIF 2.1.0 log, for code scanning.
func writeSARIF(w io.Writer, r Run, version string) error {
	rules, results, ruleIndex := []object{}, []object{}, map[lang.Code]int{}
	for _, f := range r.Findings {
		if _, listed := ruleIndex[f.Code]; !listed {
			ruleIndex[f.Code] = len(rules)
			rules = append(rules, ruleOf(f))
		}
		results = append(results, object{
			"ruleId": f.Code, "ruleIndex": ruleIndex[f.Code], "level": f.Severity,
			"message": object{"text": strings.ReplaceAll(withoutPlaceholders(advice(f)), "](", `\](`)},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": uriOf(f.File)},
				"region": object{
					"startLine": f.Line, "startColumn": f.Column, "endLine": f.EndLine, "endColumn": f.EndColumn,
				},
			}}},
		})
	}
	return JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{
				"name": "rowsift", "version": version, "informationUri": manual + "lint.md", "rules": rules,
			}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
			"properties": object{"summary": r.Summary},
		}},
	})
}

var markdownLink = words.Regexp(`\[([^]]+)\]\(([\w.#-]+)\)`)

// ruleOf describes a finding's code in the manual's own words.
func ruleOf(f lint.FileFinding) object {
	section := docs.Finding(string(f.Code))
	text := markdownLink().ReplaceAllString(section, "$1")
	markdown := markdownLink().ReplaceAllString(section, "[$1]("+manual+"$2)")
	paragraph, _, _ := strings.Cut(text, "\n\n")
	paragraph = strings.ReplaceAll(paragraph, "\n", " ")
	sentence, _, _ := strings.Cut(paragraph, ". ")
	return object{
		"id":                   f.Code,
		"shortDescription":     object{"text": withoutPlaceholders(strings.TrimSuffix(sentence, ".") + ".")},
		"fullDescription":      object{"text": withoutPlaceholders(paragraph)},
		"help":                 object{"text": withoutPlaceholders(text), "markdown": withoutPlaceholders(markdown)},
		"helpUri":              manual + "findings.md#" + string(f.Code),
		"defaultConfiguration": object{"level": f.Severity},
	}
}

// withoutPlaceholders doubles braces, which in any message of SARIF mark a placeholder.
var withoutPlaceholders = strings.NewReplacer("{", "{{", "}", "}}").Replace

func uriOf(name string) string {
	if name == "" {
		return "condition"
	}
	name = inRepository(name)
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
