package rawjson

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// unescaped maps the letter of each short escape to the byte it stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// Text returns the content of a valid JSON string. It shares the bytes of
// quoted if that has no escapes.
func Text(quoted string) string {
	if text := quoted[1 : len(quoted)-1]; strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return mem.String(AppendText(make([]byte, 0, len(quoted)), quoted))
}

// AppendText appends the content of a valid JSON string to dst.
func AppendText(dst []byte, quoted string) []byte {
	rest := quoted[1 : len(quoted)-1]
	// No escape is shorter than what it stands for, so this is room enough.
	n := len(dst)
	dst = slices.Grow(dst, len(rest))[:n+len(rest)]
	for rest != "" {
		switch {
		case rest[0] != '\\':
			size := plainPrefix(rest)
			n, rest = n+copy(dst[n:], rest[:size]), rest[size:]
		case rest[1] != 'u':
			dst[n] = unescaped[rest[1]]
			n, rest = n+1, rest[2:]
		default:
			r := codeUnit(rest)
			rest = rest[6:]
			if 0x80 <= r && r < 0x800 { // the alphabets, for which EncodeRune would be a call
				dst[n], dst[n+1] = 0xc0|byte(r>>6), 0x80|byte(r)&0x3f
				n += 2
				continue
			}
			if utf16.IsSurrogate(r) && strings.HasPrefix(rest, `\u`) {
				if pair := utf16.DecodeRune(r, codeUnit(rest)); pair != utf8.RuneError {
					r, rest = pair, rest[6:]
				}
			}
			n += utf8.EncodeRune(dst[n:], r)
		}
	}
	return dst[:n]
}

// plainPrefix returns the length of what comes before the first backslash in text, which does not start with one.
func plainPrefix(text string) int {
	if len(text) > 1 && text[1] == '\\' { // as after the space between two escaped words
		return 1
	}
	if i := strings.IndexByte(text, '\\'); i >= 0 {
		return i
	}
	return len(text)
}

// codeUnit reads the \uXXXX that escape starts with, all four digits at once.
func codeUnit(escape string) rune {
	digits := binary.BigEndian.Uint32(mem.Bytes(escape[2:6]))
	digits = digits&0x0f0f0f0f + digits>>6&0x01010101*9 // The low half of a or A is 1.
	digits = (digits | digits>>4) & 0x00ff00ff
	return rune(uint16(digits | digits>>8))
}

// AppendQuoted appends text to dst as a JSON string, escaping only what JSON
// demands. A byte that is not UTF-8 becomes U+FFFD.
func AppendQuoted(dst []byte, text string) []byte {
	if skipPlain(text, 0) == len(text) {
		return append(append(append(dst, '"'), text...), '"')
	}
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	return AppendQuotedUTF8(dst, text)
}

// AppendQuotedUTF8 is [AppendQuoted] for text that is known to be UTF-8.
func AppendQuotedUTF8(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for {
		i := skipUnescaped(text, 0)
		dst = append(dst, text[:i]...)
		if i == len(text) {
			return append(dst, '"')
		}
		dst, text = appendEscape(dst, text[i]), text[i+1:]
	}
}

func appendEscape(dst []byte, c byte) []byte {
	const hex = "0123456789abcdef"
	if i := strings.IndexByte("\"\\\b\f\n\r\t", c); i >= 0 {
		return append(dst, '\\', `"\bfnrt`[i])
	}
	return append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
}

// AppendCompact appends a valid span to dst without the space between its parts.
func AppendCompact(dst []byte, span string) []byte {
	start := 0
	for i := 0; i < len(span); {
		switch {
		case span[i] == '"':
			i = stringEnd(span, i)
		case span[i] <= ' ':
			dst = append(dst, span[start:i]...)
			i = skipSpace(span, i)
			start = i
		default:
			i++
		}
	}
	return append(dst, span[start:]...)
}
