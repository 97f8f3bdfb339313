// Package document reads YAML, JSON and TOML into one kind of tree that knows where in the
// file each character of a value was written, and how to change a value and nothing else.
package document

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Kind says what a node is.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is one value. A YAML alias is the very node that its anchor names.
type Node struct {
	Kind Kind
	// Value is a scalar with its escapes and folds undone.
	Value string
	// Tag is a YAML tag of the file's own, such as !Ref.
	Tag string
	// Items are a list's elements or a map's values. Keys has the key of each of the latter.
	Items, Keys []*Node
	// Start is the offset of the node in the file, and Entry that of the key it was written under, if any.
	Start, Entry int

	format format
	// quote is what opens a scalar: a quotation mark, three of them, blockQuote or nothing.
	quote string
	// open is the offset of that quote, past any anchor or tag, and content that of what follows it.
	open, content int
	// inFlow says that a YAML node is inside [ ] or { }. Otherwise indent is that of its key or its dash.
	inFlow bool
	indent int
	// yamlTag is the type of a scalar, as YAML names it: !!str, !!float.
	yamlTag   string
	yamlStyle yaml.Style
}

type format uint8

const (
	plainText format = iota
	yamlFormat
	jsonFormat
	tomlFormat
	goFormat
)

// blockQuote stands for both of YAML's block scalars, | and >.
const blockQuote = "|"

// Whole returns a file that is one text, with no quotes or escapes.
func Whole(file string) *Node {
	text := strings.TrimPrefix(file, byteOrderMark)
	start := len(file) - len(text)
	return &Node{Kind: Scalar, Value: text, Start: start, Entry: start, open: start, content: start, yamlTag: "!!str"}
}

// GoString returns the Go string literal that starts at an offset of a file, or nil if none does.
func GoString(file string, start int) *Node {
	quoted, err := strconv.QuotedPrefix(file[start:])
	if err != nil || quoted[0] == '\'' {
		return nil
	}
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return &Node{
		Kind: Scalar, Value: text, Start: start, Entry: start,
		format: goFormat, quote: quoted[:1], open: start, content: start + 1, yamlTag: "!!str",
	}
}

const byteOrderMark = "\ufeff"

// hideByteOrderMark replaces the mark by as many line breaks, which every
// format passes over, so that offsets stay true.
func hideByteOrderMark(file string) string {
	if rest, marked := strings.CutPrefix(file, byteOrderMark); marked {
		return strings.Repeat("\n", len(byteOrderMark)) + rest
	}
	return file
}

// Get returns the value of a key in a map, or nil.
func (n *Node) Get(key string) *Node {
	for i, k := range n.Keys {
		if k.Value == key {
			return n.Items[i]
		}
	}
	return nil
}

// IsMap reports whether n, which may be nil, is a map.
func (n *Node) IsMap() bool { return n != nil && n.Kind == Map }

// Text returns the value of a scalar, or "" for nil and for any other node.
func (n *Node) Text() string {
	if n == nil || n.Kind != Scalar {
		return ""
	}
	return n.Value
}

// Scalar returns a scalar as a boolean, a number or a text, and any other node as null.
func (n *Node) Scalar() value.Value {
	switch {
	case n.Kind != Scalar:
		return value.Value{}
	case n.yamlTag == "!!bool":
		return value.Bool(strings.EqualFold(n.Value, "true"))
	case n.yamlTag == "!!int" || n.yamlTag == "!!float":
		if v, reading := value.ReadNumber(n.Value, lang.Notation{}); reading == value.Readable {
			return v
		}
	}
	return value.Text(n.Value)
}

// IsMerge reports whether a key is YAML's <<, which takes in the members of other maps.
func (n *Node) IsMerge() bool { return n.yamlTag == "!!merge" }

func (n *Node) put(key, value *Node) {
	n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
}

// Position returns the line and the column of an offset. Both count from 1, the column in characters.
func Position(file string, offset int) (line, column int) {
	return Positions(file)(offset)
}

// Positions is [Position] for many offsets, which must not decrease. It reads the file only once.
func Positions(file string) func(offset int) (line, column int) {
	line, column, done := 1, 1, len(file)-len(strings.TrimPrefix(file, byteOrderMark))
	return func(offset int) (int, int) {
		for ; done < offset; done++ {
			switch c := file[done]; {
			case c == '\n', c == '\r' && !strings.HasPrefix(file[done:], "\r\n"):
				line, column = line+1, 1
			case utf8.RuneStart(c):
				column++
			}
		}
		return line, column
	}
}

// Lines returns a function that gives the line of an offset, for offsets that come in any order.
func Lines(file string) func(offset int) int {
	var ends []int
	for i := range len(file) {
		if file[i] == '\n' || file[i] == '\r' && !strings.HasPrefix(file[i:], "\r\n") {
			ends = append(ends, i)
		}
	}
	return func(offset int) int {
		before, _ := slices.BinarySearch(ends, offset)
		return before + 1
	}
}

// SyntaxError says where a file stops being valid in its format.
type SyntaxError struct {
	Offset int
	Format string
	Reason string
}

func (e *SyntaxError) Error() string {
	return "this is not valid " + e.Format + ": " + words.Printable(e.Reason)
}
