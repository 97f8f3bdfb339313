package eval

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/lang"
)

// textSet is the fast path for = and in against quoted texts.
type textSet struct {
	few  []string
	many map[string]struct{}
	// accents says that some text is not ASCII, so that a miss may be another spelling of it.
	accents bool
}

// maxScanned is where hashing a short text starts to beat comparing it with each.
const maxScanned = 6

func newTextSet(texts []string) *textSet {
	s := &textSet{accents: slices.ContainsFunc(texts, func(text string) bool { return !words.IsASCII(text) })}
	if len(texts) <= maxScanned {
		s.few = texts
		return s
	}
	s.many = make(map[string]struct{}, len(texts))
	for _, text := range texts {
		s.many[text] = struct{}{}
	}
	return s
}

func (s *textSet) has(text string) lang.Truth {
	for _, known := range s.few {
		if sameText(text, known) == lang.True {
			return lang.True
		}
	}
	found := false
	if s.many != nil {
		_, found = s.many[text]
	}
	if !found && s.accents && !words.IsASCII(text) {
		return undecided
	}
	return truth(found)
}

// test returns the test of a text that first goes through lower(), upper() or neither.
func (s *textSet) test(letterCase call.Case) func(string) lang.Truth {
	if letterCase == call.AnyCase {
		return s.has
	}
	upper := letterCase == call.UpperCase
	return func(text string) lang.Truth {
		var buffer [words.ShortText]byte
		var ok bool
		if upper {
			text, ok = words.UpperASCII(&buffer, text)
		} else {
			text, ok = words.LowerASCII(&buffer, text)
		}
		if !ok {
			return undecided
		}
		return s.has(text)
	}
}

// sameText saves a call for most unequal texts, which differ in length or first byte.
func sameText(a, b string) lang.Truth {
	if len(a) != len(b) || len(a) > 0 && a[0] != b[0] {
		return lang.False
	}
	return truth(a == b)
}
