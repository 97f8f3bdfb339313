package value

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// OfLiteral returns the value that a literal or an enum holds.
func OfLiteral(literal lang.Value) Value {
	switch x := literal.Any().(type) {
	case bool:
		return Bool(x)
	case int64:
		return Int(x)
	case float64:
		return Float(x)
	case json.Number:
		return OwnedText(string(x)).As(lang.Number, nil)
	case string:
		return OwnedText(x)
	case time.Time:
		return Time(x)
	case time.Duration:
		return Duration(x)
	}
	return Value{}
}

// OfLiterals is [OfLiteral] for each of a list.
func OfLiterals(literals []lang.Value) []Value {
	values := make([]Value, len(literals))
	for i, literal := range literals {
		values[i] = OfLiteral(literal)
	}
	return values
}

// Literal returns the scalar v as a syntax tree holds it. Any other value gives null.
// A text is not copied.
func (v Value) Literal() lang.Value {
	switch kind := v.Kind(); {
	case kind == lang.Boolean:
		return lang.ValueOf(v.Bool())
	case v.IsInt():
		return lang.ValueOf(v.Int())
	case v.IsBig():
		return lang.ValueOf(json.Number(v.Text()))
	case v.IsLong():
		digits := v.String()
		if !strings.Contains(digits, ".") {
			digits += ".0" // Otherwise it would be read back as an integer.
		}
		return lang.ValueOf(json.Number(digits))
	case kind == lang.Number:
		return lang.ValueOf(v.Float())
	case kind == lang.Text:
		return lang.ValueOf(v.Text())
	case kind == lang.Time:
		return lang.ValueOf(v.Time())
	case kind == lang.Duration:
		return lang.ValueOf(v.Duration())
	}
	return lang.Value{}
}

// ReadsAsWritten reports whether v, as a literal, is compared as it would be if a field held it.
// That fails for whatever a literal says more with: a text that spells a value, a day, or 20240131.
func (v Value) ReadsAsWritten(ordering bool) bool {
	switch v.class() {
	case NumberClass:
		_, asDate := v.ReadDate(nil)
		return asDate != Readable && !v.IsFloat32() && !v.isInfinite()
	case Word:
		s := v.Text()
		return !ordering && words.IsASCII(s) && v.Classify(nil).Class == Word && !isTruthWord(s)
	}
	return v.class().Has(BooleanClass|TimeClass|DurationClass) && !v.IsDay()
}
