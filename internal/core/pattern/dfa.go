package pattern

import "unicode/utf8"

// dfa searches a text for a regular expression with one table lookup for each
// character. It never changes once built, so goroutines share it freely.
//
// Some expressions, such as a.{20}b, have too many states to build. The table
// then holds those nearest the start, and a text that goes further is unfinished.
type dfa struct {
	alphabet
	// next has a row for each state: the state that follows each class of
	// characters, and last the outcome if the text ends there.
	next []state
	// backward says that the expression was reversed, to read texts from their end.
	backward bool
}

// A state is an outcome, or else the place in dfa.next where a row begins.
type state uint32

const (
	noMatch state = iota
	match
	unfinished
	start
)

// run returns the outcome for a text. As in regexp, a byte that is not UTF-8 reads as U+FFFD.
func (d *dfa) run(text string) state {
	if d.backward {
		return d.runBackward(text)
	}
	s, next := start, d.next
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			s = next[int(s)+int(d.ascii[c])]
			i++
		} else {
			r, width := utf8.DecodeRuneInString(text[i:])
			s = next[int(s)+d.classOf(r)]
			i += width
		}
		if s < start {
			return s
		}
	}
	return next[int(s)+d.size]
}

func (d *dfa) runBackward(text string) state {
	s, next := start, d.next
	for i := len(text); i > 0; {
		if c := text[i-1]; c < utf8.RuneSelf {
			s = next[int(s)+int(d.ascii[c])]
			i--
		} else {
			r, width := utf8.DecodeLastRuneInString(text[:i])
			s = next[int(s)+d.classOf(r)]
			i -= width
		}
		if s < start {
			return s
		}
	}
	return next[int(s)+d.size]
}
