package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	monthName = `jan(?:u|ua|uar|uary)?|feb(?:r|ru|rua|ruar|ruary)?|mar(?:c|ch)?|apr(?:i|il)?|may|june?|` +
		`july?|aug(?:u|us|ust)?|sep(?:t|te|tem|temb|tembe|tember)?|oct(?:o|ob|obe|ober)?|` +
		`nov(?:e|em|emb|embe|ember)?|dec(?:e|em|emb|embe|ember)?`
	weekdayName = `mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:r|rs|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?`
	fraction    = `(?P<fraction>[.,]\d+|:\d{3})?`
	zone        = `(?P<zone>[Zz]|UT|UTC|GMT|[ECMP][SD]T|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?(?: [A-Z]+| \([^)\]]*\))?)?`
)

// pieces are what the capitals in a spelling stand for.
var pieces = strings.NewReplacer(
	"WEEKDAY", `(?:(?i:`+weekdayName+`)[,.]? *)?`, "MONTH", `(?P<month>(?i:`+monthName+`))`,
	"TH", `(?:st|nd|rd|th)?`, "SEP", `\.?[-/,]? *`,
	"YYYY", `(?P<year>\d{4})`, "YY", `(?P<year>\d\d)`, "MM", `(?P<month>\d\d)`,
	"DD", `(?P<day>\d\d)`, "M", `(?P<month>\d\d?)`, "D", `(?P<day>\d\d?)`,
)

// dateSpellings are every way to write a date. A text may fit several, and is then in doubt.
var dateSpellings = []string{
	`YYYY-M-D`, `YYYY/M/D`, `YYYY\. ?M\. ?D\.?`, `YYYY年M月D日`, `(?P<year>19\d\d|2[01]\d\d)MMDD`,
	`D-M-YYYY`, `M-D-YYYY`, `D/M/YYYY`, `M/D/YYYY`, `D\. ?M\. ?YYYY\.?`,
	`D-M-YY`, `M-D-YY`, `YY-M-DD`, `D/M/YY`, `M/D/YY`, `YY/M/DD`, `DD\. ?MM\. ?YY\.?`, `YY\. ?MM\. ?DD\.?`,
	`DTHSEPMONTHSEPYYYY`, `DTHSEPMONTHSEPYY`, `YYYYSEPMONTHSEPD`,
	`MONTHSEPDTH(?:[-/,] *| +)YYYY`, `MONTHSEPDTH(?:[-/,] *| +)YY`,
}

var clockSpellings = []string{
	`(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)` + fraction,
	`(?P<hour>\d\d?)\.(?P<minute>\d\d?)\.(?P<second>\d\d?)` + fraction,
	`(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)(?P<fraction>[.,]\d+)?`,
}

var timeSpellings = func() (all []*regexp.Regexp) {
	withSeconds := `(?:` + strings.Join(clockSpellings, "|") + `)`
	half := `(?P<half>(?i:[ap]))(?i:m|\.m\.)`
	lead := `(?:[Tt:]|,?` + gap + `+(?:at |@ |- )?)`
	clock := `(?:(?:(?:` + lead + `|[-_])` + withSeconds + `|` +
		lead + `(?P<hour>\d\d?)[:.](?P<minute>\d\d))(?:` + gap + `*` + half + `)?|` +
		lead + `(?P<hour>\d\d?)` + gap + `*` + half + `)` + gap + `*` + zone
	for _, date := range dateSpellings {
		all = append(all, regexp.MustCompile(`^`+pieces.Replace(`WEEKDAY`+date)+`(?:`+clock+`)?$`))
	}
	return append(all,
		regexp.MustCompile(pieces.Replace(`^WEEKDAYMONTH +D +`)+clockSpellings[0]+` (?:`+zone+` )?(?P<year>\d{4})$`),
		regexp.MustCompile(pieces.Replace(`^(?P<year>19\d\d|2[01]\d\d)MMDD`)+clockSpellings[2]+`$`))
}()

