package csvformat

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
)

const (
	// sampleRows is how many rows settle each column's decimal mark, date order and null marks.
	sampleRows = 1000
	// sampleBytes ends the sample sooner if rows are huge, as it is held in memory.
	sampleBytes = 4 << 20
	// maxReadings is how many ways to read a row in doubt are tried before it just waits.
	maxReadings = 36
)

// A sample learns how columns are written. The first cell that has only one
// reading settles its column, so what is settled never changes, and a row that
// is not in doubt need not wait for the rest of the sample.
type sample struct {
	columns         []eval.Column
	seen            []evidence
	shape           csvscan.Shape
	scanner         *csvscan.Scanner
	quoted          []bool // by column, for the row in hand
	rows, bytes     int
	expectsNullWord bool // the job looks for a text such as 'NA'
}

// evidence is what a column has shown besides words for null, such as NA.
type evidence struct {
	text     bool
	quantity bool
	word     bool // a text of any kind, even in the first row
	json     bool // a list or an object, whose numbers a program wrote
	// ruledOut are the date orders that some cell does not fit.
	ruledOut value.DateOrders
	spaced   bool // a number such as 1 234, which needs a notation but fits either
	dotted   bool // a date such as 31.01.2024, whose writers mostly use a decimal comma
	// compact is a date such as 20240131, and notCompact any other cell but 00000000.
	compact, notCompact bool

	point, comma bool // a number with that mark in it, whatever the mark stands for
	grouping     grouping
	forms        form // that it has shown
	na           naEvidence
	marks        []string // its words for null, whether or not they are null here
}

func newSample(layout *rowformat.Layout, d *dialect, expectsNullWord bool) *sample {
	s := &sample{columns: slices.Clone(layout.Columns), scanner: csvscan.NewScanner(d.shape, layout.AllCells())}
	s.shape, s.quoted = d.shape, make([]bool, len(s.columns))
	s.seen, s.expectsNullWord = make([]evidence, len(s.columns)), expectsNullWord
	for i := range s.columns {
		s.columns[i].DumpNulls = len(s.columns[i].Nulls) == 0
		s.columns[i].NullWords = s.columns[i].DumpNulls && !expectsNullWord
	}
	return s
}

func (s *sample) isFull() bool { return s.rows == sampleRows || s.bytes >= sampleBytes }

// learn takes in whole rows that follow those it has seen.
func (s *sample) learn(data []byte) {
	before := s.bytes
	for s.scanner.Reset(data, 0); s.scanner.Scan(); {
		s.bytes = before + s.scanner.Start
		if s.isFull() {
			break
		}
		s.rows++
		if s.scanner.Fault == csvscan.Sound {
			s.learnRow(s.scanner.Text, s.scanner.Cells)
		}
	}
	s.bytes = before + len(data)
}

func (s *sample) learnRow(text []byte, cells []string) {
	s.shape.FindQuoted(s.quoted, text)
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		seen := &s.seen[i]
		form := formOf(cell, seen.text)
		if seen.forms&form != 0 && s.columns[i].Nulls == nil {
			seen.na.learn(cell, s.quoted[i])
		} else {
			s.learnCell(i, cell)
			seen.forms |= form
		}
	}
}

func (s *sample) learnCell(i int, cell string) {
	column, seen := &s.columns[i], &s.seen[i]
	if cell == "NA" {
		seen.na.bare, seen.na.quoted = seen.na.bare || !s.quoted[i], seen.na.quoted || s.quoted[i]
	}
	if value.IsNullWord(cell) || slices.Contains(column.Nulls, cell) {
		if !slices.Contains(seen.marks, cell) {
			seen.marks = append(seen.marks, strings.Clone(cell))
		}
		return
	}
	s.learnKind(column, seen, cell)
	learnNotation(column, seen, cell)
	seen.grouping.learn(cell)
	seen.na.learn(cell, s.quoted[i])
}

// learnKind finds out whether NA could be one of a column's values.
func (s *sample) learnKind(column *eval.Column, seen *evidence, cell string) {
	switch {
	case seen.text:
	case isDigits(cell) || isValue(cell) || notText().MatchString(cell):
		seen.quantity = true
	case s.rows == 1 && !s.expectsNullWord: // it may hold units, or the header's second line
		seen.word = true
	default:
		seen.text, seen.word = true, true
	}
	column.Numbers = seen.quantity && !seen.word
	column.NullWords = seen.quantity && !seen.text && len(column.Nulls) == 0
}

// notText is what R and spreadsheets write, besides numbers and dates, in columns that hold no text.
var notText = words.Regexp(`^(?i:true|false|#(div/0|value|ref|num)!)$`)

