package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

func init() {
	register(subcommand{
		name:    defaultCommand,
		summary: "Print the rows of CSV, TSV and JSON files that match a condition.",
		examples: `
rowsift "origin = 'JFK' and dep_delay > 60" flights.csv
rowsift "properties.mag >= 4.5" --rows features quakes.geojson --select id,properties.place --to table
rowsift 'email in $banned' -p banned=@banned.txt users.csv.gz -o banned.csv --rest allowed.csv
tail -f app.log | rowsift "level = 'error' and message ilike '%timeout%'"
rowsift -q --require all loaded tracking.csv && transform`,
		new: func() command { return new(filterCommand) },
	})
}

type filterCommand struct {
	Condition *string  `arg:"" optional:"" help:"Reads like a SQL WHERE clause: \"year = 1999 and origin in ('RSW', 'DFW')\"."`
	Files     []string `arg:"" optional:"" name:"file" help:"Files to read, plain, gzip or zstd; none, or -, is standard input."`

	Version kong.VersionFlag `help:"Show the version."`

	File           string `group:"The condition:" short:"f" placeholder:"FILE" xor:"condition" help:"Read the condition from FILE."`
	conditionFlags `group:"The condition:"`

	Invert  bool   `group:"Selecting:" short:"v" help:"Select the rows that do not match: false and unknown."`
	Limit   *int64 `group:"Selecting:" short:"n" placeholder:"N" help:"Stop after N rows are selected."`
	Count   bool   `group:"Selecting:" short:"c" help:"Print only how many rows are selected."`
	Quiet   bool   `group:"Selecting:" short:"q" help:"Print nothing."`
	Require string `group:"Selecting:" placeholder:"all|any|none" enum:",all,any,none" default:"" help:"Exit with status 1 unless that many rows are selected."`

	outputFlags `group:"Writing:"`
	Rest        string   `group:"Writing:" placeholder:"FILE" help:"Write the rows that are not selected to FILE."`
	Select      []string `group:"Writing:" placeholder:"FIELD" help:"Write only these columns or paths, such as a,b.c."`

	badRowFlags `group:"Bad rows:"`
	inputFlags  `group:"Reading:"`

	absent []rows.AbsentField // to be told of after the output
}

func (c *filterCommand) run(ctx context.Context, con *console) error {
	if err := c.checkLimit(); err != nil {
		return err
	}
	filter, err := c.compile()
	if err != nil {
		return err
	}
	in, err := c.input(con, c.Files)
	if err != nil {
		return err
	}
	out := &outputs{con: con, input: in, mustFinish: c.Require != ""}
	defer out.discard()
	bar := newProgressBar(con)
	options, err := c.filterOptions(ctx, out, bar)
	if err != nil {
		return err
	}
	bad, err := c.open(ctx, out)
	if err != nil {
		return err
	}
	options.OnBadRow = bad.handler()

	summary, err := rows.Filter(ctx, in, filter, options)
	if bar.clear(); err != nil {
		return withWaysOut(c.explainMissingInput(err))
	}
	if err := out.commit(); err != nil {
		return err
	}
	if c.Count && !c.Quiet {
		if _, err := fmt.Fprintln(standardOutput{out}, summary.Kept); err != nil {
			return err
		}
	}
	for _, field := range c.absent {
		warnAbsent(con, field)
	}
	bad.report(con)
	if isTerminal(con.stderr) && !c.Quiet {
		fmt.Fprintln(con.stderr, c.describe(summary))
	}
	return c.judge(con, summary.Counts)
}

func (c *filterCommand) checkLimit() error {
	switch {
	case c.Limit == nil:
	case *c.Limit < 0:
		return errors.New("-n cannot be negative")
	case c.Rest != "":
		return errors.New("-n cannot go with --rest: the rows after the last one selected would be in neither output")
	case c.Require == "all", c.Require != "" && *c.Limit == 0:
		return fmt.Errorf("-n cannot go with --require %s, which would pass judgement on rows never read", c.Require)
	}
	return nil
}

// compile also moves the first argument among the files if it is not the condition.
func (c *filterCommand) compile() (*rowsift.Filter, error) {
	options, err := c.options()
	if err != nil {
		return nil, err
	}
	if c.File == "" {
		if c.Condition == nil {
			return nil, errors.New("give a condition and files, as in: rowsift \"price > 10\" orders.csv\nsee 'rowsift --help'")
		}
		if rows.FormatOf(*c.Condition) != rows.Auto && isFile(*c.Condition) {
			return nil, fmt.Errorf("%s is a file, and the condition comes first: rowsift CONDITION %[1]s ('true' matches every row)", *c.Condition)
		}
		return rowsift.Compile(*c.Condition, options...)
	}
	if c.Condition != nil {
		c.Files = append([]string{*c.Condition}, c.Files...)
	}
	condition, err := readText(c.File)
	if err != nil {
		return nil, err
	}
	filter, err := rowsift.Compile(condition, options...)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", c.File, err)
	}
	return filter, nil
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// explainMissingInput recognises a condition that the shell has split into words.
func (c *filterCommand) explainMissingInput(err error) error {
	if !errors.Is(err, os.ErrNotExist) || c.File != "" || len(c.Files) < 2 || isFile(c.Files[0]) || strings.ContainsAny(c.Files[0], "./") {
		return err
	}
	return fmt.Errorf("%w\n  hint: the condition is one argument, so put it in quotes", err)
}

func (c *filterCommand) filterOptions(ctx context.Context, out *outputs, bar *progressBar) (options rows.FilterOptions, err error) {
	options = rows.FilterOptions{Invert: c.Invert, Select: c.Select, Write: c.writeOptions(out.con), Progress: bar.show}
	options.OnAbsent = func(field rows.AbsentField) {
		if !field.Early {
			c.absent = append(c.absent, field)
			return
		}
		bar.clear()
		warnAbsent(out.con, field)
	}
	if c.Limit != nil {
		if options.Limit = *c.Limit; options.Limit == 0 {
			options.Limit = rows.NoRows
		}
	}
	open := func(name string) (io.Writer, error) {
		w, err := out.open(ctx, name)
		if _, isFile := w.(*rows.File); err != nil || isFile {
			return w, err
		}
		return bar.above(w), nil
	}
	if c.Output != "" || !c.Count && !c.Quiet {
		if options.Kept, err = open(c.Output); err != nil {
			return options, err
		}
	}
	if c.Rest != "" {
		options.Rest, err = open(c.Rest)
	}
	return options, err
}
