package schema

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/base/words"
)

// encoding/json sorts keys and gives every one a line. A schema that people will
// edit wants its fields in their order, and a line for each field.

// A jsonValue is a piece of JSON to write.
type jsonValue interface {
	appendTo(dst []byte, depth int) []byte
}

type (
	literal string
	list    []jsonValue
	object  []member
)

type member struct {
	key   string
	value jsonValue
}

func writeFile(root object) []byte {
	root = append(object{{"$schema", quoted("https://json-schema.org/draft/2020-12/schema")}}, root...)
	return append(root.appendTo(nil, 0), '\n')
}

// quoted also escapes what a terminal would obey.
func quoted(text string) literal {
	return literal(words.Printable(string(rawjson.AppendQuoted(nil, text))))
}

func (o object) with(key string, v jsonValue) object { return append(o, member{key, v}) }

// withAny adds an object unless it is empty.
func (o object) withAny(key string, v object) object {
	if len(v) == 0 {
		return o
	}
	return o.with(key, v)
}

func (l literal) appendTo(dst []byte, _ int) []byte { return append(dst, l...) }

func (l list) appendTo(dst []byte, depth int) []byte {
	dst = append(dst, '[')
	for i, element := range l {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = element.appendTo(dst, depth)
	}
	return append(dst, ']')
}

func (o object) appendTo(dst []byte, depth int) []byte {
	start, between, end := "{", ", ", "}"
	if slices.ContainsFunc(o, func(m member) bool { _, nests := m.value.(object); return nests }) {
		line := "\n" + strings.Repeat("  ", depth)
		start, between, end = "{"+line+"  ", ","+line+"  ", line+"}"
	}
	dst = append(dst, start...)
	for i, m := range o {
		if i > 0 {
			dst = append(dst, between...)
		}
		dst = m.value.appendTo(append(append(dst, quoted(m.key)...), ": "...), depth+1)
	}
	return append(dst, end...)
}
