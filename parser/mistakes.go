package parser

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// syntaxContext is the place where the grammar could not go on.
type syntaxContext struct {
	source string
	before []*lexer.Token
	at     *lexer.Token
	after  *lexer.Token
	// rest starts at after.
	rest lexer.PeekingLexer
	// open are the brackets that are not yet closed.
	open []*lexer.Token
}

// explain rewrites participle's error in the user's terms.
func explain(source string, tokens *lexer.PeekingLexer, err error) *lex.Mistake {
	offset := len(source)
	if placed, ok := errors.AsType[participle.Error](err); ok {
		offset = placed.Position().Offset
	}
	c := syntaxContext{source: source}
	for c.at = tokens.Next(); c.at.Pos.Offset < offset; c.at = tokens.Next() {
		c.before = append(c.before, c.at)
		if c.at.Value == "(" || c.at.Value == "[" {
			c.open = append(c.open, c.at)
		} else if lex.IsClosing(c.at) && len(c.open) > 0 {
			c.open = c.open[:len(c.open)-1]
		}
	}
	c.after, c.rest = tokens.Peek(), *tokens
	switch {
	case c.back(1).Value == ".":
		return c.noName()
	case c.wantsOperand():
		return c.noOperand()
	case c.at.EOF() || lex.IsClosing(c.at):
		return c.unbalanced()
	}
	return c.noOperator()
}

// back returns the nth token before the one that the grammar stopped at, or an empty one.
func (c *syntaxContext) back(n int) *lexer.Token {
	if n > len(c.before) {
		return &lexer.Token{}
	}
	return c.before[len(c.before)-n]
}

// wantsOperand reports whether an operand should have come next, rather than an operator.
func (c *syntaxContext) wantsOperand() bool {
	return lex.WantsOperand(c.source[:c.at.Pos.Offset]) && (c.back(1).Value != "*" || c.back(2).Value != "[")
}

func (c *syntaxContext) here(format string, args ...string) *lex.Mistake {
	if c.at.EOF() {
		return lex.MistakeAt(lang.CodeUnfinished, lex.SpanOf(c.back(1)), format, args...)
	}
	return lex.MistakeAt(lang.CodeSyntax, lex.SpanOf(c.at), format, args...)
}

func (c *syntaxContext) noName() *lex.Mistake {
	m := c.here("a name must follow the dot")
	dot, isQuoted := lex.SpanOf(c.back(1)), strings.IndexAny(c.at.Value, `'"`) == 0
	switch {
	case c.at.Value == "[":
		m.WithFix(dot, "")
	case c.at.Type == lex.Literal && strings.Trim(c.at.Value, "0123456789") == "":
		step := dot.To(lex.SpanOf(c.at))
		m.WithChoice(step, "["+c.at.Value+"]", "an element of a list").
			WithChoice(step, "['"+c.at.Value+"']", "a key of an object")
	case c.at.Type == lex.Literal && (isQuoted || !strings.Contains(c.at.Value, ".")):
		m.WithFix(dot.To(lex.SpanOf(c.at)), "["+c.at.Value+"]")
	}
	return m
}

func (c *syntaxContext) noOperand() *lex.Mistake {
	last, span := c.back(1), lex.SpanOf(c.at)
	switch {
	case c.at.EOF():
		return c.here("the condition ends too soon, after %s", last.Value)
	case c.at.Type == lex.Reserved && c.after.Type == lex.Symbol && c.after.Value != "(":
		return c.here("%s is a reserved word", c.at.Value).
			WithHint("a field of that name goes in backticks").WithFix(span, "`"+c.at.Value+"`")
	case c.at.Value == "." && c.after.Type == lex.Word:
		return c.here("a field needs no dot before it").WithFix(span, "")
	case last.Value == "," && lex.IsClosing(c.at):
		return c.here("a value is missing after the last comma").WithFix(lex.SpanOf(last), "")
	case len(c.before) == 0:
		return c.here("a field or value is missing before %s", c.at.Value)
	}
	return c.here("a field or value is missing between %s and %s", last.Value, c.at.Value)
}

