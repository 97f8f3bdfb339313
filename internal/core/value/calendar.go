package value

import (
	"time"

	"github.com/rowsift/rowsift/lang"
)

type date struct{ year, month, day int }

var daysInMonth = [...]int{1: 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

func (d date) exists() bool {
	if d.month < 1 || d.month > 12 || d.day < 1 {
		return false
	}
	return d.day <= daysInMonth[d.month] || d.month == 2 && d.day == 29 && isLeapYear(d.year)
}

func isLeapYear(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

// daysSince1970 counts in years that start in March, so that leap days come last.
func (d date) daysSince1970() int64 {
	const daysIn400Years, daysBefore1970 = 146097, 719468
	m := uint(d.month+9) % 12
	y := uint(d.year+400) - m/10 // January and February are the months 10 and 11 of the year before.
	return int64(365*y+y/4-y/100+y/400+(153*m+2)/5) + int64(d.day-1) - daysIn400Years - daysBefore1970
}

// WallClock returns the instant at which clocks in zone show what t shows. A
// time that the clocks skip moves forward, so that a date never becomes the day
// before, and one that they show twice is the first; time.Date promises neither.
func WallClock(t time.Time, zone *time.Location) time.Time {
	const day = 24 * time.Hour // This is longer than any change of the clocks.
	_, given := t.Zone()
	wall := t.Add(time.Duration(given) * time.Second).In(zone)
	_, before := wall.Add(-day).Zone()
	first := wall.Add(-time.Duration(before) * time.Second)
	if _, actual := first.Zone(); actual != before {
		second := wall.Add(-time.Duration(actual) * time.Second)
		if _, confirmed := second.Zone(); confirmed == actual {
			return second
		}
	}
	return first
}

// IsDay reports whether v is a date without a time of day, as 2024-01-31 and
// current_date() are and 2024-01-31 00:00 is not. Its value is still its midnight.
func (v Value) IsDay() bool { return v.Kind() == lang.Time && v.tag&flagPeriod != 0 }

// WrittenAt notes the offset from UTC, in seconds, that the time v was written with.
func (v Value) WrittenAt(offset int) Value {
	if offset != 0 && v.Kind() == lang.Time {
		v.tag |= flagOffset
	}
	return v
}

// HasOffset reports whether v is a time that was written with an offset other than 0, as 20:30-05:00 is.
func (v Value) HasOffset() bool { return v.tag&flagOffset != 0 }

// NoZone returns the invalid value for the day or hour of such a time, where nobody has chosen a zone.
func NoZone(v Value) Value {
	return NewInvalid(lang.CodeNoZone, v, "is written with an offset from UTC, so its day and hour depend on the zone",
		"name the zone that you mean with --tz, as in --tz America/New_York, --tz -05:00 or --tz UTC")
}

// Instant returns the time v as one instant, even if it was written as a day.
func (v Value) Instant() Value {
	if v.Kind() == lang.Time {
		v.tag &^= flagPeriod
	}
	return v
}

// Day returns the day in zone that the time v falls on.
func (v Value) Day(zone *time.Location) Value {
	year, month, day := v.Time().In(orUTC(zone)).Date()
	return date{year, int(month), day}.start(zone)
}

// NextDay returns the start of the day after the day v. With a change of the clocks, that is not 24 hours on.
func (v Value) NextDay(zone *time.Location) Value {
	return Time(v.Time().Add(36 * time.Hour)).Day(zone).Instant()
}

// start returns the date as a day in zone.
func (d date) start(zone *time.Location) Value {
	start := Time(WallClock(time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC), orUTC(zone)))
	start.tag |= flagPeriod
	return start
}

// keepDay returns moved as a day if a day was moved to the start of another, as in current_date() - 7.
func keepDay(from, moved Value, zone *time.Location) Value {
	if from.IsDay() && moved.Kind() == lang.Time {
		if day := moved.Day(zone); compareAlike(day, moved) == 0 {
			return day
		}
	}
	if moved.Kind() == lang.Time {
		moved.tag |= from.tag & flagOffset
	}
	return moved
}

// AddMonths moves the time v by months of the calendar in zone. A day that the new month lacks becomes its last.
func AddMonths(v Value, months int64, zone *time.Location) Value {
	const monthsInCalendar = 12 * 10000
	if months < -monthsInCalendar || months > monthsInCalendar {
		return OutsideCalendar()
	}
	_, offset := v.Time().In(orUTC(zone)).Zone()
	wall := v.Time().Add(time.Duration(offset) * time.Second)
	moved := wall.AddDate(0, int(months), 0)
	if moved.Day() != wall.Day() { // Go carries 31 February over into March.
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	return keepDay(v, CalendarTime(WallClock(moved, orUTC(zone))), zone)
}

func orUTC(zone *time.Location) *time.Location {
	if zone == nil {
		return time.UTC
	}
	return zone
}

// IsMonth reports whether s is a year and a month, such as 2024-01 or 2024/01.
func IsMonth(s string) bool {
	return len(s) == len("2024-01") && (s[4] == '-' || s[4] == '/') && isDigit(s[5]) && isPeriod(s)
}
