package rows

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/bitmap"
	"github.com/rowsift/rowsift/rows/internal/csvscan"
)

// The head of a file, where the header is looked for, is long enough for any
// title and some rows, and short enough to read once for each delimiter.
const (
	headLines = 100
	headBytes = 1 << 20

	// shortHeadBytes is how long a head may grow and still be cheap to examine anew after every line.
	shortHeadBytes = 8 << 10

	// soughtNames are enough of a job's columns to know the header by. Each is sought in every cell of the head.
	soughtNames = 8
)

// readHeader fills in the layout and leaves the buffer at the first row. It
// reports false if there is no header, and so there are no rows.
func (r *reader) readHeader() (found bool, err error) {
	expects := slices.Compact(slices.Sorted(slices.Values(r.job.Expects)))
	detector := detector{delimiter: r.input.Delimiter, format: r.layout.Format, expects: expects[:min(len(expects), soughtNames)]}
	if r.input.Format == TSV {
		detector.delimiter = cmp.Or(detector.delimiter, '\t')
	}
	detector.delimiter = cmp.Or(detector.delimiter, r.announced)
	detector.noHeader, detector.noTitle = r.input.NoHeader, r.input.NoHeader || r.input.Skip != nil
	for len(r.data) > 0 {
		guess, size, err := r.examineHead(&detector)
		if err != nil {
			return false, err
		}
		if len(guess.records) > 0 {
			err := r.adopt(guess)
			return err == nil, err
		}
		r.pass(size)
		if _, err := r.lineAt(0); err != nil {
			return false, err
		}
	}
	return false, nil
}

// lineAt reads until the buffer holds the whole line at pos, and returns where the next starts.
func (r *reader) lineAt(pos int) (next int, err error) {
	for from := pos; ; {
		if i := bytes.IndexAny(r.data[from:], "\r\n"); i < 0 {
			from = len(r.data)
		} else if from += i; r.data[from] == '\n' || from+1 < len(r.data) {
			return from + len(csvscan.LineEnd(r.data[from:])), nil
		}
		if r.ended {
			return len(r.data), nil
		}
		if err := r.more(pos); err != nil {
			return 0, err
		}
	}
}

// skipLines passes over Excel's sep= line and as many as the caller asked.
func (r *reader) skipLines() error {
	skip := 0
	if r.input.Skip != nil {
		skip = *r.input.Skip
	}
	for len(r.data) == 0 && !r.ended {
		if err := r.more(0); err != nil {
			return err
		}
	}
	if skip == 0 && !bytes.ContainsAny(r.data[:min(len(r.data), 1)], `sS"`) {
		return nil // JSON may have no line end to wait for
	}
	next, err := r.lineAt(0)
	first := strings.Trim(string(r.data[:min(next, 16)]), "\"\r\n")
	if len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		r.announced, skip = first[4], max(skip, 1)
	}
	for pos := 0; skip > 0 && err == nil && pos < next; skip-- {
		if pos = next; skip == 1 || pos > len(r.data)/2 {
			r.pass(pos)
			pos = 0
		}
		next, err = r.lineAt(pos)
	}
	return err
}

// examineHead guesses from as few of the head's lines as will do. Where it stops
// depends on the lines alone, so a file and a pipe, fast or slow, are read alike.
func (r *reader) examineHead(d *detector) (best guess, size int, err error) {
	for lines := 1; ; lines++ {
		if size, err = r.lineAt(size); err != nil {
			return guess{}, 0, err
		}
		ended := r.ended && size == len(r.data)
		last := ended || lines == headLines || size >= headBytes && lines > 1
		if !last && lines > tailLines && size > shortHeadBytes {
			continue
		}
		best, rival := d.detect(r.data[:size])
		switch {
		case last && rival != 0:
			return guess{}, 0, fmt.Errorf("%s: cells could be separated by %s or by %s; say which with --delimiter",
				r.layout.Name, delimiterName(best.delimiter), delimiterName(rival))
		case last, rival == 0 && d.isConvincing(best):
			return best, size, nil
		}
	}
}

// adopt takes the header that was guessed out of the buffer and into the layout.
func (r *reader) adopt(g guess) error {
	header, layout := g.records[g.header], r.layout
	text := r.data[header.offset:][:header.Length]
	layout.HeaderLine = r.line + bitmap.CountLines(r.data[:header.offset])
	var fault error
	switch {
	case header.Count > csvscan.MaxCells:
		fault = fmt.Errorf("there are more than %d columns", csvscan.MaxCells)
	case !utf8.Valid(text):
		fault = notUTF8(text)
	case header.Fault != csvscan.Sound && bytes.HasPrefix(text, []byte(`{"`)):
		fault = errors.New("the line looks like JSON, but is read as a header; say --format jsonl")
	case header.Fault != csvscan.Sound:
		fault = csvFault(header.Fault, header.Count, &Row{Line: layout.HeaderLine, Text: text})
	case header.isValues() && len(r.job.Expects) == 0 && !r.input.NoHeader && r.input.Skip == nil:
		fault = fmt.Errorf("the line holds values rather than names; say --no-header, or --skip %d if it is the header", layout.HeaderLine-1)
	}
	if fault != nil {
		return fmt.Errorf("%s:%d: %w", layout.Name, layout.HeaderLine, fault)
	}

	layout.Format, layout.Delimiter, layout.Titled = CSV, g.delimiter, g.header > 0
	if g.delimiter == '\t' {
		layout.Format = TSV
	}
	layout.lineEnd = cmp.Or(csvscan.LineEnd(r.data[header.offset+header.Length:]), "\n")
	columns, padding := g.shape(r.input.NoHeader)
	layout.Columns, layout.padding = make([]Column, columns), padding
	for i := range layout.Columns {
		name := strings.Clone(strings.TrimSpace(header.Cells[i]))
		if name == "" || r.input.NoHeader {
			name = "c" + strconv.Itoa(i+1)
		}
		layout.Columns[i] = Column{Name: name, Notation: r.input.Notation, Nulls: r.input.Nulls}
	}
	if r.input.NoHeader {
		r.pass(header.offset)
		return nil
	}
	layout.Header = slices.Concat(text, []byte(layout.lineEnd))
	if columns > 1 {
		layout.repeated = repeatedHeader{string(text), byteOrderMark + string(text)}
	}
	r.pass(header.offset + header.Size)
	return nil
}

// A repeatedHeader is what cat leaves between the files that it joins, and is no
// row. In a file of one column it could as well be a value, so there it is empty.
type repeatedHeader [2]string // without and with a byte order mark

func (h *repeatedHeader) is(row []byte) bool {
	return string(row) == h[0] || string(row) == h[1]
}
