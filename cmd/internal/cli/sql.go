package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/sqlgen"
)

var sqlSubcommand = subcommand{
	name:    "sql",
	summary: "Write a condition as a SQL WHERE clause that selects the same rows.",
	examples: `
rowsift sql --dialect spark "origin = 'JFK' and dep_delay > 60"
rowsift sql --dialect snowflake --form late.yaml --schema flights.schema.json
rowsift sql --dialect postgres 'email in $banned' -p banned=@banned.txt --column email=u.mail`,
	new: func() command { return new(sqlCommand) },
}

type sqlCommand struct {
	Condition *string `arg:"" optional:"" help:"The condition, as rowsift itself takes it."`

	Dialect    string   `short:"d" placeholder:"NAME" about:"sql.dialect"`
	Invert     bool     `short:"v" help:"Select the rows that do not match: false and unknown."`
	Column     []string `placeholder:"FIELD=COLUMN" sep:"none" about:"sql.column"`
	ColumnType []string `placeholder:"FIELD=TYPE" sep:"none" about:"sql.column-type"`
	ColumnTZ   string   `name:"column-tz" placeholder:"ZONE" about:"sql.column-tz"`

	File           string `group:"The condition:" short:"f" placeholder:"FILE" xor:"condition" about:"condition-file"`
	Form           string `group:"The condition:" placeholder:"FILE" xor:"condition" about:"sql.form"`
	Schema         string `group:"The condition:" placeholder:"FILE" about:"sql.schema"`
	conditionFlags `group:"The condition:"`
}

func (c *sqlCommand) run(ctx context.Context, con *console) error {
	if c.Dialect == "" {
		return errors.New("name the engine with --dialect: " + strings.Join(sqlgen.Names(), ", "))
	}
	dialect, err := sqlgen.Lookup(c.Dialect)
	if err != nil {
		return err
	}
	options, err := c.options()
	if err != nil {
		return err
	}
	env, err := c.env()
	if err != nil {
		return err
	}
	s, err := loadSchema(ctx, con, c.Schema, nil)
	if err != nil {
		return err
	}
	condition, explain, err := c.condition(con, &options)
	if err != nil {
		return err
	}
	env.Clock = nil // now() is the engine's, so that the clause is still right tomorrow.
	filter, err := compile(condition, env, s)
	if err != nil {
		return explain(err)
	}
	clause, err := sqlgen.Where(filter, dialect, options)
	if err != nil {
		return explain(err)
	}
	_, err = fmt.Fprintln(con.stdout, clause.SQL)
	return err
}

// condition returns its text, and a function that points mistakes at where it came from.
func (c *sqlCommand) condition(con *console, options *sqlgen.Options) (string, func(error) error, error) {
	switch fromFile := c.File != "" || c.Form != ""; {
	case fromFile && c.Condition != nil:
		return "", nil, errors.New("give a condition or a file that holds one, not both")
	case c.Condition != nil:
		return *c.Condition, func(err error) error { return err }, nil
	case !fromFile:
		return "", nil, errors.New("give a condition, as in: rowsift sql --dialect postgres \"price > 10\"\n" +
			"see 'rowsift sql --help'")
	case c.File != "":
		text, err := document.ReadFile(c.File, document.ConditionLimit)
		return text, func(err error) error { return fmt.Errorf("%s:%w", c.File, err) }, err
	}
	f, err := loadForm(con, c.Form)
	if err != nil {
		return "", nil, err
	}
	options.KeepCase = f.form.Platform != "" // A platform writes each name in quotes.
	return f.Source, f.explain, nil
}

func (c *sqlCommand) options() (options sqlgen.Options, err error) {
	options.Inline, options.Invert = true, c.Invert
	if c.ColumnTZ != "" {
		if options.ColumnZone, err = loadZone(c.ColumnTZ); err != nil {
			return options, errors.New(strings.Replace(err.Error(), "--tz", "--column-tz", 1))
		}
	}
	if options.Columns, err = byField("--column", "column", c.Column); err != nil {
		return options, err
	}
	options.Types, err = byField("--column-type", "type", c.ColumnType)
	return options, err
}

// byField reads the settings of a flag that gives each field one column, or one type.
func byField(flag, what string, settings []string) (map[string]string, error) {
	if settings == nil {
		return nil, nil
	}
	values := map[string]string{}
	for _, setting := range settings {
		field, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("%s %s: write FIELD=%s", flag, words.Excerpt(setting), strings.ToUpper(what))
		}
		if _, twice := values[field]; twice {
			return nil, fmt.Errorf("%s gives %s two %ss", flag, words.Excerpt(field), what)
		}
		values[field] = value
	}
	return values, nil
}
