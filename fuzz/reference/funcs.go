package reference

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"net"
	"slices"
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
		return or(found, wrongUnless(!isInvalid(v)))
	}
	args := s.values(e.Args)
	switch name {
	case "try":
		s.InvalidAsNull = true
		return s.settle(args[0])
	case "coalesce":
		return append(slices.DeleteFunc(args, isNull), nil)[0]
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
	"lower": {text}, "upper": {text}, "trim": {text}, "capitalize": {text}, "uncapitalize": {text}, "hex": {text}, "json": {text},
	"replace": {text, text, text}, "split": {text, text}, "in_cidr": {text, text}, "substring": {text, number, number},
	"number": {number}, "floor": {number}, "ceil": {number}, "round": {number, number}, "from_unix": {number}, "from_unix_ms": {number},
	"timestamp": {instant}, "date": {instant}, "year": {instant}, "month": {instant}, "day": {instant},
	"hour": {instant}, "minute": {instant}, "weekday": {instant},
	"length": {nothing}, "text": {nothing}, "keys": {nothing}, "abs": {nothing},
}

// strict evaluates the functions for which null in gives null out.
func (s scope) strict(name string, args []any) any {
	kinds := parameters[name]
	if len(args) == 1 && args[0] == Cell("") && name == "length" {
		return 0
	}
	if len(args) > 0 && args[0] == Cell("") && slices.Contains(keepEmptyCell, name) && !slices.ContainsFunc(args, isInvalid) {
		return args[0]
	}
	for i, arg := range args {
		if kinds[i] != nothing {
			args[i] = s.as(kinds[i], arg)
		}
	}
	if result, ok := absent(args...); ok {
		return result
	}
	switch {
	case len(args) == 0 && name == "current_date":
		return timePart("date", s.Now.In(s.Zone))
	case len(args) == 0:
		return s.Now
	case kinds[0] == instant:
		return timePart(name, args[0].(time.Time).In(s.Zone))
	case kinds[0] == number:
		return numberFunc(name, args)
	case kinds[0] == text:
		return textFunc(name, fmt.Sprint(args[0]), args[1:])
	}
	return s.anyKindFunc(name, args[0])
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
		if negated := s.negate(v); kindOf(negated) == nothing || order(negated, v) > 0 {
			return negated
		}
		return v
	}
	return Invalid{}
}

func timePart(name string, t time.Time) any {
	return map[string]any{
		"timestamp": t, "date": time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location()),
		"year": t.Year(), "month": t.Month(), "day": t.Day(), "hour": t.Hour(), "minute": t.Minute(), "weekday": (t.Weekday()+6)%7 + 1,
	}[name]
}

func numberFunc(name string, args []any) any {
	n := args[0]
	f, _ := exact(n).Float64()
	_, isWhole := n.(*big.Int)
	switch {
	case name == "round":
		return round(n, append(args, big.NewInt(0))[1])
	case name == "number", isWhole && (name == "floor" || name == "ceil"):
		return n
	case name == "floor":
		return math.Floor(f)
	case name == "ceil":
		return math.Ceil(f)
	case exact(n).IsInf():
		return Invalid{}
	case name == "from_unix":
		return sinceEpoch(scaled(n, time.Second))
	}
	return sinceEpoch(scaled(n, time.Millisecond))
}

// round works on the number as it is written, so that 2.675 becomes 2.68.
func round(n, placesValue any) any {
	places, ok := whole(placesValue)
	if !ok {
		return Invalid{}
	}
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
	return finite(f)
}

func textFunc(name, subject string, rest []any) any {
	switch name {
	case "lower":
		return strings.ToLower(subject)
	case "upper":
		return strings.ToUpper(subject)
	case "trim":
		return strings.TrimSpace(subject)
	case "capitalize":
		return firstLetters(subject, unicode.ToTitle)
	case "uncapitalize":
		return firstLetters(subject, unicode.ToLower)
	case "hex":
		return fmt.Sprintf("%x", subject)
	case "replace":
		if rest[0] == "" {
			return subject
		}
		return strings.ReplaceAll(subject, fmt.Sprint(rest[0]), fmt.Sprint(rest[1]))
	case "split":
		parts := []any{}
		for part := range strings.SplitSeq(subject, fmt.Sprint(rest[0])) {
			parts = append(parts, part)
		}
		return parts
	case "substring":
		return substring([]rune(subject), rest[0], append(rest, big.NewInt(math.MaxInt64))[1])
	case "json":
		return decode(subject)
	}
	address := net.ParseIP(strings.TrimSpace(subject))
	_, network, err := net.ParseCIDR(fmt.Sprint(rest[0]))
	if address == nil || err != nil {
		return Invalid{}
	}
	return network.Contains(address)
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

func substring(letters []rune, startValue, countValue any) any {
	start, ok := whole(startValue)
	count, alsoOK := whole(countValue)
	if !ok || !alsoOK || start < 1 || count < 0 {
		return Invalid{}
	}
	letters = letters[min(start-1, int64(len(letters))):]
	return string(letters[:min(count, int64(len(letters)))])
}

func decode(document string) (v any) {
	decoder := json.NewDecoder(strings.NewReader(document))
	decoder.UseNumber()
	if !json.Valid([]byte(document)) || decoder.Decode(&v) != nil {
		return Invalid{}
	}
	return v
}
