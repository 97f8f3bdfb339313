package parser

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/lang"
)

// idiom is a way of writing from another language. It is looked for only at a
// syntax error, so it changes what is said and never what parses.
type idiom struct {
	// pattern ignores case, and its words in capitals stand for pieces. Its group "it",
	// or else the whole, is what is at fault, and goes in the %s of the message.
	pattern string
	message string
	hint    string
	// fixes replace what is at fault, with $1 for the pattern's groups. A lone fix gives the answer that
	// the other language gives, or an error. Where the meaning is in doubt there are several, or none.
	fixes []lang.Fix
}

func exactly(text string) []lang.Fix { return []lang.Fix{{Text: text}} }

func either(first, firstMeaning, second, secondMeaning string) []lang.Fix {
	return []lang.Fix{{Text: first, Meaning: firstMeaning}, {Text: second, Meaning: secondMeaning}}
}

const (
	remove = "$none" // expands to nothing

	notHere         = "%s is written another way here"
	noMethods       = "%s calls a method, and there are none"
	needsQuote      = "%s needs quotes"
	noOptionalStep  = "a step that leads nowhere gives null by itself"
	negatedNullHint = "write a plain dot; to keep the rows where it leads nowhere, write (condition) is not true"
	conditionalHint = "write if(condition, a, b)"
	lambdaHint      = "write any(list, x -> condition), or the same with all, none or count"
)

