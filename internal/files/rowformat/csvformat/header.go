package csvformat

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// The head of a file, where the header is looked for, is long enough for any
// title and some rows, and short enough to read once for each delimiter.
const (
	headLines = 100
	headBytes = 1 << 20
	// longHeadLines is how far the job's columns are looked for. Instruments write that many lines of notes.
	longHeadLines = 1000

	// maxHeaderRows leaves most of the head for the rows.
	maxHeaderRows = 20

	// shortHeadBytes is how long a head may grow and still be cheap to examine anew after every line.
	shortHeadBytes = 8 << 10

	// maxExpected is enough of a job's columns to know the header by. Each is looked for in every cell of the head.
	maxExpected = 8
)

// readHeader fills in the layout and leaves the buffer at the first row. It
// reports false if there is no header, and so there are no rows.
func (r *reader) readHeader() (found bool, err error) {
	expects := slices.Compact(slices.Sorted(slices.Values(r.Expects)))
	if r.Ragged { // c9 may be a cell that the header has no name for
		expects = slices.DeleteFunc(expects, func(name string) bool { return placeOf(name) > 0 })
	}
	if r.HeaderRows > maxHeaderRows || r.HeaderRows > 0 && r.NoHeader {
		return false, rowerr.New(rowerr.Header, "%v takes 1 to %d, and cannot go with %v",
			rowerr.HeaderRowsOption, maxHeaderRows, rowerr.NoHeaderOption)
	}
	detector := detector{
		quoting: r.Quoting, ragged: r.Ragged, headerRows: r.HeaderRows,
		delimiter: r.Delimiter, tabsFirst: cmp.Or(r.Format, r.Named) == "tsv",
		expects: expects[:min(len(expects), maxExpected)],
	}
	if r.Format == "tsv" {
		detector.delimiter = cmp.Or(detector.delimiter, '\t')
	}
	detector.delimiter = cmp.Or(detector.delimiter, r.Announced)
	detector.noHeader, detector.noTitle = r.NoHeader, r.isHeaderGiven()
	for len(r.Data) > 0 {
		if err := r.skipBlankLines(detector.delimiter); err != nil {
			return false, err
		}
		guess, size, err := r.examineHead(&detector)
		if err != nil {
			return false, err
		}
		if len(guess.records) > 0 {
			err := r.adopt(guess)
			return err == nil, err
		}
		r.Pass(size)
		if _, err := r.LineAt(0); err != nil {
			return false, err
		}
	}
	return false, nil
}

// isHeaderGiven reports whether the options say where the header is, or that there is none.
func (r *reader) isHeaderGiven() bool { return r.NoHeader || r.Skip != nil || r.HeaderRows > 0 }

// skipBlankLines passes over lines that hold nothing but space, empty quotes and
// one delimiter. There may be millions, which are not worth guessing from.
func (r *reader) skipBlankLines(known byte) error {
	delimiters := usualDelimiters
	if known != 0 {
		delimiters = string(rune(known))
	}
	var record csvscan.Record
	for pos := 0; ; {
		next, err := r.LineAt(pos)
		if err != nil {
			return err
		}
		line, syntax := r.Data[pos:next], csvscan.Syntax{Delimiter: delimiters[0], Quoting: r.Quoting}
		if i := bytes.IndexAny(line, delimiters); i >= 0 {
			syntax.Delimiter = line[i]
		}
		record.Read(line, syntax)
		if record.Filled > 0 || next == pos {
			r.Pass(pos)
			return nil
		}
		pos = next
		if pos > len(r.Data)/2 {
			r.Pass(pos)
			pos = 0
		}
	}
}

// examineHead guesses from as few of the head's lines as will do. Where it stops
// depends on the lines alone, so a file and a pipe, fast or slow, are read alike.
func (r *reader) examineHead(d *detector) (best guess, size int, err error) {
	for lines := 1; ; lines++ {
		if size, err = r.LineAt(size); err != nil {
			return guess{}, 0, err
		}
		ended := r.Ended && size == len(r.Data)
		last := ended || lines == longHeadLines || size >= headBytes && lines > 1
		isCheap := lines <= tailLines || lines < headLines && size <= shortHeadBytes
		if !last && !isCheap && lines != headLines {
			continue
		}
		if ended && r.Footer != nil {
			d.footer = *r.Footer
		}
		best, rival := d.detect(r.Data[:size])
		last = last || lines == headLines && !d.mayLieFurther(best)
		switch {
		case last && rival != 0:
			return guess{}, 0, rowerr.New(rowerr.Delimiter,
				"%s: cells could be separated by %s or by %s; say which with %v",
				r.Layout.Name, delimiterName(best.delimiter), delimiterName(rival), rowerr.DelimiterOption)
		case last, rival == 0 && d.isConvincing(best):
			return best, size, nil
		}
	}
}

