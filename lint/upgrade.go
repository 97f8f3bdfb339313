package lint

import (
	"slices"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// changedAnswers warns of a part of a stored condition that may select other rows than it did in the last
// release. CHANGELOG.md has each rule. A part that is now refused needs nothing here, since the compiler reports it.
func (l *linter) changedAnswers(n plan.Node) {
	switch n := n.(type) {
	case *plan.Compare:
		for _, bound := range n.Bounds {
			if bound.Op.IsOrdering() {
				l.changedOrder(n.Subject, bound.Operand)
			} else {
				l.changedEquality(n.Subject, bound.Operand)
			}
		}
	case *plan.In:
		for _, item := range plan.Children(n.List) {
			l.changedEquality(n.Subject, item)
		}
	case *plan.Search:
		l.changedEquality(n.Subject, n.List)
	case *plan.Match:
		if v, ok := plan.ConstantOf(n.Pattern); n.Exact && ok && !words.IsASCII(v.Text()) {
			l.changed(n.Pattern, noOtherForm, "to match both forms, leave out text()")
		}
	}
}

// newSpelling finds the hexadecimal numbers and ISO durations, which used to be words.
var newSpelling = words.Regexp(`^\s*(0[xX]|[-+]?P)`)

const noOtherForm = " now matches only its own bytes, and not its other Unicode form"

func (l *linter) changed(n plan.Node, how, hint string) {
	l.report(Warning, CodeChangedAnswer, spanOf(n), quote(n)+how).Hint = hint
}

// changedEquality asks the plan's test where a text equals other spellings of itself.
func (l *linter) changedEquality(subject, other plan.Node) {
	rules := plan.Comparison(subject, other)
	if param := handedText(subject, other); param != nil {
		l.changed(param, " now equals only a text with the same bytes, if it is a string",
			"to match any spelling of a time, pass a time.Time")
		return
	}
	v, ok := plan.ConstantOf(other)
	if !ok || v.Kind() != lang.Text {
		return
	}
	m, test := v.Classify(l.Zone), rules.EqualTo(v)
	_, isClock := value.ReadClock(v.Text())
	byCharacters := "to go by characters, write text(" + quote(subject) + ")"
	switch {
	case rules.Left == value.ForcedText && !words.IsASCII(v.Text()):
		l.changed(other, noOtherForm, "to match both forms, leave out text()")
	case test.Respelled == value.InCells && m.Class == value.Numeral:
		l.changed(other, " is now invalid against a CSV cell that is this number in another spelling",
			"to mean the number, leave out the quotes; "+byCharacters)
	case test.Respelled == value.InCells:
		l.changed(other, " now equals a CSV cell in any letter case", byCharacters)
	case test.Respelled == value.Nowhere, m.Unit == "%", isClock: // The last two equalled other spellings already.
	case m.Class.Has(value.WithUnit | value.DurationText):
		l.changed(other, " now equals any spelling of its value", byCharacters)
	}
}

func (l *linter) changedOrder(subject, bound plan.Node) {
	byCharacters := "to go by characters, write text(" + quote(subject) + ")"
	literal, _ := lang.Unparen(bound.Info().Expr).(*lang.Literal)
	if literal != nil && literal.Value.Kind() == lang.Text && subject.Info().Origin == value.FromRow {
		switch text := literal.Value.Text(); {
		case value.IsRanked(text) && !subject.Info().Type.Possible().Only(lang.Number):
			l.changed(bound, " now orders by rank, and is invalid against a text that has none", byCharacters)
		case newSpelling().MatchString(text) && bound.Info().Type.Possible() != lang.Text:
			l.changed(bound, " is now ordered as the value that it spells", byCharacters)
		}
	}
	if plan.Comparison(subject, bound).Left == value.Declared && handedText(subject, bound) != nil {
		l.changed(bound, " is now ordered by code point against "+quote(subject)+", if it is a string",
			"to order by value, pass a number or a time.Time")
	}
}

// handedText returns the side that the program hands over, if it may be a text and the other side may be one too.
func handedText(sides ...plan.Node) plan.Node {
	isText := func(n plan.Node) bool {
		return kindsOf(n).Has(lang.Text) || n.Info().Type.Elements().Possible() == lang.Text
	}
	i := slices.IndexFunc(sides, func(n plan.Node) bool { return n.Info().Side() == value.Handed })
	if i < 0 || sides[1-i].Info().Origin != value.FromRow || !isText(sides[0]) || !isText(sides[1]) {
		return nil
	}
	return sides[i]
}
