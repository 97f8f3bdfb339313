package lex

import (
	"math"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// TokenKind is what a piece of source is, as far as its neighbours show.
type TokenKind uint8

// The kinds.
const (
	NameToken        TokenKind = iota // a field or a variable, bare or in backticks
	FunctionToken                     // a name before (
	ParamToken                        // $name
	TextToken                         // in single or double quotes
	ConstantToken                     // a number, time or duration, true, false or null
	OperatorToken                     // one word or symbol of an operator
	PunctuationToken                  // a bracket, comma or dot, ->, or the * of [*]
	CommentToken
	BadToken // it has no meaning in the language
)

// Token is one piece of a source, for editors to colour and complete.
type Token struct {
	lang.Span
	Kind TokenKind
	// EndsOperand says that an operator may come next.
	EndsOperand bool
}

// Tokens cuts any text into tokens, in order, however wrong or unfinished it is.
// Only white space lies between them.
func Tokens(source string) []Token {
	s := NewScanner(source, math.MaxInt)
	var scanned []lexer.Token
	var tokens []Token
	for {
		next, err := s.Next()
		if next.EOF() {
			break
		}
		token := Token{Span: SpanOf(&next), Kind: kindOf(next)}
		if err != nil && s.Mistake.Code != lang.CodeUnfinished {
			token.Kind = BadToken
		}
		s.Mistake, scanned, tokens = nil, append(scanned, next), append(tokens, token)
	}
	for i := 0; i < len(tokens); {
		i += classify(scanned, tokens, i)
	}
	for _, comment := range s.Comments {
		tokens = append(tokens, Token{Span: comment.Span, Kind: CommentToken})
	}
	slices.SortFunc(tokens, func(a, b Token) int { return a.Start - b.Start })
	return tokens
}

func kindOf(token lexer.Token) TokenKind {
	switch {
	case token.Type == Param:
		return ParamToken
	case token.Type == Symbol:
		return PunctuationToken
	case token.Type == Literal && strings.ContainsAny(token.Value[:1], `'"`):
		return TextToken
	case token.Type == Literal, token.Type == Typed, words.EqualsAnyFold(token.Value, "true", "false", "null"):
		return ConstantToken
	}
	return NameToken
}

// classify settles what depends on the neighbours of the ith token, and returns
// how many tokens that took in.
func classify(scanned []lexer.Token, tokens []Token, i int) int {
	token, text := &tokens[i], scanned[i].Value
	if i > 0 && scanned[i-1].Value == "." && (scanned[i].Type == Word || scanned[i].Type == Reserved || text == "*") {
		token.Kind, token.EndsOperand = NameToken, true
		return 1
	}
	if p := operatorAt(scanned[i:], i > 0 && tokens[i-1].EndsOperand); p != nil && p != Arrow {
		for j := range p.Words {
			tokens[i+j].Kind = OperatorToken
		}
		tokens[i+len(p.Words)-1].EndsOperand = p.Fixity == lang.Postfix
		return len(p.Words)
	}
	switch {
	case token.Kind == PunctuationToken:
		token.EndsOperand = text == ")" || text == "]"
	case token.Kind == NameToken && scanned[i].Type == Word && i+1 < len(scanned) && scanned[i+1].Value == "(":
		token.Kind = FunctionToken
	default:
		// A reserved word that is left over starts an operator that is not finished.
		token.EndsOperand = token.Kind != NameToken || scanned[i].Type != Reserved
	}
	return 1
}

func operatorAt(scanned []lexer.Token, afterOperand bool) *Phrase {
	for _, p := range PhrasesAt(&scanned[0]) {
		spelled := len(p.Words) <= len(scanned) && slices.EqualFunc(p.Words, scanned[:len(p.Words)],
			func(word string, token lexer.Token) bool { return strings.EqualFold(word, token.Value) })
		if spelled && (p.Fixity != lang.Prefix) == afterOperand {
			return p
		}
	}
	return nil
}

// WantsOperand reports whether an operand must come after source, rather than an operator.
func WantsOperand(source string) bool {
	tokens := slices.DeleteFunc(Tokens(source), func(t Token) bool { return t.Kind == CommentToken })
	return len(tokens) == 0 || !tokens[len(tokens)-1].EndsOperand
}