var idioms = []idiom{
	// SQL
	{`^\s*(?P<it>select\b.*?\bwhere\s+)`, "a condition is only what follows WHERE", "", exactly(remove)},
	{
		`\(\s*(?P<it>select)\s[^)]*`, "there are no subqueries",
		"list the values, or pass them as a parameter: x in $ids", nil,
	},
	{`\b(?:(?:order|group)\s+by\b|limit\s+\d+)`, "a condition only selects rows, and has no %s", "", nil},
	{`(?P<it>\?)\s[^:]*:|\S\s+(?P<it>if)\s.*\belse\b`, "there is no %s", conditionalHint, nil},
	{
		`\bcast\(.+?\sas\s+\w+\)|::\w+`, "there are no casts",
		"a value is read as the kind it is compared with; number(), text(), date() and timestamp() say it outright",
		nil,
	},
	{`\bsubstring\(PATH\s+from\b`, notHere, "write substring(text, start, length)", nil},
	{`\binterval\s+(\$\w+)\s+days?\b`, "an interval cannot hold a parameter", "", exactly("$1 * 1d")},
	{`\b(\d+(?:\.\d+)?)\s*days?\b`, notHere, "", exactly("${1}d")},
	{`\b(\d+(?:\.\d+)?)\s*(?:hour|hr)s?\b`, notHere, "", exactly("${1}h")},
	{`\b(\d+(?:\.\d+)?)\s*min(?:ute)?s?\b`, notHere, "", exactly("${1}m")},
	{`\b(\d+(?:\.\d+)?)\s*sec(?:ond)?s?\b`, notHere, "", exactly("${1}s")},
	{`\b(\d+)\s*(?:w|weeks?)\b`, notHere, "", exactly("interval '$1 week'")},
	{`\b(\d+)\s*(?:mo|months?)\b`, notHere, "", exactly("interval '$1 month'")},
	{`\b(\d+)\s*(?:y|years?)\b`, notHere, "", exactly("interval '$1 year'")},
	{
		`(?:^|[\s(])(?P<it>\[@?([\pL_][\pL\pN_ ]*)\])\s*(?:[=<>!]|i[ns]\b|like\b|between\b)`,
		"square brackets make a list, not a field", "", exactly("`$2`"),
	},
	{
		`\bi?like\s+(?P<it>[\w.@-]*%[\w%.@-]*)(?:[\s)]|$)|\bglob\s+(?P<it>[\w.@-]*\*[\w*.@-]*)(?:[\s)]|$)`, needsQuote,
		"", exactly("'$1$2'"),
	},
	{`\b(?:i?like|glob)\s+(?P<it>[\w.@-]*[%*][\w%*.@-]*)`, needsQuote, "any text is % in like, and * in glob", nil},
	{`\s(?P<it>isnull)\b`, notHere, "", exactly("is null")},
	{`\s(?P<it>notnull)\b`, notHere, "", exactly("is not null")},
	{`\s*->>\s*'\$((?:\.\w+|\[\d+\])+)'`, notHere, "", exactly("$1")},
	{`\s*->>\s*('[^'$][^']*')`, notHere, "", exactly("[$1]")},
	{`<=>`, notHere, "", exactly("is not distinct from")},
	{`~\*`, "%s is not an operator", "to ignore case, write x matches '(?i)abc'", nil},
	{`[=<>\s]\s*(?P<it>:([\pL_]\w*))(?:[\s)]|$)`, "a parameter starts with $", "", exactly("$$$2")},
	{`\$\{(\w+)\}`, "a parameter has no braces", "", exactly("$$$1")},
	{`[=<>(,]\s*(?P<it>\?)`, "a parameter has a name", "write $name", nil},
	{`/\*.*?\*/`, "a comment starts with -- and runs to the end of its line", "", nil},
	{`\bbetween\s+\S+\s+(?P<it>to)\b`, "the ends of between are joined by and", "", exactly("and")},
	{`\bin\s*(?:(\d+)\.\.(\d+)|\((\d+)\.\.(\d+)\))`, "there are no ranges", "", exactly("between $1$3 and $2$4")},
	{
		`\bin\s*(?P<it>\{([^{}:]+)\}|(VALUE(?:\s*,\s*VALUE)+))`, "a list after in goes in parentheses", "",
		exactly("($2$3)"),
	},
	{
		`START(PATH)\s*[<>]=?\s*VALUE\s+(?:and|or)\s+(?P<it>[<>]=?)`, "the field is missing before %s", "",
		exactly("$1 $it"),
	},
	{
		`START(?P<it>(NAME)\s+(contains|i?like|glob|matches)\s+(any|all)\s*(\[[^][]*\]))`,
		"any and all are functions, which take the list and a condition", "", exactly("$4($5, one -> $2 $3 one)"),
	},
	{
		`\b(contains|i?like|glob|matches|with)\s*(?P<it>\(VALUE\s*,[^()]*\))`, "only in takes a list",
		"join the tests with or, or write any(['a', 'b'], p -> x contains p)", nil,
	},

	// Python, JavaScript, CEL and expr
	{`\bis\s+(?:not\s+)?(?P<it>none|nil|undefined|nan|na|missing)\b`, "%s is called null", "", exactly("null")},
	{`RECEIVER(start|end)s_?with\((VALUE)\)`, noMethods, "", exactly("$1 ${2}s with $3")},
	// The contains of pandas and Polars takes a regular expression.
	{
		`(PATH)\.str\.contains\(r?('[^']*[^\w\s'-][^']*'|"[^"\\]*[^\w\s"\\-][^"\\]*"|[\w$.]+)\)`, noMethods, "",
		exactly("$1 matches $2"),
	},
	{`(PATH)\.str\.contains\([^()]*\\`, noMethods, "write x matches '…'", nil},
	{`RECEIVER(?:includes|contains)\((VALUE)\)`, noMethods, "", exactly("$1 contains $2")},
	{`RECEIVERisin\((\[[^][]*\])\)`, noMethods, "", exactly("$1 in $2")},
	{`RECEIVERis(?:na|null)\(\)`, noMethods, "", exactly("$1 is null")},
	{`RECEIVERnot(?:na|null)\(\)`, noMethods, "", exactly("$1 is not null")},
	{`RECEIVER(?:to)?lower(?:case)?\(\)`, noMethods, "", exactly("lower($1)")},
	{`RECEIVER(?:to)?upper(?:case)?\(\)`, noMethods, "", exactly("upper($1)")},
	{`RECEIVER(?:trim|strip)\(\)`, noMethods, "", exactly("trim($1)")},
	{`RECEIVER(?:size|len|length)\(\)`, noMethods, "", exactly("length($1)")},
	// CEL's macros range over the keys of a map. A key has no fields, so x.all(i, i.price > 0) is about a list.
	{
		`(?P<it>RECEIVERexists\(\s*(\w+)\s*,)\s*!?\w+[.[]\w+\b(?:[^(]|$)`, "any is a function, not a method", "",
		exactly("any($2, $3 ->"),
	},
	{
		`(?P<it>RECEIVERall\(\s*(\w+)\s*,)\s*!?\w+[.[]\w+\b(?:[^(]|$)`, "all is a function, not a method", "",
		exactly("all($2, $3 ->"),
	},
	{
		`RECEIVERexists\(\s*(\w+)\s*,`, "any is a function, not a method", "",
		either("any(keys($1), $2 ->", "if it is a map", "any($1, $2 ->", "if it is a list"),
	},
	{
		`RECEIVERall\(\s*(\w+)\s*,`, "all is a function, not a method", "",
		either("all(keys($1), $2 ->", "if it is a map", "all($1, $2 ->", "if it is a list"),
	},
	{
		`RECEIVER(?:some|exists|any)\(\s*(\w+)\s*(?:=>|->)`, "any is a function, not a method", "",
		exactly("any($1, $2 ->"),
	},
	{`RECEIVER(?:every|all)\(\s*(\w+)\s*(?:=>|->)`, "all is a function, not a method", "", exactly("all($1, $2 ->")},
	{`\b(?:any|all|none|count)\(PATH,\s*\w+\s*(?P<it>=>)`, "the arrow is ->", "", exactly("->")},
	{`\bfor\s+\w+\s+in\b|\blambda\s+\w+\s*:`, notHere, lambdaHint, nil},
	{`\b(?:any|all|none|count)\(PATH,\s*(?P<it>[#{.])`, "an element needs a name", lambdaHint, nil},
	{
		`\[-?\d*:-?\d*\]`, "there are no slices",
		"take part of a text with substring(text, start, length), counted from 1", nil,
	},
	{`\?\?`, "%s is not an operator", "write coalesce(x, fallback)", nil},
	// Where these languages have null, a negated test is true, and here it is unknown.
	{`(?:![^=]|\bnot\b).*?(?P<it>\?\.)`, noOptionalStep, negatedNullHint, nil},
	{
		`START(?P<it>(PATH)\?\.(PATH)\s*!==?\s*(TEXT|-?[\d.]+|true|false|\$\w+))END`, noOptionalStep, "",
		exactly("$2.$3 is distinct from $4"),
	},
	{
		`START(?P<it>(PATH)\?\.(PATH)\s+not\s+in\s*(\[[^][]*\]))END`, noOptionalStep, "",
		exactly("(($2.$3 in $4) is not true)"),
	},
	{`(?P<it>\?\.)[\w.?]*\s*(?:!==?\s*[^\s=nu]|not\b)`, noOptionalStep, negatedNullHint, nil},
	{`\?\.`, noOptionalStep, "", exactly(".")},
	{`(?:^|\(|\band|\bor|&&|\|\|)\s*(?P<it>~)`, "%s is not an operator", "", exactly("not ")},
	{`\br(?:'([^']*)'|"([^"']*)")`, "a text in single quotes is raw already", "", exactly("'$1$2'")},
	{`\bmatches\s*(?P<it>/([^/']+)/i)`, "a pattern goes in quotes", "", exactly("'(?i)$2'")},
	{`\bmatches\s*(?P<it>/([^/']+)/)`, "a pattern goes in quotes", "", exactly("'$2'")},
	{`\*\*|\^`, "%s is not an operator", "there are no powers: multiply instead", nil},
	{`'[^'\\]*(?P<it>\\')\w[^']*'`, "a backslash does not escape a quote", "", exactly("''")},
	{`\s(?P<it>==?\s*\{\})`, "there is no {}", "", exactly("is empty")},
	{`\b(\d+)_(\d{3})(?:_(\d{3}))?(?:_(\d{3}))?\b`, "a number has no thousands marks", "", exactly("$1$2$3$4")},
	{`!==`, "%s is not an operator", "", either(" is distinct from ", "also true for null", "!=", "unknown for null")},

	// Bits. In C, a & b is a number; in pandas and R, it is and.
	{
		`START(?P<it>(NAME)\s*&\s*(0x[\da-f]+|\d+|\$\w+))(?:[\s)=!<>]|$)`, "& is not an operator", "",
		exactly("bit_and($2, $3)"),
	},
	{
		`START(?P<it>(0x[\da-f]+|\d+)\s*&\s*(NAME))(?:[\s)=!<>]|$)`, "& is not an operator", "",
		exactly("bit_and($2, $3)"),
	},
	{
		`START(?P<it>(NAME)\s*&\s*(NAME))(?:[\s)=!<>]|$)`, "& is not an operator", "",
		either("$2 and $3", "both conditions", "bit_and($2, $3)", "the bits in both"),
	},
	{
		`(?P<it>&)\s*(?:\(?\d+\s*<<|(?:0x[\da-f]+|\d+|\$\w+)\s*(?:\)|$|[=!]=?\s*\d))`, "%s is not an operator",
		"write bit_and(a, b) for the bits in both, and and to join conditions", nil,
	},

	// jq, JSONPath, search boxes and spreadsheets
	{`(?P<it>\.?(PATH)\s*\|\s*length)\s*>`, "there are no pipes", "", exactly("length($2)")},
	// Jq gives null the length 0.
	{`\.?(PATH)\s*\|\s*length\b`, "there are no pipes", "", exactly("coalesce(length($1), 0)")},
	{
		`START\.?(?:NAME|\d+)\s*(?P<it>\|)(?:[^|]|$)`, "%s is not an operator",
		"join conditions with or; test bits with bit_and(a, b)", nil,
	},
	{`[$@]\.`, "a field needs no %s before it", "", exactly(remove)},
	{
		`(?:^|[\s(])PATH(?P<it>:)\s*[\w'"]`, "%s is not an operator", "compare with =, and put a text in single quotes",
		nil,
	},
	{`^\s*(?P<it>=\s*)[\w(]`, "a condition does not start with =", "", exactly(remove)},
	{
		`(?:^|[(,])\s*(?P<it>and|or)\s*\(`, "%s is not a function", "it stands between its operands: a > 1 and b < 2",
		nil,
	},
	{`\s(?P<it>&)\s*TEXT`, "%s is not an operator", "join texts with concat(), and conditions with and", nil},
	{`#(\d{4}-\d\d-\d\d)#`, "a date needs no #", "", exactly("$1")},
	{
		`(?:[=<>]|\bbetween\s|\band\s)\s*(?P<it>\d+:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?|\d\d? ?[ap]m\b)`, needsQuote,
		"", exactly("'$it'"),
	},
	{
		`[=<>]\s*(?P<it>[\d.]+%)END`, "%s is not a number",
		"% gives a remainder; write 5, 0.05 or '5%', as the data has it", nil,
	},
	{
		`[<>]=?\s*(?P<it>(\d+)k)END`, "%s is not a number", "",
		either("${2}000", "thousands", "'$it'", "an amount that the data writes with a k"),
	},
	{
		`[<>]=?\s*(?P<it>\d[\d.]* ?(?-i:[KMGT](?:B|iB?)|kB|[kmgt]b))END`, "%s is not a number",
		"quantity() reads a size in any unit, and takes a plain number for bytes", exactly("quantity('$it')"),
	},
	{
		`[<>]=?\s*(?P<it>\d[\d.]*(?:[a-z]{1,3}| [a-z]{1,3}| ?\p{Sc})|[£€¥₹]\d[\d.]*)END`, "%s is not a number",
		"an amount with a unit goes in quotes", exactly("'$it'"),
	},
	// With two digits in each of three parts, it may as well be a date.
	{`[<>]=?\s*(?P<it>\d\d\.\d\d\.\d\d)END`, needsQuote, "", exactly("'$it'")},
	{
		`START(?P<it>(PATH)(\s*[<>]=?\s*)(v\d+(?:\.\d+)+TAG|\d+\.\d+\.\d{1,3}(?:\.\d+)*TAG|\d+\.0\.\d+(?:\.\d+)*))END`,
		"a version needs quotes, and version() to be ordered as one", "", exactly("version($2)$3'$4'"),
	},
	{
		`=\s*(?P<it>[\w.+-]+@[\w.-]+|\w+://[^\s')]+|(?:/[\w.-]+)+|\d+\.\d+\.\d{1,3}(?:\.\d+)*|` +
			`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:[\s)]|$)`, needsQuote, "", exactly("'$it'"),
	},

	// English
	{`\b(?:begins?|start)\s+with\b`, "%s is not an operator", "", exactly("starts with")},
	{`\bend\s+with\b`, "%s is not an operator", "", exactly("ends with")},
	{`\bdoes\s+not\s+contain\b`, "%s is not an operator", "", exactly("not contains")},
	{`\b(?:is\s+)?not\s+equals?(?:\s+to)?\b`, "%s is not an operator", "", exactly("!=")},
	{`\b(?:is\s+)?(?:greater|more|less)\s+than\b`, "%s is not an operator", "write >, >=, < or <=", nil},
	{`\b(?P<it>is\s+)(?:not\s+)?(?:in|i?like|between)\b`, "is does not belong here", "", exactly(remove)},
	{
		`\s(?P<it>!)(?:in|contains|i?like|matches)\b`, "an operator that is a word is negated with not", "",
		exactly("not "),
	},
	{`(PATH)\s+exists\b`, "exists is a function", "", exactly("exists($1)")},
	{`([<>!=])\s+(=)|(<)\s+(>)`, "%s has a space in it", "", exactly("$1$2$3$4")},
}

