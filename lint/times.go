package lint

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/rowsift/rowsift/eval"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// days reports now() - 3600, whose number was most likely meant as seconds.
func (l *linter) days(e *plan.Arithmetic) {
	if e.Op != lang.OpAdd && e.Op != lang.OpSubtract {
		return
	}
	moment, amount := e.Args[0], e.Args[1]
	if e.Op == lang.OpAdd && kindsOf(moment) == lang.Number {
		moment, amount = amount, moment
	}
	n, constant := scalarOf(amount)
	if !constant || n.Kind() != lang.Number || kindsOf(moment)&^lang.Text != lang.Time {
		return
	}
	// Nobody counts a thousand days except as years; 300, 600 and 900 are round minutes.
	count, whole := n.Whole()
	if !whole || count%365 == 0 || count < 1000 && (count <= 0 || count%300 != 0) {
		return
	}
	message := "a number beside a time counts days, so this is " + n.String() + " days"
	d := l.report(Warning, CodeDays, spanOf(amount), message)
	fix(d, spanOf(amount), n.String()+"s", "seconds")
	if count%60_000 == 0 {
		fix(d, spanOf(amount), n.String()+"ms", "milliseconds")
	}
	if _, reading := value.ReadDuration(n.String() + "d"); reading == value.Readable {
		fix(d, spanOf(amount), n.String()+"d", "days")
	}
}

// minutes reports current_date() - 3m, whose m was most likely meant as months.
func (l *linter) minutes(e *plan.Arithmetic) {
	if e.Op != lang.OpAdd && e.Op != lang.OpSubtract {
		return
	}
	day, amount := e.Args[0], e.Args[1]
	literal, ok := written(amount).(*lang.Literal)
	if !ok || literal.Value.Kind() != lang.Duration || !l.isDay(day) && !holdsDays(day) {
		return
	}
	if count, err := strconv.Atoi(strings.TrimSuffix(literal.Spelling, "m")); err == nil {
		d := l.report(Warning, CodeMinutes, spanOf(amount), "m stands for minutes, and there is no unit for months")
		fix(d, spanOf(amount), strconv.Itoa(30*count), "months of 30 days")
		fix(d, spanOf(amount), literal.Spelling+"0s", "minutes")
	}
}

// endsBeforeItStarts reports whether n is a between such as that from now() to now() - 3d, which is empty at any time.
func endsBeforeItStarts(n plan.Node) bool {
	compare, ok := n.(*plan.Compare)
	if !ok || len(compare.Bounds) != 2 {
		return false
	}
	start, startIsKnown := afterNow(compare.Bounds[0].Operand)
	end, endIsKnown := afterNow(compare.Bounds[1].Operand)
	return startIsKnown && endIsKnown && end < start
}

// afterNow returns how long after now() a time is, if it is now() with at most a constant duration added or taken off.
func afterNow(n plan.Node) (_ time.Duration, ok bool) {
	sum, isSum := n.(*plan.Arithmetic)
	if !isSum {
		return 0, isBuiltIn(n, "now")
	}
	amount, _ := scalarOf(sum.Args[1])
	switch {
	case !isBuiltIn(sum.Args[0], "now") || amount.Kind() != lang.Duration:
		return 0, false
	case sum.Op == lang.OpSubtract:
		return -amount.Duration(), true
	}
	return amount.Duration(), sum.Op == lang.OpAdd
}

// holdsDays reports whether n is date(x), or a field whose type or name says that it has no time of day.
func holdsDays(n plan.Node) bool {
	if c, ok := n.(*plan.Call); ok {
		return c.Func.WholeDays
	}
	_, isPath := lang.PathOf(n.Info().Expr)
	return isPath && kindsOf(n).Has(lang.Time|lang.Text) && !hasTimeOfDay(n, false)
}