// adopt takes the header that was guessed out of the buffer and into the layout.
func (r *reader) adopt(g guess) error {
	header, layout := g.records[g.header], &r.Layout
	text := r.Data[header.offset:][:header.Length]
	layout.HeaderLine = r.LineOf(header.offset)
	r.dialect = dialect{
		shape:    csvscan.Shape{Syntax: csvscan.Syntax{Delimiter: g.delimiter, Quoting: r.Quoting}},
		noHeader: r.NoHeader, maxRowBytes: r.MaxRowBytes, rowWidth: g.commonWidth(),
		usesQuotes: slices.ContainsFunc(g.records, func(r record) bool { return r.Quoted && r.Fault == csvscan.Sound }),
	}
	if err := r.checkHeader(g, text); err != nil {
		return rowerr.At(layout.Name, layout.HeaderLine, err)
	}

	layout.Format, layout.Suits = "csv", []string{"csv"}
	if g.delimiter == '\t' {
		layout.Format, layout.Suits = "tsv", []string{"tsv"}
		if r.Named == "csv" { // Excel calls that CSV too
			layout.Suits = append(layout.Suits, "csv")
		}
	}
	layout.Delimiter, layout.Form = g.delimiter, "separated by "+delimiterName(g.delimiter)
	layout.Titled = g.header > 0
	layout.LineEnd = cmp.Or(csvscan.LineEnd(r.Data[header.offset+header.Length:]), "\n")
	columns, padding := g.shape(r.NoHeader)
	names := header.Cells[:columns]
	if !r.NoHeader && !r.Ragged && g.hasRowNames(r.Data) {
		names, padding = slices.Concat([]string{""}, header.Cells), 0
	}
	layout.Columns = r.nameColumns(names)
	shape := &r.dialect.shape
	shape.Columns, shape.Ragged = len(layout.Columns), r.Ragged
	if !r.Ragged {
		shape.Padding, layout.Padding = padding, padding
	}
	if r.NoHeader {
		r.Pass(header.offset)
		return nil
	}
	layout.Preamble = slices.Concat(layout.Preamble, text, []byte(layout.LineEnd))
	firstRow := r.dialect.cellsAsWritten(bytes.Clone(text))
	shape.Header = firstRow[:min(columns, len(firstRow))]
	r.Pass(header.offset + header.Size)
	return nil
}

// hasRowNames reports whether the head is as R's write.table leaves it: each row starts with a name of its own, for
// which the header has no cell. A header that lacks its last name is just as short, so R's quoting has to show too.
// R quotes the header and the rows' names, and never a number, unless that is the name of a row.
func (g guess) hasRowNames(head []byte) bool {
	header, rows := g.records[g.header], g.records[g.header+1:]
	isAllQuoted := func(r record) bool {
		return string(head[r.offset:][:r.Length]) == `"`+strings.Join(r.Cells, `"`+string(g.delimiter)+`"`)+`"`
	}
	if g.commonWidth() != header.Count+1 || header.Cells[0] == "" || !isAllQuoted(header) {
		return false
	}
	if next := slices.IndexFunc(rows, g.repeatsHeader); next >= 0 { // Another file may use the same names.
		rows = rows[:next]
	}
	seen, areNumbered := map[string]bool{}, true
	for i, row := range rows {
		if head[row.offset] != '"' || seen[row.Cells[0]] {
			return false
		}
		seen[row.Cells[0]], areNumbered = true, areNumbered && row.Cells[0] == strconv.Itoa(i+1)
	}
	endInDelimiter := all(rows, func(r record) bool { return r.Filled < r.Count })
	haveBareCells := slices.ContainsFunc(rows, func(r record) bool { return !isAllQuoted(r) })
	return !endInDelimiter && (haveBareCells || areNumbered && len(rows) > 1)
}

func (r *reader) checkHeader(g guess, text []byte) error {
	header, names := g.records[g.header], columnType(g.records[g.header].Cells)
	// A job that names a column vouches for the header, or gets an error of its own.
	// But c1 may be a column with no name.
	vouches := func(name string) bool { return placeOf(name) == 0 || names.Find(name) != nil }
	vouchedFor := slices.ContainsFunc(r.Expects, vouches)
	switch {
	case header.Count > csvscan.MaxCells:
		return rowerr.New(rowerr.Header, "there are more than %d columns", csvscan.MaxCells)
	case !utf8.Valid(text):
		return notUTF8(text)
	case header.Fault != csvscan.Sound && bytes.HasPrefix(text, []byte(`{"`)):
		return rowerr.New(rowerr.Format, "the line looks like JSON, but is read as a header; say %v",
			rowerr.FormatOption.With("jsonl"))
	case header.Fault != csvscan.Sound:
		return r.dialect.malformed(header.Fault, header.Count, r.Layout.HeaderLine, text)
	case !vouchedFor && !r.isHeaderGiven() && header.isData(g.records[g.header+1:]):
		return rowerr.New(rowerr.Header, "the line holds values rather than names; say %v, or %v if it is the header",
			rowerr.NoHeaderOption, rowerr.SkipOption.With(r.Layout.HeaderLine-1))
	}
	return nil
}
