package funcs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsift/rowsift/lang"
)

func text(name string) Param { return Param{Name: name, Kinds: lang.Text} }

func stillEmpty(cell lang.Value) lang.Value { return cell }

var textFuncs = group("Text",
	&Func{
		Name: "lower", Params: []Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text in lower case.",
		Examples: []Example{{"lower('ÉVORA')", "'évora'"}},
		Call:     recase(unicode.ToLower, false),
	},
	&Func{
		Name: "upper", Params: []Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text in upper case.",
		Examples: []Example{{"upper('rsw')", "'RSW'"}},
		Call:     recase(unicode.ToUpper, false),
	},
	&Func{
		Name: "capitalize", Params: []Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with the first character, and each one after a space, in upper case. Nothing else changes.",
		Examples: []Example{{"capitalize('mary-ann mcDonald')", "'Mary-ann McDonald'"}},
		Call:     recase(unicode.ToUpper, true),
	},
	&Func{
		Name: "uncapitalize", Params: []Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with the first character, and each one after a space, in lower case. Nothing else changes.",
		Examples: []Example{{"uncapitalize('NEW YORK')", "'nEW yORK'"}},
		Call:     recase(unicode.ToLower, true),
	},
	&Func{
		Name: "trim", Params: []Param{text("text")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text without white space at its ends.",
		Examples: []Example{{"trim('  a b ')", "'a b'"}},
		Call: func(_ *Context, args []lang.Value) lang.Value {
			return args[0].Respelled(strings.TrimSpace(args[0].Text()))
		},
	},
	&Func{
		Name: "concat", Params: []Param{{Name: "text", Kinds: lang.Text, TakesNull: true}}, Variadic: true, Result: lang.Text,
		Doc:      "The texts joined. Nulls are passed over.",
		Examples: []Example{{"concat('gate ', null, 12)", "'gate 12'"}},
		Call:     concat,
	},
	&Func{
		Name: "replace", Params: []Param{text("text"), text("old"), text("new")}, Result: lang.Text, OfEmptyCell: stillEmpty,
		Doc:      "The text with each old replaced by new. An empty old replaces nothing.",
		Examples: []Example{{"replace('1,234,567', ',', '')", "'1234567'"}},
		Call:     replace,
	},
	&Func{
		Name: "split", Params: []Param{text("text"), text("separator")}, Result: lang.List,
		Doc:      "The list of the parts between separators. An empty separator gives the characters.",
		Examples: []Example{{"split('a;b;', ';')", "['a', 'b', '']"}},
		Call:     split,
	},
	&Func{
		Name: "substring", Result: lang.Text, OfEmptyCell: stillEmpty,
		Params: []Param{
			text("text"),
			{Name: "start", Kinds: lang.Number, Check: wholeFrom(1, "is before the first character", "characters are counted from 1")},
			{Name: "length", Kinds: lang.Number, Optional: true, Check: wholeFrom(0, "is not a length", "")},
		},
		Doc:      "The characters from start, counted from 1, to the end or for the given length.",
		Examples: []Example{{"substring('ÉVORA', 2, 3)", "'VOR'"}, {"substring('ÉVORA', 4)", "'RA'"}},
		Call: func(_ *Context, args []lang.Value) lang.Value {
			s := args[0].Text()
			if s = s[offsetOf(s, args[1].Int()-1):]; len(args) > 2 {
				s = s[:offsetOf(s, args[2].Int())]
			}
			return lang.TextValue(s)
		},
	},
	&Func{
		Name: "length", Params: []Param{{Name: "value", Kinds: lang.TextLike | lang.List | lang.Object}}, Result: lang.Number,
		OfEmptyCell: func(lang.Value) lang.Value { return lang.IntValue(0) },
		Doc:         "The number of characters in a text, digits in a number, or elements in a list or object.",
		Examples:    []Example{{"length('niño')", "4"}, {"length(-12.5)", "3"}, {"length([1, null])", "2"}},
		Call:        length,
	},
)

// recase changes every character, or only those that start a word.
func recase(change func(rune) rune, initials bool) func(*Context, []lang.Value) lang.Value {
	var ascii [utf8.RuneSelf]byte
	for c := range ascii {
		ascii[c] = byte(change(rune(c)))
	}
	return func(c *Context, args []lang.Value) lang.Value {
		s := args[0].Text()
		built, ok := c.room(int64(len(s)))
		if !ok {
			return c.outOfText()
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
		return args[0].Respelled(c.keep(built))
	}
}

func concat(c *Context, args []lang.Value) lang.Value {
	var size int64
	for _, arg := range args {
		size += int64(arg.Bulk())
	}
	built, ok := c.room(size)
	if !ok {
		return c.outOfText()
	}
	for _, arg := range args {
		built = arg.AppendText(built, nil)
	}
	return lang.TextValue(c.keep(built))
}

// alike composes the accents of both texts if the one sought may have any. It fails if the budget does.
func (c *Context) alike(s, sought lang.Value) (_, _ string, ok bool) {
	if lang.IsASCII(sought.Text()) {
		return s.Text(), sought.Text(), true
	}
	if !c.Compose(s) || !c.Compose(sought) {
		return "", "", false
	}
	return lang.Composed(s.Text()), lang.Composed(sought.Text()), true
}

func replace(c *Context, args []lang.Value) lang.Value {
	s, old, ok := c.alike(args[0], args[1])
	if !ok {
		return c.OutOfWork()
	}
	replacement, count := args[2].Text(), int64(strings.Count(s, old))
	if old == "" || count == 0 {
		return lang.TextValue(args[0].Text())
	}
	if !c.Spend(count) {
		return c.OutOfWork()
	}
	built, ok := c.room(int64(len(s)) + count*int64(len(replacement)-len(old)))
	if !ok {
		return c.outOfText()
	}
	for range count {
		before, after, _ := strings.Cut(s, old)
		built, s = append(append(built, before...), replacement...), after
	}
	return lang.TextValue(c.keep(append(built, s...)))
}

func split(c *Context, args []lang.Value) lang.Value {
	s, separator, ok := c.alike(args[0], args[1])
	if !ok {
		return c.OutOfWork()
	}
	if !c.reserve(int64(strings.Count(s, separator)+1) * valueSize) {
		return c.outOfText()
	}
	start := len(c.values)
	for part := range strings.SplitSeq(s, separator) {
		c.values = append(c.values, lang.TextValue(part))
	}
	return lang.ListValue(c.values[start:])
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

func length(c *Context, args []lang.Value) lang.Value {
	switch v := args[0].Listed(); v.Kind() {
	case lang.Failure:
		return v
	case lang.List, lang.Object:
		const stepsPerKey = 20 // to tell the duplicates in raw JSON
		n := int64(v.Len())
		if v.Kind() == lang.Object && v.Bulk() > 0 && !c.Spend(n*stepsPerKey) {
			return c.OutOfWork()
		}
		return lang.IntValue(n)
	case lang.Number:
		var buffer [32]byte
		digits := int64(0)
		for _, c := range appendDecimal(buffer[:0], v) {
			if c >= '0' && c <= '9' {
				digits++
			}
		}
		c.Spend(digits) // 1e308 has 309
		return lang.IntValue(digits)
	}
	s := c.Text(args[0])
	if s.Kind() != lang.Text {
		return s
	}
	return lang.IntValue(int64(utf8.RuneCountInString(s.Text())))
}
