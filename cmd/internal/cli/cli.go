// Package cli is the rowsift command line: flags, the terminal and exit
// statuses. Each subcommand lives in its own file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/term"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
)

// exitStatus is an error that ends the command with that status and no
// further message.
type exitStatus int

const (
	exitDone  exitStatus = 0
	exitUnmet exitStatus = 1 // the command ran, and its answer is "no"
	exitError exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// console is what a command reads from and writes to.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// Main runs the command line on the process's own streams and signals, and
// returns its exit status.
func Main(args []string) int {
	collectLessOften()
	con := &console{os.Stdin, os.Stdout, os.Stderr}
	sub, args := pick(args)
	return con.report(untilSignalled(sub.handlesCtrlC, func(ctx context.Context) error {
		return sub.execute(ctx, con, args)
	}))
}

// collectLessOften lets the heap reach 16 MiB, and not 4, before garbage is collected. Most runs stay
// below that, and a collection would take a tenth of the time of a short one.
func collectLessOften() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*int), func(percent int) {
		ballast = make([]byte, 8<<20)
		debug.SetGCPercent(percent)
	}, usual)
}

// ballast keeps later collections as far apart as the first. It is never touched, and so takes no memory itself.
var ballast []byte //nolint:unused // It only has to be there.

// Run is Main on the given streams, with no handling of signals.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	con := &console{stdin, stdout, stderr}
	sub, args := pick(args)
	return con.report(sub.execute(ctx, con, args))
}

// report prints what went wrong, if anything, and returns the exit status.
func (c *console) report(err error) int {
	if err == nil || isClosedPipe(err) {
		return int(exitDone)
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	c.warn("%s", screen.Message(err))
	if stop, ok := errors.AsType[signalled](err); ok {
		return stop.status()
	}
	return int(exitError)
}

// warn prints a message on standard error, with control codes made visible.
func (c *console) warn(format string, args ...any) {
	lines := strings.Split(strings.TrimRight(fmt.Sprintf(format, args...), "\n"), "\n")
	for i, line := range lines {
		lines[i] = words.Printable(line)
	}
	fmt.Fprintln(c.stderr, "rowsift: "+strings.Join(lines, "\n"))
}

// isTerminal reports whether a person is at the other end of a stream.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// terminalWidth returns the columns of the terminal behind w, or 0 if there is none.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}
