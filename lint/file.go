package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/sqlgen"
)

// File checks the conditions and forms that stand under keys in the text of a file, whose name tells
// its format. A key is a name, or a path such as routes[*].when; with none, they are filter, where
// and condition. In a Go file it checks the strings given to Compile. A text with no name is one condition.
//
// The error is for a wrong name or key. A file that does not parse gives a finding with [CodeBadFile].
func File(name, text string, keys []string, options Options) (Report, error) {
	f, err := checkFile(name, text, keys, options)
	if err != nil {
		return Report{}, err
	}
	f.acrossRules()
	f.unusedIgnores()
	return f.report(), nil
}

// checkFile checks each condition and form by itself.
func checkFile(name, text string, keys []string, options Options) (*file, error) {
	read, err := config.Read(name, text, config.Keys{Rules: keys, Definitions: options.DefinitionsKey})
	if err != nil {
		return nil, err
	}
	f := &file{File: read, name: name, options: options}
	f.takeDefinitions()
	options.Cache.nextFile(f.options.Definitions)
	if broken := read.Syntax; broken != nil {
		mistake := finding(Error, CodeBadFile, broken.Error(), f.syntaxHint(broken))
		f.add(mistake, site{span: lang.Span{Start: broken.Offset, End: broken.Offset}})
	}
	for _, c := range read.Conditions {
		f.condition(c)
	}
	for _, form := range read.Forms {
		f.form(form)
	}
	for _, skipped := range read.Skipped {
		warning := finding(Warning, CodeSkipped,
			"this condition is not checked, since a template fills in a part of it",
			"give lint the file once it is filled in, or put the placeholder in a quoted text")
		f.add(warning, site{span: skipped.Placeholder, silence: skipped.Silence})
	}
	for _, n := range read.ListDefinitions {
		mistake := finding(Error, lang.CodeBadDefinition, "a definition is a text, but this is a list",
			`write the list as a condition would, and put it in quotes: "['a', 'b']"`)
		f.add(mistake, site{span: lang.Span{Start: n.Start, End: n.Start}, silence: f.SilenceAt(n.Entry)})
	}
	for _, n := range read.StrayMaps() {
		warning := finding(Warning, CodeSkipped, "this map is not checked, since it is neither a condition nor a form",
			"a form has a list of conditions, or a field and an operator")
		f.add(warning, site{span: lang.Span{Start: n.Entry, End: n.Entry}, silence: f.SilenceAt(n.Entry)})
	}
	return f, nil
}

// file is one file being checked.
type file struct {
	*config.File
	name     string
	options  Options
	found    []FileFinding
	unknowns unknownTexts

	// These serve the checks across rules.
	proofs int
	lineOf func(offset int) int
}

// takeDefinitions adds the file's own definitions to the options.
func (f *file) takeDefinitions() {
	if len(f.Definitions) == 0 {
		return
	}
	definitions := map[string]string{}
	maps.Copy(definitions, f.options.Definitions)
	for name, c := range f.Definitions {
		if c == nil { // It cannot be read, so it is as unknown as a parameter.
			f.options.Schema = config.WithParams(f.options.Schema, name)
		} else {
			definitions[name] = f.hide(c.Source, c.HasUnknownTexts)
		}
	}
	f.options.Definitions = definitions
}

func finding(severity Severity, code lang.Code, message, hint string) Finding {
	return Finding{lang.Diagnostic{Code: code, Message: message, Hint: hint}, severity}
}

func (f *file) condition(c *config.Condition) {
	switch n := c.Node; {
	case n.Tag != "":
		message := "YAML takes " + words.Excerpt(n.Tag) + " for a tag, not for a part of the condition"
		mistake := finding(Error, CodeYAMLTag, message, "write not in place of !, or put the condition in quotes")
		f.add(mistake, site{span: lang.Span{Start: n.Start, End: n.Start + len(n.Tag)}, silence: c.Silence})
	case n.Kind == document.Null:
		severity := Error
		if n.Value != "" {
			severity = Warning // someone wrote null, and the program may take it for no filter
		}
		mistake := finding(severity, CodeNoValue, "this key has no condition", "write one, or remove the key")
		f.add(mistake, site{span: lang.Span{Start: n.Entry, End: c.Span.End}, silence: c.Silence})
	case !f.cutByComment(c):
		key := cacheKey{source: c.Source, defines: c.Defines, hasOptions: c.HasOptions}
		source := f.hide(c.Source, c.HasUnknownTexts)
		found := f.options.Cache.findings(key, func() []Finding { return f.check(c, source, f.options) })
		if f.options.excusesNames(found, c.Silence) {
			found = f.check(c, source, f.options.withAnyNames(source))
		}
		for _, finding := range slices.Concat(found, f.foldedComments(c)) {
			f.add(finding, f.siteOf(finding, c))
		}
	}
}

// siteOf returns where a finding in a condition stands in the file, which may be in one of the definitions.
func (f *file) siteOf(finding Finding, c *config.Condition) site {
	at := site{span: c.Span, silence: c.Silence}
	if finding.Definition != "" {
		if c = f.Definitions[finding.Definition]; c == nil {
			return at // The definition is the caller's, and stands in no file.
		}
		at.silence = at.silence.With(c.Silence)
	}
	return site{c.FileSpan(finding.Span), at.silence, c.Source, c.Edit, c.Node}
}

