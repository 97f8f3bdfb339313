package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/nested/flatten"
	"github.com/rowsift/rowsift/rows"
)

var flattenSubcommand = subcommand{
	name:    "flatten",
	summary: "Turn nested JSON into a table, with a row for each element of its arrays.",
	examples: `
rowsift flatten orders.jsonl
rowsift flatten --rows prizes --column year:integer --column 'who=laureates[*].surname' prizes.json
rowsift flatten --print-spec orders.jsonl > spec.yaml
rowsift flatten --spec spec.yaml --where 'qty > 1' --to jsonl orders.jsonl
rowsift flatten --from payload --include-input events.csv`,
	new: func() command { return new(flattenCommand) },
}

type flattenCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Files to read; none, or -, is standard input."`

	Column       []string `group:"Columns:" placeholder:"NAME=PATH:TYPE" sep:"none" xor:"columns" about:"column"`
	Spec         string   `group:"Columns:" placeholder:"FILE" xor:"columns" help:"Take the columns from a YAML file."`
	PrintSpec    bool     `group:"Columns:" help:"Write the columns as YAML to edit, and no rows."`
	From         string   `group:"Columns:" placeholder:"COLUMN" help:"Unpack this column, which holds JSON."`
	IncludeInput bool     `group:"Columns:" help:"Keep the input's other columns too."`
	InputPrefix  string   `group:"Columns:" placeholder:"TEXT" default:"input_" about:"input-prefix"`
	ArrayPrefix  string   `group:"Columns:" placeholder:"TEXT" default:"f" about:"array-prefix"`
	Case         string   `group:"Columns:" placeholder:"CASE" enum:"lower,upper,keep" default:"keep" about:"case"`
	Cast         string   `group:"Columns:" placeholder:"HOW" enum:"fail,null,null-times" default:"fail" about:"cast"`

	Inner   bool `group:"Rows:" about:"inner"`
	MaxRows int  `group:"Rows:" placeholder:"N" help:"The most rows that one input row may expand into (1000000)."`

	Where          *string `group:"The condition:" placeholder:"CONDITION" help:"Write only the flat rows that match."`
	conditionFlags `group:"The condition:"`

	inputFlags  `group:"Reading:"`
	outputFlags `group:"Writing:"`
	badRowFlags `group:"Bad rows:"`
}

var flattenCases = map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}

func (c *flattenCommand) run(ctx context.Context, con *console) error {
	job, err := c.job(con)
	if err != nil {
		return err
	}
	out := &outputs{con: con, input: job.input, alsoRead: append(c.listFiles(), c.Spec)}
	defer out.discard()
	dst, err := out.open(ctx, string(c.Output))
	if err != nil {
		return err
	}
	if job.bad, err = c.open(ctx, out); err != nil {
		return err
	}
	err = c.write(ctx, job, job.bar.above(dst))
	job.bar.clear()
	if err != nil {
		return withWaysOut(withFlattenHint(err))
	}
	// A spec is stored, and has to go on working for a batch that lacks one of its keys.
	if job.tally.hasSlip && c.Spec == "" {
		job.report(con)
		return errors.New("that is most likely a slip; if it is right as it is, use --print-spec and --spec")
	}
	if err := out.commit(); err != nil {
		return err
	}
	job.report(con)
	return nil
}

func (c *flattenCommand) job(con *console) (*flattenJob, error) {
	if c.MaxRows < 0 {
		return nil, errors.New("--max-rows cannot be negative")
	}
	columns, err := c.columns()
	if err != nil {
		return nil, err
	}
	env, err := c.env()
	if err != nil {
		return nil, err
	}
	in, err := c.input(con, c.Files)
	if err != nil {
		return nil, err
	}
	job := &flattenJob{
		input: in, columns: columns, given: columns != nil, specOnly: c.PrintSpec,
		writing: c.writeOptions(con), bar: newProgressBar(con),
	}
	job.writing.Format = cmp.Or(job.writing.Format, rows.FormatOf(string(c.Output)))
	job.options = flatten.Options{
		From: c.From, InputPrefix: c.InputPrefix, Inner: c.Inner, MaxRows: c.MaxRows,
		ArrayPrefix: c.ArrayPrefix, Rename: flattenCases[c.Case],
		Lenient: c.Cast == "null", LenientTimes: c.Cast == "null-times", Notation: in.Notation, Nulls: in.Nulls,
	}
	job.options.Zone, job.options.AsksForZone = env.Zone, env.AsksForZone
	if c.Where != nil {
		if job.where, err = compile(*c.Where, env, nil); err != nil {
			return nil, fmt.Errorf("--where: %w", err)
		}
	}
	return job, nil
}

