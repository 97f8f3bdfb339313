package value

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// An Amount is a number and the unit that was written with it.
type Amount struct {
	Number Value
	// Unit is a currency sign such as $ or R$, or %, or a word such as kg or EUR. A bare number has none.
	Unit string
	// Digits is the number as it was written, without its sign and its unit.
	Digits string
}

// isNumber reports whether the amount can stand where a bare number does.
func (a Amount) isNumber() bool { return a.Unit == "" || hasCurrencySign(a.Unit) }

// IsMoney reports whether the unit is a currency's sign or its usual code.
func (a Amount) IsMoney() bool { return hasCurrencySign(a.Unit) || isCurrencyCode(a.Unit) }

// isCode reports whether leading zeros, a plus or an exponent make a code of the amount.
func (a Amount) isCode() bool {
	digits := a.Digits
	if digits == "" || !isDigit(digits[0]) || !isDigit(digits[len(digits)-1]) {
		return true
	}
	hasLeadingZero := digits[0] == '0' && len(digits) > 1 && isDigit(digits[1])
	return hasLeadingZero || strings.IndexByte(digits, 'e') >= 0 || strings.IndexByte(digits, 'E') >= 0
}

// unitsAgree reports whether amounts in two units can be compared by their numbers.
func unitsAgree(a, b string) bool {
	return a == b || a == "" && hasCurrencySign(b) || b == "" && hasCurrencySign(a)
}

// ReadAmount reads a number that may have a unit, and may be negative in the ways
// of accountants: $1,200.50, 950 €, EUR 12, 7.5%, 512Mi, (45.00) and 45.00-.
// What reads as a duration or a clock time, such as 5m or 4 PM, is no amount.
func ReadAmount(s string, n lang.Notation) (Amount, Reading) {
	// This turns dates and clock times away early.
	digits, rest := cutDigits(s)
	if digits != "" && len(rest) > 1 && isDigit(rest[1]) && (rest[0] == '-' || rest[0] == '/' || rest[0] == ':') {
		return Amount{}, Unreadable
	}
	if number, digits, unit := shortAmount(s, n.Decimal); !number.IsNull() {
		return Amount{number, unit, digits}, Readable
	}
	if isCode(s) {
		return Amount{}, Unreadable
	}
	if number, ok := readHexadecimal(trim(s)); ok {
		return Amount{Number: number}, Readable // With no Digits it is a code too, as 007 is.
	}
	number, reading := ReadNumber(s, n)
	if reading != Unreadable {
		_, digits := cutMinus(trim(s))
		return Amount{Number: number, Digits: digits}, reading
	}
	r := amountReader{rest: trim(s)}
	if !r.read() {
		return readInfinity(trim(s))
	}
	amount := Amount{Unit: r.unit, Digits: r.digits}
	number, ok := readUnsigned(r.digits, r.negative, n.Decimal)
	if n.Decimal == lang.PlainDecimal && r.unit != "" {
		number, ok = amount.readWithoutNotation(r.negative)
	}
	if !ok || r.unit != "" && !amount.IsMoney() && isDuration(s) {
		return Amount{}, Unreadable
	}
	amount.Number = number
	return amount.inKibibytes(), Readable
}

// readHexadecimal reads 0x and then the digits of up to 256 bits.
func readHexadecimal(s string) (Value, bool) {
	const maxDigits = 64
	if len(s) <= len("0x") || len(s) > len("0x")+maxDigits || s[0] != '0' || s[1]|0x20 != 'x' {
		return Value{}, false
	}
	if strings.Trim(s[2:], "0123456789abcdefABCDEF") != "" {
		return Value{}, false
	}
	if n, err := strconv.ParseUint(s[2:], 16, 64); err == nil {
		return Uint(n), true
	}
	n, _ := new(big.Int).SetString(s[2:], 16)
	return bigValue(n.String()), true
}

// inKibibytes converts Mi, GiB and their kin to Ki. They are the only units that have one meaning wherever they stand.
func (a Amount) inKibibytes() Amount {
	prefix := strings.TrimSuffix(a.Unit, "B")
	if len(prefix) != len("Ki") || prefix[1] != 'i' {
		return a
	}
	if power := strings.IndexByte("KMGTPE", prefix[0]); power >= 0 {
		factor := Float(math.Pow(1024, float64(power)))
		if n := numberArithmetic(lang.OpMultiply, a.Number, factor); n.Kind() == lang.Number {
			a.Number, a.Unit = n, "Ki"
		}
	}
	return a
}

