package sqlgen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// Engines disagree on letter case: one turns ß into SS, another leaves É alone.
// But when the result is only compared with constants, just their letters need
// changing, and any engine can be told exactly how.

// lettersOf returns the characters of constants.
func lettersOf(constants []term) []rune {
	letters := []rune{}
	for _, c := range constants {
		letters = append(letters, []rune(c.value.Text())...)
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

func (w *writer) recase(text fragment, upper bool, letters []rune) fragment {
	native, change := w.texts.lower, unicode.ToLower
	if upper {
		native, change = w.texts.upper, unicode.ToUpper
	}
	switch {
	case upper && w.texts.capitalSharpS && letters != nil && !strings.ContainsAny(string(letters), "ßẞ"):
		return w.call("UPPER", text)
	case native != "":
		return w.fill(native, text)
	case letters == nil:
		return w.unsupported("it changes the case of some letters in its own way", "compare the result with a constant")
	}
	return w.translate(text, upper, letters, change)
}

func (w *writer) recaseInitials(t term, upper bool, letters []rune) fragment {
	text, each := w.as(t, lang.Text), w.variable()
	initial := w.recase(w.fill(w.texts.substring, each, integer(1), integer(1)), upper, letters)
	return w.fill(w.texts.eachWord, text, each, w.concat(initial, w.fill(w.texts.rest, each, integer(2))))
}

// folded returns the one character that stands for all that ilike takes for r.
func folded(r rune) rune {
	if lower := unicode.ToLower(unicode.ToUpper(r)); slices.Contains(otherCases(r), lower) {
		return lower
	}
	return r
}

func otherCases(r rune) []rune {
	var others []rune
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		others = append(others, other)
	}
	return others
}

// translate applies change to every character that is, or would become, one of the letters.
func (w *writer) translate(text fragment, upper bool, letters []rune, change func(rune) rune) fragment {
	wanted := map[rune]bool{}
	candidates := []rune{'İ', 'ı'} // they change to ASCII, yet fold to nothing
	for _, r := range letters {
		if !wanted[r] {
			wanted[r], candidates = true, append(append(candidates, r), otherCases(r)...)
		}
	}
	slices.Sort(candidates)
	var from, to []rune
	for _, r := range slices.Compact(candidates) {
		if changed := change(r); changed != r && (wanted[r] || wanted[changed]) && words.NFC(string(r)) == string(r) {
			from, to = append(from, r), append(to, changed)
		}
	}
	switch {
	case from == nil:
		return text
	case w.texts.hasTranslate:
		return w.call("TRANSLATE", text, w.text(string(from)), w.text(string(to)))
	case len(from) > w.texts.maxReplaces:
		why := fmt.Sprintf("each letter takes a REPLACE, and it nests at most %d", w.texts.maxReplaces)
		return w.unsupported(why, "")
	case !w.texts.asciiCase:
		text = w.binary(text)
	case upper:
		text = w.call("UPPER", text)
	default:
		text = w.call("LOWER", text)
	}
	for i, r := range from {
		if !w.texts.asciiCase || r > unicode.MaxASCII {
			text = w.call("REPLACE", text, w.quote(string(r)), w.quote(string(to[i])))
		}
	}
	return text
}
