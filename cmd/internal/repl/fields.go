package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

// listedFields are those with text in their names, without the objects whose own fields are listed.
func (s *Session) listedFields(text string) []*scan.Field {
	return slices.DeleteFunc(slices.Clone(s.sample.Fields), func(f *scan.Field) bool {
		return f.Kinds == lang.Object && len(f.Children()) > 0 || text != "" && !containsFold(f.Path.String(), text)
	})
}

// kindsOf returns a field's kinds. Where some values are only text, the others are text too.
func kindsOf(f *scan.Field) lang.Kind {
	if f.Kinds.Has(lang.Text) {
		return f.Kinds &^ (lang.Scalar &^ lang.Text)
	}
	return f.Kinds
}

// sampleNote says that what was shown is not from the whole file, if that is so.
func (s *Session) sampleNote() string {
	if !s.sample.Partial {
		return ""
	}
	return "from the first " + words.Counted(int64(s.sample.Rows), "row")
}

func (s *Session) fields(_ context.Context, text string) error {
	fields := s.listedFields(text)
	switch {
	case len(fields) == 0 && text != "":
		return fmt.Errorf("no field has %s in its name", words.Excerpt(text))
	case len(fields) == 0:
		s.Out.Say(screen.Plain, "there are no fields")
		return nil
	}
	s.showFields(fields)
	return nil
}

// shownFields leave the command and the notes after them in sight on a terminal of 24 lines.
const shownFields = 20

// showFields shows a page of fields, and leaves the rest for :more. A script gets them all.
func (s *Session) showFields(fields []*scan.Field) {
	if s.moreFields = nil; s.Out.Terminal && len(fields) > shownFields {
		fields, s.moreFields = fields[:shownFields], fields[shownFields:]
	}
	lines := [][]string{{"field", "kind", "null", "examples"}}
	nameWidth, kindWidth := len("field"), len("kind")
	for _, f := range fields {
		var examples []string
		for _, value := range f.Commonest() {
			examples = append(examples, words.Excerpt(literal(f, value)))
			if len(examples) == maxListed {
				break
			}
		}
		name, kind := words.Printable(f.Path.String()), kindsOf(f).String()
		nulls := screen.Percent(int64(f.Places-f.Filled), int64(f.Places))
		lines = append(lines, append([]string{name, kind, nulls}, examples...))
		nameWidth, kindWidth = max(nameWidth, table.Width(name)), max(kindWidth, len(kind))
	}
	s.fieldLines(lines, nameWidth, kindWidth)
	if s.moreFields != nil {
		s.Out.Say(screen.Dim, "%s left; :more shows the next, and :fields TEXT searches them",
			words.Counted(len(s.moreFields), "field"))
		return
	}
	if note := s.sampleNote(); note != "" {
		s.Out.Say(screen.Dim, "%s; :values! FIELD counts all", note)
	}
	if s.sample.MoreFields {
		s.Out.Say(screen.Dim, "there are more fields, too many or too deep to list")
	}
}

// fieldLines prints a header and fields. Where examples have no room beside their field, they go below it.
func (s *Session) fieldLines(lines [][]string, nameWidth, kindWidth int) {
	const nullWidth, minExamplesWidth = len("  <0.1%"), 12
	out := s.Out
	nameWidth = max(1, min(nameWidth, out.Width()-2-kindWidth-nullWidth))
	room := out.Width() - nameWidth - 2 - kindWidth - nullWidth - 2
	for i, line := range lines {
		styles := [...]screen.Style{screen.Plain, screen.Cyan, screen.Yellow, screen.Dim}
		if line[2] == "0%" {
			styles[2] = screen.Dim
		} else if i == 0 {
			styles = [...]screen.Style{screen.Bold, screen.Bold, screen.Bold, screen.Bold}
		}
		head := out.Paint(styles[0], screen.Pad(table.Truncate(line[0], nameWidth), nameWidth+2)) +
			out.Paint(styles[1], screen.Pad(line[1], kindWidth)) +
			out.Paint(styles[2], screen.PadLeft(line[2], nullWidth))
		if room >= minExamplesWidth {
			out.Line(head, "  ", out.Paint(styles[3], listWithin(line[3:], room)))
			continue
		}
		out.Line(head)
		if i > 0 && len(line) > 3 {
			out.Line("  ", out.Paint(styles[3], listWithin(line[3:], out.Width()-2)))
		}
	}
}

// listWithin lists as many whole items as fit, and at least the start of one.
func listWithin(items []string, width int) string {
	for len(items) > 1 && table.Width(strings.Join(items, ", ")) > width {
		items = items[:len(items)-1]
	}
	return table.Truncate(strings.Join(items, ", "), width)
}

// literal writes a field's value as a condition would: a cell that is a plain number without quotes.
func literal(f *scan.Field, value scan.Frequency) string {
	if f.Kinds == lang.Number && value.Quantity.String() == value.Text {
		return value.Text
	}
	return value.Literal()
}
