package rawjson

import (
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
	for {
		i := strings.IndexByte(rest, '\\')
		if i < 0 {
			return append(dst, rest...)
		}
		dst, rest = append(dst, rest[:i]...), rest[i:]
		if rest[1] != 'u' {
			dst, rest = append(dst, unescaped[rest[1]]), rest[2:]
			continue
		}
		r := codeUnit(rest)
		rest = rest[6:]
		if utf16.IsSurrogate(r) && strings.HasPrefix(rest, `\u`) {
			if pair := utf16.DecodeRune(r, codeUnit(rest)); pair != utf8.RuneError {
				r, rest = pair, rest[6:]
			}
		}
		dst = utf8.AppendRune(dst, r)
	}
}

// codeUnit reads the \uXXXX that escape starts with.
func codeUnit(escape string) rune {
	return hexValue(escape[2])<<12 | hexValue(escape[3])<<8 | hexValue(escape[4])<<4 | hexValue(escape[5])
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
