package rows

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/rawjson"
)

var stepSyntax = regexp.MustCompile("^(?:" +
	"\\.?`((?:[^`]|``)*)`" + // `a name`
	`|\.?\[(-?\d+|\*?)\]` + // [0], [*], []
	`|\.?\['((?:[^']|'')*)'\]` + // ['a name']
	"|\\.?([^.[`]+))") // a name

// parsePath reads a path as a condition writes it, except that a name needs
// backticks only if it holds a dot or a bracket: on a command line they are a
// nuisance. As in jq, a dot may come first.
func parsePath(text string) (path lang.Path, err error) {
	for rest := text; rest != "" && text != "."; {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return nil, fmt.Errorf("%s is not a path such as a.b, a[0] or `a.b`.c", quoted(text))
		}
		step := lang.Step{Name: strings.ReplaceAll(match[1], "``", "`") + strings.ReplaceAll(match[3], "''", "'") + match[4]}
		if strings.HasSuffix(match[0], "[*]") || strings.HasSuffix(match[0], "[]") {
			step.Kind = lang.EachStep
		} else if match[2] != "" {
			step.Kind = lang.IndexStep
			step.Index, _ = strconv.ParseInt(match[2], 10, 64) // one that is too large leads nowhere, as does the largest
		}
		path, rest = append(path, step), rest[len(match[0]):]
	}
	return path, nil
}

func isEach(step lang.Step) bool { return step.Kind == lang.EachStep }

// branches reports whether a path can lead to several values.
func branches(path lang.Path) bool { return slices.ContainsFunc(path, isEach) }

// follow returns the first value that a path leads to in a valid span, or "".
func follow(value string, path lang.Path) string {
	for i, step := range path {
		switch step.Kind {
		case lang.EachStep:
			for _, child := range children(value) {
				if found := follow(child, path[i+1:]); found != "" {
					return found
				}
			}
			return ""
		case lang.IndexStep:
			value = element(value, step.Index)
		default:
			value = rawjson.Field(value, step.Name)
		}
	}
	return value
}

// children yields an object's values with their keys, or a list's elements with [*].
func children(value string) iter.Seq2[lang.Step, string] {
	return func(yield func(lang.Step, string) bool) {
		for key, child, pos := rawjson.NextMember(value, 0); key != ""; key, child, pos = rawjson.NextMember(value, pos) {
			if !yield(lang.Step{Name: rawjson.Text(key)}, child) {
				return
			}
		}
		for child, pos := rawjson.NextElement(value, 0); child != ""; child, pos = rawjson.NextElement(value, pos) {
			if !yield(lang.Step{Kind: lang.EachStep}, child) {
				return
			}
		}
	}
}

func element(array string, index int64) string {
	if index < 0 {
		for range children(array) {
			index++
		}
	}
	for step, item := range children(array) {
		if index == 0 && isEach(step) {
			return item
		}
		index--
	}
	return ""
}
