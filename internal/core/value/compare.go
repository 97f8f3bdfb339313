package value

import (
	"cmp"
	"strings"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// Origin is where one side of a comparison comes from. What is written in the
// condition decides how things compare, and what the program hands over does not.
type Origin uint8

// The origins.
const (
	FromRow       Origin = iota // depends on a field
	Constant                    // written in the condition, or computed from that and the clock
	ForcedText                  // text(x): its characters are all that counts
	ForcedVersion               // version(x): both sides are versions
	Handed                      // a parameter or a result of the program's function, and computed from no field
	Declared                    // a field that its Go type or schema declares to be a plain string
)

// isFixed reports whether the side depends on no row. Then it says what the other side is read as.
func (o Origin) isFixed() bool { return o == Constant || o == Handed }

// Comparison holds what comparing two values depends on besides the values.
type Comparison struct {
	Left, Right Origin
	// Computed says that a side is arithmetic on the row. Its 20060516 is then no date, as it may be 20060426 + 90.
	Computed bool
	Zone     *time.Location
}

// mirrored returns the comparison with its sides swapped.
func (c Comparison) mirrored() Comparison {
	c.Left, c.Right = c.Right, c.Left
	return c
}

// mirrored returns v, and if it is newly invalid, blames the other operand.
func (v Value) mirrored() Value {
	if invalid := v.Invalid(); invalid != nil {
		return v.From(1 - invalid.Operand)
	}
	return v
}

func (a Answer) mirrored() Answer {
	if a.Truth == lang.Invalid {
		a.Invalid.AsValue().mirrored()
	}
	return a
}

// swapped undoes the mirroring of a comparison.
func swapped(b, a Value) (Value, Value) { return a.mirrored(), b.mirrored() }

// areTexts reports whether both values are texts, and neither is a version.
func areTexts(a, b Value) bool {
	return a.Kind() == lang.Text && b.Kind() == lang.Text && (a.tag|b.tag)&flagVersion == 0
}

// Equal answers a = b.
func (c Comparison) Equal(a, b Value) Answer {
	if areTexts(a, b) {
		return c.equalTexts(a, b)
	}
	e := equalities.at(a.class(), b.class())
	if e.swapped {
		return c.mirrored().Equal(b, a).mirrored()
	}
	switch e.method {
	case unknown:
		if isNullCellOf(a, b, c.Right) || isNullCellOf(b, a, c.Left) {
			return AnswerOf(true)
		}
		return FirstInvalid(a, b).noAnswer()
	case unequal:
		return AnswerOf(false)
	case byValue:
		return c.equalAlike(a, b)
	case asBits:
		return AnswerOf(compareNumbers(boolAsNumber(a), boolAsNumber(b)) == 0)
	case asVersions:
		order, answer := c.Order(a, b)
		if answer.Truth == lang.True {
			return AnswerOf(order == 0)
		}
		return answer
	case asDates:
		if x, y := c.compactDates(a, b); x.Kind() == y.Kind() {
			return c.equalAlike(x, y)
		}
	case byParts:
		answer, _ := c.EqualWholes(a, b)
		return answer
	case bySpelling:
		return c.Equal(a.Spelled(), b.Spelled())
	case byName:
		return c.Equal(c.enumAgainst(a, b, false))
	case readText:
		return c.equalAsRead(a, b)
	}
	return c.incomparable(a, b)
}

// isNullCellOf reports whether cell is null in a way that equals text: the text is
// empty, or is a constant with the cell's own NA.
func isNullCellOf(cell, text Value, origin Origin) bool {
	if !cell.IsEmptyCell() || text.Kind() != lang.Text {
		return false
	}
	return text.Text() == "" || origin.isFixed() && text.Text() == cell.Text()
}

// Distinct answers "a is distinct from b".
func (c Comparison) Distinct(a, b Value) Answer {
	if equal := c.Equal(a, b); equal.Truth != lang.Unknown {
		return equal.Not()
	}
	return AnswerOf(!a.CountsAsNull() || !b.CountsAsNull())
}

// equalAlike compares two booleans, numbers, times or durations.
func (c Comparison) equalAlike(a, b Value) Answer {
	return c.answerInOrder(lang.OpEqual, compareAlike(a, b), a, b)
}

// equalAsRead reads the text on the left as the kind of the value on the right.
func (c Comparison) equalAsRead(text, other Value) Answer {
	read, other, reading := c.readAgainst(text, other)
	switch {
	case reading == Readable:
		return c.equalAlike(read, other)
	case reading == Missing && !c.Left.isFixed():
		return Answer{Truth: lang.Unknown}
	case reading == Missing || other.Kind() == lang.Boolean:
		return AnswerOf(false)
	}
	// A text such as '1,234' or '20 kg' may well mean the value, so false could be wrong.
	mayMeanIt := c.Right.isFixed() && HasDigit(text.Text()) || other.Kind() == lang.Number && text.hasUnit()
	if mayMeanIt || reading == Ambiguous {
		invalid := c.unreadableAgainst(text, other, reading)
		if p := invalid.Invalid(); p.Hint == notAValue && other.Kind() == lang.Number {
			p.Hint = "if these are codes, write {quoted}; " + notAValue
		}
		return invalid.noAnswer()
	}
	return AnswerOf(false)
}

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
	if answer.Truth != lang.True {
		return answer
	}
	return c.answerInOrder(op, order, a, b)
}

