package fuzz

import (
	"fmt"
	"strings"
	"time"
)

// Expression returns an expression that parses and may give any kind of value.
func (g *Generator) Expression() string {
	if g.oneIn(12) {
		return g.collection()
	}
	return g.value(pick(g, 1, 1, 1, 2, 3))
}

// shapes are the calls and sums that suit each topic. In them X is a value that
// names a field, Y any value, N a small number, D a duration and L a list.
var shapes = map[topic][]string{
	numbers: {
		"(X + Y)", "(X - Y)", "(Y - X)", "X * Y", "X / Y", "X % Y", "X * N",
		"X % N", "(X + N)", "-(X)", "abs(X)", "floor(X)", "ceil(X)",
		"round(X)", "round(X, N)", "number(X)", "length(X)", "text(X)", "sum(L)",
		"min(L)", "max(L)", "from_unix(X)", "from_unix_ms(X)", "X * D",
		"(X * Y + X)", "(X / Y * N)", "abs(X - Y)", "bit_and(X, Y)", "bucket(X, N)",
		"greatest(X, Y)", "least(Y, X, N)", "from_unix_us(X)", "from_unix_ns(X)",
	},
	texts: {
		"lower(X)", "lower(X)", "upper(X)", "upper(X)", "trim(X)", "concat(X, Y)",
		"concat(Y, '-', X)", "replace(X, Y, 'b')", "replace(X, 'a', Y)",
		"substring(X, N)", "substring(X, N, N)", "capitalize(X)",
		"uncapitalize(X)", "length(X)", "text(X)", "hex(X)", "split(X, Y)[N]",
		"json(X).a", "json(X)[N]", "min(L)", "max(L)", "length(L)", "length(keys(json(X)))",
		"version(X)", "version(X)", `extract(X, 'a(b+)?')`, `extract(X, '\d+')`,
		"left(X, N)", "right(X, N)", "unaccent(X)", "greatest(X, Y)",
	},
	times: {
		"(X + N)", "(X - N)", "(N + X)", "(X + D)", "(X - D)", "(X - Y)", "(now() - X)",
		"(current_date() - X)", "timestamp(X)", "timestamp(X)", "date(X)",
		"year(X)", "month(X)", "day(X)", "hour(X)", "minute(X)", "weekday(X)",
		"time(X)", "timestamp(X, '%d.%m.%y')", "timestamp(X, '%m/%d/%y')",
		"text(X)", "min(L)", "max(L)", "least(X, Y)", "add_months(X, N)", "(X - interval '1 year 2 days')",
		"(X + interval 36 hour)", "extract(quarter from X)", "date_trunc('week', X)", "date_trunc('quarter', X)",
		"date_trunc('hour', X)",
	},
	durations: {
		"(X + Y)", "(X - D)", "X * N", "N * X", "X / N", "X / Y", "X % Y", "-(X)",
		"abs(X)", "(now() + X)", "hour(X)", "time(X)", "text(X)", "sum(L)", "max(L)",
	},
	booleans: {"(X = Y)", "(not X)", "(X and Y)", "(X or Y)", "text(X)", "number(X)", "lower(X)"},
}

func (g *Generator) value(depth int) string {
	if depth == 0 {
		return g.field()
	}
	shape := pick(g, shapes[g.topic]...)
	switch g.random.IntN(16) {
	case 0:
		return g.loop("count", func() string { return g.comparison(depth - 1) })
	case 1, 2:
		shape = pick(g, "coalesce(X, Y)", "coalesce(X, X, Y)", "try(X)", "(X)", "if(X = Y, X, Y)",
			"case when X = Y then X when X < Y then Y end", "case (X) when Y then Y else X end")
	case 3:
		shape = pick(g, shapes[pick(g, numbers, texts, times, durations, booleans)]...)
	}
	var b strings.Builder
	for _, r := range shape {
		switch r {
		case 'X':
			b.WriteString(g.value(g.random.IntN(depth)))
		case 'Y':
			b.WriteString(pick(g, g.literal, g.field)())
		case 'N':
			b.WriteString(pick(g, "0", "1", "1", "2", "2", "3", "-1", "-2", "7", "0.5", "365", g.field()))
		case 'D':
			b.WriteString(pick(g, "1ms", "90m", "12h", "1d", "7d"))
		case 'L':
			b.WriteString(g.list())
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func (g *Generator) literal() string {
	switch g.random.IntN(40) {
	case 0, 1:
		return "$one"
	case 2:
		return pick(g, "(1 + 1)", "lower('AIR')", "concat(1, 0)", "text(9)", "now()", "(current_date() - 7d)",
			"number('NA')", "date('2024-01-31')")
	}
	switch v := g.scalar().(type) {
	case time.Time:
		return v.Format(pick(g, time.DateOnly, "2006-01-02 15:04", "2006-01-02T15:04:05.999",
			time.RFC3339Nano, "2006-01-02 15:04:05 -07:00"))
	case time.Duration:
		return v.String()
	case string:
		if g.oneIn(10) {
			return marshal(v)
		}
		return quote(v)
	case []byte:
		return quote(string(v))
	default:
		if portable(v) == nil {
			return fmt.Sprint(g.random.IntN(3))
		}
		return spelled(v)
	}
}

func (g *Generator) quoted() string { return quote(spelled(g.scalar())) }

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
