package lang

import (
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/words"
)

// HeaderOf returns the type of the records under a CSV header. It finds a
// column in constant time, and its Fields must not change.
func HeaderOf(names []string) *Type {
	t := &Type{
		Kinds: Object, Closed: true, Columns: true, Fields: make([]Field, len(names)),
		similar: make(map[string][]int, len(names)),
	}
	text := TypeOf(Text)
	for i, name := range names {
		key := likeness(name)
		t.Fields[i], t.similar[key] = Field{name, text}, append(t.similar[key], i)
	}
	return t
}

// likeness is the same for a column and for every name that finds it.
func likeness(name string) string {
	return strings.Map(func(r rune) rune {
		if !words.IsWordPart(r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(unicode.ToLower(r)))
	}, words.NFC(name))
}

// Find returns the indexes of the fields that name stands for. There can be
// several only among columns.
func (t *Type) Find(name string) []int {
	if t == nil {
		return nil
	}
	found := t.matching(name, func(field string) bool { return field == name })
	if found != nil || !t.Columns {
		return found
	}
	name = words.NFC(name)
	return t.matching(name, func(field string) bool {
		field = words.NFC(field)
		return strings.EqualFold(field, name) || name != "" && strings.EqualFold(words.LooseName(field), name)
	})
}

func (t *Type) matching(name string, match func(field string) bool) (found []int) {
	if t.similar != nil {
		for _, i := range t.similar[likeness(name)] {
			if match(t.Fields[i].Name) {
				found = append(found, i)
			}
		}
		return found
	}
	for i, field := range t.Fields {
		if match(field.Name) {
			found = append(found, i)
		}
	}
	return found
}