// isValue reports whether a cell is an amount, a time or a clock time in any notation.
func isValue(cell string) bool {
	_, isClock := value.ReadClock(cell)
	_, asTime := value.ReadTime(cell, lang.Notation{}, nil)
	return fitsSomeMark(cell) || isClock || asTime != value.Unreadable
}

func learnNotation(column *eval.Column, seen *evidence, cell string) {
	seen.json = seen.json || cell[0] == '{' || cell[0] == '['
	hasDots := len(cell) >= len("31.01.2024") && cell[2] == '.' && cell[5] == '.'
	seen.dotted = seen.dotted || hasDots && isTimeIn(cell, lang.DayFirst)
	if !seen.notCompact && cell != "00000000" {
		seen.compact = len(cell) == len("20240131") && isDigits(cell) && isTimeIn(cell, lang.AnyOrder)
		seen.notCompact = !seen.compact
	}
	if isDigits(strings.TrimPrefix(cell, "-")) || !value.HasDigit(cell) {
		return
	}
	if !seen.text && !seen.point && !seen.comma && strings.ContainsAny(cell, ".,") && fitsSomeMark(cell) {
		seen.point, seen.comma = strings.Contains(cell, "."), strings.Contains(cell, ",")
	}
	if column.Notation.Decimal == lang.PlainDecimal {
		if point, comma := isAmountIn(cell, lang.DecimalPoint), isAmountIn(cell, lang.DecimalComma); point && !comma {
			column.Notation.Decimal = lang.DecimalPoint
		} else if comma && !point {
			column.Notation.Decimal = lang.DecimalComma
		} else if point && !strings.ContainsAny(cell, ".,") && !isAmountIn(cell, lang.PlainDecimal) {
			seen.spaced = true
		}
	}
	if column.Notation.Dates == lang.AnyOrder {
		// 5/3/24 rules out the year first, and 13/2/24 the month first.
		// A cell that would rule out all three is invalid instead.
		if ruledOut := seen.ruledOut | ^value.DateOrdersOf(cell); value.AllDateOrders&^ruledOut != 0 {
			seen.ruledOut, column.Notation.Dates = ruledOut, (value.AllDateOrders &^ ruledOut).Only()
		}
	}
}

func isDigits(cell string) bool {
	for i := range len(cell) {
		if cell[i]-'0' > 9 {
			return false
		}
	}
	return true
}

func isAmountIn(cell string, mark lang.DecimalMark) bool {
	_, reading := value.ReadAmount(cell, lang.Notation{Decimal: mark})
	return reading == value.Readable
}

func fitsSomeMark(cell string) bool {
	return isAmountIn(cell, lang.DecimalPoint) || isAmountIn(cell, lang.DecimalComma)
}

// fitsEitherMark reports whether a cell is a number such as 1.234, whose point could be either mark.
func fitsEitherMark(cell string) bool { return hasAmbiguous(".", cell) }

func hasAmbiguous(mark, cell string) bool {
	return len(cell) >= len("1.234") && strings.Contains(cell, mark) &&
		isAmountIn(cell, lang.DecimalComma) && isAmountIn(cell, lang.DecimalPoint)
}

func isTimeIn(cell string, order lang.DateOrder) bool {
	_, reading := value.ReadTime(cell, lang.Notation{Dates: order}, nil)
	return reading == value.Readable
}

// readsAs reports whether a cell is a number, a sum of money or a time in any notation. Digits alone are a number.
func readsAs(cell string) (isNumber, isTime bool) {
	for _, mark := range [...]lang.DecimalMark{lang.DecimalPoint, lang.DecimalComma} {
		_, reading := value.Cell(cell, lang.Notation{Decimal: mark}).Read(lang.Number, nil)
		if reading == value.Readable && value.HasDigit(cell) {
			return true, false
		}
	}
	_, reading := value.ReadTime(cell, lang.Notation{}, nil)
	return false, reading == value.Readable || reading == value.Ambiguous
}

