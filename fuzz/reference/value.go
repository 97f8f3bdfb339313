package reference

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Invalid is the value of what could not be computed.
type Invalid struct{}

// Cell is a text from a CSV file. An empty one is null.
type Cell string

type kind int

const (
	nothing kind = iota // null or invalid
	boolean
	number // *big.Int, float64 or float32
	text   // string or Cell
	instant
	duration
	sequence
	object
)

func kindOf(v any) kind {
	switch v := v.(type) {
	case bool:
		return boolean
	case *big.Int, float64, float32:
		return number
	case string:
		return text
	case Cell:
		if v != "" {
			return text
		}
	case time.Time:
		return instant
	case time.Duration:
		return duration
	case []any:
		return sequence
	case map[string]any:
		return object
	}
	return nothing
}

// normal turns a caller's value into one of the types that kindOf knows.
func normal(v any) any {
	switch v := v.(type) {
	case time.Duration:
		return v
	case []byte:
		return string(v)
	case json.Number:
		return readNumber(string(v))
	}
	switch r := reflect.ValueOf(v); {
	case r.CanInt():
		return big.NewInt(r.Int())
	case r.CanUint():
		return new(big.Int).SetUint64(r.Uint())
	case r.CanFloat() && math.IsNaN(r.Float()):
		return nil
	}
	return v
}

func isNull(v any) bool    { return v == nil || v == Cell("") }
func isInvalid(v any) bool { return v == Invalid{} }

func wrongUnlessNull(v any) any {
	if isNull(v) {
		return nil
	}
	return Invalid{}
}

// absent returns Invalid if any of the values is, else nil if any is null.
func absent(values ...any) (result any, ok bool) {
	if slices.ContainsFunc(values, isInvalid) {
		return Invalid{}, true
	}
	return nil, slices.ContainsFunc(values, isNull)
}

// textOf returns what text operators and functions see.
func textOf(v any) (string, bool) {
	switch v := v.(type) {
	case string, Cell, bool, *big.Int:
		return fmt.Sprint(v), true
	case float64:
		return shortest(v, 64), true
	case float32:
		return shortest(float64(v), 32), true
	}
	return "", false
}

func shortest(f float64, bits int) string {
	if size := math.Abs(f); size == 0 {
		return "0"
	} else if size < 1e-6 || size >= 1e21 {
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, bits), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}

func exact(n any) *big.Float {
	if i, ok := n.(*big.Int); ok {
		return new(big.Float).SetInt(i)
	}
	return big.NewFloat(reflect.ValueOf(n).Float())
}

// float returns the float64 nearest to the number as it is written.
func float(n any) float64 {
	spelling, _ := textOf(n)
	f, _ := strconv.ParseFloat(spelling, 64)
	return f
}

// whole returns the number as an int64, if it is exactly one.
func whole(n any) (int64, bool) {
	if _, single := n.(float32); single {
		n = float(n)
	}
	i, accuracy := exact(n).Int64()
	return i, accuracy == big.Exact && exact(n).IsInt()
}

// order compares two scalars of one kind.
func order(a, b any) int {
	_, singleA := a.(float32)
	_, singleB := b.(float32)
	switch kindOf(a) {
	case number:
		if singleA || singleB {
			return cmp.Compare(float32(float(a)), float32(float(b)))
		}
		return exact(a).Cmp(exact(b))
	case instant:
		return a.(time.Time).Compare(b.(time.Time))
	case duration:
		return cmp.Compare(a.(time.Duration), b.(time.Duration))
	}
	return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

// Describe returns a text that is the same for two values only if they are the same.
func Describe(v any) string {
	var parts []string
	switch v := normal(v).(type) {
	case []any:
		for _, element := range v {
			parts = append(parts, Describe(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, Describe(key)+": "+Describe(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case float32:
		return Describe(float(v))
	case *big.Int, float64:
		if n, _ := exact(v).Rat(nil); n != nil {
			return n.RatString()
		}
		return fmt.Sprint(v)
	case string, Cell:
		if !isNull(v) {
			return fmt.Sprintf("%+q", v)
		}
	case time.Time:
		return v.UTC().Format(time.RFC3339Nano)
	case bool, time.Duration:
		return fmt.Sprint(v)
	case Invalid:
		return "invalid"
	}
	return "null"
}
