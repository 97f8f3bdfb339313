// Package repl is the place to find the right condition for a file: it reads
// conditions, expressions and commands from a line editor or a script.
package repl

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/eval"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/internal/files/rowformat"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

// Config is what the command line gives a session.
type Config struct {
	Out, Errors *screen.Screen
	Env         plan.Env
	// Rules, if set, are those of --rules.
	Rules *rulefile.File
	// Open turns the arguments of :load, a file and flags, into an input.
	Open func(args []string) (rows.Input, error)
	// NewProgress, if set, returns a way to show one scan's progress, and to take it off the screen.
	NewProgress func() (show func(rows.Progress), hide func())
}

// Session is one run of the REPL.
type Session struct {
	Config

	input   rows.Input
	release func()
	sample  *scan.Sample
	// sampleType is the sample as completion takes it.
	sampleType *lang.Type
	params     map[string]value.Value

	// last is the latest condition or expression, and condition the latest condition.
	last, condition *lang.Tree
	// shown are the rows of the latest table, whose numbers start after skipped.
	shown   []*scan.Row
	skipped int
	// matchesShown is where :more goes on.
	matchesShown int
	// moreFields is set while :more goes on with a list of fields instead.
	moreFields []*scan.Field

	// confirm asks a question. It is nil in a script.
	confirm func(ctx context.Context, question string) bool
	// scriptFailed says that some line of a script has failed.
	scriptFailed bool
	// fix is the latest line with its one certain correction made.
	fix string
}

// New returns a session, which needs a Load before anything else.
func New(config Config) *Session {
	return &Session{Config: config, params: map[string]value.Value{}, release: func() {}}
}

// Close removes the copy of an input that could be read only once.
func (s *Session) Close() { s.release() }

var errQuit = errors.New("quit")

// execute runs one whole input: a command, a condition or an expression.
func (s *Session) execute(ctx context.Context, input string) error {
	name, argument, ok := cutCommand(input)
	if found, _ := findCommand(name); !ok || found.name != "more" {
		s.moreFields = nil
	}
	if ok {
		return s.command(ctx, name, argument)
	}
	word := strings.TrimSpace(input)
	if name, ok := bareCommands[strings.ToLower(word)]; ok && s.sample.Find(lang.Path{{Name: word}}) == nil {
		return s.command(ctx, name, "")
	}
	tree, err := check.Parse(input, s.settings())
	if hasCode(err, lang.CodeEmpty) {
		return nil
	} else if err != nil {
		return err
	}
	return s.evaluate(ctx, tree)
}

func hasCode(err error, code lang.Code) bool {
	mistakes, ok := errors.AsType[*lang.Error](err)
	return ok && mistakes.Diagnostics[0].Code == code
}

// report shows why an input failed. typedAt is the column at which it stands
// in the line above, or negative if it does not.
func (s *Session) report(err error, input string, typedAt int) {
	mistakes, isMistake := errors.AsType[*lang.Error](err)
	if invalid, ok := errors.AsType[*eval.InvalidError](err); ok {
		mistakes = &lang.Error{Source: invalid.Source, Diagnostics: []lang.Diagnostic{invalid.Diagnostic}}
		isMistake = true
	}
	if !isMistake {
		s.Errors.Error(err)
		return
	}
	lead, typed := strings.CutSuffix(strings.TrimRight(input, " "), strings.TrimRight(mistakes.Source, " "))
	if typed && typedAt >= 0 && words.IsASCII(lead) && lead == words.Printable(lead) {
		typedAt += len(lead)
	} else {
		typedAt = -1
	}
	s.Errors.Mistakes(mistakes, typedAt)
	if typed {
		if fixed, ok := corrected(mistakes); ok {
			s.fix = lead + fixed
		}
	}
}

// corrected applies the fixes, if every mistake has exactly one.
func corrected(mistakes *lang.Error) (string, bool) {
	var fixed strings.Builder
	done := 0
	for _, d := range mistakes.Diagnostics {
		if len(d.Fixes) != 1 || d.Fixes[0].Span.Start < done {
			return "", false
		}
		fix := d.Fixes[0]
		fixed.WriteString(mistakes.Source[done:fix.Span.Start] + fix.Text)
		done = fix.Span.End
	}
	return fixed.String() + mistakes.Source[done:], true
}

// env is what the next line is compiled under. Its clock stands still, so that all rows see one instant.
func (s *Session) env() plan.Env {
	env, now := s.Env, time.Now()
	if env.Clock == nil {
		env.Clock = func() time.Time { return now }
	}
	env.Params = map[string]value.Value{}
	maps.Copy(env.Params, s.Env.Params)
	maps.Copy(env.Params, s.params)
	return s.Rules.Around(env)
}

// settings is env with the CSV header, so that mistakes in names come with the others.
func (s *Session) settings() plan.Env {
	settings := s.env()
	if layout := s.sample.Layout; settings.Row == nil && layout != nil && layout.Columns != nil {
		settings.Row = eval.HeaderType(rowformat.Of(layout).Columns)
	}
	return settings
}

// lastCondition compiles the latest condition, under the parameters and the file that there are now.
func (s *Session) lastCondition() (plan.Node, error) {
	if s.condition == nil {
		return nil, errors.New("there is no condition yet; type one first")
	}
	return check.Condition(s.condition, s.settings())
}

// scanning runs scans under one progress bar, and returns how long they took.
func (s *Session) scanning(run func(scan.Data) error) (time.Duration, error) {
	data, started := scan.Data{Input: s.input}, time.Now()
	if s.NewProgress != nil {
		show, hide := s.NewProgress()
		data.Progress = show
		defer hide()
	}
	err := run(data)
	return time.Since(started), err
}

// timed adds the time taken, but not to a script's output, which should be the same at every run.
func (s *Session) timed(phrases []screen.Phrase, took time.Duration) []screen.Phrase {
	if !s.Out.Terminal {
		return phrases
	}
	text := fmt.Sprintf("%d ms", max(1, took.Milliseconds()))
	if took >= time.Second {
		text = fmt.Sprintf("%.1f s", took.Seconds())
	}
	return append(phrases, screen.Phrase{Style: screen.Dim, Text: text})
}
