package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/parser"
)

// command is all that dispatch, help, colours and completion know of one command.
type command struct {
	name, argument, doc string
	takes               argumentKind
	run                 func(s *Session, ctx context.Context, argument string) error
}

type argumentKind uint8

const (
	takesNothing argumentKind = iota
	takesText
	takesSource
	takesFile
	takesTopic
	takesDialect
)

func commands() []command {
	return []command{
		{"fields", "[TEXT]", "List the fields, or those with TEXT in their names", takesText, (*Session).fields},
		{
			"values", "FIELD", "Chart a field's values in the matches; :values! in all rows",
			takesSource, (*Session).matchingValues,
		},
		{"values!", "FIELD", "", takesSource, (*Session).allValues},
		{"more", "", "Show the next matches or fields", takesNothing, (*Session).more},
		{"explain", "[N]", "Count each part's answers, or explain the table's row N", takesText, (*Session).explain},
		{"rules", "[N]", "Count each rule's rows, or explain all for row N", takesText, (*Session).rules},
		{"rest", "", "Show rows that the last condition does not match", takesNothing, (*Session).rest},
		{"save", "FILE", "Write all matches to a new file; :save! replaces one", takesFile, (*Session).saveNew},
		{"save!", "FILE", "", takesFile, (*Session).saveOver},
		{"load", "FILE [FLAGS]", "Explore another file", takesFile, (*Session).loadFile},
		{"row", "N|JSON", "Show the table's row N whole, or explore a row of your own", takesText, (*Session).row},
		{"set", "[NAME VALUE]", "Give $NAME a value, or list the parameters", takesSource, (*Session).set},
		{"flatten", "[COLUMN …]", "Show the last table's nested rows as flat ones", takesSource, (*Session).flatten},
		{"sql", "DIALECT", "Write the last condition as SQL", takesDialect, (*Session).sql},
		{"fmt", "[SOURCE]", "Lay out the last condition or expression", takesSource, (*Session).format},
		{"ast", "[SOURCE]", "Show its syntax tree", takesSource, (*Session).syntaxTree},
		{"help", "[TOPIC]", "Describe a function, an operator or a command", takesTopic, (*Session).help},
		{"quit", "", "Leave, as Ctrl-D does", takesNothing, func(*Session, context.Context, string) error {
			return errQuit
		}},
	}
}

// bareCommands are what other prompts take for help and for leaving. A field of the same name comes first.
var bareCommands = map[string]string{"help": "help", "?": "help", "exit": "quit", "quit": "quit", `\q`: "quit"}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.argument) }

func isCommand(input string) bool { return strings.HasPrefix(strings.TrimSpace(input), ":") }

// cutCommand splits ":name argument".
func cutCommand(input string) (name, argument string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimSpace(input), ":")
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name, argument = name[:end], strings.TrimSpace(name[end:])
	}
	return strings.ToLower(name), argument, ok
}

// findCommand takes a name, or the start of only one.
func findCommand(name string) (command, error) {
	name = cmp.Or(bareCommands[name], name)
	var names, started []string
	var found command
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
		if strings.HasPrefix(c.name, name) && c.doc != "" {
			found, started = c, append(started, ":"+c.name)
		}
	}
	switch nearest := words.Nearest(name, names); {
	case len(started) == 1:
		return found, nil
	case len(started) > 1 && name != "":
		return found, fmt.Errorf(":%s could be %s", name, strings.Join(started, " or "))
	case nearest != "":
		return found, fmt.Errorf("there is no command :%s; did you mean :%s?", words.Excerpt(name), nearest)
	}
	return found, fmt.Errorf("there is no command :%s; :help lists them", words.Excerpt(name))
}

func (s *Session) command(ctx context.Context, name, argument string) error {
	c, err := findCommand(name)
	switch {
	case err != nil:
		return err
	case argument != "" && c.takes == takesNothing:
		return fmt.Errorf(":%s takes nothing after it", c.name)
	case argument == "" && c.takes != takesNothing && c.argument[0] != '[':
		return errors.New("write " + c.usage())
	}
	return c.run(s, ctx, argument)
}

