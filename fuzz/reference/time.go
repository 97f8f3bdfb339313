package reference

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	// timeParts finds the date, the time of day and the zone.
	timeParts = regexp.MustCompile(`^(.+?)(?:[ Tt](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?i: [AP]M)?)([Zz]| GMT| UTC| ?[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$`)

	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2.1.2006", "1/2/2006", "2/1/2006",
		"2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "Mon, 2 Jan 2006",
	}
	clockLayouts = []string{"15:04", "15:04:05", "3:04 PM", "3:04:05 PM"}
	zoneLayouts  = []string{"Z07:00", "Z0700", "Z07", "GMT", "UTC"}
)

// parseAll returns the different readings of a text under the layouts.
func parseAll(spelling string, layouts ...string) (readings []time.Time) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, spelling, time.UTC); err == nil && !slices.ContainsFunc(readings, t.Equal) {
			readings = append(readings, t)
		}
	}
	return readings
}

// readTime returns every time that a text may mean.
func readTime(spelling string, zone *time.Location) (readings []time.Time) {
	parts := timeParts.FindStringSubmatch(strings.TrimSpace(spelling))
	if parts == nil {
		return nil
	}
	dates, clocks := parseAll(parts[1], dateLayouts...), []time.Time{{}}
	for _, short := range parseAll(parts[1], "1/2/06", "2/1/06") {
		dates = append(dates, short, short.AddDate(-100, 0, 0))
	}
	if parts[2] != "" {
		clocks = parseAll(strings.ToUpper(parts[2]), clockLayouts...)
	}
	for _, named := range parseAll(strings.ToUpper(strings.TrimSpace(parts[3])), zoneLayouts...) {
		zone = named.Location()
	}
	for _, date := range dates {
		for _, clock := range clocks {
			readings = append(readings, whenClocksShow(date.Add(clock.Sub(clock.Truncate(day))), zone))
		}
	}
	return readings
}

func (s scope) isAmbiguous(v any) bool {
	spelling, _ := textOf(v)
	return len(readTime(spelling, s.Zone)) > 1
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
		"timestamp": t, "date": whenClocksShow(wall.Truncate(day), s.Zone),
		"year": wall.Year(), "month": wall.Month(), "day": wall.Day(), "hour": wall.Hour(), "minute": wall.Minute(),
		"weekday": (wall.Weekday()+6)%7 + 1,
	}[name]
}