var (
	zeroDate = regexp.MustCompile(`^(?:0000-00?-00?|0000/00?/00?|00000000|00?\.00?\.0000|00?/00?/0000)` +
		`(?: 00:00(?::00)?)?$`)
	codeShape = regexp.MustCompile(`^ *\d\d?[-.] ?\d\d?[-.] ?\d\d\b[-. \d]*$`)
)

// partsOf returns the named groups that took part in a match, or nil.
func partsOf(pattern *regexp.Regexp, spelling string) map[string]string {
	match := pattern.FindStringSubmatch(spelling)
	if match == nil {
		return nil
	}
	parts := map[string]string{}
	for i, name := range pattern.SubexpNames() {
		parts[name] += match[i]
	}
	return parts
}

// readTime returns every time that a text may mean.
func readTime(spelling string, zone *time.Location) []time.Time {
	return readTimeStarting("", spelling, zone)
}

// readTimeStarting is readTime by only those of dateSpellings that start with first.
func readTimeStarting(first, spelling string, zone *time.Location) (readings []time.Time) {
	spelling = strings.TrimSpace(spelling)
	if !hasDigit(spelling) {
		return nil
	}
	for i, pattern := range timeSpellings {
		parts := partsOf(pattern, spelling)
		if parts == nil || i < len(dateSpellings) && !strings.HasPrefix(dateSpellings[i], first) {
			continue
		}
		for _, year := range yearsOf(parts["year"]) {
			if t, ok := timeOf(year, parts, zone); ok && !slices.ContainsFunc(readings, t.Equal) {
				readings = append(readings, t)
			}
		}
	}
	return readings
}

func yearsOf(digits string) []int {
	switch year := int(atoi(digits)); {
	case len(digits) == 4:
		return []int{year}
	case year < 30:
		return []int{2000 + year}
	case year < 69:
		return []int{1900 + year, 2000 + year}
	default:
		return []int{1900 + year}
	}
}

func timeOf(year int, parts map[string]string, zone *time.Location) (time.Time, bool) {
	month, dayOfMonth := time.Month(atoi(parts["month"])), int(atoi(parts["day"]))
	if !hasDigit(parts["month"]) {
		named, _ := time.Parse("Jan", parts["month"][:3])
		month = named.Month()
	}
	hour, ok := hourOf(parts["hour"], parts["half"])
	minute, second := atoi(parts["minute"]), atoi(parts["second"])
	wall := time.Date(year, month, dayOfMonth,
		int(hour), int(minute), int(second), int(fractionOf(parts["fraction"])), time.UTC)
	ok = ok && wall.Month() == month && wall.Day() == dayOfMonth && hour < 24 && minute < 60 && second < 60
	if name := parts["zone"]; name != "" {
		offset, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimLeft(name, "UTCGMZz"), ":", ""), " ")
		american := slices.Index([]string{"EDT", "EST", "CDT", "CST", "MDT", "MST", "PDT", "PST"}, name)
		if american >= 0 {
			offset = fmt.Sprintf("-%02d", 4+(american+1)/2)
		}
		hours, minutes := atoi((offset + "00000")[1:3]), atoi((offset + "00000")[3:5])
		seconds := int(hours*3600 + minutes*60)
		if strings.HasPrefix(offset, "-") {
			seconds = -seconds
		}
		zone, ok = time.FixedZone("", seconds), ok && hours < 24 && minutes < 60
	}
	return whenClocksShow(wall, zone), ok
}

// isDay reports whether v is a text that has a date and no time of day.
func isDay(v any) bool {
	spelling, _ := textOf(v)
	return slices.ContainsFunc(timeSpellings, func(pattern *regexp.Regexp) bool {
		parts := partsOf(pattern, strings.TrimSpace(spelling))
		return parts != nil && parts["hour"] == ""
	})
}

func (s scope) isAmbiguous(v any) bool {
	spelling, _ := textOf(v)
	return len(readTime(spelling, s.Zone)) > 1
}

// formatCodes are the codes of strftime that the reference knows, with package time's names for them.
var formatCodes = strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "1", "%d", "2", "%b", "Jan",
	"%H", "15", "%M", "4", "%S", "5", "%z", "Z0700")

