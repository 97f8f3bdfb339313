package cli

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rowsift/rowsift/internal/base/words"
)

// A command is a struct whose kong tags declare its flags and arguments.
// An error from run is printed and gives status 2, unless it is an exitStatus.
type command interface {
	run(ctx context.Context, con *console) error
}

// subcommand describes a command to the dispatcher and to --help.
type subcommand struct {
	name     string
	summary  string // one sentence
	examples string // shell lines, shown under the flags
	new      func() command

	// handlesCtrlC leaves SIGINT to the command, whose context it then does not cancel.
	handlesCtrlC bool
}

// defaultCommand runs when the first argument names no other.
const defaultCommand = "filter"

var subcommands = []subcommand{
	completionSubcommand, diffSubcommand, explainSubcommand, filterSubcommand, flattenSubcommand, fmtSubcommand,
	formSubcommand, lintSubcommand, lspSubcommand, replSubcommand, schemaSubcommand, sqlSubcommand, testSubcommand,
}

// pick returns the subcommand that args ask for, and the arguments left for it.
func pick(args []string) (subcommand, []string) {
	if len(args) == 0 {
		return filterSubcommand, nil
	}
	for _, sub := range subcommands {
		if sub.name == args[0] {
			return sub, args[1:]
		}
	}
	if args[0] == "help" && len(args) <= 2 {
		if sub, rest := pick(args[1:]); len(rest) == 0 {
			return sub, []string{"--help"}
		}
	}
	return filterSubcommand, args
}

func (s subcommand) title() string {
	if s.name == defaultCommand {
		return "rowsift"
	}
	return "rowsift " + s.name
}

func (s subcommand) execute(ctx context.Context, con *console, args []string) error {
	if s.name == defaultCommand && len(args) > 0 && strings.HasPrefix(args[0], "__complete") {
		return complete(con, args)
	}
	cmd := s.new()
	answered := false // by --help or --version
	parser, err := newParser(cmd,
		kong.Name(s.title()),
		kong.Description(s.summary),
		kong.Writers(con.stdout, con.stderr),
		kong.Vars{"version": "rowsift " + version()},
		kong.Exit(func(int) { answered = true }),
		kong.Help(s.help),
	)
	if err != nil {
		return err
	}
	_, err = parser.Parse(joinSignedValues(args))
	switch {
	case answered:
		return nil
	case err != nil && slices.ContainsFunc(args, isDashedCondition):
		return fmt.Errorf("%w\n  hint: for a condition that starts with -, put the flags first and then --", err)
	case err != nil:
		return fmt.Errorf("%w\nsee '%s --help'", err, s.title())
	}
	return cmd.run(ctx, con)
}

// signedValue matches values such as -05:00, -999 and --, which the parser would take for flags.
var signedValue = words.Regexp(`^(-[0-9.].*|--+)$`)

// joinSignedValues lets --tz -05:00 and --null -999 be typed without an equals sign.
func joinSignedValues(args []string) (joined []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		takesSigns := arg == "--tz" || arg == "--column-tz" || arg == "--null"
		if takesSigns && i+1 < len(args) && signedValue().MatchString(args[i+1]) {
			i++
			arg += "=" + args[i]
		}
		joined = append(joined, arg)
	}
	return joined
}

// isDashedCondition tells "-x > 1" and "-- a comment" from flags such as "--null=not known".
func isDashedCondition(arg string) bool {
	first, _, spaced := strings.Cut(arg, " ")
	return spaced && strings.HasPrefix(first, "-") && !strings.Contains(first, "=")
}

func (s subcommand) help(options kong.HelpOptions, ctx *kong.Context) error {
	options.WrapUpperBound = 110
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil {
		return err
	}
	if s.name == defaultCommand {
		listCommands(ctx.Stdout)
	}
	if s.examples != "" {
		fmt.Fprintf(ctx.Stdout, "\nExamples:\n  %s\n", strings.ReplaceAll(strings.TrimSpace(s.examples), "\n", "\n  "))
	}
	return nil
}

func listCommands(w io.Writer) {
	fmt.Fprintln(w, "\nOther commands, each with its own --help:")
	for _, sub := range subcommands {
		if sub.name != defaultCommand {
			fmt.Fprintf(w, "  %-10s %s\n", sub.name, sub.summary)
		}
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