// readings returns the ways in which the rest of the sample could make a cell
// be read, or nil if it is in no doubt.
func readings(column eval.Column, seen evidence, cell string) (ways []eval.Column) {
	switch {
	case isDigits(cell):
	case value.IsNullWord(cell):
		if len(column.Nulls) == 0 && (!seen.text || cell == "NA") {
			ways = []eval.Column{column, column}
			ways[1].NullWords = !column.NullWords
		}
	case column.Notation.Decimal == lang.PlainDecimal && isAmountIn(cell, lang.DecimalComma):
		ways = []eval.Column{column, column, column}
		ways[1].Notation.Decimal, ways[2].Notation.Decimal = lang.DecimalPoint, lang.DecimalComma
	case column.Notation.Dates == lang.AnyOrder && !isTimeIn(cell, lang.AnyOrder) &&
		(isTimeIn(cell, lang.DayFirst) || isTimeIn(cell, lang.MonthFirst) || isTimeIn(cell, lang.YearFirst)):
		ways = []eval.Column{column, column, column, column}
		ways[1].Notation.Dates, ways[2].Notation.Dates = lang.DayFirst, lang.MonthFirst
		ways[3].Notation.Dates = lang.YearFirst
	}
	return ways
}

// certain returns the length of the rows at the start of data that the rest of
// the sample cannot affect.
func (s *sample) certain(data []byte, needs rowformat.Needs) int {
	if needs.Program != nil && misread(needs.Program.Plan, s.withCompactDates(), needs.Cells) != nil {
		return 0
	}
	for s.scanner.Reset(data, 0); s.scanner.Scan(); {
		if s.scanner.Fault == csvscan.Sound && s.isUndecided(s.scanner.Cells, needs) {
			return s.scanner.Start
		}
	}
	return len(data)
}

func (s *sample) isUndecided(cells []string, needs rowformat.Needs) bool {
	futures := [][]eval.Column{s.columns}
	for _, i := range needs.Cells {
		ways := readings(s.columns[i], s.seen[i], cells[i])
		column := s.columns[i]
		if column.Numbers && needs.Program != nil && plan.Contains(needs.Program.Plan, ordersByWord) {
			column.Numbers = false // A word may yet come, as Emma does after 1984 among titles.
			ways = append(append([]eval.Column{s.columns[i]}, ways[min(1, len(ways)):]...), column)
		}
		if ways == nil {
			continue
		}
		if needs.Program == nil || needs.Computes || len(futures)*len(ways) > maxReadings {
			return true
		}
		for _, future := range futures {
			for _, way := range ways[1:] {
				futures = append(futures, slices.Clone(future))
				futures[len(futures)-1][i] = way
			}
		}
	}
	return slices.ContainsFunc(futures[1:], func(future []eval.Column) bool {
		return results(nil, future, needs.Program.Plan)(cells) != results(nil, s.columns, needs.Program.Plan)(cells)
	})
}

// nullMarks lists the texts that have stood for null so far, and those that the options name.
func (s *sample) nullMarks() (marks []string) {
	for i, column := range s.columns {
		if !column.DumpNulls { // The options have replaced the usual marks.
			return column.Nulls
		}
		for _, mark := range s.seen[i].marks {
			if (column.IsNull(mark) || s.seen[i].quantity) && !slices.Contains(marks, mark) {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// withCompactDates returns the columns, marking those that have shown only dates such as 20240131.
func (s *sample) withCompactDates() []eval.Column {
	columns := slices.Clone(s.columns)
	for i := range columns {
		columns[i].CompactDates = s.seen[i].compact
	}
	return columns
}

func ordersByWord(n plan.Node) bool {
	compare, ok := n.(*plan.Compare)
	return ok && slices.ContainsFunc(compare.Bounds, func(b plan.Bound) bool {
		v, _ := plan.ConstantOf(b.Operand)
		isText := b.Op.IsOrdering() && v.Kind() == lang.Text
		return isText && plan.Comparison(compare.Subject, b.Operand).AsBound(v).Class == value.WordBound
	})
}

// readSample settles the columns and starts the job. From a stream it passes on
// rows as they arrive, as far as the first that is in doubt.
func (r *reader) readSample() error {
	s, learned := newSample(&r.Layout, &r.dialect, len(r.ExpectsTexts) > 0), 0
	for {
		var end int
		if rest := r.Data[learned:]; r.Ended {
			end = learned + r.footerStart(rest)
		} else {
			end = learned + r.wholeRows(rest, bitmap.TakeCensus(rest))
		}
		s.learn(r.Data[learned:end])
		learned = end
		if s.isFull() || r.Ended {
			r.dialect.ambiguous = s.conclude(r.Layout.Delimiter)
			r.Layout.NullMarks = s.nullMarks()
			return r.start(s.columns)
		}
		if r.IsStream() {
			r.Layout.NullMarks = s.nullMarks()
			if err := r.start(s.columns); err != nil {
				return err
			}
			ready := s.certain(r.Data[:learned], r.needs)
			if err := r.Emit(ready, nil); err != nil {
				return err
			}
			learned -= ready
		}
		if err := r.More(learned); err != nil {
			return err
		}
	}
}
