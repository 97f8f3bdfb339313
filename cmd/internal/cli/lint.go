package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/cmd/internal/report"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
	"github.com/rowsift/rowsift/sqlgen"
)

var lintSubcommand = subcommand{
	name:    "lint",
	summary: "Check the conditions in YAML, JSON, TOML, Go and .rowsift files; with none, in this folder.",
	examples: `
rowsift lint --schema order.schema.json alerts.yaml
rowsift lint --key 'routes[*].when' --strict config/
rowsift lint -e "status = 'new' and status = 'paid'"
rowsift lint --fix config/
rowsift lint --output sarif . > rowsift.sarif`,
	new: func() command { return new(lintCommand) },
}

type lintCommand struct {
	conditionFiles

	checkedAgainst `group:"Check against:"`
	findingFlags   `group:"Findings:"`
}

type checkedAgainst struct {
	Schema  string   `placeholder:"FILE" help:"A JSON Schema, or a data file to infer one from."`
	Dialect string   `placeholder:"NAME" help:"A SQL dialect that must be able to express each condition."`
	Param   []string `short:"p" placeholder:"NAME" sep:"none" help:"A parameter that conditions may use. Repeats."`
	TZ      string   `name:"tz" placeholder:"ZONE" help:"The zone of times that name none (UTC)."`
}

type findingFlags struct {
	outputFlag
	Strict  bool `help:"Exit with status 1 for warnings too."`
	Upgrade bool `help:"Also warn of each part that an earlier release answered differently."`
	Fix     bool `help:"Apply each fix that only respells what has one meaning, and report what is left."`
	Diff    bool `help:"Show what --fix would change, and change nothing."`
}

// outputFlag chooses the format of findings.
type outputFlag struct {
	Output string `placeholder:"FORMAT" enum:"text,json,sarif,github" default:"text" help:"One of ${enum}."`
}

// lintRun is one run of the command.
type lintRun struct {
	*lintCommand
	con     *console
	zone    *time.Location
	dialect sqlgen.Dialect
	schemas map[string]*schema.Schema
	report  lint.Report
	// changed counts the files that --fix changes, or would.
	changed int
	// passedOver has a warning for each file in a folder that may hold conditions and is not checked.
	passedOver []lint.FileFinding
	// empty has one for each file that was named and holds none.
	empty []lint.FileFinding
}

func (c *lintCommand) run(ctx context.Context, con *console) (err error) {
	r := &lintRun{lintCommand: c, con: con, schemas: map[string]*schema.Schema{}}
	if c.TZ != "" {
		if r.zone, err = loadZone(c.TZ); err != nil {
			return err
		}
	}
	if c.Dialect != "" {
		if r.dialect, err = sqlgen.Lookup(c.Dialect); err != nil {
			return err
		}
	}
	if err := c.settle(); err != nil {
		return err
	}
	if len(c.Files) == 0 {
		c.Files = []string{"."}
	}
	if err := r.files(ctx); err != nil {
		return err
	}
	out := con.stdout
	if c.Diff || c.Fix && slices.Contains(c.Files, standardInput) {
		out = con.stderr // standard output has the diff, or the fixed text
	}
	// A reader that left early, as head does, must not turn findings into a pass.
	if err := report.Write(out, report.OfLint(r.report), c.Output, version()); err != nil && !isClosedPipe(err) {
		return err
	}
	r.tellOfFixes()
	switch {
	case slices.ContainsFunc(r.report.Findings, isBadFile):
		return exitError
	case r.report.Count(lint.Error) > 0, c.Strict && len(r.report.Findings) > 0, c.Diff && r.changed > 0:
		return exitUnmet
	}
	return nil
}

func isBadFile(f lint.FileFinding) bool { return f.Code == lint.CodeBadFile }

const whichFilesAreRead = "in a folder, YAML, JSON and TOML files are read only with --key, or if " +
	project.FileName + " lists them"

