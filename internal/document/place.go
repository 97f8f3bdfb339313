package document

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
)

// spaces are the characters that folding and indentation add, drop or change.
const spaces = " \t\r\n\u0085\u2028\u2029"

// Places tells where in the file the characters of one scalar stand.
//
// Whatever the style of quoting, each character of the value that is not a space
// comes from the next such character or escape in the file. So no style's rules
// for folding and indenting have to be known.
type Places struct {
	start int
	marks []mark
}

type mark struct {
	offset int       // in the value
	span   lang.Span // in the file
}

// Places lines up a scalar with the text of its file.
func (n *Node) Places(file string) Places {
	p, at := Places{start: n.Start}, n.content
	for offset, r := range n.Value {
		if strings.ContainsRune(spaces, r) {
			continue
		}
		size, isSpace := 0, true
		for isSpace && at+size < len(file) {
			at += size
			size, isSpace = n.quoting.next(file[at:])
		}
		p.marks = append(p.marks, mark{offset, lang.Span{Start: at, End: at + size}})
		at += size
	}
	return p
}

// next measures the character or escape that s starts with.
func (q quoting) next(s string) (size int, isSpace bool) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case q == doubledQuotes && strings.HasPrefix(s, "''"):
		return 2, false
	case q != backslashes || r != '\\':
		return size, strings.ContainsRune(spaces, r)
	}
	letter, size := utf8.DecodeRuneInString(s[1:])
	digits := map[rune]int{'x': 2, 'u': 4, 'U': 8}[letter]
	if digits == 0 {
		return 1 + size, strings.ContainsRune("tnrNLP"+spaces, letter)
	}
	size = min(2+digits, len(s))
	code, _ := strconv.ParseUint(s[2:size], 16, 32)
	if rest := s[size:]; code>>10 == 0xd800>>10 && len(rest) >= 6 && rest[:2] == `\u` {
		if low, _ := strconv.ParseUint(rest[2:6], 16, 32); low>>10 == 0xdc00>>10 {
			size += 6 // the two halves of one character
		}
	}
	return size, strings.ContainsRune(spaces, rune(code))
}

// Of returns the span of the file that a span of the value was written as, less any spaces at its ends.
func (p Places) Of(span lang.Span) lang.Span {
	first, end := p.index(span.Start), p.index(span.End)
	switch {
	case first < end:
		return p.marks[first].span.To(p.marks[end-1].span)
	case first < len(p.marks) && (first == 0 || p.marks[first].offset == span.Start):
		return lang.Span{Start: p.marks[first].span.Start, End: p.marks[first].span.Start}
	case first > 0:
		return lang.Span{Start: p.marks[first-1].span.End, End: p.marks[first-1].span.End}
	}
	return lang.Span{Start: p.start, End: p.start}
}

// index returns the first mark at or after an offset of the value.
func (p Places) index(offset int) int {
	i, _ := slices.BinarySearchFunc(p.marks, offset, func(m mark, offset int) int { return m.offset - offset })
	return i
}
