package reference

import (
	"math"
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
	if isNullWord(spelling) {
		return nil
	}
	switch k {
	case boolean:
		return readBoolean(spelling)
	case number:
		if a := readAmount(spelling); a.isBare() {
			return a.number
		}
		return Invalid{}
	case duration:
		return readDuration(spelling)
	}
	if zeroDate.MatchString(spelling) {
		return nil
	}
	if readings := readTime(spelling, s.Zone); len(readings) == 1 {
		return readings[0]
	}
	return Invalid{}
}

func isNullWord(v any) bool {
	spelling, _ := textOf(v)
	nullWords := []string{"", "na", "n/a", "#n/a", "nan", "null", `\n`, "-"}
	return slices.Contains(nullWords, strings.ToLower(strings.TrimSpace(spelling)))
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
	case kindOf(v) == number && k == instant && len(spelling) == len("20060426") && !strings.Contains(spelling, "."):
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

var (
	durationPart = regexp.MustCompile(`(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h|d)`)
	wholeLength  = regexp.MustCompile(`^[+-]?(?:(\d+\.?\d*|\.\d+)d|(?:(\d+\.?\d*|\.\d+)d)?` +
		`(?:(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$`)
)

var (
	isoLength = regexp.MustCompile(strings.ReplaceAll(
		`^[-+]?P(?:(?:#Y)?(?:#M)?(?:#W)?(?:#D)?T(?:#H(?:#M)?(?:#S)?|#M(?:#S)?|#S)|`+
			`#Y(?:#M)?(?:#W)?(?:#D)?|#M(?:#W)?(?:#D)?|#W(?:#D)?|#D)$`,
		"#", `\d+(?:[.,]\d+)?`))
	isoPart = regexp.MustCompile(`T|([\d.]+)([A-Z])`)
)

func readISODuration(spelling string) any {
	units := map[string]time.Duration{"W": 7 * day, "D": day}
	total := new(big.Int)
	for _, part := range isoPart.FindAllStringSubmatch(strings.ReplaceAll(spelling, ",", "."), -1) {
		if part[0] == "T" {
			units = map[string]time.Duration{"H": time.Hour, "M": time.Minute, "S": time.Second}
			continue
		}
		count, _ := new(big.Rat).SetString(part[1])
		if units[part[2]] == 0 && count.Sign() != 0 {
			return Invalid{}
		}
		length, _ := new(big.Int).SetString(count.Mul(count, big.NewRat(int64(units[part[2]]), 1)).FloatString(0), 10)
		total.Add(total, length)
	}
	if spelling[0] == '-' {
		total.Neg(total)
	}
	return nanoseconds(total)
}

func readDuration(spelling string) any {
	if isoLength.MatchString(spelling) {
		return readISODuration(spelling)
	}
	if !wholeLength.MatchString(spelling) {
		return readClock(spelling)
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

const (
	gap     = `[ \x{a0}\x{202f}]`
	halfDay = `(?i:([ap])(?:m|\.m\.))`
)

var (
	// The groups of these are a minus, days, hours, minutes, seconds, a fraction, and the a or p of a half day.
	clockShapes = []*regexp.Regexp{
		regexp.MustCompile(`^([-−]?)()(\d{1,8}):(\d\d?):(\d\d?)([.,]\d+|:\d{3})?` + gap + `*` + halfDay + `?$`),
		regexp.MustCompile(`^()(\d{1,8})(?: days?,?` + gap + `+|\.)` +
			`(0*(?:1?\d|2[0-3])):(\d\d?):(\d\d?)([.,]\d+|:\d{3})?()$`),
		regexp.MustCompile(`^([-−]?)()(\d{1,8}):(\d\d)()()` + gap + `*` + halfDay + `?$`),
		regexp.MustCompile(`^([-−]?)()(\d\d?)()()()` + gap + `*` + halfDay + `$`),
		stopwatch,
	}
	stopwatch = regexp.MustCompile(`^([-−]?)()()(\d{1,8}):(\d\d)([.,]\d+)()$`)
	shortTime = regexp.MustCompile(`^[-−]?\d+:\d\d$`)
)

// readClock reads 9:30, 4:05 PM, 36:10:00, 1:23.45 or "2 days, 3:04:05".
func readClock(spelling string) any {
	spelling = strings.TrimSpace(spelling)
	for _, shape := range clockShapes {
		parts := shape.FindStringSubmatch(spelling)
		if parts == nil {
			continue
		}
		hour, ok := hourOf(parts[3], parts[7])
		if !ok || atoi(parts[5]) > 59 || atoi(parts[4]) > 59 && shape != stopwatch {
			return Invalid{}
		}
		seconds := ((atoi(parts[2])*24+hour)*60+atoi(parts[4]))*60 + atoi(parts[5])
		if seconds >= math.MaxInt64/1_000_000_000 {
			return Invalid{}
		}
		total := time.Duration(seconds)*time.Second + fractionOf(parts[6])
		if parts[1] != "" {
			return -total
		}
		return total
	}
	return Invalid{}
}

func atoi(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// hourOf moves an hour by the a of AM or the p of PM, if there is one.
func hourOf(digits, half string) (int64, bool) {
	hour := atoi(digits)
	switch strings.ToLower(half) {
	case "a":
		return hour % 12, hour >= 1 && hour <= 12
	case "p":
		return hour%12 + 12, hour >= 1 && hour <= 12
	}
	return hour, true
}

// fractionOf takes the fraction of a second, with the mark before it.
func fractionOf(fraction string) time.Duration {
	return time.Duration(atoi((strings.TrimLeft(fraction, ".,:") + "000000000")[:9]))
}
