package csvformat

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/lang"
)

// tailLines is how many lines tail -f starts with. No title has so many of three cells or more.
const tailLines = 10

const usualDelimiters = ",\t;|"

// A detector finds the delimiter and the header in the head of a file.
type detector struct {
	delimiter         byte // if it is known
	tabsFirst         bool
	noHeader, noTitle bool
	quoting           csvscan.Quoting
	ragged            bool
	headerRows        int
	footer            int // how many of the last records are no part of the table
	expects           []string
}

// A guess is the head read with one delimiter.
type guess struct {
	delimiter byte
	records   []record // that are not blank
	header    int
}

// detect returns the best guess, and another delimiter if that does just as well.
func (d *detector) detect(head []byte) (best guess, rival byte) {
	if d.delimiter != 0 {
		return d.guess(head, d.delimiter), 0
	}
	delimiters := usualDelimiters
	if d.tabsFirst {
		delimiters = "\t,;|"
	}
	best = d.guess(head, delimiters[0])
	for _, delimiter := range []byte(delimiters[1:]) {
		if len(best.records) > 0 && bytes.IndexByte(head, delimiter) < 0 {
			continue
		}
		next := d.guess(head, delimiter)
		if len(next.records) == 0 { // it sees nothing but its own delimiters
			return next, 0
		}
		if len(best.records) == 0 || d.model(next).Count < 2 {
			continue
		}
		switch order := slices.Compare(d.scores(next), d.scores(best)); {
		case order > 0:
			best, rival = next, 0
		case order == 0:
			rival = delimiter
		}
	}
	return best, rival
}

// scores are what speaks for a guess, the most important first.
func (d *detector) scores(g guess) []int {
	header := d.model(g)
	return []int{
		score(header.Count > 1 && header.Fault == csvscan.Sound),
		score(d.isExpected(header)),
		g.agreement(),
		score(g.delimiter == '\t'), // text holds the others far more often
		header.Count,
	}
}

// model returns the record that a guess is judged by: the header, or the widest of ragged rows that have none.
func (d *detector) model(g guess) record {
	if d.ragged && d.noHeader {
		return slices.MaxFunc(g.records, func(a, b record) int { return a.Count - b.Count })
	}
	return g.records[g.header]
}

