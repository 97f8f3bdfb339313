package parser

import (
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// Each repair costs one more parse, so their number is bounded, and so are the
// bytes that they parse in all. A source of 8 KiB, which is more than people
// type, still gets every repair.
const (
	maxRepairs     = 32
	maxRepairBytes = 256 << 10
)

// ParsePartial is [ParseWithin] for text that is still being typed. It gives the
// same error, but always a tree too, with a [lang.Bad] node for each part that
// does not parse. Brackets that are left open count as closed at the end.
//
// The parts are as small as can be told apart, and reach at most from one and,
// or, comma or bracket to the next. If there are dozens of them, or the
// source runs to tens of kilobytes, all of it may be one part.
func ParsePartial(source string, limits lang.Limits) (*lang.Tree, error) {
	tree, err := ParseWithin(source, limits)
	if err == nil {
		return tree, nil
	}
	tree = &lang.Tree{Source: source, Root: &lang.Bad{Span: lang.Span{End: len(source)}}}
	limits = limits.OrDefault()
	if repairs := min(maxRepairs, maxRepairBytes/max(len(source), 1)); repairs > 0 && len(source) <= limits.Source {
		repairInto(tree, repairs, limits.Nesting)
	}
	return tree, err
}

// repairInto edits the tokens of a tree's source until they parse, and gives
// the tree the result. It leaves the tree alone if that takes more repairs.
func repairInto(tree *lang.Tree, repairs, nesting int) {
	s := lex.NewScanner(tree.Source, nesting)
	var tokens tokenList
	for {
		token, err := s.Next()
		if err != nil && s.Mistake.Code == lang.CodeDepthLimit {
			return
		} else if err != nil {
			token, s.Mistake = gap(lex.SpanOf(&token)), nil
		}
		tokens = append(tokens, token)
		if token.EOF() {
			break
		}
	}
	tree.Comments = s.Comments
	for range repairs {
		for i := range tokens {
			tokens[i].Pos.Line = i // Added tokens share offsets, so an error finds its token by this.
		}
		unread := tokens
		peeker, _ := lexer.Upgrade(&unread)
		flat, err := grammar().ParseFromLexer(peeker)
		if stop, ok := errors.AsType[participle.Error](err); ok {
			tokens = tokens.repairAt(stop.Position().Line)
			continue
		}
		root, mistake := (&folder{nesting: nesting, partial: true}).fold(flat)
		if mistake == nil {
			tree.Root = root
			return
		}
		at := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Pos.Offset >= mistake.Span.Start })
		if mistake.Code == lang.CodeDepthLimit || at < 0 {
			return
		}
		tokens = tokens.replace(tokens.partAround(at))
	}
}

// tokenList is the tokens of a source, of which the last is EOF.
type tokenList []lexer.Token

// Next implements [lexer.Lexer].
func (l *tokenList) Next() (lexer.Token, error) {
	token := (*l)[0]
	*l = (*l)[1:]
	return token, nil
}

// gap returns a token that covers a span, and whose text no rule of the grammar matches.
func gap(span lang.Span) lexer.Token {
	return lexer.Token{
		Type: lex.Gap, Value: strings.Repeat("?", span.End-span.Start), Pos: lexer.Position{Offset: span.Start},
	}
}

