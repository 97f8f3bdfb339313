package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
	"github.com/rowsift/rowsift/lang"
)

// entry is a term and what it means.
type entry struct{ term, meaning string }

var keys = []entry{
	{"Tab", "Complete a field, value, operator, function or command; again for the next"},
	{"Tab", "On an empty line, take the fix that was just offered"},
	{"Up, Ctrl-R", "Go back through the history, or search it"},
	{"Enter", "Run the line, or go on to the next if it is unfinished"},
	{"Ctrl-C", "Drop the line, or stop a scan"},
	{"Ctrl-D", "Leave"},
}

var syntaxHelp = []entry{
	{"`Ship Mode`", "A field whose name is not one word"},
	{"a.b, a[0]", "A field inside another; an element, counted from 0, or from the end if negative"},
	{"a[*].b", "Some element; after in, and in sum, min and max, all of them"},
	{"x -> x > 1", "A condition on each element, for any, all, none and count"},
	{"'text'", "A text. Only a quote is special in it, and is written twice"},
	{"2024-01-31", "A time, without quotes; 08:30 may follow"},
	{"1h30m, 7d", "A duration"},
	{"$name", "A parameter; see :set"},
	{"-- note", "A comment"},
}

func helpTopics() []string {
	topics := []string{"functions", "operators", "syntax", "keys"}
	for fn := range funcs.All() {
		topics = append(topics, fn.Name)
	}
	for _, operator := range lang.Operators() {
		topics = append(topics, operator.Spellings[0])
	}
	return topics
}

func (s *Session) help(_ context.Context, topic string) error {
	topic = strings.ToLower(strings.Join(strings.Fields(strings.TrimSuffix(strings.TrimSuffix(topic, ")"), "(")), " "))
	switch topic {
	case "":
		s.overview()
	case "keys":
		s.glossary(keys)
	case "syntax", "[*]", "->":
		s.glossary(syntaxHelp)
	case "functions":
		s.glossary(functionGroups())
	case "operators":
		var entries []entry
		for _, operator := range lang.Operators() {
			entries = append(entries, entry{operator.Spellings[0], operator.Doc})
		}
		s.glossary(entries)
	default:
		return s.describeTopic(topic)
	}
	return nil
}

func (s *Session) overview() {
	s.Out.Say(screen.Plain, "Type a condition to see the rows that match, or an expression to see its values.")
	s.Out.Line()
	var entries []entry
	for _, c := range commands() {
		if c.doc != "" {
			entries = append(entries, entry{c.usage(), c.doc})
		}
	}
	s.glossary(entries)
	s.Out.Line()
	s.Out.Say(screen.Plain, "See also :help functions, :help operators, :help syntax and :help keys.")
}

func functionGroups() (entries []entry) {
	for fn := range funcs.All() {
		if last := len(entries) - 1; last >= 0 && entries[last].term == fn.Group {
			entries[last].meaning += " " + fn.Name
		} else {
			entries = append(entries, entry{fn.Group, fn.Name})
		}
	}
	return entries
}

// glossary prints meanings beside their terms, or below them on a narrow screen.
func (s *Session) glossary(entries []entry) {
	const minMeaningWidth = 28
	width := 0
	for _, e := range entries {
		width = max(width, table.Width(e.term)+2)
	}
	for _, e := range entries {
		term, indent := s.Out.Paint(screen.Cyan, screen.Pad(e.term, width)), width
		if s.Out.Width()-width < minMeaningWidth {
			s.Out.Line(s.Out.Paint(screen.Cyan, e.term))
			term, indent = "  ", 2
		}
		for _, line := range screen.Wrap(e.meaning, s.Out.Width()-indent) {
			s.Out.Line(term, line)
			term = strings.Repeat(" ", indent)
		}
	}
}

func (s *Session) describeTopic(topic string) error {
	if fn := funcs.Lookup(topic); fn != nil {
		s.Out.Say(screen.Bold, "%s", fn.Signature())
		s.Out.Hang("  ", screen.Plain, fn.Doc)
		for _, example := range fn.Examples {
			s.example(example.Source, example.Result)
		}
		return nil
	}
	found := false
	for _, operator := range lang.Operators() {
		spellings := slices.Concat(operator.Spellings, operator.Negations)
		if slices.Contains(spellings, topic) || strings.HasPrefix(spellings[0], topic+" ") {
			s.Out.Say(screen.Bold, "%s", strings.Join(spellings, ", "))
			s.Out.Hang("  ", screen.Plain, operator.Doc)
			s.example(operator.Example, "true")
			found = true
		}
	}
	if found {
		return nil
	}
	if c, err := findCommand(strings.Trim(topic, ":!")); err == nil {
		s.Out.Say(screen.Bold, "%s", c.usage())
		s.Out.Hang("  ", screen.Plain, c.doc+".")
		return nil
	}
	if nearest := words.Nearest(topic, helpTopics()); nearest != "" {
		s.fix = ":help " + nearest
		return fmt.Errorf("there is no help on %s; did you mean %s?", words.Excerpt(topic), nearest)
	}
	return fmt.Errorf("there is no help on %s; see :help functions and :help operators", words.Excerpt(topic))
}

func (s *Session) example(source, result string) {
	if table.Width("  "+source+"  → "+result) <= s.Out.Width() {
		s.Out.Line("  ", s.Out.Highlight(source), s.Out.Paint(screen.Dim, "  → "+result))
		return
	}
	for _, line := range screen.Wrap(source, s.Out.Width()-2) {
		s.Out.Line("  ", s.Out.Highlight(line))
	}
	s.Out.Hang("    → ", screen.Dim, result)
}
