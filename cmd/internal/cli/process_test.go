//go:build unix

package cli_test

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// inFolder returns the command, to run among a large file of numbers and an old output.
func inFolder(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "rowsift", args...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	files := map[string]string{"in.csv": "n,m\n" + strings.Repeat("1,\n2,5\n", 100_000), "old.csv": "old"}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return cmd
}

// started returns the command's output once its first line has come.
func started(t *testing.T, cmd *exec.Cmd) io.ReadCloser {
	t.Helper()
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(stdout).ReadString('\n')
	}
	if err != nil {
		t.Fatal(err)
	}
	return stdout
}

// outcome waits for the command, and describes its status and what it has left.
func outcome(cmd *exec.Cmd) string {
	_ = cmd.Wait() // the status is in the description
	files, _ := os.ReadDir(cmd.Dir)
	old, _ := os.ReadFile(filepath.Join(cmd.Dir, "old.csv"))
	return fmt.Sprintf("status %d, %d files, old.csv has %d bytes", cmd.ProcessState.ExitCode(), len(files), len(old))
}

func TestSignalsLeaveOutputsUntouched(t *testing.T) {
	messages := map[syscall.Signal]string{syscall.SIGINT: "interrupted", syscall.SIGTERM: "terminated"}
	for signal, message := range messages {
		t.Run(message, func(t *testing.T) {
			t.Parallel()
			var stderr strings.Builder
			cmd := inFolder(t, "n = 2", "in.csv", "--rest", "old.csv")
			cmd.Stderr = &stderr
			started(t, cmd) // and is soon stuck, as nobody reads on
			if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			want := fmt.Sprintf("status %d, 2 files, old.csv has 3 bytes", 128+signal)
			if got := outcome(cmd); got != want || stderr.String() != "rowsift: "+message+"\n" {
				t.Errorf("got %s and %q, want %s", got, stderr.String(), want)
			}
		})
	}
}

func TestClosedPipe(t *testing.T) {
	for flags, want := range map[string]string{
		"":                              "status 0, 2 files, old.csv has 3 bytes",
		"--rest old.csv":                "status 0, 2 files, old.csv has 300004 bytes",
		"-o /dev/stdout --rest old.csv": "status 0, 2 files, old.csv has 300004 bytes",
		"--require all":                 "status 1, 2 files, old.csv has 3 bytes",
	} {
		cmd := inFolder(t, append([]string{"n = 2", "in.csv"}, strings.Fields(flags)...)...)
		started(t, cmd).Close()
		if got := outcome(cmd); got != want {
			t.Errorf("with %q got %s, want %s", flags, got, want)
		}
	}
}

func TestClosedNamedPipeSparesTheOtherOutput(t *testing.T) {
	cmd := inFolder(t, "n = 2", "in.csv", "-o", "fifo", "--rest", "old.csv")
	fifo := filepath.Join(cmd.Dir, "fifo")
	if err := cmp.Or(syscall.Mkfifo(fifo, 0o600), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	if got, want := outcome(cmd), "status 0, 3 files, old.csv has 300004 bytes"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTerminalGetsASummary(t *testing.T) {
	terminal, err := pty.Start(inFolder(t, "-c", "m > 1", "in.csv"))
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer terminal.Close()
	screen, _ := io.ReadAll(terminal) // it ends in an error when the command has left
	const want = "100000\r\n200,000 rows read, 100,000 matched, 100,000 unknown (m is null)\r\n"
	if !strings.HasSuffix(string(screen), want) {
		t.Errorf("the screen shows %q", screen)
	}
}

func TestControlCodesAreSpelledOutOnATerminal(t *testing.T) {
	for _, flags := range []string{"", "--to tsv", "--to jsonl", "--select note", "-q --bad-rows -"} {
		cmd := inFolder(t, append([]string{"n = 1", "codes.csv"}, strings.Fields(flags)...)...)
		const note = "a\x1b[2Jb\u009b"
		text := "n,note\n1," + note + "\n"
		if strings.Contains(flags, "--bad-rows") {
			text += "1,2," + note + "\n"
		}
		if err := os.WriteFile(filepath.Join(cmd.Dir, "codes.csv"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		terminal, err := pty.Start(cmd)
		if err != nil {
			t.Skip("no pseudo-terminal:", err)
		}
		screen, _ := io.ReadAll(terminal) // it ends in an error when the command has left
		terminal.Close()
		if !strings.Contains(string(screen), `a\u001b[2Jb\u009b`) || strings.Contains(string(screen), "\x1b[2J") {
			t.Errorf("with %q the screen shows %q", flags, screen)
		}
	}
}

func TestAFileThatTheShellWritesToIsRefused(t *testing.T) {
	for _, flags := range []string{"--rest old.csv", "--bad-rows old.csv", "-c -o old.csv"} {
		cmd := inFolder(t, append([]string{"n = 2", "in.csv"}, strings.Fields(flags)...)...)
		file, err := os.OpenFile(filepath.Join(cmd.Dir, "old.csv"), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			t.Fatal(err)
		}
		cmd.Stdout = file
		if err := cmp.Or(cmd.Start(), file.Close()); err != nil {
			t.Fatal(err)
		}
		if got, want := outcome(cmd), "status 2, 2 files, old.csv has 3 bytes"; got != want {
			t.Errorf("with %q got %s, want %s", flags, got, want)
		}
	}
}
