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

// naEvidence is what tells whether NA is null in a column of text.
type naEvidence struct {
	bare, quoted bool // the column has NA without quotes, and with them
	// These are about its other cells.
	codes, others int
	someAreBare   bool
}

// longestCode lets LATAM stand beside NA for North America, and makes a word of FEMALE.
const longestCode = 5

func (e *naEvidence) learn(cell string, quoted bool) {
	e.someAreBare = e.someAreBare || !quoted
	if isCode(cell) {
		e.codes++
	} else {
		e.others++
	}
}

// isCode reports whether a cell is a few capitals, with or without digits.
func isCode(cell string) bool {
	isOther := func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
	return len(cell) <= longestCode && !isDigits(cell) && !strings.ContainsFunc(cell, isOther)
}

// concludeNA finds the columns of text in which NA is null. R puts every text in quotes, so
// there a bare NA always is. readr does not, so only the other columns can tell that the file
// writes null that way. Even so, among codes in capitals NA is more likely Namibia or North America.
func (s *sample) concludeNA() {
	isAllQuoted := func(seen evidence) bool { return seen.word && !seen.na.someAreBare }
	var bareIsNull, quotedIsNull bool
	for _, seen := range s.seen {
		holdsNoText := seen.quantity && !seen.text
		bareIsNull = bareIsNull || seen.na.bare && (holdsNoText || isAllQuoted(seen))
		quotedIsNull = quotedIsNull || seen.na.quoted && holdsNoText // Some programs put every cell in quotes.
	}
	for i, seen := range s.seen {
		column, isAmongWords := &s.columns[i], seen.word && seen.na.others >= seen.na.codes
		if len(column.Nulls) > 0 {
			continue
		}
		column.BareNA = isAllQuoted(seen) || bareIsNull && isAmongWords
		if quotedIsNull && isAmongWords {
			column.Nulls = []string{"NA"}
		}
	}
}
