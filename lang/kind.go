package lang

import "strings"

// Kind says what a value is. Kinds are bits, so a Kind is also a set of kinds.
type Kind uint8

// The kinds. Any value may be null, so Null is the empty set.
const (
	Null    Kind = 0
	Boolean Kind = 1 << (iota - 1)
	Number
	Text
	Time
	Duration
	List
	Object
	// InvalidKind is the kind of what could not be computed; see [Value.Problem].
	InvalidKind

	Scalar  = Boolean | Number | Text | Time | Duration
	AnyKind = Scalar | List | Object
	// TextLike are the kinds that text operators and functions take as text.
	TextLike = Text | Number | Boolean
)

var kindNames = []struct {
	kind          Kind
	name, article string
}{
	{Boolean, "boolean", "a "},
	{Number, "number", "a "},
	{Text, "text", ""},
	{Time, "time", "a "},
	{Duration, "duration", "a "},
	{List, "list", "a "},
	{Object, "object", "an "},
	{InvalidKind, "invalid", ""},
}

// Has reports whether the two sets share a kind.
func (k Kind) Has(other Kind) bool { return k&other != 0 }

// Only reports whether k is not empty and lies within other.
func (k Kind) Only(other Kind) bool { return k != Null && k&^other == 0 }

// String names the set: "number or text".
func (k Kind) String() string { return k.describe(false) }

// Phrase names the set as part of a sentence: "a number or text".
func (k Kind) Phrase() string { return k.describe(true) }

func (k Kind) describe(articles bool) string {
	switch k {
	case Null:
		return "null"
	case AnyKind:
		return "anything"
	}
	var names []string
	for _, entry := range kindNames {
		if k.Has(entry.kind) && articles {
			names = append(names, entry.article+entry.name)
		} else if k.Has(entry.kind) {
			names = append(names, entry.name)
		}
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Each lists the kinds in a set.
func (k Kind) Each() (kinds []Kind) {
	for kind := Boolean; kind != 0; kind <<= 1 {
		if k.Has(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
