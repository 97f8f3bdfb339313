package words

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// Multiplying a byte by ones repeats it across a word.
const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

func firstWord(s string) uint64 { return binary.LittleEndian.Uint64(mem.Bytes(s)) }

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if firstWord(s)&highs != 0 {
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

// Length is [utf8.RuneCountInString]. It passes over ASCII a word at a time.
func Length(s string) int {
	length := len(s)
	for len(s) >= 8 {
		if len(s) >= 32 && (firstWord(s)|firstWord(s[8:])|firstWord(s[16:])|firstWord(s[24:]))&highs == 0 {
			s = s[32:]
			continue
		}
		s = s[bits.TrailingZeros64(firstWord(s)&highs)/8:]
		for s != "" && s[0] >= utf8.RuneSelf {
			_, size := utf8.DecodeRuneInString(s)
			s, length = s[size:], length-(size-1)
		}
	}
	return length - len(s) + utf8.RuneCountInString(s)
}

// AppendShifted changes the case of the 26 letters that start at from, which is 'A' or 'a'. It appends the
// start of s to dst eight bytes at a time, for as long as those are ASCII, and returns the rest.
func AppendShifted(dst []byte, s string, from byte) (_ []byte, rest string) {
	for ; len(s) >= 8 && firstWord(s)&highs == 0; s = s[8:] {
		word := firstWord(s)
		letters := (word + uint64(0x80-from)*ones) &^ (word + uint64(0x80-from-26)*ones) & highs
		dst = binary.LittleEndian.AppendUint64(dst, word^letters>>2)
	}
	return dst, s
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
