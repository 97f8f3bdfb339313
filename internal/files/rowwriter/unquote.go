package rowwriter

import (
	"encoding/binary"
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/files/bulk"
)

// appendDelimitedString is appendDelimited for the content of a JSON string.
// The usual ones go straight from one spelling to the other, undecoded.
func appendDelimitedString(dst []byte, quoted string, delimiter byte, guardFormulas bool) []byte {
	text := quoted[1 : len(quoted)-1]
	if text == "" {
		return dst
	}
	start := len(dst)
	// No formula starts with a letter, a digit or a quote.
	if c := text[0]; c > '@' && c != '\\' || c-'0' <= 9 || strings.HasPrefix(text, `\"`) {
		if text[len(text)-1] != ' ' && !hasEither(text, '\\', delimiter) {
			return append(dst, text...)
		}
		var ok bool
		if dst, ok = appendRequoted(dst, text); ok {
			return dst
		}
	}
	// The room past the end of dst serves for decoding.
	decoded := bulk.AppendText(dst[:start], quoted)
	both := appendDelimited(decoded, mem.String(decoded[start:]), delimiter, guardFormulas)
	return append(both[:start], both[len(decoded):]...)
}

// appendRequoted puts text in quotes, unless it has an escape other than \".
func appendRequoted(dst []byte, text string) (_ []byte, ok bool) {
	dst = append(append(append(dst, '"'), text...), '"')
	for text != "" {
		i := 0
		if text[0] != '\\' {
			i = strings.IndexByte(text, '\\')
		}
		if i < 0 || text[i+1] != '"' {
			return dst, i < 0
		}
		dst[len(dst)-1-len(text)+i], text = '"', text[i+2:]
	}
	return dst, true
}

// hasEither reports whether text, which is not empty, holds a or b.
func hasEither(text string, a, b byte) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	inWord := func(w uint64) bool {
		x, y := w^uint64(a)*ones, w^uint64(b)*ones
		return ((x-ones)&^x|(y-ones)&^y)&highs != 0
	}
	data, n, le := mem.Bytes(text), len(text), binary.LittleEndian
	switch {
	case n < 4:
		return data[0] == a || data[0] == b || data[n/2] == a || data[n/2] == b || data[n-1] == a || data[n-1] == b
	case n <= 8:
		return inWord(uint64(le.Uint32(data))<<32 | uint64(le.Uint32(data[n-4:])))
	}
	for i := 0; i < n-8; i += 8 {
		if inWord(le.Uint64(data[i:])) {
			return true
		}
	}
	return inWord(le.Uint64(data[n-8:]))
}
