package rows

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/bitmap"
	"github.com/rowsift/rowsift/internal/words"
	"github.com/rowsift/rowsift/rows/internal/csvscan"
)

const encodingHint = "name the file's encoding, as in --encoding windows-1252"

func (w *worker) csvRows() {
	data, scanner, row := w.block.data, w.csv, &w.row
	allUTF8, header := utf8.Valid(data), &row.Layout.repeated
	gated := len(w.gates) > 0 && allUTF8 && w.input.MaxRowBytes >= csvscan.LongestSkipped
	scanner.Reset(data, w.block.line)
	for kept := w.out.counts.Kept; w.goesOn(); {
		// Not after a kept row, or where most rows match the gates would only add to the work.
		if gated && kept == w.out.counts.Kept {
			w.out.counts.Read += int64(scanner.Skip(w.gates, (*[2]string)(header)))
		}
		kept = w.out.counts.Kept
		if !scanner.Scan() {
			return
		}
		row.Line, row.Text, row.lineEnd = scanner.Line, scanner.Text, scanner.LineEnd
		var err error
		switch {
		case header.is(row.Text):
		case !allUTF8 && !utf8.Valid(row.Text):
			err = notUTF8(row.Text)
		case scanner.Fault != csvscan.Sound:
			err = csvFault(scanner.Fault, scanner.Count, row)
		default:
			err = w.try()
		}
		if err != nil {
			w.reject(row.Line, err)
		}
	}
}

func notUTF8(text []byte) error {
	for {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			return fmt.Errorf("the text is not UTF-8 (found the byte 0x%02X)\n  hint: %s", text[0], encodingHint)
		}
		text = text[size:]
	}
}

func csvFault(fault csvscan.Fault, cells int, row *Row) error {
	if fault == csvscan.Unclosed {
		return errors.New("a quote opens a cell and never closes")
	}
	subject := "the row"
	if more := bitmap.CountLines(row.Text); more > 0 {
		subject = fmt.Sprintf("the row, which quotes carry on to line %d,", row.Line+more)
	}
	if fault == csvscan.TextAfterQuote {
		return fmt.Errorf(`%s has text after a cell's closing quote%s`, subject, "\n  hint: a quote inside quotes is written twice (\"\")")
	}
	layout := row.Layout
	model := fmt.Sprintf("the header on line %d", layout.HeaderLine)
	if layout.Header == nil {
		model = "the first row"
	}
	hint := "cells were split at " + delimiterName(layout.Delimiter) + " (see --delimiter)"
	if len(layout.Columns) == 1 && layout.Delimiter == ',' {
		hint = "if the commas are part of the values, say --delimiter tab"
	}
	return fmt.Errorf("%s has %s, but %s has %d\n  hint: %s; if the header is on another line, --skip N passes over N lines",
		subject, words.Counted(cells, "cell"), model, len(layout.Columns), hint)
}

func delimiterName(delimiter byte) string {
	if delimiter == '\t' {
		return "tabs"
	}
	return fmt.Sprintf("'%c'", delimiter)
}
