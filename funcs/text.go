package funcs

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/pattern"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func text(name string) call.Param { return call.Param{Name: name, Kinds: lang.Text} }

func stillEmpty(cell value.Value) value.Value { return cell }

var textAndLength = []call.Param{
	text("text"), {Name: "length", Kinds: lang.Number, Check: wholeFrom(0, "is not a length", "")},
}

var textFuncs = group("Text",
	&call.Func{
		Name: "lower", Params: []call.Param{text("text")},
		Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.LowerCase,
		Doc:      "The text in lower case.",
		Examples: []call.Example{{Source: "lower('ÉVORA')", Result: "'évora'"}},
		Call:     recase(unicode.ToLower, false),
	},
	&call.Func{
		Name: "upper", Params: []call.Param{text("text")},
		Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.UpperCase,
		Doc:      "The text in upper case.",
		Examples: []call.Example{{Source: "upper('rsw')", Result: "'RSW'"}},
		Call:     recase(unicode.ToUpper, false),
	},
	&call.Func{
		Name: "capitalize", Params: []call.Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with the first character, and each one after a space, in upper case. Nothing else changes.",
		Examples: []call.Example{{Source: "capitalize('mary-ann mcDonald')", Result: "'Mary-ann McDonald'"}},
		Call:     recase(unicode.ToUpper, true),
	},
	&call.Func{
		Name: "uncapitalize", Params: []call.Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with the first character, and each one after a space, in lower case. Nothing else changes.",
		Examples: []call.Example{{Source: "uncapitalize('NEW YORK')", Result: "'nEW yORK'"}},
		Call:     recase(unicode.ToLower, true),
	},
	&call.Func{
		Name: "trim", Params: []call.Param{text("text")},
		Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.SameCase,
		Doc:      "The text without white space at its ends.",
		Examples: []call.Example{{Source: "trim('  a b ')", Result: "'a b'"}},
		Call: func(_ *call.Context, args []value.Value) value.Value {
			return args[0].WithText(strings.TrimSpace(args[0].Text()))
		},
	},
	&call.Func{
		Name: "concat", Params: []call.Param{{Name: "text", Kinds: lang.Text, TakesNull: true}}, Variadic: true,
		Result:   lang.Text,
		Doc:      "The texts joined. Nulls are passed over.",
		Examples: []call.Example{{Source: "concat('gate ', null, 12)", Result: "'gate 12'"}},
		Call:     concat,
	},
	&call.Func{
		Name: "replace", Params: []call.Param{text("text"), text("old"), text("new")},
		Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with each old replaced by new. An empty old replaces nothing.",
		Examples: []call.Example{{Source: "replace('1,234,567', ',', '')", Result: "'1234567'"}},
		Call:     replace,
	},
	&call.Func{
		Name: "split", Params: []call.Param{text("text"), text("separator")}, Result: lang.List, Element: lang.Text,
		Doc:      "The list of the parts between separators. An empty separator gives the characters.",
		Examples: []call.Example{{Source: "split('a;b;', ';')", Result: "['a', 'b', '']"}},
		Call:     split,
	},
	&call.Func{
		Name: "substring", Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.SameCase,
		Params: []call.Param{
			text("text"),
			{
				Name: "start", Kinds: lang.Number,
				Check: wholeFrom(1, "is before the first character", "characters are counted from 1"),
			},
			{Name: "length", Kinds: lang.Number, Optional: true, Check: wholeFrom(0, "is not a length", "")},
		},
		Doc: "The characters from start, counted from 1, to the end or for the given length.",
		Examples: []call.Example{
			{Source: "substring('ÉVORA', 2, 3)", Result: "'VOR'"},
			{Source: "substring('ÉVORA', 4)", Result: "'RA'"},
		},
		Call: func(_ *call.Context, args []value.Value) value.Value {
			s := args[0].Text()
			s = s[offsetOf(s, args[1].Int()-1):]
			if len(args) > 2 {
				s = s[:offsetOf(s, args[2].Int())]
			}
			return args[0].WithText(s)
		},
	},
	&call.Func{
		Name: "left", Params: textAndLength, Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.SameCase,
		Doc:      "The first characters of the text, or all of a shorter one.",
		Examples: []call.Example{{Source: "left('1005-01', 4)", Result: "'1005'"}},
		Call: func(_ *call.Context, args []value.Value) value.Value {
			s := args[0].Text()
			return args[0].WithText(s[:offsetOf(s, args[1].Int())])
		},
	},
	&call.Func{
		Name: "right", Params: textAndLength, Result: lang.Text, OfEmptyCell: stillEmpty, Case: call.SameCase,
		Doc:      "The last characters of the text, or all of a shorter one.",
		Examples: []call.Example{{Source: "right('1005-01', 2)", Result: "'01'"}},
		Call: func(_ *call.Context, args []value.Value) value.Value {
			s := args[0].Text()
			return args[0].WithText(s[offsetOf(s, int64(words.Length(s))-args[1].Int()):])
		},
	},
	&call.Func{
		Name: "unaccent", Params: []call.Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc: "The text without the accents and strokes on its letters. " +
			"Letters of their own, such as ß and æ, stay.",
		Examples: []call.Example{{Source: "unaccent('Inês, Łódź')", Result: "'Ines, Lodz'"}},
		Call:     unaccent,
	},
	&call.Func{
		Name: "extract", Result: lang.Text, Case: call.SameCase,
		Params: []call.Param{text("text"), {Name: "regex", Kinds: lang.Text, Regexp: true}},
		Doc: "What the first group of a regular expression matches, or the whole match if it has no group. " +
			"Null if nothing matches.",
		Examples: []call.Example{
			{Source: `extract('code=E42;', 'code=(\w+)')`, Result: "'E42'"},
			{Source: `extract('took 250ms', '\d+ms') > 200ms`, Result: "true"},
		},
		Call: extract, Prepare: prepareExtract,
	},
	&call.Func{
		Name: "length", Params: []call.Param{
			{Name: "value", Kinds: lang.TextLike | lang.List | lang.Object, Shallow: true},
		},
		Result: lang.Number, NonNegative: true, CountsElements: true,
		OfEmptyCell: func(value.Value) value.Value { return value.Int(0) },
		Doc:         "The number of characters in a text, digits in a number, or elements in a list or object.",
		Examples: []call.Example{
			{Source: "length('niño')", Result: "4"},
			{Source: "length(-12.5)", Result: "3"},
			{Source: "length([1, null])", Result: "2"},
		},
		Call: length,
	},
)