// answerInOrder applies op to two values whose order is known.
//
// A constant day or period stands for its start. Against a later time within it, = and <= are
// false in SQL, though nearly everyone who types them means true. So there they are invalid.
func (c Comparison) answerInOrder(op lang.Op, order int, a, b Value) Answer {
	if op.Holds(order) || !op.Holds(0) {
		return AnswerOf(op.Holds(order))
	}
	if order < 0 {
		return c.mirrored().pastStart(b, a).mirrored()
	}
	return c.pastStart(a, b)
}

// pastStart answers a <= b for an a that comes after the start of b.
func (c Comparison) pastStart(a, b Value) Answer {
	const longestDay = 48 * 60 * 60 // in seconds; it spares most times the work of finding the next day
	switch {
	case b.tag&flagPeriod == 0 || !c.Right.isFixed():
	case b.Kind() == lang.Text && strings.HasPrefix(a.Text(), b.Text()):
		return NewInvalid(lang.CodeWholeDay, a, "is within the period that it is compared with, but after its start",
			"to take in the whole period, use < with the next one; to leave it out, use < with this one").noAnswer()
	case b.Kind() == lang.Time && a.Int()-b.Int() < longestDay && compareAlike(a, b.NextDay(c.Zone)) < 0:
		return (&Invalid{
			Code: lang.CodeWholeDay, Value: a, Why: "is on the day that it is compared with, but after its midnight",
			Hint:  "to mean the whole day, write date({x}); to mean its first instant, write {y} 00:00",
			Bound: b.Time().In(orUTC(c.Zone)).Format(time.DateOnly),
		}).AsAnswer()
	}
	return AnswerOf(false)
}

// Order returns a negative number, zero or a positive number as a comes
// before, with or after b. The answer is true if they have an order.
func (c Comparison) Order(a, b Value) (int, Answer) { return c.orderAligned(c.align(a, b)) }

// align reads two values as what they are to be ordered as. If they have
// no order, they come back null, invalid or of different kinds.
func (c Comparison) align(a, b Value) (Value, Value) {
	if areTexts(a, b) {
		return c.alignTexts(a, b)
	}
	e := orderings.at(a.class(), b.class())
	if e.swapped {
		return swapped(c.mirrored().align(b, a))
	}
	switch e.method {
	case incomparable:
		return c.incomparable(a, b).Value(), b
	case asVersions:
		return a.AsVersion().From(0), b.AsVersion().From(1)
	case asDates:
		return c.compactDates(a, b)
	case bySpelling:
		return c.align(a.Spelled(), b.Spelled())
	case byName:
		return c.align(c.enumAgainst(a, b, true))
	case readText:
		return c.alignAsRead(a, b)
	}
	return a, b
}