// shortAmount reads the usual amount, such as 3.25, -$1,200.50 or 1.200,50 €, in one pass. It returns the parts
// of an [Amount] one by one, which keeps them in registers. For anything else the number is null.
func shortAmount(s string, decimal lang.DecimalMark) (number Value, digits, unit string) {
	digits = strings.TrimPrefix(s, "-")
	negative := len(digits) < len(s)
	if digits != "" && (!isDigit(digits[0]) || !isDigit(s[len(s)-1])) {
		digits, unit = cutCurrencySign(digits)
	}
	mark := markOf(decimal)
	if digits == "" || len(digits) > floatDigits || !isDigit(digits[0]) {
		return Value{}, "", ""
	}
	n, places, ok := readDigits(digits, mark)
	if !ok && decimal != lang.PlainDecimal {
		n, places, ok = readGroupedDigits(digits, mark)
	}
	if negative {
		n = -n
	}
	switch {
	// Where no mark is known, the point of 1.200 € may stand between thousands.
	case !ok || decimal == lang.PlainDecimal && unit != "" && places == 3:
		return Value{}, "", ""
	case places > 0:
		return Float(float64(n) / floatPowers[places]), digits, unit
	}
	return Int(n), digits, unit
}

// cutCurrencySign takes one of the commonest signs off either end of s.
func cutCurrencySign(s string) (digits, sign string) {
	for _, sign := range [...]string{"$", "€", "£"} {
		if digits, found := strings.CutPrefix(s, sign); found {
			return digits, sign
		}
		if digits, found := strings.CutSuffix(s, sign); found {
			return strings.TrimSuffix(digits, " "), sign
		}
	}
	return s, ""
}

// readGroupedDigits is readDigits for a number that has the other mark between its thousands.
func readGroupedDigits(s string, mark byte) (n int64, places int, ok bool) {
	const groupSize = len(",000")
	thousands := '.' + ',' - mark
	first := 0
	for ; first < min(len(s), 3) && isDigit(s[first]); first++ {
		n = n*10 + int64(s[first]-'0')
	}
	if first == 0 || s[0] == '0' || len(s) > maxPlainDigits {
		return 0, 0, false
	}
	for s = s[first:]; len(s) >= groupSize && s[0] == thousands; s = s[groupSize:] {
		if !isDigit(s[1]) || !isDigit(s[2]) || !isDigit(s[3]) {
			return 0, 0, false
		}
		n = n*1000 + int64(s[1]-'0')*100 + int64(twoDigits(s[2:]))
	}
	if s == "" {
		return n, 0, true
	}
	fraction, ok := WholeNumber(s[1:])
	places = len(s) - 1
	return n*intPowers[places] + fraction, places, ok && s[0] == mark
}

// readInfinity reads what R, Python and databases write for the result of dividing by zero.
func readInfinity(s string) (Amount, Reading) {
	if word := cutSign(s); word == "" || word[0]|0x20 != 'i' || !words.EqualsAnyFold(word, "inf", "infinity") {
		return Amount{}, Unreadable
	}
	if s[0] == '-' {
		return Amount{Number: Float(math.Inf(-1))}, Readable
	}
	return Amount{Number: Float(math.Inf(1))}, Readable
}

func isDuration(s string) bool {
	_, reading := Text(s).Read(lang.Duration, nil)
	return reading == Readable
}

// readWithoutNotation reads an amount's digits where no decimal mark is known.
// $1,200.50 has one reading, and $1,200 has two. So has 1.200 €, since much of
// Europe writes thousands with a point.
func (a Amount) readWithoutNotation(negative bool) (Value, bool) {
	byPoint, ok := readUnsigned(a.Digits, negative, lang.DecimalPoint)
	// Under the other mark, it could read only if three digits follow the first mark.
	mark := strings.IndexAny(a.Digits, ".,")
	if !ok || mark < 0 || len(a.Digits) < mark+len(",000") {
		return byPoint, ok
	}
	if _, either := readUnsigned(a.Digits, negative, lang.DecimalComma); !either {
		return byPoint, true
	}
	return byPoint, !strings.Contains(a.Digits, ",") && (!a.IsMoney() || hasWord("$ US$ USD £ GBP ¥ ₹ INR", a.Unit))
}

// amountReader takes apart what stands around an amount's digits.
type amountReader struct {
	rest, digits, unit           string
	signed, negative, minusAfter bool
	open                         bool // a parenthesis is yet to be closed
}

func (r *amountReader) read() bool {
	for r.prefix() {
		r.rest = trim(r.rest)
	}
	if r.rest == "" && r.negative && !r.open && hasCurrencySign(r.unit) {
		r.digits = "0" // A spreadsheet's accounting format shows zero as "$ -".
		return true
	}
	r.digits, r.rest = cutNumber(r.rest)
	if r.digits == "" {
		return false
	}
	for _, noCents := range [...]string{",--", ".--", ",-", ".-", ",–", ".–"} { // 100,- is 100, and not negative.
		r.rest = strings.TrimPrefix(r.rest, noCents)
	}
	for r.rest != "" {
		r.rest = trim(r.rest)
		if !r.suffix() {
			return false
		}
	}
	return !r.open
}

// prefix takes a sign, a parenthesis or a currency, each at most once.
func (r *amountReader) prefix() bool {
	switch {
	case r.rest == "" || isDigit(r.rest[0]):
		return false
	case !r.signed && (r.rest[0] == '(' || r.rest[0] == '+'):
		r.open = r.rest[0] == '('
		r.signed, r.negative, r.rest = true, r.open, r.rest[1:]
		return true
	case r.minus():
		return true
	}
	unit, rest := cutUnit(r.rest)
	// A code needs its space, since B20 and PHP7 are names.
	if r.unit != "" || !hasCurrencySign(unit) && (rest == trim(rest) || !isCurrencyCode(unit)) {
		return false
	}
	r.unit, r.rest = unit, rest
	return true
}

