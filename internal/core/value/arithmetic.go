package value

import (
	"math"
	"math/bits"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// Arithmetic applies one of + - * / %. A number added to a time is calendar days in zone.
func Arithmetic(op lang.Op, a, b Value, zone *time.Location) Value {
	if x, ok := a.asWholeNumber(); ok {
		if y, ok := b.asWholeNumber(); ok && y != 0 {
			return intArithmetic(op, x, y)
		}
	}
	if a.Kind() != lang.Number || b.Kind() != lang.Number {
		a, b = operands(op, a, b, zone)
		if a.IsNull() || b.IsNull() || (a.Kind() | b.Kind()).Has(lang.InvalidKind) {
			return FirstInvalid(a, b)
		}
	}
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == lang.Number && kb == lang.Number:
		return numberArithmetic(op, a, b)
	case ArithmeticKind(op, ka, kb) == lang.Null:
		why, hint := NoArithmetic(op, ka, kb)
		return NewInvalid(lang.CodeWrongKind, Value{}, why, hint)
	case ka == lang.Time && kb == lang.Time:
		return timeBetween(a, b)
	case ka == lang.Time:
		return keepDay(a, moveTime(op, a, b, zone), zone)
	case kb == lang.Time:
		return keepDay(b, moveTime(op, b, a, zone), zone)
	case op == lang.OpDivide && kb == lang.Duration:
		return numberArithmetic(op, Int(a.Int()), Int(b.Int()))
	}
	return asDuration(numberArithmetic(op, nanoseconds(a), nanoseconds(b)))
}

// asWholeNumber reads the commonest operands, an integer and a text of digits, without trying other spellings.
func (v Value) asWholeNumber() (int64, bool) {
	if v.Kind() == lang.Text {
		return WholeNumber(v.Text())
	}
	return v.Int(), v.IsInt()
}

// operands reads both sides of op as numbers, times or durations.
func operands(op lang.Op, a, b Value, zone *time.Location) (Value, Value) {
	if a.IsNull() || b.IsNull() {
		return a, b
	}
	x, y := a.AsQuantity(zone).From(0), b.AsQuantity(zone).From(1)
	switch kinds := x.Kind() | y.Kind(); {
	case kinds == lang.Number:
		if first, second := a.Currency(), b.Currency(); first != second && first != "" && second != "" {
			return DifferentUnits(a, second), y
		}
	case op != lang.OpAdd && op != lang.OpSubtract:
	// Only a date makes sense of 20060426 + 30d, and of now() - 20060426.
	case kinds == lang.Number|lang.Duration, kinds == lang.Number|lang.Time && op == lang.OpSubtract:
		return orCompactDate(a, x, zone), orCompactDate(b, y, zone)
	}
	return x, y
}

// orCompactDate returns the date that v spells if it was read as a number, and otherwise read.
func orCompactDate(v, read Value, zone *time.Location) Value {
	if read.Kind() == lang.Number {
		if date, reading := v.ReadDate(zone); reading <= Missing {
			return date
		}
	}
	return read
}

// ArithmeticKind returns the kind of a op b for a number, time or duration on
// each side, or Null if that has no meaning.
func ArithmeticKind(op lang.Op, a, b lang.Kind) lang.Kind {
	sum := op == lang.OpAdd || op == lang.OpSubtract
	switch {
	case a == lang.Number && b == lang.Number, a == lang.Duration && b == lang.Duration && op == lang.OpDivide:
		return lang.Number
	case a == lang.Time && b != lang.Time && sum, a != lang.Time && b == lang.Time && op == lang.OpAdd:
		return lang.Time
	case a == lang.Time && b == lang.Time && op == lang.OpSubtract,
		a == lang.Duration && b == lang.Duration && op != lang.OpMultiply,
		a|b == lang.Number|lang.Duration && op == lang.OpMultiply,
		a == lang.Duration && b == lang.Number && op == lang.OpDivide:
		return lang.Duration
	}
	return lang.Null
}

// NoArithmetic says that a op b has no meaning, and gives the way out.
func NoArithmetic(op lang.Op, a, b lang.Kind) (why, hint string) {
	if a|b == lang.Number|lang.Duration {
		hint = KindHint(lang.Number, lang.Duration)
	}
	return "cannot be computed: it is " + a.Phrase() + " " + op.String() + " " + b.Phrase(), hint
}

// Negate applies unary minus.
func Negate(v Value, zone *time.Location) Value {
	switch v = v.AsQuantity(zone); {
	case v.Kind() == lang.Time:
		return WrongKind(v, lang.Number|lang.Duration)
	case v.Kind() == lang.Duration:
		return asDuration(Negate(nanoseconds(v), zone))
	case v.Kind() != lang.Number:
		return v
	case v.tag&(flagBig|flagLong) != 0 && v.Text()[0] == '-':
		return view(v.tag, v.Text()[1:])
	case v.IsBig():
		return readInteger("-" + v.Text())
	case v.tag&flagLong != 0:
		return view(v.tag, "-"+v.Text())
	case v.tag&flagDecimal != 0:
		v.word = -v.word
		return v
	case v.IsInt():
		return intArithmetic(lang.OpSubtract, 0, v.Int())
	}
	v.word ^= 1 << 63
	return v
}

