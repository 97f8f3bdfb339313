package lang

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsift/rowsift/internal/mem"
)

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Composed returns s with its accents composed (NFC).
func Composed(s string) string {
	if HasNoMarks(s) {
		return s
	}
	return norm.NFC.String(s)
}

// HasNoMarks reports whether s keeps to the Latin letters and CJK ideographs, which NFC leaves alone.
func HasNoMarks(s string) bool {
	for i := range len(s) {
		// Such are the first bytes from U+0300 on, save those of U+4000 to U+9FFF.
		if s[i] >= 0xcc && s[i]-0xe4 > 0xe9-0xe4 {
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
