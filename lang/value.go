package lang

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
)

// Value is what a literal or a schema's enum holds: null, a boolean, a number,
// a text, a time or a duration. The zero Value is null.
//
// An accessor panics if the value is of another kind, as those of slog.Value do.
type Value struct{ held any }

// ValueOf returns the value of x. A json.Number keeps every digit, and NaN is null.
func ValueOf[T bool | int64 | float64 | json.Number | string | time.Time | time.Duration](x T) Value {
	v := Value{x}
	if f, ok := v.held.(float64); ok && math.IsNaN(f) {
		return Value{}
	}
	return v
}

// Any returns what [ValueOf] was given, or nil for null.
func (v Value) Any() any { return v.held }

// Kind returns the value's one kind.
func (v Value) Kind() Kind {
	switch v.held.(type) {
	case bool:
		return Boolean
	case int64, float64, json.Number:
		return Number
	case string:
		return Text
	case time.Time:
		return Time
	case time.Duration:
		return Duration
	}
	return Null
}

// Bool returns the content of a boolean.
func (v Value) Bool() bool { return content[bool](v, Boolean) }

// Float returns the float64 nearest to a number. [Value.Any] gives the number exactly.
func (v Value) Float() float64 {
	switch n := v.held.(type) {
	case int64:
		return float64(n)
	case json.Number:
		f, _ := n.Float64() // A number that is out of range gives ±Inf.
		return f
	}
	return content[float64](v, Number)
}

// Text returns the content of a text.
func (v Value) Text() string { return content[string](v, Text) }

// Time returns the content of a time.
func (v Value) Time() time.Time { return content[time.Time](v, Time) }

// Duration returns the content of a duration.
func (v Value) Duration() time.Duration { return content[time.Duration](v, Duration) }

func content[T any](v Value, want Kind) T {
	x, ok := v.held.(T)
	if !ok {
		panic(fmt.Sprintf("lang: the value is %s, not %s", v.Kind().Phrase(), want.Phrase()))
	}
	return x
}

// String returns the value as a condition writes it.
func (v Value) String() string {
	switch x := v.held.(type) {
	case nil:
		return "null"
	case string:
		return QuoteText(x)
	case int64:
		return strconv.FormatInt(x, 10)
	case float64:
		return string(words.AppendFloat(nil, x, 64))
	case time.Time:
		return x.UTC().Format(time.RFC3339Nano)
	}
	return fmt.Sprint(v.held)
}
