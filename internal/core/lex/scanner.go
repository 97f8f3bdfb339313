// Package lex cuts the source of a condition into tokens: strictly for the
// parser, and leniently for editors.
package lex

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// The types of token that a [Scanner] gives. A token's Value is its source text,
// quotes included, so that no literal can pass for an operator.
const (
	Word lexer.TokenType = iota + 1
	Reserved
	Backticked
	Param
	Literal
	Symbol
	// Keyword is a word of SQL's case or extract. Where an operand must stand, it is still a name.
	Keyword
	// Typed is a literal that names its type, such as date '2024-01-31'.
	Typed
	// Star is a * that stands for the values of the row.
	Star
	// Gap stands for tokens that the recovering parser has taken out. No scanner gives it.
	Gap
)

// SpanOf returns the place of a token.
func SpanOf(token *lexer.Token) lang.Span {
	return lang.Span{Start: token.Pos.Offset, End: token.Pos.Offset + len(token.Value)}
}

// Scanner cuts a source into tokens, and finds the mistakes that lie within one
// token, such as an impossible date.
type Scanner struct {
	source   string
	offset   int
	previous lexer.Token
	// afterDot says that the previous token follows a dot, and so is a name whatever it spells.
	afterDot bool
	nesting  int
	depth    depthGuard
	// sawCase and sawExtract say that the keywords of those forms may follow.
	sawCase, sawExtract bool

	Comments []lang.Comment
	Mistake  *Mistake
}

// NewScanner returns a scanner that stops at brackets or operators nested deeper than nesting.
func NewScanner(source string, nesting int) *Scanner {
	return &Scanner{source: source, nesting: nesting}
}

// errStopped ends the scan at a mistake, which the scanner keeps.
var errStopped = errors.New("the source has a mistake")

// Next implements [lexer.Lexer].
func (s *Scanner) Next() (lexer.Token, error) {
	s.skipSpace()
	token := lexer.Token{Type: lexer.EOF, Pos: lexer.Position{Offset: s.offset}}
	if s.offset < len(s.source) {
		var length int
		token.Type, length = s.token(s.source[s.offset:])
		token.Value = s.source[s.offset : s.offset+length]
		if s.Mistake == nil && !utf8.ValidString(token.Value) {
			s.fail(lang.CodeSyntax, length, "%s is not UTF-8")
		}
		if s.Mistake == nil && s.depth.depthAt(&token) > s.nesting {
			s.Mistake = TooDeep(s.ahead(length), s.nesting)
		}
		s.offset += length
	}
	s.previous, s.afterDot = token, s.previous.Value == "."
	if s.Mistake != nil {
		return token, errStopped
	}
	return token, nil
}

func (s *Scanner) skipSpace() {
	for {
		rest := strings.TrimLeftFunc(s.source[s.offset:], isSpace)
		s.offset = len(s.source) - len(rest)
		if !strings.HasPrefix(rest, "--") {
			return
		}
		if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
			rest = rest[:end]
		}
		s.Comments = append(s.Comments, lang.Comment{Span: s.ahead(len(rest)), Text: rest})
		s.offset += len(rest)
	}
}

func (s *Scanner) token(rest string) (lexer.TokenType, int) {
	switch r, _ := utf8.DecodeRuneInString(rest); {
	case words.StartsName(r):
		length := nameLength(rest)
		if words.IsReserved(rest[:length]) {
			return Reserved, length
		}
		return s.word(rest, length)
	case s.startsUnusualName(rest):
		return Word, 1 + nameLength(rest[1:])
	case isDigit(rest, 0), r == '.' && isDigit(rest, 1) && !s.afterOperand():
		return Literal, s.quantity(rest)
	case r == '\'':
		return Literal, s.quoted(rest, "text")
	case r == '"':
		return Literal, s.escaped(rest)
	case r == '`':
		return Backticked, s.quoted(rest, "name")
	case r == '*' && s.startsValue():
		return Star, 1
	case r == '$':
		length := 1 + nameLength(rest[1:])
		if length == 1 {
			s.fail(lang.CodeSyntax, 1, "%s needs a name after it").
				WithHint("a parameter is written $name; a field needs no $")
		}
		return Param, length
	}
	return Symbol, s.symbol(rest)
}

