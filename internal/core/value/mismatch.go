package value

import (
	"cmp"

	"github.com/rowsift/rowsift/lang"
)

// WrongKind returns the invalid value for a value that had to be of another kind.
func WrongKind(v Value, want lang.Kind) Value {
	return NewInvalid(lang.CodeWrongKind, v, isNot(want), cmp.Or(serialDateHint(v, want), KindHint(v.Kind(), want)))
}

// serialDateHint is for a number that had to be a time, if a spreadsheet would show it as a day from
// 1927 to 2119. The usual hint, from_unix, would put it on the first day of 1970. Other values get "".
func serialDateHint(v Value, want lang.Kind) string {
	if v.Kind() != lang.Number || want != lang.Time || v.Float() < 10_000 || v.Float() > 80_000 {
		return ""
	}
	return "if it counts days, as a spreadsheet's dates do, write (1899-12-30 + number({x}))"
}

// KindHint returns the way to get from a value of one kind to another, if there is one.
func KindHint(have, want lang.Kind) string {
	switch {
	case have == lang.List && !want.Has(lang.List):
		return "test its elements with contains or [*]"
	case have == lang.Object && want == lang.List:
		return "take its keys with keys(), or its values with [*]"
	case have == lang.Object:
		return "name one of its fields, or test its keys with contains"
	case have == lang.Number && want == lang.Time:
		return "read seconds since 1970 with from_unix(), milliseconds with from_unix_ms(), " +
			"and a date such as 20060426 with timestamp()"
	case have|want == lang.Time|lang.Duration:
		return "to compare a time of day, take it with time()"
	case have == lang.Number && want == lang.Duration:
		return "give the number the unit that it counts, as in 7d, 90s or millis * 1ms"
	case have == lang.Text && want.Only(lang.List|lang.Object):
		return "open JSON held in a text with json(), or cut a text up with split()"
	case have.Only(lang.Time|lang.Duration) && want.Has(lang.Text):
		return "turn it into text with text()"
	case want == lang.Boolean:
		return "compare it with something"
	}
	return ""
}

// isNot avoids building the common sentences, for inputs full of invalid rows.
func isNot(want lang.Kind) string {
	switch want {
	case lang.Boolean:
		return "is not true or false"
	case lang.Number:
		return "is not a number"
	case lang.Time:
		return "is not a time"
	}
	return "is not " + want.Phrase()
}

// Incomparable says why a value of one kind cannot be compared with one of
// another, and gives the way out.
func Incomparable(a, b lang.Kind) (why, hint string) {
	switch {
	case a.Only(lang.List|lang.Object) && a == b:
		return "has no order", "compare it with = or !=, or name one of its parts"
	case a.Only(lang.List | lang.Object):
		return "cannot be compared as a whole", KindHint(a, lang.Scalar)
	case a == lang.Boolean || b == lang.Boolean:
		return "cannot be ordered against " + b.Phrase(), "true and false have no order; use = or !="
	case b == lang.Number:
		return "cannot be compared with a number", KindHint(b, a)
	}
	return "cannot be compared with " + b.Phrase(), KindHint(a, b)
}
