package repl

import (
	"context"
	_ "embed" // for the sample
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

//go:embed sample.jsonl
var sampleOrders string

const sampleName = "the sample"

// Sample returns a few made-up orders.
func Sample() rows.Input { return jsonInput(sampleName, sampleOrders) }

func jsonInput(name, text string) rows.Input {
	return rows.Input{Sources: []rows.Source{{Name: name, Reader: strings.NewReader(text)}}, Format: rows.JSONLines}
}

// Load makes an input the one that is explored. If it cannot be read, the last one stays.
func (s *Session) Load(ctx context.Context, in rows.Input) error {
	in, release, err := in.Spool(ctx)
	if err != nil {
		return err
	}
	for i, source := range in.Sources { // a file is read as it is at each question, not as it was now
		in.Sources[i] = rows.Source{Name: source.Name, Reader: source.Reader}
	}
	sample, err := scan.Data{Input: in}.Sample(ctx)
	if err == nil && sample.Rows == 0 && sample.Notices.FirstMalformed != nil {
		err = sample.Notices.FirstMalformed
	}
	if err != nil {
		release()
		return err
	}
	s.release()
	s.matchesShown, s.sampleType = 0, typeOf(sample.Find(nil))
	s.sampleType.Columns = sample.Layout != nil && sample.Layout.Columns != nil
	s.input, s.release, s.sample, s.shown = in, release, sample, nil
	return nil
}

// describe says what has been loaded.
func (s *Session) describe() {
	name, sample := s.input.Sources[0].Name, s.sample
	size := words.Counted(int64(sample.Rows), "row")
	if sample.Partial {
		size = "over " + size
	}
	s.Out.Phrases("", " · ", []screen.Phrase{
		{Style: screen.Bold, Text: words.Printable(filepath.Base(name))},
		{Text: size},
		{Text: words.Counted(int64(len(s.listedFields(""))), "field")},
	})
	if sample.Layout != nil && sample.Layout.Titled {
		s.Out.Say(screen.Dim, "the header is on line %d", sample.Layout.HeaderLine)
	}
	s.Out.Notices(sample.Notices)
	if list := s.listOfRows(); list != nil && s.input.Sources[0].Reader == nil {
		s.fix = ":load " + quoteWord(name) + " --rows " + quoteWord(list.String())
		s.Out.Say(screen.Yellow, "the whole file is one row; for a row for each of its %s:", list)
		s.Out.Hang("  ", screen.Plain, s.fix)
	}
}

// listOfRows returns the path of the longest list of objects in a document that is one row.
func (s *Session) listOfRows() (path lang.Path) {
	most := 1
	for _, f := range s.sample.Fields {
		list := f.Path[:len(f.Path)-1]
		if s.sample.Rows == 1 && f.Kinds == lang.Object && f.Places > most && !strings.Contains(list.String(), "[*]") {
			path, most = list, f.Places
		}
	}
	return path
}

func (s *Session) loadFile(ctx context.Context, argument string) error {
	args := []string{fileName(argument)}
	if _, err := os.Stat(args[0]); err != nil {
		args = splitArguments(argument)
		args[0] = expandHome(args[0])
	}
	in, err := s.Open(args)
	if err == nil {
		err = s.Load(ctx, in)
	}
	if err == nil {
		s.describe()
	}
	return err
}

// splitArguments splits at spaces, except between quotes. A backslash is ordinary, as it is in Windows paths.
func splitArguments(text string) []string {
	all, quote := []string{""}, rune(0)
	for i, r := range text {
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case r == quote:
			quote = 0
		case quote != 0 || !unicode.IsSpace(r):
			all[len(all)-1] += string(r)
		case strings.TrimRightFunc(text[:i], unicode.IsSpace) == text[:i]:
			all = append(all, "")
		}
	}
	return all
}

func quoteWord(word string) string {
	if strings.ContainsAny(word, " '") {
		return `"` + word + `"`
	}
	return word
}

// fileName reads a whole argument as one name, with or without quotes.
func fileName(argument string) string {
	if all := splitArguments(argument); len(all) == 1 && strings.ContainsAny(argument[:1], `"'`) {
		argument = all[0]
	}
	return expandHome(argument)
}

func expandHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return home + name[1:]
	}
	return name
}

func (s *Session) saveNew(ctx context.Context, argument string) error {
	return s.save(ctx, fileName(argument), false)
}

func (s *Session) saveOver(ctx context.Context, argument string) error {
	return s.save(ctx, fileName(argument), true)
}

func (s *Session) save(ctx context.Context, name string, replace bool) error {
	if _, err := s.lastCondition(); err != nil {
		return err
	}
	if s.scriptFailed {
		return errors.New("not saved: a line above has failed, so these may be the wrong rows")
	}
	root, err := check.Condition(s.condition, s.env())
	if err != nil {
		return err
	}
	filter := plan.Hold[rowsift.Filter](root)
	if err := s.mayWrite(ctx, name, replace); err != nil {
		return err
	}
	file, err := rows.Create(ctx, name)
	if err != nil {
		return err
	}
	defer file.Discard()
	var summary rows.Summary
	var firstBad error
	took, err := s.scanning(func(data scan.Data) (err error) {
		options := rows.FilterOptions{Kept: file, Progress: data.Progress, OnBadRow: func(bad *rows.RowError) error {
			if firstBad == nil {
				firstBad = bad
			}
			return nil
		}}
		summary, err = rows.Filter(ctx, data.Input, filter, options)
		return err
	})
	if err != nil {
		return err
	}
	if err := rows.Commit(file); err != nil {
		return err
	}
	saved := screen.Phrase{Style: screen.Green, Text: "saved " + words.Counted(summary.Kept, "row")}
	condition := screen.Phrase{Style: screen.Dim, Text: words.Excerpt(filter.String())}
	s.Out.Phrases("", " · ", s.timed([]screen.Phrase{saved, {Text: words.Printable(name)}, condition}, took))
	if firstBad != nil {
		reason, _, _ := strings.Cut(screen.Message(firstBad), "\n")
		s.Out.Say(screen.Red, "%s left out; the first: %s",
			words.Counted(summary.Bad, "invalid or malformed row"), reason)
	}
	return nil
}

func (s *Session) mayWrite(ctx context.Context, name string, replace bool) error {
	existing, err := os.Stat(name)
	loaded, _ := os.Stat(s.input.Sources[0].Name)
	switch {
	case err != nil || existing.IsDir(): // creating it will tell, if anything is wrong
		return nil
	case os.SameFile(existing, loaded):
		return fmt.Errorf("%s is the file that is loaded, and would lose rows; save to another", name)
	case replace:
		return nil
	case s.confirm == nil:
		return fmt.Errorf("%s exists; :save! replaces it", name)
	case !s.confirm(ctx, words.Printable(name)+" exists. Replace it? [y/N] "):
		return errors.New("not saved")
	}
	return nil
}
