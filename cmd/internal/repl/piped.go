package repl

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

var errRowsAsScript = errors.New("standard input holds rows, but the REPL reads conditions and commands there\n" +
	"  hint: give the rows as a file: rowsift repl FILE, or rowsift repl <(COMMAND)")

// A scriptGuard fails if the first bytes of a script are rows, as in cat a.csv | rowsift repl.
// It looks only at what the first read gives, so a program can still feed it line by line.
type scriptGuard struct {
	script  io.Reader
	started bool
}

func (g *scriptGuard) Read(p []byte) (int, error) {
	n, err := g.script.Read(p)
	if !g.started && looksLikeRows(string(p[:n])) {
		return 0, errRowsAsScript
	}
	g.started = n > 0 || g.started
	return n, err
}

// startsRows matches the start of JSON objects, or the zero byte of compressed or UTF-16 text.
var startsRows = words.Regexp(`^[\s\x{feff}]*(\[\s*)?\{|\x00`)

func looksLikeRows(start string) bool {
	if startsRows().MatchString(start) {
		return true
	}
	const enough = 5 // a script with this many syntax errors in a row has nothing to lose
	var lines []string
	for line := range strings.Lines(start) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		_, err := parser.Parse(line)
		if err == nil || isCommand(line) || hasCode(err, lang.CodeEmpty) || unfinished(line) {
			return false
		}
		lines = append(lines, line)
		if len(lines) == enough {
			return true
		}
	}
	// In a short table every line has a separator, and the header compares nothing.
	noSeparator := func(line string) bool { return !strings.ContainsAny(line, ",;|\t") }
	return len(lines) > 1 && !slices.ContainsFunc(lines, noSeparator) && !strings.ContainsAny(lines[0], "=<>")
}
