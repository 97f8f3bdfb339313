package lint

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// ApplyFixes returns the text of a file with every [Fix] applied that is certain, as [File] finds them.
// Only the bytes of its conditions and forms change.
func ApplyFixes(name, text string, keys []string, options Options) (string, error) {
	// One fix can bring the next mistake to light: the parser stops at the first.
	const maxRounds = 100
	options.Cache = new(Cache)
	for range maxRounds {
		f, err := checkFile(name, text, keys, options)
		if err != nil {
			return "", err
		}
		var edits []lang.Fix
		for _, finding := range f.found {
			if len(finding.Fixes) > 0 && finding.Fixes[0].Certain {
				edits = append(edits, *finding.Fixes[0].Edit)
			}
		}
		if edits == nil {
			break
		}
		if text, err = f.Apply(edits); err != nil {
			return "", err
		}
	}
	return text, nil
}

// isCertain reports whether a finding's fix may be applied with nobody looking. It may if it only respells what
// has one meaning, as => and = null have. It never may if it chooses a value, or a name with other letters.
// A condition with only warnings works today, so no fix for one of those is certain either.
func isCertain(finding Finding, fix Fix) bool {
	if len(finding.Fixes) != 1 || finding.Severity != Error {
		return false
	}
	switch finding.Code {
	case CodeYAMLComment:
		return true
	case lang.CodeNullComparison, lang.CodeChain, lang.CodeDoubleQuotes:
		return keepsValues(fix)
	case lang.CodeSyntax:
		// Where a bracket or a missing word belongs is a guess, and so is a misspelled operator.
		return strings.Trim(fix.Old, "()[] ") != "" && finding.Nearest == "" && keepsValues(fix)
	case lang.CodeUnknownField, lang.CodeUnknownParam:
		return finding.Nearest != "" && isRespelling(strings.Trim(fix.Old, "`'\"$"), finding.Nearest)
	}
	return false
}

var (
	// literal matches a number or a text in single quotes.
	literal     = words.Regexp(`\b\d+|'[^']*'`)
	punctuation = words.Regexp(`[^\pL\pN]+`)
)

// keepsValues reports whether each number and text in a fix was there before it.
func keepsValues(fix Fix) bool {
	old := punctuation().ReplaceAllString(fix.Old, "")
	isNew := func(value string) bool { return !strings.Contains(old, punctuation().ReplaceAllString(value, "")) }
	return !slices.ContainsFunc(literal().FindAllString(fix.New, -1), isNew)
}

var (
	wordSeparator = words.Regexp(`(\pL)[ _-]+`)
	// unitWithCapital matches the end of power_mW and of "Size (MB)".
	unitWithCapital = words.Regexp(`[ _(\[-](\pL?\p{Lu}\pL?)[)\]]?$`)
)

// isRespelling reports whether two names differ only in what separates their words and in letter case,
// as userId and user_id do. In a unit the case must agree too, since MW is not mW.
func isRespelling(written, name string) bool {
	written, joined := wordSeparator().ReplaceAllString(written, "$1"), wordSeparator().ReplaceAllString(name, "$1")
	if unit := unitWithCapital().FindStringSubmatch(name); unit != nil && !strings.Contains(written, unit[1]) {
		return false
	}
	return strings.EqualFold(written, joined)
}
