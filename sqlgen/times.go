package sqlgen

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// A time is an instant, and a duration a whole number of microseconds. Calendar
// work goes by way of the wall clock in the filter's zone, so that the zone of
// the session plays no part.

const day = 24 * time.Hour

var placeName = words.Regexp(`^[A-Za-z]+(/[\w+-]+)+$`)

func (w *writer) zone() *time.Location { return cmp.Or(w.env.Zone, time.UTC) }

// fixedOffset returns the zone's distance from UTC, if that never changes.
func fixedOffset(zone *time.Location) (time.Duration, bool) {
	t := time.Unix(0, 0).In(zone)
	start, end := t.ZoneBounds()
	_, offset := t.Zone()
	return time.Duration(offset) * time.Second, start.IsZero() && end.IsZero()
}

func (w *writer) zoneName(zone *time.Location) fragment {
	switch name := zone.String(); {
	case !w.times.hasZones:
		return w.unsupported("it does not know the zone "+words.Excerpt(name),
			"use UTC or a fixed offset, or compare the column with a constant time")
	case !placeName().MatchString(name):
		return w.unsupported("the zone "+words.Excerpt(name)+" may mean another to it",
			"name the zone by its place, as in Europe/Paris")
	default:
		return w.quote(name)
	}
}

// wall writes what clocks in the zone show at an instant.
func (w *writer) wall(instant fragment, zone *time.Location) fragment {
	if offset, isFixed := fixedOffset(zone); isFixed {
		return w.fill(w.times.wall, w.shift(instant, offset), w.quote("UTC"))
	}
	return w.fill(w.times.wall, instant, w.zoneName(zone))
}

// instant is the reverse of wall.
func (w *writer) instant(wall fragment, zone *time.Location) fragment {
	if offset, isFixed := fixedOffset(zone); isFixed {
		return w.shift(w.fill(w.times.instant, wall, w.quote("UTC")), -offset)
	}
	return w.fill(w.times.instant, wall, w.zoneName(zone))
}

// shift adds a constant, in the largest unit that the dialect and the constant allow.
func (w *writer) shift(instant fragment, by time.Duration) fragment {
	switch inUnits := cmp.Or(w.times.shiftFixed, w.times.shift); {
	case by == 0:
		return instant
	case by%w.times.tick != 0:
		return w.tooFine()
	case !inUnits.has(2):
	case by%time.Hour == 0:
		return w.fill(inUnits, instant, integer(int64(by/time.Hour)), atom("HOUR"))
	case by%time.Minute == 0:
		return w.fill(inUnits, instant, integer(int64(by/time.Minute)), atom("MINUTE"))
	}
	return w.shiftBy(instant, integer(by.Microseconds()))
}

func (w *writer) shiftBy(instant, microseconds fragment) fragment {
	return w.fill(w.times.shift, instant, microseconds, atom("MICROSECOND"))
}

// scaled writes so many units as a duration.
func (w *writer) scaled(count fragment, unit time.Duration) fragment {
	return w.toWhole(w.computeWide(lang.OpMultiply, count, integer(unit.Microseconds()), false, true))
}

// move adds or subtracts a duration, or a number of days.
func (w *writer) move(instant fragment, op lang.Op, by term, kind lang.Kind) fragment {
	sign := time.Duration(1)
	if op == lang.OpSubtract {
		sign = -1
	}
	_, evenDays := fixedOffset(w.zone())
	switch {
	case kind == lang.Duration && by.constant:
		return w.shift(instant, sign*by.value.Duration())
	case kind == lang.Duration && sign < 0:
		return w.shiftBy(instant, w.chain(lang.PrecSum, "-", integer(0), w.as(by, kind)))
	case kind == lang.Duration:
		return w.shiftBy(instant, w.as(by, kind))
	case !by.constant && evenDays:
		return w.shiftBy(instant, w.scaled(w.as(by, kind), sign*day))
	case !by.constant:
		return w.unsupported("in a zone whose clocks change, the days must be a constant",
			"multiply them by 1d to add periods of 24 hours")
	}
	const maxDays = float64(math.MaxInt64 / day)
	days, fraction := math.Modf(float64(sign) * by.value.Float())
	rest := time.Duration(math.Round(fraction * float64(day)))
	switch {
	case math.Abs(days) >= maxDays:
		return w.unsupported("that is too many days", "")
	case evenDays || days == 0:
		return w.shift(instant, time.Duration(days)*day+rest)
	}
	return w.shift(w.instant(w.fill(w.times.addDays, w.wall(instant, w.zone()), integer(int64(days))), w.zone()), rest)
}

