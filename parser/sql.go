package parser

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// This file folds SQL's own spellings into the literals and calls that they stand for,
// so that nothing after the parser needs to know of them.

// written builds the nodes that one stretch of source stands for. They all have its span.
type written struct{ lang.Span }

func (w written) call(name string, args ...lang.Expr) lang.Expr {
	return &lang.Call{Span: w.Span, Name: name, NameSpan: w.Span, Args: args}
}

func (w written) operation(op lang.Op, args ...lang.Expr) lang.Expr {
	return &lang.Operation{Span: w.Span, Op: op, Args: args}
}

// literal takes a number, time or duration as a condition writes it, perhaps after a minus.
func (w written) literal(spelling string) lang.Expr {
	if positive, negative := strings.CutPrefix(spelling, "-"); negative {
		return w.operation(lang.OpNegate, w.literal(positive))
	}
	return &lang.Literal{Span: w.Span, Value: lex.LiteralValue(spelling).Literal(), Spelling: spelling}
}

const day = 24 * time.Hour

func (w written) duration(d time.Duration) lang.Expr {
	switch {
	case d%day == 0:
		return w.literal(strconv.FormatInt(int64(d/day), 10) + "d")
	case d%time.Hour == 0:
		return w.literal(strings.TrimSuffix(d.String(), "0m0s"))
	case d%time.Minute == 0:
		return w.literal(strings.TrimSuffix(d.String(), "0s"))
	}
	return w.literal(d.String())
}

// typedLiteral returns what date '…', timestamp '…' or interval … stands for.
func typedLiteral(token *lexer.Token) lang.Expr {
	w := written{lex.SpanOf(token)}
	word, content := lex.CutType(token.Value)
	if word == "interval" {
		length, _ := lex.ReadInterval(content)
		return &interval{&lang.Bad{Span: w.Span}, length}
	}
	if isDate := len(content) == len(time.DateOnly); lex.IsTimeLiteral(content) && isDate == (word == "date") {
		return w.literal(content)
	}
	return w.call(word, &lang.Literal{Span: w.Span, Value: lang.ValueOf(content)})
}

// interval stands in a run until it is known whether it moves a time. No finished tree has one.
type interval struct {
	*lang.Bad
	lex.Interval
}

// withIntervals rewrites a sum or a difference whose operand is an interval of the calendar.
func (f *folder) withIntervals(e *lang.Operation) lang.Expr {
	from := e.Args[0]
	by, moves := e.Args[len(e.Args)-1].(*interval)
	if first, ok := from.(*interval); ok && !moves && e.Op == lang.OpAdd {
		from, by, moves = e.Args[1], first, true
	}
	_, both := from.(*interval)
	if !moves || both || e.Op != lang.OpAdd && e.Op != lang.OpSubtract {
		return f.withDurations(e)
	}
	whole, part := written{e.Span}, written{by.Span}
	if clock := asClock(from); clock != from {
		e.Args[slices.Index(e.Args, from)], from = clock, clock
	}
	if by.Months != 0 {
		months := by.Months
		if e.Op == lang.OpSubtract {
			months = -months
		}
		count := part.literal(strconv.FormatInt(months, 10))
		from = &lang.Call{Span: e.Span, Name: "add_months", NameSpan: by.Span, Args: []lang.Expr{from, count}}
	}
	switch {
	case by.Months != 0 && by.Rest == 0:
		return from
	case by.Rest%day == 0 && isCalendarTime(from):
		// A number moves a time by days of the calendar, so a midnight stays one when the clocks change.
		return whole.operation(e.Op, from, part.literal(strconv.FormatInt(int64(by.Rest/day), 10)))
	case by.Months != 0:
		return whole.operation(e.Op, from, part.duration(by.Rest))
	}
	return f.withDurations(e)
}

func (f *folder) withDurations(e *lang.Operation) lang.Expr {
	for i, arg := range e.Args {
		e.Args[i] = f.settled(arg)
	}
	return e
}

// asClock returns a call for CURRENT_DATE or CURRENT_TIMESTAMP, and otherwise e.
// Elsewhere those may be fields, but beside an interval or in extract they can only be SQL's.
func asClock(e lang.Expr) lang.Expr {
	name, ok := e.(*lang.Name)
	if ok && name.IsBare() && words.EqualsAnyFold(name.Name, "current_date", "current_timestamp") {
		return written{name.Span}.call(name.Name)
	}
	return e
}

// isCalendarTime reports whether e is plainly a date, or a time that was found by the calendar.
func isCalendarTime(e lang.Expr) bool {
	switch e := lang.Unparen(e).(type) {
	case *lang.Literal:
		return e.Value.Kind() == lang.Time && len(e.Spelling) == len(time.DateOnly)
	case *lang.Call:
		return slices.Contains([]string{"date", "current_date", "date_trunc", "add_months"}, strings.ToLower(e.Name))
	}
	return false
}