// suffix takes a minus, the closing parenthesis or a unit, each at most once.
func (r *amountReader) suffix() bool {
	switch {
	case r.open && r.rest[0] == ')':
		r.open, r.rest = false, r.rest[1:]
		return true
	case r.minus():
		r.minusAfter = true
		return true
	case r.unit != "":
		return false
	}
	r.unit, r.rest = cutUnit(r.rest)
	return r.unit != "" && (!r.minusAfter || Amount{Unit: r.unit}.IsMoney()) // 5-star is a word.
}

func (r *amountReader) minus() bool {
	found, rest := cutMinus(r.rest)
	if !found || r.signed {
		return false
	}
	r.signed, r.negative, r.rest = true, true, rest
	return true
}

// cutNumber cuts after the last digit that marks or an exponent join to the first.
func cutNumber(s string) (number, rest string) {
	end := 0
	for {
		mark, width := utf8.DecodeRuneInString(s[end:])
		switch {
		case mark >= '0' && mark <= '9':
			width = 0
		case end > 0 && mark|0x20 == 'e':
			width = len(s) - end - len(cutSign(s[end+1:]))
		case mark != '.' && mark != ',' && (end == 0 || !strings.ContainsRune(thousandsMarks, mark)):
			return s[:end], s[end:]
		}
		digits, _ := cutDigits(s[end+width:])
		if digits == "" {
			return s[:end], s[end:]
		}
		end += width + len(digits)
	}
}

// maxUnitBytes is longer than any unit, and ends the search in a long word early.
const maxUnitBytes = 24

// cutUnit cuts off %, or letters and currency signs such as kg, km/h, °C, m² and US$.
// It drops the point of an abbreviation, so that "kr." is kr.
func cutUnit(s string) (unit, rest string) {
	end := 0
	for end <= maxUnitBytes {
		if end < len(s) && isLetter(s[end]) {
			end++
			continue
		}
		r, width := utf8.DecodeRuneInString(s[end:])
		if end == 0 && (r == '%' || r == '‰') {
			return s[:width], s[width:]
		}
		if !unicode.IsLetter(r) && !isCurrencySign(r) && r != '°' && (end == 0 || r != '/' && r != '²' && r != '³') {
			rest = s[end:]
			if end > 0 && isLetter(s[end-1]) {
				rest = strings.TrimPrefix(rest, ".")
			}
			return s[:end], rest
		}
		end += width
	}
	return "", s
}

func isCurrencySign(r rune) bool { return r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r) }

// hasCurrencySign reports whether the unit is a currency sign, perhaps after its
// country's capitals, as in R$. In 5k€ and 5M$ the letter multiplies, so they are other units.
func hasCurrencySign(unit string) bool {
	sign, width := utf8.DecodeLastRuneInString(unit)
	country := unit[:len(unit)-width]
	return isCurrencySign(sign) &&
		(country == "" || hasWord("A AR AU C CA CL CN CO HK JP MX NT NZ R RD S SG US", country))
}

// isCurrencyCode knows the widely traded currencies. Taking any three capitals would make money of BIO 101.
func isCurrencyCode(unit string) bool {
	return hasWord("AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK "+
		"JPY KES KRW MXN MYR NGN NOK NZD PEN PHP PKR PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR "+
		"Fr Ft Kč RM Rp Rs kr zł", unit)
}

// isCode reports whether s starts with letters that a digit follows at once, as N14228 does and no amount.
func isCode(s string) bool {
	i := 0
	for i < len(s) && isLetter(s[i]) {
		i++
	}
	return i > 0 && i < len(s) && isDigit(s[i])
}

// hasWord reports whether word is one of a list that spaces divide.
func hasWord(list, word string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for entry := range strings.SplitSeq(list, " ") {
		if entry == word {
			return true
		}
	}
	return false
}

// Number is number(v): it drops any currency, and reads a percentage as a fraction. The result is a number, null
// or invalid.
func (v Value) Number() Value {
	if v.Kind() == lang.Boolean {
		return boolAsNumber(v)
	}
	if v.Kind() == lang.Text {
		switch amount, reading := ReadAmount(v.Text(), v.Notation()); {
		case reading != Readable:
		case amount.Unit == "" || amount.IsMoney():
			return amount.Number
		case amount.Unit == "%":
			return numberArithmetic(lang.OpMultiply, amount.Number, Float(0.01))
		}
	}
	return v.As(lang.Number, nil)
}

// Currency returns the unit of a text that reads as a number, such as the $ of $5. Other values have none.
func (v Value) Currency() string {
	if v.Kind() != lang.Text {
		return ""
	}
	s := v.Text()
	if s == "" || isDigit(s[0]) && isDigit(s[len(s)-1]) {
		return ""
	}
	amount, _ := ReadAmount(s, v.Notation())
	if !amount.isNumber() {
		return ""
	}
	return amount.Unit
}
