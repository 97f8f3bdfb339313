package lint

import (
	"fmt"
	"math"
	"regexp/syntax"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint/internal/prove"
)

// logic reports n if its answer is settled before any row is read. A part is
// reported where the trouble starts, and not again in the parts around it.
func (l *linter) logic(n plan.Node, at place) {
	whole := n
	if at.negation != nil {
		whole = at.negation
	}
	switch n := n.(type) {
	case *plan.Logic:
		if !l.conflicts(n) {
			l.redundantParts(n)
		}
	case *plan.Not:
		if !n.Inline {
			l.wrapper(whole, n.X)
		}
	case *plan.Is:
		if n.Op == lang.OpIsTrue || n.Op == lang.OpIsFalse {
			l.wrapper(whole, n.X)
		} else {
			l.test(n, whole, at)
		}
	case *plan.Compare, *plan.In, *plan.Search, *plan.Match:
		l.test(n, whole, at)
	}
}

// wrapper reports a not, an is true or an is false that makes a never true part of a sound one.
func (l *linter) wrapper(whole, inner plan.Node) {
	if l.never(whole, prove.True) && !l.never(inner, prove.True) {
		l.settled(whole, Error, CodeNeverTrue, "never true")
	}
}

// test looks at one comparison n. whole is n with the negation that is written into it, if it has one.
func (l *linter) test(n, whole plan.Node, at place) {
	in, isIn := n.(*plan.In)
	match, isMatch := n.(*plan.Match)
	switch {
	case l.outsideEnum(n), isRampAtZero(n):
	case l.never(whole, prove.True):
		l.explain(l.settled(whole, Error, CodeNeverTrue, "never true"), n)
	case at.negation == nil && endsBeforeItStarts(n):
		operands := plan.Children(n)
		explainReversed(l.settled(whole, Error, CodeNeverTrue, "never true"), operands[0], operands[1], operands[2])
	case !at.inWildcard && l.never(whole, prove.False): // with [*] it is still false for an empty list
		answer := "true for any value"
		if whole.Info().Origin == value.Constant {
			answer = "always true"
		}
		l.explain(l.settled(whole, Warning, CodeAlwaysTrue, answer), n)
	case isIn:
		l.listedValues(in)
	case isMatch:
		l.lettersOfOtherCase(match)
	}
}

func (l *linter) settled(n plan.Node, severity Severity, code lang.Code, answer string) *lang.Diagnostic {
	return l.report(severity, code, written(n).Where(), words.Excerpt(lang.Print(written(n)))+" is "+answer)
}

func (l *linter) never(n plan.Node, gives prove.Answers) bool { return l.prover.Where(n, gives).None() }

// explain adds why one comparison is settled.
func (l *linter) explain(d *lang.Diagnostic, n plan.Node) {
	operands := plan.Children(n)
	if compare, ok := n.(*plan.Compare); ok && len(compare.Bounds) == 2 && isReversed(operands[1], operands[2]) {
		explainReversed(d, operands[0], operands[1], operands[2])
		return
	}
	subject := operands[0]
	if c, ok := subject.(*plan.Call); ok && c.Func.Range != [2]int64{} {
		d.Message += fmt.Sprintf(": %s() gives a whole number from %d to %d",
			c.Func.Name, c.Func.Range[0], c.Func.Range[1])
	} else if f := prove.CaseFunc(subject); f != nil && len(operands) > 1 {
		explainCase(d, f, operands[1])
	} else if t := subject.Info().Type; t != nil && len(t.Enum) > 0 {
		d.Hint = enumHint(quote(subject), value.OfLiterals(t.Enum))
	}
}

func isReversed(low, high plan.Node) bool {
	a, _ := scalarOf(low)
	b, _ := scalarOf(high)
	return plan.Comparison(low, high).Answer(lang.OpGreater, a, b).Truth == lang.True
}

// explainReversed offers to swap the ends of between.
// But hour between 22 and 6 means the night, and swapping would give the day.
func explainReversed(d *lang.Diagnostic, subject, first, second plan.Node) {
	d.Message += ": the lower end comes first"
	ends, high, low := spanOf(first).To(spanOf(second)), first.Info().Text(), second.Info().Text()
	if !mayWrapAround(first) || !mayWrapAround(second) {
		fix(d, ends, low+" and "+high, "")
		return
	}
	around := "(" + subject.Info().Text() + " >= " + high + " or " + subject.Info().Text() + " <= " + low + ")"
	if d.Code == CodeAlwaysTrue { // it is not between
		around = "not " + around
	}
	fix(d, ends, low+" and "+high, "from "+words.Excerpt(low)+" up to "+words.Excerpt(high))
	fix(d, d.Span, around, "around the clock, the year or the globe")
}

// mayWrapAround reports whether a constant could be a time of day, an hour, a month, a day of the year or an angle.
func mayWrapAround(n plan.Node) bool {
	v, _ := scalarOf(n)
	return v.Kind() == lang.Duration || v.Kind() == lang.Number && math.Abs(v.Float()) <= 366
}

// explainCase says that the function f leaves no letter of the case that a constant has. f may be nil.
func explainCase(d *lang.Diagnostic, f *call.Func, constant plan.Node) {
	if f == nil {
		return
	}
	recase, lacking := casingOf(f)
	text := constant.Info().Text()
	if recase(text) == text {
		return
	}
	d.Message += ": " + f.Name + "() leaves no " + lacking + " letters"
	if !strings.ContainsAny(text, `\"`) { // an escape has a letter case of its own
		fix(d, spanOf(constant), recase(text), "")
	}
}

// casingOf returns what lower or upper does to a text, and the word for the letters that it leaves none of.
func casingOf(f *call.Func) (recase func(string) string, lacking string) {
	if f.Case == call.UpperCase {
		return strings.ToUpper, "small"
	}
	return strings.ToLower, "capital"
}

// lettersOfOtherCase reports the Masscan in lower(agent) matches 'nikto|Masscan'.
func (l *linter) lettersOfOtherCase(e *plan.Match) {
	text, at, ok := textOf(e.Pattern)
	f := prove.CaseFunc(e.Subject)
	if !ok || f == nil || e.Op != lang.OpMatches {
		return
	}
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return
	}
	recase, lacking := casingOf(f)
	for pending := []*syntax.Regexp{parsed}; len(pending) > 0; pending = append(pending[1:], pending[0].Sub...) {
		part := pending[0]
		letters := string(part.Rune)
		if part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && recase(letters) != letters {
			message := "the part " + words.Excerpt(lang.QuoteText(letters)) + " of this pattern never matches: " +
				f.Name + "() leaves no " + lacking + " letters"
			l.report(Error, CodeNeverTrue, at, message)
			return
		}
	}
}

// listedValues reports the values after in that add nothing.
func (l *linter) listedValues(in *plan.In) {
	seen := map[string]bool{}
	for _, item := range plan.Children(in.List) {
		v, constant := plan.ConstantOf(item)
		if !constant || !v.Kind().Has(lang.Scalar) {
			continue
		}
		spelling := v.Kind().String() + v.String()
		if seen[spelling] {
			l.report(Warning, CodeRedundant, spanOf(item), quote(item)+" is in the list twice")
		} else if l.prover.NeverEquals(in.Subject, v) {
			d := l.report(Error, CodeNeverTrue, spanOf(item), quote(in.Subject)+" is never "+quote(item))
			explainCase(d, prove.CaseFunc(in.Subject), item)
		}
		seen[spelling] = true
	}
}
