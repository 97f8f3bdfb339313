package reference

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/lang"
)

type amount struct {
	// number is Invalid if the text is no amount.
	number       any
	digits, unit string
}

const (
	spaces    = `[\s\v\x{85}\p{Z}]*`
	groupMark = `[ \x{a0}\x{202f}\x{2009}'’]`
	unitWord  = `[\pL\p{Sc}°][\pL\p{Sc}°/²³]*`
	codes     = `AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|` +
		`JPY|KES|KRW|MXN|MYR|NGN|NOK|NZD|PEN|PHP|PKR|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|` +
		`Fr|Ft|Kč|RM|Rp|Rs|kr|zł`
)

var (
	currencySign = regexp.MustCompile(`^(A|AR|AU|C|CA|CL|CN|CO|HK|JP|MX|NT|NZ|R|RD|S|SG|US)?\p{Sc}$`)
	currencyCode = regexp.MustCompile(`^(` + codes + `)$`)
	// amountParts finds what stands before the digits, the digits, and what stands after them.
	amountParts = regexp.MustCompile(`(?s)^(\D*?(?:[A-Za-z]\.)??)` +
		`((?:[.,]?\d+)(?:(?:[.,]|` + groupMark + `|[eE][+-]?)\d+)*)` +
		`(?:,--|\.--|,-|\.-|,–|\.–)?(.*)$`)
	affix = regexp.MustCompile(`^` + spaces + `([-−+()%‰]|` + unitWord + `)`)
	// These are the shapes that an amount may have, with u for its unit and 9 for its digits.
	amountShape    = regexp.MustCompile(`^(?:[-+]?u?9|u[-+]9|[-+]?9u|u?9-|9u-|9-u|\(u?9\)|u\(9\)|\(9u\)|\(9\)u)$`)
	accountingZero = regexp.MustCompile(`^(?:[-−]` + spaces + `(` + unitWord + `)|` +
		`(` + unitWord + `)` + spaces + `[-−])$`)
	infinity = regexp.MustCompile(`^[+-]?(?:[iI][nN][fF](?:[iI][nN][iI][tT][yY])?)$`)
)

func (a amount) isMoney() bool {
	return currencySign.MatchString(a.unit) || currencyCode.MatchString(a.unit)
}

// isBare reports whether the amount can stand where a number does.
func (a amount) isBare() bool { return a.unit == "" || currencySign.MatchString(a.unit) }

func (a amount) comparesWith(b amount) bool {
	return a.unit == b.unit || a.isBare() && b.isBare() && (a.unit == "" || b.unit == "")
}

// ReadAmount returns the number and the unit of a text, or nil if it has none.
func ReadAmount(spelling string) (number any, unit string) {
	if a := readAmount(spelling); !isInvalid(a.number) {
		return a.number, a.unit
	}
	return nil, ""
}

// readAmount reads a text for which no decimal mark is known.
func readAmount(spelling string) amount {
	spelling = strings.TrimSpace(spelling)
	none, parts := amount{number: Invalid{}}, amountParts.FindStringSubmatch(spelling)
	switch n, zero := readNumber(spelling), accountingZero.FindStringSubmatch(spelling); {
	case !isInvalid(n):
		return amount{number: n, digits: strings.TrimLeft(spelling, "-−")}
	case compiled(`^0[xX][\da-fA-F]{1,64}$`).MatchString(spelling):
		n, _ := new(big.Int).SetString(spelling[2:], 16)
		return amount{number: n}
	case infinity.MatchString(spelling) && spelling[0] == '-':
		return amount{number: math.Inf(-1)}
	case infinity.MatchString(spelling):
		return amount{number: math.Inf(1)}
	case zero != nil && currencySign.MatchString(zero[1]+zero[2]):
		return amount{readNumber("0"), "0", zero[1] + zero[2]}
	case parts == nil:
		return none
	}
	before, unitBefore := shapeOf(parts[1])
	after, unitAfter := shapeOf(parts[3])
	a, shape := amount{digits: parts[2], unit: unitBefore + unitAfter}, before+"9"+after
	_, afterCode, _ := strings.Cut(parts[1], unitBefore)
	afterCode = strings.TrimPrefix(afterCode, ".")
	switch {
	case !amountShape.MatchString(shape), len(a.unit) > 24, shape == "9-u" && !a.isMoney(),
		unitBefore != "" && !currencySign.MatchString(a.unit) &&
			(!a.isMoney() || afterCode == strings.TrimLeftFunc(afterCode, isSpace)),
		a.unit != "" && !a.isMoney() && !isInvalid(readDuration(spelling)):
		return none
	}
	digits := a.plainDigits()
	if strings.ContainsAny(shape, "-(") {
		digits = "-" + digits
	}
	a.number = readNumber(digits)
	if isInvalid(a.number) {
		return none
	}
	if compiled(`^[KMGTPE]iB?$`).MatchString(a.unit) {
		factor := math.Pow(1024, float64(strings.Index("KMGTPE", a.unit[:1])))
		if n := Arithmetic(lang.OpMultiply, a.number, factor); !isInvalid(n) {
			a.number, a.unit = n, "Ki"
		}
	}
	return a
}

