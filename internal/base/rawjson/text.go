package rawjson

import (
	"encoding/binary"
	"math/bits"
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
		read, written := unescapeLetters(dst[n:], rest)
		n, rest = n+written, rest[read:]
		switch {
		case rest == "":
		case rest[0] != '\\':
			plain, _, _ := strings.Cut(rest, `\`)
			n, rest = n+copy(dst[n:], plain), rest[len(plain):]
		case rest[1] != 'u':
			dst[n] = unescaped[rest[1]]
			n, rest = n+1, rest[2:]
		default:
			r := codeUnit(rest)
			rest = rest[6:]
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

// unescapeLetters decodes what an escaped text in Cyrillic, Greek, Arabic or Hebrew mostly consists of: escapes
// of characters that take two bytes, with a few spaces and marks between them. It makes no calls, and so keeps
// all that it needs in registers. It returns how many bytes it has read, and how many written.
func unescapeLetters(dst []byte, text string) (read, written int) {
	const escape, maxPlainRun = '\\' | 'u'<<8, 3
	for plainRun := 0; read+8 <= len(text) && written+2 <= len(dst) && plainRun < maxPlainRun; {
		word := wordAt(text, read)
		if byte(word) != '\\' {
			dst[written] = byte(word)
			read, written, plainRun = read+1, written+1, plainRun+1
			continue
		}
		r := hexValue(bits.ReverseBytes32(uint32(word >> 16)))
		if uint16(word) != escape || r < 0x80 || r >= 0x800 {
			break
		}
		dst[written], dst[written+1] = 0xc0|byte(r>>6), 0x80|byte(r)&0x3f
		read, written, plainRun = read+6, written+2, 0
	}
	return read, written
}

// codeUnit reads the \uXXXX that escape starts with.
func codeUnit(escape string) rune { return hexValue(binary.BigEndian.Uint32(mem.Bytes(escape[2:6]))) }

// hexValue reads four hexadecimal digits at once, of which the first is in the top byte.
func hexValue(digits uint32) rune {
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
