package csvformat

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// This file settles what no single cell can, but only the whole sample.

// conclude returns the columns in which 1.234 is as likely to have a thousands
// mark as a decimal point, whether or not the sample has such a number in them.
func (s *sample) conclude(delimiter byte) (ambiguous []int) {
	s.columns = s.withCompactDates()
	s.concludeNA()
	ambiguous = s.concludeMarks(delimiter)
	for i := range s.columns {
		column, seen := &s.columns[i], s.seen[i]
		if seen.text {
			continue
		}
		column.Shown.Dates = column.Notation.Dates
		if seen.point || seen.comma {
			column.Shown.Decimal = column.Notation.Decimal
		}
		if seen.point && column.Shown.Decimal == lang.PlainDecimal && !slices.Contains(ambiguous, i) {
			column.Shown.Decimal = lang.DecimalPoint
		}
	}
	return ambiguous
}

// concludeMarks lets the rest of the file speak for the columns whose own cells fit either decimal mark.
func (s *sample) concludeMarks(delimiter byte) (ambiguous []int) {
	var shown [lang.DecimalComma + 1]bool
	for i, column := range s.columns {
		shown[column.Notation.Decimal] = shown[column.Notation.Decimal] || s.seen[i].quantity && !s.seen[i].text
	}
	points, commas := shown[lang.DecimalPoint], shown[lang.DecimalComma]
	// Those who write semicolons, or dates such as 31.01.2024, mostly write decimal commas too.
	continental := commas || delimiter == ';' || slices.ContainsFunc(s.seen, func(e evidence) bool { return e.dotted })
	for i := range s.columns {
		switch mark, seen := &s.columns[i].Notation.Decimal, s.seen[i]; {
		case *mark != lang.PlainDecimal, seen.json:
		case commas && !points && delimiter != ',', seen.spaced && delimiter == ';':
			*mark = lang.DecimalComma
		case seen.spaced, !continental && seen.grouping.showsThousands(points):
			*mark = lang.DecimalPoint
		case continental && !points, commas && delimiter == ';':
			ambiguous = append(ambiguous, i)
		}
	}
	return ambiguous
}

// A grouping tells whether the comma in a column of numbers such as 12,426 is a thousands mark.
type grouping struct {
	grouped   int  // how many such numbers there are
	large     bool // one of them has six digits
	small     bool // a whole number from 1 to 999
	ungrouped bool // a whole number of four digits or more
}

// With five numbers that have exactly three digits after the comma, decimals of any length are
// ruled out. With twenty, it is no chance that none is below 1.
const enoughGrouped, manyGrouped = 5, 20

func (g *grouping) learn(cell string) {
	if hasAmbiguous(",", cell) {
		whole, _, _ := strings.Cut(cell, ",")
		g.grouped++
		g.large = g.large || len(whole) >= 3 && isDigits(whole[len(whole)-3:])
	} else if digits := strings.TrimLeft(cell, "-$£0"); digits != "" && isDigits(digits) {
		g.small, g.ungrouped = g.small || len(digits) <= 3, g.ungrouped || len(digits) > 3
	}
}

// showsThousands looks for what rules out three decimals in every cell, as in the price of fuel.
// Such a column would not hold a plain 980, nor stand beside decimal points, and few measures have six digits.
func (g grouping) showsThousands(besidePoints bool) bool {
	if g.ungrouped || g.grouped < enoughGrouped {
		return false
	}
	return g.small || besidePoints || g.large && g.grouped >= manyGrouped
}

// naEvidence is what tells whether NA, without quotes, is null in a column of text.
type naEvidence struct {
	shown        bool // the column has one
	codes, other int  // the column's other cells that have no quotes
}

// longestCode lets LATAM stand beside NA for North America, and makes a word of FEMALE.
const longestCode = 5

func (e *naEvidence) learn(cell string, quoted bool) {
	switch {
	case quoted:
	case len(cell) <= longestCode && isCapitals(cell):
		e.codes++
	default:
		e.other++
	}
}

// isCapitals reports whether a cell has a capital letter, and besides those only digits.
func isCapitals(cell string) (hasLetter bool) {
	for i := range len(cell) {
		if cell[i]-'A' < 26 {
			hasLetter = true
		} else if cell[i]-'0' > 9 {
			return false
		}
	}
	return hasLetter
}

// concludeNA finds the columns of text in which a bare NA is null. R puts every text in quotes,
// so there it always is. readr does not, so only the other columns can tell that the file writes
// null that way. Even so, among codes in capitals NA is more likely Namibia or North America.
func (s *sample) concludeNA() {
	isAllQuoted := func(seen evidence) bool { return seen.word && seen.na.codes+seen.na.other == 0 }
	isNullElsewhere := slices.ContainsFunc(s.seen, func(seen evidence) bool {
		return seen.na.shown && (seen.quantity && !seen.text || isAllQuoted(seen))
	})
	for i, seen := range s.seen {
		isAmongCodes := seen.na.codes > seen.na.other
		if column := &s.columns[i]; len(column.Nulls) == 0 {
			column.BareNA = isAllQuoted(seen) || isNullElsewhere && seen.word && !isAmongCodes
		}
	}
}
