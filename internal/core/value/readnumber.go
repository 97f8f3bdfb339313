package value

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/lang"
)

// ReadNumber reads a decimal number that has no unit, and keeps every digit.
// [ReadAmount] also reads $5 and (45.00).
func ReadNumber(s string, n lang.Notation) (Value, Reading) {
	v, ok := shortNumber(s, markOf(n.Decimal))
	if ok {
		return v, Readable
	}
	negative, unsigned := cutMinus(trim(s))
	if !negative {
		unsigned = strings.TrimPrefix(unsigned, "+")
	}
	v, ok = readUnsigned(unsigned, negative, n.Decimal)
	if !ok {
		return notRead(s)
	}
	return v, Readable
}

// cutMinus also takes the minus sign of Swedish and Norwegian spreadsheets.
func cutMinus(s string) (found bool, rest string) {
	rest, found = strings.CutPrefix(s, "-")
	if !found {
		rest, found = strings.CutPrefix(s, "−")
	}
	return found, rest
}

// readUnsigned reads a number whose sign has been cut off.
func readUnsigned(s string, negative bool, mark lang.DecimalMark) (Value, bool) {
	if s == "" || !isDigit(s[0]) && s[0] != '.' && s[0] != ',' {
		return Value{}, false
	}
	var buffer [40]byte
	signed := buffer[:0]
	if negative {
		signed = append(signed, '-')
	}
	signed, ok := appendUngrouped(signed, s, mark)
	text := mem.String(signed)
	whole, isNumber := numberSyntax(text)
	if !ok || !isNumber {
		return Value{}, false
	}
	if v, short := ShortNumber(text); short {
		return v, true
	}
	if whole {
		return readInteger(text), true
	}
	return readFraction(text), true
}

// readInteger reads digits, perhaps after a minus.
func readInteger(text string) Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n)
	}
	digits := strings.Clone(strings.TrimLeft(text, "-0"))
	if text[0] == '-' {
		return bigValue("-" + digits)
	}
	return bigValue(digits)
}

// readFraction reads a number that has a decimal point or an exponent.
func readFraction(text string) Value {
	f := parseFloat(text) // Out of range it gives ±Inf, which still orders rightly.
	if !isNormal(f) {
		return Float(f)
	}
	var buffer [40]byte
	digits, exponent := significantDigits(buffer[:0], text)
	if len(digits) > exactDigits {
		return view(uint64(lang.Number)|flagLong, string(appendScaled(nil, f < 0, digits, exponent)))
	}
	return decimalOf(f < 0, digits, exponent).valueNear(f)
}

// ShortNumber reads the usual number, such as -12 or 3.25, quickly. It declines
// anything else, which [ReadNumber] may still read.
func ShortNumber(s string) (Value, bool) { return shortNumber(s, '.') }

func markOf(decimal lang.DecimalMark) byte {
	if decimal == lang.DecimalComma {
		return ','
	}
	return '.'
}

// decimalMark returns the decimal mark of the text v.
func (v Value) decimalMark() byte { return markOf(v.Notation().Decimal) }

func shortNumber(s string, mark byte) (Value, bool) {
	digits := strings.TrimPrefix(s, "-")
	n, places, ok := readDigits(digits, mark)
	if !ok || digits[0] == mark {
		return Value{}, false
	}
	if len(digits) < len(s) {
		n = -n
	}
	if places == 0 {
		return Int(n), true
	}
	// Up to 15 digits, both sides of the division are exact, so it rounds rightly.
	if len(digits)-len(".") > floatDigits {
		return Value{}, false
	}
	return Float(float64(n) / floatPowers[places]), true
}

// numberSyntax reports whether s is a number, and whether it is only digits.
func numberSyntax(s string) (whole, ok bool) {
	integer, rest := cutDigits(cutSign(s))
	if rest == "" {
		return true, integer != ""
	}
	fraction := ""
	if rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:])
	}
	if rest != "" && rest[0]|0x20 == 'e' {
		var exponent string
		exponent, rest = cutDigits(cutSign(rest[1:]))
		if exponent == "" {
			return false, false
		}
	}
	return false, rest == "" && (integer != "" || fraction != "")
}

func cutSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

// thousandsMarks are those that group digits under either decimal mark.
const thousandsMarks = " \u00a0\u202f\u2009'’"

// appendUngrouped writes the unsigned s with a decimal point and no thousands
// marks. It fails if the marks are not where thousands marks go.
func appendUngrouped(dst []byte, s string, mark lang.DecimalMark) ([]byte, bool) {
	if mark == lang.PlainDecimal {
		return append(dst, s...), true
	}
	decimal, thousands := byte('.'), ','
	if mark == lang.DecimalComma {
		decimal, thousands = ',', '.'
	}
	group, rest := cutDigits(s)
	dst = append(dst, group...)
	separator, width := utf8.DecodeRuneInString(rest)
	if separator == thousands || strings.ContainsRune(thousandsMarks, separator) {
		if group == "" || len(group) > 3 || group[0] == '0' {
			return dst, false
		}
		// India groups by twos above the last three digits: 12,34,567.
		between, size := rest[:width], 3
		if next, _ := cutDigits(rest[width:]); separator == ',' && len(group) <= 2 && len(next) == 2 {
			size = 2
		}
		for more := true; more; dst = append(dst, group...) {
			group, rest = cutDigits(rest[width:])
			more = strings.HasPrefix(rest, between)
			if more && len(group) != size || !more && len(group) != 3 {
				return dst, false
			}
		}
	}
	if rest != "" && rest[0] == decimal {
		dst, rest = append(dst, '.'), rest[1:]
	} else if rest != "" && rest[0]|0x20 != 'e' {
		return dst, false
	}
	return append(dst, rest...), true
}
