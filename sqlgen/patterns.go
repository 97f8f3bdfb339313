package sqlgen

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// wildcards is a dialect's case-sensitive LIKE.
type wildcards struct {
	test template
	// anyChar is empty if the engine's is not quite one character.
	anyText, anyChar string
	// escape makes a text literal; escapedTest is for a pattern in which it has changed something.
	escape      *strings.Replacer
	escapedTest template
}

var standardLike = wildcards{
	test: "{0} LIKE {1}", anyText: "%", anyChar: "_",
	// A backslash is the default escape of some engines and not of others, so it too calls for the clause.
	escape: strings.NewReplacer("!", "!!", "%", "!%", "_", "!_"), escapedTest: "{0} LIKE {1} ESCAPE '!'",
}

// maxAlternatives bounds the tests that the braces of one glob become where there are no regular expressions.
const maxAlternatives = 64

func (w *writer) match(n *plan.Match, need answers) fragment {
	args := w.terms(plan.Children(n))
	if n.Op == lang.OpContains {
		return w.contains(args[0], args[1], need)
	}
	return w.matches(n.Op, args)
}

// patternOf returns the pattern among the operands of a match, if that is constant.
func patternOf(op lang.Op, args []term) pattern.Pattern {
	p := pattern.Pattern{Op: op, Text: string(args[1].value.AppendText(nil, nil)), Escape: pattern.DefaultEscape}
	sides := value.Comparison{Left: args[0].origin, Right: args[1].origin}
	if !seeksText(op) || sides.Composes(args[0].value, args[1].value) {
		p.Text = words.NFC(p.Text)
	}
	if len(args) > 2 {
		p.Escape = string(args[2].value.AppendText(nil, nil))
	}
	return p
}

// seeksText reports whether an operator takes a plain text, and not a pattern.
func seeksText(op lang.Op) bool {
	return op == lang.OpContains || op == lang.OpStartsWith || op == lang.OpEndsWith
}

// matches writes a pattern operator, or contains on a text.
func (w *writer) matches(op lang.Op, args []term) fragment {
	subject, text, p := args[0], args[1], patternOf(op, args)
	switch {
	case slices.ContainsFunc(args, term.isNull):
		return w.unknown()
	case !text.constant && len(args) == 2:
		return w.matchesField(op, subject, text)
	case !text.constant || !args[len(args)-1].constant:
		return w.unsupported("a pattern with an escape must be a constant", "")
	case subject.holdsBytes() && seeksText(op):
		return w.matchesBytes(subject, p)
	}
	switch op {
	case lang.OpMatches, lang.OpSimilarTo:
		return w.found(w.as(subject, lang.Text), p)
	case lang.OpILike:
		return w.fits(w.write(subject, use{kind: lang.Text}), p)
	case lang.OpContains, lang.OpStartsWith, lang.OpEndsWith, lang.OpLike, lang.OpGlob:
		pieces, _ := p.Pieces()
		return w.and(w.indexedPrefix(subject, pieces),
			w.fits(w.write(subject, use{kind: lang.Text, letters: lettersIn(pieces)}), p))
	}
	panic(plan.Unknown(op))
}

func (w *writer) matchesField(op lang.Op, subject, text term) fragment {
	test := map[lang.Op]template{
		lang.OpContains: w.patterns.contains, lang.OpStartsWith: w.patterns.startsWith,
		lang.OpEndsWith: w.patterns.endsWith, lang.OpLike: w.patterns.like,
	}[op]
	if test == "" {
		return w.unsupported("the pattern must be a constant", "")
	}
	return w.fill(test, w.binary(w.as(subject, lang.Text)), w.as(text, lang.Text))
}

// lettersIn returns the characters that the pieces tell apart, or nil if a class makes them too many.
func lettersIn(pieces []pattern.Piece) []rune {
	letters := []rune{}
	for _, piece := range pieces {
		if piece.Kind == pattern.Class {
			return nil
		}
		letters = append(letters, []rune(piece.Text)...)
		for _, choice := range piece.Choices {
			inner := lettersIn(choice)
			if inner == nil {
				return nil
			}
			letters = append(letters, inner...)
		}
	}
	return letters
}

// fits tests a text against a wildcard pattern: by LIKE if that can say it, else by a regular expression.
func (w *writer) fits(text fragment, p pattern.Pattern) fragment {
	pieces, err := p.Pieces()
	if err != nil {
		return w.unsupported("the pattern is invalid: "+err.Error(), "")
	}
	if p.Op == lang.OpILike {
		for i := range pieces {
			pieces[i].Text = strings.Map(folded, pieces[i].Text)
		}
		text = w.translate(text, false, lettersIn(pieces), folded)
	}
	isBeyondLike := func(p pattern.Piece) bool { return p.Kind >= pattern.Class }
	if w.patterns.regexp != nil && slices.ContainsFunc(pieces, isBeyondLike) {
		return w.found(text, p)
	}
	alternatives := expandBraces(pieces)
	if alternatives == nil {
		return w.unsupported("it has no regular expressions, and the braces give too many patterns", "")
	}
	tests := make([]fragment, len(alternatives))
	for i, alternative := range alternatives {
		tests[i] = w.like(w.binary(text), alternative)
	}
	return w.or(tests...)
}

// expandBraces returns the patterns without braces that the pieces stand for, or nil if they are too many.
func expandBraces(pieces []pattern.Piece) [][]pattern.Piece {
	all := [][]pattern.Piece{nil}
	for _, piece := range pieces {
		if piece.Kind != pattern.Choice {
			for i := range all {
				all[i] = append(all[i], piece)
			}
			continue
		}
		var longer [][]pattern.Piece
		for _, choice := range piece.Choices {
			ends := expandBraces(choice)
			if ends == nil || len(longer)+len(all)*len(ends) > maxAlternatives {
				return nil
			}
			for _, start := range all {
				for _, end := range ends {
					longer = append(longer, slices.Concat(start, end))
				}
			}
		}
		all = longer
	}
	return all
}

func (w *writer) like(text fragment, pieces []pattern.Piece) fragment {
	style := w.patterns.wildcards
	test := style.test
	var b strings.Builder
	for _, piece := range pieces {
		switch {
		case piece.Kind == pattern.AnyText:
			b.WriteString(style.anyText)
		case piece.Kind == pattern.Literal:
			escaped := style.escape.Replace(piece.Text)
			b.WriteString(escaped)
			if style.escapedTest != "" && (escaped != piece.Text || strings.Contains(escaped, `\`)) {
				test = style.escapedTest
			}
		case piece.Kind == pattern.AnyChar && style.anyChar != "":
			b.WriteString(style.anyChar)
		case piece.Kind == pattern.Class && (style.anyChar != "" || isAlphanumericClass(piece.Text)):
			b.WriteString(bracketClass(piece.Text))
		default:
			return w.unsupported("its wildcards take some characters for two", "")
		}
	}
	return w.fill(test, text, w.text(b.String())).negatedAfter(text.within(lang.PrecOperand))
}
