package value

import (
	"math/bits"
	"time"

	"github.com/rowsift/rowsift/lang"
)

// A Pair says how a value of one class compares with a value of another, on whichever side each stands.
type Pair struct {
	// Sides names the pair in the manual.
	Sides       string
	Left, Right Class
	// Equal is the method for = and in, and Order the one for <, <=, > and >=.
	Equal, Order Method
}

// ValuePairs and TextPairs are the one table of how values compare. The first row that fits a pair decides.
// The evaluator and the checker read it, a [Test] is made by it, and the manual prints it.
var (
	ValuePairs = []Pair{
		{"Null and anything", anything, NullClass, unknown, unknown},
		{"`version(x)` and anything", anything, VersionClass, asVersions, asVersions},
		{"A Go error or address, and a text", SpelledClass, SpelledClass | anyText, bySpelling, bySpelling},
		{"Two lists", ListClass, ListClass, byParts, incomparable},
		{"Two objects", objects, objects, byParts, incomparable},
		{"A list or an object, and anything else", anything, ListClass | objects, incomparable, incomparable},
		{"Two numbers", numbers, numbers, byValue, byValue},
		{"Two times", TimeClass, TimeClass, byValue, byValue},
		{"Two durations", DurationClass, DurationClass, byValue, byValue},
		{"Two booleans", BooleanClass, BooleanClass, byValue, incomparable},
		{"A Go enum and a text, time or duration", EnumClass, anyText | TimeClass | DurationClass, byName, byName},
		{"A text and a number, time or duration", anyText, NumberClass | TimeClass | DurationClass, readText, readText},
		{"A text and a boolean", anyText, BooleanClass, readText, incomparable},
		{"A number and a boolean", numbers, BooleanClass, asBits, incomparable},
		{"A number and a time", NumberClass, TimeClass, asDates, asDates},
		{"A duration and a number or a time", DurationClass, NumberClass | TimeClass, incomparable, incomparable},
		{"A boolean and a time or a duration", BooleanClass, TimeClass | DurationClass, unequal, incomparable},
	}

	// Two texts with the same characters are equal. These rows say what else makes them so,
	// where [Comparison.readsSpellings] allows that.
	TextPairs = []Pair{
		{"`text(x)` and any text", anyText, Characters, unequal, byCodePoint},
		{"A quoted [ranked word](#ranked-words) and any text", anyText, RankBound, sameTruth, byRank},
		{"A quoted word and any text", anyText, WordBound, sameTruth, asWords},
		{"`NA` or `''`, and any text", anyText, NullWord, unequal, unknown},
		{"Two numbers or amounts", Numeral | WithUnit, Numeral | WithUnit, sameAmount, asAmounts},
		{"An amount and another text", anyText, WithUnit, unequal, asAmounts},
		{"A period and a date", mayBeDate, Period, dateAndMonth, asPeriods},
		{"A period and another text", anyText, Period, unequal, asPeriods},
		{"Two times", mayBeDate, TimeText, sameTime, readText},
		{"A date in doubt and a number", DateInDoubt, Numeral, sameTime, readText},
		{"Two dates in doubt", DateInDoubt, DateInDoubt, sameTime, noOrder},
		{"Two durations", DurationText, DurationText, sameDuration, readText},
		{"A time and another text", anyText, TimeText, unequal, readText},
		{"A number or a duration, and another text", anyText, Numeral | DurationText, unequal, readText},
		{"Two unreadable values, such as `1.10.0`", NumberLike, NumberLike | DateInDoubt, unequal, noOrder},
		{"A word and another text", anyText, Word, sameTruth, asWords},
	}
)

// A Method is one way to compare two values. compare.go carries it out, or texts.go for two texts.
type Method uint8

const (
	unknown Method = iota
	incomparable
	unequal
	byValue
	asVersions
	asBits
	asDates
	sameTruth
	sameAmount
	sameTime
	sameDuration
	byCodePoint
	asAmounts
	noOrder
	byParts
	bySpelling

	// The rest tell their sides apart, and take them in the order of the pair.

	byName
	readText
	dateAndMonth
	asPeriods
	asWords
	byRank
)

