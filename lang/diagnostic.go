package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/rowsift/rowsift/internal/base/words"
)

// Diagnostic is one mistake in a source.
type Diagnostic struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Span    Span   `json:"span"`
	// Lines and columns count from 1, columns in characters. The end is just past the last character.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
	// Hint is advice that goes beyond the message.
	Hint string `json:"hint,omitempty"`
	// Nearest is the known name closest to an unknown one.
	Nearest string `json:"nearest,omitempty"`
	// Fixes are corrections; there are two where the source has two readings.
	Fixes []Fix `json:"fixes,omitempty"`
	// Definition is set if the mistake is in a definition that the source uses, and is its name
	// without the $. The span, the lines and the fixes are then places in DefinitionSource.
	Definition       string `json:"definition,omitempty"`
	DefinitionSource string `json:"definition_source,omitempty"`
}

// Fix replaces a span of the source.
type Fix struct {
	Span Span   `json:"span"`
	Text string `json:"new"`
	// Meaning tells one fix from another: "no element is".
	Meaning string `json:"meaning,omitempty"`
}

// Apply returns the corrected source.
func (f Fix) Apply(source string) string {
	return source[:f.Span.Start] + f.Text + source[f.Span.End:]
}

// spaced keeps the fix from running into its neighbours, as and'x' would become andx.
func (f Fix) spaced(source string) Fix {
	before, after := source[:f.Span.Start], source[f.Span.End:]
	if words.RunTogether(before, cmp.Or(f.Text, after)) && !words.RunTogether(before, source[f.Span.Start:]) {
		f.Text = " " + f.Text
	}
	if words.RunTogether(f.Text, after) && !words.RunTogether(source[:f.Span.End], after) {
		f.Text += " "
	}
	return f
}

// Error is all the mistakes in one source, in order.
type Error struct {
	Source      string       `json:"source"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// NewError puts the diagnostics in order and gives them their lines and columns.
func NewError(source string, diagnostics ...Diagnostic) *Error {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(strings.Compare(a.Definition, b.Definition), a.Span.Start-b.Span.Start)
	})
	line, column, offset := 1, 1, 0
	for i := range diagnostics {
		d := &diagnostics[i]
		source := d.sourceOr(source)
		if i > 0 && d.Definition != diagnostics[i-1].Definition {
			line, column, offset = 1, 1, 0
		}
		line, column = advance(line, column, source[offset:d.Span.Start])
		d.Line, d.Column, offset = line, column, d.Span.Start
		d.EndLine, d.EndColumn = advance(line, column, source[d.Span.Start:d.Span.End])
		for j, fix := range d.Fixes {
			d.Fixes[j] = fix.spaced(source)
		}
	}
	return &Error{source, diagnostics}
}

// sourceOr returns the text that d points into: its definition's, or else the condition's.
func (d Diagnostic) sourceOr(condition string) string {
	if d.Definition != "" {
		return d.DefinitionSource
	}
	return condition
}

// advance returns the place after text, which starts at this line and column.
func advance(line, column int, text string) (int, int) {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		line, column, text = line+strings.Count(text, "\n"), 1, text[last+1:]
	}
	return line, column + utf8.RuneCountInString(text)
}

// Error shows each mistake under its line of the source.
func (e *Error) Error() string {
	shown := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		shown[i] = fmt.Sprintf("%d:%d: %s [%s]%s", d.Line, d.Column, d.Message, d.Code, d.Detail(e.Source))
		if d.Definition != "" {
			shown[i] = "$" + d.Definition + ":" + shown[i]
		}
	}
	return strings.Join(shown, "\n")
}

// Detail returns the lines that follow the message: the source with the span
// underlined, the hint and the fixes. Each starts with a line break.
func (d Diagnostic) Detail(source string) string {
	var b strings.Builder
	if source = d.sourceOr(source); strings.TrimSpace(source) != "" {
		before, marked, after := window(source, d.Span)
		fmt.Fprintf(&b, "\n    %s\n    %s%s", before+marked+after,
			strings.Repeat(" ", columns(before)), strings.Repeat("^", max(1, columns(marked))))
	}
	if d.Hint != "" {
		b.WriteString("\n  hint: " + d.Hint)
	}
	for _, fix := range d.Fixes {
		before, marked, after := window(fix.Apply(source), Span{fix.Span.Start, fix.Span.Start + len(fix.Text)})
		b.WriteString("\n  fix:  " + strings.TrimSpace(before+marked+after))
		if fix.Meaning != "" {
			b.WriteString("  -- " + fix.Meaning)
		}
	}
	return b.String()
}

// window returns the line on which a span starts, cut down to fit a terminal.
func window(source string, span Span) (before, marked, after string) {
	const around, within = 48, 100
	before = source[strings.LastIndexByte(source[:span.Start], '\n')+1 : span.Start]
	if len(before) > around {
		before = "…" + strings.ToValidUTF8(before[len(before)-around:], "")
	}
	marked, _, broken := strings.Cut(source[span.Start:span.End], "\n")
	if !broken && len(marked) <= within {
		after, _, _ = strings.Cut(source[span.End:], "\n")
	}
	return shown(before), shown(cutTo(marked, within)), shown(cutTo(after, around))
}

func cutTo(s string, bytes int) string {
	if len(s) <= bytes {
		return s
	}
	return strings.ToValidUTF8(s[:bytes], "") + "…"
}

func shown(s string) string {
	return words.Printable(strings.ReplaceAll(strings.TrimSuffix(s, "\r"), "\t", " "))
}

// columns returns the width of s on a terminal.
func columns(s string) int {
	n := utf8.RuneCountInString(s)
	for _, r := range s {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		} else if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			n--
		}
	}
	return n
}
