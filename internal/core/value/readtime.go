package value

import (
	"strings"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// ReadTime reads a date, perhaps with a time of day and a zone. A time that
// names no zone is in zone; nil is UTC. A date of nothing but zeros is missing.
//
// It is one pass over the text where package time would need a try for each of
// some hundred layouts.
func ReadTime(s string, n lang.Notation, zone *time.Location) (Value, Reading) {
	var r timeReader
	date, ok := r.readUsual(s, n.Dates)
	if !ok {
		if r = (timeReader{}); !r.read(s, n.Dates) {
			return notRead(s)
		}
		var reading Reading
		if date, reading = r.settle(n); reading != Readable {
			return Value{}, reading
		}
	}
	v := unixValue(r.secondsOn(date), r.nanos)
	if !r.hasOffset && zone != nil && zone != time.UTC {
		v = Time(WallClock(v.Time(), zone))
	}
	if !r.hasClock {
		v.tag |= flagPeriod
	}
	return v.WrittenAt(r.offset), Readable
}

// timeReader reads a text from the left. Each method takes one part, and reports whether it was well formed.
type timeReader struct {
	rest string
	writtenDate
	hour, minute, second, nanos int
	offset                      int // seconds east of UTC
	hasClock, hasOffset         bool
	yearLast                    bool // the year follows the time, as in "Dec 04 04:47:44 2005"
}

// secondsOn returns the seconds from 1970 to the time of day that has been read, on a date.
func (r *timeReader) secondsOn(d date) int64 {
	return d.daysSince1970()*86400 + int64(r.hour*3600+r.minute*60+r.second-r.offset)
}

// These are the layouts that programs write. A date takes two, which overlap.
var (
	isoStart, isoEnd     = layoutOf("0000-00-"), layoutOf("00-00-00")
	slashStart, slashEnd = layoutOf("00/00/00"), layoutOf("/00/0000")
	pointStart, pointEnd = layoutOf("00.00.00"), layoutOf(".00.0000")
	clockLayout          = layoutOf("00:00:00")
)

// readUsual reads a date whose parts have their full widths, and a time with seconds after it.
// It looks at eight characters at once. It declines anything else, which read may still take.
func (r *timeReader) readUsual(s string, order lang.DateOrder) (d date, ok bool) {
	const dateLength, timeLength = len("2006-01-02"), len("2006-01-02 15:04:05")
	if len(s) != dateLength && len(s) < timeLength {
		return d, false
	}
	year := func(s string) int { return 100*twoDigits(s) + twoDigits(s[2:]) }
	switch end := s[2:]; {
	case isoStart.fits(s) && isoEnd.fits(end):
		pairs := isoEnd.pairs(end)
		d = date{100*twoDigits(s) + int(byte(pairs)), int(byte(pairs >> 24)), int(byte(pairs >> 48))}
	case order == lang.MonthFirst && slashStart.fits(s) && slashEnd.fits(end):
		d = date{year(s[6:]), twoDigits(s), twoDigits(s[3:])}
	case order == lang.DayFirst && slashStart.fits(s) && slashEnd.fits(end), pointStart.fits(s) && pointEnd.fits(end):
		d = date{year(s[6:]), twoDigits(s[3:]), twoDigits(s)}
	}
	if exists := d.exists(); !exists || len(s) == dateLength {
		return d, exists
	}
	clock := s[dateLength+1:]
	if s[dateLength] != 'T' && s[dateLength] != ' ' || !clockLayout.fits(clock) {
		return d, false
	}
	pairs := clockLayout.pairs(clock)
	r.hour, r.minute, r.second, r.hasClock = int(byte(pairs)), int(byte(pairs>>24)), int(byte(pairs>>48)), true
	if r.rest = s[timeLength:]; r.rest != "" {
		r.fraction()
		ok = r.rest == "" || r.rest[0] != ' ' && r.zone() && r.rest == ""
	}
	return d, (ok || len(s) == timeLength) && r.hour < 24 && r.minute < 60 && r.second < 60
}

func (r *timeReader) read(s string, order lang.DateOrder) bool {
	s = trim(s)
	if len(s) > 2 && s[0] == '[' && s[len(s)-1] == ']' { // Web servers' logs put a time in brackets.
		s = s[1 : len(s)-1]
	}
	r.rest = s
	if len(s) < len("1/2/24") || !r.date(order) {
		return false
	}
	if r.rest != "" && (!r.clock() || !r.zone()) {
		return false
	}
	if r.yearLast {
		var width int
		r.spaces()
		r.parts[0], width = r.number()
		r.spaces()
		if width != 4 || !r.hasOffset && !r.zone() {
			return false
		}
	}
	return r.rest == ""
}

// clock reads the time of day after a date.
func (r *timeReader) clock() bool {
	r.hasClock = true
	needsSeconds := false
	switch {
	case r.skip('T'), r.skip('t'), r.skip(':'), r.yearLast, r.compact && isDigit(r.rest[0]):
	case r.skip('-'), r.skip('_'):
		needsSeconds = true // The -05:00 of 2024-01-31-05:00 is an offset.
	default:
		r.skip(',')
		if !r.spaces() {
			return false
		}
		_ = r.skipText("at ") || r.skipText("@ ") || r.skipText("- ")
	}
	var width int
	r.hour, width = r.number()
	hourOnly := false
	switch {
	case width == len("150405"):
		r.hour, r.minute, r.second = r.hour/10000, r.hour/100%100, r.hour%100
		r.fraction()
	case width == 0 || width > 2:
		return false
	case r.rest != "" && (r.rest[0] == ':' || r.rest[0] == '.'):
		if !r.minutesAndSeconds(needsSeconds) {
			return false
		}
	default:
		hourOnly = true
	}
	found, valid := r.halfDay()
	return valid && (found || !hourOnly) && r.hour < 24 && r.minute < 60 && r.second < 60
}

// minutesAndSeconds reads ":04" or ":04:05", or the same with the points of Oracle and Db2.
func (r *timeReader) minutesAndSeconds(needsSeconds bool) bool {
	mark := r.rest[0]
	r.rest = r.rest[1:]
	var width int
	r.minute, width = r.number()
	if r.skip(mark) {
		return (width == 1 || width == 2) && r.seconds()
	}
	return width == 2 && !needsSeconds
}

// seconds also takes the milliseconds that some loggers put after a third colon.
func (r *timeReader) seconds() bool {
	var width int
	r.second, width = r.number()
	if r.skip(':') {
		millis, millisWidth := r.number()
		r.nanos = millis * 1e6
		return millisWidth == 3 && (width == 1 || width == 2)
	}
	r.fraction()
	return width == 1 || width == 2
}

// fraction reads the fraction of a second, and reports whether there was one.
func (r *timeReader) fraction() bool {
	if len(r.rest) < 2 || r.rest[0] != '.' && r.rest[0] != ',' || !isDigit(r.rest[1]) {
		return false
	}
	rest, nanos, width := r.rest[1:], 0, 0
	for ; width < len(rest) && isDigit(rest[width]); width++ {
		if width < len(nanosOfDigit) {
			nanos += int(rest[width]-'0') * nanosOfDigit[width]
		}
	}
	r.rest, r.nanos = rest[width:], nanos
	return true
}

// nanosOfDigit is what each digit of a second's fraction stands for.
var nanosOfDigit = [...]int{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// halfDay reads AM, PM, a.m. or p.m., if one comes next, and moves the hour by it.
func (r *timeReader) halfDay() (found, valid bool) {
	r.spaces()
	if len(r.rest) < len("am") || r.rest[0]|0x20 != 'a' && r.rest[0]|0x20 != 'p' {
		return false, true
	}
	afternoon := r.rest[0]|0x20 == 'p'
	switch after := r.rest[1:]; {
	case after[0]|0x20 == 'm':
		r.rest = after[1:]
	case len(after) >= len(".m.") && strings.EqualFold(after[:3], ".m."):
		r.rest = after[3:]
	default:
		return false, true
	}
	valid = r.hour >= 1 && r.hour <= 12
	r.hour %= 12
	if afternoon {
		r.hour += 12
	}
	r.spaces()
	return true, valid
}

// zoneHours are the names that RFC 2822 gives a meaning; other abbreviations have several.
var zoneHours = map[string]int{
	"UT": 0, "UTC": 0, "GMT": 0,
	"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}

func (r *timeReader) zone() bool {
	if r.rest == "" || isDigit(r.rest[0]) {
		return true
	}
	r.hasOffset = true
	if r.skip('Z') || r.skip('z') {
		r.zoneComment()
		return true
	}
	name := r.word()
	if name != "" {
		hours, known := zoneHours[name]
		r.offset = hours * 3600
		if !known || hours != 0 || r.rest == "" || r.rest[0] == ' ' {
			return known
		}
	}
	west := r.skip('-')
	if !west && !r.skip('+') {
		return false
	}
	minutes, minutesWidth := 0, 2
	hours, width := r.number()
	switch {
	case width == 4:
		hours, minutes = hours/100, hours%100
	case width != 2 && (width != 1 || name == ""): // Only GMT+1 may have one digit.
		return false
	case r.skip(':'):
		minutes, minutesWidth = r.number()
	}
	r.offset = hours*3600 + minutes*60
	if west {
		r.offset = -r.offset
	}
	r.zoneComment()
	return hours < 24 && minutes < 60 && minutesWidth == 2
}

// zoneComment passes over a name that only repeats the offset before it:
// "+0100 CET", "+0100 (Central European Time)" or "+01:00[Europe/Paris]".
func (r *timeReader) zoneComment() {
	spaced := r.spaces()
	if r.skip('(') || r.skip('[') {
		if end := strings.IndexAny(r.rest, ")]"); end >= 0 {
			r.rest = r.rest[end+1:]
		}
	} else if spaced {
		r.word()
	}
}

// number reads digits. It stops after eight, which is a whole date.
func (r *timeReader) number() (n, width int) {
	s := r.rest
	for width < len(s) && width < 8 && isDigit(s[width]) {
		n = n*10 + int(s[width]-'0')
		width++
	}
	r.rest = s[width:]
	return n, width
}

func (r *timeReader) word() string {
	i := 0
	for i < len(r.rest) && i <= len("September") && isLetter(r.rest[i]) {
		i++
	}
	word := r.rest[:i]
	r.rest = r.rest[i:]
	return word
}

func (r *timeReader) skip(c byte) bool {
	if r.rest == "" || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *timeReader) skipText(text string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, text)
	return found
}

// spaces also takes the no-break spaces that Java and browsers put before PM.
func (r *timeReader) spaces() bool {
	found := false
	for r.skip(' ') || r.rest != "" && r.rest[0] >= 0x80 && (r.skipText("\u202f") || r.skipText("\u00a0")) {
		found = true
	}
	return found
}