// startsUnusualName reports whether rest starts with a name such as @timestamp, or the 5xx of r.5xx.
func (s *Scanner) startsUnusualName(rest string) bool {
	if rest[0] == '@' {
		// In bo@example.com and in a spreadsheet's [@Price], it is a mistake that has its own fix.
		next, _ := utf8.DecodeRuneInString(rest[1:])
		return words.StartsName(next) && !s.afterOperand() && s.previous.Value != "["
	}
	// Digits alone, as in a.0, may be an index as well as a key.
	return s.previous.Value == "." && isDigit(rest, 0) && strings.Trim(rest[:nameLength(rest)], "0123456789") != ""
}

// startsValue reports whether the scanner stands where a comparison, an argument or a branch of a case starts.
// Anywhere else a * multiplies, or is a pattern that lacks its quotes.
func (s *Scanner) startsValue() bool {
	switch p := s.previous; p.Type {
	case Symbol:
		return slices.Contains([]string{"(", ",", "!", "&&", "||", "->"}, p.Value)
	case Reserved:
		return !s.afterDot && words.EqualsAnyFold(p.Value, "and", "or", "not")
	case Keyword:
		return strings.EqualFold(p.Value, "when")
	}
	return s.previous.Value == ""
}

// afterOperand reports whether the scanner stands right at the end of a name or bracket.
func (s *Scanner) afterOperand() bool {
	p := s.previous
	return s.offset > 0 && SpanOf(&p).End == s.offset && (p.Type != Symbol || p.Value == ")" || p.Value == "]")
}

// foreignSymbols are operators of other languages, with what they are here.
var foreignSymbols = map[string]string{
	"===": "=", "!==": "!=", "=<": "<=", "=>": ">=", "=!": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-",
	"=~": "matches", "!~": "not matches", "~": "matches", "&": "and", "|": "or", "#": "--", "//": "--", ";": "",
}

func (s *Scanner) symbol(rest string) int {
	for length := min(3, len(rest)); length > 0; length-- {
		symbol := rest[:length]
		if native, ok := foreignSymbols[symbol]; ok {
			s.foreign(symbol, native)
			return length
		}
		if _, ok := Phrases[symbol]; ok || length == 1 && strings.Contains("()[],.", symbol) {
			return length
		}
	}
	r, length := utf8.DecodeRuneInString(rest)
	m := s.fail(lang.CodeSyntax, length, "%s has no meaning here").
		WithHint("put a text in single quotes, and an unusual field name in backticks")
	if end := strings.IndexAny(rest[length:], `’”'"`); end >= 0 && strings.ContainsRune("‘’“”„", r) {
		_, closing := utf8.DecodeRuneInString(rest[length+end:])
		m.WithHint("these are curly quotes; a text needs straight ones").
			WithFix(s.ahead(length+end+closing), lang.QuoteText(rest[length:length+end]))
	}
	return length
}

func (s *Scanner) foreign(symbol, native string) {
	m := s.fail(lang.CodeSyntax, len(symbol), "%s is not an operator")
	if native == "--" { // no fix: it would turn a // 2 = 1 into a
		m.WithHint("a comment starts with --")
		if symbol == "//" {
			m.Hint += "; a whole quotient is floor(a / b)"
		}
		return
	}
	if symbol == ";" && strings.TrimSpace(s.source[s.offset+1:]) != "" { // Without it, 1;2 would be 12.
		m.WithHint("arguments and the items of a list are divided by commas, and conditions are joined by and or or")
		return
	}
	if nameLength(native) > 0 && s.afterOperand() {
		native = " " + native + " "
	}
	m.WithFix(m.Span, native)
}

func (s *Scanner) ahead(length int) lang.Span {
	return lang.Span{Start: s.offset, End: s.offset + length}
}

// fail reports the next length bytes, which stand in the message for its %s.
func (s *Scanner) fail(code lang.Code, length int, format string) *Mistake {
	s.Mistake = MistakeAt(code, s.ahead(length), format, s.source[s.offset:s.offset+length])
	return s.Mistake
}

func nameLength(s string) int {
	return len(s) - len(strings.TrimLeftFunc(s, words.ContinuesName))
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func isDigit(s string, i int) bool { return i < len(s) && s[i]-'0' <= 9 }

// IsClosing reports whether a token is ) or ].
func IsClosing(token *lexer.Token) bool { return token.Value == ")" || token.Value == "]" }