// check takes the source with its unknown texts hidden, and options that declare those.
func (f *file) check(c *config.Condition, source string, options Options) []Finding {
	switch {
	case c.Defines != "":
		options.Dialect = "" // What SQL can express depends on where it is used.
		return f.unknowns.restore(findings(source, check.Expression, options))
	case c.HasOptions:
		tree, _ := parser.ParsePartial(source, options.Limits) // findings reports the error
		options.Schema = config.WithAnyFuncs(config.WithAnyParams(options.Schema, tree), tree)
		isLimit := func(f Finding) bool { return f.Code.IsLimit() }
		return slices.DeleteFunc(findings(source, check.Condition, options), isLimit)
	default:
		return f.unknowns.restore(findings(source, check.Condition, options))
	}
}

// unusedIgnores reports what comments silence in vain. Such a comment is misplaced, misspelled or out of date.
func (f *file) unusedIgnores() {
	// A mistake that the compiler refuses keeps the warnings from coming, and vet finds more in Go than lint does.
	isError := func(found FileFinding) bool { return found.Severity == Error }
	if slices.ContainsFunc(f.found, isError) || config.IsGo(f.name) {
		return
	}
	for _, ignore := range f.Ignores {
		if ignore.Used || !f.options.looksFor(ignore.Code) {
			continue
		}
		message := "there is no " + words.Excerpt(string(ignore.Code)) + " finding here to silence"
		if ignore.Code == "" {
			message = "there is nothing here to silence"
		}
		hint := "remove it, or put it on the line of the condition's key or just above that"
		f.add(finding(Warning, CodeUnusedIgnore, message, hint), site{span: ignore.Span})
	}
}

// looksFor reports whether findings with a code could come under these options.
func (o Options) looksFor(code lang.Code) bool {
	switch code {
	case "absent-field": // Only a run over rows can find it.
		return false
	case CodeShadowedRule:
		return o.FirstMatch
	case CodeChangedAnswer:
		return o.Upgrade
	case sqlgen.CodeNotInDialect, sqlgen.CodeNeedsKind, sqlgen.CodeClauseLimit:
		return o.Dialect != ""
	case lang.CodeUnknownField, lang.CodeHiddenFields, CodeNotInEnum, CodeNearMiss, CodeDeprecated, CodeOutsideSchema:
		return o.Schema != nil && o.Schema.Row != nil
	}
	return true
}

// commentStart is where YAML starts a comment after a value without quotes.
var commentStart = words.Regexp(`[ \t]+#`)

// cutByComment reports note = 'order #12' in YAML, where the program gets only note = 'order.
// It returns whether that is the case, since the parser's own fix would then close the quote too early.
func (f *file) cutByComment(c *config.Condition) bool {
	comment := c.YAMLComment()
	if comment == "" || !isUnfinished(c.Source, f.options.Limits) {
		return false
	}
	hash := c.Span.End + strings.IndexByte(comment, '#')
	mistake := finding(Error, CodeYAMLComment,
		"YAML takes this # for the start of a comment, so the condition ends before it", "")
	// The condition runs up to one of the later # signs, or to the end of the line.
	const maxTries = 10
	for _, end := range append(commentStart().FindAllStringIndex(comment, maxTries)[1:], []int{len(comment)}) {
		whole := c.Source + comment[:end[0]]
		if _, err := parser.ParseWithin(whole, f.options.Limits); err == nil {
			edit := lang.Fix{Span: c.Span, Text: document.Quote(whole)}
			edit.Span.End += end[0]
			mistake.Fixes = []lang.Fix{{Span: lang.Span{End: len(whole)}, Text: edit.Text}}
			quote := func(lang.Fix) (lang.Fix, bool) { return edit, true }
			f.add(mistake, site{lang.Span{Start: hash, End: edit.Span.End}, c.Silence, whole, quote, c.Node})
			return true
		}
	}
	if isRemark := strings.HasPrefix(strings.TrimSpace(comment)+" ", "# "); isRemark && !endsInsideQuotes(c.Source) {
		return false
	}
	mistake.Hint = "put the whole condition in double quotes, and a text within it in single ones"
	f.add(mistake, site{span: lang.Span{Start: hash, End: c.Span.End + len(comment)}, silence: c.Silence})
	return true
}

func isUnfinished(source string, limits lang.Limits) bool {
	_, err := parser.ParseWithin(source, limits)
	return slices.ContainsFunc(compilerFindings(err), func(f Finding) bool { return f.Code == lang.CodeUnfinished })
}

func endsInsideQuotes(source string) bool { return strings.Count(source, "'")%2 == 1 }

// foldedComments reports a comment that takes in the lines below it, because YAML has joined them.
func (f *file) foldedComments(c *config.Condition) (found []Finding) {
	if !strings.Contains(c.Source, "--") {
		return nil
	}
	tree, err := parser.ParseWithin(c.Source, f.options.Limits)
	if err != nil {
		return nil
	}
	for _, comment := range tree.Comments {
		if hidden := c.HiddenBy(comment.Span); hidden != "" {
			warning := finding(Warning, CodeFoldedComment,
				"these lines are joined into one, so this comment hides "+words.Excerpt(hidden),
				"in YAML, start the condition with | to keep its line breaks")
			warning.Span = comment.Span
			found = append(found, warning)
		}
	}
	return found
}

// needsQuotes matches a line whose value YAML cannot take as it is.
var needsQuotes = words.Regexp("^[^:]*: +(['\"`\\[]|.*: )")

func (f *file) syntaxHint(broken *document.SyntaxError) string {
	line, _, _ := strings.Cut(f.Text[strings.LastIndexByte(f.Text[:broken.Offset], '\n')+1:], "\n")
	if broken.Format != "YAML" || !needsQuotes().MatchString(line) {
		return ""
	}
	return "a condition that starts with a quote, backtick or bracket, " +
		"or holds a colon and a space, goes in quotes or under |"
}