func score(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// isConvincing reports whether the first lines are enough, so that a stream
// need not wait for more: a header that looks right, and rows just like it.
func (d *detector) isConvincing(g guess) bool {
	if len(g.records) == 0 {
		return false
	}
	table := g.records[g.header:]
	header, named := table[0], len(d.expects) > 0 && !d.noHeader && d.isExpected(table[0])
	isOdd := func(r record) bool { return r.Fault != csvscan.Sound || r.Count != header.Count && !d.ragged }
	holdsDelimiter := func(cell string) bool { return strings.ContainsAny(cell, usualDelimiters) }
	switch {
	case len(table) < 2-score(d.noHeader), slices.ContainsFunc(table, isOdd):
		return false
	case d.delimiter == 0 && !named && slices.ContainsFunc(header.Cells, holdsDelimiter):
		return false // more rows may speak for the other one
	case d.noHeader:
		return !d.ragged || d.delimiter != 0 || header.Count > 1
	case header.Filled < header.Count:
		return false // a later row may fill the column that has no name
	case d.noTitle:
		return true
	case header.Count <= 2 && d.couldBeDetails(table):
		return false
	case named:
		return true
	case header.isDetail(), header.Count == 1, header.Count == 2 && len(d.expects) > 0:
		return false
	}
	// A slip in a name should not have to wait for a hundred lines to be told.
	isFar := func(name string) bool { return words.Nearest(name, header.Cells) == "" }
	return len(table) >= tailLines || header.isLowerCase() && !slices.ContainsFunc(d.expects, isFar)
}

// mayLieFurther reports whether the job's columns have not been found, in lines that are not plainly a table.
func (d *detector) mayLieFurther(g guess) bool {
	if d.noTitle || len(d.expects) == 0 || len(g.records) == 0 || d.isExpected(g.records[g.header]) {
		return false
	}
	return g.records[g.header].Count <= 2 || g.agreement() < len(g.records)-g.header
}

// couldBeDetails reports whether a narrow table may yet prove to be the lines
// above the real one, such as "Account,Savings" and "Currency,EUR".
func (d *detector) couldBeDetails(table []record) bool {
	header := table[0]
	label, columns := columnType(header.Cells[:1]), columnType(header.Cells)
	startsWithLabel := func(r record) bool { return !isQuantity(r.Cells[0]) }
	isSecondCell := func(name string) bool { return label.Find(name) == nil && columns.Find(name) != nil }
	return !header.isLowerCase() && all(table, startsWithLabel) && !slices.ContainsFunc(d.expects, isSecondCell)
}

func (d *detector) isExpected(r record) bool {
	if d.noHeader || len(d.expects) == 0 {
		return d.noHeader
	}
	columns := columnType(r.Cells)
	return !slices.ContainsFunc(d.expects, func(name string) bool { return columns.Find(name) == nil })
}

func columnType(names []string) *lang.Type {
	trimmed := make([]string, len(names))
	for i, name := range names {
		trimmed[i] = strings.TrimSpace(name)
	}
	return lang.HeaderOf(trimmed)
}

func (d *detector) guess(head []byte, delimiter byte) guess {
	g := guess{delimiter: delimiter}
	for pos, afterBlank := 0, false; pos < len(head); {
		r := record{offset: pos, afterBlank: afterBlank}
		r.Read(head[pos:], csvscan.Syntax{Delimiter: delimiter, Quoting: d.quoting})
		if r.Fault == csvscan.Unclosed && len(g.records) > 0 {
			break // it may close beyond the head
		}
		r.prose = delimiter == ',' && bytes.Contains(head[pos:pos+r.Length], []byte(", "))
		afterBlank = r.Filled == 0
		if !afterBlank {
			g.records = append(g.records, r)
		}
		pos += r.Size
	}
	g.records = g.records[:min(len(g.records), max(1, len(g.records)-d.footer))]
	if d.headerRows > 1 && len(g.records) > 0 {
		n := min(d.headerRows, len(g.records))
		g.records = slices.Replace(g.records, 0, n, joinRecords(g.records[:n]))
	}
	if !d.noTitle && len(g.records) > 1 {
		g.header = d.findHeader(g.records)
	}
	return g
}

// agreement counts the records from the header on that fit it.
func (g guess) agreement() (fitting int) {
	header := g.records[g.header]
	for _, r := range g.records[g.header:] {
		if r.Fault == csvscan.Sound && r.Count >= header.Filled && r.Filled <= header.Count {
			fitting++
		}
	}
	return fitting
}

// commonWidth returns the number of cells that all the rows below the header have, or 0.
func (g guess) commonWidth() int {
	rows := slices.DeleteFunc(slices.Clone(g.records[g.header+1:]), g.repeatsHeader)
	if len(rows) == 0 || !all(rows, func(r record) bool { return r.Count == rows[0].Count }) {
		return 0
	}
	return rows[0].Count
}

// repeatsHeader reports whether a record is the header again, as cat leaves it between the files that it joins.
func (g guess) repeatsHeader(r record) bool { return slices.Equal(r.Cells, g.records[g.header].Cells) }

// shape returns the number of columns, and of the empty cells that may follow
// them because the header, or else every row, ends in a delimiter.
func (g guess) shape(noHeader bool) (columns, padding int) {
	header, rows := g.records[g.header], g.records[g.header+1:]
	if noHeader {
		return header.Count, 0
	}
	columns, rowsPadded := header.Filled, len(rows) > 0
	for _, r := range rows {
		if r.Filled <= header.Count {
			columns = max(columns, r.Filled) // a last column that has values but no name
		}
		rowsPadded = rowsPadded && r.Count == header.Count+1 && r.Filled <= header.Count
	}
	return columns, header.Count - columns + score(rowsPadded)
}

// findHeader returns the first record as wide as the table, if it looks like a
// header and those above it like a title. In doubt it returns the first of all:
// rows that do not fit a header are an error, where a wrong skip would lose them.
func (d *detector) findHeader(records []record) int {
	table := records[len(records)/2:]
	width := mostCommon(table, func(r record) int { return r.Count })
	filled := mostCommon(table, func(r record) int { return r.Filled })
	fits := func(r record) bool { return r.Filled >= filled && r.Filled <= width && r.Count >= width-1 }

	found := 0
	for i, r := range records {
		if fits(r) && r.nonEmpty() >= min(filled, 2) && !r.isDetail() {
			if r.isNames() && d.couldBeTitle(records, i) {
				found = i
			}
			break
		}
	}
	if len(d.expects) == 0 || d.isExpected(records[found]) {
		return found
	}
	for i, r := range records {
		isTabular := func(above record) bool { return !above.isPhrase() && (!above.prose || r.prose) }
		belowListTitle := i == 1 && width == 1 && records[0].Filled == 1
		setApart := r.afterBlank || belowListTitle || !slices.ContainsFunc(records[:i], isTabular)
		if d.isExpected(r) && (setApart && (i == 0 || fits(r)) || d.startsTable(records, i)) {
			return i
		}
	}
	return found
}

// startsTable reports whether a record that holds the job's columns is a header,
// whatever stands above it, and not a row that happens to have those words as values.
func (d *detector) startsTable(records []record, candidate int) bool {
	above, header, below := records[:candidate], records[candidate], records[candidate+1:]
	if d.ragged || candidate == 0 || header.Filled < 2 || !header.isNames() {
		return false
	}
	if 2*(guess{records: records, header: candidate}).agreement() <= len(below)+1 {
		return false
	}
	firstIsNoHeader := above[0].Count != header.Count || above[0].nonEmpty() < header.nonEmpty()
	// A row of group names may be as full as the header. But pairs of a key and a value look like that too.
	namesEndHere := header.Count > 2 && all(above, record.isNames) && !slices.ContainsFunc(below, record.isNames)
	return firstIsNoHeader || namesEndHere
}

// couldBeTitle reports whether there is reason to think that the records above
// a candidate are no part of the table.
func (d *detector) couldBeTitle(records []record, candidate int) bool {
	first, header := records[0], records[candidate]
	onlyHeaderIsExpected := d.isExpected(header) && !d.isExpected(first)
	if d.ragged { // a short line above may as well be the header
		return header.afterBlank && first.Filled == 1 || onlyHeaderIsExpected
	}
	belowShortTable := candidate > 1 && first.Count > 1 && records[1].Count == first.Count && !first.isDetail()
	switch {
	case header.Count == 1 && belowShortTable: // It is a note.
		return false
	case onlyHeaderIsExpected:
		return true
	case couldBeList(records, candidate):
		return false
	case candidate+1 < len(records) && !records[candidate+1].isNames() && first.nonEmpty() < header.nonEmpty():
		return true // names over numbers or dates
	}
	for i, r := range records[:candidate] {
		apart := slices.ContainsFunc(records[i+1:candidate+1], func(below record) bool { return below.afterBlank })
		if !apart && r.nonEmpty() > 1 && !r.isDetail() && !strings.HasPrefix(r.Cells[0], "#") {
			return false
		}
	}
	return true
}

// couldBeList reports whether the records may as well be one column of texts, in
// which the candidate is only the first to hold a delimiter, as "Lee, Ann" does.
func couldBeList(records []record, candidate int) bool {
	above, header, below := records[:candidate], records[candidate], records[candidate+1:]
	isItem := func(r record) bool {
		return r.Count == 1 && !r.afterBlank && !r.isDetail() && !strings.HasPrefix(r.Cells[0], "#")
	}
	if candidate == 0 || header.afterBlank || !all(above, isItem) {
		return false
	}
	// A word in lower case is more likely a name than a title, and a header has no space after its commas.
	if above[0].isLowerCase() && !header.isLowerCase() || header.prose && !above[0].isPhrase() {
		return true
	}
	namesOverNumbers := len(below) > 0 && !slices.ContainsFunc(below, record.isNames)
	isOneTitle := candidate == 1 && !header.prose && !above[0].isLowerCase()
	return !namesOverNumbers && !isOneTitle
}

func all(records []record, holds func(record) bool) bool {
	return !slices.ContainsFunc(records, func(r record) bool { return !holds(r) })
}

// mostCommon returns the most frequent measure, or of equals the largest.
func mostCommon(records []record, measure func(record) int) (best int) {
	seen := map[int]int{}
	for _, r := range records {
		n := measure(r)
		seen[n]++
		if cmp.Or(seen[n]-seen[best], n-best) > 0 {
			best = n
		}
	}
	return best
}
