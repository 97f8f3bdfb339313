package lang

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendText writes a scalar as text: a number in its shortest form, a time as
// RFC 3339 in zone. Any other value writes nothing.
func (v Value) AppendText(dst []byte, zone *time.Location) []byte {
	switch v.Kind() {
	case Text:
		return append(dst, v.Text()...)
	case Number:
		return v.appendNumber(dst)
	case Boolean:
		return strconv.AppendBool(dst, v.Bool())
	case Duration:
		return append(dst, v.Duration().String()...)
	case Time:
		if zone == nil {
			zone = time.UTC
		}
		return v.Time().In(zone).AppendFormat(dst, time.RFC3339Nano)
	}
	return dst
}

// String spells a scalar or list as a condition would. It is for people:
// a very large or cyclic collection is cut short.
func (v Value) String() string { return string(v.appendSpelling(nil)) }

// longestSpelling is more than a screen, and ends the walk of a cyclic value.
const longestSpelling = 4096

func (v Value) appendSpelling(dst []byte) []byte {
	start := len(dst) + 1
	separate := func() bool {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
		if len(dst) > longestSpelling {
			dst = append(dst, "…"...)
			return false
		}
		return true
	}
	switch v.Kind() {
	case Null, Failure:
		return append(dst, v.Kind().String()...)
	case Text:
		return append(dst, QuoteText(v.Text())...)
	case List:
		dst = append(dst, '[')
		for element := range v.Elements() {
			if !separate() {
				break
			}
			dst = element.appendSpelling(dst)
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for key, member := range v.Members() {
			if !separate() {
				break
			}
			dst = member.appendSpelling(append(append(dst, QuoteText(key)...), ": "...))
		}
		return append(dst, '}')
	}
	return v.AppendText(dst, nil)
}

// QuoteText returns s as a literal: in single quotes, unless it holds
// characters that only an escape can show.
func QuoteText(s string) string {
	if Printable(s) == s {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return doubleQuoted(s)
}

func doubleQuoted(s string) string {
	return `"` + Printable(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s)) + `"`
}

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

// IsReserved reports whether word, in any case, can be a field only in backticks.
func IsReserved(word string) bool {
	return isOneOf(word, "and", "or", "not", "in", "is", "null", "true", "false")
}

// ForeignValue returns how to write the value that word is in other languages,
// such as null for None, or "" if it is none.
func ForeignValue(word string) string {
	switch {
	case word == "None", word == "undefined":
		return "null"
	case isOneOf(word, "current_date", "current_timestamp"):
		return strings.ToLower(word) + "()"
	}
	return ""
}

// StartsName reports whether a bare name can start with r.
func StartsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// ContinuesName reports whether r can follow the start of a bare name.
func ContinuesName(r rune) bool { return StartsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return StartsName(first) && !strings.ContainsFunc(s, func(r rune) bool { return !ContinuesName(r) })
}

// QuoteName returns a field's name as a condition writes it: bare if it can be.
func QuoteName(name string) string {
	if isWord(name) && !IsReserved(name) {
		return name
	}
	return backticked(name)
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }
