package value

import (
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// ordered are the kinds that have an order of their own.
const ordered = lang.Number | lang.Time | lang.Duration

// Answer applies one of =, <, <=, > and >=.
func (c Comparison) Answer(op lang.Op, a, b Value) Answer {
	if op == lang.OpEqual {
		return c.Equal(a, b)
	}
	if a.Kind() == lang.Number && b.Kind() == lang.Number {
		return AnswerOf(op.Holds(compareNumbers(a, b)))
	}
	a, b = c.align(a, b)
	order, answer := c.orderAligned(a, b)
	switch {
	case answer.Truth != lang.True:
		return answer
	case op == lang.OpLessOrEqual && order > 0 && c.isLaterWithin(a, b):
		return c.laterWithin(a, b)
	case op == lang.OpGreaterOrEqual && order < 0 && c.mirrored().isLaterWithin(b, a):
		return c.mirrored().laterWithin(b, a).mirrored()
	}
	return AnswerOf(op.Holds(order))
}

// Order returns a negative number, zero or a positive number as a comes
// before, with or after b. The answer is true if they have an order.
func (c Comparison) Order(a, b Value) (int, Answer) { return c.orderAligned(c.align(a, b)) }

func (c Comparison) orderAligned(a, b Value) (int, Answer) {
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == lang.Null || kb == lang.Null || (ka | kb).Has(lang.InvalidKind):
		return 0, FirstInvalid(a, b).noAnswer()
	case ka != kb || !ka.Has(ordered|lang.Text):
		return 0, c.incomparable(a, b)
	case a.IsVersion():
		return compareVersions(a.Text(), b.Text()), AnswerOf(true)
	case ka == lang.Text:
		return strings.Compare(c.composed(a.Text(), b.Text())), AnswerOf(true)
	case (a.tag|b.tag)&(flagShortTime|flagStopwatch) == flagShortTime|flagStopwatch:
		return 0, NewInvalid(lang.CodeIncomparable, Value{}, "compares minutes and seconds, as in 1:23.4, with what may be hours and minutes",
			"write minutes and seconds as '1:30.0', and hours and minutes as '1:30:00'").noAnswer()
	}
	return compareAlike(a, b), AnswerOf(true)
}

// align reads two values as what they are to be ordered as. Two texts that come
// back are ordered as versions, or else by their characters.
func (c Comparison) align(a, b Value) (Value, Value) {
	if mixesEnum(a, b) {
		a, b = c.resolveEnum(a, b, true)
	}
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == lang.Null || kb == lang.Null:
		return a, b
	case (a.tag|b.tag)&flagVersion != 0:
		return a.AsVersion().From(0), b.AsVersion().From(1)
	case ka == lang.Text && kb == lang.Text:
		return c.alignTexts(a, b)
	case ka == lang.Text && kb.Has(ordered):
		return c.alignText(a, b)
	case kb == lang.Text && ka.Has(ordered):
		return swapped(c.mirrored().alignText(b, a))
	}
	return c.compactDates(a, b)
}

// Like returns v as it is ordered against model, or else null or invalid. An amount, and a
// stopwatch's time, stay as they are written.
func (c Comparison) Like(v, model Value) Value {
	read, other := c.align(v, model)
	if _, answer := c.orderAligned(read, other); answer.Truth != lang.True {
		return answer.Value()
	}
	if v.Kind() == lang.Text && !read.IsVersion() && (read.Kind() == lang.Text || v.hasUnit() || read.tag&flagStopwatch != 0) {
		return v
	}
	return read.withoutClockShape()
}

// swapped undoes the mirroring of a comparison.
func swapped(b, a Value) (Value, Value) { return a.mirrored(), b.mirrored() }

// alignText reads the text on the left as the kind of the value on the right.
func (c Comparison) alignText(text, other Value) (Value, Value) {
	read, other, reading := c.readAgainst(text, other)
	if reading == Readable || reading == Missing && c.Left != Constant {
		return read, other
	}
	return c.unreadableAgainst(text, other, reading), other
}

// alignTexts never falls back on the order of characters for texts that mean
// values: by that order $980 is above $1,200, and 1.9.0 above 1.10.0.
func (c Comparison) alignTexts(a, b Value) (Value, Value) {
	switch {
	case c.Left == ForcedText || c.Right == ForcedText:
		return a, b
	case c.Left == Constant && (c.Right != Constant || a.isWord(c.Zone)):
		return swapped(c.mirrored().alignWithBound(b, a))
	case c.Right == Constant && (c.Left != Constant || b.isWord(c.Zone)):
		return c.alignWithBound(a, b)
	}
	c.Left, c.Right = FromRow, FromRow
	lookA, readA := a.Look(c.Zone)
	lookB, readB := b.Look(c.Zone)
	switch {
	case lookA == NullWord || lookB == NullWord:
		return Value{}, Value{}
	case lookA == Quantity && readA.Kind() == readB.Kind():
		return readA, readB
	case lookB == Period:
		return alignWithPeriod(a, b)
	case lookA == Period:
		return swapped(alignWithPeriod(b, a))
	case lookA == WithUnit || lookB == WithUnit:
		return c.alignAmounts(a, b)
	case lookB == Quantity && readA.Kind() != lang.Time:
		return c.alignText(a, readB)
	case lookA == Quantity:
		return swapped(c.alignText(b, readA))
	case lookA == NumberLike && (lookB == NumberLike || a.isTime()):
		return Unordered(a).From(0), b
	case lookB == NumberLike && b.isTime():
		return a, Unordered(b).From(1)
	}
	return alignWords(a, b)
}

