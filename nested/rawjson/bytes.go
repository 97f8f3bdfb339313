package rawjson

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/mem"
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

// skipPlain returns the offset of the first quote, backslash, control
// character or byte outside ASCII from i on, or else the end of text.
func skipPlain(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := binary.LittleEndian.Uint64(mem.Bytes(text)[i:])
		// A borrow can mark a wrong byte, but only after a right one.
		if found := (w | (w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones) | (w - ' '*ones)) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] < utf8.RuneSelf && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// hexValue returns the value of a hexadecimal digit, or -1.
func hexValue(c byte) rune {
	switch {
	case isDigit(c):
		return rune(c - '0')
	case c|0x20-'a' < 6:
		return rune(c|0x20-'a') + 10
	}
	return -1
}
