package rows

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// A path leads to one value inside a JSON value.
type path []step

// A step is a key, or an index that counts from the end if it is negative.
type step struct {
	key     string
	index   int
	isIndex bool
}

var stepSyntax = regexp.MustCompile("^(?:" +
	"\\.?`((?:[^`]|``)*)`" + // `a name`
	`|\.?\[(-?\d+)\]` + // [0]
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
		if next.isIndex = match[2] != ""; next.isIndex {
			next.index, _ = strconv.Atoi(match[2]) // one that is too large leads nowhere, as does the largest
		}
		p, rest = append(p, next), rest[len(match[0]):]
	}
	return p, nil
}

func (p path) String() string {
	var text strings.Builder
	for i, s := range p {
		if s.isIndex {
			fmt.Fprintf(&text, "[%d]", s.index)
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(lang.QuoteName(s.key))
	}
	return text.String()
}

// follow returns the value that p leads to in a valid span, or "".
func (p path) follow(value string) string {
	for _, s := range p {
		if s.isIndex {
			value = element(value, s.index)
		} else {
			value = rawjson.Field(value, s.key)
		}
	}
	return value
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
