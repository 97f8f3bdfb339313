package sqlgen

import (
	"math"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// The language's arithmetic is decimal: 1.1 * 3 is 3.3. An engine's is too, on
// DECIMAL and integer columns, as long as no constant or quotient brings in a double.

// maxShortDigits is the most digits with which a DECIMAL surely becomes the nearest double, for a column of those.
const maxShortDigits = 15

// fraction writes a constant that is not whole. It is a DECIMAL if one can hold it.
func (w *writer) fraction(v value.Value, u use) fragment {
	const (
		maxDigits = 38
		maxScale  = 18 // leaves room for any BIGINT beside it
	)
	text := string(v.AppendDigits(nil))
	wholePart, places, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	digits := len(wholePart) + len(places)
	isShort := digits <= maxShortDigits+1 && len(strings.TrimLeft(wholePart+places, "0")) <= maxShortDigits
	switch {
	case v.IsLong() && (w.numbers.decimalType == "" || digits > maxDigits || len(places) > maxScale):
		return w.unsupported("the number has too many digits", "")
	case w.numbers.decimalType == "" && w.inline && isShort:
		return atom(text).having(wide | floating)
	case w.numbers.decimalType == "" && w.inline:
		return atom(strconv.FormatFloat(v.Float(), 'e', -1, 64)).having(wide | floating)
	case w.numbers.decimalType == "":
		return w.bind(v.Float()).having(wide | floating)
	case !isShort && !v.IsLong():
		// It goes as text, since Snowflake's Go driver sends a float64 in single precision.
		return w.cast(w.text(strconv.FormatFloat(v.Float(), 'g', -1, 64)), w.types.double).having(wide | floating)
	case w.inline && (!w.numbers.literalIsDouble || isShort && !u.computed):
		return atom(text).having(wide)
	}
	sqlType := w.fill(w.numbers.decimalType, integer(int64(digits)), integer(int64(len(places))))
	return w.cast(w.text(text), sqlType.text).having(wide)
}

// asDecimal makes a double the decimal that it is written as, where the engine has a type for any such.
func (w *writer) asDecimal(c fragment) fragment {
	if w.types.anyDecimal == "" || !c.is(floating) {
		return c
	}
	return w.cast(w.cast(c, w.types.text), w.types.anyDecimal).having(c.number&whole | wide)
}

// needsMillionths reports whether the engine would compute x op y in doubles, although they may stand for decimals.
func (w *writer) needsMillionths(op lang.Op, x, y fragment) bool {
	if w.types.anyDecimal != "" || x.is(whole) && y.is(whole) {
		return false
	}
	return op == lang.OpDivide || x.is(floating) || y.is(floating) || w.numbers.decimalType == ""
}

// onMillionths computes on whole numbers of millionths, which doubles hold exactly.
var onMillionths = map[lang.Op]template{
	lang.OpAdd: "({0} + {1}) / 1e6", lang.OpSubtract: "({0} - {1}) / 1e6", lang.OpMultiply: "{0} * {1} / 1e12",
	lang.OpDivide: "{0} / {1}", lang.OpRemainder: "MOD({0}, {1}) / 1e6",
}

// byMillionths gives the decimal result if both operands are below a billion and
// have at most six places, as prices do. For any others it gives what plain does.
func (w *writer) byMillionths(op lang.Op, x, y operand, plain func(x, y fragment) fragment) fragment {
	if op == lang.OpRemainder && !w.numbers.fractionalRemainder {
		return plain(x.fragment, y.fragment)
	}
	return w.let(x.fragment, func(a fragment) fragment {
		return w.let(y.fragment, func(b fragment) fragment {
			native := plain(a, b)
			result := w.call("COALESCE", w.fill(onMillionths[op], w.millionths(a, x.constant), w.millionths(b, y.constant)), native)
			if w.numbers.decimalType == "" && op != lang.OpDivide && !a.is(floating) && !b.is(floating) {
				return w.fill("CASE TYPEOF(0 * {0} * {1}) WHEN 'integer' THEN {2} ELSE {3} END", a, b, native, result).having(wide)
			}
			return result.having(wide | floating)
		})
	})
}

// millionths writes a million times a number, or null if that is not whole or too large to be exact.
func (w *writer) millionths(c fragment, constant *value.Value) fragment {
	if constant != nil {
		if scaled := math.Round(constant.Float() * 1e6); math.Abs(scaled) < 1e15 && scaled/1e6 == constant.Float() {
			return w.cast(integer(int64(scaled)), w.types.double)
		}
	}
	if !c.is(floating) && w.numbers.decimalType != "" {
		c = w.cast(c, w.types.double)
	}
	return w.fill("CASE WHEN ABS({0}) < 1e9 AND ROUND({0} * 1e6, 0) / 1e6 = {0} THEN ROUND({0} * 1e6, 0) END", c)
}

// let gives a long value a name, so that a body which repeats it does not grow with each level of nesting.
func (w *writer) let(c fragment, body func(fragment) fragment) fragment {
	const maxRepeated = 40
	if w.loops.let == "" || len(c.text) <= maxRepeated {
		return body(c)
	}
	name := w.variable().having(c.number)
	result := body(name)
	return w.fill(w.loops.let, c, name, result).having(result.number)
}
