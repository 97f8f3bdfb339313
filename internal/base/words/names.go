package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Adjoin joins pieces of source, with a space where two would run together.
func Adjoin(pieces ...string) string {
	var b strings.Builder
	for _, piece := range pieces {
		if RunTogether(b.String(), piece) {
			b.WriteByte(' ')
		}
		b.WriteString(piece)
	}
	return b.String()
}

// RunTogether reports whether two texts would make one word if they were joined.
func RunTogether(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return ContinuesName(last) && ContinuesName(first) || last == first && strings.ContainsRune("'`-", last)
}

// LooseName returns the bare name that finds a column: load_kw for "Load (kW)".
func LooseName(column string) string {
	words := strings.FieldsFunc(column, func(r rune) bool { return !IsWordPart(r) })
	return strings.ToLower(strings.Join(words, "_"))
}

// IsWordPart reports whether r is a letter, a digit or an accent.
func IsWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// IsReserved reports whether word, in any case, can be a field only in backticks.
func IsReserved(word string) bool {
	return EqualsAnyFold(word, "and", "or", "not", "in", "is", "null", "true", "false")
}

// ForeignValue returns how to write the value that word is in other languages,
// such as null for None, or "" if it is none.
func ForeignValue(word string) string {
	switch {
	case word == "None", word == "undefined", word == "nil":
		return "null"
	case EqualsAnyFold(word, "current_date", "current_timestamp"):
		return strings.ToLower(word) + "()"
	}
	return ""
}

// StartsName reports whether a bare name can start with r.
func StartsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// ContinuesName reports whether r can follow the start of a bare name.
func ContinuesName(r rune) bool { return StartsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// IsName reports whether s is spelled as a bare name.
func IsName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return StartsName(first) && !strings.ContainsFunc(s, func(r rune) bool { return !ContinuesName(r) })
}
