// Package flatten turns nested JSON rows into flat ones.
//
// A [Table] is made from columns, which are given or else found in the data by
// a [Finder]. Its [Reader] then expands each nested row: paths through the same
// array stay aligned, separate arrays give their product, and nested arrays nest.
package flatten

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/keypath"
	"github.com/rowsift/rowsift/lang"
)

// A Column is one column of the flat table.
type Column struct {
	// Name is made from the path's last key if it is empty.
	Name string
	// Path is written as in a condition: order.items[*].sku. [*] gives a row for
	// each element, [#] is that element's index, and a lone dot is the whole row.
	Path string
	Type Type
}

type (
	path = keypath.Path
	step = keypath.Step
)

func parsePath(text string) (path, error) { return keypath.Parse(text, keypath.Punctuation) }

// A Type is what a column's values are converted to.
type Type string

// The types.
const (
	Untyped   Type = "" // values stay as they are
	Text      Type = "text"
	Integer   Type = "integer"
	Number    Type = "number"
	Boolean   Type = "boolean"
	Date      Type = "date"
	Timestamp Type = "timestamp"
	JSON      Type = "json"
)

var typeNames = []string{"text", "integer", "number", "boolean", "date", "timestamp", "json"}

func parseType(name string) (Type, error) {
	if lower := strings.ToLower(name); name == "" || slices.Contains(typeNames, lower) {
		return Type(lower), nil
	}
	return "", fmt.Errorf("%s is not a type; the types are %s", lang.QuoteText(name), strings.Join(typeNames, ", "))
}

// ParseColumn reads name=path:type, where the name and the type are optional.
func ParseColumn(text string) (Column, error) {
	c, err := parseColumn(text)
	if err != nil {
		return Column{}, fmt.Errorf("column %s: %w", lang.QuoteText(text), err)
	}
	return c, nil
}

func parseColumn(text string) (c Column, err error) {
	if name, rest, err := keypath.CutKey(text, keypath.Punctuation); err == nil {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(rest), "="); ok {
			c.Name, text = name, rest
		}
	}
	p, rest, err := keypath.Cut(text, keypath.Punctuation)
	if err != nil {
		return c, err
	}
	typeName, typed := strings.CutPrefix(rest, ":")
	if !typed && rest != "" {
		return c, keypath.Unexpected(rest)
	}
	c.Path = p.String()
	if c.Type, err = parseType(strings.TrimSpace(typeName)); err != nil {
		return c, fmt.Errorf("%w (a name that has a colon goes in backticks)", err)
	}
	return c, nil
}

// FirstKeys returns the keys that the columns' paths start with.
func FirstKeys(columns []Column) (keys []string) {
	for _, c := range columns {
		if p, _ := parsePath(c.Path); len(p) > 0 && p[0].Kind == keypath.ByKey {
			keys = append(keys, p[0].Key)
		}
	}
	return slices.Compact(keys)
}