// columns returns those that the flags give, if any.
func (c *flattenCommand) columns() (columns []flatten.Column, err error) {
	for _, text := range c.Column {
		column, err := flatten.ParseColumn(text)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	if c.Spec == "" {
		return columns, nil
	}
	text, err := document.ReadFile(c.Spec, document.SpecLimit)
	if err != nil {
		return nil, err
	}
	if columns, err = flatten.ParseSpec([]byte(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Spec, err)
	}
	return columns, nil
}

func (c *flattenCommand) write(ctx context.Context, job *flattenJob, dst io.Writer) error {
	if !job.given || c.IncludeInput {
		if !c.PrintSpec {
			spool := job.input.Spool
			if job.input.Ragged && c.IncludeInput {
				spool = func(ctx context.Context) (rows.Input, func(), error) {
					return job.input.Widen(ctx, job.expects()...)
				}
			}
			spooled, release, err := spool(ctx)
			if err != nil {
				return err
			}
			defer release()
			job.input = spooled
		}
		if err := job.discover(ctx, c.IncludeInput); err != nil {
			return err
		}
	}
	if c.PrintSpec {
		return job.printSpec(dst)
	}
	return job.run(ctx, dst)
}

// printSpec writes the columns with their names, even if some collide.
func (j *flattenJob) printSpec(dst io.Writer) error {
	if len(j.columns) == 0 {
		return errors.New("the input has no rows to find columns in")
	}
	spec, err := flatten.FormatSpec(j.columns, j.options)
	if spec == nil {
		return err
	}
	if err != nil {
		j.notes = append(j.notes, fmt.Sprintf("%v; rename one in the spec", err))
	}
	flags := "--spec FILE"
	if j.input.RowsPath != "" {
		flags += " --rows " + words.Printable(screen.ShellWord(j.input.RowsPath))
	}
	if j.options.From != "" {
		flags += " --from " + words.Printable(screen.ShellWord(j.options.From))
	}
	_, err = fmt.Fprintf(dst, "# Use with: rowsift flatten %s\n"+
		"# A column may also have a type: text, integer, number, boolean, date, timestamp or json.\n%s", flags, spec)
	return err
}

// withFlattenHint adds the flags that would get past an error.
func withFlattenHint(err error) error {
	e, ok := errors.AsType[*flatten.Error](err)
	if !ok {
		return err
	}
	hint := "--cast null makes every unreadable value null"
	if e.Type == flatten.Date || e.Type == flatten.Timestamp {
		hint = "--cast null-times makes unreadable dates and timestamps null"
	}
	switch e.Code {
	case lang.CodeWrongKind:
		return err // the message shows the path to write
	case lang.CodeAmbiguousDate:
		hint = "--date-order dmy, mdy or ymd says which comes first; " + hint
	case lang.CodeNoZone:
		hint = "name the zone that you mean with --tz, as in --tz America/New_York or --tz UTC"
	case lang.CodeShortYear:
		hint = "--first-year 1930 reads two-digit years as 1930 to 2029; " + hint
	case lang.CodeDecimalMark:
		hint = "--decimal point or comma names the decimal mark; " + hint
	case flatten.CodeTooManyRows:
		hint = keepWholeHint(e.Path) + "; --max-rows raises the limit"
	case flatten.CodeTooManyColumns:
		hint = fmt.Sprintf("if those keys are data, --column %s --column %s gives a row for each",
			screen.ShellWord(e.Path+"[#]"), screen.ShellWord(e.Path+"[*]"))
	case flatten.CodeNameCollision:
		hint = "give one another name with --column NAME=PATH, or edit what --print-spec writes"
	}
	return fmt.Errorf("%w\n  hint: %s", err, hint)
}

func keepWholeHint(array string) string {
	return "to keep an array whole, as one cell, name just the array: " + screen.ShellWord(array) +
		" in a --column, or in the spec that --print-spec writes"
}
