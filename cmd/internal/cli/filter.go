package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/schema"
)

var filterSubcommand = subcommand{
	name:    defaultCommand,
	summary: "Print the rows of CSV, JSON, Parquet, workbooks and logs that match a condition.",
	examples: `
rowsift "origin = 'JFK' and dep_delay > 60" flights.csv
rowsift "properties.mag >= 4.5" --rows features quakes.geojson --select id,properties.place --to table
rowsift 'email in $banned' -p banned=@banned.txt users.csv.gz -o banned.csv --rest allowed.csv
tail -f app.log | rowsift "level = 'error' and message ilike '%timeout%'"
rowsift -q --require all loaded tracking.csv && transform`,
	new: func() command { return new(filterCommand) },
}

type filterCommand struct {
	Condition *string  `arg:"" optional:"" about:"filter.condition"`
	Files     []string `arg:"" optional:"" name:"file" about:"filter.files"`

	Version kong.VersionFlag `help:"Show the version."`

	File           string `group:"The condition:" short:"f" placeholder:"FILE" xor:"condition" about:"condition-file"`
	Form           string `group:"The condition:" placeholder:"FILE" xor:"condition" about:"filter.form"`
	Schema         string `group:"The condition:" placeholder:"FILE" about:"filter.schema"`
	conditionFlags `group:"The condition:"`

	Invert  bool   `group:"Selecting:" short:"v" help:"Select the rows that do not match: false and unknown."`
	Limit   *int64 `group:"Selecting:" short:"n" placeholder:"N" help:"Stop after N rows are selected."`
	Count   bool   `group:"Selecting:" short:"c" help:"Print only how many rows are selected."`
	Quiet   bool   `group:"Selecting:" short:"q" help:"Print nothing."`
	Require string `group:"Selecting:" placeholder:"all|any|none" enum:",all,any,none" default:"" about:"require"`

	outputFlags `group:"Writing:"`
	Rest        fileName `group:"Writing:" placeholder:"FILE" help:"Write the rows that are not selected to FILE."`
	Select      []string `group:"Writing:" placeholder:"FIELD" sep:"none" about:"filter.select"`

	badRowFlags `group:"Bad rows:"`
	inputFlags  `group:"Reading:"`

	form          *formFile
	mayLackFields bool // a comment in the condition says so
}

func (c *filterCommand) run(ctx context.Context, con *console) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	filter, err := c.compile(ctx, con)
	if err != nil {
		return err
	}
	in, err := c.input(con, c.Files)
	if err != nil {
		return err
	}
	out := &outputs{
		con: con, input: in, alsoRead: append(c.listFiles(), c.File, c.Form, c.Schema),
		mustFinish: c.Require != "" || c.Count,
	}
	defer out.discard()
	if c.To == "" {
		out.asParquet = []string{string(c.Output), string(c.Rest)}
	}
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
	bar.clear()
	if err != nil {
		return c.explain(err)
	}
	if err := c.checkFields(filter, summary); err != nil {
		c.warn(con, summary.Warnings...)
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	if c.Count && !c.Quiet {
		if _, err := fmt.Fprintln(out.stream(con.stdout), summary.Kept); err != nil {
			return err
		}
	}
	c.warn(con, summary.Warnings...)
	bad.report(con)
	if isTerminal(con.stderr) && !c.Quiet {
		fmt.Fprintln(con.stderr, c.describe(summary))
	}
	return c.checkRequirement(con, summary)
}

func (c *filterCommand) checkFlags() error {
	switch {
	case c.Limit == nil:
	case *c.Limit < 0:
		return errors.New("-n cannot be negative")
	case c.Rest != "":
		return errors.New("-n cannot go with --rest: the rows after the last one selected would be in neither output")
	case c.Require == "all", c.Require != "" && *c.Limit == 0:
		return fmt.Errorf("-n cannot go with --require %s, which would speak for rows never read", c.Require)
	}
	return nil
}

// condition returns the condition's text, from wherever it is given. If that is
// not the first argument, the argument is moved among the files.
func (c *filterCommand) condition(con *console) (text string, err error) {
	if c.File == "" && c.Form == "" {
		if c.Condition == nil {
			return "", errors.New("give a condition and files, as in: rowsift \"price > 10\" orders.csv\n" +
				"see 'rowsift --help'")
		}
		if rows.FormatOf(*c.Condition) != rows.Auto && isFile(*c.Condition) {
			return "", fmt.Errorf("%s is a file, and the condition comes first: "+
				"rowsift CONDITION %[1]s ('true' matches every row)", *c.Condition)
		}
		return *c.Condition, nil
	}
	if c.Condition != nil {
		c.Files = append([]string{*c.Condition}, c.Files...)
	}
	if (c.File == "-" || c.Form == "-") && (len(c.Files) == 0 || slices.Contains(c.Files, "-")) {
		return "", errors.New("the condition and the rows cannot both come from standard input")
	}
	if c.File != "" {
		return readFileOrInput(con, c.File, document.ConditionLimit)
	}
	if c.form, err = loadForm(con, c.Form); err != nil {
		return "", err
	}
	return c.form.Source, nil
}

