package lang

// WrongKind returns the failure of a value that had to be of another kind.
func WrongKind(v Value, want Kind) Value {
	return Fail(CodeWrongKind, v, isNot(want), KindHint(v.Kind(), want))
}

// KindHint returns the way to get from a value of one kind to another, if there is one.
func KindHint(have, want Kind) string {
	switch {
	case have == List && !want.Has(List):
		return "test its elements with contains or [*]"
	case have == Object && want == List:
		return "take its keys with keys(), or its values with [*]"
	case have == Object:
		return "name one of its fields, or test its keys with contains"
	case have == Number && want == Time:
		return "read a number as a time with from_unix() or from_unix_ms()"
	case have == Number && want == Duration:
		return "give the number a unit, as in x * 1ms, or write a duration such as 1d"
	case have == Text && want.Only(List|Object):
		return "open JSON held in a text with json(), or cut a text up with split()"
	case have.Only(Time|Duration) && want.Has(Text):
		return "turn it into text with text()"
	case want == Boolean:
		return "compare it with something"
	}
	return ""
}

// isNot avoids building the common sentences, for inputs full of invalid rows.
func isNot(want Kind) string {
	switch want {
	case Boolean:
		return "is not true or false"
	case Number:
		return "is not a number"
	case Time:
		return "is not a time"
	}
	return "is not " + want.Phrase()
}

// unreadable returns the failure of a text that could not be read as a kind.
func unreadable(text Value, want Kind, reading Reading) Value {
	if reading == Ambiguous {
		return ambiguous(text)
	}
	if _, plain := ReadNumber(text.Text(), Notation{}); plain == Readable && want.Only(Time|Duration) {
		return Fail(CodeUnreadable, text, isNot(want), KindHint(Number, want))
	}
	if want == Number {
		for _, mark := range [...]DecimalMark{DecimalPoint, DecimalComma} {
			if _, other := ReadNumber(text.Text(), Notation{Decimal: mark}); other == Readable {
				return otherMarks(text)
			}
		}
	}
	return Fail(CodeUnreadable, text, isNot(want), "guard against such values, or make them null with try()")
}

func otherMarks(text Value) Value {
	why := [...]string{
		PlainDecimal: "is a number with a decimal comma or thousands marks",
		DecimalPoint: "does not fit its column's numbers, which have a decimal point",
		DecimalComma: "does not fit its column's numbers, which have a decimal comma",
	}[text.Notation().Decimal]
	return Fail(CodeDecimalMark, text, why, "say which mark is the decimal one, or take the marks out with replace()")
}

func ambiguous(text Value) Value {
	_, dayFirst := ReadTime(text.Text(), Notation{Dates: DayFirst}, nil)
	_, monthFirst := ReadTime(text.Text(), Notation{Dates: MonthFirst}, nil)
	if dayFirst != Readable && monthFirst != Readable {
		return Fail(CodeShortYear, text, "has a two-digit year", "write the year in full")
	}
	why := [...]string{
		AnyOrder:   "could have its day or its month first",
		DayFirst:   "does not fit its column's dates, which have the day first",
		MonthFirst: "does not fit its column's dates, which have the month first",
	}[text.Notation().Dates]
	return Fail(CodeAmbiguousDate, text, why, "say which order dates have, or write them as 2024-01-31")
}
