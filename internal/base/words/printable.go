package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Printable escapes what could move a terminal's cursor or reorder its text.
func Printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, needsEscape) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\n', r == '\r', r == '\t':
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		case needsEscape(r):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func needsEscape(r rune) bool {
	return unicode.IsControl(r) || r >= 0x61c && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Excerpt returns s, printable and short enough to stand in a sentence.
func Excerpt(s string) string {
	const longest = 60
	count := 0
	for i := range s {
		if count++; count > longest {
			return Printable(s[:i]) + "…"
		}
	}
	return Printable(s)
}
