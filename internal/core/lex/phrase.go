package lex

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// Phrase is one spelling of an operator.
type Phrase struct {
	Words      []string
	Op         lang.Op
	Negated    bool
	Fixity     lang.Fixity
	Precedence lang.Precedence
}

// IsOperator reports whether the phrase spells an operator, rather than dividing the parts of a larger form.
func (p *Phrase) IsOperator() bool { return p.Precedence != lang.PrecLambda }

// Two phrases stand between operands without being operators. Both bind
// loosest, so that every operator stops at them.
var (
	Arrow  = &Phrase{Words: []string{"->"}, Precedence: lang.PrecLambda}
	Escape = &Phrase{Words: []string{"escape"}, Precedence: lang.PrecLambda}
)

// Phrases are listed by their first word, the longest first.
var Phrases = func() map[string][]*Phrase {
	byWord := map[string][]*Phrase{"->": {Arrow}, "escape": {Escape}}
	for _, operator := range lang.Operators() {
		for i, spelling := range slices.Concat(operator.Spellings, operator.Negations) {
			words := strings.Fields(spelling)
			p := &Phrase{words, operator.Op, i >= len(operator.Spellings), operator.Fixity, operator.Precedence}
			byWord[words[0]] = append(byWord[words[0]], p)
		}
	}
	for _, list := range byWord {
		slices.SortStableFunc(list, func(a, b *Phrase) int { return len(b.Words) - len(a.Words) })
	}
	return byWord
}()