// String says what the method gives, for the manual.
func (m Method) String() string {
	return [...]string{
		unknown:      "unknown",
		incomparable: "invalid",
		unequal:      "false",
		byValue:      "By value",
		asVersions:   "As versions",
		asBits:       "1 is true, and 0 is false",
		asDates:      "invalid, unless the number is a date such as `20240131`",
		sameTruth:    "false, except for `TRUE` and `true` in a cell",
		sameAmount:   "true for the same amount",
		sameTime:     "true for the same time; invalid if that depends on the order of a date's parts",
		sameDuration: "true for the same duration",
		byCodePoint:  "By characters",
		asAmounts:    "By number, if both have the same unit",
		noOrder:      "invalid",
		byParts:      "true if all their parts are equal or both null",
		bySpelling:   "As its message or its text",
		byName:       "By the enum's name",
		readText:     "The text is read as the other side's kind",
		dateAndMonth: "false, but invalid for a quoted month such as `'2024-01'`",
		asPeriods:    "By the calendar, if both are written alike",
		asWords:      "By characters, but invalid if the other text is a time",
		byRank:       "By rank, and invalid for a text that has none",
	}[m]
}

// An entry is the method for one pair of classes, and whether it takes them the other way round.
type entry struct {
	method  Method
	swapped bool
}

// classCount is a power of two, so that an index needs no check.
const classCount = 32

type matrix [classCount][classCount]entry

// These two are the table, laid out for looking up.
var (
	equalities = matrixOf(func(p Pair) Method { return p.Equal })
	orderings  = matrixOf(func(p Pair) Method { return p.Order })
)

func matrixOf(column func(Pair) Method) *matrix {
	m := new(matrix)
	for a := Class(1); a < endOfClasses; a <<= 1 {
		for b := Class(1); b < endOfClasses; b <<= 1 {
			pair, swapped := pairOf(a, b)
			*m.at(a, b) = entry{column(pair), swapped && column(pair) >= byName}
		}
	}
	return m
}

func pairOf(a, b Class) (_ Pair, swapped bool) {
	for _, pairs := range [...][]Pair{ValuePairs, TextPairs} {
		for _, p := range pairs {
			if p.Left.Has(a) && p.Right.Has(b) {
				return p, false
			}
			if p.Left.Has(b) && p.Right.Has(a) {
				return p, true
			}
		}
	}
	panic("rowsift: the table of comparisons lacks a pair of classes")
}

func (m *matrix) at(a, b Class) *entry {
	return &m[bits.TrailingZeros32(uint32(a))%classCount][bits.TrailingZeros32(uint32(b))%classCount]
}

// An Operand is what is known of one side of a comparison before any row is read.
type Operand struct {
	// Kinds are those that it may stand for. A text that always spells a time stands for a time.
	Kinds lang.Kind
	// Spelled says that it is such a text, and so may also be empty or NA.
	Spelled bool
	// Value is set if the side is a constant.
	Value Value
}

// Comparable reports whether some row could make the two sides equal, or put them in order.
func Comparable(a, b Operand, ordering bool, zone *time.Location) bool {
	m := equalities
	if ordering {
		m = orderings
	}
	for kindA := lang.Boolean; kindA != 0; kindA <<= 1 {
		for kindB := lang.Boolean; kindB != 0 && a.Kinds.Has(kindA); kindB <<= 1 {
			if !b.Kinds.Has(kindB) {
				continue
			}
			method := m.at(kindClasses[kindA], kindClasses[kindB]).method
			takesA := method.takes(a, kindA, Operand{Kinds: kindB, Spelled: b.Spelled}, ordering, zone)
			if takesA && method.takes(b, kindB, Operand{Kinds: kindA, Spelled: a.Spelled}, ordering, zone) {
				return true
			}
		}
	}
	return false
}

// takes reports whether the method can make anything of a side that has this kind, against another of one kind.
func (m Method) takes(side Operand, kind lang.Kind, other Operand, ordering bool, zone *time.Location) bool {
	v, isConstant := side.Value, !side.Value.IsNull()
	switch {
	case m == incomparable || m == unequal:
		return false
	case m == asBits && kind == lang.Number:
		return !isConstant || v.Truth().Truth != lang.Invalid
	case m == asDates && kind == lang.Number:
		// A field of numbers far more often counts seconds than it spells dates, so that takes timestamp().
		_, reading := v.ReadDate(zone)
		return isConstant && reading == Readable
	case m == readText && kind == lang.Text && isConstant:
		_, reading := v.Read(other.Kinds, zone)
		if reading == Readable || !other.Spelled {
			return reading == Readable
		}
		// The other side is really a text, which may be NA itself, or start with a period such as 2024-01.
		return reading == Missing || ordering && other.Kinds == lang.Time && v.Classify(zone).Class == Period
	}
	return true
}
