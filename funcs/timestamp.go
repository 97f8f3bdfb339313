package funcs

import (
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"

	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// timeFormat is a format of strftime's codes, with what they give.
type timeFormat struct {
	text                         string
	hasYear, shortYear, fullYear bool
	hasZone, zoneName            bool
}

func readFormat(text string) timeFormat {
	f := timeFormat{text: text}
	for {
		_, rest, _ := strings.Cut(text, "%")
		rest = strings.TrimLeft(rest, ":") // %:z is an offset with a colon.
		if rest == "" {
			return f
		}
		code := rest[:1]
		f.hasYear = f.hasYear || strings.Contains("YyGgFDxcvs+", code)
		f.shortYear = f.shortYear || strings.Contains("yDx", code)
		f.fullYear = f.fullYear || strings.Contains("YGFcv", code)
		f.hasZone = f.hasZone || strings.Contains("zs", code)
		f.zoneName = f.zoneName || strings.Contains("Z+", code)
		text = rest[1:]
	}
}

// checkFormat refuses the formats that the library would fill out with a guess: the year 1900, or UTC for any
// zone's name.
func checkFormat(v value.Value) value.Value {
	const example = "write it with strftime's codes, as in '%d.%m.%Y %H:%M:%S'"
	f := readFormat(v.Text())
	_, err := timefmt.Parse(timefmt.Format(time.Unix(1e9, 0).UTC(), f.text), f.text)
	switch {
	case !strings.Contains(f.text, "%") || err != nil:
		return value.NewInvalid(lang.CodeArguments, v, "is not a format", example)
	case !f.hasYear:
		return value.NewInvalid(lang.CodeArguments, v, "is a format without a year",
			"if the text has none, give it one, as in timestamp(concat('2024 ', x), '%Y %b %d')")
	case f.zoneName:
		return value.NewInvalid(lang.CodeArguments, v, "has %Z, but a zone's name such as IST has several meanings",
			"use %z for an offset, or write the name itself in the format and set the zone")
	}
	return v
}

func timestamp(c *call.Context, args []value.Value) value.Value {
	if len(args) > 1 {
		return readFormat(args[1].Text()).parse(c, args)
	}
	return args[0].As(lang.Time, c.Zone).Instant()
}

func prepareTimestamp(_ *call.Context, format value.Value) (body, value.Value) {
	return readFormat(format.Text()).parse, value.Value{}
}

func (f timeFormat) parse(c *call.Context, args []value.Value) value.Value {
	if args[0].Kind() == lang.Time {
		return args[0].Instant()
	}
	v := c.Text(args[0])
	if v.Kind() != lang.Text {
		return v
	}
	text := strings.TrimSpace(v.Text())
	t, err := timefmt.Parse(text, f.text)
	// The library takes 30 February for 1 March, which shows when the time is written out again.
	if err != nil || t.Day() <= 3 && nonZeroDigits(timefmt.Format(t, f.text)) != nonZeroDigits(text) {
		if _, reading := v.Read(lang.Time, nil); reading == value.Missing {
			return value.Value{}
		}
		return value.NewInvalid(lang.CodeUnreadable, args[0], "is not a time in that format",
			"check the format against the text; if rows have several, join them with coalesce(try(…), …)")
	}
	// The library takes the 24 of 1/5/24 for the year 24.
	if f.fullYear && t.Year() < 1000 && !strings.Contains(text, t.Format("2006")) {
		return value.NewInvalid(lang.CodeShortYear, args[0], "has no year of four digits, which %Y stands for",
			"a year of two digits is %y")
	}
	if f.shortYear {
		year, known := value.FullYear(t.Year()%100, v.Notation().FirstYear)
		if !known {
			return value.UnknownCentury(args[0])
		}
		t = t.AddDate(year-t.Year(), 0, 0)
	}
	if !f.hasZone {
		return value.CalendarTime(value.WallClock(t, c.Location()))
	}
	_, offset := t.Zone()
	return value.CalendarTime(t).WrittenAt(offset)
}

// nonZeroDigits returns a digest of the digits from 1 to 9 in a text, which padding does not change.
func nonZeroDigits(s string) (n uint64) {
	for _, c := range []byte(s) {
		if c >= '1' && c <= '9' {
			n = n*10 + uint64(c-'0')
		}
	}
	return n
}
