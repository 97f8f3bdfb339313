package sqlgen

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/core/pattern"
)

// regexpSyntax is a dialect's regular expressions. One is never passed on as written:
// \d, \w, $, the dot and (?i) differ from engine to engine, so each is spelled out.
type regexpSyntax struct {
	// test finds the expression anywhere in the text or, if anchored, matches all of it.
	test     template
	anchored bool
	// skipsEmptyText says that test finds nothing in an empty text, even if the expression matches that.
	skipsEmptyText bool
	// extract gives the first group, or null. findsLongest says that it takes the longest match, and not the first.
	extract      template
	findsLongest bool
	anyChar      string
	// char is the format of a character that does not print; without one it stands for itself.
	char       string
	maxRepeats int
	// specialInClass are the characters to escape in a class, besides the usual ones.
	specialInClass string
	places         map[syntax.Op]string
}

const wordChar = `[0-9A-Za-z_]`

// lookarounds are the places between characters, for an engine that can look both ways.
func lookarounds(start, end string) map[syntax.Op]string {
	return map[syntax.Op]string{
		syntax.OpBeginText: start, syntax.OpEndText: end,
		syntax.OpBeginLine: `(?:` + start + `|(?<=\n))`, syntax.OpEndLine: `(?:` + end + `|(?=\n))`,
		syntax.OpWordBoundary: `(?:(?<=` + wordChar + `)(?!` + wordChar + `)|(?<!` + wordChar + `)(?=` + wordChar +
			`))`,
	}
}

// backtracking is what Java, ICU and PCRE share.
func backtracking(test, extract template, anyChar string) *regexpSyntax {
	return &regexpSyntax{
		test: test, extract: extract, anyChar: anyChar, char: `\x{%x}`, maxRepeats: 1000,
		places: lookarounds("^", `\z`), specialInClass: ":",
	}
}

func re2(test, extract template) *regexpSyntax {
	return &regexpSyntax{
		test: test, extract: extract, anyChar: `[\s\S]`, char: `\x{%x}`, maxRepeats: 1000,
		places: map[syntax.Op]string{
			syntax.OpBeginText: "^", syntax.OpEndText: "$", syntax.OpBeginLine: "(?m:^)", syntax.OpEndLine: "(?m:$)",
			syntax.OpWordBoundary: `\b`,
		},
	}
}

func anchoredPOSIX(test template) *regexpSyntax {
	return &regexpSyntax{test: test, anchored: true, anyChar: ".", maxRepeats: 255, places: map[syntax.Op]string{
		syntax.OpBeginText: "^", syntax.OpEndText: "$",
	}}
}

// found tests a text against any constant pattern of the condition's, as a regular expression.
func (w *writer) found(text fragment, p pattern.Pattern) fragment {
	if tree, err := p.Syntax(); err == nil && w.patterns.cannotBeStopped && !w.backtracksLittle(tree) {
		return w.unsupported("it matches by backtracking, which for this pattern could take minutes",
			"make each repeat end at a character that it cannot match, or leave this part to Go with Split")
	}
	return w.foundTrusted(text, p)
}

// foundTrusted is found for a pattern of the writer's own making.
func (w *writer) foundTrusted(text fragment, p pattern.Pattern) fragment {
	f := w.patterns.regexp
	if f == nil {
		return w.unsupported("it has no regular expressions", "like and glob need none")
	}
	tree, err := p.Syntax()
	if err != nil {
		return w.unsupported("the pattern is invalid", "")
	}
	s := regexpWriter{regexpSyntax: f, w: w}
	if f.anchored {
		s.WriteString(".*")
		s.grouped(tree)
		s.WriteString(".*")
	} else {
		s.spell(tree)
	}
	test := w.fill(f.test, w.binary(text), w.text(s.String()))
	if f.skipsEmptyText && matchesEmptyText(tree) {
		return w.or(w.compared(w.fill(w.texts.length, text), "=", integer(0)), test)
	}
	return test
}

func matchesEmptyText(tree *syntax.Regexp) bool {
	matches, _ := regexp.MatchString(tree.String(), "") // A tree that was parsed has a valid spelling.
	return matches
}

type regexpWriter struct {
	strings.Builder
	*regexpSyntax
	w *writer
	// capturing keeps the first group, and which repeats are lazy. Neither changes whether there is a match.
	capturing bool
}

