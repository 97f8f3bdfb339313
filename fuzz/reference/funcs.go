package reference

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"net"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
	case "if":
		switch condition := s.truth(e.Args[0]); condition {
		case true:
			return s.value(e.Args[1])
		case Invalid{}:
			return condition
		}
		return s.value(e.Args[2])
	case "exists":
		v, found := s.find(e.Args[0])
		return or(found, wrongUnless(!isInvalid(s.settle(v))))
	}
	args := s.values(e.Args)
	switch name {
	case "greatest", "least":
		if slices.ContainsFunc(args, func(v any) bool { return isInvalid(v) || kindOf(v) >= sequence && !isNull(v) }) {
			return Invalid{}
		}
		return s.summary(map[string]string{"greatest": "max", "least": "min"}[name], args)
	case "quantity":
		return readQuantity(args[0])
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
			joined += part
			if !ok {
				return Invalid{}
			}
		}
		return computedFrom(joined, args...)
	case "given":
		return args[0]
	case "hex", "json", "keys":
		return s.strict(name, args)
	}
	first := slices.Clone(args[:min(len(args), 1)])
	return computedFrom(s.strict(name, args), first...)
}

// computedFrom makes cells of the texts in a result, if it was computed from a cell.
func computedFrom(result any, args ...any) any {
	if !slices.ContainsFunc(args, func(arg any) bool { _, isCell := arg.(Cell); return isCell && !isNull(arg) }) {
		return result
	}
	switch v := result.(type) {
	case string:
		if v != "" {
			return Cell(v)
		}
	case []any:
		for i := range v {
			v[i] = computedFrom(v[i], args...)
		}
	}
	return result
}

// parameters are the kinds that arguments are read as; nothing leaves one as it is.
var parameters = map[string][]kind{
	"lower": {text}, "upper": {text}, "trim": {text}, "capitalize": {text}, "uncapitalize": {text},
	"replace": {text, text, text}, "split": {text, text},
	"in_cidr": {text, nothing}, "extract": {text, text}, "bucket": {text, number},
	"left": {text, number}, "right": {text, number}, "unaccent": {text}, "date_trunc": {text, instant},
	"add_months": {instant, number}, "from_unix_us": {number}, "from_unix_ns": {number},
	"bit_and": {number, number}, "substring": {text, number, number},
	"floor": {number}, "ceil": {number}, "round": {number, number}, "from_unix": {number}, "from_unix_ms": {number},
	"timestamp": {nothing, text}, "time": {nothing}, "version": {nothing},
	"date": {instant}, "year": {instant}, "month": {instant}, "day": {instant},
	"hour": {nothing}, "minute": {nothing}, "weekday": {instant},
	"length": {nothing}, "text": {nothing}, "keys": {nothing},
	"abs": {nothing}, "hex": {nothing}, "json": {nothing}, "number": {nothing},
}

// strict evaluates the functions for which null in gives null out.
func (s scope) strict(name string, args []any) any {
	kinds, known := parameters[name]
	if !known && len(args) > 0 {
		panic("reference: the function " + name + " has no twin")
	}
	if len(args) == 1 && isEmptyCell(args[0]) && name == "length" {
		return 0
	}
	given := slices.Clone(args)
	staysEmpty := slices.Contains(keepEmptyCell, name) && isEmptyCell(args[0])
	for i, arg := range args {
		if kinds[i] != nothing {
			args[i] = s.as(kinds[i], arg)
		}
		if (i > 0 || name == "bit_and" || name == "date_trunc") && kindOf(args[i]) != nothing {
			args[i] = furtherArgument(name, i, args[i])
		}
	}
	// A value of another kind is invalid even beside a null format.
	if name == "timestamp" && !slices.Contains([]kind{nothing, text, number, instant}, kindOf(args[0])) {
		return Invalid{}
	}
	if _, ok := absent(args[min(1, len(args)):]...); staysEmpty && !ok {
		return given[0]
	}
	if result, ok := absent(args...); ok {
		return result
	}
	switch {
	case len(args) == 0 && name == "current_date":
		return s.timePart("date", s.Now)
	case len(args) == 0:
		return s.Now
	case name == "timestamp" && len(args) > 1:
		return s.formatted(args[0], args[1].(string))
	case name == "timestamp":
		return s.as(instant, args[0])
	case name == "time", name == "hour", name == "minute":
		return s.clockPart(name, args[0])
	case name == "version":
		return ReadVersion(args[0])
	case name == "date_trunc":
		return s.truncated(args[0].(string), args[1].(time.Time))
	case name == "add_months":
		return s.addMonths(args[0].(time.Time), args[1].(int64))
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
	case name == "substring", name == "left", name == "right":
		return atLeast(0, v)
	case name == "date_trunc" && position == 0:
		if unit := strings.ToLower(fmt.Sprint(v)); slices.Contains(units, unit) {
			return unit
		}
		return Invalid{}
	case name == "round", name == "add_months":
		return atLeast(math.MinInt64, v)
	case name == "bucket":
		return atLeast(1, v)
	case name == "bit_and":
		if n, ok := v.(*big.Int); ok && n.IsUint64() {
			return n
		}
		return normal(atLeast(math.MinInt64, v))
	case name == "in_cidr":
		return networksOf(v)
	case name == "timestamp" && kindOf(v) == text && !formatWithYear.MatchString(fmt.Sprint(v)):
		return Invalid{}
	}
	return v
}

