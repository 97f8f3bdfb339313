package fuzz

import (
	"regexp"
	"strings"
)

// dialect is how one pattern operator writes its parts. In wraps, X is the part wrapped.
type dialect struct {
	operator, escape string
	special          string
	anyText, anyOne  string
	wraps            []string
}

var (
	classes  = []string{"[ab]", "[a-z]", "[^a]", "[a-cé0-9]", "[^a-z0-9]", "[_a-z]", "[a-]", "[]a]"}
	dialects = []dialect{
		{"like", `\`, `%_\`, "%", "_", nil},
		{"like", "!", "%_!", "%", "_", nil},
		{"ilike", `\`, `%_\`, "%", "_", nil},
		{"ilike", "é", "%_é", "%", "_", nil},
		{
			"similar to", `\`, `%_\|*+?{}()[]`, "%", "_",
			append([]string{"(X|b)", "(X)*", "(X)+", "(X)?", "(X){2}", "(X){0,2}", "X|a%"}, classes...),
		},
		{
			"glob", `\`, `*?\{},[]`, "*", "?",
			append([]string{"{X,b}", "{X,}", "{a*,X}", "{X,{b,?}}", "[!b]", "**"}, classes...),
		},
		{"glob", `\`, `*?\{},[]`, "*", "?", nil},
		{
			"matches", "", "", ".*", ".",
			append([]string{"(X|b)", "(?:X)+", "(?i:X)", "(?s:.)", `\d`, `\bX`, "X|^b", "(?m:^)X"}, classes...),
		},
		{"matches", "", "", ".*", ".", nil},
	}
)

// patternTest returns an operator and a pattern made from one of the values that rows hold.
func (g *Generator) patternTest() string {
	if g.oneIn(6) {
		return pick(g, "starts with ", "ends with ", "contains ") + pick(g, g.fragment(), g.fragment(), g.field())
	}
	d := pick(g, dialects...)
	if g.oneIn(12) {
		return d.operator + " " + g.field()
	}
	pattern := pick(g, "", "", d.anyText) + g.pattern(d) + pick(g, "", "", d.anyText)
	if d.operator == "matches" {
		pattern = pick(g, "", "", "", "(?i)", "(?s)") + pick(g, "", "^") + pattern + pick(g, "", "$")
	} else if d.escape != `\` {
		return d.operator + " " + quote(pattern) + " escape " + quote(d.escape)
	}
	return d.operator + " " + quote(pattern)
}

func (g *Generator) pattern(d dialect) string {
	var b strings.Builder
	rarity := pick(g, 4, 8, 100)
	for i, r := range spelled(g.scalar()) {
		if i > 12 {
			return b.String() + d.anyText // more wildcards would take the reference too long
		}
		part := string(r)
		if d.operator == "matches" {
			part = regexp.QuoteMeta(part)
		} else if strings.ContainsRune(d.special, r) {
			part = d.escape + part
		}
		switch choice := g.random.IntN(rarity); {
		case choice == 0:
			part = pick(g, d.anyText, d.anyText+part, d.anyOne, "")
		case choice == 1 && d.wraps != nil:
			part = strings.ReplaceAll(pick(g, d.wraps...), "X", part)
		}
		b.WriteString(part)
	}
	return b.String()
}

// fragment returns a quoted part of one of the values that rows hold.
func (g *Generator) fragment() string {
	text := []rune(spelled(g.scalar()))
	cut := g.random.IntN(len(text) + 1)
	return quote(string(pick(g, text[:cut], text[cut:], text[cut/2:cut])))
}
