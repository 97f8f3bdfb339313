// Package pattern compiles the patterns of like, ilike, similar to, glob and
// matches, each to the cheapest test that gives its answer: a plain string
// test, gobwas/glob for wildcards that come from a row, or else a DFA built
// from a regular expression.
package pattern

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// DefaultEscape is the escape of like, ilike and similar to when none is given.
const DefaultEscape = `\`

// Pattern is a pattern as written, with the operator that gives it meaning:
// one for which IsPattern holds, or contains.
type Pattern struct {
	Op   lang.Op
	Text string
	// Escape is one character, or empty for none. Only some operators use it.
	Escape string
	// FromRow says that the pattern may serve only one text, so that compiling it quickly matters most.
	FromRow bool
	// Exact says that only the same bytes match, and not the other Unicode form too.
	Exact bool
}

// Matcher is a compiled pattern. It is safe for concurrent use.
type Matcher struct {
	Match func(text string) bool
	// Weight is the most steps of work that 64 bytes of text can take.
	Weight int

	literals literals
	// composes says that a text is brought to NFC first.
	composes bool
}

// Steps returns the most work that matching a text of this length can take.
func (m *Matcher) Steps(length int) int64 { return (int64(length) + 16) * int64(m.Weight) / 64 }

// ErrTooCostly is the error for a pattern that spend would not pay for.
var ErrTooCostly = errors.New("it is too large")

// Compile returns the matcher. It calls spend before each costly part of
// compiling, with the steps of work, and gives up if spend returns false.
func (p Pattern) Compile(spend func(steps int64) bool) (*Matcher, error) {
	if p.Escape != "" && utf8.RuneCountInString(p.Escape) != 1 {
		return nil, errors.New("an escape is one character, or '' for none")
	}
	if !spend(int64(len(p.Text))) {
		return nil, ErrTooCostly
	}
	if p.Exact || words.IsASCII(p.Text) {
		return p.compile(spend)
	}
	p.Text = words.NFC(p.Text)
	m, err := p.compile(spend)
	if err != nil {
		return nil, err
	}
	match := m.Match
	m.Match = func(text string) bool { return match(words.NFC(text)) }
	m.Weight, m.composes = m.Weight+composingWeight, true
	return m, nil
}

func (p Pattern) compile(spend func(int64) bool) (*Matcher, error) {
	if p.Op == lang.OpMatches || p.Op == lang.OpSimilarTo || p.IgnoresCase() {
		return p.compileRegexp(spend)
	}
	pieces, err := p.Pieces()
	if err != nil {
		return nil, err
	}
	if plain, ok := plainOf(pieces); ok {
		return plain.matcher(), nil
	}
	if p.FromRow && suitsGlob(pieces) {
		return compileGlob(pieces)
	}
	return p.compileRegexp(spend)
}

// Regexp returns an RE2 expression that is found in just the texts that the pattern matches.
func (p Pattern) Regexp() (string, error) {
	var body string
	switch p.Op {
	case lang.OpMatches:
		return p.Text, nil
	case lang.OpSimilarTo:
		var err error
		if body, err = translateSimilar(p.Text, p.Escape); err != nil {
			return "", err
		}
	default:
		pieces, err := p.Pieces()
		if err != nil {
			return "", err
		}
		var b strings.Builder
		writeRegexp(&b, pieces)
		body = b.String()
	}
	if p.IgnoresCase() {
		return `(?is)\A(?:` + body + `)\z`, nil
	}
	return `(?s)\A(?:` + body + `)\z`, nil
}

// WithStrayEscapesDoubled returns the pattern's text with each escape doubled
// that stands before an ordinary character, where it would silently vanish.
func (p Pattern) WithStrayEscapesDoubled() string {
	meaningful := "%_" + p.Escape
	if p.Op == lang.OpSimilarTo {
		return p.Text // there an unknown escape is an error of its own
	}
	var b strings.Builder
	for rest := p.Text; ; {
		before, after, found := strings.Cut(rest, p.Escape)
		if b.WriteString(before); !found {
			return b.String()
		}
		next, width := utf8.DecodeRuneInString(after)
		if b.WriteString(p.Escape); strings.ContainsRune(meaningful, next) {
			b.WriteRune(next)
			rest = after[width:]
		} else {
			b.WriteString(p.Escape)
			rest = after
		}
	}
}
