package value

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// There are three sorts of text. A string is one of Go, JSON or protobuf, and equals only its own
// bytes. A cell has no kind of its own, so it also equals another cell that spells the same value.
// A quoted literal was typed by a person, who may spell a value otherwise than the row does.

// isTyped reports whether a person typed the text v: in quotes in the condition, or on a command line.
func (o Origin) isTyped(v Value) bool { return o == Constant || o == Handed && v.IsArgument() }

// readsSpellings reports whether two texts may be equal though their bytes differ.
func (c Comparison) readsSpellings(a, b Value) bool {
	if c.Left == ForcedText || c.Right == ForcedText {
		return false
	}
	return c.Left.isTyped(a) || c.Right.isTyped(b) || areCells(a, b)
}

// areCells reports whether two texts compare as cells do. An argument does so with a string too.
func areCells(a, b Value) bool { return a.IsCell() && b.IsCell() || a.IsArgument() || b.IsArgument() }

// Composes reports whether the text b is sought in a by its letters, whether their accents
// are composed or not. Otherwise contains, starts with and ends with go by the bytes.
func (c Comparison) Composes(a, b Value) bool {
	return c.Left != ForcedText && c.Right != ForcedText && (c.Left.isTyped(a) || c.Right.isTyped(b))
}

// hasTypedAccent reports whether one side was typed and goes beyond ASCII. Then both are brought to NFC.
func (c Comparison) hasTypedAccent(a, b Value) bool {
	return c.Left.isTyped(a) && !words.IsASCII(a.Text()) || c.Right.isTyped(b) && !words.IsASCII(b.Text())
}

func (c Comparison) equalTexts(a, b Value) Answer {
	x, y := a.Text(), b.Text()
	switch {
	case x == y || !c.readsSpellings(a, b):
		return AnswerOf(x == y)
	case c.hasTypedAccent(a, b) && words.NFC(x) == words.NFC(y):
		return AnswerOf(true)
	case !HasDigit(x) || !HasDigit(y): // Of all that has several spellings, only a truth has no digit.
		return c.sameTruth(a, b)
	}
	ma, mb := a.Classify(c.Zone), b.Classify(c.Zone)
	switch e := equalities.at(ma.Class, mb.Class); e.method {
	case sameAmount:
		return c.sameAmount(a, b, &ma, &mb)
	case sameDuration:
		return AnswerOf(compareAlike(ma.Value, mb.Value) == 0)
	case sameTime:
		return c.sameTime(a, b)
	case dateAndMonth:
		if e.swapped {
			return c.mirrored().dateAndMonth(b, a).mirrored()
		}
		return c.dateAndMonth(a, b)
	}
	return AnswerOf(false)
}

// sameTruth is for a cell, which a spreadsheet writes as TRUE and Python as True.
func (c Comparison) sameTruth(a, b Value) Answer {
	return AnswerOf((a.IsCell() || b.IsCell()) && isTruthWord(a.Text()) && strings.EqualFold(a.Text(), b.Text()))
}

// sameAmount compares two numbers or amounts that are spelled differently.
func (c Comparison) sameAmount(a, b Value, ma, mb *Meaning) Answer {
	if ma.Code || mb.Code || !unitsAgree(ma.Unit, mb.Unit) || compareNumbers(ma.Value, mb.Value) != 0 {
		return c.sameTime(a, b) // 20240131 is also 20240131000000.
	}
	quotesAnAmount := c.Left == Constant && ma.Class == WithUnit || c.Right == Constant && mb.Class == WithUnit
	switch {
	case areCells(a, b) || quotesAnAmount:
		return AnswerOf(true)
	// A bare number in quotes may be a code, as '3.1' is, or be quoted out of habit, as '10.5' is.
	case a.IsCell():
		return otherSpelling(a, b).From(0).noAnswer()
	case b.IsCell():
		return otherSpelling(b, a).From(1).noAnswer()
	}
	return AnswerOf(false)
}

// dateAndMonth refuses day = '2024-01', which no date equals though the whole month is surely meant.
func (c Comparison) dateAndMonth(date, period Value) Answer {
	if c.Left.isTyped(date) || !c.Right.isTyped(period) || !IsMonth(period.Text()) || MayBeCode(date.Text()) {
		return AnswerOf(false)
	}
	if _, reading := date.Read(lang.Time, c.Zone); reading != Readable && reading != Ambiguous {
		return AnswerOf(false)
	}
	return NewInvalid(lang.CodeWholeDay, date, "is a date and so never equals a month",
		"to mean the whole month, test year({x}) and month({x}); to compare the characters, write text({x})").noAnswer()
}

