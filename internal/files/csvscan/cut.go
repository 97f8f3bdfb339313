package csvscan

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// tailSize is how much of a block's end is searched first: a few dozen rows.
const tailSize = 4 << 10

// WholeRows returns the length of the complete rows in data, which starts at a
// row and may stop anywhere.
func WholeRows(data []byte, syntax Syntax) int {
	text := strings.TrimSuffix(mem.String(data), "\r") // its LF may be yet to come
	switch {
	case syntax.Quoting == NoQuotes:
		return strings.LastIndexAny(text, "\r\n") + 1
	case syntax.Quoting == BackslashQuotes && strings.Contains(text, `\`):
		return lastRecordEnd(data[:len(text)], syntax)
	}
	delimiter := syntax.Delimiter

	// After a line break we are either between rows or inside quotes. If both
	// readings of the tail agree, what came before it does not matter.
	if tail := len(text) - tailSize; tail > 0 {
		if i := strings.IndexAny(text[tail:], "\r\n"); i >= 0 {
			from := tail + i + 1
			end := lastRowEnd(text, from, false, delimiter)
			if end > 0 && end == lastRowEnd(text, from, true, delimiter) {
				return end
			}
		}
	}
	return lastRowEnd(text, 0, false, delimiter)
}

// lastRecordEnd reads row after row, and returns the place after the last that has a line end.
func lastRecordEnd(data []byte, syntax Syntax) (end int) {
	for record := new(Record); ; end += record.Size {
		record.Read(data[end:], syntax)
		if record.Fault == Unclosed || record.Size == record.Length {
			return end
		}
	}
}

// lastRowEnd hops from quote to quote and returns the place after the last
// line end outside them, or 0.
func lastRowEnd(text string, pos int, quoted bool, delimiter byte) (end int) {
	for {
		if quoted {
			pos = Syntax{}.closingQuote(text, pos) + 1
			if pos == 0 {
				return end
			}
		}
		quote := len(text)
		if i := strings.IndexByte(text[pos:], '"'); i >= 0 {
			quote = pos + i
		}
		for i := quote - 1; i >= pos; i-- {
			if isLineEnd(text[i]) {
				end = i + 1
				break
			}
		}
		if quote == len(text) {
			return end
		}
		pos, quoted = quote+1, startsCell(text, quote, delimiter)
	}
}

func startsCell(text string, pos int, delimiter byte) bool {
	for pos > 0 && isPadding(text[pos-1], delimiter) {
		pos--
	}
	return pos == 0 || text[pos-1] == delimiter || isLineEnd(text[pos-1])
}
