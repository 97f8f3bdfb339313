package fuzz_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/fuzz/reference"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var arithmeticOps = []lang.Op{lang.OpAdd, lang.OpSubtract, lang.OpMultiply, lang.OpDivide, lang.OpRemainder}

func TestArithmeticEqualsMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(*firstSeed, 3))
	for range 5 * *seedCount {
		checkArithmetic(t, randomNumber(random), randomNumber(random), randomNumber(random), int8(random.IntN(41)-20))
	}
}

func FuzzArithmetic(f *testing.F) {
	f.Add("1.10", "3", "3.30", int8(2))
	f.Add("9223372036854775807", "1.000000000000000001", "-1e-310", int8(-3))
	f.Add("0.30000000000000004", "123456789012345678901234567890", "1.7976931348623157e308", int8(17))
	f.Fuzz(checkArithmetic)
}

// randomNumber favours the sizes at which a number changes how it is held.
func randomNumber(random *rand.Rand) string {
	digits := ""
	for range 1 + random.IntN([]int{3, 6, 20, 40}[random.IntN(4)]) {
		digits += string("0123456789000999955"[random.IntN(19)])
	}
	point, sign := random.IntN(len(digits)), []string{"", "-"}[random.IntN(2)]
	switch random.IntN(8) {
	case 0, 1:
		return sign + digits
	case 2:
		return fmt.Sprint(sign, digits, "e", random.IntN(660)-340)
	case 3:
		return sign + strconv.FormatFloat(math.Ldexp(random.Float64(), random.IntN(80)-20), 'e', -1, 64)
	case 4:
		return fmt.Sprint(sign, uint64(1)<<[]int{53, 62, 63}[random.IntN(3)]+uint64(random.IntN(5))-2)
	}
	return sign + digits[:point] + "." + digits[point:]
}

// checkArithmetic holds every operation on a and b to math/big, and the estimate of its result, against c and
// against itself, to the exact rules.
func checkArithmetic(t *testing.T, a, b, c string, places int8) {
	var x, y, z value.Value
	for _, read := range []struct {
		text string
		into *value.Value
	}{{a, &x}, {b, &y}, {c, &z}} {
		*read.into, _ = value.ReadNumber(read.text, lang.Notation{})
		if read.into.IsNull() || strings.TrimSpace(read.text) != read.text {
			return
		}
	}
	expect := func(what string, got value.Value, want any) {
		if reference.Describe(forReference(got)) != reference.Describe(want) ||
			got.IsInteger() != reference.IsInteger(want) {
			t.Fatalf("%s of %s and %s to %d places is %v, want %s", what, a, b, places, got, reference.Describe(want))
		}
	}
	expect("the reading", x, json.Number(a))
	if order, _ := (value.Comparison{}).Order(x, y); order != reference.Order(json.Number(a), json.Number(b)) {
		t.Fatalf("%s against %s is %d", a, b, order)
	}
	roundings := map[string]value.Rounding{"round": value.HalfAwayFromZero, "floor": value.Down, "ceil": value.Up}
	for name, way := range roundings {
		expect(name, value.Round(x, 0, way), reference.Round(name, json.Number(a), 0))
	}
	expect("round", value.Round(x, int64(places), value.HalfAwayFromZero),
		reference.Round("round", json.Number(a), int64(places)))
	for _, op := range arithmeticOps {
		result := value.Arithmetic(op, x, y, nil)
		expect(op.String(), result, reference.Arithmetic(op, json.Number(a), json.Number(b)))
		if op == lang.OpRemainder {
			continue
		}
		estimate := estimated(op, value.Text(a).Estimate(), value.EstimateConstant(y))
		checkEstimate(t, estimate, result, z)
		for _, next := range arithmeticOps[:4] {
			further := value.Arithmetic(next, result, z, nil)
			checkEstimate(t, estimated(next, estimate, value.Text(c).Estimate()), further, x)
			if further.Kind() == lang.Number {
				rounded := value.Round(further, int64(places), value.HalfAwayFromZero)
				checkEstimate(t, estimated(next, estimate, z.Estimate()), further, rounded)
			}
		}
	}
}

func estimated(op lang.Op, a, b value.Estimate) value.Estimate {
	return map[lang.Op]value.Estimate{
		lang.OpAdd: a.Add(b), lang.OpSubtract: a.Add(b.Negate()),
		lang.OpMultiply: a.Multiply(b), lang.OpDivide: a.Divide(b),
	}[op]
}

func checkEstimate(t *testing.T, estimate value.Estimate, exact, other value.Value) {
	if other.Kind() != lang.Number {
		return
	}
	order, answer := value.Comparison{}.Order(exact, other)
	below, above, apart := estimate.Apart(value.EstimateConstant(other))
	same := estimate.Same(value.EstimateConstant(other))
	contradictsOrder := below != (order < 0) || above != (order > 0)
	if (apart || same) && answer.Truth != lang.True || apart && contradictsOrder || same && order != 0 {
		t.Fatalf("the estimate %v of %v against %v says below %v, above %v, apart %v, same %v",
			estimate, exact, other, below, above, apart, same)
	}
}