// sameTime compares two texts that may be times. Only what a person typed can put the answer in doubt.
func (c Comparison) sameTime(a, b Value) Answer {
	switch typedA, typedB := c.Left.isTyped(a), c.Right.isTyped(b); {
	case typedA && typedB:
		return c.spellsTime(a, b).Or(c.spellsTime(b, a).mirrored())
	case typedA:
		return c.mirrored().spellsTime(b, a).mirrored()
	case typedB:
		return c.spellsTime(a, b)
	}
	return AnswerOf(c.spellsTime(a, b).Truth == lang.True)
}

// spellsTime reports whether known is a time, and text spells it too.
func (c Comparison) spellsTime(text, known Value) Answer {
	want, reading := known.Read(lang.Time, c.Zone)
	if reading == Ambiguous && c.Right.isTyped(known) && !c.Left.isTyped(text) && !MayBeCode(known.Text()) {
		return c.spellsDateInDoubt(text, known)
	}
	if reading != Readable {
		return AnswerOf(false)
	}
	got, reading := text.Read(lang.Time, c.Zone)
	switch {
	case reading == Readable:
		return c.equalAlike(got, want)
	case reading == Ambiguous && !MayBeCode(known.Text()):
		return ambiguous(text).From(0).noAnswer()
	}
	return AnswerOf(false)
}

// spellsDateInDoubt compares a row's text with a constant such as '01/02/2024', which is taken to be
// written as the row's dates are. If their order is not known, every order must give the same answer.
func (c Comparison) spellsDateInDoubt(text, known Value) Answer {
	answer, found := AnswerOf(false), false
	for _, order := range [...]lang.DateOrder{lang.DayFirst, lang.MonthFirst, lang.YearFirst} {
		notation := text.Notation()
		if notation.Dates != lang.AnyOrder && notation.Dates != order {
			continue
		}
		notation.Dates = order
		want, reading := ReadTime(known.Text(), notation, c.Zone)
		if reading != Readable {
			continue
		}
		got, reading := text.Read(lang.Time, c.Zone)
		if reading == Ambiguous {
			got, reading = ReadTime(text.Text(), notation, c.Zone)
		}
		if reading != Readable {
			continue
		}
		next := c.equalAlike(got, want)
		if found && next.Truth != answer.Truth {
			return ambiguous(known).From(1).noAnswer()
		}
		answer, found = next, true
	}
	return answer
}

// ordersByCodePoint reports whether two texts are ordered as Go orders strings, whatever they spell.
// Paging by sha > $after needs that for a cursor that happens to be all digits.
func (c Comparison) ordersByCodePoint(a, b Value) bool {
	isCursor := func(field, param Origin, v Value) bool { return field == Declared && param == Handed && !v.IsCell() }
	if isCursor(c.Left, c.Right, b) || isCursor(c.Right, c.Left, a) {
		return true
	}
	return c.Left == ForcedText || c.Right == ForcedText
}

// AsBound returns what the constant text v stands for when the left side is ordered against it.
// A bare number, a time or a duration is that value. What means a value but cannot be read is invalid.
func (c Comparison) AsBound(v Value) Meaning {
	if c.ordersByCodePoint(Value{}, v) {
		return Meaning{Class: Characters, Value: v}
	}
	switch m := v.Classify(c.Zone); {
	case m.Class.Has(Numeral | TimeText | DurationText):
		return Meaning{Class: m.Value.class(), Value: m.Value}
	case m.Class.Has(DateInDoubt|NumberLike) || trim(v.Text()) == "":
		return Meaning{Class: NullClass, Value: Unordered(v).From(1)}
	case c.Right.isTyped(v) && IsRanked(v.Text()):
		return Meaning{Class: RankBound, Value: v}
	case m.Class.Has(Word | NullWord):
		return Meaning{Class: WordBound, Value: v}
	default:
		return m
	}
}

// alignTexts never falls back on the order of characters for texts that mean
// values: by that order $980 is above $1,200, and 1.9.0 above 1.10.0.
func (c Comparison) alignTexts(a, b Value) (Value, Value) {
	isWord := func(v Value) bool { return v.Classify(c.Zone).Class.Has(Word | NullWord) }
	// A constant decides how the other side is read. Between two constants, only a word does.
	switch {
	case c.ordersByCodePoint(a, b):
		return c.alignMeanings(a, b, Meaning{Class: Characters}, Meaning{Class: Characters})
	case c.Left.isFixed() && (!c.Right.isFixed() || isWord(a)):
		return swapped(c.mirrored().alignWithBound(b, a))
	case c.Right.isFixed() && (!c.Left.isFixed() || isWord(b)):
		return c.alignWithBound(a, b)
	}
	c.Left, c.Right = FromRow, FromRow
	return c.alignMeanings(a, b, a.Classify(c.Zone), b.Classify(c.Zone))
}

