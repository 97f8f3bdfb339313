package rawjson

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// Multiplying a byte by ones repeats it across a word.
const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

func isDigit(c byte) bool { return c-'0' <= 9 }

func isSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t')
}

func skipSpace(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func wordAt(text string, i int) uint64 { return binary.LittleEndian.Uint64(mem.Bytes(text[i : i+8])) }

func skipDigits(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := wordAt(text, i) ^ '0'*ones
		if found := (w | (w + (0x80-10)*ones)) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

// needEscape sets the high bit of the first quote, backslash or control
// character in w. Bytes after that one, and those outside ASCII, may be marked too.
func needEscape(w uint64) uint64 {
	return (w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones) | (w - ' '*ones)
}

// skipUnescaped returns the offset of the first quote, backslash or control
// character from i on, or else the end of text.
func skipUnescaped(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := wordAt(text, i)
		if found := needEscape(w) &^ w & highs; found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// skipPlain is like skipUnescaped, but also stops at a byte outside ASCII.
func skipPlain(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := wordAt(text, i)
		if found := (needEscape(w) | w) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] < utf8.RuneSelf && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// hexDigits is a table so that the vector code can use it too.
var hexDigits = func() (table [256]bool) {
	for _, c := range "0123456789ABCDEFabcdef" {
		table[c] = true
	}
	return table
}()

func isHex(c byte) bool { return hexDigits[c] }