func (s *Session) countParts(ctx context.Context, condition plan.Node) (
	count *scan.Count, took time.Duration, err error,
) {
	took, err = s.scanning(func(data scan.Data) (err error) {
		count, err = data.CountParts(ctx, condition, shownRows)
		return err
	})
	return count, took, err
}

func (s *Session) explain(ctx context.Context, argument string) error {
	condition, err := s.lastCondition()
	if err != nil {
		return err
	}
	if argument != "" {
		row, err := s.shownRow("explain", argument)
		if err != nil {
			return err
		}
		return s.explainRow(row, condition)
	}
	count, took, err := s.countParts(ctx, condition)
	if err != nil {
		return err
	}
	if all := count.First(screen.Truths...); len(all) == 1 && count.Notices.Malformed == 0 {
		return s.explainRow(all[0], condition)
	}
	s.Out.Parts(count.Parts)
	s.summarise(count, condition, took)
	return nil
}

func (s *Session) explainRow(row *scan.Row, condition plan.Node) error {
	why, err := row.Explain(condition)
	if err == nil {
		s.Out.Explanation(why)
	}
	return err
}

func (s *Session) rest(ctx context.Context, _ string) error {
	condition, err := s.lastCondition()
	if err != nil {
		return err
	}
	count, took, err := s.count(ctx, condition, shownRows)
	if err != nil {
		return err
	}
	// Each answer gets its turn, since the rare ones are what people come here to see.
	var shown []*scan.Row
	for i := range shownRows {
		for _, truth := range screen.Truths[1:] {
			if first := count.First(truth); i < len(first) && len(shown) < shownRows {
				shown = append(shown, first[i])
			}
		}
	}
	slices.SortStableFunc(shown, func(a, b *scan.Row) int { return a.Line - b.Line })
	answer := column{"answer", func(row *scan.Row) string { return row.Truth.String() }}
	s.showRows(shown, 0, append([]column{answer}, fieldColumns(shown, condition, true)...))
	s.summarise(count, condition, took)
	return nil
}

func (s *Session) set(_ context.Context, argument string) error {
	if argument == "" {
		params := s.settings().Params
		for _, name := range slices.Sorted(maps.Keys(params)) {
			s.showParam(name, params[name])
		}
		if len(params) == 0 {
			s.Out.Say(screen.Plain, "there are no parameters; :set late 60 gives $late a value")
		}
		return nil
	}
	argument = strings.TrimPrefix(argument, "$")
	after := strings.TrimLeftFunc(argument, words.ContinuesName)
	name := argument[:len(argument)-len(after)]
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(after), "="))
	if name == "" || text == "" || after[0] != '=' && !unicode.IsSpace(rune(after[0])) {
		return errors.New("write :set NAME VALUE, as in :set late 60")
	}
	v, err := s.paramValue(text)
	if err == nil {
		s.params[name], s.matchesShown = v, 0
		s.showParam(name, v)
	}
	return err
}

var (
	// codePattern is digits that computing would spoil: 007, or 555-1234.
	codePattern = words.Regexp(`^(0\d+|\d+(-\d+)+)$`)
	datePattern = words.Regexp(`^\d{4}-\d\d-\d\d$`)
)

// paramValue reads an expression with no fields in it. Bare words and codes are text.
func (s *Session) paramValue(text string) (value.Value, error) {
	if codePattern().MatchString(text) && !datePattern().MatchString(text) {
		return value.OwnedText(text), nil
	}
	settings := s.settings()
	settings.Row = nil
	tree, err := parser.Parse(text)
	var expression plan.Node
	if err == nil {
		expression, err = check.Expression(tree, settings)
	}
	switch {
	case err == nil && len(plan.Fields(expression)) == 0:
		return constant(expression)
	case !strings.ContainsAny(text, `'"[($`):
		return value.OwnedText(text), nil
	case err == nil:
		return value.Value{}, errors.New("a parameter cannot depend on a field; put texts in single quotes")
	}
	return value.Value{}, err
}

func (s *Session) showParam(name string, v value.Value) {
	s.Out.Hang("$"+words.Printable(name)+" = ", screen.Plain, s.formatValue(v))
}
