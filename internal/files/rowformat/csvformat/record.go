package csvformat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/lang"
)

// A record is a row in the head of a file: a title, the header or data.
type record struct {
	csvscan.Record
	offset     int
	afterBlank bool
	prose      bool // it has a comma and a space, as "Lee, Ann" does
}

func (r record) nonEmpty() (n int) {
	for _, cell := range r.Cells {
		n += score(cell != "")
	}
	return n
}

// isDetail reports whether r reads like "Exported:,2024-01-31" or "# by Ann, on Monday".
func (r record) isDetail() bool {
	first := r.Cells[0]
	return strings.HasSuffix(first, ":") || strings.Contains(first, ": ") && r.Filled <= 2 ||
		strings.HasPrefix(first, "# ") && r.Filled <= 2
}

// isPhrase reports whether r is one cell of several words, as a title is.
func (r record) isPhrase() bool { return r.Filled == 1 && strings.Contains(r.Cells[0], " ") }

// isLowerCase reports whether r is names as a program writes them, which no title is.
func (r record) isLowerCase() bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return cell == "" || cell[0] < 'a' || cell[0] > 'z' })
}

// isNames reports whether r could be a header: it has no numbers or dates,
// unless they are a run of years or dates after some names.
func (r record) isNames() bool {
	periods := 0
	for i, cell := range r.Cells {
		if isNumber, isTime := readsAs(cell); isTime || isNumber && isYear(cell) {
			periods++
			if i == 0 {
				return false
			}
		} else if isNumber {
			return false
		}
	}
	return periods != 1
}

// isData reports whether r is a row like those below it, rather than their header:
// it is all numbers and dates, or has a date above dates or a number above numbers.
// Years, and a run such as 1,2,3 after a name, are usual names for columns of numbers.
func (r record) isData(below []record) bool {
	if !slices.ContainsFunc(r.Cells, func(cell string) bool { return !isQuantity(cell) }) {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return !isYear(cell) })
	}
	numbered := r.isNumbered()
	if len(below) == 0 {
		return !r.isNames() && !numbered
	}
	for i, name := range r.Cells {
		alike, unlike, kind := 0, 0, kindOf(name)
		if kind == lang.Text || kind == lang.Number && numbered {
			continue
		}
		for _, row := range below {
			switch {
			case i >= len(row.Cells) || value.IsNullWord(row.Cells[i]):
			case strings.HasSuffix(name, "%") && !strings.HasSuffix(row.Cells[i], "%"):
				unlike++ // 25%, 50% and 75% name quartiles.
			case kindOf(row.Cells[i]) == kind && (isYear(row.Cells[i]) || !isYear(name)):
				alike++
			default:
				unlike++
			}
		}
		if alike > unlike {
			return true
		}
	}
	return false
}

// isNumbered reports whether r's numbers count up from 0 or 1, as the names of months or questions do.
func (r record) isNumbered() bool {
	numbers := slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return kindOf(cell) != lang.Number })
	for i, cell := range numbers {
		if n, err := strconv.Atoi(cell); err != nil || n != i+score(!isZero(numbers[0])) {
			return false
		}
	}
	return len(numbers) > 1
}

func isZero(number string) bool { return strings.Trim(number, "0") == "" }

// kindOf tells numbers, amounts of money and times from other text.
func kindOf(cell string) lang.Kind {
	amount := strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Sc, c) || c == '%' {
			return -1
		}
		return c
	}, cell)
	switch isNumber, isTime := readsAs(strings.TrimSpace(amount)); {
	case isNumber && strings.ContainsAny(cell, "0123456789"): // Inf may be a name
		return lang.Number
	case isTime:
		return lang.Time
	}
	return lang.Text
}

func isYear(number string) bool {
	return len(number) == 4 && (strings.HasPrefix(number, "19") || strings.HasPrefix(number, "20"))
}

func isQuantity(cell string) bool {
	isNumber, isTime := readsAs(cell)
	return isNumber || isTime
}

// joinRecords makes one record of the rows of a header.
func joinRecords(rows []record) record {
	joined, last := rows[0], rows[len(rows)-1]
	joined.Length, joined.Size = last.offset+last.Length-joined.offset, last.offset+last.Size-joined.offset
	for _, row := range rows {
		joined.Count, joined.Filled = max(joined.Count, row.Count), max(joined.Filled, row.Filled)
		joined.Fault = cmp.Or(joined.Fault, row.Fault)
	}
	names := joinNames(rows, min(joined.Filled, csvscan.MaxCells))
	joined.Cells = make([]string, min(joined.Count, csvscan.MaxCells))
	copy(joined.Cells, names)
	return joined
}
