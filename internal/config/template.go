package config

import (
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
)

// A placeholder is a part of a template that is filled in later: {{ .Values.limit }} or ${LIMIT}.
type placeholder struct {
	lang.Span
	// printsNothing is set for an action such as {{ if … }} or {{ end }}.
	printsNothing bool
}

// In a condition such as q contains '${jndi:' or q contains '}', no placeholder runs from one text into the next.
// So quotes may stand in a variable only around its whole default, and no action starts with a single one.
const (
	action   = `\{\{(?:[^'\n].*?)??\}\}`
	variable = `\$\{[A-Za-z_][\w.]*(?::?[-=](?:'[^'}\n]*'|"[^"}\n]*")|[-:?+=][^}\n'"]*)?\}`
)

var (
	// placeholderPattern has first an action that starts a line, which may run over several.
	placeholderPattern = words.Regexp(`(?m)^[ \t]*(\{\{(?s:.*?)\}\})|(\$?` + action + `|` + variable + `)`)
	controlAction      = words.Regexp(
		`^\{\{-?\s*(?:(?:if|else|end|range|with|define|block|break|continue)\b|/\*|\$\w+\s*:?=)`)

	// quotedOrComment matches the parts of a condition in which a quote or a brace is only a character.
	quotedOrComment = words.Regexp(`(?:'[^']*')+|"(?:\\.|[^"\\])*"|` + "`[^`]*`" + `|--.*`)
)

// maskTemplate returns a text of the same length that a parser can read. A placeholder becomes
// digits, which are a value or a key in every format, or spaces if it has its line to itself.
func maskTemplate(text string) (masked string, found []placeholder) {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "${") {
		return text, nil
	}
	result := []byte(text)
	for _, match := range placeholderPattern().FindAllStringSubmatchIndex(text, -1) {
		span := lang.Span{Start: max(match[2], match[4]), End: match[1]}
		p := placeholder{span, controlAction().MatchString(text[span.Start:span.End])}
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

// placeholdersOf returns the placeholders whose filling in can change a condition or a form.
func (f *File) placeholdersOf(n *document.Node) (spans []lang.Span) {
	if f.placeholders == nil {
		return nil
	}
	last := n
	for seen := map[*document.Node]bool{}; len(last.Items) > 0 && !seen[last]; {
		seen[last], last = true, last.Items[len(last.Items)-1]
	}
	end := last.Literal(f.masked)
	next, _ := slices.BinarySearchFunc(f.placeholders, n.Entry, func(p placeholder, at int) int { return p.Start - at })
	for _, p := range f.placeholders[next:] {
		switch {
		case p.Start < end.Span.End, IsCondition(f.name):
			spans = append(spans, p.Span)
		case strings.TrimSpace(f.masked[end.Span.End:p.Start]) != "":
			return spans
		case !p.printsNothing && (last.Kind == document.Null || end.Continues(p.Start)):
			return append(spans, p.Span)
		}
	}
	return spans
}

// unmaskTexts gives a condition or a form back the placeholders that were masked in it, provided that
// they all stand in quoted texts. Its structure is then known, whatever the template puts there.
func (f *File) unmaskTexts(n *document.Node, placeholders []lang.Span) (ok bool) {
	if IsCondition(f.name) {
		_, ok = UnknownTexts(n.Value)
		return ok
	}
	scalars := []*document.Node{n}
	if n.Kind == document.Map {
		scalars = quotedValues(n)
	}
	for _, scalar := range scalars {
		literal := scalar.Literal(f.masked)
		written := literal.In(f.Text)
		if written == nil {
			return false
		}
		if _, onlyTexts := UnknownTexts(written.Value); !onlyTexts && scalar == n {
			return false
		}
		scalar.Value = written.Value
		placeholders = slices.DeleteFunc(placeholders, func(p lang.Span) bool {
			return literal.Span.Start <= p.Start && p.End <= literal.Span.End
		})
	}
	return len(placeholders) == 0
}

// quotedValues returns the scalars in quotes that the rows of a form compare their fields with.
func quotedValues(form *document.Node) (scalars []*document.Node) {
	values := document.Pattern{{Name: "**"}, {Name: "value"}}
	values.Find([]*document.Node{form}, func(p *document.Place) {
		scalars = append(append(scalars, p.Node), p.Items...)
	})
	return slices.DeleteFunc(scalars, func(n *document.Node) bool { return !n.IsQuoted() })
}

// UnknownTexts returns the spans of a condition's quoted texts that hold a placeholder,
// and whether every placeholder lies within such a text or a comment.
func UnknownTexts(source string) (texts []lang.Span, onlyTexts bool) {
	_, placeholders := maskTemplate(source)
	for _, at := range quotedOrComment().FindAllStringIndex(source, -1) {
		before := len(placeholders)
		for len(placeholders) > 0 && at[0] < placeholders[0].Start && placeholders[0].End <= at[1] {
			placeholders = placeholders[1:]
		}
		switch opening := source[at[0]]; {
		case len(placeholders) == before, opening == '-':
		case opening == '`':
			return nil, false // It is the name of a field that is unknown.
		default:
			texts = append(texts, lang.Span{Start: at[0], End: at[1]})
		}
	}
	return texts, len(placeholders) == 0
}

// keepsPlaceholders reports whether an edit of a file leaves each placeholder as the template's engine must see it.
func keepsPlaceholders(file string, edit lang.Fix) bool {
	before := placeholderPattern().FindAllString(file[edit.Span.Start:edit.Span.End], -1)
	return slices.Equal(before, placeholderPattern().FindAllString(edit.Text, -1))
}
