package parser

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// This file rewrites the conditionals of other languages as if(condition, a, b).
// Their parts can be of any shape, so a pattern cannot find where they end.

// A stretch is the tokens between two brackets or commas, without those in deeper brackets.
type stretch struct {
	source string
	span   lang.Span
	tokens []lang.Span
}

// stretchAround returns the stretch that holds the token at an offset.
func stretchAround(source string, offset int) stretch {
	open := []stretch{{source: source}}
	for _, token := range lex.Tokens(source) {
		last := &open[len(open)-1]
		switch text := source[token.Start:token.End]; {
		case text == "(" || text == "[":
			open = append(open, stretch{source: source, span: lang.Span{Start: token.End}})
		case strings.HasPrefix(text, "--"):
			return stretch{} // A fix could end up inside the comment.
		case text != ")" && text != "]" && text != "," && text != "->":
			last.tokens = append(last.tokens, token.Span)
		case slices.ContainsFunc(last.tokens, func(span lang.Span) bool { return span.Start == offset }):
			last.span.End = token.Start
			return *last
		case (text == ")" || text == "]") && len(open) > 1:
			open = open[:len(open)-1]
		default:
			*last = stretch{source: source, span: lang.Span{Start: token.End}}
		}
	}
	open[0].span.End = len(source)
	return open[0]
}

// find returns the stretch's tokens that are one of the words, and those words in order.
func (r stretch) find(words ...string) (found []lang.Span, shape string) {
	for _, token := range r.tokens {
		if word := strings.ToLower(r.source[token.Start:token.End]); slices.Contains(words, word) {
			found, shape = append(found, token), shape+word+" "
		}
	}
	return found, shape
}

// between returns the span from one offset to another without the spaces at its ends.
func (r stretch) between(start, end int) lang.Span {
	text := r.source[start:end]
	start += len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	return lang.Span{Start: start, End: start + len(strings.TrimSpace(text))}
}

// cut returns the texts before, between and after two of the stretch's tokens.
func (r stretch) cut(first, second lang.Span) (before, between, after string) {
	text := func(start, end int) string { return strings.TrimSpace(r.source[start:end]) }
	return text(r.span.Start, first.Start), text(first.End, second.Start), text(second.End, r.span.End)
}

// ifCall returns the fix that puts a call of if in the stretch's place.
func (r stretch) ifCall(args ...string) lang.Fix {
	return lang.Fix{Span: r.between(r.span.Start, r.span.End), Text: "if(" + strings.Join(args, ", ") + ")"}
}

// conditionalFix rewrites the conditional that a syntax error at the offset lies in, if its shape is plain.
func conditionalFix(source string, offset int) (lang.Fix, bool) {
	r := stretchAround(source, offset)
	// A further conditional in the last part is left for the next fix.
	if at, shape := r.find("?", ":"); strings.HasPrefix(shape, "? : ") {
		condition, then, otherwise := r.cut(at[0], at[1])
		return r.ifCall(condition, then, otherwise), true
	}
	if at, shape := r.find("case", "if", "then", "else"); strings.HasPrefix(shape, "if else ") {
		then, condition, otherwise := r.cut(at[0], at[1])
		return r.ifCall(condition, then, otherwise), true
	}
	return lang.Fix{}, false
}