// bareDate reports created <= 2024-01-31, which is invalid for a row whose time is later on that day.
// The subject is to be at most, or equal to, one of the ends. lowerEnd is that of between, or nil.
func (l *linter) bareDate(subject plan.Node, ends []plan.Node, lowerEnd plan.Node) {
	i := slices.IndexFunc(ends, l.isDay)
	if i < 0 || subject.Info().Origin != value.FromRow || !hasTimeOfDay(subject, isQuoted(ends[i])) {
		return
	}
	day := ends[i]
	message := quote(day) + " has no time of day, so a later " + quote(subject) + " on that day is invalid"
	d := l.report(Warning, CodeBareDate, spanOf(day), message)
	// With a lower end such as 2024-01-01 08:00, date() would lose that whole day.
	isInstant := func(end plan.Node) bool { return end != nil && !l.isDay(end) }
	if !isInstant(lowerEnd) && !slices.ContainsFunc(ends, isInstant) {
		fix(d, spanOf(subject), "date("+subject.Info().Text()+")", "the whole day")
	} else {
		d.Hint = "to take in the whole day, test date(" + quote(subject) + ") against it in a comparison of its own"
	}
	midnight := "timestamp(" + day.Info().Text() + ")"
	if literal, ok := day.Info().Expr.(*lang.Literal); ok && literal.Value.Kind() == lang.Time {
		midnight = literal.Spelling + " 00:00"
	}
	fix(d, spanOf(day), midnight, "its first instant")
}

func isQuoted(n plan.Node) bool {
	literal, ok := written(n).(*lang.Literal)
	return ok && literal.Value.Kind() == lang.Text
}

// isDay reports whether n is a date without a time of day that depends on no
// row: 2024-01-31, '31 Jan 2024' or current_date() - 1.
func (l *linter) isDay(n plan.Node) bool {
	isUnknown := func(n plan.Node) bool {
		_, isParam := n.(*plan.Param)
		c, isCall := n.(*plan.Call)
		return isParam || isCall && c.Func.External
	}
	if n.Info().Origin != value.Constant || plan.Contains(n, isUnknown) {
		return false
	}
	v := eval.Constant(n)
	// '20240131' may be a code too.
	if v.Kind() == lang.Text && !value.MayBeCode(v.Text()) && v.As(lang.Number, nil).Kind() != lang.Number {
		v, _ = v.Read(lang.Time, l.Zone)
	}
	return v.IsDay()
}

// dateWords mark the name of a field that holds whole days.
var dateWords = []string{"date", "day", "birthday", "birthdate", "dob", "on"}

// hasTimeOfDay reports whether n is likely to be more than a date. Where no schema says, its name does.
func hasTimeOfDay(n plan.Node, againstText bool) bool {
	if c, ok := n.(*plan.Call); ok {
		if c.Func.External || c.Func.WholeDays || !c.Func.Result.Has(lang.Time) {
			return false
		}
		if c.Func.Form == call.If {
			return hasTimeOfDay(c.Args[1], false) || hasTimeOfDay(c.Args[2], false)
		}
		makesTime := len(c.Args) == 0 || !c.Func.Params[0].Kinds.Has(lang.Time|lang.List) && !c.Func.Picks
		return makesTime || hasTimeOfDay(c.Args[0], false)
	}
	path, isPath := lang.PathOf(n.Info().Expr)
	isOnlyText := againstText && kindsOf(n) == lang.Text
	if !isPath || isOnlyText || !kindsOf(n).Has(lang.Time|lang.Text) || n.Info().Type.Meant() == lang.Number {
		return false
	}
	if kindsOf(n)&^lang.Text == lang.Time {
		return !n.Info().Type.Whole
	}
	var words []string
	for _, step := range path {
		if step.Kind == lang.NameStep {
			words = wordsOf(step.Name)
		}
	}
	saysDate := func(word string) bool { return slices.Contains(dateWords, word) }
	return !slices.ContainsFunc(words, saysDate) || slices.Contains(words, "time")
}

// wordsOf cuts shipDate, ship_date and `Ship Date` alike.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.Split(words.LooseName(spaced.String()), "_")
}