// repairAt makes one repair, at the token where the grammar stopped.
func (l tokenList) repairAt(at int) tokenList {
	var previous lexer.Token
	if at > 0 {
		previous = l[at-1]
	}
	end := lex.SpanOf(&previous).End
	symbol := func(text string) lexer.Token {
		return lexer.Token{Type: lex.Symbol, Value: text, Pos: lexer.Position{Offset: end - 1}}
	}
	open := l[:at].openBracket()
	endsPart := l[at].EOF() || l.isSeparator(at) || lex.IsClosing(&l[at]) && open != ""
	switch {
	case endsPart && l.wantsOperand(at): // total >
		return slices.Insert(l, at, gap(lang.Span{Start: end, End: end}))
	case l[at].EOF() && open != "": // lower(name
		return slices.Insert(l, at, symbol(map[string]string{"(": ")", "[": "]"}[open]))
	}
	from, to := l.partAround(at)
	switch {
	case from == at, previous.Type == lex.Gap, l[at].Value == ".":
	case previous.Value == "." || l.wantsOperand(at): // total > > 5
		from = at
	case previous.Type != lex.Word || l[at].Type == lex.Gap || lex.Phrases[strings.ToLower(l[at].Value)] != nil:
		// The rest becomes a step after the operand, as in "total is". Two words
		// in a row may be one name or text, so the first is not kept.
		return slices.Insert(l.replace(at, to), at, symbol("."))
	}
	return l.replace(from, to)
}

// wantsOperand reports whether the tokens before the ith end in an operator, a dot, a comma or an opening bracket.
func (l tokenList) wantsOperand(i int) bool {
	var text strings.Builder
	from, _ := l.partAround(max(i-1, 0))
	for _, token := range l[from:i] {
		switch {
		case token.Type == lex.Gap:
			token.Value = "x"
		case token.Type == lex.Keyword && !strings.EqualFold(token.Value, "end"): // Its case may lie before this part.
			token.Value = "or"
		}
		text.WriteString(token.Value + " ")
	}
	return lex.WantsOperand(text.String())
}

// openBracket returns the innermost bracket that the tokens leave open, or "".
func (l tokenList) openBracket() string {
	depth := 0
	for _, token := range slices.Backward(l) {
		depth += bracket(token)
		if depth > 0 {
			return token.Value
		}
	}
	return ""
}

// bracket returns 1 for a token that opens a bracket, -1 for one that closes it, else 0.
func bracket(token lexer.Token) int {
	switch {
	case token.Value == "(" || token.Value == "[":
		return 1
	case lex.IsClosing(&token):
		return -1
	}
	return 0
}

// isSeparator reports whether the ith token is a comma, an arrow, an and or an or.
// The and of between and the or of "is null or blank" are not.
func (l tokenList) isSeparator(i int) bool {
	is := func(i int, words ...string) bool {
		if i < 0 || i >= len(l) {
			return false
		}
		isName := i > 0 && l[i-1].Value == "."
		return !isName && slices.Contains(words, strings.ToLower(l[i].Value))
	}
	if is(i, "and") {
		before := i - 1
		for before >= 0 && !is(before, "and", "or", "between") {
			before--
		}
		return !is(before, "between")
	}
	return is(i, ",", "->", "&&", "||") || is(i, "or") && (!is(i-1, "null") || !is(i+1, "blank", "empty"))
}

// partAround returns the tokens from the separator or opening bracket before
// the one at, to the separator or closing bracket after it, without those two.
func (l tokenList) partAround(at int) (from, to int) {
	for from, depth := at, 0; ; from-- {
		if from == 0 || depth == 0 && l.isSeparator(from-1) || depth+bracket(l[from-1]) > 0 {
			return from, l.partEnd(at)
		}
		depth += bracket(l[from-1])
	}
}

func (l tokenList) partEnd(at int) int {
	last := len(l) - 1
	depth := max(bracket(l[at]), 0)
	for end := at + 1; end < last; end++ {
		if depth == 0 && l.isSeparator(end) || depth+bracket(l[end]) < 0 {
			return end
		}
		depth += bracket(l[end])
	}
	return last
}

// replace puts one gap in the place of some tokens.
func (l tokenList) replace(from, to int) tokenList {
	span := lang.Span{Start: l[from].Pos.Offset, End: l[from].Pos.Offset}
	for i := from; i < to; i++ {
		span.End = max(span.End, lex.SpanOf(&l[i]).End)
	}
	return slices.Replace(l, from, to, gap(span))
}