// numberArithmetic computes on the numbers as they are written, so 0.1 + 0.2 is 0.3.
func numberArithmetic(op lang.Op, a, b Value) Value {
	switch {
	case (op == lang.OpDivide || op == lang.OpRemainder) && b.Float() == 0:
		return NewInvalid(lang.CodeDivisionByZero, Value{}, "divides by zero",
			"guard it with a test that the divisor is not 0, or make it null with try({whole})")
	case a.IsInt() && b.IsInt():
		return intArithmetic(op, a.Int(), b.Int())
	}
	x, xFits := a.decimal()
	y, yFits := b.decimal()
	if xFits && yFits {
		if result, ok := decimalArithmetic(op, x, y); ok {
			return result
		}
	}
	return wideArithmetic(op, a, b)
}

func intArithmetic(op lang.Op, x, y int64) Value {
	if result, ok := exactInt(op, x, y); ok {
		return Int(result)
	}
	switch {
	case op != lang.OpDivide:
		return Overflow()
	case isExactFloat(x) && isExactFloat(y):
		return Float(float64(x) / float64(y))
	}
	return wideArithmetic(op, Int(x), Int(y))
}

// exactInt returns x op y, and whether that is an int64. A divisor must not be zero.
func exactInt(op lang.Op, x, y int64) (int64, bool) {
	switch op {
	case lang.OpAdd:
		return x + y, (x+y > x) == (y > 0)
	case lang.OpSubtract:
		return x - y, (x-y < x) == (y > 0)
	case lang.OpMultiply:
		return multiply(x, y)
	case lang.OpDivide:
		return x / y, x%y == 0 && (x != math.MinInt64 || y != -1)
	case lang.OpRemainder:
		return x % y, true
	}
	panic("value: " + op.String() + " is not arithmetic")
}

func multiply(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	signedHigh := int64(high) - x>>63&y - y>>63&x
	return int64(low), signedHigh == int64(low)>>63
}

// Overflow returns the invalid value for a result that is too large to hold.
func Overflow() Value {
	return NewInvalid(lang.CodeOverflow, Value{}, "overflows",
		"whole numbers are computed in 64 bits; multiply one by 1.0 to compute with 38 digits instead")
}

// tooLarge is Overflow for numbers that are not both whole.
func tooLarge() Value { return NewInvalid(lang.CodeOverflow, Value{}, "is too large to compute", "") }

func nanoseconds(v Value) Value {
	if v.Kind() == lang.Duration {
		return Int(v.Int())
	}
	return v
}

func asDuration(nanos Value) Value {
	if invalid := nanos.Invalid(); invalid != nil && invalid.Code != lang.CodeOverflow {
		return nanos
	}
	if nanos.Kind() == lang.Number {
		if whole := Round(nanos, 0, HalfAwayFromZero); whole.IsInt() {
			return Duration(time.Duration(whole.Int()))
		}
	}
	return tooLong()
}

func tooLong() Value {
	return NewInvalid(lang.CodeOverflow, Value{}, "is longer than the 292 years that a duration can hold", "")
}

func timeBetween(to, from Value) Value {
	const century = 100 * 365 * 24 * 60 * 60 // in seconds; the nanoseconds of less cannot overflow
	if seconds := to.Int() - from.Int(); -century < seconds && seconds < century {
		nanos := int64(to.tag>>upperShift) - int64(from.tag>>upperShift)
		return Duration(time.Duration(seconds*1e9 + nanos))
	}
	d := to.Time().Sub(from.Time())
	if !from.Time().Add(d).Equal(to.Time()) {
		return tooLong()
	}
	return Duration(d)
}

func moveTime(op lang.Op, from, by Value, zone *time.Location) Value {
	if op == lang.OpSubtract {
		by = Negate(by, zone)
		if by.Kind() == lang.InvalidKind {
			return by
		}
	}
	t := from.Time()
	if by.Kind() == lang.Duration {
		return CalendarTime(t.Add(by.Duration()))
	}
	const daysInCalendar = 10000 * 366
	days, fraction := math.Modf(by.Float())
	if math.Abs(days) > daysInCalendar {
		return OutsideCalendar()
	}
	if zone == nil || zone == time.UTC {
		t = t.AddDate(0, 0, int(days))
	} else if days != 0 {
		_, offset := t.In(zone).Zone()
		t = WallClock(t.Add(time.Duration(offset)*time.Second).AddDate(0, 0, int(days)), zone)
	}
	return CalendarTime(t.Add(time.Duration(math.Round(fraction * float64(24*time.Hour)))))
}

// CalendarTime returns t, or invalid if its year does not have four digits.
func CalendarTime(t time.Time) Value {
	if year := t.UTC().Year(); year < 0 || year > 9999 {
		return OutsideCalendar()
	}
	return Time(t)
}

// OutsideCalendar returns the invalid value for a time that is too early or too late.
func OutsideCalendar() Value {
	return NewInvalid(lang.CodeOverflow, Value{}, "lies outside the years 0 to 9999", "")
}
