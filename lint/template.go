package lint

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
)

// unknownTexts are the quoted texts of a file that a template may fill in, such as '${REGION}'.
//
// While a condition is checked, each stands as a parameter that has no value, so that nothing is concluded
// from its characters. The parameter's name is as long as the text, which keeps every span true.
type unknownTexts struct {
	params map[string]string // by the text with its quotes
	pairs  []string          // each parameter, and then its text
}

// hide returns a source with parameters in place of its unknown texts, and declares those.
func (f *file) hide(source string, hasUnknownTexts bool) string {
	if !hasUnknownTexts {
		return source
	}
	spans, _ := config.UnknownTexts(source)
	hidden := []byte(source)
	for _, span := range spans {
		if next, _ := utf8.DecodeRuneInString(source[span.End:]); !words.ContinuesName(next) {
			copy(hidden[span.Start:], f.paramFor(source[span.Start:span.End]))
		}
	}
	return string(hidden)
}

func (f *file) paramFor(text string) string {
	u := &f.unknowns
	if u.params == nil {
		u.params, f.options.Schema = map[string]string{}, config.WithParams(f.options.Schema) // our own copy
	}
	if u.params[text] == "" {
		name := "_" + strconv.FormatInt(int64(len(u.params)), 36) + strings.Repeat("_", len(text))
		name = name[:len(text)-len("$")]
		u.params[text], u.pairs = "$"+name, append(u.pairs, "$"+name, text)
		f.options.Schema.Params[name] = nil
	}
	return u.params[text]
}

// restore puts the texts back into what findings say.
func (u *unknownTexts) restore(found []Finding) []Finding {
	if u.pairs == nil || found == nil {
		return found
	}
	restore := strings.NewReplacer(u.pairs...).Replace
	for i := range found {
		f := &found[i]
		f.Message, f.Hint, f.Fixes = restore(f.Message), restore(f.Hint), slices.Clone(f.Fixes)
		for j := range f.Fixes {
			f.Fixes[j].Text = restore(f.Fixes[j].Text)
		}
	}
	return found
}
