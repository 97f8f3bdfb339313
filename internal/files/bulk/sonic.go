//go:build (amd64 || arm64) && !go1.28 && !purego

package bulk

import (
	"slices"
	"unicode/utf8"

	"github.com/bytedance/sonic/unquote"
	sonicutf8 "github.com/bytedance/sonic/utf8"

	"github.com/rowsift/rowsift/internal/base/rawjson"
)

// minLength is the shortest text that repays the cost of a call into native code.
const minLength = 32

// ValidUTF8 reports whether data is all UTF-8.
func ValidUTF8(data []byte) bool {
	if len(data) < minLength {
		return utf8.Valid(data)
	}
	return sonicutf8.Validate(data)
}

// AppendText appends the content of a valid JSON string to dst.
func AppendText(dst []byte, quoted string) []byte {
	if len(quoted) >= minLength {
		dst = slices.Grow(dst, len(quoted))
		room := dst[len(dst):]
		if unquote.IntoBytes(quoted[1:len(quoted)-1], &room) == 0 {
			return dst[:len(dst)+len(room)]
		}
	}
	return rawjson.AppendText(dst, quoted)
}

// AppendQuoted appends text to dst exactly as [rawjson.AppendQuoted] does. It
// leaves only the check of UTF-8 to sonic, whose encoder allocates at each call.
func AppendQuoted(dst []byte, text string) []byte {
	if len(text) >= minLength && sonicutf8.ValidateString(text) {
		return rawjson.AppendQuotedUTF8(dst, text)
	}
	return rawjson.AppendQuoted(dst, text)
}
