package cli

import (
	"context"
	"errors"

	"github.com/alecthomas/kong"
)

func init() {
	register(subcommand{
		name:    defaultCommand,
		summary: "Print the rows of CSV and JSON files that match a condition.",
		new:     func() command { return new(filterCommand) },
	})
}

type filterCommand struct {
	Version kong.VersionFlag `help:"Show the version."`
}

func (*filterCommand) run(context.Context, *console) error {
	return errors.New("name a command; see 'rowsift --help'")
}
