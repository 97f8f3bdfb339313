package jsonscan

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// Python, among others, writes NaN, Infinity and -Infinity where JSON has no such numbers.
const nan, infinity = "NaN", "Infinity"

// AppendFinite appends text with null for each NaN, and for each Infinity a
// number too large to be anything else.
func AppendFinite(dst, text []byte) []byte {
	return replaceNonFinite(dst, mem.String(text), "null", "1e999")
}

// MaskNonFinite returns a copy of text in which NaN and Infinity are numbers of
// the same lengths, so that a validator's offsets hold for the text itself.
func MaskNonFinite(text string) string {
	return mem.String(replaceNonFinite(make([]byte, 0, len(text)), text, "0  ", "0       "))
}

// startsNonFinite reports whether text starts with NaN or Infinity, or ends in the middle of one.
func startsNonFinite(text string) bool {
	text = strings.TrimPrefix(text, "-")
	startsAs := func(word string) bool { return strings.HasPrefix(word, text[:min(len(text), len(word))]) }
	return text != "" && (startsAs(nan) || startsAs(infinity))
}

func replaceNonFinite(dst []byte, text, forNaN, forInfinity string) []byte {
	copied, inString := 0, false
	for i := 0; i < len(text); i++ {
		word, replacement := nan, forNaN
		switch c := text[i]; {
		case c == '"':
			inString = !inString
			continue
		case c == '\\':
			i++
			continue
		case inString || c != 'N' && c != 'I':
			continue
		case c == 'I':
			word, replacement = infinity, forInfinity
		}
		before, end := text[:i], i+len(word)
		if word == infinity {
			before = strings.TrimSuffix(before, "-")
		}
		// It must be a whole value: 1Infinity is no number.
		if strings.HasPrefix(text[i:], word) && isBoundary(before, len(before)-1) && isBoundary(text, end) {
			dst = append(append(dst, text[copied:i]...), replacement...)
			copied = end
		}
	}
	return append(dst, text[copied:]...)
}

func isBoundary(text string, i int) bool {
	return i < 0 || i >= len(text) || strings.IndexByte(":,[]} \t\r\n", text[i]) >= 0
}
