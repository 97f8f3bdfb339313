// Package csvscan cuts delimited text into rows and cells.
//
// It reads RFC 4180 and what people write instead. A line ends in LF, CRLF or
// CR. Spaces around a cell are no part of it. A quote opens a cell only at its
// start, so the one in `5" pipe` is an ordinary character.
package csvscan

import (
	"math/bits"
	"strings"

	"github.com/rowsift/rowsift/internal/base/bitmap"
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/words"
)

// MaxCells is how many cells of a row are kept; further ones are only counted.
// It is six times what a spreadsheet holds, and stops a row of nothing but
// delimiters from taking sixteen times its size in memory.
const MaxCells = 100_000

// A Fault is what is wrong with a row.
type Fault int

// The faults.
const (
	Sound          Fault = iota
	TextAfterQuote       // a quoted cell goes on after its closing quote
	Unclosed             // a quote never closes; the row is taken to end with that line
	Ragged               // the row does not have the header's cells
	JoinedLines          // quotes join lines that look like rows of their own
	OtherHeader          // the row has the header's names in another order
)

// A Record is one row, read a byte at a time with no header to go by.
type Record struct {
	Cells  []string
	Count  int  // of cells, which exceeds len(Cells) only past MaxCells
	Filled int  // Count without the empty cells at the end
	Length int  // in bytes, without the line end
	Size   int  // with it
	Quoted bool // some cell is in quotes
	Fault  Fault
}

// Read fills r from the row that data starts with. Its cells share data's bytes.
func (r *Record) Read(data []byte, syntax Syntax) {
	text := mem.String(data)
	*r = Record{Cells: r.Cells[:0]}
	for pos := 0; ; pos++ {
		var cell string
		cell, pos = r.readCell(text, pos, syntax)
		r.Count++
		if r.Count <= MaxCells {
			r.Cells = append(r.Cells, cell)
		}
		if cell != "" {
			r.Filled = r.Count
		}
		if pos == len(text) || text[pos] != syntax.Delimiter {
			r.Length, r.Size = pos, pos+len(LineEnd(data[pos:]))
			return
		}
	}
}

func (r *Record) readCell(text string, start int, syntax Syntax) (cell string, end int) {
	for start < len(text) && isPadding(text[start], syntax.Delimiter) {
		start++
	}
	if start == len(text) || text[start] != '"' || syntax.Quoting == NoQuotes {
		end = syntax.cellEnd(text, start)
		return syntax.content(syntax.trimEnd(text[start:end]), false, nil), end
	}
	closing := syntax.closingQuote(text, start+1)
	if closing < 0 {
		r.Fault = Unclosed
		end = Syntax{Delimiter: '\n'}.cellEnd(text, start)
		return text[start:end], end
	}
	end = syntax.cellEnd(text, closing+1)
	quoted := text[start+1 : closing]
	if syntax.trimEnd(text[closing+1:end]) == "" {
		r.Quoted = true
		return syntax.content(quoted, true, nil), end
	}
	// Much tab-separated text is written with no quoting at all: "Weird Al" Yankovic.
	// But "a \"big\" one" must not be read that way.
	if syntax.Delimiter != '\t' || strings.ContainsAny(quoted, "\t\r\n") || strings.HasSuffix(quoted, `\`) {
		r.Fault = TextAfterQuote
	}
	return syntax.trimEnd(text[start:end]), end
}

func (s Syntax) trimEnd(cell string) string {
	for cell != "" && isPadding(cell[len(cell)-1], s.Delimiter) {
		cell = cell[:len(cell)-1]
	}
	return cell
}

func (s Syntax) cellEnd(text string, pos int) int {
	for ; pos < len(text) && text[pos] != s.Delimiter && !isLineEnd(text[pos]); pos++ {
		if text[pos] == '\\' && s.isEscape(text, pos) {
			pos += max(1, len(LineEnd(mem.Bytes(text[pos+1:]))))
		}
	}
	return pos
}

// isEscape reports whether a backslash at pos makes text of the byte after it.
// Before other bytes it is text itself, so \N is still null and C:\temp a path.
func (s Syntax) isEscape(text string, pos int) bool {
	if s.Quoting != BackslashQuotes || text[pos] != '\\' || pos+1 == len(text) {
		return false
	}
	next := text[pos+1]
	return next == '"' || next == '\\' || next == s.Delimiter || isLineEnd(next)
}

// closingQuote returns the place of the first quote from pos on that is not doubled or escaped, or -1.
func (s Syntax) closingQuote(text string, pos int) int {
	for {
		i := strings.IndexByte(text[pos:], '"')
		if i < 0 {
			return -1
		}
		escaped := s.Quoting == BackslashQuotes && (i-len(strings.TrimRight(text[pos:pos+i], `\`)))%2 == 1
		pos += i + 1
		switch {
		case escaped:
		case pos == len(text) || text[pos] != '"':
			return pos - 1
		default:
			pos++
		}
	}
}

// content returns the text that a cell holds, given without its quotes. Exports write a code as
// the formula ="04100", so that a spreadsheet keeps its zero. That cell holds 04100.
// A text that has to be rewritten takes its memory from spare, which may be nil.
func (s Syntax) content(cell string, quoted bool, spare *arena) string {
	if quoted && cell == "NA" {
		return words.QuotedNA
	}
	cell = s.unescape(cell, quoted, spare)
	if rest, ok := strings.CutPrefix(cell, `="`); ok && s.Quoting != NoQuotes {
		if text, after, closed := strings.Cut(rest, `"`); closed && after == "" {
			return text
		}
	}
	return cell
}

