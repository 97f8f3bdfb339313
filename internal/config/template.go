package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

// A placeholder is a part of a template that is filled in later: {{ .Values.limit }} or ${LIMIT}.
type placeholder struct {
	lang.Span
	// printsNothing is set for an action such as {{ if … }} or {{ end }}.
	printsNothing bool
}

var (
	// placeholderPattern has first an action that starts a line, which may run over several.
	placeholderPattern = regexp.MustCompile(`(?m)^[ \t]*(\{\{(?s:.*?)\}\})|(\$?\{\{.*?\}\}|\$\{[A-Za-z_][\w.]*(?:[-:?+=][^}\n]*)?\})`)
	controlAction      = regexp.MustCompile(`^\{\{-?\s*(?:(?:if|else|end|range|with|define|block|break|continue)\b|/\*|\$\w+\s*:?=)`)
)

// maskTemplate returns a text of the same length that a parser can read. A placeholder becomes
// digits, which are a value or a key in every format, or spaces if it has its line to itself.
func maskTemplate(text string) (masked string, found []placeholder) {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "${") {
		return text, nil
	}
	result := []byte(text)
	for _, match := range placeholderPattern.FindAllStringSubmatchIndex(text, -1) {
		span := lang.Span{Start: max(match[2], match[4]), End: match[1]}
		p := placeholder{span, controlAction.MatchString(text[span.Start:span.End])}
		filler := "1"
		ownLines := match[2] >= 0 || strings.Contains(text[span.Start:span.End], "nindent") // which starts a new line
		if p.printsNothing || ownLines && endsLine(text[span.End:]) {
			filler = " "
		}
		copy(result[span.Start:], strings.Repeat(filler, span.End-span.Start))
		found = append(found, p)
	}
	return string(result), found
}

func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r")
	return rest == "" || rest[0] == '\n'
}

// parseTemplate reads the file with its placeholders masked. If that fails and the file is
// valid as it stands, its braces were not placeholders, as in {"a": "{{", "b": {"c": 1}}.
func (f *File) parseTemplate(read reader) ([]*document.Node, error) {
	masked, placeholders := maskTemplate(f.Text)
	documents, err := read(masked)
	if err != nil && placeholders != nil {
		if documents, err := read(f.Text); err == nil {
			return documents, nil
		}
	}
	f.masked, f.placeholders = masked, placeholders
	return documents, err
}

// holdsPlaceholder reports whether filling in the template can change a condition or a form.
func (f *File) holdsPlaceholder(n *document.Node) bool {
	if f.placeholders == nil || IsCondition(f.name) {
		return f.placeholders != nil
	}
	last := n
	for seen := map[*document.Node]bool{}; len(last.Items) > 0 && !seen[last]; {
		seen[last], last = true, last.Items[len(last.Items)-1]
	}
	end := last.Literal(f.masked)
	next, _ := slices.BinarySearchFunc(f.placeholders, n.Entry, func(p placeholder, start int) int { return p.Start - start })
	for _, p := range f.placeholders[next:] {
		switch {
		case p.Start < end.Span.End:
			return true
		case strings.TrimSpace(f.masked[end.Span.End:p.Start]) != "":
			return false
		case !p.printsNothing && (last.Kind == document.Null || end.Continues(p.Start)):
			return true
		}
	}
	return false
}
