package sqlgen

import (
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// An engine can use an index, or skip partitions, only if the column stands bare
// in its comparison. So date(at) = 2024-01-31 is written as a range of at, and a
// column of dates is compared with dates. What has no such form is computed in each row.

// calendar is what is known of a term as a day or a year.
type calendar struct {
	// dateOf and yearOf are the time that the term is the date or the year of.
	dateOf, yearOf *term
	// today says that it is the midnight of today, or of so many days from it, where all days are 24 hours.
	today bool
	// isDay says that it is a date without a time, as current_date() is.
	isDay bool
}

// byCalendar writes = or an ordering around a bare column, if it can.
func (w *writer) byCalendar(op lang.Op, a, b term) (fragment, bool) {
	if (op == lang.OpEqual || op == lang.OpLessOrEqual) && isWholeDay(a, b) {
		return w.throughDay(op, a, b), true
	}
	if a.holdsDates() && w.times.date != "" {
		if date, ok := w.dateOf(b); ok {
			return w.compared(w.bareColumn(a, b), op.String(), date), true
		}
	}
	if isTimeColumn(a, b) {
		return w.columnWithin(a, bound{op, b}), true
	}
	instant, start, end, ok := w.period(a, b)
	switch {
	case !ok:
		return fragment{}, false
	case op == lang.OpEqual:
		return w.within(instant, lang.Time, bound{lang.OpGreaterOrEqual, start}, bound{lang.OpLess, end}), true
	case op == lang.OpLessOrEqual:
		return w.within(instant, lang.Time, bound{lang.OpLess, end}), true
	case op == lang.OpGreater:
		return w.within(instant, lang.Time, bound{lang.OpGreaterOrEqual, end}), true
	}
	return w.within(instant, lang.Time, bound{op, start}), true
}

// isWholeDay reports whether b is a day by the engine's clock, such as current_date(), and a may be later on that day.
func isWholeDay(a, b term) bool { return b.rowFree && b.isDay && !a.holdsDates() && !a.isDay }

// throughDay writes at = current_date() or at <= current_date(), as [writer.onScale] does for a constant day.
func (w *writer) throughDay(op lang.Op, a, day term) fragment {
	day.isDay = false
	next := term{kinds: lang.Time, rowFree: true, write: func(use) fragment {
		one := constantTerm(day.node, value.Constant, value.Int(1))
		return w.move(w.as(day, lang.Time), lang.OpAdd, one, lang.Number)
	}}
	switch before := (bound{lang.OpLess, next}); {
	case w.invalidIsNull():
		later := w.within(a, lang.Time, bound{lang.OpGreater, day}, before)
		return w.or(w.within(a, lang.Time, bound{op, day}), w.and(later, w.unknown()))
	case op == lang.OpEqual:
		return w.within(a, lang.Time, bound{lang.OpGreaterOrEqual, day}, before)
	default:
		return w.within(a, lang.Time, before)
	}
}

// hasNextDay reports whether the day after t is on the engines' calendar in every zone.
func hasNextDay(t time.Time) bool { return isInCalendar(t.UTC().Add(2 * day)) }

// hasCalendarForm reports whether byCalendar may apply to a comparison of a with b.
func hasCalendarForm(a, b term) bool {
	return a.dateOf != nil || a.yearOf != nil || a.holdsDates() || isTimeColumn(a, b) || isWholeDay(a, b)
}

// isTimeColumn reports whether a is a column of times, and b a time that is the same in every row.
func isTimeColumn(a, b term) bool {
	return a.column != nil && a.kinds.Has(lang.Time) && b.rowFree && b.kinds == lang.Time
}

// dateOf writes a midnight as a date.
func (w *writer) dateOf(t term) (fragment, bool) {
	switch midnight, ok := w.midnight(t); {
	case ok:
		return w.fill(w.times.date, w.text(midnight.Format(time.DateOnly))), true
	case t.today:
		return w.fill(w.times.date, w.wall(w.as(t, lang.Time), w.zone())), true
	case t.holdsDates():
		return *t.column, true
	}
	return fragment{}, false
}

// midnight returns the constant t, if it is the start of a day in the years that engines have.
func (w *writer) midnight(t term) (time.Time, bool) {
	at, ok := w.timeOf(t)
	at = at.In(w.zone())
	return at, ok && isInCalendar(at) && isMidnight(at)
}

func isMidnight(t time.Time) bool {
	hour, minute, second := t.Clock()
	return hour == 0 && minute == 0 && second == 0 && t.Nanosecond() == 0
}

// period returns the instant that a is the date or year of, and the instants
// at which that is b: from start, and before end.
func (w *writer) period(a, b term) (instant, start, end term, ok bool) {
	var first, next time.Time
	switch {
	case a.dateOf != nil && b.today:
		tomorrow := term{
			kinds: lang.Time, rowFree: true, write: func(use) fragment { return w.shift(w.as(b, lang.Time), day) },
		}
		return *a.dateOf, b, tomorrow, true
	case a.dateOf != nil:
		first, ok = w.midnight(b)
		instant, next = *a.dateOf, first.AddDate(0, 0, 1)
	case a.yearOf != nil && b.constant && b.value.IsInt():
		ok = b.value.Int() >= 1 && b.value.Int() < 9999
		first = time.Date(int(b.value.Int()), time.January, 1, 0, 0, 0, 0, w.zone())
		instant, next = *a.yearOf, first.AddDate(1, 0, 0)
	}
	at := func(t time.Time) term { return constantTerm(b.node, value.Constant, value.Time(t)) }
	return instant, at(first), at(next), ok && next.Year() <= 9999 && isClearMidnight(first) && isClearMidnight(next)
}

// isClearMidnight reports whether t cleanly parts two days.
// Where clocks change around midnight, it may come twice or never.
func isClearMidnight(t time.Time) bool {
	changed, changes := t.ZoneBounds()
	_, offset := t.Zone()
	for _, change := range []time.Time{changed, changes} {
		_, before := change.Add(-time.Second).Zone()
		_, after := change.Zone()
		if jump := time.Duration(after-before) * time.Second; !change.IsZero() && t.Sub(change).Abs() <= jump.Abs() {
			return false
		}
	}
	return offset%60 == 0 // an offset is written without seconds
}

// rangeSubject returns t for calendar.dateOf or yearOf. A text is left out, since a range would read it twice.
func rangeSubject(t term) *term {
	if t.needsParsing() || !t.kinds.Has(lang.Time) {
		return nil
	}
	t.kinds = lang.Time
	return &t
}

func isWholeDays(t term) bool {
	return t.constant && (t.value.IsInt() || t.kinds == lang.Duration && t.value.Duration()%day == 0)
}
