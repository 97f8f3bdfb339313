package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// mistakes warns of what compiles, but most likely does not say what its writer meant.
func (l *linter) mistakes(n plan.Node, at place) {
	switch n := n.(type) {
	case *plan.Logic:
		if e, ok := written(n).(*lang.Operation); ok && e.Op == lang.OpOr {
			l.mixedLogic(e)
		}
	case *plan.Arithmetic:
		l.days(n)
		l.minutes(n)
	case *plan.Call:
		if isBuiltIn(n, "in_cidr") {
			l.hostBits(n)
		}
	case *plan.Match:
		l.wrongWildcard(n)
		l.spacedChoices(n)
		l.needlessWildcard(n)
		l.regularExpression(n)
		l.accidentalArithmetic(n.Pattern, nil, at)
	case *plan.Compare:
		l.comparison(n, at)
	case *plan.In:
		l.bareDate(n.Subject, plan.Children(n.List), nil)
		for _, item := range plan.Children(n.List) {
			l.accidentalArithmetic(item, nil, at)
			l.equalsPattern(n.Subject, item, nil, false)
			l.bucketRange(n.Subject, item)
			l.outsideLimits(n.Subject, item, false)
		}
	}
}

func (l *linter) comparison(n *plan.Compare, at place) {
	last := n.Bounds[len(n.Bounds)-1]
	// In current_date() >= at, the left side is no constant, so the plan has not moved it to the right.
	if len(n.Bounds) == 1 && n.Subject.Info().Origin == value.Constant {
		if last.Op.Mirror() == lang.OpLessOrEqual || !last.Op.IsOrdering() {
			l.bareDate(last.Operand, []plan.Node{n.Subject}, nil)
		}
	} else if last.Op == lang.OpLessOrEqual || !last.Op.IsOrdering() {
		l.bareDate(n.Subject, []plan.Node{last.Operand}, n.Bounds[0].Operand)
	}
	for _, operand := range plan.Children(n) {
		l.accidentalArithmetic(operand, n, at)
		l.bucketRange(n.Subject, operand)
	}
	for _, bound := range n.Bounds {
		l.outsideLimits(n.Subject, bound.Operand, bound.Op.IsOrdering())
		if bound.Op.IsOrdering() {
			l.versionAsNumber(n.Subject, bound.Operand)
		}
	}
	if last.Op == lang.OpEqual && n.Mirrored {
		l.equalsPattern(n.Subject, last.Operand, nil, false)
	} else if last.Op == lang.OpEqual {
		l.equalsPattern(n.Subject, last.Operand, n, at.negation != nil)
	}
}

func isBuiltIn(n plan.Node, name string) bool {
	call, ok := n.(*plan.Call)
	return ok && call.Func.Name == name && !call.Func.External
}

// bucketRange reports bucket(id, 100) < 0.1, which takes 1% where 10% was meant, and a bound above the last bucket.
func (l *linter) bucketRange(subject, operand plan.Node) {
	bound, _ := scalarOf(operand)
	if !isBuiltIn(subject, "bucket") || bound.Kind() != lang.Number {
		return
	}
	count, _ := scalarOf(subject.(*plan.Call).Args[1])
	buckets, isKnown := count.Whole()
	if _, isWhole := bound.Whole(); !isKnown || isWhole && bound.Float() <= float64(buckets) {
		return
	}
	message := fmt.Sprintf("%s gives a whole number from 0 to %d, never %s", quote(subject), buckets-1, quote(operand))
	d := l.report(Warning, CodeBucketRange, spanOf(operand), message)
	d.Hint = "the bound counts buckets; for 2.5% of the ids, write bucket(id, 1000) < 25"
}

// lateVersion matches a version of two parts that is out of order as a number, as 4.10 is and 22.04 is not.
var lateVersion = words.Regexp(`^\d+\.[1-9]\d+$`)

