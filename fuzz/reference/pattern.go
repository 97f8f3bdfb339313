package reference

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
)

func (s scope) hasKey(fields map[string]any, sought side) any {
	key, ok := s.as(text, sought.value).(string)
	if _, found := fields[key]; ok {
		return found
	}
	return wrongUnlessNull(sought.value)
}

func (s scope) textTest(e *lang.Operation, a, b side) any {
	if fields, ok := a.value.(map[string]any); ok && e.Op == lang.OpContains {
		return s.hasKey(fields, b)
	}
	var escape any = `\`
	if len(e.Args) == 3 {
		escape = s.as(text, s.value(e.Args[2]))
	}
	if result, ok := absent(s.as(text, a.value), s.as(text, b.value), escape); ok {
		return result
	}
	subject, pattern := seeking(a.value, b.value)
	isLiteralTest := e.Op == lang.OpContains || e.Op == lang.OpStartsWith || e.Op == lang.OpEndsWith
	if isLiteralTest && (a.forced || b.forced || !a.typed() && !b.typed()) {
		subject, pattern = characters(side{value: a.value}, side{value: b.value})
	}
	switch e.Op {
	case lang.OpContains:
		return strings.Contains(subject, pattern)
	case lang.OpStartsWith:
		return strings.HasPrefix(subject, pattern)
	case lang.OpEndsWith:
		return strings.HasSuffix(subject, pattern)
	case lang.OpMatches:
		found, err := regexp.MatchString(pattern, subject)
		return or(found, wrongUnless(err == nil))
	}
	p := &patternReader{op: e.Op, rest: []rune(pattern), escape: escape.(string)}
	whole := p.choice("")
	if p.broken || len([]rune(p.escape)) > 1 {
		return Invalid{}
	}
	return slices.Contains(whole([]string{subject}), "")
}

// seeking returns both texts, composed if the one sought has accents.
func seeking(subject, sought any) (string, string) {
	return characters(side{value: subject}, side{value: sought, literal: true})
}

func wrongUnless(ok bool) any {
	if ok {
		return false
	}
	return Invalid{}
}

// A matcher takes a start off each of some texts in every way that it can, and returns what is left of them.
type matcher func(texts []string) (rests []string)

func one(fits func(rune) bool) matcher {
	return func(texts []string) (rests []string) {
		for _, text := range texts {
			if r, size := utf8.DecodeRuneInString(text); size > 0 && fits(r) {
				rests = append(rests, text[size:])
			}
		}
		return rests
	}
}

var anyOne = one(func(rune) bool { return true })

func inTurn(parts []matcher) matcher {
	return func(texts []string) []string {
		for _, part := range parts {
			texts = part(texts)
		}
		return texts
	}
}

// repeat has no upper bound if most is negative.
func repeat(part matcher, least, most int) matcher {
	return func(texts []string) (rests []string) {
		for count := 0; len(texts) > 0 && (most < 0 || count <= most); count++ {
			if count >= least {
				texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
					return slices.Contains(rests, text)
				})
				rests = append(rests, texts...)
			}
			texts = part(texts)
		}
		return rests
	}
}

// patternReader reads like, ilike, similar to and glob.
type patternReader struct {
	op     lang.Op
	rest   []rune
	escape string
	broken bool
}

func (p *patternReader) next() rune {
	if len(p.rest) == 0 {
		p.broken = true
		return 0
	}
	r := p.rest[0]
	p.rest = p.rest[1:]
	return r
}

func (p *patternReader) take(mark string) bool {
	found := mark != "" && len(p.rest) > 0 && string(p.rest[0]) == mark
	if found {
		p.next()
	}
	return found
}

// choice reads alternatives up to a closing bracket, or to the end if there is none.
func (p *patternReader) choice(closing string) matcher {
	separator := ""
	if p.op == lang.OpSimilarTo {
		separator = "|"
	} else if closing != "" {
		separator = ","
	}
	options := [][]matcher{nil}
	for !p.broken && !p.take(closing) && (len(p.rest) > 0 || closing != "") {
		if last := len(options) - 1; separator != p.escape && p.take(separator) {
			options = append(options, nil)
		} else {
			options[last] = append(options[last], p.repeated())
		}
	}
	return func(texts []string) (rests []string) {
		for _, parts := range options {
			rests = append(rests, inTurn(parts)(texts)...)
		}
		return slices.Compact(slices.Sorted(slices.Values(rests)))
	}
}

func (p *patternReader) part() matcher {
	glob, similar := p.op == lang.OpGlob, p.op == lang.OpSimilarTo
	switch {
	case p.take(p.escape):
		if similar && alphanumeric.MatchString(string(p.rest)) && string(p.rest[0]) != p.escape {
			return p.shorthand()
		}
	case glob && p.take("*"), !glob && p.take("%"):
		p.takeLazyMark()
		return repeat(anyOne, 0, -1)
	case glob && p.take("?"), !glob && p.take("_"):
		return anyOne
	case (glob || similar) && p.take("["):
		return p.class()
	case glob && p.take("{"):
		return p.choice("}")
	case similar && p.take("("):
		return p.choice(")")
	case similar && (p.take(")") || p.repetition() != nil):
		p.broken = true
	}
	want := p.next()
	return one(func(r rune) bool {
		return r == want || p.op == lang.OpILike && strings.EqualFold(string(r), string(want))
	})
}

var alphanumeric = regexp.MustCompile(`^[[:alnum:]]`)

// shorthand reads the letter of \d or one of its kin.
func (p *patternReader) shorthand() matcher {
	letter := p.next()
	p.broken = p.broken || !strings.ContainsRune("dDsSwWtnr", letter)
	return one(func(r rune) bool { return regexp.MustCompile(`\` + string(letter)).MatchString(string(r)) })
}

var repetitionSyntax = regexp.MustCompile(`^(?:[*+?]|\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\})`)

// repetition returns the *, +, ? or {m,n} that comes next in similar to, with its parts.
func (p *patternReader) repetition() []string {
	if p.op != lang.OpSimilarTo || p.escape != "" && strings.HasPrefix(string(p.rest), p.escape) {
		return nil
	}
	return repetitionSyntax.FindStringSubmatch(string(p.rest))
}

// takeLazyMark passes the ? of *? and its kin, which changes no answer. A repetition cannot be repeated.
func (p *patternReader) takeLazyMark() {
	if p.repetition() != nil && (!p.take("?") || p.repetition() != nil) {
		p.broken = true
	}
}

func (p *patternReader) repeated() matcher {
	const mostRepeats = 1000 // as in RE2
	part := p.part()
	found := p.repetition()
	if found == nil {
		return part
	}
	p.rest = p.rest[len(found[0]):]
	p.takeLazyMark()
	if longhand := map[string]string{"*": "{0,}", "+": "{1,}", "?": "{0,1}"}[found[0]]; longhand != "" {
		found = repetitionSyntax.FindStringSubmatch(longhand)
	}
	least, _ := strconv.Atoi(found[1])
	most, _ := strconv.Atoi(found[3])
	if found[2] == "" {
		most = least
	} else if found[3] == "" {
		most = -1
	}
	p.broken = p.broken || most >= 0 && most < least || max(least, most) > mostRepeats
	return repeat(part, least, most)
}

func (p *patternReader) class() matcher {
	negated := p.take("^") || p.op == lang.OpGlob && p.take("!")
	member := func() rune {
		p.take(p.escape)
		return p.next()
	}
	var ranges [][2]rune
	for !p.broken && (len(ranges) == 0 || !p.take("]")) {
		low := member()
		high := low
		if len(p.rest) > 1 && p.rest[1] != ']' && p.take("-") {
			high = member()
		}
		p.broken = p.broken || high < low
		ranges = append(ranges, [2]rune{low, high})
	}
	return one(func(r rune) bool {
		return negated != slices.ContainsFunc(ranges, func(in [2]rune) bool { return in[0] <= r && r <= in[1] })
	})
}
