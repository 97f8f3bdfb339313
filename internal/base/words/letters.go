package words

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if binary.LittleEndian.Uint64(mem.Bytes(s))&0x8080808080808080 != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// ShortText holds most names and codes, and is quick to clear on the stack.
const ShortText = 64

// LowerASCII returns s in lower case, held in buffer, if s is short and ASCII.
func LowerASCII(buffer *[ShortText]byte, s string) (string, bool) { return shiftCase(buffer, s, 'A') }

// UpperASCII returns s in upper case, held in buffer, if s is short and ASCII.
func UpperASCII(buffer *[ShortText]byte, s string) (string, bool) { return shiftCase(buffer, s, 'a') }

func shiftCase(buffer *[ShortText]byte, s string, from byte) (string, bool) {
	if len(s) > len(buffer) {
		return "", false
	}
	var seen byte
	for i := range len(s) {
		c := s[i]
		if seen |= c; c-from < 26 {
			c ^= 'a' - 'A'
		}
		buffer[i] = c
	}
	return mem.String(buffer[:len(s)]), seen < utf8.RuneSelf
}

// EqualsAnyFold compares s with ASCII words, whatever its case.
func EqualsAnyFold(s string, words ...string) bool {
	for _, word := range words {
		if len(word) == len(s) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}
