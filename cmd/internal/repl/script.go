package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
)

// ErrLinesFailed is the end of a script in which something failed, and was reported.
var ErrLinesFailed = errors.New("some lines failed")

// RunScript runs every line, with no prompts or colours, and goes on after one that fails.
func (s *Session) RunScript(ctx context.Context, script io.Reader) error {
	s.Out.Colours, s.Errors.Colours = false, false
	lines := newLineReader(&scriptGuard{script: script})
	for s.Out.Err == nil {
		start := lines.count + 1
		input, err := lines.input(ctx, func() {})
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch err := s.execute(ctx, input); {
		case errors.Is(err, errQuit):
			return s.outcome()
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			s.Errors.Say(screen.Plain, "line %d:", start)
			s.report(err, input, -1)
			s.scriptFailed = true
		}
	}
	return s.outcome()
}

func (s *Session) outcome() error {
	if s.Out.Err == nil && s.scriptFailed {
		return ErrLinesFailed
	}
	return s.Out.Err
}

// lineReader reads plain lines, and can be interrupted while it waits.
type lineReader struct {
	scanner *bufio.Scanner
	// reading is set while a read is under way, which an interruption does not end.
	reading chan bool
	count   int
	// again says that the latest line has been put back.
	again bool
}

// maxInputBytes holds the longest condition, and a large row after :row.
const maxInputBytes = 16 << 20

var errLongInput = errors.New("an input is longer than 16 MiB; put rows in a file, and :load it")

func newLineReader(r io.Reader) *lineReader {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxInputBytes)
	return &lineReader{scanner: scanner}
}

func (r *lineReader) line(ctx context.Context) (string, error) {
	if r.again {
		r.again, r.count = false, r.count+1
		return r.scanner.Text(), nil
	}
	if r.reading == nil {
		r.reading = make(chan bool, 1)
		go func(done chan<- bool) { done <- r.scanner.Scan() }(r.reading)
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-r.reading:
		r.reading = nil
		switch {
		case ok:
			r.count++
			return strings.TrimPrefix(r.scanner.Text(), "\ufeff"), nil
		case errors.Is(r.scanner.Err(), bufio.ErrTooLong):
			return "", errLongInput
		case errors.Is(r.scanner.Err(), errRowsAsScript):
			return "", errRowsAsScript
		case r.scanner.Err() != nil:
			return "", errors.New("cannot read the input: " + words.Printable(r.scanner.Err().Error()))
		}
		return "", io.EOF
	}
}

// input reads lines until they are a whole input, and calls more before each but the first.
func (r *lineReader) input(ctx context.Context, more func()) (string, error) {
	first, err := r.line(ctx)
	if err != nil {
		return "", err
	}
	var input multiline
	for line, command := first, isCommand(first); input.add(line); {
		if input.text.Len() > maxInputBytes {
			return "", errLongInput
		}
		more()
		line, err = r.line(ctx)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if isCommand(line) && !command {
			r.again, r.count = true, r.count-1
			break
		}
	}
	return strings.TrimRight(input.text.String(), "\n"), nil
}