var idiomPatterns = sync.OnceValue(func() []*regexp.Regexp {
	const (
		text = `(?:'[^']*'|"[^"]*")`
		path = `[\pL_][\pL\pN_]*(?:\.[\pL\pN_]+|\[[^][]*\])*?`
	)
	// START and END are what may stand before and after a whole comparison.
	pieces := strings.NewReplacer(
		"START", `(?:^|[(,!]|\b(?:and|or|not)\s|&&|\|\||->)\s*`,
		"END", `\s*(?:$|\)|\s(?:and|or)\b|&&|\|\|)`,
		"NAME", "(?:"+path+"|`[^`]+`)",
		"PATH", path,
		"RECEIVER", `(`+path+`)(?:\.str)?\.`,
		"TAG", `(?:-[\da-z.]+)?`,
		"TEXT", text,
		"VALUE", `(?:`+text+`|-?[\w$.]+)`,
	)
	patterns := make([]*regexp.Regexp, len(idioms))
	for i, idiom := range idioms {
		patterns[i] = regexp.MustCompile("(?is)" + pieces.Replace(idiom.pattern))
	}
	return patterns
})

// orIdiom rewords a syntax error that lies in an idiom.
func orIdiom(m *lex.Mistake, source string) *lex.Mistake {
	const maxTypedBytes = 4096 // a program wrote anything longer, and no program mixes up languages
	if len(source) > maxTypedBytes || m.Code == lang.CodeDepthLimit || m.Code == lang.CodeEmpty {
		return m
	}
	if slices.ContainsFunc(m.Fixes, func(fix lang.Fix) bool { return fix.Text == missingAnd }) {
		return m // in "month = 7 day = 4", an and is missing; "7 day" is not a duration
	}
	if fix, ok := conditionalFix(source, m.Span.Start); ok && fix.Span.Start <= m.Span.Start &&
		m.Span.Start < fix.Span.End {
		return lex.MistakeAt(lang.CodeSyntax, m.Span, "a choice between values is written if(condition, a, b)").
			WithFix(fix.Span, fix.Text)
	}
	for i, pattern := range idiomPatterns() {
		for _, match := range pattern.FindAllStringSubmatchIndex(source, -1) {
			if match[0] <= m.Span.Start && m.Span.Start < match[1] {
				return idioms[i].mistake(m.Code, source, pattern, match)
			}
		}
	}
	return m
}

func (i idiom) mistake(code lang.Code, source string, pattern *regexp.Regexp, match []int) *lex.Mistake {
	span := lang.Span{Start: match[0], End: match[1]}
	for group, name := range pattern.SubexpNames() {
		if name == "it" && match[2*group] >= 0 {
			span = lang.Span{Start: match[2*group], End: match[2*group+1]}
		}
	}
	message := strings.Replace(i.message, "%s", words.Excerpt(strings.TrimSpace(source[span.Start:span.End])), 1)
	m := &lex.Mistake{Diagnostic: lang.Diagnostic{Code: code, Span: span, Message: message, Hint: i.hint}}
	for _, fix := range i.fixes {
		text := string(pattern.ExpandString(nil, fix.Text, source, match))
		// A fix that is a word brings its spaces, for where the source has none.
		if strings.HasPrefix(text, " ") && strings.HasSuffix(source[:span.Start], " ") {
			text = text[1:]
		}
		if strings.HasSuffix(text, " ") && strings.HasPrefix(source[span.End:], " ") {
			text = text[:len(text)-1]
		}
		m.WithChoice(span, text, fix.Meaning)
	}
	return m
}
