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
	case w.numbers.decimalType == "" && w.options.Inline && isShort:
		return atom(text).having(wide | floating)
	case w.numbers.decimalType == "" && w.options.Inline:
		return atom(strconv.FormatFloat(v.Float(), 'e', -1, 64)).having(wide | floating)
	case w.numbers.decimalType == "":
		return w.bind(v.Float()).having(wide | floating)
	case !isShort && !v.IsLong():
		// It goes as text, since Snowflake's Go driver sends a float64 in single precision.
		return w.cast(w.text(strconv.FormatFloat(v.Float(), 'g', -1, 64)), w.types.double).having(wide | floating)
	case w.options.Inline && (!w.numbers.literalIsDouble || isShort && !u.computed):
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
// It gives the result, and its millionths.
var onMillionths = map[lang.Op]struct{ result, millionths template }{
	lang.OpAdd:       {"({0} + {1}) / 1e6", "{0} + {1}"},
	lang.OpSubtract:  {"({0} - {1}) / 1e6", "{0} - {1}"},
	lang.OpMultiply:  {"{0} * {1} / 1e12", "{0} * {1} / 1e6"},
	lang.OpDivide:    {"{0} / {1}", "{0} * 1e6 / {1}"},
	lang.OpRemainder: {"MOD({0}, {1}) / 1e6", "MOD({0}, {1})"},
}

// timesMillion stands in all that is computed in millionths.
const timesMillion = " * 1e6"

// computedForms are the two ways in which a whole piece of arithmetic is computed. The next operator
// goes on from each of them, and not from the choice between them, so the clause grows only by that operator.
type computedForms struct {
	// millionths is null if some number in it has no whole number of millionths.
	millionths, plain fragment
}

// byMillionths gives the decimal result if all the numbers in it are below a billion and
// have at most six places, as prices do. For any others it gives what the engine computes.
func (w *writer) byMillionths(op lang.Op, x, y operand) fragment {
	if op == lang.OpRemainder && !w.numbers.fractionalRemainder {
		return w.plainly(op, x, y)
	}
	// A function of arithmetic, as in floor(a / b) / c, has no forms, and stands in both of the new ones.
	for _, side := range []*operand{&x, &y} {
		if side.forms == nil && strings.Contains(side.text, timesMillion) && w.shouldName(side.fragment) {
			return w.let(side.fragment, func(name fragment) fragment {
				side.fragment = name
				return w.byMillionths(op, x, y)
			})
		}
	}
	a, b := w.formsOf(x), w.formsOf(y)
	plain := w.plainly(op, operand{a.plain, x.constant}, operand{b.plain, y.constant})
	exact := w.fill(onMillionths[op].result, a.millionths, b.millionths)
	result := w.call("COALESCE", exact, plain).having(wide | floating)
	if w.numbers.decimalType == "" && !plain.is(floating) { // Only each row tells whether its numbers are whole.
		result = w.fill("CASE TYPEOF({0}) WHEN 'integer' THEN {0} ELSE {1} END", plain, result).having(wide)
	}
	result.forms = &computedForms{w.fill(onMillionths[op].millionths, a.millionths, b.millionths), plain}
	return result
}

func (w *writer) formsOf(x operand) computedForms {
	if x.forms != nil {
		return *x.forms
	}
	scaled := func(c fragment) fragment { return w.millionths(c, x.constant) }
	return computedForms{w.let(x.fragment, scaled), x.fragment}
}

// inEachForm applies to a number, and to its forms, a function that does not depend on their scale.
func inEachForm(c fragment, apply func(fragment) fragment) fragment {
	result := apply(c).having(c.number)
	if c.forms != nil {
		result.forms = &computedForms{apply(c.forms.millionths), apply(c.forms.plain).having(c.forms.plain.number)}
	}
	return result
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
