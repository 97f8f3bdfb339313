package fuzz

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/lang"
)

// slips are what Mistake puts into a condition.
var slips = strings.Fields("( ) [ ] [*] , . .. ' \" ` \\ $ $nobody -> = == === != ! =< => < - -- " +
	"+ * / % & && | || ; : ? # { } and or not in is null true between like escape with to from blank " +
	"any( lowr( x 1 1. .5 0x1F 1e 1e999 1_000 5x 2024-13-45 " +
	"2024-1-5 25:00 T \"a\" a-b \u201cq\u201d \u2260 \x00 \xff \u0301")

// Mistake returns a condition with a slip or two in it, or a jumble. Most of them do not compile.
func (g *Generator) Mistake() string {
	if g.oneIn(2) {
		return g.Jumble()
	}
	source := g.Condition()
	for range 1 + g.random.IntN(2) {
		start := g.random.IntN(len(source) + 1)
		if space := strings.IndexByte(source[start:], ' '); space >= 0 && !g.oneIn(4) {
			start += space + g.random.IntN(2)
		}
		end := min(len(source), start+pick(g, 0, 0, 0, 1, 2, 3, 5, len(source)))
		source = source[:start] + pick(g, pick(g, slips...), " "+pick(g, slips...)+" ", "") + source[end:]
	}
	return source
}

// Jumble puts any operator, function and step with any operand, whatever their kinds. It may not parse.
func (g *Generator) Jumble() string { return g.jumble(pick(g, 1, 2, 2, 3, 3, 4)) }

func (g *Generator) jumble(depth int) string {
	if depth == 0 {
		return pick(g, g.field(), g.field(), g.literal(), g.literal(), g.wildcard(), g.collection(),
			pick(g, "null", "null", "true", `"a"`, `"\d"`, `'C:\data%'`, "'a%'",
				"blank", "escape", "with", "now", "x", "`not`", "[]", "1", "1d", "2024-01-31"))
	}
	inner := func() string {
		part := g.jumble(pick(g, depth-1, g.random.IntN(depth)))
		return pick(g, part, part, "("+part+")")
	}
	switch g.random.IntN(8) {
	case 0:
		return inner() + pick(g, ".a", " .b", "[*]", "[0]", "["+inner()+"]")
	case 1, 2:
		fn := pick(g, slices.Collect(funcs.All())...)
		if fn.Form.Loops() && !g.oneIn(4) {
			return g.loop(fn.Name, inner)
		}
		fewest, most := max(0, len(fn.Params)-g.random.IntN(8)/7), len(fn.Params)+g.random.IntN(8)/7
		return fn.Name + "(" + strings.Join(several(g, fewest, most, inner), ", ") + ")"
	}
	operator := pick(g, lang.Operators()...)
	spelling := pick(g, slices.Concat(operator.Spellings, operator.Negations)...)
	if g.oneIn(4) && operator.Fixity == lang.Infix {
		return inner() + spelling + inner()
	}
	switch {
	case operator.Fixity == lang.Prefix:
		return spelling + " " + inner()
	case operator.Fixity == lang.Postfix:
		return inner() + " " + spelling
	case operator.Op == lang.OpBetween:
		return inner() + " " + spelling + " " + inner() + " and " + inner()
	case operator.Op == lang.OpIn && g.oneIn(2):
		return inner() + " " + spelling + " (" + strings.Join(several(g, 0, 3, inner), ", ") + ")"
	case operator.Escapes && g.oneIn(3):
		return inner() + " " + spelling + " " + inner() + " escape " + pick(g, "''", "'a'", "'%'", inner())
	}
	return inner() + " " + spelling + " " + inner()
}
