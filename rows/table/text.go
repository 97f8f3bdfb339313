// Package table lays out text for a terminal: control codes made visible, wide
// characters measured, and rows aligned in columns.
package table

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Escape spells out what a terminal would obey rather than show: control
// codes, changes of writing direction, and bytes that are not UTF-8.
func Escape(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isControl(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns how many columns escaped text takes on a terminal.
func Width(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// Truncate shortens escaped text to at most width columns, ending it in "…".
func Truncate(text string, width int) string {
	if width <= 0 {
		return ""
	}
	used, fits, state := 0, 0, -1
	for rest := text; rest != ""; {
		var columns int
		_, rest, columns, state = uniseg.FirstGraphemeClusterInString(rest, state)
		switch used += columns; {
		case used < width:
			fits = len(text) - len(rest)
		case used > width:
			return text[:fits] + "…"
		}
	}
	return text
}
