package value

import (
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// ReadDuration reads Go's forms of a duration, such as 1h30m, with d for 24 hours, and ISO 8601's, such as PT1H30M.
func ReadDuration(s string) (Value, Reading) {
	s = trim(s)
	rest := cutSign(s)
	if strings.HasPrefix(rest, "P") {
		return readISODuration(s)
	}
	if rest == "" || !isDigit(rest[0]) && rest[0] != '.' ||
		strings.Trim(rest, "0123456789.dhmsnuµμ") != "" || isDigit(rest[len(rest)-1]) {
		return notRead(s)
	}
	var total time.Duration
	if days, after, ok := strings.Cut(rest, "d"); ok {
		hours, err := time.ParseDuration(days + "h")
		_, plain := numberSyntax(days)
		if err != nil || !plain || hours >= math.MaxInt64/24 {
			return Value{}, Unreadable
		}
		total, rest = 24*hours, after
		// With so long a fraction, the hours were cut off at a nanosecond.
		if whole, fraction, _ := strings.Cut(days, "."); len(fraction) > 11 {
			exact, _ := new(big.Rat).SetString(strings.TrimLeft(whole, "0") + "." + fraction[:min(len(fraction), 40)])
			exact.Mul(exact, big.NewRat(int64(24*time.Hour), 1))
			total = time.Duration(new(big.Int).Quo(exact.Num(), exact.Denom()).Int64())
		}
	}
	if rest != "" {
		d, err := time.ParseDuration(rest)
		if err != nil || total+d < total || isDigit(rest[len(rest)-1]) {
			return Value{}, Unreadable
		}
		total += d
	}
	if s[0] == '-' {
		total = -total
	}
	return Duration(total), Readable
}

// isoDuration has groups for the sign, the years, months, weeks and days, and the hours, minutes and seconds.
var isoDuration = words.Regexp(strings.ReplaceAll(
	`^([-+]?)P(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?$`, "#", `(\d+(?:[.,]\d+)?)`))

func isISODuration(s string) bool {
	rest := cutSign(s)
	mayBe := len(rest) >= len("P1D") && rest[0] == 'P' && strings.IndexByte("YMWDHS", rest[len(rest)-1]) >= 0
	return mayBe && isoDuration().MatchString(s)
}

// readISODuration cannot read years or months, since they have no fixed length.
func readISODuration(s string) (Value, Reading) {
	if !isISODuration(s) {
		return Value{}, Unreadable
	}
	const day = 24 * time.Hour
	parts, total := isoDuration().FindStringSubmatch(s), Duration(0)
	for i, unit := range [...]time.Duration{0, 0, 7 * day, day, time.Hour, time.Minute, time.Second} {
		if parts[i+2] == "" {
			continue
		}
		count, _ := ReadNumber(strings.Replace(parts[i+2], ",", ".", 1), lang.Notation{})
		total = Arithmetic(lang.OpAdd, total, Arithmetic(lang.OpMultiply, count, Duration(unit), nil), nil)
		if total.Kind() != lang.Duration || unit == 0 && count.Float() != 0 {
			return Value{}, Unreadable
		}
	}
	if parts[1] == "-" {
		total = Duration(-total.Duration())
	}
	return total, Readable
}

// ReadClock reads a time of day or an elapsed time as a duration: 9:30, 4:05 PM,
// 17:41:44,5 and 36:10:00. With a fraction, as in 1:23.45, two parts are minutes
// and seconds. Days may come first, as in "2 days, 3:04:05" and 2.03:04:05.
func ReadClock(s string) (Value, bool) {
	negative, rest := cutMinus(trim(s))
	if rest == "" || !isDigit(rest[0]) {
		return Value{}, false
	}
	r := timeReader{rest: rest}
	days, hasDays := r.days()
	flags, ok := r.elapsed()
	r.spaces()
	// Python's "-1 day, 23:00:00" is minus one hour, and PostgreSQL's "-1 days -23:00:00" is not.
	if !ok || r.rest != "" || hasDays && (negative || flags != 0 || r.hour > 23) {
		return Value{}, false
	}
	seconds := int64(days)*86400 + int64(r.hour)*3600 + int64(r.minute)*60 + int64(r.second)
	if seconds >= math.MaxInt64/int64(time.Second) {
		return Value{}, false
	}
	total := time.Duration(seconds)*time.Second + time.Duration(r.nanos)
	if negative {
		total = -total
	}
	clock := Duration(total)
	clock.tag |= flags
	return clock, true
}

// days reads the days before an elapsed time, if there are any.
func (r *timeReader) days() (int, bool) {
	start := r.rest
	days, _ := r.number()
	if r.skipText(" days") || r.skipText(" day") {
		r.skip(',')
		if r.spaces() {
			return days, true
		}
	} else if r.skip('.') {
		return days, true
	}
	r.rest = start
	return 0, false
}

// elapsed reads a clock time whose first part may be of any size. It returns the flag of a time in two parts.
func (r *timeReader) elapsed() (flags uint64, ok bool) {
	var width int
	r.hour, width = r.number()
	if width == 0 {
		return 0, false
	}
	if !r.skip(':') {
		found, valid := r.halfDay()
		return 0, found && valid && width <= 2
	}
	r.minute, width = r.number()
	switch {
	case r.skip(':'):
		if !r.seconds() || width == 0 || width > 2 {
			return 0, false
		}
	case width != 2: // 16:9 is a ratio.
		return 0, false
	case r.fraction():
		r.hour, r.minute, r.second = 0, r.hour, r.minute
		return flagStopwatch, r.second < 60
	default:
		flags = flagShortTime
	}
	found, valid := r.halfDay()
	if found {
		flags = 0
	}
	return flags, valid && r.minute < 60 && r.second < 60
}

// withoutClockShape forgets whether a duration was read from 9:30 or 9:30.25, which matters only between two texts.
func (v Value) withoutClockShape() Value {
	v.tag &^= flagShortTime | flagStopwatch
	return v
}