var formatWithYear = regexp.MustCompile(`%[YyFDs]`)

// formatted is timestamp(v, format).
func (s scope) formatted(v any, format string) any {
	spelling, isText := textOf(v)
	t, err := time.Parse(formatCodes.Replace(format), strings.TrimSpace(spelling))
	switch {
	case kindOf(v) == instant:
		return v
	case kindOf(v) == boolean, !isText:
		return Invalid{}
	case err != nil && s.read(instant, spelling) == nil:
		return nil
	case err != nil, strings.Contains(format, "%y") && t.Year() >= 2030:
		return Invalid{}
	case strings.Contains(format, "%z"):
		return t
	}
	return whenClocksShow(t, s.Zone)
}

// shown returns what clocks in the zone show at t, as a time in UTC.
func shown(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// whenClocksShow takes the first of two such times. One that the clocks skip is read as if they had not changed.
func whenClocksShow(wall time.Time, zone *time.Location) time.Time {
	underOffsetOf := func(t time.Time) time.Time { return wall.Add(t.Sub(shown(t, zone))) }
	before, after := underOffsetOf(wall.Add(-day)), underOffsetOf(wall.Add(day))
	if !shown(before, zone).Equal(wall) && shown(after, zone).Equal(wall) {
		return after
	}
	return before
}

func (s scope) timePart(name string, t time.Time) any {
	wall := shown(t, s.Zone)
	return map[string]any{
		"time": wall.Sub(wall.Truncate(day)), "date": whenClocksShow(wall.Truncate(day), s.Zone),
		"year": wall.Year(), "month": wall.Month(), "day": wall.Day(), "hour": wall.Hour(), "minute": wall.Minute(),
		"weekday": (wall.Weekday()+6)%7 + 1,
	}[name]
}

// clockPart is time(), hour() or minute().
var units = []string{"year", "quarter", "month", "week", "day", "hour", "minute", "second"}

func (s scope) truncated(unit string, t time.Time) any {
	wall := shown(t, s.Zone)
	if size, ok := map[string]time.Duration{"hour": time.Hour, "minute": time.Minute, "second": time.Second}[unit]; ok {
		return inCalendar(t.Add(wall.Truncate(size).Sub(wall)))
	}
	starts := func(d time.Time) bool {
		return map[string]bool{
			"year": d.YearDay() == 1, "quarter": d.Day() == 1 && d.Month()%3 == 1, "month": d.Day() == 1,
			"week": d.Weekday() == time.Monday, "day": true,
		}[unit]
	}
	for wall = wall.Truncate(day); !starts(wall); {
		wall = wall.Add(-day)
	}
	return inCalendar(whenClocksShow(wall, s.Zone))
}

func (s scope) addMonths(t time.Time, months int64) any {
	if months < -200_000 || months > 200_000 {
		return Invalid{}
	}
	wall := shown(t, s.Zone)
	first := time.Date(wall.Year(), wall.Month()+time.Month(months), 1, 0, 0, 0, 0, time.UTC)
	days := min(wall.Day(), first.AddDate(0, 1, -1).Day()) - 1
	return inCalendar(whenClocksShow(first.AddDate(0, 0, days).Add(wall.Sub(wall.Truncate(day))), s.Zone))
}

func inCalendar(t time.Time) any {
	if year := t.UTC().Year(); year < 0 || year > 9999 {
		return Invalid{}
	}
	return t
}

func (s scope) clockPart(name string, v any) any {
	if t := s.as(instant, v); !isInvalid(t) || s.isAmbiguous(v) {
		if kindOf(t) != instant {
			return t
		}
		return s.timePart(name, t.(time.Time))
	}
	switch d, ok := s.as(duration, v).(time.Duration); {
	case ok && name == "time":
		return d
	case ok && name == "hour" && d >= 0 && d < day:
		return int(d.Hours())
	case ok && name == "minute" && d >= 0:
		return int64(d / time.Minute % 60)
	}
	return Invalid{}
}
