package sqlgen

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// whiteSpace is what trim removes.
const whiteSpace = " \t\n\v\f\r\u0085\u00a0\u1680" +
	"\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"

func (w *writer) trim(args []term, u use) fragment {
	text := w.write(args[0], u)
	const run = `[\t-\r\x{85}\p{Z}]+`
	return w.fill(w.texts.trim, text, w.quote(whiteSpace), w.quote(`^`+run+`|`+run+`\z`))
}

// concat is null if any part is.
func (w *writer) concat(parts ...fragment) fragment {
	if len(parts) == 1 {
		return parts[0]
	}
	if w.texts.concat == "" {
		return w.call("CONCAT", parts...)
	}
	// Engines rank || differently, so it is given the level at which it always gets parentheses.
	joined := w.chain(lang.PrecProduct, w.texts.concat, parts...)
	joined.precedence = lang.PrecCompare
	return joined
}

func (w *writer) concatPresent(args []term, u use) fragment {
	parts := make([]fragment, len(args))
	for i, arg := range args {
		parts[i] = w.write(w.castToText(arg), u)
		if !arg.constant || arg.isNull() {
			parts[i] = w.call("COALESCE", parts[i], w.quote(""))
		}
	}
	return w.concat(parts...)
}

func (w *writer) replace(args []term, _ use) fragment {
	text, old, replacement := args[0], args[1], args[2]
	// Synapse takes no empty text.
	if old.constant && old.value.Kind() == lang.Text && old.value.Text() == "" && replacement.constant {
		return w.as(text, lang.Text)
	}
	with := w.as(replacement, lang.Text)
	replaced := w.call("REPLACE", w.binary(w.as(text, lang.Text)), w.as(composed(old), lang.Text), with)
	if replacement.constant {
		return replaced
	}
	// With nothing to replace, some engines do not look at the replacement.
	return w.fill("CASE WHEN {0} IS NOT NULL THEN {1} END", with, replaced)
}

// maxTextLength is more characters than any engine holds in a value, and can be added to itself in 32 bits.
const maxTextLength = 1<<30 - 1

func (w *writer) substring(args []term, u use) fragment {
	text, start := w.write(args[0], u), w.position(args[1], 1)
	if len(args) == 2 {
		return w.fill(w.texts.rest, text, start)
	}
	return w.fill(w.texts.substring, text, start, w.position(args[2], 0))
}

func (w *writer) left(args []term, u use) fragment {
	return w.fill(w.texts.substring, w.write(args[0], u), integer(1), w.position(args[1], 0))
}

func (w *writer) right(args []term, u use) fragment {
	return w.fill(w.texts.right, w.write(args[0], u), w.position(args[1], 0))
}

func (w *writer) unaccent(args []term, _ use) fragment {
	return w.fill(w.texts.unaccent, w.as(args[0], lang.Text), w.quote("øØłŁđĐħĦı"), w.quote("oOlLdDhHi"),
		w.quote("[\u0300-\u036f]"))
}

// position writes a place or a length, which is invalid below least.
func (w *writer) position(t term, least int64) fragment {
	if v := t.value.As(lang.Number, nil); t.constant && v.Kind() == lang.Number {
		if n, isWhole := v.Whole(); isWhole && n >= least {
			return integer(min(n, maxTextLength))
		}
	}
	return w.fill("CASE WHEN {0} > {1} THEN {1} WHEN {0} >= {2} THEN CAST({0} AS {3}) END",
		w.as(t, lang.Number), integer(maxTextLength), integer(least), atom(cmp.Or(w.types.position, "INTEGER")))
}

func (w *writer) split(args []term) term {
	text, separator := args[0], args[1]
	s := words.NFC(string(separator.value.AppendText(nil, nil)))
	if !separator.constant || s == "" {
		return standIn(w.unsupported("the separator must be a constant, and not empty", ""))
	}
	if w.texts.splitsQuoted && strings.Trim(s, " !#$%&'()*+,-.:;<=>?@[]^_`{|}~") != "" {
		return standIn(w.unsupported("it splits only at spaces and punctuation, other than quotes and slashes", ""))
	}
	if w.texts.splitsByRegexp {
		s = regexp.QuoteMeta(s)
	}
	return w.stored(w.fill(w.texts.split, w.as(text, lang.Text), w.text(s)), listOfTexts)
}

// composed returns a constant text in NFC, and any other term as it is.
func composed(t term) term {
	if t.constant && t.kinds == lang.Text {
		t.value = value.Text(words.NFC(t.value.Text()))
	}
	return t
}