// recase changes every character, or only those that start a word.
func recase(change func(rune) rune, initials bool) body {
	var ascii [utf8.RuneSelf]byte
	for c := range ascii {
		ascii[c] = byte(change(rune(c)))
	}
	firstChanged := byte('A')
	if change('a') != 'a' {
		firstChanged = 'a'
	}
	return func(c *call.Context, args []value.Value) value.Value {
		s := args[0].Text()
		built, ok := c.Buffer(int64(len(s)))
		if !ok {
			return c.OutOfText()
		}
		if !initials {
			built, s = words.AppendShifted(built, s, firstChanged)
		}
		for i := 0; i < len(s); i++ {
			if initials && i > 0 && s[i-1] != ' ' {
				built = append(built, s[i])
			} else if s[i] < utf8.RuneSelf {
				built = append(built, ascii[s[i]])
			} else if r, width := utf8.DecodeRuneInString(s[i:]); width > 1 {
				built, i = utf8.AppendRune(built, change(r)), i+width-1
			} else {
				built = append(built, s[i]) // not UTF-8: kept as it is
			}
		}
		return args[0].WithText(c.Keep(built))
	}
}

// Unicode does not take these letters apart into a plain one and its stroke.
var unstroked = map[rune]rune{
	'ø': 'o', 'Ø': 'O', 'ł': 'l', 'Ł': 'L', 'đ': 'd', 'Đ': 'D', 'ħ': 'h', 'Ħ': 'H', 'ı': 'i',
}

func unaccent(c *call.Context, args []value.Value) value.Value {
	s := args[0].Text()
	if words.IsASCII(s) {
		return args[0].WithText(s)
	}
	const stepsPerByte = 12 // to take the letters apart, and put them together again
	if !c.Spend(stepsPerByte * int64(len(s))) {
		return c.OutOfWork()
	}
	built, ok := c.Buffer(int64(len(s)))
	if !ok {
		return c.OutOfText()
	}
	for _, r := range norm.NFD.String(s) {
		// The marks of other blocks, such as the vowels of Devanagari and the voicing of kana, are no accents.
		if isAccent := r >= '\u0300' && r <= '\u036f'; !isAccent {
			built = utf8.AppendRune(built, cmp.Or(unstroked[r], r))
		}
	}
	return args[0].WithText(words.NFC(c.Keep(built)))
}

