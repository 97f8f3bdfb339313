package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/rowsift/rowsift/cmd/internal/repl"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/rows"
)

var replSubcommand = subcommand{
	name:    "repl",
	summary: "Try conditions on a file, with completion, counts and explanations.",
	examples: `rowsift repl
rowsift repl flights.csv.gz
rowsift repl earthquakes.geojson --rows features
echo ':values origin' | rowsift repl flights.csv`,
	new:          func() command { return new(replCommand) },
	handlesCtrlC: true,
}

type replCommand struct {
	File string `arg:"" optional:"" help:"The file to explore. Without one there is a small sample."`

	inputFlags     `group:"Reading:"`
	exploringFlags `group:"The condition:"`
}

func (c *replCommand) run(ctx context.Context, con *console) error {
	env, rules, err := c.explore(ctx, con, &c.inputFlags)
	if err != nil {
		return err
	}
	if c.Now == "" {
		env.Clock = nil // Each line asks the time anew.
	}
	session := repl.New(repl.Config{
		Out:    screen.New(con.stdout),
		Errors: screen.New(con.stderr),
		Env:    env,
		Rules:  rules,
		Open:   func(args []string) (rows.Input, error) { return c.open(con, args) },
		NewProgress: func() (func(rows.Progress), func()) {
			bar := newProgressBar(con)
			return bar.show, bar.clear
		},
	})
	defer session.Close()

	// A script ends at Ctrl-C, and so does the first load. At the prompt it only cancels a line.
	interruptible, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	switch err = c.load(interruptible, con, session); {
	case err != nil:
	case isTerminal(con.stdin) && isTerminal(con.stdout):
		return session.Interact(ctx)
	default:
		err = session.RunScript(interruptible, con.stdin)
	}
	switch {
	case interruptible.Err() != nil:
		return signalled{os.Interrupt}
	case errors.Is(err, repl.ErrLinesFailed):
		return exitError
	}
	return err
}

func (c *replCommand) load(ctx context.Context, con *console, session *repl.Session) error {
	if c.File == "" {
		return session.Load(ctx, repl.Sample())
	}
	in, err := replInput(con, &c.inputFlags, c.File)
	if err != nil {
		return err
	}
	return session.Load(ctx, in)
}

// open reads the arguments of :load. Flags that came with no file apply to it too.
func (c *replCommand) open(con *console, args []string) (rows.Input, error) {
	var load struct {
		File string `arg:""`
		inputFlags
	}
	parser, err := newParser(&load, kong.NoDefaultHelp())
	if err != nil {
		return rows.Input{}, err
	}
	if _, err := parser.Parse(args); err != nil {
		return rows.Input{}, err
	}
	if c.File == "" && len(args) == 1 {
		load.inputFlags = c.inputFlags
	}
	return replInput(con, &load.inputFlags, load.File)
}

func replInput(con *console, flags *inputFlags, file string) (rows.Input, error) {
	if file == "-" {
		return rows.Input{}, errors.New("standard input is for conditions and commands; " +
			"for the rows of a command, name <(command) as the file")
	}
	return flags.input(con, []string{file})
}