func (r *lintRun) files(ctx context.Context) error {
	names, walked, err := r.projects.Expand(ctx, r.Files, func(name string, entries []project.Entry) bool {
		taken := r.takes(name, entries)
		if !taken && config.HasKeys(name) && !config.IsTest(name) {
			r.passOver(name)
		}
		return taken
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := r.file(ctx, name); err != nil {
			return err
		}
	}
	// A file that the walk passed over may have been named as well.
	r.passedOver = slices.DeleteFunc(r.passedOver, func(f lint.FileFinding) bool {
		return slices.ContainsFunc(r.Files, func(name string) bool { return filepath.Clean(name) == f.File })
	})
	places := strings.Join(r.Files, ", ")
	if places == standardInput {
		places = "standard input"
	}
	switch {
	case foundAny(r.report):
		r.report.Findings = slices.Concat(r.report.Findings, r.empty, r.passedOver, r.unusedEntries())
	case walked && len(r.Key) == 0:
		message := "found no conditions in " + places + "\n  " + whichFilesAreRead
		for _, f := range r.passedOver {
			message += fmt.Sprintf("\n  %s:%d: %s", f.File, f.Line, f.Message)
		}
		return errors.New(message)
	case len(r.Key) > 0:
		return fmt.Errorf("found no conditions under %s in %s", strings.Join(r.Key, " or "), places)
	default:
		return fmt.Errorf("found no conditions in %s; --key says which keys hold them", places)
	}
	return nil
}

func (r *lintRun) file(ctx context.Context, name string) error {
	f, err := r.read(r.con, name)
	if err != nil {
		return err
	}
	if !f.onDisk && !r.Condition.given && strings.TrimSpace(f.text) == "" {
		return errors.New("standard input is empty, so nothing was checked")
	}
	text := f.text
	var whole lint.Report
	for _, entry := range f.entries {
		options, err := r.options(ctx, entry)
		if err == nil && (r.Fix || r.Diff) {
			text, err = lint.ApplyFixes(f.name, text, entry.Keys, options)
		}
		if err != nil {
			return err
		}
	}
	checked := text
	if r.Diff {
		checked = f.text // the findings must point into the file as it stays
	}
	for _, entry := range f.entries {
		options, _ := r.options(ctx, entry) // they are loaded by now
		found, err := lint.File(f.name, checked, entry.Keys, options)
		if err != nil {
			return err
		}
		whole.Merge(found)
		if foundAny(found) {
			r.projects.NoteUse(f.name, entry, func(key string) bool {
				read, _ := config.Read(f.name, checked, config.Keys{Rules: []string{key}}) // it has just been read
				return len(read.Conditions)+len(read.Forms)+len(read.Skipped) > 0 || read.Syntax != nil
			})
		}
	}
	if !foundAny(whole) && slices.Contains(r.Files, name) {
		warning := uncheckedFile(f.name, 1, 1,
			"this file was named, but has no conditions", "--key says which keys hold them")
		r.empty = append(r.empty, warning)
	}
	r.report.Add(whole)
	return cmp.Or(context.Cause(ctx), r.deliver(ctx, f, text))
}

func foundAny(r lint.Report) bool { return r.Conditions+r.Skipped > 0 || len(r.Findings) > 0 }

// deliver writes or shows the text that fixes have made of a file.
func (r *lintRun) deliver(ctx context.Context, f conditionFile, fixed string) (err error) {
	if fixed != f.text {
		r.changed++
	}
	switch {
	case r.Diff:
		err = f.printDiff(r.con, fixed)
	case r.Fix && r.Condition.given:
		err = printText(r.con, fixed+"\n")
	case r.Fix && !f.onDisk:
		err = printText(r.con, fixed)
	case fixed != f.text:
		if err = f.replace(ctx, fixed); err == nil {
			r.con.warn("fixed %s", f.name)
		}
	}
	if isClosedPipe(err) {
		return nil
	}
	return err
}

// tellOfFixes says why --fix has left some of the fixes that are shown.
func (r *lintRun) tellOfFixes() {
	isLeft := func(f lint.FileFinding) bool { return len(f.Fixes) > 0 && !f.Fixes[0].Certain }
	if (r.Fix || r.Diff) && r.Output == "text" && slices.ContainsFunc(r.report.Findings, isLeft) {
		r.con.warn("a fix that is a guess, or one of several, is left for you to choose")
	}
}

// options returns what an entry says, except where a flag says otherwise.
func (r *lintRun) options(ctx context.Context, entry project.Entry) (lint.Options, error) {
	entry.Schema = cmp.Or(r.Schema, entry.Schema)
	if r.schemas[entry.Schema] == nil {
		loaded, err := loadSchema(ctx, r.con, entry.Schema, nil)
		if err != nil {
			return lint.Options{}, err
		}
		r.schemas[entry.Schema] = withParams(loaded, r.Param)
	}
	options := entry.Options
	options.Schema, options.Upgrade = r.schemas[entry.Schema], r.Upgrade
	options.Zone, options.Dialect = cmp.Or(r.zone, options.Zone), cmp.Or(r.dialect, options.Dialect)
	return options, nil
}

// withParams declares parameters of any type. A value after a name, as the filter command takes, is passed over.
func withParams(s *schema.Schema, settings []string) *schema.Schema {
	var names []string
	for _, setting := range settings {
		name, _, _ := strings.Cut(strings.TrimPrefix(setting, "$"), "=")
		names = append(names, name)
	}
	return config.WithParams(s, names...)
}
