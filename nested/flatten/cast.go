package flatten

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// forgives reports whether a value that cannot be read as the type becomes null.
func (o *Options) forgives(t Type) bool { return o.Lenient || o.LenientTimes && t.isTime() }

func (t Type) isTime() bool { return t == Date || t == Timestamp }

// convert returns the cell for a value that is not null, and whether it could
// be read. Texts are read as a condition reads them, so NA is null.
func (r *Reader) convert(value string, t Type) (cell string, ok bool) {
	switch {
	case t == Untyped || t == JSON:
		return r.compact(value), true
	case t == Text && value[0] == '"':
		return value, true
	case t == Text:
		return r.quoted(r.compact(value)), true
	case value[0] == '{' || value[0] == '[':
		return "", false
	case value[0] == '"':
		value = rawjson.Text(value)
		if r.table.options.isNullMark(value) {
			return "", true
		}
		if t == Number || t == Integer {
			value = r.readNumber(value)
		}
	}
	switch t {
	case Boolean:
		return readBoolean(value)
	case Date, Timestamp:
		return r.readTime(value, t)
	}
	if value == "" || value == "true" || value == "false" {
		return "", false
	}
	if t == Integer {
		return wholeNumber(value)
	}
	return value, true
}

func (o *Options) isNullMark(text string) bool {
	if len(o.Nulls) == 0 {
		return value.IsNullWord(text)
	}
	return text == "" || slices.Contains(o.Nulls, text)
}

// readNumber returns the JSON number that text spells, as number() reads it, or "". It
// moves the digits over one by one, so that 1.50 keeps its zero.
func (r *Reader) readNumber(text string) string {
	notation, mark := r.table.options.Notation, "."
	v := value.TextIn(text, notation).Number()
	if v.Kind() != lang.Number || !value.HasDigit(text) && v.Float() != 0 { // JSON has no infinity.
		return ""
	}
	amount, _ := value.ReadAmount(text, notation)
	if amount.Unit == "%" {
		return r.adopt(v.AppendText(r.built, nil))
	}
	if notation.Decimal == lang.DecimalComma {
		mark = ","
	}
	mantissa, exponent := amount.Digits, ""
	if i := strings.IndexAny(mantissa, "eE"); i >= 0 {
		mantissa, exponent = mantissa[:i], mantissa[i:]
	}
	whole, fraction, _ := strings.Cut(mantissa, mark)
	number := r.built
	if v.Float() < 0 || strings.HasPrefix(strings.TrimSpace(text), "-") {
		number = append(number, '-')
	}
	whole = strings.TrimLeft(whole, "+-0")
	if whole == "" {
		whole = "0"
	}
	for _, c := range []byte(whole) {
		if c-'0' <= 9 {
			number = append(number, c)
		}
	}
	if fraction != "" {
		number = append(append(number, '.'), fraction...)
	}
	return r.adopt(append(number, exponent...))
}

// maxZeros is how far an exponent may lengthen an integer: past every float,
// and far short of letting a few bytes fill the memory.
const maxZeros = 400

// wholeNumber writes a JSON number such as 3.0 or 1e3 in plain digits, exactly.
func wholeNumber(number string) (string, bool) {
	if !strings.ContainsAny(number, ".eE") {
		return number, true
	}
	unsigned := strings.TrimPrefix(number, "-")
	mantissa, power, hasPower := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	zeros := int64(len(whole) - len(digits))
	digits = strings.TrimLeft(digits, "0")
	if digits == "" {
		return "0", true
	}
	if hasPower {
		exponent, err := strconv.ParseInt(power, 10, 32)
		if err != nil || exponent > maxZeros {
			return "", false
		}
		zeros += exponent
	}
	if zeros < 0 {
		return "", false
	}
	return number[:len(number)-len(unsigned)] + digits + strings.Repeat("0", int(zeros)), true
}

func readBoolean(text string) (string, bool) {
	v, reading := value.ReadBool(text)
	if reading != value.Readable {
		return "", false
	}
	return strconv.FormatBool(v.Bool()), true
}

func (r *Reader) readTime(text string, t Type) (string, bool) {
	o := &r.table.options
	v, reading := value.ReadTime(text, o.Notation, o.Zone)
	if reading != value.Readable {
		return "", reading == value.Missing && value.HasDigit(text) // 0000-00-00 is null.
	}
	layout := time.RFC3339Nano
	if t == Date {
		if o.AsksForZone && v.HasOffset() {
			return "", false
		}
		layout = time.DateOnly
	}
	return r.adopt(append(v.Time().In(o.Zone).AppendFormat(append(r.built, '"'), layout), '"')), true
}
