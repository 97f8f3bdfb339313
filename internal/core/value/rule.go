package value

import (
	"time"

	"github.com/rowsift/rowsift/lang"
)

// Rule says what the two sides of a comparison are compared as, and so what a
// text on either side is read as. It is what can be told before any row is read;
// [Comparison] gives the answer for the values themselves.
type Rule uint8

// The rules.
const (
	ByValue        Rule = iota // Only the row's values can tell, as in a < b.
	AsText                     // name = 'Ann', text(v) < '9', and name < 'M', which is invalid for a text that reads as a time.
	AsTextOrTime               // at = '2024-01-31 09:00' and at = '9:30' hold for the same characters, or the same time.
	AsNumber                   // size = 5, size > '5'
	AsTime                     // at >= 2024-01-31
	AsDuration                 // took > 2s
	AsBoolean                  // paid = true
	AsTextOrNumber             // load = '9%', and price = $p from a command line, hold for the same characters, or the same amount.
	AsDateInDoubt              // day = '01/02/2024' holds for the same characters, or the same date in the row's date order.
	AsTextOrMonth              // day = '2024-01' holds for the same characters, and is invalid for a date.
	AsAmount                   // cost > '$1000', load > '50%': by number, if the units agree.
	AsPeriod                   // at >= '2024-01': by characters, if the text starts as the period does.
	AsCalendarName             // month >= 'Mar': by characters, but invalid against another month, as 'Fri' is against another weekday.
	AsVersion                  // version(v) >= '1.10'
	Never                      // No values of these kinds can be compared.
)

// Side is what is known of one side of a comparison.
type Side struct {
	Kinds  lang.Kind
	Origin Origin
	// Value is set if the side is the same in every row.
	Value Value
}

// RuleOf returns the rule for = or for an ordering. If one side is a constant, it must be b.
func RuleOf(a, b Side, ordering bool, zone *time.Location) Rule {
	switch {
	case a.Kinds == lang.Null || b.Kinds == lang.Null:
		return ByValue
	case a.Origin == ForcedVersion || b.Origin == ForcedVersion || a.Value.IsVersion() || b.Value.IsVersion():
		return AsVersion
	case !a.Kinds.Has(lang.Text) || !b.Kinds.Has(lang.Text):
		return ruleOfKinds(a.Kinds, b.Kinds)
	case a.Origin == ForcedText || b.Origin == ForcedText:
		return AsText
	case b.Origin != Constant || b.Value.Kind() != lang.Text:
		return ByValue
	case ordering:
		return ruleOfBound(b.Value, zone)
	case !HasDigit(b.Value.Text()):
		return AsText
	}
	_, reading := b.Value.Read(lang.Time, zone)
	_, isClock := ReadClock(b.Value.Text())
	switch {
	case reading == Readable || isClock:
		return AsTextOrTime
	case reading == Ambiguous && !MayBeCode(b.Value.Text()):
		return AsDateInDoubt
	case IsMonth(b.Value.Text()):
		return AsTextOrMonth
	case b.Value.equalsByAmount():
		return AsTextOrNumber
	}
	return AsText
}

// ruleOfBound is [Comparison.alignWithBound] before there is a row.
func ruleOfBound(bound Value, zone *time.Location) Rule {
	switch m := bound.Classify(zone); {
	case m.Class.Has(Numeral | TimeText | DurationText):
		return ruleFor(m.Value.Kind())
	case m.Class == WithUnit:
		return AsAmount
	case m.Class == Period:
		return AsPeriod
	case m.Class.Has(NumberLike|DateInDoubt) || trim(bound.Text()) == "":
		return Never
	case HasOwnOrder(bound.Text()):
		return AsCalendarName
	}
	return AsText
}

// ruleOfKinds is for sides of which at most one may be text, which is then read as the other.
func ruleOfKinds(a, b lang.Kind) Rule {
	if b.Has(lang.Text) {
		a, b = b, a
	}
	switch {
	case a.Has(lang.Text) && b.Has(lang.Scalar):
		return ruleFor(b & lang.Scalar)
	case (a & b).Has(lang.Scalar):
		return ruleFor(a & b & lang.Scalar)
	case a|b == lang.Number|lang.Boolean:
		return AsNumber
	}
	return Never
}

var ruleKinds = [...]lang.Kind{
	AsText: lang.Text, AsTextOrTime: lang.Text | lang.Time, AsNumber: lang.Number,
	AsTime: lang.Time, AsDuration: lang.Duration, AsBoolean: lang.Boolean, Never: lang.Null,
}

func ruleFor(kind lang.Kind) Rule {
	for rule := AsText; rule < Never; rule++ {
		if rule != AsTextOrTime && ruleKinds[rule] == kind {
			return rule
		}
	}
	return ByValue
}

// Kind returns the kind that the rule compares as, or Null if no one kind describes it.
func (r Rule) Kind() lang.Kind { return ruleKinds[r] }

func (v Value) equalsByAmount() bool {
	m := v.Classify(nil)
	return !m.Code && (m.Class == WithUnit || m.Class == Numeral && v.IsArgument())
}
