package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rowsift/rowsift/cmd/internal/report"
	"github.com/rowsift/rowsift/form"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
	"github.com/rowsift/rowsift/schema"
)

var formSubcommand = subcommand{
	name:    "form",
	summary: "Print the condition of a filter form, or the form of a condition.",
	examples: `
rowsift form late.yaml
rowsift form -e "origin = 'JFK' and dep_delay > 60"
rowsift form -e "shipped > ordered + 7" --platform snowflake --to json`,
	new: func() command { return new(formCommand) },
}

type formCommand struct {
	File      string  `arg:"" optional:"" help:"A form in YAML or JSON. With none, standard input."`
	Condition *string `short:"e" placeholder:"CONDITION" help:"Print the form of this condition."`
	To        string  `placeholder:"yaml|json" enum:",yaml,json" default:"" about:"form.to"`
	Platform  string  `placeholder:"NAME" about:"form.platform"`
	Schema    string  `placeholder:"FILE" help:"Check the fields against a JSON Schema or a data file."`
}

func (c *formCommand) run(ctx context.Context, con *console) error {
	switch {
	case c.Condition != nil && c.File != "":
		return errors.New("give a form's file or -e CONDITION, not both")
	case c.Condition == nil && c.Platform != "":
		return errors.New("--platform goes with -e; a form names its own under the key platform")
	case c.Condition == nil && c.File == "" && isTerminal(con.stdin):
		return errors.New("name a form's file, or give -e CONDITION; see 'rowsift form --help'")
	}
	s, err := loadSchema(ctx, con, c.Schema, nil)
	if err != nil {
		return err
	}
	if c.Condition != nil {
		return c.printFormOf(con, *c.Condition, s)
	}
	loaded, err := loadForm(con, c.File)
	if err != nil {
		return err
	}
	if err := loaded.explain(checkUnbound(loaded.Tree, s)); err != nil {
		return err
	}
	if c.To != "" {
		return c.print(con, loaded.form)
	}
	condition := loaded.Source
	if isTerminal(con.stdout) {
		condition = words.Printable(condition) // a name in backticks has no escapes
	}
	_, err = fmt.Fprintln(con.stdout, condition)
	return err
}

func (c *formCommand) printFormOf(con *console, condition string, s *schema.Schema) error {
	tree, err := parser.Parse(condition)
	if err != nil {
		return err
	}
	if err := checkUnbound(tree, s); err != nil {
		return err
	}
	f, err := form.Of(tree, c.Platform)
	if err != nil {
		return err
	}
	return c.print(con, f)
}

func (c *formCommand) print(con *console, f *form.Form) error {
	if c.To == "json" {
		return report.JSON(con.stdout, f)
	}
	text, err := f.YAML()
	if err == nil {
		_, err = con.stdout.Write(text)
	}
	return err
}

// checkUnbound finds a condition's mistakes. Unless the schema declares parameters, any may be used.
func checkUnbound(tree *lang.Tree, s *schema.Schema) error {
	if s == nil || s.Params == nil {
		s = config.WithAnyParams(s, tree)
	}
	_, err := check.Condition(tree, config.Env(s))
	return err
}

// A formFile is the file of a --form flag. Its condition is Source, parsed as Tree.
type formFile struct {
	*form.Translation
	form *form.Form
	name string
}

// loadForm reads a form in YAML or JSON. No name, or "-", is standard input.
func loadForm(con *console, name string) (*formFile, error) {
	name = cmp.Or(name, "-")
	text, err := readFileOrInput(con, name, document.FormLimit)
	if err != nil {
		return nil, err
	} else if name == "-" {
		name = stdinName
	}
	f := &formFile{name: name}
	if f.form, err = form.Parse([]byte(text)); err == nil {
		f.Translation, err = f.form.Translate()
	}
	if err != nil {
		return nil, f.named(err)
	}
	return f, nil
}

// explain makes the mistakes found in the condition point into the file. Other
// errors pass unchanged, as do all when there is no form.
func (f *formFile) explain(err error) error {
	if f == nil {
		return err
	}
	return f.named(f.Explain(err))
}

func (f *formFile) named(err error) error {
	if mistakes, ok := errors.AsType[*form.Error](err); ok {
		mistakes.File = f.name
	}
	return err
}
