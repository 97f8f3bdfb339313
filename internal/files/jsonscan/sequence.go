// Package jsonscan finds where the rows of a sequence of JSON objects begin and
// end, in text that may be damaged and may stop anywhere.
package jsonscan

import (
	"bytes"
	"errors"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
)

// usualRow is how far to look across lines for an object's closing brace.
// Looking further would cost too much in a file whose braces never balance.
const usualRow = 4 << 10

// hugeRow is how much of a row that has not ended is searched for damage.
const hugeRow = 4 << 20

// Next returns the length of the row that data starts with, in a sequence of
// objects laid out in any way. If more text may follow and could change the
// answer, it returns -1.
//
// A damaged row ends where its braces balance, if another row starts there on
// the same line. Otherwise it is the rest of its line. If that is a lone brace,
// the row was pretty-printed, and runs to the next line that starts with one.
func Next(data []byte, final bool) int {
	if data[0] == '{' {
		end := balance(data)
		if abuts(data, end, final) {
			return end
		}
		if !final && end < 0 && isHugeAndOpen(data) {
			return -1
		}
		if length, undecided := validObject(data, end, final); undecided {
			return -1
		} else if length > 0 {
			return length
		}
	}
	length := bytes.IndexAny(data, "\r\n")
	if length >= 0 && string(bytes.TrimRight(data[:length], " \t")) == "{" {
		length = bytes.Index(data, []byte("\n{"))
	}
	if length < 0 {
		if !final {
			return -1
		}
		length = len(data)
	}
	return len(bytes.TrimRight(data[:length], "\r\n"))
}

// balance returns where the braces that data starts with balance, or -1 if
// that is neither near nor on the first line.
func balance(data []byte) int {
	for size := usualRow; ; size *= 4 {
		window := data[:min(len(data), size)]
		if end := rawjson.ValueEnd(mem.String(window), 0); end > 0 || size >= len(data) || !isOneLine(window) {
			return end
		}
	}
}

func isOneLine(text []byte) bool {
	return bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') < 0
}

// abuts reports whether the braces that balance at end, if any do, are on one
// line with the start of the next row or the end of the text. Finding such rows
// takes no validation, which is left to the workers.
func abuts(data []byte, end int, final bool) bool {
	if end < 0 {
		return false
	}
	rest := bytes.TrimLeft(data[end:], " \t")
	return (len(rest) == 0 && final || len(rest) > 0 && rest[0] == '{') && isOneLine(data[:end])
}

// isHugeAndOpen reports whether data is the sound start of a very long object.
// Validating all of it every time it has grown would take seconds.
func isHugeAndOpen(data []byte) bool {
	if len(data) <= hugeRow {
		return false
	}
	_, err := rawjson.Validate(mem.String(data[:hugeRow]), rawjson.DefaultDepth)
	fault, _ := errors.AsType[*rawjson.SyntaxError](err)
	return fault != nil && fault.Offset > hugeRow-usualRow && rawjson.ValueEnd(mem.String(data), 0) < 0
}

// validObject returns the length of the object that data starts with, or 0 if
// it is damaged or is followed on its line by anything but another object. Its
// braces balance at end, if that is positive.
func validObject(data []byte, end int, final bool) (length int, undecided bool) {
	text := mem.String(data)
	if end > 0 {
		text = text[:end]
	}
	object, err := rawjson.Validate(text, rawjson.DefaultDepth)
	if fault, ok := errors.AsType[*rawjson.SyntaxError](err); ok && startsNonFinite(text[fault.Offset:]) {
		text = maskedObject(text)
		object, err = rawjson.Validate(text, rawjson.DefaultDepth)
	}
	if fault, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		if fault.Cause == rawjson.Truncated {
			return 0, !final
		}
		// The fault may be no more than the start of the next row.
		if before := strings.TrimRight(text[:fault.Offset], " \t\r\n"); strings.HasSuffix(before, "}") {
			object, err = rawjson.Validate(before, rawjson.DefaultDepth)
		}
		if err != nil {
			// Only a whole line shows that a token is wrong rather than cut short.
			return 0, !final && !bytes.ContainsAny(data[fault.Offset:], "\r\n")
		}
	}
	switch rest := bytes.TrimLeft(data[len(object):], " \t"); {
	case len(rest) == 0:
		return len(object), !final
	case rest[0] == '{' || IsSpace(rest[0]):
		return len(object), false
	}
	return 0, false
}

// maskedObject returns text with NaN and Infinity masked, as far as the object
// that it starts with can reach: to the next line that starts with a brace after one.
func maskedObject(text string) string {
	for end := 0; ; {
		i := strings.Index(text[end:], "\n{")
		if i < 0 {
			return MaskNonFinite(text)
		}
		end += i + len("\n{")
		if strings.HasSuffix(strings.TrimRight(text[:end-1], " \t\r\n"), "}") {
			return MaskNonFinite(text[:end])
		}
	}
}

// WholeRows returns the length of the complete rows in data, which starts at a
// row of a sequence. Unless it is eager it may leave out the last of them.
func WholeRows(data []byte, eager bool) int {
	data = bytes.TrimSuffix(data, []byte{'\r'}) // its LF may be yet to come
	end := lastSureStart(data)
	if end > 0 && !eager {
		return end
	}
	for pos := end; pos < len(data); {
		if c := data[pos]; IsSpace(c) {
			pos++
			if c == '\n' || c == '\r' {
				end = pos
			}
			continue
		}
		length := Next(data[pos:], false)
		if length < 0 {
			break
		}
		pos += length
		if rest := bytes.TrimLeft(data[pos:], " \t"); len(rest) > 0 && rest[0] == '{' {
			end = len(data) - len(rest)
		}
	}
	return end
}

// lastSureStart finds the last line that starts with '{' after a '}'. No string
// holds a line break and no value holds "}{", so a row starts there whatever
// came before.
func lastSureStart(data []byte) int {
	for end := len(data) - 1; end > 0; {
		if end = bytes.LastIndexByte(data[:end], '\n'); end < 0 {
			break
		}
		if data[end+1] == '{' && bytes.HasSuffix(bytes.TrimRight(data[:end], " \t\r\n"), []byte{'}'}) {
			return end + 1
		}
	}
	return 0
}

// IsSpace reports whether c is white space to JSON.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
