package document

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/lang"
)

// Escape returns text as it is written inside this scalar's quotes. Some texts cannot stand
// in some quotes at all, as ": " cannot in YAML without any; [Literal.Edit] sees to those.
func (l *Literal) Escape(text string) string {
	switch {
	case l.hasBackslashEscapes():
		return escapeWithBackslashes(text)
	case l.doublesQuotes():
		return strings.ReplaceAll(text, "'", "''")
	case l.quote == blockQuote:
		return strings.ReplaceAll(text, "\n", l.lineBreak())
	}
	return text
}

// escapeWithBackslashes uses only the escapes that YAML, JSON, TOML and Go share.
func escapeWithBackslashes(text string) string {
	var b strings.Builder
	for _, r := range text {
		if i := strings.IndexRune("\"\\\n\r\t\b\f", r); i >= 0 {
			b.WriteString(`\` + `"\nrtbf`[i:i+1])
		} else if r <= 0xffff && !unicode.IsPrint(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Quote returns text in double quotes, which every format has.
func Quote(text string) string { return `"` + escapeWithBackslashes(text) + `"` }

// Edit turns a change of the value into a change of the file. It touches as little as it can, and
// changes the quotes only if the result cannot stand in them. It fails if nothing reads back rightly.
func (l *Literal) Edit(change lang.Fix) (_ lang.Fix, ok bool) {
	if l.format == plainText {
		change.Span = lang.Span{Start: l.content + change.Span.Start, End: l.content + change.Span.End}
		return change, true
	}
	want := strings.Trim(change.Apply(l.Value), spaces)
	isRight := func(value string) bool { return strings.Trim(value, spaces) == want }
	edit, ok := l.firstThatReads(isRight, l.splice(change), lang.Fix{Span: l.Span, Text: Quote(want)})
	edit.Meaning = change.Meaning
	return edit, ok
}

// splice returns the change in place. Spaces in the value have no exact place in the
// file, so an end of the change that lies among them moves out to the next character.
func (l *Literal) splice(change lang.Fix) lang.Fix {
	if len(l.characters()) == 0 {
		return lang.Fix{Span: lang.Span{Start: l.content, End: l.content}, Text: l.Escape(change.Text)}
	}
	first, end := l.index(change.Span.Start), l.index(change.Span.End)
	span, text := l.FileSpan(lang.Span{End: len(l.Value)}), change.Text
	if first < len(l.characters()) && (first == 0 || l.characters()[first].inValue.Start == change.Span.Start) {
		span.Start = l.characters()[first].inFile.Start
	} else {
		before := l.characters()[first-1]
		span.Start, text = before.inFile.End, l.Value[before.inValue.End:change.Span.Start]+text
	}
	switch {
	case end == len(l.characters()):
		text = strings.TrimRight(text, spaces)
	case end > first && l.characters()[end-1].inValue.End == change.Span.End:
		span.End = l.characters()[end-1].inFile.End
	default:
		after := l.characters()[end]
		span.End, text = after.inFile.Start, text+l.Value[change.Span.End:after.inValue.Start]
	}
	return lang.Fix{Span: span, Text: l.Escape(text)}
}

// Rewrite returns the change of the file that lays the value out anew. A scalar that is written
// on lines of its own gets layout(width), wrapped at what is left of width after its indentation;
// any other gets layout(0). Folding and indenting change the value's spaces, so isRight judges what is read back.
func (l *Literal) Rewrite(width int, layout func(width int) string, isRight func(string) bool) (lang.Fix, bool) {
	const minWidth = 40 // deep in a file, long lines read better than a column of fragments
	var candidates []lang.Fix
	content := l.FileSpan(lang.Span{End: len(l.Value)})
	if lineBreak := l.lineBreak(); lineBreak != "" {
		if width > 0 {
			width = max(min(width, minWidth), width-len(strings.TrimLeft(lineBreak, "\r\n")))
		}
		lines := strings.Split(layout(width), "\n")
		for i, line := range lines {
			lines[i] = l.Escape(line)
		}
		candidates = append(candidates, lang.Fix{Span: content, Text: strings.Join(lines, lineBreak)})
	}
	unwrapped := layout(0)
	candidates = append(candidates,
		lang.Fix{Span: content, Text: l.Escape(unwrapped)}, lang.Fix{Span: l.Span, Text: Quote(unwrapped)})
	return l.firstThatReads(isRight, candidates...)
}

// lineBreak returns the line end and the indentation that start another line of the scalar, or "" if it is on one line.
func (l *Literal) lineBreak() string {
	content := l.FileSpan(lang.Span{End: len(l.Value)})
	firstLine, _, several := strings.Cut(l.file[l.content:max(l.content, content.End)], "\n")
	if !several {
		return ""
	}
	lineEnd := "\n"
	if strings.HasSuffix(firstLine, "\r") {
		lineEnd = "\r\n"
	}
	before := l.file[strings.LastIndexByte(l.file[:content.Start], '\n')+1 : content.Start]
	indentation := before[:len(before)-len(strings.TrimLeft(before, " \t"))]
	switch {
	case l.content+len(firstLine) < content.Start: // The value starts on a line of its own.
		return lineEnd + indentation
	case l.format == goFormat:
		return lineEnd + indentation + "\t"
	case l.format == yamlFormat && !l.inFlow:
		return lineEnd + strings.Repeat(" ", max(len(indentation), l.indent+2))
	}
	return lineEnd + indentation + "    "
}

// firstThatReads returns the first edit after which the format's own parser gives the right value.
// Asking the parser spares us each format's rules on what may stand in which quotes.
func (l *Literal) firstThatReads(isRight func(string) bool, edits ...lang.Fix) (_ lang.Fix, ok bool) {
	for _, edit := range edits {
		if l.quote == blockQuote && edit.Span.Start < l.content {
			continue // it would take away the block's header, which may hold a comment
		}
		written := l.file[l.Span.Start:edit.Span.Start] + edit.Text + l.file[edit.Span.End:l.Span.End]
		n := l.read(written)
		isText := n != nil && n.Kind == Scalar && n.Tag == "" && (n.yamlTag == "!!str" || n.yamlTag == l.yamlTag)
		if isText && isRight(n.Value) {
			return edit, true
		}
	}
	return lang.Fix{}, false
}

// In returns what stands in this scalar's place in another text of the same length, or nil if that is no scalar.
func (l *Literal) In(other string) *Node {
	if n := l.read(other[l.Span.Start:l.Span.End]); n != nil && n.Kind == Scalar {
		return n
	}
	return nil
}

// IsQuoted reports whether the scalar is written in quotes of some kind.
func (n *Node) IsQuoted() bool { return n.quote != "" }

// read returns what some text would be in this scalar's place, or nil if it is not one value there.
func (l *Literal) read(written string) *Node {
	var documents []*Node
	switch {
	case l.format == goFormat:
		if n := GoString(written, 0); n != nil && n.Literal(written).Span.End == len(written) {
			return n
		}
	case l.format == jsonFormat:
		documents, _ = JSON("[" + written + "]")
	case l.format == tomlFormat:
		documents, _ = TOML("key = " + written)
	case l.inFlow:
		documents, _ = YAML("[" + written + "]")
	default:
		documents, _ = YAML(strings.Repeat(" ", l.indent) + "key: " + written + "\n")
	}
	if len(documents) != 1 || len(documents[0].Items) != 1 {
		return nil
	}
	return documents[0].Items[0]
}