func (c *syntaxContext) unbalanced() *lex.Mistake {
	// Where a bracket goes decides what or and not apply to, so with those there is no fix.
	isPlain := c.after.EOF() && !slices.ContainsFunc(c.before, func(token *lexer.Token) bool {
		return slices.Contains([]string{"or", "||", "not", "!"}, strings.ToLower(token.Value))
	})
	if len(c.open) == 0 {
		m := c.here("this %s closes nothing", c.at.Value)
		if isPlain {
			m.WithFix(lex.SpanOf(c.at), "")
		}
		return m
	}
	open := c.open[len(c.open)-1]
	closing := map[string]string{"(": ")", "[": "]"}[open.Value]
	if c.at.EOF() {
		m := lex.MistakeAt(lang.CodeUnfinished, lex.SpanOf(open), "this %s is never closed", open.Value)
		end := lex.SpanOf(c.back(1)).End
		if isPlain {
			m.WithFix(lang.Span{Start: end, End: end}, closing)
		}
		return m
	}
	return c.here("%s does not close %s", c.at.Value, open.Value).WithFix(lex.SpanOf(c.at), closing)
}

// foreignWords are operators of other languages, with what they are here.
var foreignWords = map[string]string{
	"eq": "=", "equals": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "mod": "%",
	"rlike": "matches", "includes": "contains", "has": "contains",
}

func (c *syntaxContext) noOperator() *lex.Mistake {
	last, span, word := c.back(1), lex.SpanOf(c.at), strings.ToLower(c.at.Value)
	switch {
	case len(c.before) == 1 && strings.EqualFold(last.Value, "where"):
		return lex.MistakeAt(lang.CodeSyntax, lex.SpanOf(last), "a condition does not start with %s", last.Value).
			WithFix(lang.Span{Start: last.Pos.Offset, End: span.Start}, "")
	case word == "is" || word == "not":
		return c.halfPhrase(word)
	case word == ",":
		return c.here("a comma belongs in a list or a call").
			WithHint("join conditions with and or or; write a list as in (1, 2), and a number without thousands marks")
	case word == "(" && c.back(2).Value == ".":
		return lex.MistakeAt(lang.CodeSyntax, lex.SpanOf(last), "%s cannot be called after a dot", last.Value).
			WithHint("functions come first, as in lower(name); tests stand between, as in name starts with 'A'")
	case c.at.Type != lex.Word:
		return c.missingOperator()
	}
	operator := foreignWords[word]
	if operator == "" {
		operator = misspeltOperator(word)
	}
	if operator != "" && (c.after.Type != lex.Symbol || c.after.Value == "(") && !c.after.EOF() {
		m := c.here("%s is not an operator", c.at.Value).WithFix(span, operator)
		m.Nearest = operator
		return m
	}
	return c.missingOperator()
}

// misspeltOperator is stricter than Nearest, since xor is no typo for or, nor id for in.
func misspeltOperator(word string) string {
	if nearest := words.Nearest(word, wordOperators("")); len(word) > 2 && strings.HasPrefix(nearest, word[:1]) {
		return nearest
	}
	return ""
}

const missingAnd = "and "

// missingOperator explains two operands side by side.
func (c *syntaxContext) missingOperator() *lex.Mistake {
	last, span := c.back(1), lex.SpanOf(c.at)
	m := c.here("an operator is missing between %s and %s", last.Value, c.at.Value)
	switch {
	case last.Type == lex.Literal && last.Value[0] == '\'' && lex.SpanOf(last).End == span.Start:
		m.WithHint("a quote inside a text is written twice: 'o''clock'")
	case last.Type == lex.Word && c.at.Type == lex.Word:
		start := 1
		for isPlainWord(c.back(start + 1)) {
			start++
		}
		words := lex.SpanOf(c.back(start)).To(span)
		m.WithHint(spacedNameHint)
		for rest := c.rest; isPlainWord(rest.Peek()); {
			words = words.To(lex.SpanOf(rest.Next()))
		}
		if text := c.source[words.Start:words.End]; c.back(start+1).Value == "=" {
			m.WithChoice(words, lang.QuoteText(text), "a text").WithChoice(words, lang.QuoteName(text), "a field")
		} else if strings.TrimSpace(c.source[words.End:]) != "" {
			m.WithFix(words, lang.QuoteName(text))
		}
	case c.at.Type == lex.Word && lex.PhrasesAt(c.after) != nil && !words.EqualsAnyFold(c.after.Value, "and", "or"):
		gap := lang.Span{Start: span.Start, End: span.Start}
		m.WithChoice(gap, missingAnd, "both").WithChoice(gap, "or ", "either")
	}
	return m
}