// alignWords refuses two months, or two weekdays, since by its characters Apr comes before Jan.
// It does not go by the calendar either: April and June may be people, and a week starts on Sunday or on Monday.
func alignWords(a, b Value) (Value, Value) {
	names := calendarNamesOf(b.Text())
	if names == nil || a.Text() == b.Text() || !slices.Equal(names, calendarNamesOf(a.Text())) {
		return a, b
	}
	return NewInvalid(lang.CodeNoOrder, a, "names a month or a weekday, and the order of such names is not the calendar's",
		"list the names that you mean after in; for alphabetical order, write text({x})").From(0), b
}

func (v Value) isWord(zone *time.Location) bool {
	look, _ := v.Look(zone)
	return look == Word || look == NullWord
}

// alignWithBound lets the constant on the right decide how the text on the left is read.
func (c Comparison) alignWithBound(text, bound Value) (Value, Value) {
	switch look, read := bound.Look(c.Zone); {
	case look == Quantity:
		return c.alignText(text, read)
	case look == WithUnit:
		return c.alignAmounts(text, bound)
	case look == Period:
		return alignWithPeriod(text, bound)
	case look == NumberLike || trim(bound.Text()) == "":
		return text, Unordered(bound).From(1)
	case text.tag&flagNumberColumn != 0 && !IsPlainWord(text.Text()) && HasDigit(text.Text()) && !text.isTime():
		return NewInvalid(lang.CodeIncomparable, text, "is in a column of numbers, and cannot be ordered against a word",
			"compare it with a number; to order by characters, write text({x})").From(0), bound
	case text.isTime():
		return NewInvalid(lang.CodeIncomparable, text, "is a time, and cannot be ordered against a word",
			"compare it with a time such as 2024-01-31, current_date() - 1 or '9:30'; to order by characters, write text({x})").From(0), bound
	}
	return alignWords(text, bound)
}

// IsPlainWord is a quick test for the usual text that a constant [Word] orders by its characters.
func IsPlainWord(s string) bool { return s != "" && isLetter(s[0]) && !Text(s).isTime() }

// isTime reports whether the text v can only be a time or a clock time, though perhaps an ambiguous one.
func (v Value) isTime() bool {
	s := v.Text()
	if !HasDigit(s) || isDotted(trim(s), isDigit) && !strings.Contains(s, ".") {
		return false
	}
	_, reading := v.Read(lang.Time, nil)
	_, isClock := ReadClock(s)
	return reading == Readable || reading == Ambiguous || isClock
}

// alignAmounts reads two texts, of which at least one has a unit, as their numbers.
func (c Comparison) alignAmounts(a, b Value) (Value, Value) {
	x, readingA := ReadAmount(a.Text(), a.Notation())
	y, readingB := ReadAmount(b.Text(), b.Notation())
	switch {
	case readingA == Unreadable:
		return notAnAmount(a).From(0), b
	case readingB == Unreadable:
		return a, notAnAmount(b).From(1)
	case readingA == Readable && readingB == Readable && !x.comparesWith(y):
		return DifferentUnits(a).From(0), b
	}
	return x.Number, y.Number
}

// alignWithPeriod orders by characters where that is the order of the calendar:
// the text starts with a year, and in the period's own year it goes on as the period does.
func alignWithPeriod(text, period Value) (Value, Value) {
	s, p := trim(text.Text()), trim(period.Text())
	if look, _ := text.Look(nil); look == NullWord {
		return Value{}, period
	}
	if !startsWithYear(s) || s[:4] == p[:4] && !startsInShapeOf(s, p) {
		return NewInvalid(lang.CodeIncomparable, text, "is not written like the period that it is compared with",
			"compare it with a full date, such as 2024-01-01; to order by characters, write text({x})").From(0), period
	}
	return Text(s), view(uint64(lang.Text)|flagPeriod, p)
}

// startsInShapeOf reports whether s starts with digits where the period has them, and with its other characters.
func startsInShapeOf(s, period string) bool {
	if len(s) < len(period) || len(s) > len(period) && isDigit(s[len(period)]) {
		return false
	}
	for i := range len(period) {
		if s[i] != period[i] && (!isDigit(s[i]) || !isDigit(period[i])) {
			return false
		}
	}
	return true
}

// isLaterWithin reports whether a, which is after the start of b, lies within the day or the period that the
// constant b names. Then a = b and a <= b are false in SQL, but true for nearly everyone who types them.
func (c Comparison) isLaterWithin(a, b Value) bool {
	if b.tag&flagPeriod == 0 || c.Right != Constant {
		return false
	}
	if b.Kind() == lang.Text {
		return strings.HasPrefix(a.Text(), b.Text())
	}
	const maxDaySeconds = 48 * 60 * 60
	return a.Int()-b.Int() < maxDaySeconds && a.Day(c.Zone).word == b.word
}

// laterWithin returns the invalid answer for when isLaterWithin holds.
func (c Comparison) laterWithin(a, b Value) Answer {
	if b.Kind() == lang.Text {
		return (&Invalid{
			Code: lang.CodeWholeDay, Value: a, Why: "is within the period that it is compared with, but after its start",
			Hint: "to take in the whole period, use < with the next one; to leave it out, use < with this one",
		}).AsAnswer()
	}
	return (&Invalid{
		Code: lang.CodeWholeDay, Value: a, Why: "is on the day that it is compared with, but after its midnight",
		Hint:  "to mean the whole day, write date({x}); to mean its first instant, write {y} 00:00",
		Bound: b.Time().In(orUTC(c.Zone)).Format(time.DateOnly),
	}).AsAnswer()
}
