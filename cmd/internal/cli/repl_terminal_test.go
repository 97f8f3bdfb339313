//go:build unix

package cli_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A terminal is a REPL running behind a pseudo-terminal.
type terminal struct {
	t   *testing.T
	tty *os.File
	cmd *exec.Cmd

	mu     sync.Mutex
	output []byte
	read   int // how much of output has been expected
}

var controlCodes = regexp.MustCompile("\x1b(\\[[0-9;? ]*[A-Za-z]|D)")

const (
	ctrlA, ctrlC, ctrlD, ctrlE, ctrlR = "\x01", "\x03", "\x04", "\x05", "\x12"
	up, left, backspace               = "\x1b[A", "\x1b[D", "\x7f"
	// editing is sent each time the editor starts on a line.
	editing = "\x1b[?2004h"
)

func startTerminal(t *testing.T, folder string, env ...string) *terminal {
	cmd := exec.CommandContext(t.Context(), "rowsift", "repl", "trips.csv")
	cmd.Dir = folder
	cmd.Env = []string{"TERM=xterm", "HOME=" + folder, "INPUTRC=" + os.DevNull, "GORACE=atexit_sleep_ms=0"}
	cmd.Env = append(cmd.Env, env...)
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tty.Close() })
	term := &terminal{t: t, tty: tty, cmd: cmd}
	go func() {
		buffer := make([]byte, 4096)
		for {
			n, err := tty.Read(buffer)
			if err != nil {
				return
			}
			term.mu.Lock()
			term.output = append(term.output, buffer[:n]...)
			term.mu.Unlock()
		}
	}()
	return term
}

// exchange types keys, and waits for each text in turn. One with no control code may be in any colour.
func (term *terminal) exchange(keys string, texts ...string) {
	term.t.Helper()
	if _, err := term.tty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	for _, text := range texts {
		pattern := regexp.QuoteMeta(text)
		if !strings.Contains(text, "\x1b") {
			letters := strings.Split(text, "")
			for i := range letters {
				letters[i] = regexp.QuoteMeta(letters[i])
			}
			pattern = strings.Join(letters, "(?:\x1b\\[[0-9]*m)*")
		}
		term.await(keys, text, regexp.MustCompile(pattern))
	}
}

func (term *terminal) await(keys, text string, pattern *regexp.Regexp) {
	term.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		term.mu.Lock()
		unread := term.output[term.read:]
		term.mu.Unlock()
		if found := pattern.FindIndex(unread); found != nil {
			term.read += found[1]
			return
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("after %q there was no %q in:\n%s", keys, text, controlCodes.ReplaceAll(unread, nil))
		}
	}
}

func (term *terminal) leave() {
	term.t.Helper()
	term.exchange(ctrlD)
	if err := term.cmd.Wait(); err != nil {
		term.t.Errorf("Ctrl-D: %v", err)
	}
}

func tripsFolder(t *testing.T) string {
	folder := t.TempDir()
	// Gzip members can follow one another, so a small file holds a billion rows.
	member := func(text string) []byte {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(text))
		w.Close()
		return packed.Bytes()
	}
	for name, content := range map[string][]byte{
		"trips.csv":   []byte("Home City,km\nSão Paulo,12\nSapporo,300\n東京,45\n"),
		"kept.csv":    []byte("mine\n"),
		"huge.csv.gz": append(member("n,m\n"), bytes.Repeat(member(strings.Repeat("1,2\n", 1_000_000)), 1000)...),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestREPLOnATerminal(t *testing.T) {
	folder := tripsFolder(t)
	term := startTerminal(t, folder)
	term.exchange("", "trips.csv · 3 rows", editing)

	// Completion of a name and of values, by a menu.
	term.exchange("home\t", "`Home City` ")
	term.exchange("= 's\t", "'Sapporo'", "'São Paulo'")
	term.exchange("\t\t\r", "São Paulo  12", "1 of 3 rows matches", " ms", editing)

	// Editing in the middle of the line, among wide letters, with colours.
	term.exchange("ome_city = '京x'"+left+backspace+left+"東"+ctrlA+"h"+ctrlE+" and\r", "\x1b[35mand")
	term.exchange("km > 40\r", "東京       45", editing)

	// A mistake is underlined where it was typed, and Tab takes the fix.
	term.exchange("1 < kms\r", "      ^^^", "did you mean km?", editing)
	term.exchange("\t\r", "3 of 3 rows match", editing)

	// Ctrl-C drops a line, and stops a scan.
	term.exchange("km > 100"+ctrlC, editing)
	term.exchange("6 * 7\r", "42\r\n", editing)
	term.exchange(":load huge.csv.gz\r", "over 10,000 rows", editing)
	term.exchange("n > m\r", "░")
	term.exchange(ctrlC, "stopped", editing)

	// A paste is several inputs, and :save asks.
	term.exchange("\x1b[200~:load trips.csv\nkm > 100\x1b[201~\r", "1 of 3 rows", editing)
	term.exchange(":save kept.csv\r", "Replace it?")
	term.exchange("\r", "not saved", editing)
	if text, _ := os.ReadFile(filepath.Join(folder, "kept.csv")); string(text) != "mine\n" {
		t.Errorf("kept.csv is now %q", text)
	}
	term.exchange(up+"\r", "Replace it?")
	term.exchange("y", "saved 1 row", editing)
	term.leave()

	// The next run has the history, and no colours if they are not wanted.
	term = startTerminal(t, folder, "NO_COLOR=1")
	term.exchange("", editing)
	term.exchange(ctrlR+"6 *", "→ 6 * 7")
	term.exchange("\r\r", "42\r\n", editing)
	term.exchange("lower(\t\t) = kms\r", "^^^", editing)
	term.leave()
	term.mu.Lock()
	defer term.mu.Unlock()
	if colour := regexp.MustCompile("\x1b\\[([1-35-9]|4[0-8])[0-9;]*m").Find(term.output); colour != nil {
		t.Errorf("NO_COLOR let %q through", colour)
	}
}

func TestREPLOnADumbTerminal(t *testing.T) {
	term := startTerminal(t, tripsFolder(t), "TERM=dumb")
	term.exchange("", "> ")
	term.exchange("km > 40 and\nkm < 50\n", "1 of 3 rows matches", "> ")
	term.leave()
}
