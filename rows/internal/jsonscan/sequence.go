// Package jsonscan finds where the rows of a sequence of JSON objects begin and
// end, in text that may be damaged and may stop anywhere.
package jsonscan

import (
	"bytes"
	"errors"

	"github.com/rowsift/rowsift/internal/mem"
	"github.com/rowsift/rowsift/nested/rawjson"
)

// usualRow is how far to look for an object's closing brace before validating.
// Looking further would cost too much in a file whose braces never balance.
const usualRow = 4 << 10

// Next returns the length of the row that data starts with, in a sequence of
// objects laid out in any way. If more text may follow and could change the
// answer, it returns -1.
//
// A damaged row is the rest of its line. If that is a lone brace, the row was
// pretty-printed, and runs to the next line that starts with one.
func Next(data []byte, final bool) int {
	length, undecided := validObject(data, final)
	switch {
	case undecided:
		return -1
	case length > 0:
		return length
	}
	length = bytes.IndexAny(data, "\r\n")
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

// validObject returns the length of the object that data starts with, or 0 if
// it is damaged or is followed on its line by anything but another object.
func validObject(data []byte, final bool) (length int, undecided bool) {
	if data[0] != '{' {
		return 0, false
	}
	text := mem.String(data)
	if end := rawjson.ValueEnd(text[:min(len(text), usualRow)], 0); end > 0 {
		text = text[:end]
	}
	object, err := rawjson.Validate(text, rawjson.DefaultDepth)
	if fault, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		if fault.Cause == rawjson.Truncated {
			return 0, !final
		}
		// The fault may be no more than the start of the next row.
		if object, err = rawjson.Validate(text[:fault.Offset], rawjson.DefaultDepth); err != nil {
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
			if pos++; c == '\n' || c == '\r' {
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
