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

// A path leads to one value inside a JSON value.
type path []step

// A step is a key, an index that counts from the end if it is negative, or [*].
type step struct {
	key     string
	index   int
	isIndex bool
	isEach  bool
}

var stepSyntax = regexp.MustCompile("^(?:" +
	"\\.?`((?:[^`]|``)*)`" + // `a name`
	`|\.?\[(-?\d+|\*?)\]` + // [0], [*], []
	`|\.?\['((?:[^']|'')*)'\]` + // ['a name']
	"|\\.?([^.[`]+))") // a name

// parsePath reads a path as a condition writes it, except that a name needs
// backticks only if it holds a dot or a bracket: on a command line they are a
// nuisance. As in jq, a dot may come first.
func parsePath(text string) (p path, err error) {
	for rest := text; rest != "" && text != "."; {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return nil, fmt.Errorf("%s is not a path such as a.b, a[0] or `a.b`.c", quoted(text))
		}
		next := step{key: strings.ReplaceAll(match[1], "``", "`") + strings.ReplaceAll(match[3], "''", "'") + match[4]}
		if strings.HasSuffix(match[0], "[*]") || strings.HasSuffix(match[0], "[]") {
			next.isEach = true
		} else if next.isIndex = match[2] != ""; next.isIndex {
			next.index, _ = strconv.Atoi(match[2]) // one that is too large leads nowhere, as does the largest
		}
		p, rest = append(p, next), rest[len(match[0]):]
	}
	return p, nil
}

func (p path) String() string {
	var text strings.Builder
	for i, s := range p {
		switch {
		case s.isEach:
			text.WriteString("[*]")
		case s.isIndex:
			fmt.Fprintf(&text, "[%d]", s.index)
		case i > 0:
			text.WriteString("." + lang.QuoteName(s.key))
		default:
			text.WriteString(lang.QuoteName(s.key))
		}
	}
	return text.String()
}

// branches reports whether p can lead to several values.
func (p path) branches() bool {
	return slices.ContainsFunc(p, func(s step) bool { return s.isEach })
}

// follow returns the first value that p leads to in a valid span, or "".
func (p path) follow(value string) string {
	for i, s := range p {
		switch {
		case s.isEach:
			for _, child := range children(value) {
				if found := p[i+1:].follow(child); found != "" {
					return found
				}
			}
			return ""
		case s.isIndex:
			value = element(value, s.index)
		default:
			value = rawjson.Field(value, s.key)
		}
	}
	return value
}

// children yields an object's values with their keys, or a list's elements with [*].
func children(value string) iter.Seq2[step, string] {
	return func(yield func(step, string) bool) {
		for key, child, pos := rawjson.NextMember(value, 0); key != ""; key, child, pos = rawjson.NextMember(value, pos) {
			if !yield(step{key: rawjson.Text(key)}, child) {
				return
			}
		}
		for child, pos := rawjson.NextElement(value, 0); child != ""; child, pos = rawjson.NextElement(value, pos) {
			if !yield(step{isEach: true}, child) {
				return
			}
		}
	}
}

func element(array string, index int) string {
	if index < 0 {
		for item, pos := rawjson.NextElement(array, 0); item != ""; item, pos = rawjson.NextElement(array, pos) {
			index++
		}
	}
	for item, pos := rawjson.NextElement(array, 0); item != "" && index >= 0; item, pos = rawjson.NextElement(array, pos) {
		if index == 0 {
			return item
		}
		index--
	}
	return ""
}