// asDuration returns the literal of an interval that is not added to a time.
func (f *folder) asDuration(e *interval) lang.Expr {
	if e.Months != 0 {
		f.fail(lex.MistakeAt(lang.CodeBadLiteral, e.Span,
			"months and years have no fixed length, so they can only move a time").
			WithHint("add them to a time or take them from one, as in born < now() - interval '18 years'"))
	}
	return written{e.Span}.duration(e.Rest)
}

// caseOf folds the rest of case [subject] when … then … [else …] end into calls of if.
func (f *folder) caseOf(start operator, items *run) lang.Expr {
	var parts []lang.Expr
	next := func(phrase *lex.Phrase) bool { return f.mistake == nil && items.skip(phrase) }
	value := func() lang.Expr {
		parts = append(parts, f.value(items))
		return parts[len(parts)-1]
	}
	var subject lang.Expr
	if start.Phrase == lex.CaseOf {
		if subject = value(); !next(lex.When) {
			return f.unfinishedCase(start, "when", parts, *items)
		}
	}
	var arms []*lang.Call
	for more := true; more; more = next(lex.When) {
		condition := value()
		if !next(lex.Then) {
			return f.unfinishedCase(start, "then", parts, *items)
		}
		if subject != nil {
			condition = &lang.Operation{Op: lang.OpEqual, Args: []lang.Expr{f.repeat(subject), condition}}
		}
		arms = append(arms, &lang.Call{Name: "if", Case: true, Args: []lang.Expr{condition, value()}})
	}
	var otherwise lang.Expr = &lang.Literal{}
	if next(lex.Else) {
		otherwise = value()
	}
	rest := *items
	if !next(lex.End) {
		return f.unfinishedCase(start, "end", parts, rest)
	}
	for _, arm := range slices.Backward(arms) {
		arm.Span, arm.NameSpan, arm.Args = start.span.To(rest[0].span), start.span, append(arm.Args, otherwise)
		otherwise = arm
	}
	return otherwise
}

// unfinishedCase reports a case that lacks a keyword. One that is still being typed becomes a call of its parts so far.
func (f *folder) unfinishedCase(start operator, missing string, parts []lang.Expr, rest run) lang.Expr {
	code := lang.CodeSyntax
	if len(rest) == 0 {
		code = lang.CodeUnfinished
	}
	if !f.partial || len(rest) > 0 {
		f.fail(lex.MistakeAt(code, start.span, "this case lacks its %s", missing).
			WithHint("write case when a > 1 then 'x' else 'y' end"))
	}
	return &lang.Call{Span: start.span.To(parts[len(parts)-1].Where()), Name: "if", NameSpan: start.span, Args: parts}
}

// repeat returns the subject of a case for one more of its comparisons.
// A case within a subject multiplies the tree, so the nodes that are repeated are counted.
func (f *folder) repeat(subject lang.Expr) lang.Expr {
	const maxRepeated = 100_000 // about what the longest source can hold
	for range lang.Walk(subject) {
		if f.repeated++; f.repeated > maxRepeated {
			f.fail(lex.MistakeAt(lang.CodeSourceLimit, subject.Where(),
				"this is too large to compare after every when").
				WithHint("write case when x = 1 then …, with the comparison in full"))
			break
		}
	}
	return subject
}

// timeParts are what extract(… from x) takes from a time, with the function that does so.
var timeParts = map[string]string{
	"year": "year", "month": "month", "day": "day", "hour": "hour", "minute": "minute",
	"isodow": "weekday", "date": "date", "time": "time",
}

// extraction folds extract(part from time), whose run is all that its brackets hold.
func (f *folder) extraction(span, nameSpan lang.Span, items run) lang.Expr {
	part, _ := items.next().operand.(*lang.Name)
	items.next()
	subject := asClock(f.value(&items))
	f.finish(items)
	if part == nil {
		part = &lang.Name{Span: nameSpan}
	}
	name, w := strings.ToLower(part.Name), written{span}
	if name == "quarter" {
		return w.call("ceil", w.operation(lang.OpDivide, w.call("month", subject), w.literal("3")))
	}
	if timeParts[name] == "" {
		f.fail(lex.MistakeAt(lang.CodeSyntax, part.Span, "extract cannot take this part from a time").
			WithHint("it takes year, quarter, month, day, hour, minute, date, time, or isodow, which is 1 for Monday"))
	}
	return &lang.Call{Span: span, Name: timeParts[name], NameSpan: nameSpan, Args: []lang.Expr{subject}}
}