// networksOf returns a list of *net.IPNet, or Invalid.
func networksOf(v any) any {
	list, isList := v.([]any)
	if !isList {
		list = []any{v}
	}
	networks := []any{}
	for _, element := range slices.DeleteFunc(slices.Clone(list), isNull) {
		spelling, _ := textOf(normal(element))
		spelling = strings.TrimSpace(spelling)
		if address := net.ParseIP(spelling); address.To4() != nil {
			spelling = address.String() + "/32"
		} else if address != nil {
			spelling += "/128"
		}
		_, network, err := net.ParseCIDR(spelling)
		if err != nil {
			return Invalid{}
		}
		networks = append(networks, network)
	}
	return networks
}

// atLeast returns a whole number as an int64.
func atLeast(least int64, n any) any {
	if i, ok := whole(n); ok && i >= least {
		return i
	}
	return Invalid{}
}

var keepEmptyCell = []string{
	"lower", "upper", "trim", "capitalize", "uncapitalize", "replace", "substring", "text", "hex",
	"left", "right", "unaccent",
}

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
			spelling = ""
			if r := exact(v); r != nil {
				spelling = digitsOf(r)
			}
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
	case name == "number" && amountOf(v).isMoney():
		return amountOf(v).number
	case name == "number" && amountOf(v).unit == "%":
		return Arithmetic(lang.OpMultiply, amountOf(v).number, 0.01)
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
	switch name {
	case "from_unix":
		return fromUnix(args[0], time.Second)
	case "from_unix_ms":
		return fromUnix(args[0], time.Millisecond)
	case "from_unix_us":
		return fromUnix(args[0], time.Microsecond)
	case "from_unix_ns":
		if n, ok := whole(args[0]); ok {
			return time.Unix(0, n)
		}
		return Invalid{}
	case "bit_and":
		return new(big.Int).And(args[0].(*big.Int), args[1].(*big.Int))
	}
	return Round(name, args[0], append(args, int64(0))[1].(int64))
}

func extract(subject, regex string) any {
	compiled, err := regexp.Compile(regex)
	if err != nil {
		return Invalid{}
	}
	group := 2 * min(1, compiled.NumSubexp())
	if found := compiled.FindStringSubmatchIndex(subject); found != nil && found[group] >= 0 {
		return subject[found[group]:found[group+1]]
	}
	return nil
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
	case "extract":
		return extract(seeking(subject, rest[0]))
	case "left":
		return substring([]rune(subject), 1, rest[0].(int64))
	case "right":
		letters := []rune(subject)
		return string(letters[len(letters)-int(min(rest[0].(int64), int64(len(letters)))):])
	case "unaccent":
		return norm.NFC.String(strokes.Replace(accents.ReplaceAllString(norm.NFD.String(string([]rune(subject))), "")))
	case "bucket":
		sum := sha256.Sum256([]byte(subject))
		n := new(big.Int).SetBytes(sum[:8])
		return n.Mod(n, big.NewInt(rest[0].(int64)))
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
	return slices.ContainsFunc(rest[0].([]any), func(network any) bool {
		return network.(*net.IPNet).Contains(address)
	})
}

var (
	accents = regexp.MustCompile(`[\x{300}-\x{36f}]`)
	strokes = strings.NewReplacer(strings.Fields("ø o Ø O ł l Ł L đ d Đ D ħ h Ħ H ı i")...)
)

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
