package rawjson

import (
	"math/bits"
	"strings"

	"github.com/rowsift/rowsift/internal/base/bitmap"
)

// ValueEnd returns the offset after the value that starts at text[i], or -1 if
// text ends inside a string, array or object. It follows quotes and brackets
// and validates nothing, so any bytes are safe to give it.
func ValueEnd(text string, i int) int {
	switch text[i] {
	case '"':
		return stringEnd(text, i)
	case '{', '[':
		if bitmap.HasVectors {
			return containerEnd(text, i)
		}
		return containerEndPlain(text, i)
	}
	for i < len(text) && text[i] > ' ' && text[i] != ',' && text[i] != ']' && text[i] != '}' {
		i++
	}
	return i
}

func stringEnd(text string, i int) int {
	i = skipPlain(text, i+1)
	if i < len(text) && text[i] == '"' {
		return i + 1
	}
	for {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return -1
		}
		before := text[i : i+n]
		i += n + 1
		if backslashes := len(before) - len(strings.TrimRight(before, `\`)); backslashes%2 == 0 {
			return i
		}
	}
}

func containerEndPlain(text string, i int) int {
	for depth := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = stringEnd(text, i) - 1
			if i < 0 {
				return -1
			}
		case '\\':
			i++
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

var bracketClasses = bitmap.NewClasses(`"`, `\`, "[{", "]}")

// containerEnd gives the same result as containerEndPlain, 64 bytes at a time.
func containerEnd(text string, i int) int {
	var (
		marks      bitmap.Marks
		depth      int
		inString   uint64 // all ones if the span starts inside a string
		escapeNext uint64 // 1 if it starts with an escaped byte
	)
	for ; i < len(text); i += bitmap.Span {
		bracketClasses.Mark(text, i, &marks)
		quotes, backslashes, opens, closes := marks[0], marks[1], marks[2], marks[3]
		escaped := escapedBy(backslashes&^escapeNext) | escapeNext
		escapeNext = backslashes &^ escaped >> lastBit
		quoted := bitmap.Between(quotes&^escaped) ^ inString
		inString = -(quoted >> lastBit)
		for b := (opens | closes) &^ (quoted | escaped); b != 0; b &= b - 1 {
			if b&-b&opens != 0 {
				depth++
				continue
			}
			depth--
			if depth == 0 {
				return i + bits.TrailingZeros64(b) + 1
			}
		}
	}
	return -1
}
