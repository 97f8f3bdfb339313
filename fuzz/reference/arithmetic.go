package reference

import (
	"math"
	"math/big"
	"time"

	"github.com/rowsift/rowsift/lang"
)

const day = 24 * time.Hour

func negate(v any) any {
	switch v := v.(type) {
	case *big.Int:
		if !v.IsInt64() {
			return new(big.Int).Neg(v)
		}
		return Arithmetic(lang.OpSubtract, big.NewInt(0), v)
	case *big.Rat:
		return new(big.Rat).Neg(v)
	case float64:
		return -v
	case float32:
		return -v
	case time.Duration:
		return nanoseconds(negate(nanos(v)))
	}
	return wrongUnlessNull(v)
}

func (s scope) arithmetic(op lang.Op, a, b any) any {
	if result, ok := absent(a, b); ok {
		return result
	}
	if mixCurrencies(a, b) {
		return Invalid{}
	}
	sum := op == lang.OpAdd || op == lang.OpSubtract
	x, y := s.quantity(a), s.quantity(b)
	switch other := max(kindOf(x), kindOf(y)); {
	case min(kindOf(x), kindOf(y)) != number ||
		!sum || other != duration && (other != instant || op != lang.OpSubtract):
	case kindOf(x) == number && !isInvalid(s.as(instant, a)):
		x = s.as(instant, a)
	case kindOf(y) == number && !isInvalid(s.as(instant, b)):
		y = s.as(instant, b)
	}
	a, b = x, y
	if result, ok := absent(a, b); ok {
		return result
	}
	if (op == lang.OpAdd || op == lang.OpMultiply) &&
		(kindOf(b) == instant || kindOf(a) == number && kindOf(b) == duration) {
		a, b = b, a
	}
	switch [2]kind{kindOf(a), kindOf(b)} {
	case [2]kind{number, number}:
		return Arithmetic(op, a, b)
	case [2]kind{instant, instant}:
		if op == lang.OpSubtract {
			return nanoseconds(unbounded(op, nanos(a), nanos(b)))
		}
	case [2]kind{instant, duration}:
		if sum {
			return sinceEpoch(unbounded(op, nanos(a), nanos(b)))
		}
	case [2]kind{instant, number}:
		if sum {
			return s.addDays(op, a.(time.Time), b)
		}
	case [2]kind{duration, duration}:
		if op == lang.OpDivide {
			return Arithmetic(op, nanos(a), nanos(b))
		} else if op != lang.OpMultiply {
			return nanoseconds(Arithmetic(op, nanos(a), nanos(b)))
		}
	case [2]kind{duration, number}:
		if op == lang.OpMultiply || op == lang.OpDivide {
			return nanoseconds(Arithmetic(op, nanos(a), b))
		}
	}
	return Invalid{}
}

func unbounded(op lang.Op, x, y *big.Int) *big.Int {
	result := new(big.Int)
	if op == lang.OpAdd {
		return result.Add(x, y)
	}
	return result.Sub(x, y)
}

// nanos returns a duration, or the time since 1970, in nanoseconds.
func nanos(v any) *big.Int {
	if t, ok := v.(time.Time); ok {
		n := new(big.Int).Mul(big.NewInt(t.Unix()), big.NewInt(1e9))
		return n.Add(n, big.NewInt(int64(t.Nanosecond())))
	}
	return big.NewInt(int64(v.(time.Duration)))
}

func nanoseconds(n any) any {
	if kindOf(n) == number {
		if i, ok := whole(Round("round", n, 0)); ok {
			return time.Duration(i)
		}
	}
	return Invalid{}
}

func sinceEpoch(nanos *big.Int) any {
	seconds, rest := new(big.Int).DivMod(nanos, big.NewInt(1e9), new(big.Int))
	if seconds.BitLen() > 40 {
		return Invalid{}
	}
	t := time.Unix(seconds.Int64(), rest.Int64()).UTC()
	if t.Year() < 0 || t.Year() > 9999 {
		return Invalid{}
	}
	return t
}

// addDays moves by whole days on the calendar, then by the fraction of 24 hours.
func (s scope) addDays(op lang.Op, t time.Time, n any) any {
	days, fraction := math.Modf(float(n))
	if op == lang.OpSubtract {
		days, fraction = -days, -fraction
	}
	if math.Abs(days) > 1e7 {
		return Invalid{}
	}
	if days != 0 {
		t = whenClocksShow(shown(t, s.Zone).AddDate(0, 0, int(days)), s.Zone)
	}
	return sinceEpoch(nanos(t.Add(time.Duration(math.Round(fraction * float64(day))))))
}

// fromUnix counts to the nearest microsecond.
func fromUnix(n any, unit time.Duration) any {
	r := new(big.Rat).SetFloat64(float(n))
	if r == nil {
		return Invalid{}
	}
	if i, ok := whole(n); ok {
		r.SetInt64(i)
	}
	micros, _ := new(big.Int).SetString(r.Mul(r, big.NewRat(unit.Microseconds(), 1)).FloatString(0), 10)
	return sinceEpoch(micros.Mul(micros, big.NewInt(1000)))
}
