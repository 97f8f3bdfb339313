package repl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/reeflective/readline"
	"golang.org/x/term"

	"github.com/rowsift/rowsift/assist"
	"github.com/rowsift/rowsift/cmd/internal/screen"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/files/table"
)

// editor is the line editor, with the language's colours and completion.
type editor struct {
	session *Session
	out     *screen.Screen
	shell   *readline.Shell
	past    *history

	// At most one of these stands below the line.
	menu   *menu
	search *historySearch
}

// editorSettings hold whatever the user's inputrc says.
var editorSettings = map[string]any{
	// Asking where the cursor is stalls on some terminals, and drops keys typed meanwhile.
	"cursor-position-probe":  false,
	"enable-bracketed-paste": true,
	"convert-meta":           false,
	"input-meta":             true,
	"output-meta":            true,
	"multiline-column":       false,
	"comment-begin":          "\x00", // the editor would paint what follows a #
}

// spareLines scrolls, if need be, to keep two lines free below the cursor. The
// editor clears below the input, and would take the last line of the screen with it.
const spareLines = "\x1bD\x1bD\x1b[2A"

func newEditor(s *Session) *editor {
	e := &editor{session: s, out: s.Out, shell: readline.NewShell()}
	shell := e.shell
	for name, value := range editorSettings {
		_ = shell.Config.Set(name, value) // it never fails
	}
	shell.Prompt.Primary(func() string { return e.out.Paint(screen.Bold, prompt) })
	shell.AcceptMultiline = func(line []rune) bool { return !unfinished(string(line)) }
	shell.SyntaxHighlighter = func(line []rune) string {
		// The editor counts colours as columns, and then leaves the ends of lines uncleared.
		return strings.ReplaceAll(e.highlight(string(line)), "\n", "\x1b[K\n") + spareLines
	}
	shell.Hint.SetProvider(func(line []rune, cursor int) []rune { return []rune(e.hint(line, cursor)) })

	e.bindKeys()
	var err error
	e.past, err = openHistory(historyFile())
	shell.History.Add("history", e.past)
	if err != nil {
		s.Errors.Say(screen.Yellow, "the history will not be kept: %v", err)
	}
	return e
}

// bindKeys replaces three things of the editor's own. Its completion and insertion
// miscount letters beyond ASCII, and its search takes lower( for a broken regular expression.
func (e *editor) bindKeys() {
	shell := e.shell
	accept := shell.Keymap.Commands()["accept-line"]
	shell.Keymap.Register(map[string]func(){
		"complete":               func() { e.complete(1) },
		"menu-complete":          func() { e.complete(1) },
		"menu-complete-backward": func() { e.complete(-1) },
		"reverse-search-history": e.searchOlder,
		"self-insert":            e.insert,
		"accept-line": func() {
			if !e.endSearch() {
				accept()
			}
		},
	})
	for _, keymap := range []string{"emacs", "vi-insert"} {
		_ = shell.Config.Bind(keymap, "\x1b[Z", "menu-complete-backward", false)
	}
}

func (e *editor) insert() {
	e.shell.History.SkipSave()
	e.shell.Cursor().InsertAt(slices.DeleteFunc(slices.Clone(e.shell.Keys.Caller()), unicode.IsControl)...)
}

func (e *editor) searchOlder() {
	if e.search == nil {
		e.search = &historySearch{past: e.past}
	} else {
		e.search.chosen++
	}
}

// endSearch puts what the search has found on the line, and reports whether there was a search.
func (e *editor) endSearch() bool {
	if e.search == nil {
		return false
	}
	line := e.shell.Line()
	line.Set([]rune(e.search.choice(string(*line)))...)
	e.shell.Cursor().Set(line.Len())
	e.search = nil
	return true
}

// read returns the next input. Ctrl-C gives an empty one.
func (e *editor) read(ctx context.Context) (string, error) {
	type result struct {
		input string
		err   error
	}
	terminal := int(os.Stdin.Fd())
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	e.menu, e.search = nil, nil
	done := make(chan result, 1)
	go func() {
		input, err := e.shell.Readline()
		done <- result{input, err}
	}()
	select {
	case <-ctx.Done(): // the process is being ended, and the editor cannot be told
		e.out.Line("\x1b[?2004l\r")
		return "", errors.Join(ctx.Err(), term.Restore(terminal, before))
	case r := <-done:
		if errors.Is(r.err, readline.ErrInterrupt) {
			return "", nil
		}
		return strings.TrimRight(r.input, "\n"), r.err
	}
}

