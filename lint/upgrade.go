package lint

import (
	"regexp"
	"slices"

	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// changedAnswers warns of a part of a stored condition that may now select other rows than it did. CHANGELOG.md has each rule.
// A part that is now refused needs nothing here, since the compiler reports it.
func (l *linter) changedAnswers(n plan.Node) {
	switch n := n.(type) {
	case *plan.Compare:
		for _, bound := range n.Bounds {
			l.changedConstant(n.Subject, bound.Operand, bound.Op.IsOrdering())
		}
		l.changedArithmetic(plan.Children(n))
	case *plan.In:
		for _, item := range plan.Children(n.List) {
			l.changedConstant(n.Subject, item, false)
		}
		l.changedArithmetic(append(plan.Children(n.List), n.Subject))
	case *plan.Index:
		if kinds := kindsOf(n.X); kinds != lang.AnyKind && kinds.Has(lang.Object) && kindsOf(n.Key) == lang.Number {
			l.changed(n, " is now null for a JSON object, where it was the member with that name", "for the member, put the key in quotes")
		}
	}
}

func (l *linter) changed(n plan.Node, how, hint string) {
	l.report(Warning, CodeChangedAnswer, spanOf(n), quote(n)+how).Hint = hint
}

func (l *linter) changedConstant(subject, constant plan.Node, ordering bool) {
	v, ok := plan.ConstantOf(constant)
	if ok && v.Kind() == lang.Number && v.IsLong() {
		l.changed(constant, " is now compared with all its digits", "")
	}
	if literal, isLiteral := written(constant).(*lang.Literal); isLiteral {
		v = value.OfLiteral(literal.Value) // the plan may have read it already
	}
	if !ok || v.Kind() != lang.Text || subject.Info().Origin > value.Constant {
		return
	}
	look, read := v.Look(l.Zone)
	_, isClock := value.ReadClock(v.Text())
	_, asPlainNumber := value.ReadNumber(v.Text(), lang.Notation{})
	_, asTime := v.Read(lang.Time, l.Zone)
	hint := "that is most likely what was meant; to go by characters, write text(" + quote(subject) + ")"
	switch {
	case isClock:
		l.changed(constant, " is now compared as a time of day, and no longer by its characters", hint)
	case v.EqualsByAmount(), ordering && (look == value.WithUnit || read.Kind() == lang.Number && asPlainNumber != value.Readable):
		l.changed(constant, " is now compared as an amount, and no longer by its characters", hint)
	case !ordering && value.IsMonth(v.Text()):
		l.changed(constant, " is now invalid against a date, which it did not equal", "to mean the whole month, test year() and month()")
	case ordering && value.IsCalendarName(v.Text()):
		l.changed(constant, " can no longer be ordered against the name of another month or weekday", "list the names that you mean after in; for alphabetical order, write text("+quote(subject)+")")
	case ordering && look == value.Period:
		l.changed(constant, " is now a period: a text that does not start with a year is invalid against it, and so is one within it for <=", hint)
	case read.Kind() == lang.Time && newTimeSpelling.MatchString(v.Text()), asTime == value.Ambiguous && !value.MayBeCode(v.Text()):
		l.changed(constant, " is now compared as a time, and no longer by its characters", hint)
	case !ordering && look == value.NullWord && v.Text() != "":
		l.changed(constant, " now equals a CSV cell that holds it, even where that cell counts as null", "to test for any null, use is null")
	}
}

// newTimeSpelling matches the times of loggers (Sun Dec 04 04:47:44 2005, 04/Dec/2005:04:47:44), a two-digit year and 2019.04.19.
var newTimeSpelling = regexp.MustCompile(`:\d\d (?:[A-Z]+ )?\d{4}$|/\d{4}:|^\d\d?[-./ ]\w+[-./ ]\d\d(?: |$)|^\d{4}\. ?\d`)

// changedArithmetic warns of the first side of a comparison that computes with numbers that may have fractions.
func (l *linter) changedArithmetic(sides []plan.Node) {
	for _, side := range sides {
		if computesWithFractions(side) {
			l.changed(side, " is now computed in decimal, so that 1.1 * 3 equals 3.3", "only rows on the very boundary change, and to the answer on paper")
			return
		}
	}
}

func computesWithFractions(n plan.Node) bool {
	if !kindsOf(n).Has(lang.Number) || plan.IsCondition(n) {
		return false
	}
	switch n := n.(type) {
	case *plan.Const: // it has been folded
		e, isOperation := written(n).(*lang.Operation)
		return isOperation && len(e.Args) > 1 && !n.Value.IsInteger()
	case *plan.Arithmetic:
		if len(n.Args) > 1 && slices.ContainsFunc(n.Args, mayHaveFraction) {
			return true
		}
	case *plan.Call:
		if n.Func.Params != nil && n.Func.Params[0].Gathers && !n.Func.Picks && !n.Func.CountsElements && !n.Func.External {
			return mayHaveFraction(n) // it adds up a list
		}
	}
	return slices.ContainsFunc(plan.Children(n), computesWithFractions)
}

func mayHaveFraction(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Const:
		return n.Value.Kind() == lang.Number && !n.Value.IsInteger()
	case *plan.Arithmetic:
		return n.Op == lang.OpDivide || slices.ContainsFunc(n.Args, mayHaveFraction)
	case *plan.Loop:
		return n.Kind != plan.Count
	case *plan.Call:
		return n.Func.Range == [2]int64{} && !n.Func.CountsElements
	}
	return n.Info().Type == nil || !n.Info().Type.Whole
}