// isPlainWord reports whether a token is a word that starts no operator.
func isPlainWord(t *lexer.Token) bool {
	return t.Type == lex.Word && lex.Phrases[strings.ToLower(t.Value)] == nil
}

const spacedNameHint = "a field with spaces in its name goes in backticks, and a text in single quotes"

// withLaterNames extends the fix for a name with spaces to the later ones, up to a mistake of another kind.
func withLaterNames(m *lex.Mistake, source string, nesting int) *lex.Mistake {
	quotesName := func(m *lex.Mistake) bool { return m != nil && m.Hint == spacedNameHint && len(m.Fixes) == 1 }
	if !quotesName(m) {
		return m
	}
	fix := &m.Fixes[0]
	for range min(maxRepairs, maxRepairBytes/len(source)) {
		mended, mendedTo := fix.Apply(source), fix.Span.Start+len(fix.Text)
		_, next := parse(mended, nesting)
		if !quotesName(next) || next.Fixes[0].Span.Start < mendedTo {
			break
		}
		later := next.Fixes[0]
		fix.Text += mended[mendedTo:later.Span.Start] + later.Text
		fix.Span.End += later.Span.End - mendedTo
	}
	return m
}

// halfPhrase explains an is or a not that no known words follow.
func (c *syntaxContext) halfPhrase(word string) *lex.Mistake {
	span := lex.SpanOf(c.at)
	if c.after.EOF() {
		return lex.MistakeAt(lang.CodeUnfinished, span, "the condition ends too soon, after %s", c.at.Value)
	}
	if word == "is" {
		return c.loneIs()
	}
	m := c.here("not cannot stand before %s", c.after.Value).WithHint("put not before the whole comparison")
	both := span.To(lex.SpanOf(c.after))
	if strings.EqualFold(c.after.Value, "null") {
		return m.WithHint("").WithFix(both, "is not null")
	}
	if c.after.Value == "=" {
		return m.WithHint("").WithFix(both, "!=")
	}
	if near := words.Nearest(c.after.Value, wordOperators("not ")); near != "" && c.after.Type == lex.Word {
		return m.WithHint("").WithFix(lex.SpanOf(c.after), near)
	}
	return m
}

// loneIs explains an is that no known words follow.
func (c *syntaxContext) loneIs() *lex.Mistake {
	m := c.here("is goes with null, blank, empty, true, false or distinct from").
		WithHint("compare with a value using = or !=")
	span, next := lex.SpanOf(c.at), lex.SpanOf(c.after)
	both := span.To(next)
	near := words.Nearest(c.after.Value, []string{"null", "blank", "empty", "distinct from"})
	switch first, _ := utf8.DecodeRuneInString(strings.TrimSpace(c.source[next.End:])); {
	case strings.EqualFold(c.after.Value, "not"):
		// A word after it, as in "is not set", would become a field that no row has.
		if !words.StartsName(first) {
			m.WithChoice(both, "is distinct from", "also true for null").WithChoice(both, "!=", "unknown for null")
		}
	case near != "" && c.after.Type == lex.Word: // "is black" is as near to blank as "is blnk" is.
		m.WithHint("").WithChoice(next, near, "the test").WithChoice(both, "= "+lang.QuoteText(c.after.Value), "a text")
	case lex.Phrases[strings.ToLower(c.after.Value)] != nil:
		m.WithHint("").WithFix(both, c.after.Value)
	case c.after.Type != lex.Word:
		m.WithFix(span, "=")
	}
	return m
}

// wordOperators lists the infix operators that are words; with "not ", those that can be negated so.
func wordOperators(negation string) []string {
	var found []string
	for _, operator := range lang.Operators() {
		spelling := operator.Spellings[0]
		isWord := operator.Fixity == lang.Infix && words.StartsName(rune(spelling[0]))
		if isWord && (negation == "" || slices.Contains(operator.Negations, negation+spelling)) {
			found = append(found, spelling)
		}
	}
	return found
}
