package screen

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/lex"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

var tokenStyles = [...]Style{
	lex.FunctionToken: Blue, lex.ParamToken: Yellow, lex.TextToken: Green, lex.ConstantToken: Cyan,
	lex.OperatorToken: Magenta, lex.CommentToken: Dim, lex.BadToken: Red,
}

// Highlight paints the source of a condition, and changes nothing else in it.
func (s *Screen) Highlight(source string) string {
	if !s.Colours {
		return source
	}
	var b strings.Builder
	end := 0
	for _, token := range lex.Tokens(source) {
		b.WriteString(source[end:token.Start])
		b.WriteString(s.Paint(tokenStyles[token.Kind], source[token.Start:token.End]))
		end = token.End
	}
	return b.String() + source[end:]
}

// Mistakes shows each mistake underlined, with its hint and fixes. If the source
// was just typed on the line above, from column typedAt on, the first mistake
// is underlined right there; otherwise typedAt is negative.
func (s *Screen) Mistakes(mistakes *lang.Error, typedAt int) {
	source := mistakes.Source
	inPlace := typedAt >= 0 && source == words.Printable(source) && typedAt+table.Width(source) < s.Width()
	for i, d := range mistakes.Diagnostics {
		if i == 0 && inPlace {
			s.underline(typedAt+table.Width(source[:d.Span.Start]), source[d.Span.Start:d.Span.End])
		} else if strings.TrimSpace(source) != "" {
			before, marked, after := window(source, d.Span, s.Width()-2)
			s.Line("  ", before, s.Paint(Bold, marked), after)
			s.underline(2+table.Width(before), marked)
		}
		s.Say(Red, "%s", d.Message)
		if d.Hint != "" {
			s.Hang("hint: ", Plain, d.Hint)
		}
		for _, fix := range d.Fixes {
			const label = "fix:  "
			span := lang.Span{Start: fix.Span.Start, End: fix.Span.Start + len(fix.Text)}
			before, marked, after := window(fix.Apply(source), span, s.Width()-len(label))
			s.Line(s.Paint(Dim, label), before, s.Paint(Green, marked), after)
			if fix.Meaning != "" {
				s.Hang(spaces(len(label)), Dim, "-- "+fix.Meaning)
			}
		}
	}
}

func (s *Screen) underline(column int, marked string) {
	s.Line(spaces(column), s.Paint(Red, strings.Repeat("^", max(1, table.Width(marked)))))
}

// window returns the line on which a span starts, printable and cut to a width around the span.
func window(source string, span lang.Span, width int) (before, marked, after string) {
	printable := func(text string) string {
		return words.Printable(strings.ReplaceAll(strings.TrimSuffix(text, "\r"), "\t", " "))
	}
	before = printable(source[strings.LastIndexByte(source[:span.Start], '\n')+1 : span.Start])
	marked, _, broken := strings.Cut(source[span.Start:span.End], "\n")
	marked = printable(marked)
	if !broken {
		after, _, _ = strings.Cut(source[span.End:], "\n")
	}
	after = printable(after)
	if room := max(width/4, width-table.Width(marked)-min(table.Width(after), width/4)-1); table.Width(before) > room {
		runes := []rune(before)
		for runes = runes[max(0, len(runes)-room):]; table.Width(string(runes)) >= room; {
			runes = runes[1:]
		}
		before = "…" + string(runes)
	}
	marked = table.Truncate(marked, width-table.Width(before))
	return before, marked, table.Truncate(after, width-table.Width(before+marked))
}
