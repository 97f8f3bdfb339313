package csvformat

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// maxTotalRows is how many rows of totals can end a file: a subtotal, a total and a grand total.
const maxTotalRows = 3

// maxNoteRows is how many notes, such as "Page 1 of 1", can stand below them.
const maxNoteRows = 10

// totalLabel is how spreadsheets and reports label a row of totals: "Total", "Account Total" or "Sum (EUR):".
var totalLabel = words.Regexp(`^(?i:` + strings.Join([]string{
	`((grand|sub|overall|report|net)[ -]?)?(totals?|sum)`,
	`.* (grand|sub)?totals?`,
	`(total|overall) result|totals? for .*`,
	`total (amount|due|sales|revenue|income|expenses|costs?|g[eé]n[eé]ral)`,
	`totaal|totale|totalt|(gesamt)?summe|gesamt(ergebnis)?|eindtotaal|summa|suma|razem`,
	`итого|всего|合計|合计|総計|总计|합계`,
}, "|") + `) ?(\(.*\))?(:.*)?$`)

// wholeRows returns the length of the complete rows in data, less those that
// would be the footer if the file ended after them.
func (r *reader) wholeRows(data []byte, census bitmap.Census) int {
	syntax := r.dialect.shape.Syntax
	if !census.HasQuote && syntax.Quoting != csvscan.BackslashQuotes { // Then the last line end is that of a row.
		syntax.Quoting = csvscan.NoQuotes
	}
	return r.footerStart(data[:csvscan.WholeRows(data, syntax)])
}

// footerStart returns where the footer of some whole rows starts. It is as many
// rows as the options say, or else those at the end that are labelled as totals, with any notes below them.
func (r *reader) footerStart(rows []byte) int {
	switch {
	case r.Footer == nil:
		return r.dialect.totalsStart(rows)
	case *r.Footer <= 0:
		return len(rows)
	}
	if r.counter == nil {
		r.counter = csvscan.NewScanner(r.dialect.shape, nil)
	}
	r.starts = append(r.starts[:0], 0)
	for r.counter.Reset(rows, 0); r.counter.Scan(); {
		r.starts = append(r.starts, r.counter.Start)
	}
	return r.starts[max(0, len(r.starts)-*r.Footer)]
}

func (d *dialect) totalsStart(rows []byte) int {
	var record csvscan.Record
	start, found, notes := len(rows), 0, 0
	for end := len(rows); end > 0 && found < maxTotalRows && notes <= maxNoteRows; {
		line := bytes.LastIndexAny(rows[:end], "\r\n") + 1
		record.Read(rows[line:end], d.shape.Syntax)
		if record.Filled == 1 && found == 0 && d.shape.Columns > 1 {
			notes++
		} else if record.Filled > 0 {
			// The line might be the end of a quoted cell, rather than a row.
			if labelOfTotals(record.Cells) == "" || csvscan.WholeRows(rows[:line+1], d.shape.Syntax) != line {
				break
			}
			start = line
			found++
		}
		end = line - 1
	}
	return start
}

// labelOfTotals returns the first cell with text if it says that the cells after it are totals, else "".
func labelOfTotals(cells []string) string {
	const longestLabel = 60
	i := slices.IndexFunc(cells, isFilled)
	if i < 0 || len(cells[i]) > longestLabel || !totalLabel().MatchString(cells[i]) {
		return ""
	}
	if !slices.ContainsFunc(cells[i+1:], isFilled) {
		return ""
	}
	return cells[i]
}

func isFilled(cell string) bool { return cell != "" }

// emitLast emits what is left in the buffer when the source has ended. Rows of
// totals get a layout of their own, under which selecting one is an error.
func (r *reader) emitLast() error {
	if err := r.Emit(r.footerStart(r.Data), nil); err != nil || r.Footer != nil || len(r.Data) == 0 {
		return err
	}
	for line := range bytes.FieldsFuncSeq(r.Data, func(c rune) bool { return c == '\n' || c == '\r' }) {
		cells := r.dialect.cellsAsWritten(line)
		r.dialect.totalRows += score(slices.ContainsFunc(cells, isFilled))
		r.dialect.totalLabel = cmp.Or(r.dialect.totalLabel, strings.Clone(labelOfTotals(cells)))
	}
	if err := r.restart(r.started.Columns); err != nil {
		return err
	}
	return r.Emit(len(r.Data), nil)
}

// totalsError is the error of a row of totals that cannot just be passed over, and says why.
func (d *dialect) totalsError(text []byte, why string) error {
	what := rowerr.Phrase("the row stands below one labelled %s, so it may be a note", rowerr.Quoted(d.totalLabel))
	if label := labelOfTotals(d.cellsAsWritten(text)); label != "" {
		what = rowerr.Phrase("the row is labelled %s and ends the table, so it may hold totals", rowerr.Quoted(label))
	}
	return rowerr.New(rowerr.Footer, "%v; %s\n  hint: %v leaves it out, and %v keeps it",
		what, why, rowerr.FooterOption.With(d.totalRows), rowerr.FooterOption.With(0))
}
