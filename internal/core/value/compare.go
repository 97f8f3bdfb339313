package value

import (
	"cmp"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Origin is where one side of a comparison comes from. It matters because what
// is written in the condition decides how a row's text is read.
type Origin uint8

// The origins.
const (
	FromRow       Origin = iota // depends on a field
	Constant                    // a literal, a parameter, or computed from those alone
	ForcedText                  // text(x): its characters are all that counts
	ForcedVersion               // version(x): both sides are versions
)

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

// Equal answers a = b.
func (c Comparison) Equal(a, b Value) Answer {
	if (a.tag|b.tag)&flagVersion != 0 {
		order, answer := c.Order(a, b)
		if answer.Truth == lang.True {
			return AnswerOf(order == 0)
		}
		return answer
	}
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == lang.Text && kb == lang.Text:
		return c.equalTexts(a, b)
	case ka == lang.Null || kb == lang.Null || (ka | kb).Has(lang.InvalidKind):
		if isNullCellOf(a, b, c.Right) || isNullCellOf(b, a, c.Left) {
			return AnswerOf(true)
		}
		return FirstInvalid(a, b).noAnswer()
	case (ka | kb).Has(lang.List | lang.Object):
		return c.incomparable(a, b)
	case ka == kb:
		return c.equalAlike(a, b)
	case mixesEnum(a, b):
		return c.Equal(c.resolveEnum(a, b, false))
	case ka == lang.Text:
		return c.equalAsRead(a, b)
	case kb == lang.Text:
		return c.mirrored().equalAsRead(b, a).mirrored()
	case ka|kb == lang.Number|lang.Boolean:
		return AnswerOf(compareNumbers(boolAsNumber(a), boolAsNumber(b)) == 0)
	case (ka | kb).Has(lang.Number):
		if x, y := c.compactDates(a, b); x.Kind() == y.Kind() {
			return c.equalAlike(x, y)
		}
		return c.incomparable(a, b)
	case ka|kb == lang.Time|lang.Duration: // 2024-01-31 16:00 may well be meant to equal 16h.
		return c.incomparable(a, b)
	}
	return AnswerOf(false)
}

// isNullCellOf reports whether cell is null in a way that equals text: that is empty, or a constant with the cell's own NA.
func isNullCellOf(cell, text Value, origin Origin) bool {
	return cell.IsEmptyCell() && text.Kind() == lang.Text && (text.word == 0 || origin == Constant && text.Text() == cell.Text())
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
	switch order := compareAlike(a, b); {
	case order > 0 && c.isLaterWithin(a, b):
		return c.laterWithin(a, b)
	case order < 0 && c.mirrored().isLaterWithin(b, a):
		return c.mirrored().laterWithin(b, a).mirrored()
	default:
		return AnswerOf(order == 0)
	}
}

// equalAsRead reads the text on the left as the kind of the value on the right.
func (c Comparison) equalAsRead(text, other Value) Answer {
	read, other, reading := c.readAgainst(text, other)
	switch {
	case reading == Readable:
		return c.equalAlike(read, other)
	case reading == Missing && c.Left != Constant:
		return Answer{Truth: lang.Unknown}
	case reading == Missing || other.Kind() == lang.Boolean:
		return AnswerOf(false)
	}
	// '1,234' or '20 kg' may well mean the value, so false could be wrong.
	if reading == Ambiguous || c.Right == Constant && HasDigit(text.Text()) || other.Kind() == lang.Number && text.hasUnit() {
		return c.unreadableAgainst(text, other, reading).noAnswer()
	}
	return AnswerOf(false)
}

func (v Value) hasUnit() bool {
	amount, _ := ReadAmount(v.Text(), v.Notation())
	return amount.Unit != ""
}

