package pattern

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/search"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// What regular expressions cost, in steps of work of some 20 ns.
const (
	stepsToCompile  = 40      // one instruction
	stepsPerTable   = 5_000   // to expand a class such as \pL
	stepsPerFolding = 250_000 // to fold the case of a range that spans Unicode

	weightOfSearch       = 2  // for words, over 64 bytes
	composingWeight      = 16 // of bringing 64 bytes to NFC
	weightOfDFA          = 8  // over 64 bytes, whatever the expression
	weightPerInstruction = 24 // of regexp over 64 bytes, if it is live at each
)

func (p Pattern) compileRegexp(spend func(int64) bool) (*Matcher, error) {
	source, err := p.Regexp()
	if err != nil {
		return nil, err
	}
	if !spend(parsingSteps(source)) {
		return nil, ErrTooCostly
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, p.explain(err)
	}
	s := shapeOf(tree)
	if plain, ok := s.plain(); ok {
		return plain.matcher(), nil
	}
	needed := s.literals(len(source))
	finder := s.finder(needed)
	if finder != nil && needed.suffice {
		return &Matcher{Match: finder.Contains, Weight: weightOf(finder), literals: needed}, nil
	}
	size := instructions(tree)
	if !spend(size * stepsToCompile) {
		return nil, ErrTooCostly
	}
	allowed := min(baseEffort+size*effortPerInstruction, maxEffort) + int64(len(source))*effortPerByte
	m, effort, err := s.matcher(source, int(min(allowed, math.MaxInt32)))
	if err != nil {
		return nil, p.explain(err)
	}
	if !spend(int64(effort / effortPerStep)) {
		return nil, ErrTooCostly
	}
	if match := m.Match; finder != nil {
		m.Match = func(text string) bool { return finder.Contains(text) && match(text) }
		m.Weight += weightOf(finder)
	}
	m.literals = needed
	return m, nil
}

// finder returns the search for an expression's literals, or nil if the DFA is as quick by itself. It is if it
// reads only one end of a text, if nearly every text has one of the words, or if the words are very much alike.
func (s shape) finder(needed literals) *search.Finder {
	const maxWorstCase = 1024
	if !s.openStart || !s.openEnd || !needed.areTelling() {
		return nil
	}
	if finder := search.New(needed.words, needed.ignoresCase); finder.WorstCase() <= maxWorstCase {
		return finder
	}
	return nil
}

func weightOf(finder *search.Finder) int { return weightOfSearch + finder.WorstCase()/4 }

// matcher builds as much of a DFA as the effort allows, and leaves to regexp the texts that need more.
func (s shape) matcher(source string, allowed int) (m *Matcher, effort int, err error) {
	const sharedLetters = 4
	tree, backward := s.tree(), s.openStart && !s.openEnd
	if backward {
		tree = reversed(tree)
	}
	prog, err := syntax.Compile(sharingStarts(tree, sharedLetters).Simplify())
	if err != nil {
		return nil, 0, err
	}
	b := buildDFA(prog, allowed)
	d := &dfa{b.alphabet, slices.Clone(b.next), backward}
	// A character beyond ASCII is decoded, and then looked up by halving.
	weight := weightOfDFA + 4*bits.Len(uint(len(d.ranges)))
	if b.complete {
		return &Matcher{Match: func(text string) bool { return d.run(text) == match }, Weight: weight}, b.effort, nil
	}
	general, err := regexp.Compile(source)
	if err != nil {
		return nil, 0, err
	}
	return &Matcher{Weight: weight + len(prog.Inst)*weightPerInstruction, Match: func(text string) bool {
		if outcome := d.run(text); outcome != unfinished {
			return outcome == match
		}
		return general.MatchString(text)
	}}, b.effort, nil
}

var foldingFlag = words.Regexp(`\(\?[msU]*i`)

// parsingSteps foresees the two things that make a short expression slow to parse.
func parsingSteps(source string) int64 {
	tables := strings.Count(source, `\p`) + strings.Count(source, `\P`)
	steps := int64(len(source))*stepsToCompile + int64(tables)*stepsPerTable
	if !foldingFlag().MatchString(source) {
		return steps
	}
	for i := 0; i+1 < len(source); i++ {
		// A range that ends below U+0800 has too few letters to matter.
		if source[i] == '-' && (source[i+1] >= 0xe0 || strings.HasPrefix(source[i+1:], `\x{`)) {
			steps += stepsPerFolding
		}
	}
	return steps
}

// instructions estimates the size of the compiled program, which repeats multiply.
func instructions(tree *syntax.Regexp) int64 {
	size := int64(1)
	if tree.Op == syntax.OpLiteral {
		size = int64(len(tree.Rune))
	}
	for _, sub := range tree.Sub {
		size += instructions(sub)
	}
	if tree.Op == syntax.OpRepeat {
		size *= int64(max(tree.Min, tree.Max, 1))
	}
	return size
}

func (p Pattern) explain(err error) error {
	mistake, ok := errors.AsType[*syntax.Error](err)
	switch {
	case !ok:
		return err
	case p.Op != lang.OpMatches: // the expression is ours, not the user's
		return errors.New(mistake.Code.String())
	case mistake.Code == syntax.ErrInvalidPerlOp, mistake.Code == syntax.ErrInvalidNamedCapture:
		return fmt.Errorf("%s is not supported: RE2 has no lookahead or lookbehind", words.Excerpt(mistake.Expr))
	case mistake.Code == syntax.ErrMissingRepeatArgument:
		return fmt.Errorf("%s has nothing to repeat; for wildcards use glob", words.Excerpt(mistake.Expr))
	}
	return fmt.Errorf("%s in %s", mistake.Code, words.Excerpt(mistake.Expr))
}
