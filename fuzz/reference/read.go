package reference

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ambiguous is a date with two readings.
type ambiguous struct{}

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
	if t, ok := readTime(spelling, s.Zone).(time.Time); ok {
		return t
	}
	return Invalid{}
}

// as returns v as a value of the kind, reading it if it is a text.
func (s scope) as(k kind, v any) any {
	spelling, isText := textOf(v)
	switch {
	case kindOf(v) == k:
		return v
	case isNull(v):
		return nil
	case k == text && isText:
		return spelling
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
	if !decimal.MatchString(spelling) {
		return Invalid{}
	}
	if n, ok := new(big.Int).SetString(spelling, 10); ok {
		return n
	}
	if f, err := strconv.ParseFloat(spelling, 64); err == nil {
		return f
	}
	return Invalid{}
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

var (
	plainDates = []string{
		"2006-1-2", "2006/1/2", "2.1.2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
		"Mon, 2 Jan 2006", "Mon, Jan 2, 2006",
	}
	clocks = []string{"15:04", "15:04:05", "3:04 PM", "3:04:05 PM"}
	zones  = []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700", "Z07", " GMT", " UTC"}
)

// readTime returns a time.Time, ambiguous or Invalid.
func readTime(spelling string, zone *time.Location) any {
	if len(spelling) < len("1/2/06") || !strings.ContainsAny(spelling, "-/. ") {
		return Invalid{} // saves trying every layout
	}
	if found := parseTime(spelling, zone, plainDates...); len(found) > 0 {
		return found[0]
	}
	switch found := parseTime(spelling, zone, "1/2/2006", "2/1/2006"); {
	case len(found) > 0 && found[0].Equal(found[len(found)-1]):
		return found[0]
	case len(found) > 0, len(parseTime(spelling, zone, "1/2/06", "2/1/06", "2.1.06")) > 0:
		return ambiguous{}
	}
	return Invalid{}
}

// parseTime returns the time under each of the date layouts that fit.
func parseTime(spelling string, zone *time.Location, dates ...string) (found []time.Time) {
	for _, date := range dates {
		layouts := []string{date}
		for _, clock := range clocks {
			for _, offset := range zones {
				if strings.Contains(spelling, ":") {
					layouts = append(layouts, date+" "+clock+offset, date+"T"+clock+offset)
				}
			}
		}
		for _, layout := range layouts {
			in := zone
			if strings.HasSuffix(layout, "GMT") || strings.HasSuffix(layout, "UTC") {
				in = time.UTC
			}
			if t, err := time.ParseInLocation(layout, spelling, in); err == nil {
				found = append(found, t)
				break
			}
		}
	}
	return found
}