func (c Comparison) orderAligned(a, b Value) (int, Answer) {
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == lang.Null || kb == lang.Null || (ka | kb).Has(lang.InvalidKind):
		return 0, FirstInvalid(a, b).noAnswer()
	case ka != kb:
		return 0, c.incomparable(a, b)
	case (a.tag|b.tag)&(flagShortTime|flagStopwatch) == flagShortTime|flagStopwatch:
		return 0, mixedClocks().noAnswer()
	}
	return compareAlike(a, b), AnswerOf(true)
}

// Like returns v as it is ordered against model, or else null or invalid. An amount, and a
// stopwatch's time, stay as they are written.
func (c Comparison) Like(v, model Value) Value {
	read, other := c.align(v, model)
	if _, answer := c.orderAligned(read, other); answer.Truth != lang.True {
		return answer.Value()
	}
	if v.Kind() == lang.Text && !read.IsVersion() {
		if read.Kind() == lang.Text || v.hasUnit() || read.tag&flagStopwatch != 0 {
			return v
		}
	}
	return read.withoutClockShape()
}

// alignAsRead reads the text on the left as the kind of the value on the right.
func (c Comparison) alignAsRead(text, other Value) (Value, Value) {
	read, other, reading := c.readAgainst(text, other)
	if reading == Readable || reading == Missing && !c.Left.isFixed() {
		return read, other
	}
	return c.unreadableAgainst(text, other, reading), other
}

// readAgainst reads text as the kind of other. If text is a date and other a number
// such as 20060426, it reads both as times, and so it returns other too.
func (c Comparison) readAgainst(text, other Value) (_, _ Value, reading Reading) {
	read, reading := text.Read(other.Kind(), c.Zone)
	mayBeDate := other.Kind() == lang.Number && (!c.Computed || c.Right.isFixed())
	if reading != Unreadable || !mayBeDate {
		return read, other, reading
	}
	date, reading := other.ReadDate(c.Zone)
	if reading == Readable {
		read, reading = text.Read(lang.Time, c.Zone)
	}
	if reading == Unreadable {
		return Value{}, other, Unreadable
	}
	return read, date, reading
}

// compactDates takes a number and a time, and reads a number such as 20060426 as that date.
func (c Comparison) compactDates(a, b Value) (Value, Value) {
	numberIsFixed := a.Kind() == lang.Number && c.Left.isFixed() || b.Kind() == lang.Number && c.Right.isFixed()
	if c.Computed && !numberIsFixed {
		return a, b
	}
	return orCompactDate(a, a, c.Zone), orCompactDate(b, b, c.Zone)
}

func (v Value) hasUnit() bool {
	amount, _ := ReadAmount(v.Text(), v.Notation())
	return amount.Unit != ""
}

// compareAlike orders two scalars of one kind.
func compareAlike(a, b Value) int {
	switch {
	case a.Kind() == lang.Number:
		return compareNumbers(a, b)
	case a.IsVersion():
		return compareVersions(a.Text(), b.Text())
	case a.Kind() == lang.Text:
		return strings.Compare(a.Text(), b.Text())
	case a.word != b.word:
		return cmp.Compare(int64(a.word), int64(b.word))
	}
	return cmp.Compare(a.tag>>upperShift, b.tag>>upperShift)
}

func boolAsNumber(v Value) Value {
	if v.Kind() == lang.Boolean {
		return Int(int64(v.word))
	}
	return v
}

// FirstInvalid returns the invalid value to pass on from two operands, or else null.
func FirstInvalid(a, b Value) Value {
	switch pa, pb := a.Invalid(), b.Invalid(); {
	case pb != nil && (pa == nil || pb.Fatal):
		return b
	case pa != nil:
		return a
	}
	return Value{}
}

// incomparable blames a list or an object, and otherwise the side that comes from the row.
func (c Comparison) incomparable(a, b Value) Answer {
	const collection = lang.List | lang.Object
	operand := 0
	if !a.Kind().Has(collection) && (b.Kind().Has(collection) || c.Left.isFixed()) {
		a, b, operand = b, a, 1
	}
	why, hint := Incomparable(a.Kind(), b.Kind())
	return NewInvalid(lang.CodeIncomparable, a, why, cmp.Or(serialDateHint(a, b.Kind()), hint)).From(operand).noAnswer()
}
