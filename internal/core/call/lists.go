package call

import (
	"math"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// stepsPerElement is the work of reading one element and doing a little with it.
const stepsPerElement = 3

// Visit pays for one element of a list, and reports whether the budget had it.
func (c *Context) Visit(element value.Value) bool {
	return c.Spend(stepsPerElement + ScanCost(element))
}

// ScanCost returns the steps of work that reading through v may take.
func ScanCost(v value.Value) int64 {
	if size := v.ScanSize(); size > 0 {
		return scanCost(v, int64(size))
	}
	// Such a number is slow to parse, and exact arithmetic writes out all its zeros.
	const stepsPerExtremeNumber = 40
	if v.Kind() == lang.Number && !v.IsInt() && !v.IsFloat32() && !(v.IsFloat() && isOrdinary(v.Float())) {
		return stepsPerExtremeNumber
	}
	return 0
}

func isOrdinary(f float64) bool { return f == 0 || 1e-18 < math.Abs(f) && math.Abs(f) < 1e18 }

// scanCost charges most for what may be read as a number, a time or a version.
// That goes byte by byte and may be tried in several ways, where a search takes a word at a time.
func scanCost(v value.Value, size int64) int64 {
	const bytesPerStep, shortNumber, stepsPerExponent = 8, 5, 60
	if v.Kind().Has(lang.List|lang.Object) || size <= shortNumber {
		return size / bytesPerStep
	}
	start := v.Text()[:min(size, 3)]
	if !value.HasDigit(start) && start[0] != ' ' {
		return size / bytesPerStep
	}
	if strings.ContainsAny(v.Text()[size-shortNumber:], "eE") { // 1.5e-300 may be written out in full.
		return size + stepsPerExponent
	}
	return size
}

// SpendOnNFC pays for bringing v to NFC, and reports whether the budget had it.
func (c *Context) SpendOnNFC(v value.Value) bool {
	const stepsPerByte = 6
	return v.Kind() != lang.Text || words.IsPlainlyNFC(v.Text()) || c.Spend(stepsPerByte*int64(v.ScanSize()))
}

type member struct {
	key   string
	value value.Value
}

// Values returns the list of an object's values, in the order of their keys.
func (c *Context) Values(object value.Value) value.Value {
	return c.members(object, func(m member) value.Value { return m.value })
}

// members sorts by key, so that a map, a struct and raw JSON give one answer.
func (c *Context) members(object value.Value, pick func(member) value.Value) value.Value {
	const stepsPerMember = 30 // to gather and sort it
	object = object.Listed()
	if object.Kind() == lang.InvalidKind {
		return object
	}
	var members []member
	for key, value := range object.Members() {
		members = append(members, member{key, value})
		if !c.Spend(stepsPerMember) {
			return c.OutOfWork()
		}
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	picked := make([]value.Value, len(members))
	for i, m := range members {
		picked[i] = pick(m)
	}
	return c.List(picked)
}

// Keys returns the list of an object's keys, in order.
func (c *Context) Keys(object value.Value) value.Value {
	return c.members(object, func(m member) value.Value { return value.Text(m.key) })
}

// Split returns the list of the parts of a text between separators.
func (c *Context) Split(text value.Value, separator string) value.Value {
	s := text.Text()
	if !c.reserve(int64(strings.Count(s, separator)+1) * valueSize) {
		return c.OutOfText()
	}
	start := len(c.values)
	for part := range strings.SplitSeq(s, separator) {
		c.values = append(c.values, text.WithText(part))
	}
	return value.List(c.values[start:])
}
