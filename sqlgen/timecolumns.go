package sqlgen

import (
	"cmp"
	"slices"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// A column of times may have a zone, have none, or hold dates, and a schema
// seldom says which. An engine would read the last two in the session's zone. So
// the clause asks for the column's type, and reads each in the zone that is meant.

// timeType is one of the types that a column of times may have.
type timeType struct {
	// test tells it from those after it. The last has none.
	test fragment
	// zone is that of the clock that the column holds, or nil if it holds instants.
	zone *time.Location
}

func (t term) holdsDates() bool {
	isDeclared := t.declared.Meant() == lang.Time && t.declared.Whole && !t.hasTimestampType()
	return t.column != nil && t.kinds == lang.Time && (isDeclared || t.held.is(dateClass))
}

func (f facts) hasTimestampType() bool { return f.held.is(instantClass, wallClass) }

// timeColumn writes a column of times as it is computed with.
func (w *writer) timeColumn(t term) fragment { return w.optional(w.times.zeroAsFirstDay, *t.column) }

// bareColumn writes a column of times beside a bound. It is bare unless a zero date would then be on the wrong side.
func (w *writer) bareColumn(t, bound term) fragment {
	if at, isConstant := w.timeOf(bound); isConstant && at.Year() <= 1 && w.times.zeroAsFirstDay != "" {
		return w.fill(w.times.asWall, w.timeColumn(t))
	}
	return *t.column
}

// timeTypes lists the types that the column t may have, as far as they are read differently.
func (w *writer) timeTypes(t term) []timeType {
	if t.holdsDates() {
		return []timeType{{zone: w.zone()}}
	}
	zone := cmp.Or(w.options.ColumnZone, w.zone())
	if w.options.ColumnZone == nil && w.times.isZoned == "" {
		zone = time.UTC
	}
	var types []timeType
	if t.declared.Meant() != lang.Time && !t.hasTimestampType() && !isSameZone(zone, w.zone()) {
		types = append(types, timeType{w.fill(w.times.isDate, *t.column), w.zone()})
	}
	switch {
	case t.held.is(instantClass), w.times.readsAsUTC && isSameZone(zone, time.UTC):
		return append(types, timeType{})
	case w.times.isZoned != "" && !t.held.is(wallClass):
		types = append(types, timeType{test: w.fill(w.times.isZoned, *t.column)})
	}
	return append(types, timeType{zone: zone})
}

func isSameZone(a, b *time.Location) bool {
	offsetA, fixedA := fixedOffset(a)
	offsetB, fixedB := fixedOffset(b)
	return fixedA == fixedB && offsetA == offsetB && (fixedA || a.String() == b.String())
}

// columnInstant writes the instant that a column of times stands for.
func (w *writer) columnInstant(t term) (instant fragment) {
	for _, typ := range slices.Backward(w.timeTypes(t)) {
		var read fragment
		if typ.zone == nil {
			read = w.fill(w.times.asInstant, w.timeColumn(t))
		} else {
			read = w.instant(w.fill(w.times.asWall, w.timeColumn(t)), typ.zone)
		}
		if typ.test.text != "" {
			read = w.fill("CASE WHEN {0} THEN {1} ELSE {2} END", typ.test, read, instant)
		}
		instant = read
	}
	return instant
}

// columnWithin tests a column of times against bounds that are the same in every row.
// The column stands bare, so that an index on it applies.
func (w *writer) columnWithin(t term, bounds ...bound) (within fragment) {
	each := func(test func(b bound) fragment) fragment {
		tests := make([]fragment, len(bounds))
		for i, b := range bounds {
			tests[i] = test(b)
		}
		return w.and(tests...)
	}
	types := w.timeTypes(t)
	areConstants := !slices.ContainsFunc(bounds, func(b bound) bool { return !b.limit.constant })
	if w.times.holdsTime != "" && len(types) <= 2 && areConstants {
		zone := cmp.Or(types[len(types)-1].zone, time.UTC)
		within = each(func(b bound) fragment { return w.comparedUntyped(t, b, zone) })
		if t.held.kinds() == lang.Time {
			return within
		}
		return w.and(within, w.fill(w.times.holdsTime, *t.column))
	}
	for _, typ := range slices.Backward(types) {
		test := each(func(b bound) fragment { return w.comparedAsType(t, b, typ) })
		if typ.test.text != "" {
			test = w.or(w.and(typ.test, test), w.and(w.not(typ.test), within))
		}
		within = test
	}
	if w.times.dayOf == "" || t.hasTimestampType() {
		return within
	}
	return w.and(each(func(b bound) fragment { return w.daysAround(*t.column, b) }), within)
}

func (w *writer) comparedAsType(t term, b bound, typ timeType) fragment {
	column, cast := w.bareColumn(t, b.limit), w.times.asInstant
	var limit fragment
	switch at, isConstant := w.timeOf(b.limit); {
	case typ.zone == nil:
		limit = w.as(b.limit, lang.Time)
	case isConstant:
		cast, limit = w.times.asWall, w.fill(w.times.asWall, w.timeText(at.In(typ.zone), wallLayout))
	default:
		cast, limit = w.times.asWall, w.wall(w.as(b.limit, lang.Time), typ.zone)
	}
	if !t.hasTimestampType() && (w.times.dayOf != "" || w.times.castsZoned && typ.zone == nil) {
		column = w.fill(cast, column)
	}
	return w.compared(column, b.op.String(), limit)
}

// comparedUntyped leaves the constant to take the column's type. A column with a zone
// honours its offset, and any other drops that. A date drops the time of day too, so
// >= 08:30 is written as > 08:29:59.999999, which is false for that day's midnight.
func (w *writer) comparedUntyped(t term, b bound, zone *time.Location) fragment {
	at, ok := w.timeOf(b.limit)
	if !ok {
		return w.as(b.limit, lang.Time) // which reports that it is no time
	}
	at = at.In(zone)
	test := func(op lang.Op, at time.Time) fragment {
		return w.compared(*t.column, op.String(), w.timeText(at, instantLayout))
	}
	justBefore := at.Add(-w.times.tick)
	switch {
	case t.hasTimestampType() || isMidnight(at) || b.op == lang.OpGreater || b.op == lang.OpLessOrEqual:
		return test(b.op, at)
	case b.op == lang.OpLess:
		return test(lang.OpLessOrEqual, justBefore)
	case b.op == lang.OpGreaterOrEqual:
		return test(lang.OpGreater, justBefore)
	}
	return w.and(test(lang.OpGreater, justBefore), test(lang.OpLessOrEqual, at))
}

// daysAround keeps the bare column to the days that a bound can fall on in any
// zone. It changes no answer, and lets an engine that needs a cast skip the other days.
func (w *writer) daysAround(column fragment, b bound) fragment {
	const westmost, eastmost = -12 * time.Hour, 14 * time.Hour
	test := func(op lang.Op, margin time.Duration) fragment {
		at, isConstant := w.timeOf(b.limit)
		if !isConstant {
			return w.compared(w.fill(w.times.dayOfColumn, column), op.String(),
				w.fill(w.times.dayOf, w.shift(w.as(b.limit, lang.Time), margin)))
		}
		at = at.Add(margin).UTC()
		if at.Year() <= 1 || at.Year() >= 9999 { // In some zones, that day is off the calendar.
			return w.truth(true)
		}
		return w.compared(column, op.String(), w.text(at.Format(time.DateOnly)))
	}
	var tests []fragment
	if b.op != lang.OpLess && b.op != lang.OpLessOrEqual {
		tests = append(tests, test(lang.OpGreaterOrEqual, westmost))
	}
	if b.op != lang.OpGreater && b.op != lang.OpGreaterOrEqual {
		tests = append(tests, test(lang.OpLess, eastmost+day))
	}
	return w.and(tests...)
}

// timeOf returns the time that a constant is or spells.
func (w *writer) timeOf(t term) (time.Time, bool) {
	if v := t.value.As(lang.Time, w.zone()); t.constant && v.Kind() == lang.Time {
		return v.Time(), true
	}
	return time.Time{}, false
}
