package fuzz

import (
	"strings"

	"github.com/rowsift/rowsift/lang"
)

// Rule returns a condition of the sort that a set of rules indexes: mostly
// tests of a field against constants, joined by and and or.
func (g *Generator) Rule() string { return g.rule(g.ruleField, 2) }

func (g *Generator) ruleField() string { return pick(g, "a", "a", "b", "c", g.field()) }

func (g *Generator) rule(field func() string, depth int) string {
	if depth == 0 {
		return g.ruleTest(field)
	}
	part := func() string { return g.rule(field, depth-1) }
	switch g.random.IntN(12) {
	case 0, 1, 2, 3:
		return strings.Join(several(g, 2, 3, part), " and ")
	case 4, 5:
		return "(" + strings.Join(several(g, 2, 3, part), " or ") + ")"
	case 6:
		element := func() string { return pick(g, "x", "x.a", "x.b", field()) }
		return pick(g, "any", "any", "all", "none") + "(" + g.list() + ", x -> " + g.rule(element, depth-1) + ")"
	case 7:
		return pick(g, g.comparison(0), "not ("+part()+")")
	}
	return g.ruleTest(field)
}

func (g *Generator) ruleTest(field func() string) string {
	subject := field()
	switch g.random.IntN(10) {
	case 0:
		subject = pick(g, "lower(", "upper(") + subject + ")"
	case 1:
		subject = g.wildcard()
	}
	text := []rune(spelled(portable(g.scalar())))
	cut := g.random.IntN(len(text) + 1)
	switch g.random.IntN(14) {
	case 0, 1:
		return subject + " in (" + strings.Join(several(g, 1, 4, g.literal), ", ") + ")"
	case 2, 3:
		return subject + pick(g, " < ", " <= ", " > ", " >= ") + g.literal()
	case 4:
		return subject + " between " + g.literal() + " and " + g.literal()
	case 5:
		return subject + pick(g, " starts with "+lang.QuoteText(string(text[:cut])),
			" ends with "+lang.QuoteText(string(text[cut:])))
	case 6:
		return subject + " like " +
			lang.QuoteText(pick(g, string(text[:cut])+"%", "_%"+string(text[cut:]), string(text)))
	case 7:
		return g.literal() + " in " + pick(g, g.list(), g.wildcard())
	case 8:
		return pick(g, subject, subject+" is null", subject+" != "+g.literal())
	}
	return subject + " = " + g.literal()
}