// wallClockOf writes what clocks in the zone show at the time t.
func (w *writer) wallClockOf(t term) fragment {
	if t.holdsDates() {
		return w.fill(w.times.asWall, w.timeColumn(t))
	}
	return w.wall(w.as(t, lang.Time), w.zone())
}

func (w *writer) startOfDay(t term) term {
	if t.holdsDates() {
		return t
	}
	return term{kinds: lang.Time, calendar: calendar{dateOf: rangeSubject(t), isDay: true}, write: func(use) fragment {
		return w.instant(w.fill(w.times.midnight, w.wallClockOf(t)), w.zone())
	}}
}

func (w *writer) dateTrunc(args []term) term {
	unit, t := strings.ToLower(string(args[0].value.AppendText(nil, nil))), args[1]
	_, evenDays := fixedOffset(w.zone())
	isOfClock := slices.Contains([]string{"hour", "minute", "second"}, unit)
	switch {
	case !args[0].constant || !isOfClock && !slices.Contains([]string{"year", "quarter", "month", "week", "day"}, unit):
		return standIn(w.unsupported("the unit must be a constant", ""))
	case unit == "day":
		return termOf(lang.Time, w.as(w.startOfDay(t), lang.Time))
	case isOfClock && !evenDays:
		return standIn(w.unsupported("in a zone whose clocks change, it cannot tell apart the hours that they show "+
			"twice", ""))
	}
	return termOf(lang.Time, w.instant(w.fill(w.times.truncate, w.wallClockOf(t), w.quote(unit)), w.zone()))
}

func (w *writer) addMonths(args []term) term {
	const monthsInCalendar = 12 * 10000
	months, isWhole := int64(0), false
	if v := args[1].value.As(lang.Number, nil); args[1].constant && v.Kind() == lang.Number {
		months, isWhole = v.Whole()
	}
	if !isWhole || max(months, -months) > monthsInCalendar {
		return standIn(w.unsupported("the months must be a constant", ""))
	}
	moved := termOf(lang.Time, w.instant(w.fill(w.times.addMonths, w.wallClockOf(args[0]), integer(months)), w.zone()))
	moved.isDay = args[0].isDay
	return moved
}

func (w *writer) now([]term) term { return termOf(lang.Time, w.fill(w.times.now)) }

func (w *writer) currentDate([]term) term {
	t := w.startOfDay(w.now(nil))
	_, evenDays := fixedOffset(w.zone())
	t.calendar = calendar{today: evenDays, isDay: true}
	return t
}

// timePart takes the part's name in SQL, and its code in strftime.
func (w *writer) timePart(t term, name, strftime string) term {
	return term{kinds: lang.Number, write: func(use) fragment {
		return w.fill(w.times.part, w.wallClockOf(t), atom(name), atom(strftime)).having(whole)
	}}
}

func (w *writer) year(t term) term {
	year := w.timePart(t, "YEAR", "%Y")
	year.yearOf = rangeSubject(t)
	return year
}

func (w *writer) weekday(t term) term {
	return termOf(lang.Number, w.fill(w.times.weekday, w.wallClockOf(t)).having(whole))
}

// timeOfDay is what the clocks show, which on the day they change is not the time since midnight.
func (w *writer) timeOfDay(t term) term {
	switch {
	case t.kinds == lang.Duration:
		return t
	case t.needsParsing():
		return standIn(w.unsupported("it cannot read a text as a time of day",
			"if the text has a date, put it in timestamp()"))
	}
	wall := w.wallClockOf(t)
	midnight := w.instant(w.fill(w.times.midnight, wall), time.UTC)
	return termOf(lang.Duration, w.fill(w.times.between, midnight, w.instant(wall, time.UTC)).having(whole|wide))
}

// partOfClock writes the hour or minute of a duration since midnight.
func (w *writer) partOfClock(t term, unit time.Duration, perCycle int64) term {
	clock := w.as(t, lang.Duration)
	units := w.fill("FLOOR({0})",
		w.plainly(lang.OpDivide, operand{fragment: clock}, operand{fragment: integer(unit.Microseconds())}))
	part := w.remainder(w.toWhole(units.having(whole|floating)), integer(perCycle))
	isClock := w.compared(clock, ">=", integer(0))
	if unit == time.Hour {
		isClock = w.and(isClock, w.compared(clock, "<", integer(day.Microseconds())))
	}
	return termOf(lang.Number, w.fill("CASE WHEN {0} THEN {1} END", isClock, part).having(whole|wide))
}

func (w *writer) fromUnix(count term, unit time.Duration) term {
	epoch := w.timeConstant(time.Unix(0, 0))
	return termOf(lang.Time, w.shiftBy(epoch, w.scaled(w.operand(count, lang.Number), unit)))
}
