package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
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
	return f.report(), nil
}

func checkFile(name, text string, keys []string, options Options) (*file, error) {
	read, err := config.Read(name, text, keys)
	if err != nil {
		return nil, err
	}
	f := &file{File: read, name: name, options: options}
	options.Cache.nextFile()
	if broken := read.Syntax; broken != nil {
		at := lang.Span{Start: broken.Offset, End: broken.Offset}
		f.add(finding(Error, CodeBadFile, broken.Error(), f.syntaxHint(broken)), at, "", nil)
	}
	for _, c := range read.Conditions {
		f.condition(c)
	}
	for _, form := range read.Forms {
		f.form(form)
	}
	return f, nil
}

// file is one file being checked.
type file struct {
	*config.File
	name    string
	options Options
	found   []FileFinding
	names   []string // see namesInSchema
}

func finding(severity Severity, code lang.Code, message, hint string) Finding {
	return Finding{lang.Diagnostic{Code: code, Message: message, Hint: hint}, severity}
}

func (f *file) condition(c *config.Condition) {
	switch n := c.Node; {
	case n.Tag != "":
		mistake := finding(Error, CodeYAMLTag, "YAML takes "+words.Excerpt(n.Tag)+" for a tag, not for a part of the condition",
			"write not in place of !, or put the condition in quotes")
		f.addUnless(c.Silence, mistake, lang.Span{Start: n.Start, End: n.Start + len(n.Tag)}, "", nil)
	case n.Kind == document.Null:
		severity := Error
		if n.Value != "" {
			severity = Warning // someone wrote null, and the program may take it for no filter
		}
		mistake := finding(severity, CodeNoValue, "this key has no condition", "write one, or remove the key")
		f.addUnless(c.Silence, mistake, lang.Span{Start: n.Entry, End: c.Span.End}, "", nil)
	case !f.cutByComment(c):
		found := f.options.Cache.findings(cacheKey{source: c.Source, hasOptions: c.HasOptions}, func() []Finding { return f.check(c) })
		for _, finding := range slices.Concat(found, f.foldedComments(c)) {
			f.addUnless(c.Silence, finding, c.FileSpan(finding.Span), c.Source, c.Edit)
		}
	}
}

func (f *file) check(c *config.Condition) []Finding {
	options := f.options
	if !c.HasOptions {
		return Condition(c.Source, options)
	}
	tree, _ := parser.ParsePartial(c.Source, options.Limits) // Condition reports the error
	options.Schema = config.WithAnyFuncs(config.WithAnyParams(options.Schema, tree), tree)
	return slices.DeleteFunc(Condition(c.Source, options), func(f Finding) bool { return f.Code.IsLimit() })
}

// commentStart is where YAML starts a comment after a value without quotes.
var commentStart = regexp.MustCompile(`[ \t]+#`)

// cutByComment reports note = 'order #12' in YAML, where the program gets only note = 'order.
// It returns whether that is the case, since the parser's own fix would then close the quote too early.
func (f *file) cutByComment(c *config.Condition) bool {
	comment := c.YAMLComment()
	if comment == "" || !isUnfinished(c.Source, f.options.Limits) {
		return false
	}
	hash := c.Span.End + strings.IndexByte(comment, '#')
	mistake := finding(Error, CodeYAMLComment, "YAML takes this # for the start of a comment, so the condition ends before it", "")
	// The condition runs up to one of the later # signs, or to the end of the line.
	const maxTries = 10
	for _, end := range append(commentStart.FindAllStringIndex(comment, maxTries)[1:], []int{len(comment)}) {
		whole := c.Source + comment[:end[0]]
		if _, err := parser.ParseWithin(whole, f.options.Limits); err == nil {
			edit := lang.Fix{Span: lang.Span{Start: c.Span.Start, End: c.Span.End + end[0]}, Text: document.Quote(whole)}
			mistake.Fixes = []lang.Fix{{Span: lang.Span{End: len(whole)}, Text: edit.Text}}
			f.addUnless(c.Silence, mistake, lang.Span{Start: hash, End: edit.Span.End}, whole, func(lang.Fix) (lang.Fix, bool) { return edit, true })
			return true
		}
	}
	if isRemark := strings.HasPrefix(strings.TrimSpace(comment)+" ", "# "); isRemark && !endsInsideQuotes(c.Source) {
		return false
	}
	mistake.Hint = "put the whole condition in double quotes, and a text within it in single ones"
	f.addUnless(c.Silence, mistake, lang.Span{Start: hash, End: c.Span.End + len(comment)}, "", nil)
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
			warning := finding(Warning, CodeFoldedComment, "these lines are joined into one, so this comment hides "+words.Excerpt(hidden),
				"in YAML, start the condition with | to keep its line breaks")
			warning.Span = comment.Span
			found = append(found, warning)
		}
	}
	return found
}

// needsQuotes matches a line whose value YAML cannot take as it is.
var needsQuotes = regexp.MustCompile("^[^:]*: +(['\"`\\[]|.*: )")

func (f *file) syntaxHint(broken *document.SyntaxError) string {
	line, _, _ := strings.Cut(f.Text[strings.LastIndexByte(f.Text[:broken.Offset], '\n')+1:], "\n")
	if broken.Format != "YAML" || !needsQuotes.MatchString(line) {
		return ""
	}
	return "a condition that starts with a quote, backtick or bracket, or holds a colon and a space, goes in quotes or under |"
}