func isSpace(r rune) bool { return strings.TrimSpace(string(r)) == "" }

// shapeOf turns what stands on one side of the digits into signs, parentheses and u, and returns the unit.
func shapeOf(side string) (shape, unit string) {
	for strings.TrimSpace(side) != "" {
		found := affix.FindStringSubmatch(side)
		if found == nil {
			return "?", ""
		}
		side = side[len(found[0]):]
		if piece := strings.Replace(found[1], "−", "-", 1); strings.Contains("-+()", piece) {
			shape += piece
			continue
		}
		shape, unit = shape+"u", found[1]
		if last := unit[len(unit)-1] | 0x20; last >= 'a' && last <= 'z' {
			side = strings.TrimPrefix(side, ".")
		}
	}
	return shape, unit
}

var patterns sync.Map

// compiled is regexp.MustCompile for a few patterns that are put together again and again.
func compiled(pattern string) *regexp.Regexp {
	known, ok := patterns.Load(pattern)
	if !ok {
		known, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return known.(*regexp.Regexp)
}

// ungrouped returns the digits without their thousands marks and with a decimal point, or "".
func ungrouped(digits, thousands, point string) string {
	if compiled(`^\d*(\` + point + `\d+)?([eE].*)?$`).MatchString(digits) {
		return strings.Replace(digits, point, ".", 1)
	}
	for _, mark := range []string{thousands, " ", "\u00a0", "\u202f", "\u2009", "'", "’"} {
		groups := `[1-9]\d{0,2}(?:` + regexp.QuoteMeta(mark) + `\d{3})+`
		if mark == "," {
			groups += `|[1-9]\d?(?:,\d\d)+,\d{3}`
		}
		if strings.Contains(digits, mark) &&
			compiled(`^(?:`+groups+`)(\`+point+`\d+)?([eE][+-]?\d+)?$`).MatchString(digits) {
			return strings.Replace(strings.ReplaceAll(digits, mark, ""), point, ".", 1)
		}
	}
	return ""
}

// plainDigits takes out the thousands marks of an amount that has a unit and only one reading.
func (a amount) plainDigits() string {
	if a.unit == "" || strings.Trim(a.digits, "0123456789") == "" {
		return a.digits
	}
	byPoint := ungrouped(a.digits, ",", ".")
	either := strings.ContainsAny(a.digits, ".,") && !isInvalid(readNumber(ungrouped(a.digits, ".", ",")))
	writesPoint := !a.isMoney() || slices.Contains(strings.Fields("$ US$ USD £ GBP ¥ ₹ INR"), a.unit)
	if either && (strings.Contains(a.digits, ",") || !writesPoint) {
		return ""
	}
	return byPoint
}

// amountOf returns the amount that a text is. Other values have none, and so no unit.
func amountOf(v any) amount {
	if kindOf(v) != text {
		return amount{number: Invalid{}}
	}
	spelling, _ := textOf(v)
	return readAmount(spelling)
}

// mixCurrencies reports whether the values have more than one currency sign among them.
func mixCurrencies(values ...any) bool {
	signs := map[string]bool{}
	for _, v := range values {
		if a := amountOf(v); a.unit != "" && a.isBare() {
			signs[a.unit] = true
		}
	}
	return len(signs) > 1
}

var plainDigits = regexp.MustCompile(`^(0|[1-9]\d*)([^\deE]\d+)*$`)

// sameAmount reports whether two cells are one amount, and neither is a code such as 007.
func sameAmount(a, b any) bool {
	x, y := amountOf(a), amountOf(b)
	spellingA, _ := textOf(a)
	spellingB, _ := textOf(b)
	return hasDigit(spellingA) && hasDigit(spellingB) &&
		plainDigits.MatchString(x.digits) && plainDigits.MatchString(y.digits) &&
		x.comparesWith(y) && order(x.number, y.number) == 0
}

func hasDigit(spelling string) bool { return strings.ContainsAny(spelling, "0123456789") }
