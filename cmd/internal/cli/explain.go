package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/config/rulefile"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/rows"
)

var explainSubcommand = subcommand{
	name:    "explain",
	summary: "Show how each part of a condition answers, for all rows or for one.",
	examples: `rowsift explain "origin = 'JFK' and dep_delay > 60" flights.csv
rowsift explain "origin = 'JFK' and dep_delay > 60" flights.csv --line 153
rowsift explain --rules alerts.yaml --now 2024-01-31T12:00:00Z event.json`,
	new: func() command { return new(explainCommand) },
}

type explainCommand struct {
	Condition string   `arg:"" optional:"" about:"explain.condition"`
	Files     []string `arg:"" optional:"" name:"file" help:"The files to read. With none, or -, standard input."`
	Line      *int     `placeholder:"N" about:"explain.line"`

	inputFlags     `group:"Reading:"`
	exploringFlags `group:"The condition:"`
}

func (c *explainCommand) run(ctx context.Context, con *console) error {
	if c.Rules != "" && (c.Condition == standardInput || isFile(c.Condition)) {
		c.Condition, c.Files = "", append([]string{c.Condition}, c.Files...)
	}
	switch {
	case c.Condition == "" && c.Rules == "":
		return errors.New("give a condition, or a file of rules with --rules")
	case c.Line != nil && *c.Line < 1:
		return errors.New("--line: lines count from 1")
	case c.Line != nil && len(c.Files) > 1:
		return errors.New("--line needs one file")
	case rows.FormatOf(c.Condition) != rows.Auto && isFile(c.Condition):
		return fmt.Errorf("%s is a file, and the condition comes first: rowsift explain CONDITION %[1]s", c.Condition)
	}
	env, rules, err := c.explore(ctx, con, &c.inputFlags)
	if err != nil {
		return err
	}
	if c.Condition == "" {
		return c.explainRules(ctx, con, rules, env)
	}
	filter, err := c.compileForRows(c.Condition, rules.Around(env), nil)
	if err != nil {
		return err
	}
	data, bar, err := c.data(con)
	if err != nil {
		return err
	}
	out := screen.New(con.stdout)
	if c.Line != nil {
		return c.explainLine(ctx, data, plan.Of(filter), out, bar)
	}
	count, err := data.CountParts(ctx, plan.Of(filter), 1)
	bar.clear()
	if err != nil {
		return err
	}
	out.Parts(count.Parts)
	out.CountNotices(count, plan.Of(filter))
	return out.Err
}

// data returns the rows to explain, and the bar that shows how far they have been read.
func (c *explainCommand) data(con *console) (scan.Data, *progressBar, error) {
	in, err := c.input(con, c.Files)
	bar := newProgressBar(con)
	return scan.Data{Input: in, Progress: bar.show}, bar, err
}

func (c *explainCommand) explainLine(
	ctx context.Context, data scan.Data, condition plan.Node, out *screen.Screen, bar *progressBar,
) error {
	row, shared, err := data.AtLine(ctx, condition, *c.Line)
	bar.clear()
	if err != nil {
		return err
	}
	why, err := row.Explain(condition)
	if err != nil {
		return err
	}
	if shared {
		out.Say(screen.Yellow, "line %d has several rows; this is the first", *c.Line)
	}
	out.Explanation(why)
	return out.Err
}

// explainRules says which rules match, for all rows or for one.
func (c *explainCommand) explainRules(ctx context.Context, con *console, rules *rulefile.File, env plan.Env) error {
	plans, err := rules.Plans(env)
	if err != nil {
		return err
	}
	data, bar, err := c.data(con)
	if err != nil {
		return err
	}
	out := screen.New(con.stdout)
	if c.Line != nil {
		row, _, err := data.AtLine(ctx, plan.Join(lang.OpOr, plans...), *c.Line)
		if bar.clear(); err != nil {
			return err
		}
		return out.RulesForRow(rules, plans, row)
	}
	counts, err := screen.CountRules(ctx, data, rules, plans)
	if bar.clear(); err != nil {
		return err
	}
	return out.Rules(rules, plans, counts)
}