func (c Comparison) alignWithBound(text, bound Value) (Value, Value) {
	switch m := c.AsBound(bound); {
	case !m.Class.Has(anyText):
		return c.align(text, m.Value)
	case m.Class.Has(WordBound | RankBound):
		// The table treats all texts alike against it, so there is no need to read this one.
		return c.alignMeanings(text, bound, Meaning{Class: Word}, m)
	default:
		return c.alignMeanings(text, bound, text.Classify(c.Zone), m)
	}
}

func (c Comparison) alignMeanings(a, b Value, ma, mb Meaning) (Value, Value) {
	e := orderings.at(ma.Class, mb.Class)
	if e.swapped {
		return swapped(c.mirrored().alignMeanings(b, a, mb, ma))
	}
	switch e.method {
	case unknown:
		return Value{}, Value{}
	case readText:
		if ma.Class == mb.Class {
			return ma.Value, mb.Value
		}
		return c.alignAsRead(a, mb.Value)
	case asAmounts:
		return alignAmounts(a, b, ma, mb)
	case asPeriods:
		return alignWithPeriod(a, b)
	case asWords:
		return c.alignWithWord(a, b)
	case byRank:
		return alignRanks(a, b)
	case noOrder:
		return Unordered(a).From(0), b
	}
	return a, b
}

func alignAmounts(a, b Value, ma, mb Meaning) (Value, Value) {
	// A few amounts have no digit, and so count as words: Inf, and the "$ -" of a spreadsheet.
	amountOf := func(v Value, m Meaning) Amount {
		if m.Class.Has(Numeral | WithUnit) {
			return Amount{Number: m.Value, Unit: m.Unit}
		}
		amount, _ := ReadAmount(v.Text(), v.Notation())
		return amount
	}
	switch x, y := amountOf(a, ma), amountOf(b, mb); {
	case x.Number.IsNull():
		return notAnAmount(a).From(0), b
	case y.Number.IsNull():
		return a, notAnAmount(b).From(1)
	case !unitsAgree(x.Unit, y.Unit):
		return DifferentUnits(a, writtenUnit(b)).From(0), b
	default:
		return x.Number, y.Number
	}
}

// alignWithWord orders by characters, unless the text plainly has an order of another kind.
func (c Comparison) alignWithWord(text, word Value) (Value, Value) {
	refuse := func(code lang.Code, why, hint string) (Value, Value) { return NewInvalid(code, text, why, hint), word }
	switch s := text.Text(); {
	case text.isTime():
		return refuse(lang.CodeIncomparable, "is a time, and cannot be ordered against a word",
			"compare it with a time such as 2024-01-31, current_date() - 1 or '9:30'; "+byCharacters)
	case text.tag&flagNumberColumn != 0 && !IsPlainWord(s) && HasDigit(s):
		return refuse(lang.CodeIncomparable, "is in a column of numbers, and cannot be ordered against a word",
			"compare it with a number; "+byCharacters)
	case shareAnOrder(s, word.Text()):
		return refuse(lang.CodeNoOrder, "has an order of its own, as levels, months and weekdays do",
			"list the words that you mean after in; for alphabetical order, write text({x})")
	case c.Left.isFixed() && !words.IsASCII(s), c.Right.isFixed() && !words.IsASCII(word.Text()):
		return Text(words.NFC(s)), Text(words.NFC(word.Text()))
	}
	return text, word
}

// shareAnOrder reports whether two different texts are weekdays, or words of one ranking. By its characters Apr
// comes before Jan. Nor will their rank do, unless a person typed one as a bound: April and June may be people.
func shareAnOrder(a, b string) bool {
	_, _, ranked := ranksOf(b, a)
	return a != b && (ranked || isWeekday(b) && isWeekday(a))
}

// alignWithPeriod orders by characters where that is the order of the calendar:
// the text starts with a year, and in the period's own year it goes on as the period does.
func alignWithPeriod(text, period Value) (Value, Value) {
	s, p := trim(text.Text()), trim(period.Text())
	if !startsWithYear(s) || s[:4] == p[:4] && !startsInShapeOf(s, p) {
		return NewInvalid(lang.CodeIncomparable, text, "is not written like the period that it is compared with",
			"compare it with a full date, such as 2024-01-01; "+byCharacters), period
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
