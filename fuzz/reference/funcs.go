package reference

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/rowsift/rowsift/lang"
)

// call evaluates the functions that have their own way with null and invalid.
func (s scope) call(e *lang.Call) any {
	name := strings.ToLower(e.Name)
	switch name {
	case "any", "all", "none", "count":
		return s.loop(name, e.Args)
	case "sum", "min", "max":
		return s.summary(name, s.gather(e.Args[0]))
	case "exists":
		v, found := s.find(e.Args[0])
		return or(found, wrongUnless(!isInvalid(s.settle(v))))
	}
	args := s.values(e.Args)
	switch name {
	case "try":
		s.InvalidAsNull = true
		return s.settle(args[0])
	case "coalesce":
		last := args[len(args)-1]
		return append(slices.DeleteFunc(args, isNull), last)[0]
	case "concat":
		joined := ""
		for _, arg := range slices.DeleteFunc(args, isNull) {
			part, ok := textOf(arg)
			if joined += part; !ok {
				return Invalid{}
			}
		}
		return joined
	}
	return s.strict(name, args)
}

// parameters are the kinds that arguments are read as; nothing leaves one as it is.
var parameters = map[string][]kind{
	"lower": {text}, "upper": {text}, "trim": {text}, "capitalize": {text}, "uncapitalize": {text},
	"replace": {text, text, text}, "split": {text, text}, "in_cidr": {text, text}, "substring": {text, number, number},
	"floor": {number}, "ceil": {number}, "round": {number, number}, "from_unix": {number}, "from_unix_ms": {number},
	"timestamp": {instant}, "date": {instant}, "year": {instant}, "month": {instant}, "day": {instant},
	"hour": {instant}, "minute": {instant}, "weekday": {instant},
	"length": {nothing}, "text": {nothing}, "keys": {nothing}, "abs": {nothing}, "hex": {nothing}, "json": {nothing}, "number": {nothing},
}

// strict evaluates the functions for which null in gives null out.
func (s scope) strict(name string, args []any) any {
	kinds := parameters[name]
	if len(args) == 1 && args[0] == Cell("") && name == "length" {
		return 0
	}
	staysEmpty := slices.Contains(keepEmptyCell, name) && args[0] == Cell("")
	for i, arg := range args {
		if kinds[i] != nothing {
			args[i] = s.as(kinds[i], arg)
		}
		if i > 0 && kindOf(args[i]) != nothing {
			args[i] = furtherArgument(name, i, args[i])
		}
	}
	if _, ok := absent(args[min(1, len(args)):]...); staysEmpty && !ok {
		return Cell("")
	}
	if result, ok := absent(args...); ok {
		return result
	}
	switch {
	case len(args) == 0 && name == "current_date":
		return s.timePart("date", s.Now)
	case len(args) == 0:
		return s.Now
	case kinds[0] == instant:
		return s.timePart(name, args[0].(time.Time))
	case kinds[0] == number:
		return numberFunc(name, args)
	case kinds[0] == text:
		return s.textFunc(name, fmt.Sprint(args[0]), args[1:])
	}
	return s.anyKindFunc(name, args[0])
}

// furtherArgument checks an argument after the first, which is invalid even if the first is null.
func furtherArgument(name string, position int, v any) any {
	switch {
	case name == "substring" && position == 1:
		return atLeast(1, v)
	case name == "substring":
		return atLeast(0, v)
	case name == "round":
		return atLeast(math.MinInt64, v)
	case name == "in_cidr":
		if _, network, err := net.ParseCIDR(strings.TrimSpace(v.(string))); err == nil {
			return network
		}
		return Invalid{}
	}
	return v
}

// atLeast returns a whole number as an int64.
func atLeast(least int64, n any) any {
	if i, ok := whole(n); ok && i >= least {
		return i
	}
	return Invalid{}
}

var keepEmptyCell = []string{"lower", "upper", "trim", "capitalize", "uncapitalize", "replace", "substring", "text", "hex"}

