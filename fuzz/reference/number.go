package reference

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// A number is a *big.Int if it was written as an integer. Any other is a float64 or
// a float32, which stands for its shortest form, or a *big.Rat if no float has that form.

// exact returns the number as it is written, or nil if it is infinite.
func exact(n any) *big.Rat {
	spelling, _ := textOf(n)
	r, _ := new(big.Rat).SetString(spelling)
	return r
}

// float returns the float64 nearest to the number as it is written.
func float(n any) float64 {
	spelling, _ := textOf(n)
	f, _ := strconv.ParseFloat(spelling, 64)
	return f
}

// whole returns the number as an int64, if it is exactly one.
func whole(n any) (int64, bool) {
	if r := exact(n); r != nil && r.IsInt() && r.Num().IsInt64() {
		return r.Num().Int64(), true
	}
	return 0, false
}

func shortest(f float64, bits int) string {
	if size := math.Abs(f); size == 0 {
		return "0"
	} else if size < 1e-6 || size >= 1e21 {
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, bits), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}

// digitsOf writes out a fraction whose digits end.
func digitsOf(r *big.Rat) string {
	places, _ := r.FloatPrec()
	return r.FloatString(places)
}

// written returns r as a number that is no integer. Outside the normal range of float64 its digits are lost.
func written(r *big.Rat) any {
	f, _ := r.Float64()
	if math.IsInf(f, 0) || math.Abs(f) < 0x1p-1022 || exact(f).Cmp(r) == 0 {
		return f
	}
	return r
}

// computed returns r as a result: exact up to 38 significant digits, and beyond the nearest float64.
func computed(r *big.Rat) any {
	f, _ := r.Float64()
	significant := strings.Trim(strings.Replace(digitsOf(r), ".", "", 1), "-0")
	if len(significant) > 38 || math.IsInf(f, 0) {
		return finite(f)
	}
	return written(r)
}

func finite(f float64) any {
	if math.IsInf(f, 0) {
		return Invalid{}
	}
	return f
}

// operand returns a number exactly, or nil if it is too large or too long to compute with.
func operand(n any) *big.Rat {
	if spelling, _ := textOf(n); len(spelling) > 1000 {
		return nil
	}
	return exact(n)
}

// Arithmetic returns a op b for two numbers, in the form that [Describe] takes.
func Arithmetic(op lang.Op, a, b any) any {
	a, b = normal(a), normal(b)
	x, y, result := operand(a), operand(b), new(big.Rat)
	if x == nil || y == nil || (op == lang.OpDivide || op == lang.OpRemainder) && y.Sign() == 0 {
		return Invalid{}
	}
	switch op {
	case lang.OpAdd:
		result.Add(x, y)
	case lang.OpSubtract:
		result.Sub(x, y)
	case lang.OpMultiply:
		result.Mul(x, y)
	case lang.OpDivide:
		result.Quo(x, y)
	case lang.OpRemainder:
		result.Quo(x, y)
		result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		result.Sub(x, result.Mul(result, y))
	}
	_, integerA := a.(*big.Int)
	_, integerB := b.(*big.Int)
	switch {
	case integerA && integerB && result.IsInt() && result.Num().IsInt64():
		return result.Num()
	case op == lang.OpDivide:
		f, _ := result.Float64()
		return finite(f)
	case integerA && integerB:
		return Invalid{}
	}
	return computed(result)
}

// Round is round(), floor() or ceil(), by name. It works on the number as it is written, so that 2.675 becomes 2.68.
func Round(name string, n any, places int64) any {
	n = normal(n)
	_, isInteger := n.(*big.Int)
	r := operand(n)
	switch {
	case isInteger && places >= 0, exact(n) == nil:
		return n
	case r == nil:
		return Invalid{}
	}
	scale, _ := new(big.Rat).SetString("1e" + strconv.FormatInt(max(-2000, min(places, 2000)), 10))
	r.Mul(r, scale)
	switch below := new(big.Int).Div(r.Num(), r.Denom()); {
	case name == "round":
		r.SetString(r.FloatString(0))
	case name == "ceil" && !r.IsInt():
		r.SetInt(below.Add(below, big.NewInt(1)))
	default:
		r.SetInt(below)
	}
	r.Quo(r, scale)
	if isInteger || places <= 0 && r.Num().IsInt64() {
		return r.Num()
	}
	return computed(r)
}

var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// readNumber reads a number that has no unit and no thousands marks.
func readNumber(spelling string) any {
	spelling = strings.Replace(spelling, "−", "-", 1)
	if !decimal.MatchString(spelling) {
		return Invalid{}
	}
	if n, ok := new(big.Int).SetString(spelling, 10); ok {
		return n
	}
	f, _ := strconv.ParseFloat(spelling, 64)
	if f == 0 || math.IsInf(f, 0) { // Its exponent may be too large to work out.
		return f
	}
	r, _ := new(big.Rat).SetString(spelling)
	return written(r)
}

// IsInteger reports whether v is a number that was written, or computed, without a fraction or an exponent.
func IsInteger(v any) bool {
	_, ok := normal(v).(*big.Int)
	return ok
}

// Order returns -1, 0 or 1 as the number a is below, equal to or above b.
func Order(a, b any) int { return order(normal(a), normal(b)) }
