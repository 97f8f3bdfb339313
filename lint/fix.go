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

// isCertain reports whether a finding's fix may be applied with nobody looking. A condition
// with only warnings works today, so a fix for one of those never is.
func (f *file) isCertain(finding Finding, source string) bool {
	if len(finding.Fixes) != 1 || finding.Severity != Error {
		return false
	}
	fix := finding.Fixes[0]
	old := source[fix.Span.Start:fix.Span.End]
	name := strings.Trim(old, "`'\"$")
	switch finding.Code {
	case lang.CodeNullComparison, lang.CodeDoubleQuotes, lang.CodeChain, lang.CodePipes, lang.CodeArguments,
		lang.CodeBadLiteral, lang.CodeBadPattern, lang.CodeNotCondition, CodeYAMLComment, CodeNeverTrue:
		return true
	case lang.CodeSyntax:
		// Where a bracket or a missing word belongs is a guess, and so is a misspelled operator.
		return strings.Trim(old, "()[] ") != "" && (finding.Nearest == "" || words.IsTypo(name, finding.Nearest))
	case lang.CodeUnknownFunction:
		// A suggestion that is not spelled alike is another language's name for the function, as size is for length.
		return finding.Nearest != "" && (words.IsTypo(name, finding.Nearest) || strings.HasPrefix(finding.Nearest, strings.ToLower(name)) ||
			words.Nearest(name, []string{finding.Nearest}) == "")
	case lang.CodeUnknownField, lang.CodeUnknownParam, CodeNotInEnum:
		isRival := func(other string) bool { return other != finding.Nearest && words.IsTypo(name, other) }
		return finding.Nearest != "" && words.IsTypo(name, finding.Nearest) && !slices.ContainsFunc(f.namesInSchema(), isRival)
	}
	return false
}

// namesInSchema returns every field, parameter and enum value that the schema knows, at any depth.
func (f *file) namesInSchema() []string {
	if f.names != nil || f.options.Schema == nil {
		return f.names
	}
	seen := map[*lang.Type]bool{nil: true}
	var visit func(t *lang.Type)
	visit = func(t *lang.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		for _, v := range t.Enum {
			if v.Kind() == lang.Text {
				f.names = append(f.names, v.Text())
			}
		}
		for _, field := range t.Fields {
			f.names = append(f.names, field.Name)
			visit(field.Type)
		}
		visit(t.Element)
		visit(t.Other)
	}
	visit(f.options.Schema.Row)
	for name := range f.options.Schema.Params {
		f.names = append(f.names, name)
	}
	return f.names
}
