package lint

import (
	"errors"
	"strings"

	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/lang"
)

// form checks a form by the condition that it makes, and places the findings at its rows.
func (f *file) form(found *config.Form) {
	// A form's places are lines and columns. Numbering the nodes in place of lines leads back to each.
	var nodes []*document.Node
	numbered := found.AsYAML(func(n *document.Node) (line, column int) {
		nodes = append(nodes, n)
		return len(nodes), 1
	})
	var parsed form.Form
	if mistakes, ok := errors.AsType[*form.Error](parsed.UnmarshalYAML(numbered)); ok {
		for _, m := range mistakes.Mistakes {
			f.addAt(nodes[m.Line-1], finding(Error, m.Code, m.Message, m.Hint), "", found.Silence)
		}
		return
	}
	translation, _ := parsed.Translate() // reading it has made sure of that
	nodeAt := func(span lang.Span) *document.Node {
		mistake := &lang.Error{Source: translation.Source, Diagnostics: []lang.Diagnostic{{Span: span}}}
		placed, _ := errors.AsType[*form.Error](translation.Explain(mistake))
		return nodes[placed.Mistakes[0].Line-1]
	}
	checkIt := func() []Finding {
		source := f.hide(translation.Source, found.HasUnknownTexts)
		return f.unknowns.restore(findings(source, check.Condition, f.options))
	}
	for _, finding := range f.options.Cache.findings(cacheKey{source: translation.Source, isForm: true}, checkIt) {
		at := nodeAt(finding.Span)
		if at.Get("conditions") != nil { // several rows: the first says more than their group
			at = nodeAt(lang.Span{Start: finding.Span.Start, End: finding.Span.Start + 1})
		}
		if inForm, ok := formHints[finding.Hint]; ok {
			finding.Hint = inForm
		}
		f.addAt(at, finding, translation.Source, found.Silence)
	}
}

var formHints = map[string]string{
	joinWithOr:  "to match rows for which either is true, group them under match: any",
	joinWithAnd: "to match rows for which both are true, group them under match: all",
}

// addAt places a finding at a value of a form. A fix can be applied there only if it respells the whole value.
func (f *file) addAt(n *document.Node, finding Finding, source string, silence config.Silence) {
	literal, whole := n.Literal(f.Text), lang.Span{End: len(n.Value)}
	edit := func(fix lang.Fix) (lang.Fix, bool) {
		old := source[fix.Span.Start:fix.Span.End]
		isWhole := old == lang.QuoteName(n.Value) || old == lang.QuoteText(n.Value)
		if !isWhole || finding.Nearest == "" || strings.ContainsAny(finding.Nearest, ".[`'") {
			return lang.Fix{}, false
		}
		return literal.Edit(lang.Fix{Span: whole, Text: finding.Nearest})
	}
	f.add(finding, site{literal.FileSpan(whole), silence.With(f.SilenceAt(n.Start)), source, edit, n})
}
