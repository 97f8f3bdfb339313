package eval

import (
	"math"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// numberRange is the numbers between two ends, as integers and as floats.
type numberRange struct {
	lowInt, highInt     int64
	lowFloat, highFloat float64
}

func (r *numberRange) hasInt(n int64) lang.Truth {
	return truth(n >= r.lowInt) & truth(n <= r.highInt)
}

func (r *numberRange) hasFloat(f float64) lang.Truth {
	return truth(f >= r.lowFloat) & truth(f <= r.highFloat)
}

// rangeOf works for constants that are exact both as a float64 and, rounded, as an int64.
func rangeOf(limits []limit) (numberRange, bool) {
	r := numberRange{math.MinInt64, math.MaxInt64, math.Inf(-1), math.Inf(1)}
	for _, l := range limits {
		if !l.constant.IsInt() && !l.constant.IsFloat() || math.Abs(l.constant.Float()) >= 1<<53 {
			return r, false
		}
		low, high := l.constant.Float(), l.constant.Float()
		if !l.op.Holds(0) {
			low, high = math.Nextafter(low, math.Inf(1)), math.Nextafter(high, math.Inf(-1))
		}
		if !l.op.Holds(-1) {
			r.lowFloat, r.lowInt = low, int64(math.Ceil(low))
		}
		if !l.op.Holds(1) {
			r.highFloat, r.highInt = high, int64(math.Floor(high))
		}
	}
	return r, true
}

// fewDigits reads a text of nothing but digits, if they are too few to overflow.
func fewDigits(text string) (n int64, ok bool) {
	if text == "" || len(text) > 18 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return n, true
}

func (r *numberRange) has(v value.Value) lang.Truth {
	if v.IsInt() {
		return r.hasInt(v.Int())
	}
	return r.hasFloat(v.Float())
}
