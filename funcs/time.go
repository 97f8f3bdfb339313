package funcs

import (
	"math"
	"time"

	"github.com/rowsift/rowsift/lang"
)

var aTime = []Param{{Name: "time", Kinds: lang.Time}}

var timeFuncs = group("Time",
	&Func{
		Name: "now", Aliases: []string{"current_timestamp"}, Result: lang.Time, Varies: true,
		Doc:      "The present instant. It is the same throughout one evaluation.",
		Examples: []Example{{"now() - 7d < now()", "true"}},
		Call:     func(c *Context, _ []lang.Value) lang.Value { return c.Now() },
	},
	&Func{
		Name: "current_date", Result: lang.Time, Varies: true,
		Doc:      "The start of today.",
		Examples: []Example{{"current_date() = date(now())", "true"}},
		Call:     func(c *Context, _ []lang.Value) lang.Value { return startOfDay(c, c.Now()) },
	},
	timePart("year", "The year.", "2024", time.Time.Year),
	timePart("month", "The month, from 1 to 12.", "3", func(t time.Time) int { return int(t.Month()) }),
	timePart("day", "The day of the month.", "17", time.Time.Day),
	timePart("hour", "The hour, from 0 to 23.", "8", time.Time.Hour),
	timePart("minute", "The minute, from 0 to 59.", "30", time.Time.Minute),
	timePart("weekday", "The day of the week, from 1 for Monday to 7 for Sunday.", "7", func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }),
	&Func{
		Name: "from_unix", Params: []Param{{Name: "seconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc:      "The time that many seconds after the start of 1970, UTC. Past the year 9999 is invalid.",
		Examples: []Example{{"from_unix(1517966773)", "2018-02-07T01:26:13Z"}},
		Call:     fromUnix(time.Second, "if it counts milliseconds, use from_unix_ms()"),
	},
	&Func{
		Name: "from_unix_ms", Params: []Param{{Name: "milliseconds", Kinds: lang.Number}}, Result: lang.Time,
		Doc:      "The same, from milliseconds.",
		Examples: []Example{{"from_unix_ms(1517966773840)", "2018-02-07T01:26:13.84Z"}},
		Call:     fromUnix(time.Millisecond, "if it counts a smaller unit, divide it first"),
	},
)

func timePart(name, doc, example string, part func(time.Time) int) *Func {
	return &Func{
		Name: name, Params: aTime, Result: lang.Number, Doc: doc,
		Examples: []Example{{name + "(2024-03-17 08:30)", example}},
		Call: func(c *Context, args []lang.Value) lang.Value {
			return lang.IntValue(int64(part(args[0].Time().In(c.zone()))))
		},
	}
}

func startOfDay(c *Context, t lang.Value) lang.Value {
	if t.Kind() == lang.Failure {
		return t
	}
	year, month, day := t.Time().In(c.zone()).Date()
	return lang.TimeValue(lang.WallClock(time.Date(year, month, day, 0, 0, 0, 0, time.UTC), c.zone()))
}

func fromUnix(unit time.Duration, hint string) func(*Context, []lang.Value) lang.Value {
	const yearZero, year10000 = -62167219200, 253402300800
	perSecond := int64(time.Second / unit)
	return func(_ *Context, args []lang.Value) lang.Value {
		units := args[0].Float()
		if units < float64(yearZero*perSecond) || units >= float64(year10000*perSecond) {
			return lang.Fail(lang.CodeOverflow, args[0], "lies outside the years 0 to 9999", hint)
		}
		whole, fraction := math.Modf(units)
		// A float64 holds today's times to about a microsecond; finer digits are noise.
		micros := time.Duration(math.Round(fraction * float64(unit/time.Microsecond)))
		n := int64(whole)
		return lang.TimeValue(time.Unix(n/perSecond, n%perSecond*int64(unit)).Add(micros * time.Microsecond))
	}
}
