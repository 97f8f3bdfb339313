package value

import (
	"iter"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// FromJSON returns the value of a span of JSON that has been validated. An
// empty span, which stands for a missing value, is null.
func FromJSON(span string) Value {
	if span == "" {
		return Value{}
	}
	switch span[0] {
	case '"':
		return Text(rawjson.Text(span))
	case '[':
		return jsonShape.List(mem.StringData(span), len(span))
	case '{':
		return jsonShape.Object(mem.StringData(span), len(span))
	case 't', 'f':
		return Bool(span[0] == 't')
	case 'n':
		return Value{}
	}
	number, _ := ReadNumber(span, lang.Notation{})
	return number
}

// ParseJSON returns the value of any JSON text, or an invalid value if the text is not JSON.
func ParseJSON(text Value, maxDepth int) Value {
	span, err := rawjson.Validate(text.Text(), maxDepth)
	if err != nil {
		return (&Invalid{Code: lang.CodeUnreadable, Value: text, Why: "is not JSON", Cause: err}).AsValue()
	}
	return FromJSON(span).Inside(text)
}

// RawJSON returns the text of a list or object that came from JSON.
func RawJSON(v Value) (string, bool) {
	if !v.HasShape(jsonShape) {
		return "", false
	}
	return mem.StringAt(v.Content()), true
}

var jsonShape = new(Shape)

func init() { // its functions refer back to it
	*jsonShape = Shape{Len: jsonLen, Next: jsonNext, Field: jsonField, Members: jsonMembers, Empty: jsonEmpty}
}

func jsonNext(list Value, cursor int) (Value, int) {
	element, next := rawjson.NextElement(mem.StringAt(list.Content()), cursor)
	if element == "" {
		return Value{}, -1
	}
	return FromJSON(element).Inside(list), next
}

func jsonField(object Value, name string) (Value, bool) {
	span := rawjson.Field(mem.StringAt(object.Content()), name)
	return FromJSON(span).Inside(object), span != ""
}

func jsonEmpty(object Value) bool {
	key, _, _ := rawjson.NextMember(mem.StringAt(object.Content()), 0)
	return key == ""
}

func jsonLen(v Value) int {
	text := mem.StringAt(v.Content())
	if v.Kind() == lang.Object {
		return len(rawjson.Members(text))
	}
	n := 0
	for element, next := rawjson.NextElement(text, 0); element != ""; element, next = rawjson.NextElement(text, next) {
		n++
	}
	return n
}

func jsonMembers(object Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, m := range rawjson.Members(mem.StringAt(object.Content())) {
			if !yield(m.Key, FromJSON(m.Value).Inside(object)) {
				return
			}
		}
	}
}

// HasJSON is [NumberRange.HasText] for a span of valid JSON. As that needs no checking, the digits
// before the point usually settle it: 37.25 is in a range that holds all from 37 to 38.
func (r NumberRange) HasJSON(span string) lang.Truth {
	var whole int64
	point := 0
	for ; point < min(len(span), floatDigits) && isDigit(span[point]); point++ {
		whole = whole*10 + int64(span[point]-'0')
	}
	switch {
	case point == 0:
	case point == len(span):
		return r.HasInt(whole)
	case span[point] == '.' && !hasExponent(span[point+1:]):
		low, high := float64(whole), float64(whole+1)
		inside := AnswerOf(low > r.lowFloat).Truth & AnswerOf(high < r.highFloat).Truth
		outside := AnswerOf(high < r.lowFloat).Truth | AnswerOf(low > r.highFloat).Truth
		if inside|outside == lang.True {
			return inside
		}
	}
	return r.HasText(span, '.')
}

// hasExponent takes what follows a number's point, in which only an e or an E has the bit of a letter.
func hasExponent(fraction string) bool {
	var all byte
	for i := range len(fraction) {
		all |= fraction[i]
	}
	return all&0x40 != 0
}
