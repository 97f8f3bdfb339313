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
		return numeric(lang.OpSubtract, big.NewInt(0), v)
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
	a, b = s.quantity(a), s.quantity(b)
	if result, ok := absent(a, b); ok {
		return result
	}
	if (op == lang.OpAdd || op == lang.OpMultiply) && (kindOf(b) == instant || kindOf(a) == number && kindOf(b) == duration) {
		a, b = b, a
	}
	sum := op == lang.OpAdd || op == lang.OpSubtract
	switch [2]kind{kindOf(a), kindOf(b)} {
	case [2]kind{number, number}:
		return numeric(op, a, b)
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
			return numeric(op, nanos(a), nanos(b))
		} else if op != lang.OpMultiply {
			return nanoseconds(numeric(op, nanos(a), nanos(b)))
		}
	case [2]kind{duration, number}:
		if op == lang.OpMultiply || op == lang.OpDivide {
			return nanoseconds(numeric(op, nanos(a), b))
		}
	}
	return Invalid{}
}

func unbounded(op lang.Op, x, y *big.Int) *big.Int {
	result := new(big.Int)
	return map[lang.Op]func(x, y *big.Int) *big.Int{
		lang.OpAdd: result.Add, lang.OpSubtract: result.Sub, lang.OpMultiply: result.Mul, lang.OpDivide: result.Quo, lang.OpRemainder: result.Rem,
	}[op](x, y)
}

func numeric(op lang.Op, a, b any) any {
	if (op == lang.OpDivide || op == lang.OpRemainder) && exact(b).Sign() == 0 {
		return Invalid{}
	}
	i, wholeA := a.(*big.Int)
	j, wholeB := b.(*big.Int)
	if wholeA && wholeB {
		result := unbounded(op, i, j)
		if i.IsInt64() && j.IsInt64() && result.IsInt64() && (op != lang.OpDivide || unbounded(lang.OpRemainder, i, j).Sign() == 0) {
			return result
		} else if op != lang.OpDivide {
			return Invalid{}
		}
	}
	x, y := float(a), float(b)
	return finite(map[lang.Op]float64{
		lang.OpAdd: x + y, lang.OpSubtract: x - y, lang.OpMultiply: x * y, lang.OpDivide: x / y, lang.OpRemainder: math.Mod(x, y),
	}[op])
}

func finite(f float64) any {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return Invalid{}
	}
	return f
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
	if f, ok := n.(float64); ok {
		n = math.Round(f)
	}
	if kindOf(n) == number {
		if i, ok := whole(n); ok {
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
	if exact(n).IsInf() {
		return Invalid{}
	}
	r, _ := exact(n).Rat(nil)
	micros, _ := new(big.Int).SetString(r.Mul(r, big.NewRat(unit.Microseconds(), 1)).FloatString(0), 10)
	return sinceEpoch(micros.Mul(micros, big.NewInt(1000)))
}
