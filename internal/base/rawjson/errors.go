package rawjson

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Cause is the kind of error that a [SyntaxError] reports.
type Cause int

// The causes that callers may want to treat differently.
const (
	Malformed Cause = iota // none of the others
	Truncated              // the text ends before its value does
	TooDeep                // lists and objects nest past the limit
	NotUTF8                // a byte is no part of a UTF-8 character
	NotObject              // a row starts with something other than '{'
)

// A SyntaxError is the first error in a JSON text.
type SyntaxError struct {
	Offset int // in bytes, from 0
	Cause  Cause
	Reason string // the message without the place; safe to print on a terminal
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("bad JSON at byte %d: %s", e.Offset+1, e.Reason)
}

func (p *parser) fail(i int, cause Cause, reason string) int {
	p.err = &SyntaxError{Offset: i, Cause: cause, Reason: reason}
	return failed
}

func (p *parser) expected(i int, want string) int {
	if i >= len(p.text) {
		return p.fail(len(p.text), Truncated, "it ends too soon; expected "+want)
	}
	if r, size := utf8.DecodeRuneInString(p.text[i:]); r == utf8.RuneError && size == 1 {
		return p.notUTF8(i)
	}
	return p.fail(i, Malformed, "expected "+want+", found "+describe(p.text[i:]))
}

func (p *parser) tooDeep(i int) int {
	return p.fail(i, TooDeep, fmt.Sprintf("lists and objects are nested more than %d deep", p.maxDepth))
}

func (p *parser) notUTF8(i int) int {
	return p.fail(i, NotUTF8, fmt.Sprintf("the text is not UTF-8 (found the byte 0x%02X)", p.text[i]))
}

// control reports what stops a string at i: a control character or the end.
func (p *parser) control(i int) int {
	if i >= len(p.text) {
		return p.expected(i, "a closing quote")
	}
	escape := AppendQuoted(nil, p.text[i:i+1])
	return p.fail(i, Malformed, fmt.Sprintf("found %s inside quotes; close the quotes or write it as %s",
		describe(p.text[i:]), escape[1:len(escape)-1]))
}

func notObject(text string, i int) *SyntaxError {
	found := describe(text[i:])
	switch c := text[i]; {
	case c == '[':
		found = "a list"
	case c == '"':
		found = "a text"
	case c == '-' || isDigit(c):
		found = "a number"
	}
	return &SyntaxError{Offset: i, Cause: NotObject, Reason: "a row must be an object ({…}), found " + found}
}

// describe names the word or character that rest starts with.
func describe(rest string) string {
	const maxWord = 20 // enough to recognise, and short enough for one line
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", rest[0])
	case r == '\n' || r == '\r':
		return "a line break"
	case r == '\t':
		return "a tab"
	case r == '\'':
		return "a single quote"
	case r == '\uFEFF':
		return "a byte order mark"
	case !strconv.IsPrint(r):
		return fmt.Sprintf("the character %U", r)
	case unicode.IsLetter(r):
		rest = rest[:min(len(rest), maxWord)]
		size = len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsLetter))
	}
	return "'" + rest[:size] + "'"
}
