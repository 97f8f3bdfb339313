package reference

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// Read returns a text as a boolean, number, time or duration, nil for a missing mark, or else [Invalid].
func Read(as lang.Kind, spelling string, zone *time.Location) any {
	kinds := map[lang.Kind]kind{lang.Boolean: boolean, lang.Number: number, lang.Time: instant, lang.Duration: duration}
	return Env{Zone: zone}.scope().read(kinds[as], spelling)
}

// read returns the text as a value of the kind, nil for a missing mark, or else Invalid.
func (s scope) read(k kind, spelling string) any {
	spelling = strings.TrimSpace(spelling)
	if slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "null", `\n`, "-"}, strings.ToLower(spelling)) {
		return nil
	}
	switch k {
	case boolean:
		return readBoolean(spelling)
	case number:
		return readNumber(spelling)
	case duration:
		return readDuration(spelling)
	}
	if readings := readTime(spelling, s.Zone); len(readings) == 1 {
		return readings[0]
	}
	return Invalid{}
}

// as returns v as a value of the kind, reading it if it is a text.
func (s scope) as(k kind, v any) any {
	spelling, isText := textOf(v)
	switch {
	case isNull(v):
		return nil
	case k == text && isText:
		return spelling
	case kindOf(v) == k:
		return v
	case kindOf(v) == text, kindOf(v) == number && k == boolean:
		return s.read(k, spelling)
	}
	return Invalid{}
}

// quantity reads a text as a number, time or duration, whichever it is.
func (s scope) quantity(v any) any {
	for _, k := range []kind{number, instant, duration} {
		if read := s.as(k, v); !isInvalid(read) {
			return read
		}
	}
	return Invalid{}
}

func readBoolean(spelling string) any {
	switch strings.ToLower(spelling) {
	case "true", "t", "yes", "y", "1":
		return true
	case "false", "f", "no", "n", "0":
		return false
	}
	return Invalid{}
}

var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

func readNumber(spelling string) any {
	if spelling = strings.Replace(spelling, "−", "-", 1); !decimal.MatchString(spelling) {
		return Invalid{}
	}
	if n, ok := new(big.Int).SetString(spelling, 10); ok {
		return n
	}
	f, _ := strconv.ParseFloat(spelling, 64) // too large is infinite
	return f
}

var (
	durationPart = regexp.MustCompile(`(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h|d)`)
	wholeLength  = regexp.MustCompile(`^[+-]?(` + durationPart.String() + `)+$`)
)

func readDuration(spelling string) any {
	if !wholeLength.MatchString(spelling) {
		return Invalid{}
	}
	total := new(big.Int)
	for _, part := range durationPart.FindAllStringSubmatch(spelling, -1) {
		unit, _ := time.ParseDuration("1" + part[2])
		if part[2] == "d" {
			unit = day
		}
		amount, _ := new(big.Rat).SetString(part[1])
		amount.Mul(amount, big.NewRat(int64(unit), 1))
		total.Add(total, new(big.Int).Quo(amount.Num(), amount.Denom()))
	}
	if spelling[0] == '-' {
		total.Neg(total)
	}
	return nanoseconds(total)
}
