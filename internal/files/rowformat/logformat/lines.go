// Package logformat reads logs, which have a row on each line: logfmt, JSON after a
// prefix, access logs, logs that name their columns, and lines that fit a pattern.
package logformat

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/bulk"
	"github.com/rowsift/rowsift/internal/files/csvscan"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// firstLine returns the first line that is not blank, which a log is recognized by. Going by
// one line lets a followed log start at once. It is empty if the options are those of a table.
func firstLine(r *rowformat.Reader) string {
	if r.Delimiter != 0 || r.Announced != 0 || r.NoHeader || r.Ragged || r.Quoting != csvscan.UsualQuotes {
		return ""
	}
	start := len(r.Data) - len(r.Head())
	next, err := r.LineAt(start)
	if err != nil {
		return "" // Whichever format reads the text will meet the error again.
	}
	return strings.TrimRight(mem.String(r.Data[start:next]), "\r\n")
}

// start starts the job on a layout, unless an option asks for what a log does not have.
func start(r *rowformat.Reader, layout *rowformat.Layout) error {
	if r.RowsPath != "" {
		return rowerr.New(rowerr.RowsPath, "%v is for JSON documents, and %s is read as %s",
			rowerr.RowsOption, layout.Name, layout.Form)
	}
	if err := r.RefuseTableOptions(layout.Form); err != nil {
		return err
	}
	_, err := r.Start(layout)
	return err
}

// readLines starts the job, and emits all the lines.
func readLines(r *rowformat.Reader, layout *rowformat.Layout) error {
	if err := start(r, layout); err != nil {
		return err
	}
	if err := r.EmitUntilEnd(func(data []byte, _ bitmap.Census) int { return wholeLines(data) }); err != nil {
		return err
	}
	return r.Emit(len(r.Data), nil)
}

func wholeLines(data []byte) int {
	return csvscan.WholeRows(data, csvscan.Syntax{Quoting: csvscan.NoQuotes})
}

// asWritten is the part of a dialect that all logs share.
type asWritten struct{}

func (asWritten) AppendRow(dst, text []byte) []byte { return append(dst, text...) }

func (asWritten) WhyLong([]byte) error { return nil }

// A lineTrier hands one line to a sink. An error makes the line a bad row.
type lineTrier func(sink rowformat.Sink, line int, text []byte, lineEnd string) error

// splitLines tries each line of a block that is not blank, and is no comment in a log that has those.
func splitLines(block rowformat.Block, sink rowformat.Sink, hasComments bool, try lineTrier) error {
	allUTF8 := block.Census.IsASCII || bulk.ValidUTF8(block.Data)
	for data, line := block.Data, block.Line; len(data) > 0; line++ {
		text, lineEnd := cutLine(data, block.Census.HasLoneCR)
		data = data[len(text)+len(lineEnd):]
		var err error
		switch {
		case len(text) == 0 || text[0] <= ' ' && len(bytes.TrimSpace(text)) == 0:
		case hasComments && text[0] == '#':
		case !allUTF8 && !utf8.Valid(text):
			err = rowerr.NotUTF8("the line is not UTF-8")
		default:
			err = try(sink, line, text, lineEnd)
		}
		if err != nil {
			if err := sink.Reject(line, text, lineEnd, err); err != nil {
				return err
			}
		}
	}
	return nil
}

func cutLine(data []byte, hasLoneCR bool) (text []byte, lineEnd string) {
	var end int
	if hasLoneCR {
		end = bytes.IndexAny(data, "\r\n")
	} else if end = bytes.IndexByte(data, '\n'); end > 0 && data[end-1] == '\r' {
		end--
	}
	if end < 0 {
		return data, ""
	}
	return data[:end], csvscan.LineEnd(data[end:])
}

// cutQuoted cuts a text that starts with a quote after the quote that closes it.
// The content is as it was written, with its backslashes.
func cutQuoted(text string) (content, rest string, closed bool) {
	for end := 1; ; end++ {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", "", false
		}
		end += next
		backslashes := 0
		for text[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return text[1:end], text[end+1:], true
		}
	}
}

// unescape undoes escapes such as \" and \n and \xC3\xA9. A backslash that
// starts none stands for itself, and so do all if the result would not be UTF-8.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for rest := text; rest != ""; {
		c, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case err != nil:
			plain, rest = append(plain, rest[0]), rest[1:]
		case isRune:
			plain, rest = utf8.AppendRune(plain, c), tail
		default:
			plain, rest = append(plain, byte(c)), tail
		}
	}
	if !utf8.Valid(plain) {
		return text
	}
	return mem.String(plain)
}
