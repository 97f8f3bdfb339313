package check

import (
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// badBound reports a constant such as '1.10.0', '01/02/2024' or the empty text in
// an ordering. To order by its characters would select other rows than were meant.
func (c *checker) badBound(bound, other lang.Expr, f *fact) bool {
	side, v := c.facts[bound], c.facts[bound].Value
	if v.Kind() != lang.Text || side.Origin != value.Constant || c.facts[other].Origin == value.ForcedVersion {
		return false
	}
	invalid := comparisonOf(other, bound, c.facts, c.source).AsBound(v).Value.Invalid()
	if invalid == nil || v.IsVersion() {
		return false
	}
	empty := strings.TrimSpace(v.Text()) == ""
	d := c.report(f, invalid.Code, bound.Where(), invalid.Sentence(c.Tree.Text(bound), true))
	_, isLiteral := lang.Unparen(bound).(*lang.Literal)
	switch {
	case empty && side.hasParam:
		d.Hint = "give it a value"
		return true
	case empty && isLiteral:
		d.Hint = "to test for a text that is not empty, use is not blank"
	case invalid.Code == lang.CodeDecimalMark:
		d.Hint = "write a number as 1234.5"
	case invalid.Code != lang.CodeNoOrder:
		d.Hint = "write a date as 2024-01-31"
	case !value.MayBeVersion(v):
		d.Hint = "write a number as 1234.5, a date as 2024-01-31, and a time of day as '17:05'"
	}
	if isLiteral {
		for _, reading := range readingsOf(v.Text()) {
			fix(d, bound.Where(), reading.text, reading.meaning)
		}
	}
	if value.MayBeVersion(v) && invalid.Code != lang.CodeDecimalMark {
		c.wrap(d, other, "version", "as versions")
	}
	if len(d.Fixes) > 0 { // Alone it would pass for the fix, and characters are seldom what was meant.
		c.wrap(d, other, "text", "by characters")
	}
	return true
}

type reading struct{ text, meaning string }

// readingsOf lists the numbers and dates that a text may mean, as a condition writes them.
func readingsOf(text string) (readings []reading) {
	offer := func(text, meaning string) {
		if !slices.ContainsFunc(readings, func(r reading) bool { return r.text == text }) {
			readings = append(readings, reading{text, meaning})
		}
	}
	marks := []string{lang.DecimalPoint: "with a decimal point", lang.DecimalComma: "with a decimal comma"}
	for mark, meaning := range marks {
		amount, state := value.ReadAmount(text, lang.Notation{Decimal: lang.DecimalMark(mark)})
		switch {
		case state != value.Readable:
		case amount.Unit == "":
			offer(amount.Number.String(), meaning)
		default:
			offer(lang.QuoteText(amount.Number.String()+" "+amount.Unit), meaning)
		}
	}
	orders := []string{lang.DayFirst: "day first", lang.MonthFirst: "month first", lang.YearFirst: "year first"}
	for order, meaning := range orders {
		if !value.DateOrdersOf(text).Has(lang.DateOrder(order)) {
			continue
		}
		for _, firstYear := range []uint16{1930, 1969} { // These differ just for the years that are in doubt.
			t, state := value.ReadTime(text, lang.Notation{Dates: lang.DateOrder(order), FirstYear: firstYear}, nil)
			_, anyOrder := value.ReadTime(text, lang.Notation{}, nil)
			if state == value.Readable && anyOrder == value.Ambiguous && t.IsDay() {
				offer(t.Time().Format(time.DateOnly), meaning)
			}
		}
	}
	return readings
}

// badVersion reports a constant that is compared with version(x) and is none.
func (c *checker) badVersion(constant, other lang.Expr, f *fact) bool {
	if c.facts[other].Origin != value.ForcedVersion || c.trying > 0 {
		return false
	}
	v := c.facts[constant].Value
	literal, isLiteral := lang.Unparen(constant).(*lang.Literal)
	why := "is not a version"
	switch {
	case v.IsNull() || v.Kind().Has(lang.List|lang.Object) || v.AsVersion().Kind() == lang.Text:
		return false
	case v.Kind() == lang.Number:
		why = "is a number, and so cannot tell version 1.1 from 1.10"
	}
	message := (&value.Invalid{Value: v, Why: why}).Sentence(c.Tree.Text(constant), true)
	d := c.report(f, lang.CodeUnreadable, constant.Where(), message)
	d.Hint = "a version is written '1.10.0', 'v2' or '2.0.0-rc.1'"
	if isLiteral && v.Kind() == lang.Number {
		fix(d, literal.Span, lang.QuoteText(literal.Spelling), "")
	}
	return true
}

// wrap offers to put e in a call of a function.
func (c *checker) wrap(d *lang.Diagnostic, e lang.Expr, function, meaning string) {
	fix(d, e.Where(), function+"("+c.Tree.Text(lang.Unparen(e))+")", meaning)
}