// confirm asks a question that one key answers.
func (e *editor) confirm(_ context.Context, question string) bool {
	terminal := int(os.Stdin.Fd())
	before, err := term.MakeRaw(terminal)
	if err != nil {
		return false
	}
	fmt.Print(question)
	var keys [16]byte
	_, err = os.Stdin.Read(keys[:])
	yes := errors.Join(err, term.Restore(terminal, before)) == nil && keys[0]|0x20 == 'y'
	e.out.Line(map[bool]string{true: "y", false: "n"}[yes])
	return yes
}

func (e *editor) highlight(input string) string {
	name, argument, isCommand := cutCommand(input)
	if !isCommand {
		return e.out.Highlight(input)
	}
	lead := input[:strings.LastIndex(input, argument)]
	if c, err := findCommand(name); err == nil && c.takes == takesSource {
		return e.out.Paint(screen.Cyan, lead) + e.out.Highlight(input[len(lead):])
	}
	return e.out.Paint(screen.Cyan, lead) + input[len(lead):]
}

// hint is what stands below the line: the menu, a fix on offer, or how a function is called.
func (e *editor) hint(line []rune, cursor int) string {
	width := e.out.Width() - 1
	if e.search != nil {
		return strings.Join(e.search.lines(e.out, string(line), width), "\r\n")
	}
	if e.menu.isFor(line, cursor) {
		return strings.Join(e.menu.lines(e.out, width), "\r\n")
	}
	text := ""
	if len(line) == 0 && e.session.fix != "" {
		text = "Tab: " + words.Printable(e.session.fix)
	} else if fn := e.enclosingCall(string(line[:min(cursor, len(line))])); fn.Text != "" {
		text = fn.Detail + "  " + fn.Doc
	} else if len(line) > 0 && line[len(line)-1] == '\n' {
		text = "go on, or end with Enter"
	}
	return e.out.Paint(screen.Dim, table.Truncate(text, width))
}

func (e *editor) enclosingCall(before string) assist.Item {
	if _, argument, isCommand := cutCommand(before); isCommand {
		before = argument
	}
	return e.session.assist(before).Call
}

// complete is Tab: it adds what is certain and lists the rest, and then steps through the list.
func (e *editor) complete(step int) {
	line, cursor := *e.shell.Line(), e.shell.Cursor().Pos()
	if e.endSearch() {
		return
	}
	if len(line) == 0 && e.session.fix != "" {
		e.replace(0, e.session.fix)
		return
	}
	if e.menu.isFor(line, cursor) {
		e.replace(e.menu.start, e.menu.step(step))
	} else {
		before := string(line[:cursor])
		found := e.session.complete(before)
		start, typed := len([]rune(before[:found.start])), before[found.start:]
		e.menu = nil
		if len(found.candidates) == 1 {
			e.replace(start, found.candidates[0].text+found.candidates[0].then)
		}
		if len(found.candidates) < 2 {
			return
		}
		common := commonStart(found.candidates)
		if len(common) > len(typed) && strings.Contains(strings.ToLower(common), strings.ToLower(typed)) {
			e.replace(start, common)
		}
		e.menu = (&menu{start: start, candidates: found.candidates, chosen: -1})
		if found.sampled {
			e.menu.note = e.session.sampleNote()
		}
	}
	e.menu.line, e.menu.cursor = string(*e.shell.Line()), e.shell.Cursor().Pos()
}

// replace puts text in the place of the line from start to the cursor.
func (e *editor) replace(start int, text string) {
	line, cursor := e.shell.Line(), e.shell.Cursor()
	inserted := []rune(text)
	line.Set(slices.Concat((*line)[:start], inserted, (*line)[cursor.Pos():])...)
	cursor.Set(start + len(inserted))
}
