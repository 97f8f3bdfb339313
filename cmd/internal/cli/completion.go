package cli

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/spf13/cobra"

	"github.com/rowsift/rowsift/sqlgen"
)

var completionSubcommand = subcommand{
	name:    "completion",
	summary: "Print the script that lets a shell complete commands and flags.",
	examples: `
source <(rowsift completion bash)   # in ~/.bashrc; it needs the bash-completion package
source <(rowsift completion zsh)    # in ~/.zshrc, after compinit
rowsift completion fish | source    # in ~/.config/fish/config.fish`,
	new: func() command { return new(completionCommand) },
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Cobra writes the scripts, and answers when they call rowsift __complete WORD...
func (c *completionCommand) run(_ context.Context, con *console) error {
	root := &cobra.Command{Use: "rowsift"}
	switch c.Shell {
	case "bash":
		return root.GenBashCompletionV2(con.stdout, true)
	case "zsh":
		return root.GenZshCompletion(con.stdout)
	}
	return root.GenFishCompletion(con.stdout, true)
}

// complete answers a shell's request, from the same declarations that kong parses flags by.
func complete(con *console, request []string) error {
	root, err := filterSubcommand.completions()
	if err != nil {
		return err
	}
	for _, sub := range subcommands {
		child, err := sub.completions()
		if err != nil {
			return err
		}
		root.AddCommand(child)
	}
	root.Use = "rowsift"
	root.SetArgs(request)
	root.SetOut(con.stdout)
	root.SetErr(io.Discard)
	return root.Execute()
}

func (s subcommand) completions() (*cobra.Command, error) {
	parser, err := newParser(s.new(), kong.Vars{"version": ""})
	if err != nil {
		return nil, err
	}
	cmd := &cobra.Command{
		Use: s.name, Short: s.summary, Args: cobra.ArbitraryArgs, Run: func(*cobra.Command, []string) {},
	}
	if arguments := parser.Model.Positional; len(arguments) > 0 {
		cmd.ValidArgs = choices(arguments[0].Enum, ",")
	}
	for _, flag := range parser.Model.Flags {
		short := strings.TrimPrefix(string(flag.Short), "\x00")
		switch {
		case flag.Hidden:
		case flag.IsBool():
			cmd.Flags().BoolP(flag.Name, short, false, flag.Help)
		default:
			cmd.Flags().StringArrayP(flag.Name, short, nil, flag.Help)
			err = cmp.Or(err, cmd.RegisterFlagCompletionFunc(flag.Name, valuesOf(flag)))
		}
	}
	return cmd, err
}

// valuesOf offers a flag's choices, or the names of files if it takes one.
func valuesOf(flag *kong.Flag) cobra.CompletionFunc {
	values := choices(flag.Enum, ",")
	if known, ok := flag.Target.Addr().Interface().(interface{ choices() []string }); ok {
		values = known.choices()
	} else if flag.Name == "dialect" {
		values = sqlgen.Names()
	} else if values == nil && strings.Contains(flag.PlaceHolder, "|") {
		values = choices(flag.PlaceHolder, "|")
	}
	if values == nil && strings.Contains(flag.PlaceHolder, "FILE") {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

func choices(list, separator string) (values []string) {
	for value := range strings.SplitSeq(list, separator) {
		if value != "" {
			values = append(values, value)
		}
	}
	return values
}
