package fuzz

import (
	"fmt"
	"strings"
)

// Condition returns a condition that parses. Most also compile, given [Generator.Params].
func (g *Generator) Condition() string { return g.condition(pick(g, 0, 0, 1, 1, 2, 3)) }

func (g *Generator) condition(depth int) string {
	if depth == 0 {
		return g.comparison(pick(g, 0, 0, 0, 1, 1, 2))
	}
	inner := func() string { return g.condition(g.random.IntN(depth)) }
	switch g.random.IntN(10) {
	case 0, 1, 2:
		return strings.Join(several(g, 2, 4, inner), pick(g, " and ", " and ", " AND ", " && ", " -- why\nand "))
	case 3, 4, 5:
		return "(" + strings.Join(several(g, 2, 4, inner), pick(g, " or ", " or ", " Or ", " || ")) + ")"
	case 6:
		return pick(g, "not (", "!(", "try(", "not not (") + inner() + ")"
	case 7:
		return "(" + inner() + ") " + pick(g, "is true", "is not true", "is false", "is not false", "is null", "= true")
	}
	return g.loop(pick(g, "any", "any", "all", "none"), inner)
}

func (g *Generator) loop(name string, body func() string) string {
	list := g.list()
	variable := pick(g, "x", "x", "y", "a")
	g.variables = append(g.variables, variable)
	if strings.HasSuffix(list, "items") {
		g.variables[len(g.variables)-1] += pick(g, ".a", ".b")
	}
	defer func() { g.variables = g.variables[:len(g.variables)-1] }()
	return fmt.Sprintf("%s(%s, %s -> %s)", name, list, variable, body())
}

func (g *Generator) comparison(depth int) string {
	left, not := g.value(depth), pick(g, "", "", "", "not ")
	if !g.flat && g.oneIn(8) {
		left, not = g.wildcard(), ""
	}
	right := func() string {
		if g.oneIn(4) {
			return g.value(g.random.IntN(depth + 1))
		}
		return g.literal()
	}
	kind := g.random.IntN(16)
	if g.topic == texts && g.oneIn(3) {
		kind = 15
	}
	switch kind {
	case 0, 1, 2:
		return left + pick(g, " = ", " = ", " == ", " != ", " <> ") + right()
	case 3, 4, 5:
		return left + pick(g, " < ", " <= ", " > ", " >= ") + right()
	case 6:
		return right() + pick(g, " = ", " != ", " < ", " <= ", " > ", " >= ") + left
	case 7:
		return left + " " + not + "between " + right() + " and " + right()
	case 8, 9:
		items := several(g, 1, pick(g, 3, 3, 20), pick(g, g.literal, g.literal, g.quoted, right))
		return left + " " + not + "in (" + strings.Join(items, ", ") + ")"
	case 10:
		return pick(g, left, g.literal()) + " " + not + "in " + g.list()
	case 11:
		return pick(g, left, left, g.collection()) + " " + not + "contains " +
			pick(g, right(), right(), g.fragment(), "'a'")
	case 12:
		return pick(g, left, left, g.collection()) + " is " + not +
			pick(g, "null", "blank", "empty", "null or blank", "true", "false")
	case 13:
		return left + " is " + not + "distinct from " + pick(g, right(), right(), "null")
	case 14:
		return pick(g, g.field(), "exists("+g.field()+")", "in_cidr("+left+", "+pick(g,
			"'10.0.0.0/8'", "'10.2.0.0/16'", "'2001:db8::/32'",
			"['10.2.0.0/16', '10.0.0.0/14', '2001:db8::1']", "['10.1.2.3', b]")+")")
	}
	return left + " " + not + g.patternTest()
}

func (g *Generator) field() string {
	switch {
	case len(g.variables) > 0 && !g.oneIn(3):
		return pick(g, g.variables...)
	case g.flat || !g.oneIn(4):
		return pick(g, "a", "a", "a", "b", "b", "c", "`Ship Mode`")
	}
	return pick(g, "o.a", "o.b", "o['a']", "o.list[0]", "list[0]", "list[-1]", "list[2]", "items[0].a", "items[-1].b",
		"items[1].list[0]", "gone", "gone.a[1]", "a.a", "items.a", "list[a]", "o[b]", "list[length(list) - 1]", "(o).a")
}

func (g *Generator) wildcard() string {
	return pick(g, "list[*]", "list[*]", "items[*].a", "items[*].b", "o[*]", "items[*].list[*]",
		"o.list[*]", "list[*][*]",
		"lower(list[*])", "items[*].a + items[*].b", "items[*].list[*] - items[*].a",
		"split(a, 'a')[*]", "coalesce(items[*].a, b)",
		"items[].a", "o[].a", "o.*", "items.*", "(*)")
}

func (g *Generator) collection() string {
	if g.flat || g.oneIn(4) {
		return pick(g, "split("+g.field()+", "+pick(g, "','", "' '", "'a'", "''")+")", "json("+g.field()+")", "$many",
			"["+strings.Join(several(g, 0, 3, pick(g, g.literal, g.field)), ", ")+"]")
	}
	if g.oneIn(5) {
		return strings.ReplaceAll(pick(g,
			"keys(X)", "coalesce(X, list)", "coalesce(list, X)", "try(X)", "json(X)", "[X, a]", "[X, list][0]", "(X)"),
			"X", pick(g, "o", "o", "items", "items[0]", "items[a]"))
	}
	return pick(g, "list", "list", "list", "items", "items", "o.list", "o", "items[0].list", "gone", g.field())
}

func (g *Generator) list() string {
	if !g.flat && g.oneIn(5) {
		return pick(g, "items[*].a", "list[*]", "items[*].list[*]", "o[*]", "items[*].list")
	}
	return g.collection()
}
