package check

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func (c *checker) pattern(e *lang.Operation, f *fact) {
	for _, arg := range e.Args {
		c.expect(arg, f, lang.TextLike, lang.Text)
	}
	if !f.broken {
		c.constantPattern(e, f)
	}
}

func (c *checker) constantPattern(e *lang.Operation, f *fact) {
	args, constant := c.constants(e.Args[1:])
	if !constant || args[0].IsNull() || args[len(args)-1].IsNull() {
		return
	}
	p := pattern.Pattern{Op: e.Op, Text: string(args[0].AppendText(nil, nil)), Escape: pattern.DefaultEscape}
	p.Exact = goesByBytes(e, c.facts, c.source)
	if len(args) > 1 {
		p.Escape = string(args[1].AppendText(nil, nil))
	} else if e.Op.Operator().Escapes && c.strayEscape(e.Args[1], p, f) {
		return
	}
	if e.Op == lang.OpMatches && c.strayBoundary(e.Args[1], p.Text, true, f) {
		return
	}
	var invalid value.Value
	f.Matcher, invalid = c.context.Matcher(p)
	if f.Matcher == nil {
		c.reportInvalid(e, f, invalid.Invalid())
	}
}

// strayEscape reports like 'C:\data%', whose backslash would match nothing.
func (c *checker) strayEscape(e lang.Expr, p pattern.Pattern, f *fact) bool {
	doubled := p.WithStrayEscapesDoubled()
	if doubled == p.Text {
		return false
	}
	d := c.report(f, lang.CodeBadPattern, e.Where(),
		"in a pattern of "+p.Op.String()+`, a backslash escapes only %, _ and \`)
	d.Hint = "double it to match a backslash, or add escape '' to turn escaping off"
	if _, ok := e.(*lang.Literal); ok {
		fix(d, e.Where(), lang.QuoteText(doubled), "")
	}
	return true
}

// strayBoundary reports '\bcafé\b'. To RE2 é is no letter, so that finds cafés and not café.
// The fix takes in the characters around the word, which suits only a test of whether there is a match.
func (c *checker) strayBoundary(e lang.Expr, regex string, onlyTests bool, f *fact) bool {
	if !strings.Contains(regex, `\b`) {
		return false
	}
	parsed, err := syntax.Parse(words.NFC(regex), syntax.Perl)
	if err != nil || !hasStrayBoundary(parsed) {
		return false
	}
	const before, after = `(?:^|[^\pL\pN_])`, `(?:$|[^\pL\pN_])`
	d := c.report(f, lang.CodeBadPattern, e.Where(),
		`\b knows only the letters of ASCII, and here it stands beside another`)
	d.Hint = "write " + before + " before a word, and " + after + " after it"
	body := strings.TrimPrefix(regex, "(?i)")
	flags := regex[:len(regex)-len(body)]
	if rest, ok := strings.CutPrefix(body, `\b`); ok {
		body = before + rest
	}
	if rest, ok := strings.CutSuffix(body, `\b`); ok && !strings.HasSuffix(rest, `\`) {
		body = rest + after
	}
	if _, written := e.(*lang.Literal); written && onlyTests && !strings.Contains(body, `\b`) {
		fix(d, e.Where(), lang.QuoteText(flags+body), "")
	}
	return true
}

func hasStrayBoundary(re *syntax.Regexp) bool {
	for i, sub := range re.Sub {
		if re.Op == syntax.OpConcat && sub.Op == syntax.OpWordBoundary {
			follows := i > 0 && hasOtherLetterAt(re.Sub[i-1], true)
			precedes := i+1 < len(re.Sub) && hasOtherLetterAt(re.Sub[i+1], false)
			if follows || precedes {
				return true
			}
		}
	}
	return slices.ContainsFunc(re.Sub, hasStrayBoundary)
}

// hasOtherLetterAt reports whether an expression spells out a letter outside ASCII at its start, or at its end.
func hasOtherLetterAt(re *syntax.Regexp, end bool) bool {
	// Where case is ignored, [a-z] gains the long s and the Kelvin sign, which nobody wrote.
	isOther := func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) && r != '\u017f' && r != '\u212a' }
	edge := func(length int) int {
		if end {
			return length - 1
		}
		return 0
	}
	switch re.Op {
	case syntax.OpLiteral:
		return isOther(re.Rune[edge(len(re.Rune))])
	case syntax.OpCharClass:
		// A class such as [а-я] or [eé] names them. One such as [^,] or \pL has them among all the rest.
		const maxRangesByHand = 16
		isByHand := len(re.Rune) <= 2*maxRangesByHand && !slices.Contains(re.Rune, unicode.MaxRune)
		return isByHand && slices.ContainsFunc(re.Rune, isOther)
	case syntax.OpConcat:
		return hasOtherLetterAt(re.Sub[edge(len(re.Sub))], end)
	}
	return slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return hasOtherLetterAt(sub, end) })
}

// goesByBytes reports whether e is contains, starts with or ends with between texts of which none was typed.
func goesByBytes(e *lang.Operation, facts map[lang.Expr]*fact, source *plan.Source) bool {
	if e.Op != lang.OpContains && e.Op != lang.OpStartsWith && e.Op != lang.OpEndsWith {
		return false
	}
	subject, sought := e.Args[0], e.Args[1]
	return !comparisonOf(subject, sought, facts, source).Composes(facts[subject].Value, facts[sought].Value)
}
