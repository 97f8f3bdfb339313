package funcs

import (
	"math"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

var (
	aTime  = []call.Param{{Name: "time", Kinds: lang.Time}}
	aClock = []call.Param{{Name: "time", Kinds: lang.Time | lang.Duration}}
)

var timeFuncs = group("Time",
	&call.Func{
		Name: "now", Aliases: []string{"current_timestamp"}, Result: lang.Time, Varies: true,
		Doc:      "The present instant. It is the same throughout one evaluation.",
		Examples: []call.Example{{Source: "now() - 7d < now()", Result: "true"}},
		Call:     func(c *call.Context, _ []value.Value) value.Value { return c.Now() },
	},
	&call.Func{
		Name: "current_date", Result: lang.Time, WholeDays: true, Varies: true,
		Doc:      "Today, as a date without a time.",
		Examples: []call.Example{{Source: "current_date() = date(now())", Result: "true"}},
		Call:     func(c *call.Context, _ []value.Value) value.Value { return startOfDay(c, c.Now()) },
	},
	timePart("year", "The year.", "2024", [2]int64{}, time.Time.Year),
	timePart("month", "The month, from 1 to 12.", "3", [2]int64{1, 12},
		func(t time.Time) int { return int(t.Month()) }),
	timePart("day", "The day of the month.", "17", [2]int64{1, 31}, time.Time.Day),
	clockPart("hour", "The hour of a time or a clock time, from 0 to 23.", "8", time.Hour, 24),
	clockPart("minute", "The minute of a time or a clock time, from 0 to 59.", "30", time.Minute, 60),
	timePart("weekday", "The day of the week, from 1 for Monday to 7 for Sunday.", "7", [2]int64{1, 7},
		func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }),
	&call.Func{
		Name:   "date_trunc",
		Params: []call.Param{{Name: "unit", Kinds: lang.Text, IsWord: true, Check: checkUnit}, aTime[0]},
		Result: lang.Time,
		Doc: "The instant at which the time's year, quarter, month, week, day, hour, minute or second starts. " +
			"A week starts on Monday.",
		Examples: []call.Example{{Source: "date_trunc('month', 2024-03-17 08:30)", Result: "2024-03-01T00:00:00Z"}},
		Call:     inChosenZone(dateTrunc),
	},
	&call.Func{
		Name: "add_months", Result: lang.Time,
		Params: []call.Param{aTime[0], {Name: "months", Kinds: lang.Number, Check: wholeFrom(math.MinInt64, "", "")}},
		Doc: "The time that many months later, or earlier if they are negative. " +
			"A day that the month lacks becomes its last.",
		Examples: []call.Example{{Source: "add_months(2024-01-31 08:30, 1)", Result: "2024-02-29T08:30:00Z"}},
		Call: func(c *call.Context, args []value.Value) value.Value {
			return value.AddMonths(args[0], args[1].Int(), c.Zone)
		},
	},
	&call.Func{
		Name: "from_unix", Params: []call.Param{{Name: "seconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc:      "The time that many seconds after the start of 1970, UTC. Past the year 9999 is invalid.",
		Examples: []call.Example{{Source: "from_unix(1517966773)", Result: "2018-02-07T01:26:13Z"}},
		Call:     fromUnix(time.Second, "if it counts milliseconds, use from_unix_ms()"),
	},
	&call.Func{
		Name: "from_unix_ms", Params: []call.Param{{Name: "milliseconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc:      "The same, from milliseconds.",
		Examples: []call.Example{{Source: "from_unix_ms(1517966773840)", Result: "2018-02-07T01:26:13.84Z"}},
		Call:     fromUnix(time.Millisecond, "if it counts microseconds, use from_unix_us()"),
	},
	&call.Func{
		Name: "from_unix_us", Params: []call.Param{{Name: "microseconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc:      "The same, from microseconds.",
		Examples: []call.Example{{Source: "from_unix_us(1517966773840001)", Result: "2018-02-07T01:26:13.840001Z"}},
		Call:     fromUnix(time.Microsecond, "if it counts nanoseconds, use from_unix_ns()"),
	},
	&call.Func{
		Name: "from_unix_ns", Params: []call.Param{{Name: "nanoseconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc: "The same, from nanoseconds, as far as 64 bits reach: the years 1678 to 2261.",
		Examples: []call.Example{
			{Source: "from_unix_ns(1517966773840000001)", Result: "2018-02-07T01:26:13.840000001Z"},
		},
		Call: fromUnixNanoseconds,
	},
)

type computation = func(*call.Context, []value.Value) value.Value

// inChosenZone guards a function that takes its last argument apart by the clocks of the zone.
func inChosenZone(compute computation) computation {
	return func(c *call.Context, args []value.Value) value.Value {
		if last := len(args) - 1; args[last].HasOffset() && c.AsksForZone {
			return value.NoZone(args[last]).From(last)
		}
		return compute(c, args)
	}
}

func timePart(name, doc, example string, ends [2]int64, part func(time.Time) int) *call.Func {
	return &call.Func{
		Name: name, Params: aTime, Result: lang.Number, Range: ends, Doc: doc,
		Examples: []call.Example{{Source: name + "(2024-03-17 08:30)", Result: example}},
		Call: inChosenZone(func(c *call.Context, args []value.Value) value.Value {
			return value.Int(int64(part(args[0].Time().In(c.Location()))))
		}),
	}
}

// clockPart returns hour or minute, which also take a clock time that has no date.
func clockPart(name, doc, example string, unit time.Duration, perCycle int64) *call.Func {
	return &call.Func{
		Name: name, Params: aClock, Result: lang.Number, Range: [2]int64{0, perCycle - 1}, Doc: doc,
		Examples: []call.Example{
			{Source: name + "(2024-03-17 08:30)", Result: example}, {Source: name + "('8:30 AM')", Result: example},
		},
		Call: inChosenZone(func(c *call.Context, args []value.Value) value.Value {
			clock := timeOfDay(c, args).Duration()
			if clock < 0 || unit == time.Hour && clock >= 24*time.Hour {
				return value.NewInvalid(lang.CodeWrongKind, args[0], "is not a time of day",
					"for the whole hours in a duration, write floor({x} / 1h)")
			}
			return value.Int(int64(clock/unit) % perCycle)
		}),
	}
}

// timeOfDay returns what the clocks show, which on the day they change is not the time since midnight.
func timeOfDay(c *call.Context, args []value.Value) value.Value {
	if args[0].Kind() == lang.Duration {
		return args[0]
	}
	t := args[0].Time().In(c.Location())
	hour, minute, second := t.Clock()
	return value.Duration(time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(t.Nanosecond()))
}

func startOfDay(c *call.Context, t value.Value) value.Value {
	if t.Kind() == lang.InvalidKind {
		return t
	}
	return t.Day(c.Zone)
}

// truncations take a time as clocks show it to the start of each unit of date_trunc.
var truncations = map[string]func(wall time.Time) time.Time{
	"year":    func(t time.Time) time.Time { return firstOfMonth(t, 1) },
	"quarter": func(t time.Time) time.Time { return firstOfMonth(t, t.Month()-(t.Month()-1)%3) },
	"month":   func(t time.Time) time.Time { return firstOfMonth(t, t.Month()) },
	"week":    func(t time.Time) time.Time { return t.Truncate(7 * 24 * time.Hour) }, // Go's year 1 starts on a Monday.
	"day":     func(t time.Time) time.Time { return t.Truncate(24 * time.Hour) },
	"hour":    func(t time.Time) time.Time { return t.Truncate(time.Hour) },
	"minute":  func(t time.Time) time.Time { return t.Truncate(time.Minute) },
	"second":  func(t time.Time) time.Time { return t.Truncate(time.Second) },
}

func firstOfMonth(t time.Time, month time.Month) time.Time {
	return time.Date(t.Year(), month, 1, 0, 0, 0, 0, time.UTC)
}

func checkUnit(v value.Value) value.Value {
	if unit := strings.ToLower(v.Text()); truncations[unit] != nil {
		return value.Text(unit)
	}
	return value.NewInvalid(lang.CodeArguments, v, "is not a unit of time",
		"the unit comes first, in quotes: 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute' or 'second'")
}

func dateTrunc(c *call.Context, args []value.Value) value.Value {
	unit, t := args[0].Text(), args[1].Time()
	_, offset := t.In(c.Location()).Zone()
	wall := t.Add(time.Duration(offset) * time.Second)
	start := truncations[unit](wall)
	if unit == "hour" || unit == "minute" || unit == "second" {
		// Going by the time that has passed keeps apart the two hours that the clocks show twice.
		return value.CalendarTime(t.Add(start.Sub(wall)))
	}
	return value.CalendarTime(value.WallClock(start, c.Location()))
}

func fromUnix(unit time.Duration, hint string) body {
	const yearZero, year10000 = -62167219200, 253402300800
	perSecond := int64(time.Second / unit)
	return func(_ *call.Context, args []value.Value) value.Value {
		units := args[0].Float()
		if units < float64(yearZero*perSecond) || units >= float64(year10000*perSecond) {
			return value.NewInvalid(lang.CodeOverflow, args[0], "lies outside the years 0 to 9999", hint)
		}
		n, isWhole := args[0].Whole()
		var micros time.Duration
		if !isWhole {
			whole, fraction := math.Modf(units)
			// A float64 holds today's times to about a microsecond; finer digits are noise.
			n, micros = int64(whole), time.Duration(math.Round(fraction*float64(unit/time.Microsecond)))
		}
		return value.Time(time.Unix(n/perSecond, n%perSecond*int64(unit)).Add(micros * time.Microsecond))
	}
}

func fromUnixNanoseconds(_ *call.Context, args []value.Value) value.Value {
	n, isWhole := args[0].Whole()
	if !isWhole {
		return value.NotWhole(args[0])
	}
	return value.Time(time.Unix(0, n))
}