// versionAsNumber reports app_version >= '4.10', which is true for 4.9.
func (l *linter) versionAsNumber(subject, bound plan.Node) {
	text, _, ok := textOf(bound)
	if !ok || !lateVersion().MatchString(text) {
		return
	}
	_, isPath := lang.PathOf(written(subject))
	name := subject.Info().Text()
	if isPath && kindsOf(subject).Has(lang.Text) && slices.Contains(wordsOf(name), "version") {
		message := quote(bound) + " is compared as a number, and as numbers 1.10 comes before 1.9"
		fix(l.report(Warning, CodeVersionAsNumber, spanOf(bound), message), spanOf(subject), "version("+name+")", "")
	}
}

// isRampAtZero reports whether n is bucket(id, 100) < 0, with which a gradual release starts.
func isRampAtZero(n plan.Node) bool {
	compare, ok := n.(*plan.Compare)
	if !ok || len(compare.Bounds) != 1 || !isBuiltIn(compare.Subject, "bucket") {
		return false
	}
	bound, _ := scalarOf(compare.Bounds[0].Operand)
	return bound.Kind() == lang.Number && bound.Float() == 0
}

// fields warns of a name that the schema advises against, or that is a slip away from one that it lists.
func (l *linter) fields(n plan.Node) {
	var name string
	var parent *lang.Type
	switch n := n.(type) {
	case *plan.Field:
		name, parent = n.Name, l.Row
	case *plan.Member:
		name, parent = n.Name, n.X.Info().Type
	default:
		return
	}
	at, spell := written(n).Where(), lang.QuoteName
	switch e := written(n).(type) {
	case *lang.Member:
		at = e.NameSpan
	case *lang.Index:
		at, spell = e.Key.Where(), lang.QuoteText
	}
	if t := n.Info().Type; t != nil && t.Deprecated {
		d := l.report(Warning, CodeDeprecated, at, "the schema says that "+quote(n)+" is deprecated")
		d.Hint = words.Printable(strings.Join(strings.Fields(t.Doc), " "))
	}
	// Where the schema allows no other names, the compiler has refused this one.
	if parent == nil || len(parent.Find(name)) > 0 {
		return
	}
	if i := slices.IndexFunc(parent.Fields, func(f lang.Field) bool { return words.IsTypo(name, f.Name) }); i >= 0 {
		meant := spell(parent.Fields[i].Name)
		message := "the schema does not list " + words.Excerpt(spell(name)) +
			"; did you mean " + words.Excerpt(meant) + "?"
		d := l.report(Warning, CodeNearMiss, at, message)
		d.Nearest = parent.Fields[i].Name
		fix(d, at, meant, "")
	}
}

// mixedLogic goes by the syntax tree, since it is about the parentheses that a plan has dropped.
func (l *linter) mixedLogic(e *lang.Operation) {
	var ands []*lang.Operation
	var grouped strings.Builder
	from, source := e.Start, l.Tree.Source
	for _, arg := range e.Args {
		if and, ok := arg.(*lang.Operation); ok && and.Op == lang.OpAnd {
			grouped.WriteString(source[from:and.Start] + "(" + l.Tree.Text(and) + ")")
			ands, from = append(ands, and), and.End
		}
	}
	if ands == nil {
		return
	}
	and := ands[0]
	d := l.report(Warning, CodeMixedLogic, and.Span, "this mixes and with or, without parentheses")
	fix(d, lang.Span{Start: e.Start, End: from}, grouped.String(), "as it is read")
	var others lang.Span // what would be grouped if or bound first
	switch {
	case len(ands) > 1:
		return
	case and.End == e.End:
		others = e.To(and.Args[0].Where())
	case and.Start == e.Start:
		others = and.Args[len(and.Args)-1].Where().To(e.Span)
	default:
		return
	}
	fix(d, others, "("+source[others.Start:others.End]+")", "with or first")
}