func (s *regexpWriter) spell(tree *syntax.Regexp) {
	switch tree.Op {
	case syntax.OpEmptyMatch:
		s.WriteString(s.anyChar + "{0}")
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			s.literal(r, tree.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		s.class(tree.Rune)
	case syntax.OpAnyCharNotNL:
		s.class([]rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune})
	case syntax.OpAnyChar:
		s.WriteString(s.anyChar)
	case syntax.OpCapture:
		if s.capturing && tree.Cap == 1 {
			s.WriteString("(")
			defer s.WriteString(")")
		}
		s.spell(tree.Sub[0])
	case syntax.OpConcat:
		for _, sub := range tree.Sub {
			s.spell(sub)
		}
	case syntax.OpAlternate:
		separator := s.group()
		for _, sub := range tree.Sub {
			s.WriteString(separator)
			s.spell(sub)
			separator = "|"
		}
		s.WriteString(")")
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		s.repeat(tree)
	default:
		s.WriteString(s.places[tree.Op])
		if s.places[tree.Op] == "" {
			s.w.unsupported("its regular expressions have no exact "+tree.String(), "")
		}
	}
}

// group opens a group. A ? has to be escaped in a literal, so there is one only where captures count.
func (s *regexpWriter) group() string {
	if s.capturing {
		return "(?:"
	}
	return "("
}

// grouped spells what must be one unit.
func (s *regexpWriter) grouped(tree *syntax.Regexp) {
	switch op := tree.Op; {
	case op == syntax.OpCapture:
		s.grouped(tree.Sub[0])
	case op == syntax.OpLiteral && len(tree.Rune) == 1, op == syntax.OpAlternate,
		op == syntax.OpCharClass, op == syntax.OpAnyChar, op == syntax.OpAnyCharNotNL:
		s.spell(tree)
	default:
		s.WriteString(s.group())
		s.spell(tree)
		s.WriteString(")")
	}
}

func (s *regexpWriter) repeat(tree *syntax.Regexp) {
	s.grouped(tree.Sub[0])
	switch {
	case tree.Op == syntax.OpQuest:
		s.WriteString("{0,1}")
	case tree.Op != syntax.OpRepeat:
		s.WriteByte("*+"[tree.Op-syntax.OpStar])
	case max(tree.Min, tree.Max) > s.maxRepeats:
		s.w.unsupported(fmt.Sprintf("its regular expressions repeat at most %d times", s.maxRepeats), "")
	case tree.Max < 0:
		fmt.Fprintf(s, "{%d,}", tree.Min)
	case tree.Max == tree.Min:
		fmt.Fprintf(s, "{%d}", tree.Min)
	default:
		fmt.Fprintf(s, "{%d,%d}", tree.Min, tree.Max)
	}
	if s.capturing && tree.Flags&syntax.NonGreedy != 0 {
		s.WriteString("?")
	}
}

func (s *regexpWriter) literal(r rune, anyCase bool) {
	if !anyCase || unicode.SimpleFold(r) == r {
		s.character(r, `\.+*?()|[]{}^$`)
		return
	}
	s.WriteString("[")
	for _, each := range append([]rune{r}, otherCases(r)...) {
		s.character(each, "")
	}
	s.WriteString("]")
}

func (s *regexpWriter) class(ranges []rune) {
	special := `\[]^-&` + s.specialInClass
	listed, negated := positive(ranges)
	switch {
	case !s.w.spend(len(ranges) * nodeCost):
		return
	case len(listed) == 0 && negated:
		s.WriteString(s.anyChar)
		return
	case len(listed) == 0:
		s.w.unsupported("a class in it matches nothing", "")
		return
	}
	s.WriteString("[")
	if negated {
		s.WriteString("^")
	}
	for pair := range slices.Chunk(listed, 2) {
		s.character(pair[0], special)
		if pair[1] > pair[0] {
			s.WriteString("-")
			s.character(pair[1], special)
		}
	}
	s.WriteString("]")
}

func (s *regexpWriter) character(r rune, special string) {
	switch {
	case !unicode.IsPrint(r) && s.char != "":
		fmt.Fprintf(s, s.char, r)
	case strings.ContainsRune(special, r):
		s.WriteString(`\` + string(r))
	default:
		s.WriteRune(r)
	}
}
