package lang

import (
	"math"
	"time"
)

// Arithmetic applies one of + - * / %. A number added to a time is calendar days in zone.
func Arithmetic(op Op, a, b Value, zone *time.Location) Value {
	if a.Kind() != Number || b.Kind() != Number {
		if a.IsNull() || b.IsNull() {
			return FirstFailure(a, b)
		}
		a, b = a.AsQuantity(zone).From(0), b.AsQuantity(zone).From(1)
		if a.IsNull() || b.IsNull() || (a.Kind() | b.Kind()).Has(Failure) {
			return FirstFailure(a, b)
		}
	}
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == Number && kb == Number:
		return numberArithmetic(op, a, b)
	case ArithmeticKind(op, ka, kb) == Null:
		why, hint := NoArithmetic(op, ka, kb)
		return Fail(CodeWrongKind, Value{}, why, hint)
	case ka == Time && kb == Time:
		return timeBetween(a.Time(), b.Time())
	case ka == Time:
		return moveTime(op, a, b, zone)
	case kb == Time:
		return moveTime(op, b, a, zone)
	case op == OpDivide && kb == Duration:
		return numberArithmetic(op, IntValue(a.Int()), IntValue(b.Int()))
	}
	return asDuration(numberArithmetic(op, nanoseconds(a), nanoseconds(b)))
}

// ArithmeticKind returns the kind of a op b for a number, time or duration on
// each side, or Null if that has no meaning.
func ArithmeticKind(op Op, a, b Kind) Kind {
	sum := op == OpAdd || op == OpSubtract
	switch {
	case a == Number && b == Number, a == Duration && b == Duration && op == OpDivide:
		return Number
	case a == Time && b != Time && sum, a != Time && b == Time && op == OpAdd:
		return Time
	case a == Time && b == Time && op == OpSubtract,
		a == Duration && b == Duration && op != OpMultiply,
		a|b == Number|Duration && op == OpMultiply,
		a == Duration && b == Number && op == OpDivide:
		return Duration
	}
	return Null
}

// NoArithmetic says that a op b has no meaning, and gives the way out.
func NoArithmetic(op Op, a, b Kind) (why, hint string) {
	if a|b == Number|Duration {
		hint = KindHint(Number, Duration)
	}
	return "cannot be computed: it is " + a.Phrase() + " " + op.String() + " " + b.Phrase(), hint
}

// Negate applies unary minus.
func Negate(v Value, zone *time.Location) Value {
	switch v = v.AsQuantity(zone); {
	case v.Kind() == Time:
		return WrongKind(v, Number|Duration)
	case v.Kind() == Duration:
		return asDuration(Negate(nanoseconds(v), zone))
	case v.Kind() != Number:
		return v
	case v.IsBig() && v.Text()[0] == '-':
		return bigValue(v.Text()[1:])
	case v.IsBig():
		negative, _ := ReadNumber("-"+v.Text(), Notation{})
		return negative
	case v.IsInt():
		return intArithmetic(OpSubtract, 0, v.Int())
	}
	v.word ^= 1 << 63
	return v
}

func numberArithmetic(op Op, a, b Value) Value {
	switch {
	case (op == OpDivide || op == OpRemainder) && b.Float() == 0:
		return Fail(CodeDivisionByZero, Value{}, "divides by zero", "guard it with a test that the divisor is not 0, or make it null with try()")
	case a.IsInt() && b.IsInt():
		return intArithmetic(op, a.Int(), b.Int())
	case (a.tag|b.tag)&markFloat == 0 && op != OpDivide:
		return Overflow()
	}
	x, y := a.Float(), b.Float()
	var result float64
	switch op {
	case OpAdd:
		result = x + y
	case OpSubtract:
		result = x - y
	case OpMultiply:
		result = x * y
	case OpDivide:
		result = x / y
	default:
		result = math.Mod(x, y)
	}
	if math.IsInf(result, 0) || math.IsNaN(result) {
		return Overflow()
	}
	return FloatValue(result)
}

func intArithmetic(op Op, x, y int64) Value {
	var result int64
	fits := true
	switch op {
	case OpAdd:
		result = x + y
		fits = (result > x) == (y > 0)
	case OpSubtract:
		result = x - y
		fits = (result < x) == (y > 0)
	case OpMultiply:
		result = x * y
		fits = x == 0 || result/x == y && (x != -1 || y != math.MinInt64)
	case OpDivide:
		if x%y != 0 || x == math.MinInt64 && y == -1 {
			return FloatValue(float64(x) / float64(y))
		}
		result = x / y
	default:
		result = x % y
	}
	if !fits {
		return Overflow()
	}
	return IntValue(result)
}

// Overflow returns the failure of a result that is too large to hold.
func Overflow() Value {
	return Fail(CodeOverflow, Value{}, "overflows", "whole numbers are computed in 64 bits; multiply one by 1.0 to compute with about 16 digits instead")
}

func nanoseconds(v Value) Value {
	if v.Kind() == Duration {
		return IntValue(v.Int())
	}
	return v
}

func asDuration(nanos Value) Value {
	if problem := nanos.Problem(); problem != nil && problem.Code != CodeOverflow {
		return nanos
	}
	if nanos.IsFloat() {
		nanos = FloatValue(math.Round(nanos.Float()))
	}
	if nanos.Kind() == Number {
		if n, fits := nanos.Whole(); fits {
			return DurationValue(time.Duration(n))
		}
	}
	return tooLong()
}

func tooLong() Value {
	return Fail(CodeOverflow, Value{}, "is longer than the 292 years that a duration can hold", "")
}

func timeBetween(a, b time.Time) Value {
	d := a.Sub(b)
	if !b.Add(d).Equal(a) {
		return tooLong()
	}
	return DurationValue(d)
}

func moveTime(op Op, from, by Value, zone *time.Location) Value {
	if op == OpSubtract {
		if by = Negate(by, zone); by.Kind() == Failure {
			return by
		}
	}
	t := from.Time()
	if by.Kind() == Duration {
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

// CalendarTime returns t, or a failure if its year does not have four digits.
func CalendarTime(t time.Time) Value {
	if year := t.UTC().Year(); year < 0 || year > 9999 {
		return OutsideCalendar()
	}
	return TimeValue(t)
}

// OutsideCalendar returns the failure of a time that is too early or too late.
func OutsideCalendar() Value {
	return Fail(CodeOverflow, Value{}, "lies outside the years 0 to 9999", "")
}
