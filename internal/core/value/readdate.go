package value

import (
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// Eight digits are a date only in these years. Outside them they are more likely a number.
const firstCompactYear, lastCompactYear = 1900, 2199

// DateOrders is a set of [lang.DateOrder].
type DateOrders uint8

// AllDateOrders are the orders that a date can be written in.
const AllDateOrders = dayFirst | monthFirst | yearFirst

const (
	dayFirst   DateOrders = 1 << lang.DayFirst
	monthFirst DateOrders = 1 << lang.MonthFirst
	yearFirst  DateOrders = 1 << lang.YearFirst
)

// Has reports whether the order is in the set.
func (s DateOrders) Has(order lang.DateOrder) bool { return s&(1<<order) != 0 }

// Only returns the set's one order, or AnyOrder if it has more or none.
func (s DateOrders) Only() lang.DateOrder {
	for order := lang.DayFirst; order <= lang.YearFirst; order++ {
		if s == 1<<order {
			return order
		}
	}
	return lang.AnyOrder
}

// DateOrdersOf returns the orders of a column that could hold s: 12/25/23 shows
// that the month is first. A text that shows nothing, such as 2024-01-31, gives them all.
func DateOrdersOf(s string) DateOrders {
	var r timeReader
	if !r.read(s, lang.AnyOrder) || r.orders.Only() != lang.AnyOrder {
		return AllDateOrders
	}
	if fitting := r.fitting(0); fitting != 0 {
		return fitting
	}
	return AllDateOrders
}

// A writtenDate is the three numbers of a date, before it is known which is which.
type writtenDate struct {
	parts [3]int
	// orders are those that the widths and separators allow.
	orders    DateOrders
	shortYear bool
	compact   bool // eight digits and no separators
}

// in returns the date that the parts are in one order, and whether its century is known.
func (w *writtenDate) in(order lang.DateOrder, firstYear uint16) (d date, known bool) {
	switch order {
	case lang.DayFirst:
		d = date{w.parts[2], w.parts[1], w.parts[0]}
	case lang.MonthFirst:
		d = date{w.parts[2], w.parts[0], w.parts[1]}
	default:
		d = date{w.parts[0], w.parts[1], w.parts[2]}
	}
	if !w.shortYear {
		return d, true
	}
	d.year, known = FullYear(d.year, firstYear)
	return d, known
}

// FullYear returns the year that ends in two digits and is one of the hundred from
// firstYear. If that is 0, it knows only the years on which spreadsheets and
// POSIX agree: 00 to 29 are in the 2000s, and 69 to 99 in the 1900s.
func FullYear(digits int, firstYear uint16) (year int, known bool) {
	first := int(firstYear)
	if first == 0 {
		first = 1930
	}
	year = first + (digits+100-first%100)%100
	return year, firstYear != 0 || year >= 1969
}

// fitting returns the orders in which the parts are a date of the calendar.
func (w *writtenDate) fitting(firstYear uint16) (fitting DateOrders) {
	for order := lang.DayFirst; order <= lang.YearFirst; order++ {
		if !w.orders.Has(order) {
			continue
		}
		if d, _ := w.in(order, firstYear); d.exists() {
			fitting |= 1 << order
		}
	}
	return fitting
}

// settle returns the one date that the parts can be.
func (w *writtenDate) settle(n lang.Notation) (settled date, reading Reading) {
	if d := (date{w.parts[0], w.parts[1], w.parts[2]}); w.orders == yearFirst && !w.shortYear && d.exists() {
		return d, Readable
	}
	fitting := w.fitting(n.FirstYear)
	switch {
	case w.parts == [3]int{} && !w.shortYear:
		return date{}, Missing
	case fitting == 0:
		return date{}, Unreadable
	case w.orders.Has(n.Dates):
		fitting &= 1 << n.Dates
	}
	reading = Ambiguous
	for order := lang.DayFirst; order <= lang.YearFirst; order++ {
		if !fitting.Has(order) {
			continue
		}
		d, known := w.in(order, n.FirstYear)
		if !known || reading == Readable && d != settled {
			return date{}, Ambiguous
		}
		settled, reading = d, Readable
	}
	return settled, reading
}

// date reads a date in any spelling. order is the one that its column is known to have.
func (r *timeReader) date(order lang.DateOrder) bool {
	if !isDigit(r.rest[0]) {
		name := r.word()
		if nameIndex(name, weekdayNames) == 0 {
			return r.monthNameFirst(name)
		}
		_ = r.skip(',') || r.skip('.')
		r.spaces()
		if r.rest == "" || !isDigit(r.rest[0]) {
			return r.monthNameFirst(r.word())
		}
	}
	first, width := r.number()
	switch {
	case width == len("20060102"):
		r.writtenDate = writtenDate{
			parts: [3]int{first / 10000, first / 100 % 100, first % 100}, orders: yearFirst, compact: true,
		}
		isRecent := r.parts[0] >= firstCompactYear && r.parts[0] <= lastCompactYear
		return first == 0 || isRecent || strings.HasPrefix(r.rest, "T")
	case width > 4 || width == 3 || len(r.rest) < 2:
		return false
	}
	r.parts[0] = first
	separator := r.rest[0]
	switch {
	case separator >= '-' && separator <= '/' && isDigit(r.rest[1]),
		separator == '.' && len(r.rest) > 2 && r.rest[1] == ' ' && isDigit(r.rest[2]):
		return r.numericDate(width, separator, order)
	case width == 4 && (r.skipText("年") || r.skipText("년")):
		r.orders = yearFirst
		return r.countedPart(1, "月", "월") && r.countedPart(2, "日", "일")
	}
	return r.monthNameSecond(width, order)
}

// numericDate reads the rest of 2024-01-31, 1/31/24 or 2019. 04. 19.
func (r *timeReader) numericDate(firstWidth int, separator byte, order lang.DateOrder) bool {
	widths := [3]int{firstWidth}
	for i := 1; i <= 2; i++ {
		if !r.skip(separator) {
			return false
		}
		if separator == '.' {
			r.skip(' ')
		}
		r.parts[i], widths[i] = r.number()
	}
	if separator == '.' && (r.rest == "." || strings.HasPrefix(r.rest, ". ")) {
		r.skip('.')
	}
	switch {
	case widths[1] == 0 || widths[1] > 2 || widths[2] == 0:
		return false
	case widths[0] == 4:
		r.orders = yearFirst
		return widths[2] <= 2
	case widths[2] == 4 && separator == '.':
		r.orders = dayFirst
	case widths[2] == 4:
		r.orders = dayFirst | monthFirst
	default:
		r.orders, r.shortYear = shortYearOrders(widths, separator, order), true
	}
	return r.orders != 0
}

// shortYearOrders returns the orders that three numbers of one or two digits may be a date in.
func shortYearOrders(widths [3]int, separator byte, known lang.DateOrder) (orders DateOrders) {
	// 1.9.10 is a version and 10-1-2 a code, unless their column is known to hold dates.
	if widths[2] > 2 || known == lang.AnyOrder && (widths[2] != 2 || separator == '.' && widths != [3]int{2, 2, 2}) {
		return 0
	}
	if widths[0] == 2 {
		orders |= yearFirst
	}
	if widths[2] == 2 {
		orders |= dayFirst
	}
	if widths[2] == 2 && (separator != '.' || known == lang.MonthFirst) {
		orders |= monthFirst
	}
	return orders
}

// countedPart reads the month or the day of 2024年1月31日, or of the same in Korean.
func (r *timeReader) countedPart(i int, sign, koreanSign string) bool {
	var width int
	r.spaces()
	r.parts[i], width = r.number()
	return width <= 2 && (r.skipText(sign) || r.skipText(koreanSign))
}

// monthNameSecond reads the rest of "31st Jan 2024", 31-JAN-24, 31JAN2024 or 2024-Jan-31.
func (r *timeReader) monthNameSecond(firstWidth int, order lang.DateOrder) bool {
	r.ordinal()
	r.nameSeparator()
	r.parts[1] = nameIndex(r.word(), monthNames)
	r.nameSeparator()
	var width int
	r.parts[2], width = r.number()
	switch {
	case r.parts[1] == 0:
		return false
	case firstWidth == 4, firstWidth == 2 && width <= 2 && order == lang.YearFirst:
		r.orders, r.shortYear = yearFirst, firstWidth == 2
		return width == 1 || width == 2
	}
	r.orders, r.shortYear = dayFirst, width == 2
	return width == 4 || width == 2 && !r.isAtClock()
}

// monthNameFirst reads the rest of "Jan 31, 2024" or Jan-31-24, or of the "Dec 04" of "Dec 04 04:47:44 2005".
func (r *timeReader) monthNameFirst(name string) bool {
	r.orders, r.parts[1] = yearFirst, nameIndex(name, monthNames)
	if r.parts[1] == 0 {
		return false
	}
	var dayWidth, yearWidth int
	r.nameSeparator()
	r.parts[2], dayWidth = r.number()
	r.ordinal()
	r.nameSeparator()
	afterDay := r.rest
	r.parts[0], yearWidth = r.number()
	if yearWidth <= 2 && r.isAtClock() {
		r.rest, r.yearLast = afterDay, true
	}
	r.shortYear = yearWidth == 2 && !r.yearLast
	return dayWidth <= 2 && (yearWidth == 4 || yearWidth == 2 || r.yearLast)
}

// isAtClock reports whether the number just read was the hour of "14 Jun 15:16", and so
// no year. SAS puts a colon after the year, but then a whole time: 14JUN15:16:01:02.
func (r *timeReader) isAtClock() bool {
	isWholeTime := len(r.rest) >= len(":16:01:02") && r.rest[3] == ':' && r.rest[6] == ':'
	return strings.HasPrefix(r.rest, ":") && !isWholeTime
}

func (r *timeReader) ordinal() {
	if r.skipText("st") || r.skipText("nd") || r.skipText("rd") || r.skipText("th") {
		r.skipText(" of")
	}
}

// nameSeparator passes over what may stand on either side of a month's name.
func (r *timeReader) nameSeparator() {
	r.skip('.')
	_ = r.skip('-') || r.skip('/') || r.skip(',')
	r.spaces()
}

var (
	monthNames = strings.Fields("January February March April May June " +
		"July August September October November December")
	weekdayNames = strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
)

// nameIndex counts from 1, and gives 0 for no name. A name may be cut down to three letters.
func nameIndex(word string, names []string) int {
	if len(word) < 3 {
		return 0
	}
	for i, name := range names {
		if len(word) <= len(name) && word[0]|0x20 == name[0]|0x20 && strings.EqualFold(word, name[:len(word)]) {
			return i + 1
		}
	}
	return 0
}
