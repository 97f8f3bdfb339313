package pattern

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// cutClass reads a bracket class from just after its [, and returns it in the
// syntax of RE2. Only similar to, whose one negation is ^, knows \d and its kin.
func cutClass(s, escape, negations string) (class, rest string, err error) {
	var b strings.Builder
	b.WriteByte('[')
	if s != "" && strings.Contains(negations, s[:1]) {
		b.WriteByte('^')
		s = s[1:]
	}
	for first := true; s != ""; first = false {
		if s[0] == ']' && !first {
			return b.String() + "]", s[1:], nil
		}
		if named := namedClass(s); named != "" {
			b.WriteString(named)
			s = s[len(named):]
			continue
		}
		after, escaped := strings.CutPrefix(s, escape)
		if escaped && escape != "" && negations == "^" && isShorthand(after) {
			b.WriteString(`\` + after[:1])
			s = after[1:]
			continue
		}
		var low, high rune
		low, s = cutMember(s, escape)
		if high = low; len(s) > 1 && s[0] == '-' && s[1] != ']' {
			high, s = cutMember(s[1:], escape)
		}
		if high < low {
			return "", "", fmt.Errorf("the range %c-%c runs backwards", low, high)
		}
		fmt.Fprintf(&b, `\x{%x}-\x{%x}`, low, high)
	}
	return "", "", errors.New("a [ is never closed")
}

func cutMember(s, escape string) (rune, string) {
	s = strings.TrimPrefix(s, escape)
	r, width := utf8.DecodeRuneInString(s)
	return r, s[width:]
}

// namedClass returns the [:alpha:] or the like that s starts with.
func namedClass(s string) string {
	if after, ok := strings.CutPrefix(s, "[:"); ok {
		if name, _, closed := strings.Cut(after[:min(len(after), len("xdigit:]"))], ":]"); closed {
			return "[:" + name + ":]"
		}
	}
	return ""
}

// isShorthand reports whether s starts with a letter that means more after an escape.
func isShorthand(s string) bool { return s != "" && strings.Contains("dDsSwWtnr", s[:1]) }
