package lex

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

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

// SQL's spellings reserve no word, so that case, end and date stay the names of fields.
// The scanner takes such a word for SQL's only where a name could not stand.

// The phrases of case … end and of extract(… from …). They bind loosest, so that every operator stops at them.
var (
	CaseWhen = &Phrase{Words: []string{"case", "when"}, Fixity: lang.Prefix}
	CaseOf   = &Phrase{Words: []string{"case"}, Fixity: lang.Prefix}
	When     = &Phrase{Words: []string{"when"}}
	Then     = &Phrase{Words: []string{"then"}}
	Else     = &Phrase{Words: []string{"else"}}
	End      = &Phrase{Words: []string{"end"}, Fixity: lang.Postfix}
	From     = &Phrase{Words: []string{"from"}}
)

var keywords = map[string][]*Phrase{
	"case": {CaseWhen, CaseOf}, "when": {When}, "then": {Then}, "else": {Else}, "end": {End}, "from": {From},
}

// PhrasesAt returns the phrases that may start with a token, the longest first.
func PhrasesAt(token *lexer.Token) []*Phrase {
	switch token.Type {
	case Keyword:
		return keywords[strings.ToLower(token.Value)]
	case Symbol:
		return Phrases[token.Value]
	case Word, Reserved:
		return Phrases[strings.ToLower(token.Value)]
	}
	return nil
}

// word returns the type of the word that starts rest, and the length of the token that it starts.
func (s *Scanner) word(rest string, length int) (lexer.TokenType, int) {
	if s.previous.Value == "." || length > len("timestamp") {
		return Word, length
	}
	isKeyword := false
	switch word := strings.ToLower(rest[:length]); word {
	case "date", "timestamp", "interval":
		if whole := s.typed(word, rest); whole > 0 {
			return Typed, whole
		}
	case "case":
		isKeyword = s.startsSubject(length)
		s.sawCase = s.sawCase || isKeyword
	case "when", "then", "else", "end":
		isKeyword = s.sawCase
	case "from":
		isKeyword = s.sawExtract
	case "extract":
		s.sawExtract = s.sawExtract || strings.HasPrefix(strings.TrimSpace(rest[length:]), "(")
	}
	if isKeyword {
		return Keyword, length
	}
	return Word, length
}

// startsSubject reports whether the token after the next length bytes can follow SQL's case, and cannot follow a field.
func (s *Scanner) startsSubject(length int) bool {
	ahead := Scanner{source: s.source, offset: s.offset + length}
	ahead.skipSpace()
	rest := s.source[ahead.offset:]
	const maxFirstArmBytes = 1000
	rest = rest[:min(len(rest), maxFirstArmBytes)]
	word := strings.ToLower(rest[:nameLength(rest)])
	startsOperand := word != "" && Phrases[word] == nil || strings.IndexAny(rest, "`'$@(") == 0
	// Without an arm, "Case Number = 5" is a name that lacks its backticks, and case(x) calls a function.
	_, afterWhen, _ := strings.Cut(strings.ToLower(rest), "when")
	return word == "when" || startsOperand && strings.Contains(afterWhen, "then")
}
