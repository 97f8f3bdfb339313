package value

import (
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// Member takes the step .name, and reports whether it led anywhere.
func (v Value) Member(name string) (Value, bool) {
	switch v.Kind() {
	case lang.Object:
		return v.Field(name)
	case lang.InvalidKind:
		return v, false
	case lang.Text:
		if name == "length" {
			return NewInvalid(lang.CodeWrongKind, v, "has no fields", "count its characters with length({x})"), false
		}
		if holdsObject(v.Text()) {
			step := strings.TrimPrefix(lang.Path{{Name: "x"}, {Name: name}}.String(), "x")
			return unopenedJSON(v, "write json({x})"+step), false
		}
	case lang.List:
		if _, filled := v.Index(0); filled {
			hint := "put [*] after it to reach the fields of its elements"
			if name == "length" {
				hint = "count its elements with length(list)"
			}
			return NewInvalid(lang.CodeWrongKind, v, "has no fields of its own", hint), false
		}
	}
	return Value{}, false
}

func unopenedJSON(text Value, hint string) Value {
	return NewInvalid(lang.CodeWrongKind, text, "is JSON in a text, and so has no fields", hint)
}

// holdsObject reports whether a text starts and ends as a JSON object with a key does.
func holdsObject(s string) bool {
	inside, opens := strings.CutPrefix(strings.TrimSpace(s), "{")
	return opens && strings.HasPrefix(strings.TrimSpace(inside), `"`) && strings.HasSuffix(inside, "}")
}

// At takes the step [key], and reports whether it led anywhere.
func (v Value) At(key Value) (Value, bool) {
	switch {
	case v.Kind() == lang.InvalidKind || key.Kind() == lang.InvalidKind || key.IsNull():
		return FirstInvalid(v, key), false
	case key.Kind() == lang.Text:
		return v.Member(key.Text())
	case key.Kind() != lang.Number:
		return WrongKind(key, lang.Number|lang.Text).From(1), false
	case v.Kind() == lang.Object && (v.shape.NumberKeys || key.IsEnum()):
		return v.numberedField(key)
	case v.Kind() == lang.Text:
		hint := "take a character with substring({x}, 1, 1), a part with split(), or an element of JSON with json({x})"
		return NewInvalid(lang.CodeWrongKind, v, "has no elements", hint), false
	case v.Kind() != lang.List:
		return Value{}, false
	}
	if i, whole := key.Whole(); whole {
		return v.Index(i)
	}
	return NotWhole(key).From(1), false
}

// AtRowKey is [Value.At] for a key that comes from the row. A number that spells one
// of an object's keys is invalid, since limits[id] would otherwise be null without a word.
func (v Value) AtRowKey(key Value) (Value, bool) {
	if v.Kind() == lang.Text && key.Kind() == lang.Text && holdsObject(v.Text()) {
		return unopenedJSON(v, "open it with json({x})"), false // A hint never quotes the row.
	}
	element, found := v.At(key)
	if !found && v.Kind() == lang.Object && key.Kind() == lang.Number {
		if _, spelled := v.numberedField(key); spelled {
			const why = "is a number, and the keys of an object are texts"
			return NewInvalid(lang.CodeWrongKind, key, why, "write text({x})").From(1), false
		}
	}
	return element, found
}

// numberedField finds a field by a number, or by an enum's name and then its number.
func (v Value) numberedField(key Value) (Value, bool) {
	field, found := v.Field(key.String())
	if !found && key.IsEnum() {
		return v.Field(key.Unnamed().String())
	}
	return field, found
}

// NotWhole returns the invalid value for a number that had to be a whole one.
func NotWhole(v Value) Value {
	return NewInvalid(lang.CodeWrongKind, v, "is not a whole number of 64 bits", "")
}