// readAgainst reads text as the kind of other. If text is a date and other a number
// such as 20060426, it reads both as times, and so it returns other too.
func (c Comparison) readAgainst(text, other Value) (_, _ Value, reading Reading) {
	read, reading := text.Read(other.Kind(), c.Zone)
	if reading != Unreadable || other.Kind() != lang.Number || c.Computed && c.Right != Constant {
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

// compactDates reads a number such as 20060426 as a date if the other value is a time.
func (c Comparison) compactDates(a, b Value) (Value, Value) {
	isWritten := a.Kind() == lang.Number && c.Left == Constant || b.Kind() == lang.Number && c.Right == Constant
	if a.Kind()|b.Kind() != lang.Number|lang.Time || c.Computed && !isWritten {
		return a, b
	}
	return orCompactDate(a, a, c.Zone), orCompactDate(b, b, c.Zone)
}

func (c Comparison) equalTexts(a, b Value) Answer {
	x, y := c.composed(a.Text(), b.Text())
	switch {
	case x == y:
		return AnswerOf(true)
	case c.Left == ForcedText || c.Right == ForcedText:
		return AnswerOf(false)
	}
	cells := a.tag&b.tag&flagCell != 0 || a.IsArgument() || b.IsArgument()
	switch {
	case !cells && c.Left != Constant && c.Right != Constant, !HasDigit(x), !HasDigit(y), cells && differAsShortNumbers(a, b):
		return AnswerOf(false)
	case (cells || c.Left == Constant && a.EqualsByAmount() || c.Right == Constant && b.EqualsByAmount()) && sameAmount(a, b):
		return AnswerOf(true)
	case c.Left == Constant && c.Right == Constant:
		return c.sameTime(a, b).Or(c.sameTime(b, a).mirrored())
	case c.Right == Constant:
		return c.sameTime(a, b)
	case c.Left == Constant:
		return c.mirrored().sameTime(b, a).mirrored()
	}
	return AnswerOf(c.sameTime(a, b).Truth == lang.True)
}

// differAsShortNumbers is a quick test for the usual unequal cells. They are too short to be 20060426 and 20060426000000.
func differAsShortNumbers(a, b Value) bool {
	if a.Notation().Decimal == lang.DecimalComma || b.Notation().Decimal == lang.DecimalComma || max(a.word, b.word) >= uint64(len("20060426000000")) {
		return false
	}
	x, ok := ShortNumber(a.Text())
	if !ok {
		return false
	}
	y, ok := ShortNumber(b.Text())
	return ok && x.Float() != y.Float()
}

// sameAmount reports whether two cells are one number written in two ways, such as 10.50 and $10.5.
func sameAmount(a, b Value) bool {
	x, ok := a.PlainAmount()
	if !ok {
		return false
	}
	y, ok := b.PlainAmount()
	return ok && x.comparesWith(y) && compareNumbers(x.Number, y.Number) == 0
}

// sameTime reports whether known is a time or a clock time, and text spells it too.
func (c Comparison) sameTime(text, known Value) Answer {
	want, reading := known.Read(lang.Time, c.Zone)
	if reading == Ambiguous && c.Right == Constant && c.Left != Constant && !MayBeCode(known.Text()) {
		return c.sameDateInDoubt(text, known)
	}
	if IsMonth(known.Text()) && c.Left != Constant && c.Right == Constant {
		if _, reading := text.Read(lang.Time, c.Zone); (reading == Readable || reading == Ambiguous) && !MayBeCode(text.Text()) {
			return NewInvalid(lang.CodeWholeDay, text, "is a date and so never equals a month",
				"to mean the whole month, test year({x}) and month({x}); to compare the characters, write text({x})").From(0).noAnswer()
		}
	}
	if reading != Readable {
		want, ok := ReadClock(known.Text())
		if !ok {
			return AnswerOf(false)
		}
		got, ok := ReadClock(text.Text())
		return AnswerOf(ok && got.word == want.word)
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

// sameDateInDoubt compares a row's text with a constant such as '01/02/2024', which is taken to be
// written as the row's dates are. If their order is not known, every order must give the same answer.
func (c Comparison) sameDateInDoubt(text, known Value) Answer {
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

// MayBeCode reports whether a text that reads as a date is as likely a sort code
// or a version: 40-11-18 or 10.12.45. A row's 20-11-12 is then just another code,
// and not a date in doubt.
func MayBeCode(date string) bool {
	var r timeReader
	return strings.Trim(date, "0123456789-. ") == "" && r.read(date, lang.AnyOrder) && r.shortYear
}

// composed brings both texts to NFC if one is a literal beyond ASCII.
func (c Comparison) composed(a, b string) (string, string) {
	if c.Left == Constant && !words.IsASCII(a) || c.Right == Constant && !words.IsASCII(b) {
		return words.NFC(a), words.NFC(b)
	}
	return a, b
}

// compareAlike orders two booleans, numbers, times or durations.
func compareAlike(a, b Value) int {
	if a.Kind() == lang.Number {
		return compareNumbers(a, b)
	}
	if a.word != b.word {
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

func (c Comparison) incomparable(a, b Value) Answer {
	operand := 0
	if (b.Kind().Has(lang.List|lang.Object) || c.Left == Constant) && !a.Kind().Has(lang.List|lang.Object) {
		a, b, operand = b, a, 1
	}
	why, hint := Incomparable(a.Kind(), b.Kind())
	return NewInvalid(lang.CodeIncomparable, a, why, cmp.Or(serialDateHint(a, b.Kind()), hint)).From(operand).noAnswer()
}