func concat(c *call.Context, args []value.Value) value.Value {
	var size int64
	for _, arg := range args {
		size += int64(arg.ScanSize())
	}
	built, ok := c.Buffer(size)
	if !ok {
		return c.OutOfText()
	}
	// The whole is a cell if a part is, and takes the first notation that a part has.
	model := value.Text("")
	for _, arg := range args {
		built = arg.AppendText(built, nil)
		saysMore := arg.IsCell() && !model.IsCell() || arg.Notation() != lang.Notation{}
		if arg.Kind() == lang.Text && saysMore && model.Notation() == (lang.Notation{}) {
			model = arg
		}
	}
	for _, arg := range args {
		if arg.Kind() == lang.Text && arg.Notation().Decimal != model.Notation().Decimal {
			model = withMarks(model, arg.Text())
		}
	}
	return model.WithText(c.Keep(built))
}

// withMarks returns the text whose notation holds once added is put into it. Whoever puts
// in a point, as in replace(price, ',', '.'), has taken charge of the decimal mark.
func withMarks(text value.Value, added string) value.Value {
	notation := text.Notation()
	if notation.Decimal != lang.DecimalComma || !strings.Contains(added, ".") {
		return text
	}
	notation.Decimal = lang.PlainDecimal
	return text.WithNotation(notation)
}

// prepareExtract returns extract for one regular expression.
func prepareExtract(c *call.Context, regex value.Value) (body, value.Value) {
	// The matcher checks the expression and its cost, and turns most texts away faster than a search for groups does.
	matcher, invalid := c.Matcher(pattern.Pattern{Op: lang.OpMatches, Text: regex.Text()})
	if matcher == nil {
		return nil, invalid
	}
	const stepsPerByte = 50
	if !c.Spend(stepsPerByte*int64(regex.ScanSize()) + matcher.Steps(0)) {
		return nil, c.OutOfWork()
	}
	compiled := regexp.MustCompile(strings.Clone(words.NFC(regex.Text())))
	group := 2 * min(compiled.NumSubexp(), 1)
	return func(c *call.Context, args []value.Value) value.Value {
		s, _, ok := c.SameAccents(args[0], args[1])
		if !ok || !c.Spend((matcher.Steps(len(s))+int64(len(s)))*int64(1+compiled.NumSubexp())) {
			return c.OutOfWork()
		}
		if !matcher.Match(s) {
			return value.Value{}
		}
		found := compiled.FindStringSubmatchIndex(s)
		if found == nil || found[group] < 0 {
			return value.Value{}
		}
		return args[0].WithText(s[found[group]:found[group+1]])
	}, value.Value{}
}

func extract(c *call.Context, args []value.Value) value.Value {
	prepared, invalid := prepareExtract(c, args[1])
	if prepared == nil {
		return invalid
	}
	return prepared(c, args)
}

func replace(c *call.Context, args []value.Value) value.Value {
	s, old, ok := c.SameAccents(args[0], args[1])
	if !ok {
		return c.OutOfWork()
	}
	replacement, count := args[2].Text(), int64(strings.Count(s, old))
	if old == "" || count == 0 {
		return args[0].WithText(args[0].Text())
	}
	if !c.Spend(count) {
		return c.OutOfWork()
	}
	built, ok := c.Buffer(int64(len(s)) + count*int64(len(replacement)-len(old)))
	if !ok {
		return c.OutOfText()
	}
	for range count {
		before, after, _ := strings.Cut(s, old)
		built, s = append(append(built, before...), replacement...), after
	}
	return withMarks(args[0], replacement).WithText(c.Keep(append(built, s...)))
}

func split(c *call.Context, args []value.Value) value.Value {
	s, separator, ok := c.SameAccents(args[0], args[1])
	if !ok {
		return c.OutOfWork()
	}
	return c.Split(args[0].WithText(s), separator)
}

// offsetOf returns where the text goes on after its first n characters.
func offsetOf(s string, n int64) int {
	for i := range s {
		if n--; n < 0 {
			return i
		}
	}
	return len(s)
}

func length(c *call.Context, args []value.Value) value.Value {
	switch v := args[0].Listed(); v.Kind() {
	case lang.InvalidKind:
		return v
	case lang.List, lang.Object:
		const stepsPerKey = 20 // to tell the duplicates in raw JSON
		n := int64(v.Len())
		if v.Kind() == lang.Object && v.ScanSize() > 0 && !c.Spend(n*stepsPerKey) {
			return c.OutOfWork()
		}
		return value.Int(n)
	case lang.Number:
		var buffer [32]byte
		digits := int64(0)
		for _, c := range v.AppendDigits(buffer[:0]) {
			if c >= '0' && c <= '9' {
				digits++
			}
		}
		c.Spend(digits) // 1e308 has 309
		return value.Int(digits)
	}
	s := c.Text(args[0])
	if s.Kind() != lang.Text {
		return s
	}
	return value.Int(int64(words.Length(s.Text())))
}