// accidentalArithmetic reports 18-24 and 1/31/2024 as an operand.
// If that is one of a plain comparison, it is given too.
func (l *linter) accidentalArithmetic(operand plan.Node, comparison *plan.Compare, at place) {
	result, _ := scalarOf(operand)
	text, span := operand.Info().Text(), spanOf(operand)
	switch e := operand.Info().Expr; {
	case tightNumbers(e, lang.OpDivide) == 3:
		l.report(Warning, CodeArithmetic, span, text+" is a division").Hint = "a date is written 2024-01-31"
	case tightNumbers(e, lang.OpSubtract) >= 2:
		message := words.Excerpt(text) + " is a subtraction, which gives " + words.Excerpt(result.String())
		d := l.report(Warning, CodeArithmetic, span, message)
		low, high, _ := strings.Cut(text, "-")
		isRightSide := comparison != nil && !comparison.Mirrored && comparison.Subject != operand
		isEquality := isRightSide && comparison.Bounds[0].Op == lang.OpEqual
		if isEquality && result.Float() < 0 && !strings.Contains(high, "-") {
			between := " " + lang.OpBetween.Spelling(at.negation != nil) + " " + low + " and " + high
			fix(d, lang.Span{Start: spanOf(comparison.Subject).End, End: span.End}, between, "a range")
		}
		fix(d, span, lang.QuoteText(text), "a text")
		fix(d, span, strings.ReplaceAll(text, "-", " - "), "a subtraction")
	}
}

// tightNumbers counts the numbers that e joins by op with no spaces. It is 0 if e holds anything else.
func tightNumbers(e lang.Expr, op lang.Op) int {
	switch e := e.(type) {
	case *lang.Literal:
		if e.Value.Kind() == lang.Number {
			return 1
		}
	case *lang.Operation:
		if e.Op == op && e.Args[0].Where().End+1 == e.Args[1].Where().Start && tightNumbers(e.Args[1], op) == 1 {
			if before := tightNumbers(e.Args[0], op); before > 0 {
				return before + 1
			}
		}
	}
	return 0
}

// lostBackslash matches what JSON, YAML, TOML and Go make of the \b in a pattern, or of the \t in C:\temp.
var lostBackslash = words.Regexp(`[\a\x08\f\v]|\b[A-Za-z]:[\t\n\r]\w`)

// controlCharacters reports a text in which the file's own escapes have taken a backslash.
func (l *linter) controlCharacters() {
	for e := range lang.Walk(l.Tree.Root) {
		literal, ok := e.(*lang.Literal)
		if ok && literal.Value.Kind() == lang.Text && lostBackslash().MatchString(literal.Value.Text()) {
			message := "this text holds a control character, which most likely was a backslash and a letter"
			d := l.report(Warning, CodeControl, literal.Span, message)
			d.Hint = `inside the double quotes of JSON, YAML, TOML or Go, write a backslash as \\`
		}
	}
}

// quotedFields reports "due" where due is a field: in the schema, or elsewhere in the condition.
func (l *linter) quotedFields() {
	var named map[string]bool
	for e := range lang.Walk(l.Tree.Root) {
		literal, ok := e.(*lang.Literal)
		if !ok || !literal.DoubleQuoted {
			continue
		}
		if named == nil {
			named = l.fieldNames()
		}
		if text := literal.Value.Text(); named[text] {
			message := words.Excerpt(lang.Print(e)) + " is a text, though there is a field of that name"
			d := l.report(Warning, CodeQuotedField, literal.Span, message)
			fix(d, literal.Span, lang.QuoteName(text), "the field")
			fix(d, literal.Span, lang.QuoteText(text), "the text")
		}
	}
}

func (l *linter) fieldNames() map[string]bool {
	named := map[string]bool{}
	for _, name := range l.Row.Names() {
		named[name] = true
	}
	for _, field := range plan.Fields(l.root) {
		named[field.Path[0].Name] = true
	}
	return named
}
