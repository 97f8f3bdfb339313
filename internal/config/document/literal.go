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

// A Literal is a scalar as it is written in its file. It maps offsets between the two.
//
// Whatever the style of quoting, each character of the value that is not a space
// comes from the next such character or escape in the file. So no style's rules
// for folding and indenting have to be known.
type Literal struct {
	*Node
	// Span is where the scalar stands in the file, with its quotes and without its anchor or tag.
	Span lang.Span

	file    string
	linedUp []character
}

type character struct{ inValue, inFile lang.Span }

// Literal lines up a scalar with the text of its file.
func (n *Node) Literal(file string) *Literal {
	l, end := &Literal{Node: n, file: file}, n.content
	if n.quote == "" && strings.HasPrefix(file[n.content:], n.Value) {
		// Most scalars stand in the file as they are, and nobody asks for a place within them.
		end += len(strings.TrimRight(n.Value, spaces))
	} else if all := l.characters(); len(all) > 0 {
		end = all[len(all)-1].inFile.End
	}
	if n.quote != "" && n.quote != blockQuote {
		end = min(len(file), l.skipSpaces(end)+len(n.quote))
	}
	l.Span = lang.Span{Start: n.open, End: end}
	return l
}

// characters returns those that are not spaces.
func (l *Literal) characters() []character {
	if l.linedUp != nil {
		return l.linedUp
	}
	l.linedUp = make([]character, 0, len(l.Value))
	at := l.content
	for offset, size := 0, 0; offset < len(l.Value); offset += size {
		var r rune
		r, size = utf8.DecodeRuneInString(l.Value[offset:])
		if strings.ContainsRune(spaces, r) {
			continue
		}
		start := l.skipSpaces(at)
		length, _ := l.measure(start)
		at = start + length
		inValue, inFile := lang.Span{Start: offset, End: offset + size}, lang.Span{Start: start, End: at}
		l.linedUp = append(l.linedUp, character{inValue, inFile})
	}
	return l.linedUp
}

func (n *Node) hasBackslashEscapes() bool { return strings.HasPrefix(n.quote, `"`) }
func (n *Node) doublesQuotes() bool       { return n.format == yamlFormat && n.quote == "'" }

// skipSpaces returns the first offset from at on where the file has neither a space nor an escape for one.
func (l *Literal) skipSpaces(at int) int {
	for {
		size, isSpace := l.measure(at)
		if !isSpace {
			return at
		}
		at += size
	}
}

// measure returns the length of the character or the escape at an offset of the file.
func (l *Literal) measure(at int) (size int, isSpace bool) {
	s := l.file[at:]
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case l.doublesQuotes() && strings.HasPrefix(s, "''"):
		return 2, false
	case r != '\\' || !l.hasBackslashEscapes():
		return size, strings.ContainsRune(spaces, r)
	case l.format == goFormat:
		return measureGoEscape(s)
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

// measureGoEscape is measure for Go, where several escapes may make one character: "\xc3\xa9" is é.
func measureGoEscape(s string) (size int, isSpace bool) {
	var encoded []byte
	var ends []int
	for rest := s; !utf8.FullRune(encoded); {
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		if len(encoded) == 0 && (isRune || err != nil) {
			return max(1, len(s)-len(tail)), strings.ContainsRune(spaces, r)
		} else if isRune || err != nil {
			break
		}
		encoded, ends, rest = append(encoded, byte(r)), append(ends, len(s)-len(tail)), tail
	}
	r, bytes := utf8.DecodeRune(encoded)
	return ends[bytes-1], strings.ContainsRune(spaces, r)
}

// FileSpan returns the span of the file that a span of the value was written as, less any spaces at its ends.
func (l *Literal) FileSpan(span lang.Span) lang.Span {
	first, end := l.index(span.Start), l.index(span.End)
	at := l.Start
	switch {
	case first < end:
		return l.characters()[first].inFile.To(l.characters()[end-1].inFile)
	case first < len(l.characters()) && (first == 0 || l.characters()[first].inValue.Start == span.Start):
		at = l.characters()[first].inFile.Start
	case first > 0:
		at = l.characters()[first-1].inFile.End
	}
	return lang.Span{Start: at, End: at}
}

// Unfolded returns the value with a line break in place of each space that the format has made of one.
func (l *Literal) Unfolded() string {
	value := []byte(l.Value)
	for i := 1; i < len(l.characters()); i++ {
		before, after := l.characters()[i-1], l.characters()[i]
		isOneSpace := l.Value[before.inValue.End:after.inValue.Start] == " "
		if isOneSpace && strings.Contains(l.file[before.inFile.End:after.inFile.Start], "\n") {
			value[before.inValue.End] = '\n'
		}
	}
	return string(value)
}

// index returns the first character at or after an offset of the value.
func (l *Literal) index(offset int) int {
	byStart := func(c character, offset int) int { return c.inValue.Start - offset }
	i, _ := slices.BinarySearchFunc(l.characters(), offset, byStart)
	return i
}

// Cursor returns the offset in the value of a cursor in the file. It is one past the
// value's end if the cursor follows a space that the format drops, as in "filter: a and ".
func (l *Literal) Cursor(fileOffset int) int {
	byEnd := func(c character, past int) int { return c.inFile.End - past }
	next, _ := slices.BinarySearchFunc(l.characters(), fileOffset+1, byEnd)
	switch {
	case next > 0 && l.characters()[next-1].inFile.End == fileOffset:
		return l.characters()[next-1].inValue.End
	case next < len(l.characters()) && (next == 0 || l.characters()[next].inFile.Start <= fileOffset):
		return l.characters()[next].inValue.Start
	case next > 0:
		return l.characters()[next-1].inValue.End + 1
	}
	return 0
}

// Holds reports whether a cursor at an offset of the file is typing in this scalar.
func (l *Literal) Holds(fileOffset int) bool {
	switch {
	case l.format == plainText:
		return true
	case fileOffset < l.content:
		return false
	case l.quote != "" && l.quote != blockQuote:
		return fileOffset <= l.Span.End-len(l.quote)
	case fileOffset <= l.Span.End:
		return true
	case l.quote == blockQuote:
		return l.Continues(fileOffset)
	}
	return strings.Trim(l.file[l.Span.End:fileOffset], " \t") == ""
}

// Continues reports whether YAML would take text at an offset after the scalar for more of it:
// the scalar has no closing quote, only spaces lie between, and the text is indented below the key.
func (l *Literal) Continues(fileOffset int) bool {
	if l.format != yamlFormat || l.quote != "" && l.quote != blockQuote || fileOffset < l.Span.End {
		return false
	}
	between := l.file[l.Span.End:fileOffset]
	lineStart := strings.LastIndexByte(between, '\n') + 1
	return strings.Trim(between, spaces) == "" && (lineStart == 0 || len(between)-lineStart > l.indent)
}

// Comment returns the # comment that ends a YAML scalar without quotes, with the spaces before it, or "".
func (l *Literal) Comment() string {
	if l.format != yamlFormat || l.quote != "" {
		return ""
	}
	line := l.file[l.Span.End:]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	if !strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
		return ""
	}
	return strings.TrimRight(line, " \t")
}
