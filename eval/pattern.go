package eval

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// lightPattern is the weight of a regular expression of 64 instructions. So much
// is free outside loops, for all patterns together, or a plain search of a large cell would be refused.
const lightPattern = 64 * 24

var defaultEscape = value.Text(pattern.DefaultEscape)

func (c *compiler) match(n *plan.Match) test {
	if n.Op == lang.OpContains {
		return c.contains(n)
	}
	subject, text, escape := c.operand(n.Subject), c.operand(n.Pattern), constant(defaultEscape)
	if n.Escape != nil {
		escape = c.operand(n.Escape)
	}
	match, at := c.textTest(n), c.site(n, plan.Children(n)...)
	isFree := n.Matcher != nil && n.Matcher.Weight <= c.freeWeight(n)
	return func(row rowRef, s *scratch) value.Answer {
		v := subject(row, s)
		if isFree && v.Kind() == lang.Text && !v.IsSpelled() {
			return value.AnswerOf(n.Matcher.Match(v.Text()))
		}
		return at.answer(s, match(v, text(row, s), escape(row, s), s))
	}
}

// textTest compiles the test of a subject against the pattern of n.
func (c *compiler) textTest(n *plan.Match) func(subject, text, escape value.Value, s *scratch) value.Answer {
	op, constant, free := n.Op, n.Matcher, pattern.Matcher{Weight: c.freeWeight(n)}
	metered, exact := c.metered, n.Exact
	c.needsScratch = true
	return func(subject, text, escape value.Value, s *scratch) value.Answer {
		texts := [...]value.Value{subject, text, escape}
		if missing, ok := s.asTexts(&texts); !ok {
			return missing.Truth()
		}
		matcher, within := constant, texts[0].Text()
		if matcher == nil {
			p := pattern.Pattern{Op: op, Text: texts[1].Text(), Escape: texts[2].Text(), FromRow: true}
			if literal := literalTests[op]; literal != nil && (exact || words.IsASCII(p.Text)) {
				return value.AnswerOf(literal(within, p.Text))
			}
			if metered && !words.IsASCII(p.Text) && !s.SpendOnNFC(texts[0]) {
				return s.OutOfWork().Truth()
			}
			var invalid value.Value
			if matcher, invalid = s.Matcher(p); matcher == nil {
				return invalid.Truth()
			}
		}
		if !s.Spend(max(0, matcher.Steps(len(within))-free.Steps(len(within)))) {
			return s.OutOfWork().Truth()
		}
		return value.AnswerOf(matcher.Match(within))
	}
}

// literalTests need no compiling, which matters when each row has its own pattern.
var literalTests = [...]func(s, part string) bool{
	lang.OpContains: strings.Contains, lang.OpStartsWith: strings.HasPrefix, lang.OpEndsWith: strings.HasSuffix,
	lang.OpMatches: nil,
}

// asTexts converts the operands in place, or returns the null or invalid value that they come to.
func (s *scratch) asTexts(operands *[3]value.Value) (instead value.Value, ok bool) {
	ok = true
	for i, v := range operands {
		if v = v.Spelled(); v.Kind().Has(lang.TextLike) {
			v = s.Text(v)
		} else if !v.IsNull() && v.Kind() != lang.InvalidKind {
			v = value.WrongKind(v, lang.Text).From(i)
		}
		if operands[i] = v; v.Kind() != lang.Text {
			instead, ok = value.FirstInvalid(instead, v), false
		}
	}
	return instead, ok
}
