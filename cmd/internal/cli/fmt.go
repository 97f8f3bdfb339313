package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/parser"
)

var fmtSubcommand = subcommand{
	name:    "fmt",
	summary: "Write conditions in their canonical form, wrapped, with their comments.",
	examples: `
rowsift fmt -e "origin=='JFK' && dep_delay>60"
rowsift fmt -w filters/ alerts.yaml
rowsift fmt --check .`,
	new: func() command { return new(fmtCommand) },
}

type fmtCommand struct {
	conditionFiles

	Write bool `short:"w" xor:"mode" help:"Rewrite the files."`
	Check bool `xor:"mode" help:"Name the files that would change, and exit with status 1 if any would."`
	Diff  bool `xor:"mode" help:"Show what would change, and exit with status 1 if anything would."`
	Width int  `placeholder:"N" default:"80" help:"Wrap at N columns (80); 0 for never."`
}

func (c *fmtCommand) run(ctx context.Context, con *console) error {
	switch err := c.settle(); {
	case err != nil:
		return err
	case c.Width < 0:
		return errors.New("--width cannot be negative")
	case len(c.Files) == 0 && isTerminal(con.stdin):
		return errors.New("name a file or a folder, or give a condition with -e")
	case len(c.Files) == 0:
		c.Files = []string{standardInput}
	}
	if c.Condition.given {
		c.Condition.source += "\n"
	}
	names, _, err := c.projects.Expand(ctx, c.Files, c.takes)
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("found no %s files in %s\n  %s",
			config.Extension, strings.Join(c.Files, ", "), whichFilesAreRead)
	}
	if err != nil {
		return err
	}
	status := exitDone
	for _, name := range names {
		switch err := c.file(ctx, con, name); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, exitUnmet):
			status = max(status, exitUnmet)
		case err != nil:
			status = max(status, exitStatus(con.report(err)))
		}
	}
	return status
}

// file formats one file, or the condition of -e. Its error is exitUnmet if --check or --diff finds a change.
func (c *fmtCommand) file(ctx context.Context, con *console, name string) error {
	if c.Write && !config.Supports(name) {
		return fmt.Errorf("-w rewrites only YAML, JSON, TOML, Go and %s files", config.Extension)
	}
	f, err := c.read(con, name)
	if err != nil {
		return err
	}
	formatted := f.text
	for _, entry := range f.entries {
		if formatted, err = c.format(f.name, formatted, entry.ConfigKeys()); err != nil {
			return err
		}
	}
	switch {
	case !c.Write && !c.Check && !c.Diff:
		return printText(con, formatted)
	case formatted == f.text:
		return nil
	case c.Write:
		return f.replace(ctx, formatted)
	case c.Diff:
		_ = f.printDiff(con, formatted) // a reader that left early must not turn a change into a pass
	case f.name != "":
		fmt.Fprintln(con.stdout, words.Printable(f.name))
	}
	return exitUnmet
}

// format returns a text with its conditions formatted, or the first syntax error in it.
func (c *fmtCommand) format(name, text string, keys config.Keys) (string, error) {
	formatOf, place := name, strings.TrimPrefix(name+":", ":")
	if !config.Supports(name) {
		formatOf = "" // any other file is one condition
	}
	read, err := config.Read(formatOf, text, keys)
	if err != nil {
		return "", err
	}
	if broken := read.Syntax; broken != nil {
		line, column := document.Position(text, broken.Offset)
		return "", fmt.Errorf("%s%d:%d: %w", place, line, column, broken)
	}
	for _, condition := range read.Conditions {
		if _, err := parser.Parse(condition.Source); err == nil || condition.Node.Kind == document.Null {
			continue
		}
		found, _ := lint.File(formatOf, text, keys.Rules, lint.Options{DefinitionsKey: keys.Definitions}) // it reads
		end := condition.Span.End + len(condition.YAMLComment())
		for _, finding := range found.Findings {
			if condition.Node.Start <= finding.Span.Start && finding.Span.Start <= end {
				finding.File = name
				return "", errors.New(finding.String())
			}
		}
	}
	return read.Apply(read.Format(c.Width))
}