func (c *filterCommand) compile(ctx context.Context, con *console) (*rowsift.Filter, error) {
	condition, err := c.condition(con)
	if err != nil {
		return nil, err
	}
	c.mayLackFields = config.SilenceIn(condition).Covers(absentField)
	env, err := c.env()
	if err != nil {
		return nil, err
	}
	known, err := loadSchema(ctx, con, c.Schema, &c.inputFlags)
	if err != nil {
		return nil, err
	}
	filter, err := c.compileForRows(condition, env, known)
	_, isMistake := errors.AsType[*rowsift.Error](err)
	if isMistake && known == nil {
		if header := c.firstHeader(ctx, con); header != nil { // so that a wrong name is told with the other mistakes
			if _, underHeader := c.compileForRows(condition, env, &schema.Schema{Row: header}); underHeader != nil {
				err = underHeader
			}
		}
	}
	if isMistake && c.File != "" {
		return nil, fmt.Errorf("%s:%w", c.File, err)
	}
	if err == nil {
		c.showFindings(con, filter.AST(), lint.Options{Schema: known, Zone: env.Zone})
	}
	return filter, c.form.explain(err)
}

// showFindings warns of what lint finds in a condition that compiles, such as like 'a*'.
func (c *filterCommand) showFindings(con *console, tree *lang.Tree, options lint.Options) {
	options.Schema = config.WithAnyParams(options.Schema, tree)
	findings := lint.Condition(tree.Source, options)
	if slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Code == lang.CodeDoubleQuotes }) {
		// They have been taken for columns, which lint knows only in backticks.
		source := lang.Print(tree.Root)
		for _, comment := range tree.Comments {
			source += "\n" + tree.Source[comment.Start:comment.End]
		}
		tree, findings = &lang.Tree{Source: source}, lint.Condition(source, options)
	}
	for _, finding := range findings {
		// Lint has to guess these. The header settles one, and the others make a bad row if they matter.
		if slices.Contains([]lang.Code{lang.CodeHyphen, lint.CodeBareDate, lint.CodeSameElement}, finding.Code) {
			continue
		}
		err := c.form.explain(&lang.Error{Source: tree.Source, Diagnostics: []lang.Diagnostic{finding.Diagnostic}})
		if c.File != "" {
			err = fmt.Errorf("%s:%w", c.File, err)
		}
		con.warn("warning: %v", err)
	}
}

// firstHeader returns the columns of the first input, if that is a CSV file that can be read without waiting.
func (c *filterCommand) firstHeader(ctx context.Context, con *console) (header *lang.Type) {
	if len(c.Files) == 0 {
		return nil
	}
	in, err := c.input(con, c.Files[:1])
	if info, statErr := os.Stat(c.Files[0]); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return nil
	}
	_, _ = rows.Run(ctx, in, rows.Job{Limit: rows.NoRows, Start: func(layout *rows.Layout) (rows.Plan, error) {
		if len(layout.Columns) > 1 { // a lone cell may be a title
			header = lang.HeaderOf(layout.Columns)
		}
		return rows.Plan{}, nil
	}})
	return header
}

// explain adds to the error of a run what the flags and arguments have to do with it.
func (c *filterCommand) explain(err error) error {
	if mistakes, ok := errors.AsType[*rowsift.Error](err); ok && c.form != nil && mistakes.Source == c.form.Source {
		// The form has the places that its author knows.
		return errors.New(strings.Replace(screen.Message(err), mistakes.Error(), c.form.explain(mistakes).Error(), 1))
	}
	isArgument := c.File == "" && c.Form == ""
	hasLooseWords := len(c.Files) > 1 && !isFile(c.Files[0]) && !strings.ContainsAny(c.Files[0], "./")
	if errors.Is(err, os.ErrNotExist) && isArgument && hasLooseWords {
		return fmt.Errorf("%w\n  hint: the condition is one argument, so put it in quotes", err)
	}
	return withWaysOut(err)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func (c *filterCommand) filterOptions(
	ctx context.Context, out *outputs, bar *progressBar,
) (options rows.FilterOptions, err error) {
	options = rows.FilterOptions{
		Invert: c.Invert, Select: splitSelection(c.Select), Write: c.writeOptions(out.con), Progress: bar.show,
	}
	options.OnWarning = func(warning rows.Error) {
		bar.clear()
		c.warn(out.con, warning)
	}
	if !c.mayLackFields {
		options.OnRowsFound = func(path string) {
			bar.clear()
			out.con.warn("note: the rows are the elements of %s, as with --rows %s",
				words.Printable(path), words.Printable(screen.ShellWord(path)))
		}
	}
	if c.Limit != nil {
		options.Limit = cmp.Or(*c.Limit, rows.NoRows)
	}
	open := func(name fileName) (io.Writer, error) {
		w, err := out.open(ctx, string(name))
		return bar.above(w), err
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