func (s scope) anyKindFunc(name string, v any) any {
	spelling, isText := textOf(v)
	fields, isObject := v.(map[string]any)
	switch {
	case name == "text" && isText:
		return spelling
	case name == "text" && kindOf(v) == instant:
		return v.(time.Time).In(s.Zone).Format(time.RFC3339Nano)
	case name == "text" && kindOf(v) == duration:
		return fmt.Sprint(v)
	case name == "length" && kindOf(v) == number:
		if _, isWhole := v.(*big.Int); !isWhole {
			spelling = strconv.FormatFloat(float(v), 'f', -1, 64)
		}
		return len(slices.DeleteFunc([]rune(spelling), func(r rune) bool { return !unicode.IsDigit(r) }))
	case name == "length" && isText:
		return len([]rune(spelling))
	case name == "length" && kindOf(v) >= sequence:
		return len(elementsOf(v).([]any))
	case name == "keys" && isObject:
		keys := []any{}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			keys = append(keys, key)
		}
		return keys
	case name == "abs":
		v = s.quantity(v)
		if negated := negate(v); kindOf(negated) == nothing || order(negated, v) > 0 {
			return negated
		}
		return v
	}
	return s.conversion(name, v)
}

func (s scope) conversion(name string, v any) any {
	switch {
	case name == "number" && kindOf(v) == boolean:
		return unless(v == false)
	case name == "number":
		return s.as(number, v)
	case name == "json" && kindOf(v) == text:
		return decode(fmt.Sprint(v))
	case name == "json":
		return v
	case name == "hex" && kindOf(v) == text:
		return fmt.Sprintf("%x", v)
	case name == "hex" && kindOf(v) == number:
		if i, ok := whole(v); ok {
			return fmt.Sprintf("%x", i)
		}
	}
	return Invalid{}
}

func numberFunc(name string, args []any) any {
	n := args[0]
	_, isWhole := n.(*big.Int)
	switch {
	case name == "round":
		return round(n, append(args, int64(0))[1].(int64))
	case name == "from_unix":
		return fromUnix(float(n), time.Second)
	case name == "from_unix_ms":
		return fromUnix(float(n), time.Millisecond)
	case isWhole:
		return n
	case name == "floor":
		return wholeIfFits(math.Floor(float(n)))
	}
	return wholeIfFits(math.Ceil(float(n)))
}

func wholeIfFits(f float64) any {
	if i, ok := whole(f); ok {
		return i
	}
	return f
}

// round works on the number as it is written, so that 2.675 becomes 2.68.
func round(n any, places int64) any {
	spelling, _ := textOf(n)
	r, ok := new(big.Rat).SetString(spelling)
	if !ok {
		return n
	}
	scale, _ := new(big.Rat).SetString(fmt.Sprint("1e", max(-1000, min(places, 1000))))
	r.SetString(r.Mul(r, scale).FloatString(0))
	r.Quo(r, scale)
	if _, ok := n.(*big.Int); ok {
		return r.Num()
	}
	f, _ := r.Float64()
	if places <= 0 {
		return wholeIfFits(f)
	}
	return f
}

func (s scope) textFunc(name, subject string, rest []any) any {
	switch name {
	case "lower":
		return strings.ToLower(subject)
	case "upper":
		return strings.ToUpper(subject)
	case "trim":
		return strings.TrimSpace(subject)
	case "capitalize":
		return firstLetters(subject, unicode.ToUpper)
	case "uncapitalize":
		return firstLetters(subject, unicode.ToLower)
	case "replace":
		within, old := seeking(subject, rest[0])
		if old == "" || !strings.Contains(within, old) {
			return subject
		}
		return strings.ReplaceAll(within, old, fmt.Sprint(rest[1]))
	case "split":
		parts := []any{}
		for part := range strings.SplitSeq(seeking(subject, rest[0])) {
			parts = append(parts, part)
		}
		return parts
	case "substring":
		return substring([]rune(subject), rest[0].(int64), append(rest, int64(math.MaxInt64))[1].(int64))
	}
	if s.read(boolean, subject) == nil {
		return nil
	}
	address := net.ParseIP(strings.TrimSpace(subject))
	if address == nil {
		return Invalid{}
	}
	return rest[0].(*net.IPNet).Contains(address)
}

func firstLetters(subject string, change func(rune) rune) string {
	letters := []rune(subject)
	for i, r := range letters {
		if i == 0 || letters[i-1] == ' ' {
			letters[i] = change(r)
		}
	}
	return string(letters)
}

func substring(letters []rune, start, count int64) string {
	letters = letters[min(start-1, int64(len(letters))):]
	return string(letters[:min(count, int64(len(letters)))])
}

func decode(document string) (v any) {
	if strings.TrimSpace(document) == "" {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(document))
	decoder.UseNumber()
	if !json.Valid([]byte(document)) || decoder.Decode(&v) != nil {
		return Invalid{}
	}
	return v
}