func (s Syntax) unescape(cell string, quoted bool, spare *arena) string {
	if s.Quoting != BackslashQuotes || !strings.Contains(cell, `\`) {
		if quoted {
			return undouble(cell, spare)
		}
		return cell
	}
	plain := make([]byte, 0, len(cell))
	for i := 0; i < len(cell); i++ {
		if s.isEscape(cell, i) || quoted && cell[i] == '"' {
			i++
		}
		plain = append(plain, cell[i])
	}
	return mem.String(plain)
}

// An arena is memory for texts that are all given up together. A nil one allocates each text.
type arena []byte

func (a *arena) take(size int) []byte {
	if a == nil {
		return make([]byte, size)
	}
	if cap(*a)-len(*a) < size {
		*a = make([]byte, 0, 2*cap(*a)+size)
	}
	*a = (*a)[:len(*a)+size]
	return (*a)[len(*a)-size:]
}

// undouble writes each pair of quotes as one.
func undouble(cell string, spare *arena) string {
	if !strings.Contains(cell, `"`) {
		return cell
	}
	// Most pieces between quotes are short, as in JSON. Copying a fixed length and overwriting the excess saves a call.
	const short = 32
	var (
		marks      bitmap.Marks
		size, from int
		inPair     uint64 // all ones if the span starts after the first quote of a pair
	)
	plain := spare.take(len(cell))
	for at := 0; at < len(cell); at += bitmap.Span {
		quoteClass.Mark(cell, at, &marks)
		pairs := bitmap.Between(marks[0]) ^ inPair
		inPair = -(pairs >> (bitmap.Span - 1))
		for seconds := marks[0] &^ pairs; seconds != 0; seconds &= seconds - 1 {
			end := at + bits.TrailingZeros64(seconds)
			if end-from <= short && from+short <= len(cell) {
				piece := [short]byte(mem.Bytes(cell[from:]))
				*(*[short]byte)(plain[size:]) = piece
			} else {
				copy(plain[size:], cell[from:end])
			}
			size, from = size+end-from, end+1
		}
	}
	return mem.String(plain[:size+copy(plain[size:], cell[from:])])
}

var quoteClass = bitmap.NewClasses(`"`)

func trim(cell string) string {
	if cell != "" && (cell[0] <= ' ' || cell[len(cell)-1] <= ' ') {
		return strings.Trim(cell, " \t")
	}
	return cell
}

func isPadding(c, delimiter byte) bool { return (c == ' ' || c == '\t') && c != delimiter }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// LineEnd returns the line end that data starts with, if any.
func LineEnd(data []byte) string {
	switch {
	case len(data) == 0:
		return ""
	case data[0] == '\n':
		return "\n"
	case data[0] != '\r':
		return ""
	case len(data) > 1 && data[1] == '\n':
		return "\r\n"
	}
	return "\r"
}
