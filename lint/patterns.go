package lint

import (
	"net/netip"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
)

// This file holds the warnings about patterns and networks that are well formed, and most likely not what was meant.

// textOf returns the text that a node was written as, if it is one in quotes.
func textOf(n plan.Node) (text string, at lang.Span, ok bool) {
	literal, ok := written(n).(*lang.Literal)
	if !ok || literal.Value.Kind() != lang.Text {
		return "", lang.Span{}, false
	}
	return literal.Value.Text(), literal.Span, true
}

// wrongWildcard reports like 'a*' and glob 'a%'. A pattern that has its own wildcard too is taken at its word.
func (l *linter) wrongWildcard(e *plan.Match) {
	if e.Op != lang.OpLike && e.Op != lang.OpILike && e.Op != lang.OpGlob {
		return
	}
	// The doubtful characters may be meant as themselves, or as in another kind of pattern.
	own, foreign, doubtful := "%", "*", `?[{\^$|`
	if e.Op == lang.OpGlob {
		own, foreign, doubtful = foreign, own, `_\`
	}
	text, at, ok := textOf(e.Pattern)
	if !ok || !strings.Contains(text, foreign) || strings.Contains(text, own) ||
		strings.Contains(text, pattern.DefaultEscape+foreign) || strings.Contains(text, "["+foreign+"]") {
		return
	}
	message := "in " + e.Op.String() + ", " + foreign + " is an ordinary character; any text is " + own
	d := l.report(Warning, CodeWrongWildcard, at, message)
	switch {
	case e.Escape != nil, strings.ContainsAny(text, doubtful), strings.HasPrefix(text, ".*"):
		d.Hint = "like has % for any text and _ for one character; glob has * and ?; " +
			"matches takes a regular expression"
	case e.Op == lang.OpGlob:
		fix(d, at, lang.QuoteText(strings.ReplaceAll(text, "%", "*")), "")
	default: // whoever writes * takes _ for an ordinary character
		fix(d, at, lang.QuoteText(strings.NewReplacer("*", "%", "_", pattern.DefaultEscape+"_").Replace(text)), "")
	}
}

var (
	// spacedBraces matches the {js, css} of a glob, if every choice is one word.
	spacedBraces = words.Regexp(`\{[^{}\s,\\"':]+(?:, [^{}\s,\\"':]+)+\}`)
	// openEnds match a pattern that has a wildcard or an anchor just where its operator needs none.
	openEnds = map[lang.Op]func() *regexp.Regexp{
		lang.OpStartsWith: words.Regexp(`^[^*\s]*\w[^*\s]*\*$|^\^[\w/]{2}`),
		lang.OpEndsWith:   words.Regexp(`^\*[^*\s]*\w[^*\s]*$`),
		lang.OpContains:   words.Regexp(`^\*[^*\s]*\w[^*\s]*\*$`),
	}
)

// spacedChoices reports glob '*.{js, css}', whose second choice starts with a space.
func (l *linter) spacedChoices(e *plan.Match) {
	text, at, ok := textOf(e.Pattern)
	if !ok || e.Op != lang.OpGlob || strings.Contains(text, `\{`) || !spacedBraces().MatchString(text) {
		return
	}
	tight := spacedBraces().ReplaceAllStringFunc(text, strings.NewReplacer(" ", "").Replace)
	d := l.report(Warning, CodeWrongWildcard, at, "in glob, a space after a comma is a part of the next choice")
	fix(d, at, lang.QuoteText(tight), "")
}

// needlessWildcard reports host ends with '*.example.com'.
func (l *linter) needlessWildcard(e *plan.Match) {
	text, at, ok := textOf(e.Pattern)
	shape := openEnds[e.Op]
	if !ok || shape == nil || !kindsOf(e.Subject).Has(lang.Text) || holdsPatterns(e.Subject) ||
		!shape().MatchString(text) || valueShape().MatchString(text) {
		return
	}
	sign := "*"
	if text[0] == '^' {
		sign = "^"
	}
	d := l.report(Warning, CodeWrongWildcard, at, "after "+e.Op.String()+", "+sign+" is an ordinary character")
	d.Hint = "leave it out; a pattern goes after like, glob or matches"
}

// regularExpression looks at the pattern of matches.
func (l *linter) regularExpression(e *plan.Match) {
	text, at, ok := textOf(e.Pattern)
	if !ok || e.Op != lang.OpMatches {
		return
	}
	parsed, err := syntax.Parse(text, syntax.Perl)
	switch {
	case err != nil:
	case hasDoubledEscapes(text):
		d := l.report(Warning, CodeDoubledBackslash, at, `in a regular expression, \\ matches a backslash`)
		d.Hint = "a text in single quotes has no escapes, so write each backslash once"
		fix(d, at, lang.QuoteText(strings.ReplaceAll(text, `\\`, `\`)), "")
	case matchesEmpty(parsed, syntax.OpBeginText), matchesEmpty(parsed, syntax.OpEndText),
		isAnyLine().MatchString(text):
		d := l.report(Warning, CodeMatchesAll, at, "this regular expression matches every text")
		d.Hint = "it can match no characters at all; look for a stray |, or a * or ? on all of it"
	default:
		l.looseAnchor(text, at)
	}
}

var isAnyLine = words.Regexp(`^\^\(?\.\*\)?\$$`)

// matchesEmpty reports whether re matches no characters at one end of any text. That is the end where anchor holds.
func matchesEmpty(re *syntax.Regexp, anchor syntax.Op) bool {
	does := func(sub *syntax.Regexp) bool { return matchesEmpty(sub, anchor) }
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpStar, syntax.OpQuest, anchor:
		return true
	case syntax.OpRepeat:
		return re.Min == 0 || does(re.Sub[0])
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, does)
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !does(sub) })
	}
	return false
}

var (
	// doubledEscape matches \\. and \\d. A Windows path has \\ before a word, or before the .* of any name.
	doubledEscape = words.Regexp(`\\\\(?:[?+*()\[\]{}|^$/-]|\.(?:[^*+]|$)|[dwsDWS](?:\PL|$)|[bB])`)
	backslashes   = words.Regexp(`\\+`)
	windowsPath   = words.Regexp(`\b[A-Za-z]:\\|\\\\[\w ]+\\\\[A-Za-z]{2}`)
	openingOrEnd  = words.Regexp(`\\\\[(\[)|$]`)
)

// hasDoubledEscapes reports whether a pattern was copied from a language whose strings have escapes:
// each of its backslashes is doubled, and stands before a character that a pattern would escape.
func hasDoubledEscapes(text string) bool {
	runs := backslashes().FindAllStringIndex(text, -1)
	telling := 0
	for _, run := range runs {
		if at := doubledEscape().FindStringIndex(text[run[0]:min(len(text), run[1]+2)]); at == nil || at[0] != 0 {
			return false
		}
		// In \\(cmd|powershell) and \\[a-z]+ the backslash may well be that of a path.
		if !openingOrEnd().MatchString(text[run[0] : run[1]+1]) {
			telling++
		}
	}
	return telling > 0 && !windowsPath().MatchString(text)
}

// looseAnchor reports ^GET|POST$, where ^ holds only for GET and $ only for POST.
func (l *linter) looseAnchor(text string, at lang.Span) {
	flags := leadingFlags().FindString(text)
	branches := alternatives(text[len(flags):])
	if len(branches) < 2 {
		return
	}
	first, last := branches[0], branches[len(branches)-1]
	starts := func(branch string) bool { return strings.HasPrefix(branch, "^") }
	ends := func(branch string) bool { return strings.HasSuffix(branch, "$") && !strings.HasSuffix(branch, `\$`) }
	var opening, closing string
	if starts(first) && !slices.ContainsFunc(branches[1:], starts) {
		opening = "^"
	}
	if ends(last) && !slices.ContainsFunc(branches[:len(branches)-1], ends) {
		closing = "$"
	}
	bareFirst, bareLast := strings.TrimPrefix(first, opening), strings.TrimSuffix(last, closing)
	// ^/admin|\.php$ and ^\s|\s$ are two patterns side by side, and so is ^$|a. A list of values looks more alike.
	isWhole := func(branch string) bool { return starts(branch) && ends(branch) }
	if opening+closing == "" || bareFirst == bareLast || !startAlike(bareFirst, bareLast) ||
		isWhole(first) || isWhole(last) {
		return
	}
	body := strings.TrimSuffix(strings.TrimPrefix(text[len(flags):], opening), closing)
	message := "| binds more loosely than ^ and $, so each holds for only one of the alternatives"
	d := l.report(Warning, CodeLooseAnchor, at, message)
	fix(d, at, lang.QuoteText(flags+opening+"("+body+")"+closing), "for every alternative")
	fix(d, at, lang.QuoteText(flags+"("+strings.Join(branches, ")|(")+")"), "as it is read")
}

var leadingFlags = words.Regexp(`^\(\?[a-zA-Z]+\)`)

// patternToken matches an escape, a class or one character of a regular expression.
var patternToken = words.Regexp(`(?s)\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.`)

// alternatives cuts a regular expression at each | that is in no group.
func alternatives(text string) (branches []string) {
	depth, start := 0, 0
	for _, at := range patternToken().FindAllStringIndex(text, -1) {
		switch token := text[at[0]:at[1]]; {
		case token == "(":
			depth++
		case token == ")":
			depth--
		case token == "|" && depth == 0:
			branches, start = append(branches, text[start:at[0]]), at[1]
		}
	}
	return append(branches, text[start:])
}

// startAlike reports whether two alternatives start with the same character, or the last with a letter or a digit.
func startAlike(first, last string) bool {
	a, _ := utf8.DecodeRuneInString(first)
	b, _ := utf8.DecodeRuneInString(last)
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return a == b || isWord(b) && (isWord(a) || a == '\\')
}

// The shapes of a text that is more likely a pattern than a value. '*', 's3:*' and 'image/*' are common values.
var (
	globShape  = words.Regexp(`^\*[^*\s]*\w[^*\s]*\*?$|^[^*\s]*\w[^*\s]*\*$`)
	valueShape = words.Regexp(`^\w+[:/]\*$|^\w\*$`)
	likeShape  = words.Regexp(`^%[^%\s]*\pL{3}[^%\s]*%?$|^[^%\s]*\pL[^%\s]*[^%\s\d]%$`)
	otherShape = words.Regexp(`^%[\dA-F]{2}|^%[A-Z_]+%`) // an escape in a URL, or a variable of Windows
	regexShape = words.Regexp(`^\^.+\$$|^\^?\.\*.|[\w/]\.\*\$?$`)
)

// patternWords mark the name of a field whose values are themselves patterns or networks.
var patternWords = []string{
	"cidr", "network", "net", "subnet", "prefix", "range", "ranges", "block", "route", "mask",
	"pattern", "glob", "regex", "regexp", "wildcard", "selector", "resource", "san", "sans",
}

func holdsPatterns(subject plan.Node) bool {
	saysSo := func(word string) bool { return slices.Contains(patternWords, word) }
	return slices.ContainsFunc(wordsOf(subject.Info().Text()), saysSo)
}

// equalsPattern reports a pattern or a network that = or in compares with the subject, character by character.
// equality is the whole comparison if it is a plain =, and otherwise nil.
func (l *linter) equalsPattern(subject, sought plan.Node, equality *plan.Compare, negated bool) {
	text, at, ok := textOf(sought)
	t := subject.Info().Type
	if !ok || t != nil && t.Enum != nil || holdsPatterns(subject) {
		return
	}
	var op lang.Op
	switch network, err := netip.ParsePrefix(text); {
	case err == nil && network.Bits() > 0: // 0.0.0.0/0 is how a firewall's own rules say "anywhere".
		d := l.report(Warning, CodeEqualsPattern, at, quote(sought)+" is a network, but is compared as one text")
		d.Hint = "to test whether an address lies in it, use in_cidr()"
		if equality != nil && !negated {
			fix(d, written(equality).Where(), "in_cidr("+subject.Info().Text()+", "+sought.Info().Text()+")", "")
		}
		return
	case regexShape().MatchString(text):
		op = lang.OpMatches
	case globShape().MatchString(text) && !valueShape().MatchString(text):
		op = lang.OpGlob
	case likeShape().MatchString(text) && !otherShape().MatchString(text):
		op = lang.OpLike
	default:
		return
	}
	d := l.report(Warning, CodeEqualsPattern, at, quote(sought)+" looks like a pattern, but is compared as one text")
	d.Hint = "= and in have no wildcards; a pattern goes after like, glob or matches"
	// In 'order.*', the .* may be that of a regular expression or of a glob.
	if isInDoubt := op == lang.OpMatches && !strings.HasPrefix(text, "^"); equality != nil && !isInDoubt {
		fix(d, lang.Span{Start: spanOf(subject).End, End: spanOf(sought).Start}, " "+op.Spelling(negated)+" ", "")
	}
}

// hostBits reports the 10.20.0.0/1 that was meant as 10.20.0.0/16. It takes in half of all addresses.
func (l *linter) hostBits(call *plan.Call) {
	for e := range lang.Walk(call.Args[len(call.Args)-1].Info().Expr) {
		literal, ok := e.(*lang.Literal)
		if !ok || literal.Value.Kind() != lang.Text {
			continue
		}
		network, err := netip.ParsePrefix(strings.TrimSpace(literal.Value.Text()))
		if err != nil || network == network.Masked() {
			continue
		}
		message := words.Excerpt(lang.Print(e)) + " has bits set beyond its prefix, so it means " +
			network.Masked().String()
		d := l.report(Warning, CodeHostBits, literal.Span, message)
		narrower := network
		for narrower != narrower.Masked() || narrower.Bits()%8 != 0 {
			narrower = netip.PrefixFrom(network.Addr(), narrower.Bits()+1)
		}
		fix(d, literal.Span, lang.QuoteText(narrower.String()), "with a longer prefix")
		fix(d, literal.Span, lang.QuoteText(network.Masked().String()), "as it is read")
	}
}
